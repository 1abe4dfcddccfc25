"""Teaching the games: answers to questions about the rules and the table, and the primer."""
