"""Makes one table of what several cameras see. docs/internals/several-cameras.md gives the rules."""
