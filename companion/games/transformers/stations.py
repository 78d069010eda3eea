"""Places that the app considers moving a figure to: all on the table, and none on another figure."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain

import shapely

from companion.games.transformers import sightlines
from companion.games.transformers.battle import Battle, Figure
from companion.games.transformers.field import Field
from companion.games.transformers.ranges import Ranges
from companion.games.transformers.terrain import solid_under, way_for, ways_for
from companion.geometry.footprint import Placed
from companion.geometry.pose import Degrees, Inches, Point, Pose, path_length
from companion.geometry.scenery import Scenery

# The app knows no table edge, so it keeps this near to the ground that the figures have shown it.
MARGIN: Inches = 4.0
# Where figures start huddled, it assumes at least this much table, in feet, or nobody could ever shoot.
LEAST_FEET_ACROSS = 2.5
ELBOW_ROOM: Inches = 0.25
EXACT_WITHIN: Inches = 1.0
FAR: Inches = 1200.0
# Gaps to aim for, in feet and in melee reaches: well inside their bands, as a toy is set down by hand.
BEYOND_THE_VOID_FEET = 0.125
INSIDE_BAND_FEET = 0.08
PUNCHING_REACH = 0.5
MOST_ENEMIES = 4
MOST_SHELTERS = 3
RANGED_ON = 2  # of those, the nearest few, whose every band is worth a look
DEPTHS = (0.8, 0.6, 0.4, 0.2)  # shares of a zone's radius
TURNS: tuple[Degrees, ...] = (0, 45, -45, 90, -90, 135, -135, 180)


class Stations:
    def __init__(self, field: Field, battle: Battle, figure: Figure) -> None:
        self.field, self.battle, self.figure, self.toy = field, battle, figure, field.placed(figure)
        standing = [other for other in battle.figures if other.standing]
        poses = tuple(other.pose for other in standing)
        self._ground = _ground(field.ranges, battle.starts or poses, battle.scenery, battle.objective, poses)
        self._others = [field.placed(other) for other in standing if other.id != figure.id]
        self._ways = ways_for(field, battle, figure)
        self._foes = nearest_enemies(field, figure, standing)
        self._enemies = [field.placed(enemy) for enemy in self._foes]

    def goals(self, edges: Sequence[Inches]) -> list[Pose]:
        """To punch from, to fire from at point blank or just inside these bands, and to take cover."""
        ranges, found = self.field.ranges, list[Pose]()
        point_blank = ranges.void_edge + BEYOND_THE_VOID_FEET * ranges.foot
        for foe, enemy in zip(self._foes, self._enemies, strict=True):
            firing = (pose for pose in self._round(enemy, point_blank) if self._sees(pose, foe))
            found += filter(None, (next(firing, None), next(self.beside(enemy), None)))
        inside = [edge - INSIDE_BAND_FEET * ranges.foot for edge in edges]
        banded = (_at_gap(self.toy, enemy, 0, gap) for enemy in self._enemies[:RANGED_ON] for gap in inside)
        return found + list(filter(self.is_free, (*banded, *self._in_cover())))

    def beside(self, thing: Placed) -> Iterator[Pose]:
        """Within reach of it, nearest first."""
        return self._round(thing, PUNCHING_REACH * self.field.ranges.melee)

    def just_inside(self, zone: Placed) -> Iterator[Pose]:
        """Nearest first. Its centre is on the edge, so that a toy set down by hand is well inside."""
        centre, radius = zone.pose.point, zone.footprint.reach
        bearing = centre.bearing_to(self.figure.pose.point)
        ring = (Pose(*centre.stepped(bearing + turn / 2, radius), (bearing + 180) % 360) for turn in TURNS)
        opposite = (
            Pose(*centre.stepped(bearing + turn, radius), (bearing + 180) % 360) for turn in TURNS[-3:]
        )
        # Scenery may cover all the edge that is known to be on the table.
        deeper = (
            Pose(*centre.stepped(bearing + turn, share * radius), (bearing + 180) % 360)
            for share in (DEPTHS if self.battle.scenery else ())
            for turn in TURNS
        )
        return filter(self.is_free, chain(ring, opposite, deeper))

    def distance(self, start: Pose, end: Pose) -> Inches:
        """By the shortest way. Infinite if there is none."""
        if self._ways is None:
            return start.distance_to(end)
        way = self._ways.between(start.point, end.point)
        return path_length(way) if way else math.inf

    def retreat(self, pose: Pose) -> Pose | None:
        """As far from the nearest enemy as one action and the table allow."""
        facing, stride = pose.point.bearing_to(self._enemies[0].pose.point), self.field.stride(self.figure)
        lengths = (stride, min(stride, MARGIN * self.field.ranges.factor) * 0.95)
        back = (Pose(*pose.point.stepped(facing, -length), facing) for length in lengths)
        return next((each for each in back if self._is_within(pose, each, 1)), None)

    def on_the_way(self, goal: Pose, actions: int) -> Pose | None:
        """Where these actions would leave the figure, if they do not get it there."""
        start, reach = self.figure.pose, actions * self.field.stride(self.figure)
        way = way_for(self.field, self.battle, self.figure, start.point, goal.point)
        if way is None or self.field.cost(self.figure, path_length(way)) <= actions:
            return None
        bends, left = list(way), reach
        while bends[0].distance_to(bends[1]) < left:
            left -= bends.pop(0).distance_to(bends[0])
        bearing, shares = bends[0].bearing_to(bends[1]), (1, 0.8, 0.5) if self.battle.scenery else (1,)
        stops = (
            Pose(*bends[0].stepped(bearing + turn, share * left), bearing)
            for share in shares
            for turn in (0, 10, -10, 45, -45)
        )
        return next((stop for stop in stops if self._is_within(start, stop, actions)), None)

    def is_free(self, pose: Pose) -> bool:
        there, room = Placed(self.toy.footprint, pose), ELBOW_ROOM * self.field.ranges.factor
        clear = there.footprint.reach + room
        near = (
            other for other in self._others if pose.distance_to(other.pose) < clear + other.footprint.reach
        )
        on_table = shapely.intersects_xy(self._ground, pose.x, pose.y)
        if not (on_table and all(rough_gap(there, other) >= room for other in near)):
            return False
        return not (self.battle.scenery and solid_under(self.field, self.battle, self.figure.set_down(pose)))

    def _is_within(self, start: Pose, end: Pose, actions: int) -> bool:
        return self.is_free(end) and self.distance(start, end) <= self.field.reach(self.figure, actions)

    def _round(self, thing: Placed, gap: Inches) -> Iterator[Pose]:
        return filter(self.is_free, (_at_gap(self.toy, thing, turn, gap) for turn in TURNS))

    def _sees(self, pose: Pose, enemy: Figure) -> bool:
        if not sightlines.matters(self.field, self.battle):
            return True
        return not sightlines.sight_from(self.field, self.battle, self.figure.set_down(pose), enemy, 1).lines

    def _in_cover(self) -> Iterator[Pose]:
        here = self.figure.pose.point
        useful = (each for each in self.battle.scenery if each.cover or each.blocks_sight or each.hill)
        nearby = sorted(useful, key=lambda each: min(map(here.distance_to, each.outline)))[:MOST_SHELTERS]
        depth = _extent(self.toy, self.toy.pose.heading) + PUNCHING_REACH * self.field.ranges.melee
        for scenery in nearby:
            for enemy in self._enemies[:RANGED_ON]:
                yield from _shelters(scenery, enemy.pose.point, depth)


def _shelters(scenery: Scenery, enemy: Point, depth: Inches) -> Iterator[Pose]:
    """Facing the enemy: on it or in it, right behind it, and half behind each of its ends."""
    centre = Point(*shapely.point_on_surface(scenery.shape()).coords[0])
    ahead = enemy.bearing_to(centre)
    if not scenery.solid:
        yield Pose(*centre, (ahead + 180) % 360)
    across = sorted((enemy.bearing_to(corner) - ahead + 180) % 360 - 180 for corner in scenery.outline)
    for turn in (0, across[0], across[-1]):
        ray = shapely.LineString([enemy, enemy.stepped(ahead + turn, FAR)])
        crossed = shapely.get_coordinates(ray.intersection(scenery.shape(ELBOW_ROOM))).tolist()
        far_side = max((enemy.distance_to(Point(*point)) for point in crossed), default=0)
        yield Pose(*enemy.stepped(ahead + turn, far_side + depth), (ahead + turn + 180) % 360)


def nearest(figure: Figure, others: Iterable[Figure], most: int) -> list[Figure]:
    return sorted(others, key=lambda other: figure.pose.distance_to(other.pose))[:most]


def nearest_enemies(field: Field, figure: Figure, standing: Iterable[Figure]) -> list[Figure]:
    return nearest(figure, (f for f in standing if field.side(f.id) != field.side(figure.id)), MOST_ENEMIES)


def rough_gap(a: Placed, b: Placed) -> Inches:
    """Never more than the true gap, close to it, and far quicker. Exact enough to tell a punch's reach."""
    bearing = a.pose.point.bearing_to(b.pose.point)
    gap = a.pose.distance_to(b.pose) - _extent(a, bearing) - _extent(b, bearing)
    return gap if gap > EXACT_WITHIN else _exact_gap(a, b)


