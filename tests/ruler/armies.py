"""Tables for the ruler to measure."""

from companion.geometry.bases import Base
from companion.geometry.pose import Point, Pose
from companion.geometry.scenery import Scenery
from companion.ruler.grounds import VIRTUAL_EDGES
from companion.storage.ruler_file import Model, Objective, RulerTable, TappedPoint, Unit

INCH = Base.round(25.4)
BASES = (Base.round(25), Base.round(32), Base.round(32), Base.round(32), Base.oval(60, 35), Base.square(25))


def table_of(base=INCH, uncertainty=0.0, **units):
    """Each keyword is a unit, with its models' places. Names that start with "b" are Blue's."""
    models = tuple(
        Model(f"{name}{number}", name, base, Pose(*place), uncertainty)
        for name, places in units.items()
        for number, place in enumerate(places)
    )
    sides = tuple(Unit(name, name.title(), int(name.startswith("b"))) for name in units)
    return RulerTable(sides, models, edges=VIRTUAL_EDGES)


def box(name, left, bottom, right, top, **effects):
    return Scenery(
        name, (Point(left, bottom), Point(right, bottom), Point(right, top), Point(left, top)), **effects
    )


def two_armies(count=120):
    """In units of ten, with five objectives and six ruins."""
    units, models = [], []
    for index in range(count // 10):
        side, place = index % 2, index // 2
        unit = Unit(f"unit {index + 1}", f"{('Red', 'Blue')[side]} {place + 1}", side)
        x, y, way = -27.5 + 11.5 * (place % 5), -20 + 6.5 * (place // 5), 1 - 2 * side
        units.append(unit)
        for n in range(10):
            pose = Pose(way * (x + 1.8 * (n % 5)), way * (y + 2.6 * (n // 5)), 180 - 90 * way)
            models.append(Model(f"model {len(models) + 1}", unit.id, BASES[place % len(BASES)], pose))
    spots = (0, 0), (-18, 4), (18, -4), (-8, -9), (8, 9)
    objectives = (
        Objective(f"objective {c}", f"Objective {c}", TappedPoint(Point(*at)))
        for c, at in zip("ABCDE", spots, strict=True)
    )
    corners = (-12, -2), (7, -2), (-27, -4), (22, 1), (-4, 4), (0, -7)
    ruins = (
        box(f"Ruin {n}", x, y, x + 5, y + 3, blocks_sight=True, cover=2, solid=True)
        for n, (x, y) in enumerate(corners, 1)
    )
    return RulerTable(
        tuple(units), tuple(models), objectives=tuple(objectives), scenery=tuple(ruins), edges=VIRTUAL_EDGES
    )
