"""What a match needs of its table. The defaults are those of a real one, whose toys only hands can move."""

from dataclasses import dataclass

from companion.games.view import Line, Piece
from companion.geometry.pose import Point, Pose, Transform
from companion.geometry.snapshot import TableSnapshot
from companion.geometry.table import Table, Toy
from companion.tracking.sight import Watcher


@dataclass(frozen=True)
class Search:
    """What the players are asked until it is known how the board lies. Its buttons have these labels."""

    title: str
    why: str
    side: int | None = None
    accept: str = ""  # takes the board as it is drawn
    skip: str = ""  # plays on with no board found
    restart: str = ""
    blank: bool = False  # too little is known to draw the board
    taps: tuple[Line, ...] = ()


class Stage:
    table: Table
    watcher: Watcher
    virtual = False
    follows_toys_unfixed = False  # the search needs them on show
    corners: tuple[Point, ...] = ()  # of the table, where it is known how far that reaches

    def board_from_table(self, snapshot: TableSnapshot) -> Transform | None:
        """The best guess so far."""
        raise NotImplementedError

    @property
    def search(self) -> Search | None:
        """None once the board is fixed."""
        return None

    def tap(self, point: Point) -> None:
        """On the table, during the search."""

    def fix(self) -> None:
        """Ends the search."""

    def start_again(self) -> None:
        """Begins the search anew."""

    def label(self, toy: Toy, name: str) -> str:
        return name

    def put(self, piece: Piece, pose: Pose | None, mode: str) -> None:
        """Moves a toy or, with no pose, takes it away."""

    def on_table(self, pose: Pose) -> Pose:
        """The nearest place to this one that a piece can be dragged to."""
        return pose

    def wings(self, piece: Piece) -> Pose | None:
        """Where a piece waits until it comes on."""
        return None

    def close(self) -> None:
        """A real camera outlives the match."""
