"""Who may attack whom, and what a hit does."""

from dataclasses import replace
from fractions import Fraction

from companion.games.events import Event
from companion.games.formula_x.driving import hexes
from companion.games.formula_x.garage import Garage
from companion.games.formula_x.stage import Log
from companion.games.formula_x.state import Phase, Racer, Season
from companion.games.questions import Option
from companion.games.wording import percent
from companion.geometry.grids import Cell

HITS_ON = frozenset({3, 4, 5, 6})
HIT_CHANCE = Fraction(len(HITS_ON), 6)


def in_range(garage: Garage, state: Season, racer: Racer, cell: Cell) -> tuple[str, ...]:
    """The rivals within a racer's Range of a hex. Nothing blocks a shot."""
    reach, grid = garage.specs(racer).range, state.course.grid
    return tuple(
        rival for rival, at in state.on_track.items() if rival != racer.id and grid.steps(cell, at) <= reach
    )


def at_peace(garage: Garage, state: Season) -> bool:
    return state.round_of_race <= garage.house.peaceful_rounds


def newly_in_range(garage: Garage, state: Season, cell: Cell) -> tuple[str, ...]:
    """Whom the active racer may attack after moving to a hex."""
    if at_peace(garage, state) or cell == state.course.finish:
        return ()
    return tuple(r for r in in_range(garage, state, state.actor, cell) if r not in state.in_range_before)


def targets(garage: Garage, state: Season) -> tuple[str, ...]:
    racer = state.actor
    assert racer.cell is not None
    if state.phase is Phase.AIM:
        return newly_in_range(garage, state, racer.cell)
    if at_peace(garage, state):
        return ()
    near = in_range(garage, state, racer, racer.cell)
    return tuple(rival for rival in state.on_track if rival in near or rival in racer.attackers)


def damage(garage: Garage, attacker: Racer, defender: Racer) -> int:
    """A shield never stops all of a hit."""
    return max(garage.specs(attacker).damage - garage.specs(defender).shield, 1)


def after_hit(garage: Garage, attacker: Racer, defender: Racer) -> Racer:
    dealt = damage(garage, attacker, defender)
    absorbed = min(dealt, defender.armor)
    return replace(
        defender,
        armor=defender.armor - absorbed,
        endurance=max(defender.endurance - (dealt - absorbed), 0),
        drag=max(defender.drag, garage.specs(attacker).drag),
    )


def attack_option(garage: Garage, attacker: Racer, defender: Racer) -> Option:
    wrecks = after_hit(garage, attacker, defender).wrecked
    effect = "wreck it" if wrecks else f"do {damage(garage, attacker, defender)} damage"
    return Option(
        f"attack:{defender.id}",
        f"Fight back: {defender.name}" if defender.id in attacker.attackers else f"Attack {defender.name}",
        f"{percent(HIT_CHANCE)} to {effect}",
        icon="crosshairs",
        chance=HIT_CHANCE,
        target=defender.id,
    )


def fire(garage: Garage, state: Season, roll: int, log: Log) -> Season:
    assert state.target is not None
    attacker, defender = state.actor, state[state.target]
    assert attacker.cell is not None and defender.cell is not None
    event = Event(
        "miss",
        f"{attacker.name} rolls {roll} and misses {defender.name}.",
        attacker.side,
        attacker.id,
        defender.id,
        chance=float(HIT_CHANCE),
        succeeded=roll in HITS_ON,
        measured=state.course.grid.steps(attacker.cell, defender.cell),
    )
    if event.succeeded:
        dealt, defender = damage(garage, attacker, defender), after_hit(garage, attacker, defender)
        text = (
            f"{attacker.name} rolls {roll} and hits {defender.name} for {dealt}, "
            f"leaving Armor {defender.armor} and Endurance {defender.endurance}."
        )
        if defender.drag and not defender.wrecked:
            text += f" Its next move is {hexes(defender.drag)} shorter."
        event = replace(event, kind="hit", text=text, amount=dealt)
    log.append(event)
    if defender.wrecked:
        log.append(wreck(defender))
    return state.with_racer(replace(defender, attackers=(*defender.attackers, attacker.id)))


def wreck(racer: Racer) -> Event:
    return Event("out", f"{racer.name} is wrecked. Take the Saber off the map.", racer.side, racer.id)
