"""Tables for the app to watch as if through a real camera."""

from companion.geometry.footprint import Footprint
from companion.geometry.pose import Pose
from companion.geometry.table import Shape, Table, Toy
from companion.storage.table_file import save_table
from companion.virtual.table import VirtualTable

TOYS = (
    Toy("starscream", "Starscream", Shape(3, 2.0, 4.0, Footprint(5, 3))),
    Toy("wreckage", "Wreckage", Shape(7, 2.0, 3.0, Footprint(4, 3))),
)
TABLE = Table(toys=TOYS)


def _paired(name, marker):
    vehicle = Shape(marker + 100, 1.5, 2.0, Footprint(6, 3), offset=0.8)
    return Toy(name.lower(), name, Shape(marker, 1.5, 5.0, Footprint(2.5, 3.5)), {"vehicle": vehicle})


_ON_SLED = Shape(184, footprint=Footprint(2.5, 4), sled="large").seated(None)
NEW_KIT = Table(
    dictionary="DICT_4X4_250",
    toys=(
        _paired("Starscream", 101),
        _paired("Wreckage", 149),
        Toy("ironhide", "Ironhide", _ON_SLED, {"vehicle": _ON_SLED.with_footprint(Footprint(7, 3.5))}),
    ),
)


def two_toys():
    """Five feet apart, centre to centre."""
    world = VirtualTable(TABLE, 72, 36)
    world.place("starscream", Pose(-30, 0), colour=(200, 60, 50))
    world.place("wreckage", Pose(30, 0, 180))
    return world


def table_file(folder, table=TABLE):
    save_table(folder / "table.toml", table)
    return folder / "table.toml"


def under(world):
    """Options for `start_app` that make a virtual table the app's real camera."""
    return {"camera_flag": "Webcam", "open_source": lambda _: world.camera(paced=False)}
