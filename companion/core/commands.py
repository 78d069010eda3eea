"""All that can be sent to a match in play, as plain values. A game's own answers are replies too."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from companion.games.answers import Answer
from companion.geometry.pose import Inches, Point, Pose


@dataclass(frozen=True)
class ConfirmMove:
    """The move in hand, as it is measured when this arrives."""

    overruled: bool = False
    length: Inches | None = None  # typed, in place of the measured one


@dataclass(frozen=True)
class FinishArranging:
    overruled: bool = False


@dataclass(frozen=True)
class PutBack:
    piece: str


@dataclass(frozen=True)
class LeaveInPlace:
    piece: str


@dataclass(frozen=True)
class GoStraight:
    piece: str


@dataclass(frozen=True)
class TapTable:
    """It paints a cell, sends a move through one, picks one out, or shows where a mat's corner is."""

    point: Point


@dataclass(frozen=True)
class PickOption:
    """Makes an option the one that the next roll is for. If it needs more than a roll, it is chosen."""

    key: str


class Request(Enum):
    ROLL_FOR_ME = auto()
    ROLL_THEM_ALL = auto()  # until there is something to decide
    PLAY_ON = auto()  # the app's side, after an undo
    ACCEPT_BOARD = auto()
    FIND_BOARD_AGAIN = auto()
    WITHOUT_CAMERA = auto()


# A reply means something only to the prompt that it was given to, so it must name that prompt's revision.
Reply: TypeAlias = (
    Answer
    | PickOption
    | ConfirmMove
    | FinishArranging
    | PutBack
    | LeaveInPlace
    | GoStraight
    | TapTable
    | Request
)


@dataclass(frozen=True)
class Drag:
    piece: str
    pose: Pose


@dataclass(frozen=True)
class Drop:
    piece: str


@dataclass(frozen=True)
class FocusPiece:
    """Takes aim at a piece and brings its options forward, or gives it a handle to turn it by."""

    piece: str


@dataclass(frozen=True)
class StopRolling:
    """Cuts “Roll them all” short."""


class History(Enum):
    UNDO = auto()
    REDO = auto()


# A gesture means the same whatever is being asked.
Gesture: TypeAlias = Drag | Drop | FocusPiece | StopRolling | History


@dataclass(frozen=True)
class ChangeRoll:
    """The players agreed to a preview of it, so it is dropped if the match has moved on since."""

    roll_id: int
    values: tuple[int, ...]
    previewed_at: int  # the match's revision
