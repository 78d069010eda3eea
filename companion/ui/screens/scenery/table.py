"""The table view, on which a finger draws an outline, or picks, slides and turns scenery."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from kivy.graphics import Canvas
from kivy.metrics import dp

from companion.core.scene import Scene
from companion.core.scenery_draft import Precision, SceneryDraft
from companion.games.view import Piece
from companion.geometry.pose import Degrees, Inches, Point, Pose, Transform
from companion.ui import theme
from companion.ui.table import pen
from companion.ui.table.grips import Grip
from companion.ui.table.view import TableView
from companion.ui.table.viewport import Rectangle

WOBBLE_DP = 7  # how far a finger strays from the edge that it follows
SLACK_DP = 12
HANDLE_DP = 28  # beyond what is picked
MOST_POINTS = 2000  # of a stroke


class SceneryTable(TableView):
    def __init__(self, draft: SceneryDraft, changed: Callable[[], object]) -> None:
        super().__init__()
        self.draft, self._changed = draft, changed
        self.drawn: Callable[[list[Point]], object] | None = None  # while a finger is to draw
        self.picture_error: Inches | None = None
        self._stroke: list[Point] = []
        self._shift: Transform | None = None  # of what is picked, while a finger holds it
        self._marks = Canvas()
        self.canvas.add(self._marks)

    @property
    def precision(self) -> Precision:
        return Precision(dp(WOBBLE_DP) / self.screen_from_board.scale, self.picture_error)

    @property
    def handle(self) -> Point | None:
        """The handle by which what is picked is turned. It is kept on the screen."""
        if self.drawn or not self.draft.picked:
            return None
        box = Rectangle.around(self.screen_from_board.points(self._picked_corners()))
        screen, margin = self.screen, dp(theme.TOUCH)
        inside = Rectangle.centred(screen.centre, screen.width - margin, screen.height - margin)
        above = box.top + dp(HANDLE_DP)
        return inside.nearest(
            Point(box.centre.x, above if above <= inside.top else box.bottom - dp(HANDLE_DP))
        )

    def show_calmly(self, scene: Scene, extent: tuple[Point, ...], turn: Degrees) -> None:
        """The toys are there to go by. Nothing else of the turn in hand is."""
        zones = tuple(zone for zone in scene.zones if zone.filled and not zone.target)
        calm = replace(scene, zones=zones, lines=(), handle_on=None, close_up=())
        self.show(calm, extent, turn)

    def pick_at(self, point: Point) -> None:
        index = self._index_at(point)
        self.draft.picked = () if index is None else (index,)
        self._changed()

    def _grip_at(self, at: Point, piece: Piece | None) -> Grip | None:
        start = self.screen_from_board.inverse().point(at)
        if self.drawn:
            return Grip(lambda point: self._extend(start, point), self._finish_stroke, self._let_go)
        if self.handle and at.distance_to(self.handle) <= dp(theme.TOUCH / 2):
            centre = Rectangle.around(self._picked_corners()).centre

            def turned(point: Point) -> Transform:
                return Transform.carrying(*(Pose(*centre, centre.bearing_to(p)) for p in (start, point)))

            return self._holding(self.draft.picked, turned)
        if (index := self._index_at(start)) is None:
            return None
        picked = self.draft.picked if index in self.draft.picked else (index,)
        return self._holding(picked, lambda point: Transform(point.x - start.x, point.y - start.y))

    def _under(self, at: Point, grabbed: Point) -> tuple[Piece | None, bool]:
        return None, False

    def _focus(self) -> Point | None:
        return Rectangle.around(self._picked_corners()).centre if self.draft.picked else None

    def _covered(self) -> list[Rectangle]:
        return [Rectangle.centred(self.handle, dp(32), dp(32))] if self.handle else []

    def _index_at(self, point: Point) -> int | None:
        return self.draft.index_at(point, dp(SLACK_DP) / self.screen_from_board.scale)

    def _holding(self, picked: tuple[int, ...], shift_to: Callable[[Point], Transform]) -> Grip:
        def moved(point: Point) -> None:
            self.draft.picked = tuple(index for index in picked if index < len(self.draft.layout))
            self._shift = shift_to(point)
            self.redraw()

        def dropped() -> None:
            self.draft.move(self._shift or Transform(), self.precision)
            self._let_go()

        return Grip(moved, dropped, self._let_go)

    def _extend(self, start: Point, point: Point) -> None:
        self._stroke = [*(self._stroke or [start])[:MOST_POINTS], point]
        self.redraw()

    def _finish_stroke(self) -> None:
        if self.drawn:
            self.drawn(self._stroke)
        self._let_go()

    def _let_go(self) -> None:
        self._stroke, self._shift = [], None
        self._changed()

    def _picked_corners(self) -> list[Point]:
        return [corner for index in self.draft.picked for corner in self.draft.layout[index].outline]

    def _draw(self, *_: object) -> None:
        draft, transform = self.draft, self.screen_from_board
        layout = draft.moved(self._shift, self.precision) if self._shift else draft.layout
        self.scene = replace(self.scene, scenery=layout)
        super()._draw()
        self._marks.clear()
        with self._marks:
            for index in draft.picked:
                pen.stroke(corners := transform.points(layout[index].outline), theme.ACCENT, 2.6, closed=True)
                for corner in corners:
                    pen.dot(corner, 3, theme.ACCENT)
            if self._stroke:
                pen.segments(list(pairwise(transform.points(self._stroke))), theme.ACCENT, 3)
            if (handle := self.handle) and not self._shift:
                pen.dot(handle, 15, theme.ACCENT)
                sign = pen.lettering(theme.glyph("rotate-right"), dp(20), theme.ICON_FONT)
                pen.stamp(sign, handle, theme.ON_ACCENT)
