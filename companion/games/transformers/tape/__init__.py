"""A battle with real toys, a tape and no camera. The app knows no places: only what it has been told."""
