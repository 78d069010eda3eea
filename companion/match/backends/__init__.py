"""The kinds of table that a match is played on."""
