"""After a match: the result, saved matches, the replay and the record of wins."""
