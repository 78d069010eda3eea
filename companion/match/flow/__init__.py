"""Keeps play going with few taps, by giving the answers that the players imply."""
