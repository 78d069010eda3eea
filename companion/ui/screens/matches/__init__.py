"""Before and after a match: picking sides, the result, saved matches and the replay."""
