"""Keeps a survey true from frame to frame, at a small share of the cost of making it."""
