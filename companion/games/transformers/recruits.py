"""Fighters as entrants in a line-up, and back."""

from dataclasses import asdict

from companion.games.lineup import Entrant
from companion.games.transformers.fighter import STAT_NAMES, Fighter, Stats
from companion.games.transformers.house import House
from companion.games.wording import counted
from companion.geometry.footprint import Footprint

DELUXE = 4
DELUXE_ROBOT_INCHES = (2.5, 3.5)
DELUXE_VEHICLE_INCHES = (5.5, 3.0)


def typical_footprint(size: int, mode: str) -> Footprint:
    """For a toy that nobody has measured. Size goes with bulk, so lengths go with its cube root."""
    scale = min(max((size / DELUXE) ** (1 / 3), 0.8), 1.6)
    length, width = DELUXE_VEHICLE_INCHES if mode == "vehicle" else DELUXE_ROBOT_INCHES
    return Footprint(round(length * scale, 1), round(width * scale, 1))


def enlist(fighter: Fighter, side: int | None = None) -> Entrant:
    return Entrant(
        id=fighter.id,
        name=fighter.name,
        side=side,
        stats={**asdict(fighter.stats), "size": fighter.size},
        footprint=typical_footprint(fighter.size, "robot"),
        mode_footprints={"vehicle": typical_footprint(fighter.size, "vehicle")},
        worth=fighter.fight_value,
        summary=summary_of(fighter, fighter.fight_value),
    )


def summary_of(fighter: Fighter, worth: float) -> str:
    return f"{fighter.life} life · {counted(fighter.stats.rank, 'action')} · value {worth:g}"


def fighter_of(entrant: Entrant) -> Fighter:
    return Fighter(
        entrant.id, entrant.name, entrant.stats["size"], Stats(*(entrant.stats[n] for n in STAT_NAMES))
    )


def samples(house: House) -> tuple[Entrant, ...]:
    return tuple(
        enlist(Fighter(f"sample-{number}", sample.name, sample.size, sample.tech_specs), sample.side)
        for number, sample in enumerate(house.samples, start=1)
    )
