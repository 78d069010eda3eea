"""The players' last word: Endurance set by hand, a Saber put elsewhere, a pilot who gives up."""

from dataclasses import replace
from typing import TypeAlias, TypeGuard

from companion.games.answers import Answer, Conceded, GapSet, LifeSet, Moved
from companion.games.events import Event
from companion.games.formula_x.battle import in_range
from companion.games.formula_x.driving import destination, moved, obstacle
from companion.games.formula_x.garage import Garage
from companion.games.formula_x.race import set_down
from companion.games.formula_x.stage import Log
from companion.games.formula_x.state import RACING, Phase, Racer, Season

Overrule: TypeAlias = LifeSet | GapSet | Conceded | Moved


def is_overrule(answer: Answer, state: Season) -> TypeGuard[Overrule]:
    if isinstance(answer, Moved):
        only_knocked = answer.overruled and answer.length == 0
        return only_knocked or state.phase is not Phase.MOVE or answer.piece != state.active
    return isinstance(answer, LifeSet | GapSet | Conceded)


def refusal(garage: Garage, state: Season, answer: Overrule) -> str | None:
    if isinstance(answer, GapSet):
        return "Range is counted in hexes. Move a Saber instead."
    racer = _racer_in(state, answer)
    if racer.retired:
        return f"{racer.name} is out of the game."
    if isinstance(answer, Conceded):
        return None
    if state.phase not in RACING or racer.cell is None:
        return "Wait for a race: every Saber starts it repaired, on S."
    if racer.id in state.finishers:
        return f"{racer.name} has finished this race."
    if isinstance(answer, LifeSet):
        return obstacle(garage, state, racer.id, racer.cell) if answer.life else None
    if racer.wrecked:
        return f"{racer.name} is wrecked. Give it some Endurance first."
    return obstacle(garage, state, racer.id, destination(state.course, answer))


def apply(garage: Garage, state: Season, answer: Overrule, log: Log) -> Season:
    assert not isinstance(answer, GapSet)
    racer = _racer_in(state, answer)
    if isinstance(answer, Conceded):
        log.append(Event("note", f"{racer.name} concedes.", racer.side, racer.id))
        finishers = tuple(finisher for finisher in state.finishers if finisher != racer.id)
        # A roll-off starts again without them.
        return replace(state.with_racer(replace(racer, retired=True)), finishers=finishers, roll_off=None)
    if isinstance(answer, Moved):
        text, racer = f"The players put {racer.name} on another hex.", moved(state, racer, answer)
    else:
        text = f"The players set {racer.name}’s Endurance to {answer.life}."
        racer = replace(racer, endurance=answer.life)
    log.append(Event("overrule", text, racer.side, racer.id))
    return _as_the_turn_began(garage, set_down(state, racer, log))


def _as_the_turn_began(garage: Garage, state: Season) -> Season:
    """Until the active Saber moves, a correction changes who was in Range; and until it rolls, its choice."""
    cell = state.on_track.get(state.actor.id)
    if cell is None or state.phase not in (Phase.DECIDE, Phase.THROTTLE, Phase.MOVE):
        return state
    near = in_range(garage, state, state.actor, cell)
    may_now_fire = state.phase is Phase.THROTTLE and not set(near) <= set(state.in_range_before)
    return replace(state, in_range_before=near, phase=Phase.DECIDE if may_now_fire else state.phase)


def _racer_in(state: Season, answer: LifeSet | Conceded | Moved) -> Racer:
    if isinstance(answer, Conceded):
        return next(racer for racer in state.racers if racer.side == answer.side)
    return state[answer.piece]
