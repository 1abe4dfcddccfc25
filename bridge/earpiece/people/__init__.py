"""Talking to a scene's people, and to beaten enemies. What they hide is for the rules to give up."""
