"""Where the real toys stand, and how that compares with where the game has its pieces."""
