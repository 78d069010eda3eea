"""Finds each label a place where it covers no other, and where it is plain what it belongs to."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise

from companion.geometry.pose import Degrees, Point
from companion.ui.table.viewport import Rectangle

NAME_CHARACTERS = 18


def shortened(name: str) -> str:
    return name if len(name) <= NAME_CHARACTERS else name[: NAME_CHARACTERS - 1] + "…"


class LabelSpace:
    """First come, first served, so the labels that matter most are placed first."""

    def __init__(self, screen: Rectangle, obstacles: Iterable[Rectangle], gap: float) -> None:
        self._screen, self._gap = screen, gap
        self._taken = list(obstacles)

    def claim(self, width: float, height: float, centres: Iterable[Point]) -> Rectangle | None:
        """The first of these places that is free and on screen; None if there is none."""
        for centre in centres:
            padded = Rectangle.centred(centre, width + self._gap, height + self._gap)
            if self._screen.holds(padded) and not any(padded.overlaps(other) for other in self._taken):
                self._taken.append(Rectangle.centred(centre, width, height))
                return self._taken[-1]
        return None

    def claim_with_leader(
        self, width: float, height: float, centres: Sequence[Point], anchor: Point, own: Collection[Rectangle]
    ) -> Rectangle | None:
        """If it can be, where a leader to the anchor crosses only its `own` pieces. That way stays clear."""
        others = [box for box in self._taken if box not in own]

        def way_to(centre: Point) -> list[Rectangle]:
            length, bearing = anchor.distance_to(centre), anchor.bearing_to(centre)
            steps = range(int(length / (2 * self._gap)))
            return [Rectangle.centred(anchor.stepped(bearing, 2 * self._gap * n), 1, 1) for n in steps]

        clear = (c for c in centres if not any(dot.overlaps(box) for dot in way_to(c) for box in others))
        if box := self.claim(width, height, clear) or self.claim(width, height, centres):
            self._taken += way_to(box.centre)
        return box


def beside(thing: Rectangle, width: float, height: float, gap: float) -> Iterator[Point]:
    """Below, above, to the sides and at the corners; then the same a little further out."""
    for ring in range(5):
        dx = (thing.width + width) / 2 + gap + ring * height
        dy = (thing.height + height) / 2 + gap + ring * height
        slide = width / 2 - thing.width / 2
        for x, y in (
            (0, -dy),
            (0, dy),
            (slide, -dy),
            (-slide, -dy),
            (slide, dy),
            (-slide, dy),
            (dx, 0),
            (-dx, 0),
        ):
            yield Point(thing.centre.x + x, thing.centre.y + y)


def along(path: Sequence[Point]) -> list[Point]:
    """Places for a label on the path's longest stretch, from its middle outward."""
    start, end = max(pairwise(path), key=lambda leg: leg[0].distance_to(leg[1]), default=(path[0], path[0]))
    shares = (0.5, 0.62, 0.38, 0.74, 0.26, 0.85, 0.15)
    return [start.stepped(start.bearing_to(end), start.distance_to(end) * share) for share in shares]


def off_line(anchor: Point, bearing: Degrees, width: float, height: float) -> list[Point]:
    """Square to a line, so that a leader runs out between the pair; then aslant. The nearest come first."""
    places = []
    for slant in (0, 30, -30, 60, -60):
        for clearance in (1, 2, 3, 4, 6):
            for way in (bearing + 90 + slant, bearing - 90 + slant):
                x, y = Point(0, 0).stepped(way, 1)
                places.append(
                    anchor.stepped(way, clearance * height + abs(x) * width / 2 + abs(y) * height / 2)
                )
    return places


def on_ring(outline: Sequence[Point], toward: Point) -> list[Point]:
    """Its corners, starting with those nearest a point, so that the labels of nested rings line up."""
    return sorted(outline, key=toward.distance_to)
