"""The player's toys, and their spreadsheets."""
