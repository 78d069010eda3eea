"""Planning where the camera goes, and printing the kit."""
