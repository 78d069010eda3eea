"""Corrects what the first release stored, for those who look back on its matches."""

from dataclasses import replace

from companion.games.answers import Answer, Conceded, Moved
from companion.games.formula_x.driving import moved
from companion.games.formula_x.state import RACING, Phase, Season
from companion.games.rules import Outcome


def amend(asked: Season, answer: Answer, stored: Outcome[Season]) -> Outcome[Season]:
    if isinstance(answer, Conceded):  # it was told as a knock-out
        events = (replace(e, kind="note") if e.kind == "out" else e for e in stored.events)
        stored = replace(stored, events=tuple(events))
    if asked.phase in (*RACING, Phase.RESULT) and not stored.state.on_the_map:
        return replace(stored, state=_at_the_flag(asked, answer, stored))
    return stored


def _at_the_flag(asked: Season, answer: Answer, stored: Outcome[Season]) -> Season:
    """The answer that ended a race went straight on to repair every Saber. Its events say how it ended."""
    state = asked
    if isinstance(answer, Moved):
        state = state.with_racer(moved(state, state[answer.piece], answer))
    for event in stored.events:
        if event.piece and event.kind in ("move", "out"):
            racer = state[event.piece]
            left = 0 if event.kind == "out" else racer.endurance - (event.amount or 0)
            state = state.with_racer(replace(racer, endurance=left))
    for paid in stored.state.racers:
        state = state.with_racer(
            replace(state[paid.id], places=paid.places, credits=paid.credits, retired=paid.retired)
        )
    just_finished = (racer for racer, cell in state.on_track.items() if cell == state.course.finish)
    finishers = (*state.finishers, *just_finished)
    shoppers = tuple(racer.id for racer in sorted(state.racers, key=lambda racer: racer.places[-1:] != (1,)))
    return replace(
        state, phase=Phase.SHOP, roll_off=None, active=None, finishers=finishers, shoppers=shoppers
    )
