"""What a table's missions add up to. All of it is read from the log, so it follows every undo and correction."""
