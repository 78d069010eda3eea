"""Corrects what the first release stored, for those who look back on its matches."""

from dataclasses import replace

from companion.games.answers import Answer, LifeSet
from companion.games.rules import Outcome
from companion.games.transformers.battle import Battle


def amend(asked: Battle, answer: Answer, stored: Outcome[Battle]) -> Outcome[Battle]:
    """A life that the players set to 0 was not told as a knock-out."""
    felled = isinstance(answer, LifeSet) and not answer.life and asked.figure(answer.piece).standing
    if not felled or any(event.kind == "out" for event in stored.events):
        return stored
    overrule, *rest = stored.events
    return replace(
        stored, events=(overrule, replace(overrule, kind="out", text="It falls to pieces."), *rest)
    )
