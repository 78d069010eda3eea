"""The dice of a match: the app's own, a USB die, and whether a die looks fair."""
