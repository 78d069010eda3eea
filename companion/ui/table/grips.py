"""What a finger can take hold of on the table, apart from the pieces."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.geometry.pose import Point


@dataclass(frozen=True)
class Grip:
    """Points are the board's. A tap neither moves it nor drops it."""

    moved: Callable[[Point], object]
    dropped: Callable[[], object]
    cancelled: Callable[[], object]  # a second finger has come down, so the first was part of a pinch
