"""Whom a house rule is for: figures by their name, their side's or their player's, or by a trait."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from companion.games.forms import Pick, names_in
from companion.games.lineup import Entrant, Lineup

InMode: TypeAlias = Literal["any", "robot", "vehicle"]

MODE = Pick("mode", "As a", "any", (("any", "Either"), ("robot", "Robot"), ("vehicle", "Vehicle")))


def known_as(lineup: Lineup, entrant: Entrant) -> tuple[str, ...]:
    side = lineup.sides[entrant.side or 0]
    return entrant.name, side.name, side.player, side.colour


def includes(who: str, names: Iterable[str]) -> bool:
    """Nobody named means everybody."""
    wanted = {name.casefold() for name in names_in(who)}
    return not wanted or not wanted.isdisjoint(name.casefold() for name in names)


def say_who(who: str, mode: InMode = "any") -> str:
    names = ", ".join(names_in(who))
    if mode == "any":
        return names or "Anyone"
    return f"{names}, as a {mode}" if names else f"Any {mode}"
