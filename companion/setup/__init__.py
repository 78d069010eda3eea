"""What set-up works out, apart from its screens: new toys, their footprints, and the tape check."""
