"""Which of its markers a toy shows, when it has one for each mode.

All of them stay on the toy. One that has tipped or folded away is no fallen toy, and says nothing of where
the toy now is.
"""

from collections.abc import Iterable, Mapping

from companion.geometry.snapshot import Reading
from companion.geometry.table import Toy


class StowedMarkers:
    def __init__(self, toys: Iterable[Toy]) -> None:
        self._stowed: dict[tuple[int, ...], set[int]] = {t.markers: set() for t in toys if len(t.markers) > 1}

    @property
    def markers(self) -> set[int]:
        return set().union(*self._stowed.values())

    def follow(self, readings: Mapping[int, Reading]) -> None:
        """While a toy shows none that is level, it is taken to be in the mode in which it last did."""
        for markers in self._stowed:
            if level := {m for m in markers if m in readings and readings[m].seen and not readings[m].fallen}:
                self._stowed[markers] = set(markers) - level

    def for_toys(self, toys: Iterable[Toy]) -> "StowedMarkers":
        """Keeps what is known of those whose markers are the same."""
        carried = StowedMarkers(toys)
        carried._stowed = {markers: self._stowed.get(markers, set()) for markers in carried._stowed}
        return carried
