"""What one figure can see of another, past whatever stands between them.

Lines run from eight points round the edge of one footprint to eight round the other. The looker uses
whichever of its own points has the best view, so a figure at a corner can fire round it and still be covered.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray

from companion.geometry.footprint import Oval, Placed
from companion.geometry.pose import Inches, Point
from companion.geometry.scenery import shape_of

Seen: TypeAlias = Literal["clear", "partly", "blocked"]
Coordinates: TypeAlias = NDArray[np.float64]

# Corners and the middles of sides, as shares of half the length and half the width.
ROUND_A_BOX = np.array([(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)], dtype=float)
ROUND_A_DISC = ROUND_A_BOX / np.linalg.norm(ROUND_A_BOX, axis=1, keepdims=True)


class Obstacle(NamedTuple):
    name: str
    outline: tuple[Point, ...]
    blocks: bool  # or else it can be seen over
    cover: int
    margin: Inches = 0.0  # it is taken to be this much bigger all round


class SightLine(NamedTuple):
    start: Point
    end: Point
    clear: bool


@dataclass(frozen=True)
class Sight:
    seen: Seen = "clear"
    cover: int = 0  # the most that anything in the way gives
    behind: str = ""  # what gives that, or what blocks the view
    lines: tuple[SightLine, ...] = ()  # none, if it is clear


def sight_between(looker: Placed, target: Placed, obstacles: Sequence[Obstacle]) -> Sight:
    near = tuple(each for each in obstacles if _may_be_between(each, looker, target))
    return _sight(looker, target, near) if near else Sight()


def seen_from(looker: Placed, targets: Sequence[Placed], obstacles: Sequence[Obstacle]) -> list[Seen]:
    """What `sight_between` would find of each, all at once."""
    eyes, aims = _points_round(looker), np.concatenate([_points_round(each) for each in targets])
    hidden, blind = np.zeros((2, len(eyes), len(aims)), bool)
    for each in obstacles:
        if any(_may_be_between(each, looker, target) for target in targets):
            crossed = _crossings(eyes, aims, _edges(each.outline, each.margin))
            hidden, blind = hidden | crossed, blind | (crossed & each.blocks)
    by_target = (np.split(lines, len(targets), axis=1) for lines in (hidden, blind))
    return [
        "blocked" if unseen.all() else "partly" if hindered.any(axis=1).all() else "clear"
        for hindered, unseen in zip(*by_target, strict=True)
    ]


@lru_cache(maxsize=2048)
def _sight(looker: Placed, target: Placed, obstacles: tuple[Obstacle, ...]) -> Sight:
    eyes, aims = _points_round(looker), _points_round(target)
    # By obstacle, eye and aim.
    crossed = np.array([_crossings(eyes, aims, _edges(each.outline, each.margin)) for each in obstacles])
    blocks, covers = (np.array([getattr(o, name) for o in obstacles]) for name in ("blocks", "cover"))
    hidden, in_the_way = crossed.max(axis=0), crossed.max(axis=2)
    blind = (crossed & blocks[:, None, None]).max(axis=0).min(axis=1)
    cover = (in_the_way * covers[:, None]).max(axis=0)
    eye = int(np.lexsort((hidden.sum(axis=1), cover, blind))[0])
    if not hidden[eye].any():
        return Sight()
    culprits = [obstacle for obstacle, is_one in zip(obstacles, in_the_way[:, eye], strict=True) if is_one]
    worst = max(culprits, key=lambda each: (bool(blind[eye]) and each.blocks, each.cover))
    start = Point(*eyes[eye].tolist())
    lines = (
        SightLine(start, Point(*aim), not hid) for aim, hid in zip(aims.tolist(), hidden[eye], strict=True)
    )
    if blind[eye]:
        return Sight("blocked", 0, worst.name, tuple(lines))
    return Sight("partly", worst.cover, worst.name, tuple(lines))


def _may_be_between(obstacle: Obstacle, a: Placed, b: Placed) -> bool:
    """A quick test by the circle round the obstacle, which rules most of them out."""
    centre, radius = _circle(obstacle.outline)
    start, along = complex(*a.pose.point), complex(b.pose.x - a.pose.x, b.pose.y - a.pose.y)
    share = min(max(((centre - start) / along).real, 0), 1) if along else 0
    room = radius + 2 * max(obstacle.margin, 0) + max(a.footprint.reach, b.footprint.reach)
    return abs(start + share * along - centre) < room


@lru_cache(maxsize=512)
def _circle(outline: tuple[Point, ...]) -> tuple[complex, Inches]:
    centre = sum(complex(*point) for point in outline) / len(outline)
    return centre, max(abs(complex(*point) - centre) for point in outline)


@lru_cache(maxsize=512)
def _edges(outline: tuple[Point, ...], margin: Inches) -> Coordinates:
    """The outline's edges, indexed by edge, end and axis. A shape with a waist may shrink to several."""
    rings = map(shapely.get_coordinates, shapely.get_rings(shapely.get_parts(shape_of(outline, margin))))
    return np.concatenate([np.empty((0, 2, 2)), *(np.stack([r[:-1], r[1:]], axis=1) for r in rings)])


@lru_cache(maxsize=512)
def _points_round(placed: Placed) -> Coordinates:
    footprint, pose = placed.footprint, placed.pose
    sides = ROUND_A_DISC if isinstance(footprint, Oval) else ROUND_A_BOX
    local = (sides * (footprint.length, footprint.width) + ROUND_A_DISC * footprint.diameter) / 2
    cos, sin = Point(0, 0).stepped(pose.heading, 1)
    return np.asarray(local @ np.array([(cos, sin), (-sin, cos)]) + pose.point)


def _crossings(eyes: Coordinates, aims: Coordinates, edges: Coordinates) -> NDArray[np.bool_]:
    """Which lines cross an edge, by eye and aim. Segments cross if each has the other's ends either side."""
    eye, aim, first, last = eyes[:, None, None], aims[None, :, None], edges[:, 0], edges[:, 1]
    edge_astride = _is_left(eye, aim, first) != _is_left(eye, aim, last)
    line_astride = _is_left(first, last, eye) != _is_left(first, last, aim)
    return np.asarray((edge_astride & line_astride).any(axis=2))


def _is_left(start: Coordinates, end: Coordinates, point: Coordinates) -> NDArray[np.bool_]:
    along, out = end - start, point - start
    return np.asarray(along[..., 0] * out[..., 1] > along[..., 1] * out[..., 0])
