"""Mission files, and what is done with them away from the table: drafting, simulating and debriefing."""
