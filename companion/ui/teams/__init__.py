"""The parts of the screen on which sides are picked."""
