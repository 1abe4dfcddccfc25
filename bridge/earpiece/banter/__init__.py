"""What the enemies and the narrator say."""
