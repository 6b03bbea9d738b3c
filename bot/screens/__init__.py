"""What a player sees, as plain data that each front end renders in its own markup."""
