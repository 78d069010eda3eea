"""Picking sides, and giving the toys their portraits."""
