"""The scenery editor."""
