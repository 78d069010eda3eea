"""How much room some words need."""

from collections.abc import Sequence
from functools import lru_cache

from kivy.core.text import Label as CoreLabel

from companion.ui import theme


@lru_cache(maxsize=1024)
def text_width(text: str, size_px: float, *, bold: bool = False) -> int:
    return int(CoreLabel(font_name=theme.FONT, font_size=size_px, bold=bold).get_extents(text)[0])


def as_many_as_fit(parts: Sequence[str], width_px: float, size_px: float, joint: str = " · ") -> str:
    """The first of them at least."""
    lines = (joint.join(parts[:count]) for count in range(len(parts), 1, -1))
    return next((line for line in lines if text_width(line, size_px) <= width_px - 2), "".join(parts[:1]))
