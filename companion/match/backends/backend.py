"""What a match needs of its table. The defaults are those of a real one, whose toys only hands can move."""

from dataclasses import dataclass

from companion.games.view import Line, Piece
from companion.geometry.pose import Point, Transform
from companion.geometry.snapshot import TableSnapshot
from companion.geometry.table import Table
from companion.match.board import Board

WITHOUT_CAMERA = "Play without the camera"


@dataclass(frozen=True)
class BoardSearch:
    """What the players are asked until it is known how the board lies. Its buttons have these labels."""

    title: str
    why: str
    side: int | None = None
    accept: str = ""  # takes the board as it is drawn
    skip: str = ""  # goes on at the virtual table
    restart: str = ""
    blank: bool = False  # too little is known to draw the board
    taps: tuple[Line, ...] = ()
    shows_toys: bool = False  # it is by them that the board is found


class TableBackend:
    table: Table  # what the camera is to look for
    # For the snapshot that it last took, or its best guess while it searches. None when there is no saying.
    board_from_table: Transform | None = None

    def take(self, snapshot: TableSnapshot, board: Board) -> None:
        """Finds the board in a new snapshot, or keeps track of it."""

    @property
    def search(self) -> BoardSearch | None:
        """None while play can go on."""
        return None

    def tap(self, point: Point) -> None:
        """Takes a tap on the table while the board is searched for."""

    def accept(self) -> None:
        """Ends the search, with the board as it is drawn."""

    def start_again(self) -> None:
        """Begins the search anew."""

    def label(self, piece: Piece) -> str:
        return piece.name
