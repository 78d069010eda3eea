"""Everything that comes from the world. Answers are stored, so their fields are part of the match format."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from companion.games.forms import Value
from companion.geometry.grids import Cell
from companion.geometry.pose import Inches, Point, Pose
from companion.geometry.scenery import Scenery
from companion.geometry.sight import Seen

RollSource: TypeAlias = Literal["app", "pad", "usb"]


class ErrorBar(NamedTuple):
    """The uncertainty of the gap between two pieces."""

    a: str
    b: str
    inches: Inches


@dataclass(frozen=True)
class Measurement:
    """Where the toys really rest. It is no answer: the next answer's position stores what came of it."""

    poses: Mapping[str, Pose]  # of those within `put_back_within` of their places; none in the air or astray
    error_bars: tuple[ErrorBar, ...] = ()  # between enemies; a pair with none is exact


@dataclass(frozen=True)
class Chose:
    key: str
    kind: Literal["chose"] = "chose"


@dataclass(frozen=True)
class Rolled:
    values: tuple[int, ...]
    source: RollSource = "app"
    kind: Literal["rolled"] = "rolled"


@dataclass(frozen=True)
class Moved:
    piece: str
    legs: tuple[Pose, ...]  # each place it rested on the way, in board units; the last is where it stands
    error_bars: tuple[ErrorBar, ...] = ()
    length: Inches | None = None  # typed by the players, in place of the measured path
    overruled: bool = False  # the players allow it, whatever the cost and whoever's turn it is
    kind: Literal["moved"] = "moved"


@dataclass(frozen=True)
class Arranged:
    poses: Mapping[str, Pose]  # one for each spot
    error_bars: tuple[ErrorBar, ...] = ()
    overruled: bool = False
    kind: Literal["arranged"] = "arranged"


@dataclass(frozen=True)
class Tapped:
    cell: Cell
    kind: Literal["tapped"] = "tapped"


@dataclass(frozen=True)
class Filled:
    values: Mapping[str, Value]
    kind: Literal["filled"] = "filled"


@dataclass(frozen=True)
class Tallied:
    """What the players rolled without the app."""

    actions: int
    damage: Mapping[str, int]  # by the piece that took it
    kind: Literal["tallied"] = "tallied"


@dataclass(frozen=True)
class Modified:
    """A plus or a minus from the players, on the roll that is asked for or on an option's."""

    key: str  # of that roll or option
    by: int
    kind: Literal["modified"] = "modified"


# What the table and the clock say may come at any time.


@dataclass(frozen=True)
class SceneryLaid:
    layout: tuple[Scenery, ...]  # all of it, in place of what there was
    kind: Literal["scenery_laid"] = "scenery_laid"


@dataclass(frozen=True)
class PropPlaced:
    prop: str
    point: Point
    kind: Literal["prop_placed"] = "prop_placed"


@dataclass(frozen=True)
class TimeUp:
    kind: Literal["time_up"] = "time_up"


# The players have the last word: the rest, and an overruled move, may come at any time too.


@dataclass(frozen=True)
class LifeSet:
    piece: str
    life: int
    kind: Literal["life_set"] = "life_set"


@dataclass(frozen=True)
class GapSet:
    a: str
    b: str
    inches: Inches
    kind: Literal["gap_set"] = "gap_set"


@dataclass(frozen=True)
class SightSet:
    shooter: str
    target: str
    sight: Seen
    kind: Literal["sight_set"] = "sight_set"


@dataclass(frozen=True)
class Conceded:
    side: int
    kind: Literal["conceded"] = "conceded"


@dataclass(frozen=True)
class HandedOver:
    side: int
    to_app: bool  # or back to the players
    kind: Literal["handed_over"] = "handed_over"


Answer: TypeAlias = (
    (Chose | Rolled | Moved | Arranged | Tapped | Filled | Tallied | Modified)
    | (SceneryLaid | PropPlaced | TimeUp)
    | (LifeSet | GapSet | SightSet | Conceded | HandedOver)
)
