"""Corrects what the first release stored, for those who look back on its matches."""

from dataclasses import replace

from companion.games.answers import Answer
from companion.games.doom.state import Attacking, Skirmish
from companion.games.rules import Outcome


def amend(asked: Skirmish, answer: Answer, stored: Outcome[Skirmish]) -> Outcome[Skirmish]:
    """A graze was told as a hit. A real hit lands only with the damage roll, once one die is left to use."""
    if isinstance(asked.step, Attacking) and len(asked.step.usable) == 1:
        return stored
    events = (replace(e, kind="miss") if e.kind == "hit" else e for e in stored.events)
    return replace(stored, events=tuple(events))
