"""Whom a house rule is for: figures by their name, their side's or their player's, or by a trait."""

from typing import Literal, TypeAlias

from companion.games.forms import Pick
from companion.games.names import names_in

InMode: TypeAlias = Literal["any", "robot", "vehicle"]

MODE = Pick("mode", "As a", "any", (("any", "Either"), ("robot", "Robot"), ("vehicle", "Vehicle")))


def say_who(who: str, mode: InMode = "any") -> str:
    names = ", ".join(names_in(who))
    if mode == "any":
        return names or "Anyone"
    return f"{names}, as a {mode}" if names else f"Any {mode}"
