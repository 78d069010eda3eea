"""The app with no screen: it owns the files, the camera, the die, the match and the clock."""
