"""Players' own devices: their tokens, their way in, and the listener that they reach."""
