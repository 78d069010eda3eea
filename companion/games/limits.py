"""Ending by bedtime. A game that lists these among its options ends itself once the last round is played."""

from companion.games.forms import Number

ROUNDS = Number("rounds", "Round limit", 0, 0, 99, zero="None")
MINUTES = Number(
    "minutes", "Time limit, in minutes", 0, 0, 240, 5, "The last round is played out", zero="None"
)
