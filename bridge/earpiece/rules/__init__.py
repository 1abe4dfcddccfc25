"""The games: pure functions of a state, a command and dice."""
