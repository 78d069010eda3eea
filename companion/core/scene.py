"""Everything that the table view can draw, as plain values in board units."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from companion.core.overlay import Overlay
from companion.games.view import Line, Mark, Piece, Prop, Tone, Zone
from companion.geometry.footprint import Placed
from companion.geometry.grids import Grid
from companion.geometry.pose import Point, Transform
from companion.geometry.scenery import Scenery
from companion.match.colours import SIDE_COLOURS, Palette
from companion.tracking.frames import TopDown


@dataclass(frozen=True)
class Badge:
    """A small sign on a piece."""

    icon: str
    tone: Tone


@dataclass(frozen=True)
class Scene:
    top_down: TopDown | None = None
    board_from_table: Transform = field(default_factory=Transform)
    in_view: tuple[Point, ...] = ()  # the edge of what the camera sees
    grid: Grid | None = None
    marks: tuple[Mark, ...] = ()
    callouts: tuple[Mark, ...] = ()  # cells to choose between, lettered where no piece can hide it
    zones: tuple[Zone, ...] = ()
    lines: tuple[Line, ...] = ()
    trails: tuple[tuple[int, tuple[Point, ...]], ...] = ()  # a side, and a path in its colour
    pieces: tuple[Piece, ...] = ()  # each drawn where it is `placed`; one with no name has no label
    ghosts: Mapping[str, Placed] = field(default_factory=dict)  # by piece: where its toy should go
    unseen: frozenset[str] = frozenset()
    handle_on: str | None = None  # the piece that has a handle to turn it by
    palette: Palette = SIDE_COLOURS
    extras: Overlay = field(default_factory=Overlay)  # drawn only when the players ask for everything
    close_up: tuple[Point, ...] = ()  # round a melee that is the matter in hand
    scenery: tuple[Scenery, ...] = ()
    props: tuple[Prop, ...] = ()  # one that is carried is drawn on its carrier
    filmed: bool = False  # the picture is a real camera's, so it shows the scenery itself
    badges: Mapping[str, Badge] = field(default_factory=dict)  # by piece
    surface: tuple[Point, ...] = ()  # the outline of a table that has no picture

    def in_full(self) -> "Scene":
        zones, lines = self.zones + self.extras.zones, self.lines + self.extras.lines
        return replace(self, zones=zones, lines=lines, extras=Overlay())
