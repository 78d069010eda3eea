"""The sides' colours, shared by the screens, the virtual toys and the report."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from companion.games.lineup import Side


class SideColour(NamedTuple):
    name: str
    hex: str

    @property
    def rgb(self) -> tuple[int, int, int]:
        red, green, blue = bytes.fromhex(self.hex[1:])
        return red, green, blue


Palette: TypeAlias = tuple[SideColour, ...]  # by side number

# Light enough for dark text, and to be read on the dark theme.
SIDE_COLOURS: Palette = (
    SideColour("Red", "#FF7A70"),
    SideColour("Blue", "#6FA8FF"),
    SideColour("Green", "#6BD68B"),
    SideColour("Gold", "#F5CF5B"),
    SideColour("Violet", "#BC9BFF"),
    SideColour("Orange", "#FFA45E"),
    SideColour("Teal", "#4FD1C5"),
    SideColour("Pink", "#FF9AD0"),
    SideColour("Lime", "#C3E360"),
    SideColour("Silver", "#C9D1DB"),
    SideColour("Sky", "#9FDDFF"),
    SideColour("Sand", "#D9B98C"),
)
NO_SIDE = SideColour("Bench", "#8B97A8")
NAMED_COLOURS = {colour.name: colour for colour in SIDE_COLOURS}


def palette_of(sides: Sequence[Side]) -> Palette:
    return tuple(NAMED_COLOURS.get(side.colour) or SIDE_COLOURS[n] for n, side in enumerate(sides))
