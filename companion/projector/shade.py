"""The parts of the floor to leave dark, so that no light meant for them falls on a marker."""

from collections.abc import Mapping

import cv2
import numpy as np

from companion.geometry.pose import Inches, Point
from companion.projector.cards import MarkerPaper
from companion.projector.position import ProjectorPosition, shadows

Outline = tuple[Point, ...]

MARGIN: Inches = 0.15
ROUGH_MARGIN_SIDES = 0.35
ROUGH_HEIGHT: Inches = 1.5  # by which a toy in hand may be higher than it is taken to be
MOST_DOUBT = 0.25  # of a card's height: a wider shade would hide more of the game than it is worth
MOST_LEAD: Inches = 6.0
LONGEST_STRIDE_S = 0.5
NO_LEAD = Point(0, 0)


def shade_of(card: MarkerPaper, position: ProjectorPosition, lead: Point = NO_LEAD) -> Outline:
    """`lead` is how far it may have gone by the time that this is shown."""
    corners = card.corners(MARGIN + ROUGH_MARGIN_SIDES * card.side * card.rough)
    heights = (card.height, card.height + ROUGH_HEIGHT) if card.rough else (card.height,)
    points = np.array([(*place, height) for place in (*corners, *(corners + lead)) for height in heights])
    cast = shadows(points, position.plausible)
    doubts = cast - cast[0]
    doubts *= np.minimum(
        MOST_DOUBT * points[:, 2:] / (np.linalg.norm(doubts, axis=-1, keepdims=True) + 1e-9), 1
    )
    hull = cv2.convexHull((cast[0] + doubts).reshape(-1, 2).astype(np.float32))
    return tuple(Point(round(x, 2), round(y, 2)) for x, y in hull.reshape(-1, 2).tolist())


class Shades:
    """Follows the cards. Light arrives late, so the shade of one that is carried runs ahead of it."""

    def __init__(self, position: ProjectorPosition, delay_s: float) -> None:
        self._position, self._delay_s = position, delay_s
        self._known: dict[int, tuple[MarkerPaper, float, Outline]] = {}  # with when it came there

    def follow(self, cards: Mapping[int, MarkerPaper], now_s: float) -> tuple[Outline, ...]:
        self._known = {marker: self._shaded(marker, card, now_s) for marker, card in cards.items()}
        return tuple(outline for *_, outline in self._known.values())

    def _shaded(self, marker: int, card: MarkerPaper, now_s: float) -> tuple[MarkerPaper, float, Outline]:
        known, lead = self._known.get(marker), NO_LEAD
        if known and known[0] == card:
            return known
        if known and card.rough and now_s > known[1]:
            was, stride_s = known[0].pose.point, min(now_s - known[1], LONGEST_STRIDE_S)
            ahead = was.distance_to(card.pose.point) * self._delay_s / stride_s
            lead = lead.stepped(was.bearing_to(card.pose.point), min(ahead, MOST_LEAD))
        return card, now_s, shade_of(card, self._position, lead)
