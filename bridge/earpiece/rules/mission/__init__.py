"""Stepping through a mission in any game. Its verbs do their work by issuing ordinary commands."""
