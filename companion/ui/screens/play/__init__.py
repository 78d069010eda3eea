"""The play screen, which serves every game."""
