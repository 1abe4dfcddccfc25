"""Ideas for the GM alone: complications, people, enemies, scenes, an oracle, and whole missions."""
