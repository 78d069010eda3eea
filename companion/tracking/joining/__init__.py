"""Makes one table of what several cameras see. docs/manual/several-cameras.md gives the rules."""