_exact_gap = lru_cache(maxsize=1024)(Placed.gap_to)


def _extent(toy: Placed, bearing: Degrees) -> Inches:
    turn, footprint = math.radians(bearing - toy.pose.heading), toy.footprint
    along = footprint.length * abs(math.cos(turn)) + footprint.width * abs(math.sin(turn))
    return (along + footprint.diameter) / 2


@lru_cache(maxsize=16)
def _ground(
    ranges: Ranges,
    starts: tuple[Pose, ...],
    scenery: tuple[Scenery, ...],
    objective: Point | None,
    standing: tuple[Pose, ...],
) -> shapely.Geometry:
    """Round the starting places and any scenery, and out to any figure that a player has taken further."""
    start, now = (shapely.multipoints([pose.point for pose in poses]) for poses in (starts, standing))
    least_margin = LEAST_FEET_ACROSS * ranges.foot / 2 - shapely.minimum_bounding_radius(start)
    margin = max(MARGIN * ranges.factor, least_margin)
    known = shapely.multipoints([*(pose.point for pose in starts), *filter(None, [objective])])
    # Toys do not shrink with a small table, and need as much room to get round.
    round_scenery = (shapely.buffer(each.shape(), max(margin, MARGIN)) for each in scenery)
    return shapely.GeometryCollection([known.convex_hull.buffer(margin), *round_scenery, now]).convex_hull


@lru_cache(maxsize=256)
def _at_gap(toy: Placed, enemy: Placed, turn: Degrees, gap: Inches) -> Pose:
    """Facing the enemy at this gap, some way round it from where the toy is now."""
    bearing = enemy.pose.point.bearing_to(toy.pose.point) + turn
    distance = gap + _extent(toy, toy.pose.heading) + _extent(enemy, bearing)
    for _ in range(4):  # a step closes the gap by no more than its length, so this never overshoots
        pose = Pose(*enemy.pose.point.stepped(bearing, distance), (bearing + 180) % 360)
        spare = rough_gap(Placed(toy.footprint, pose), enemy) - gap
        if spare < min(gap / 4, EXACT_WITHIN / 4):
            break
        distance -= spare
    return pose
