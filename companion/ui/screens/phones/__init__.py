"""Pairing a phone as a camera."""
