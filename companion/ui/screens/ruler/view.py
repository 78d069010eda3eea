"""The table view, as the ruler needs it: the ruler says what a tap hit, and a zoomed picture is sharp."""

from collections.abc import Callable
from dataclasses import replace

from kivy.metrics import dp

from companion.core.ruler.presentation import RulerPresentation
from companion.games.view import Piece
from companion.geometry.pose import Degrees, Inches, Point
from companion.ruler.close_up import close_up
from companion.tracking.output import TrackerOutput
from companion.ui import theme
from companion.ui.screens.scenery.table import WOBBLE_DP
from companion.ui.table.view import Finger, TableView

SHARPEN_EVERY_S = 0.4
LEAST_TO_TAP_DP, EASY_TO_TAP_DP = 22, 34  # across an inch of the table


class RulerView(TableView):
    def __init__(self, tapped: Callable[[Point], object]) -> None:
        super().__init__()
        self.tapped_point = tapped
        self._draggable: frozenset[str] = frozenset()
        self._sharpened: object = None
        self._sharpened_s = 0.0

    @property
    def reach(self) -> Inches:
        return float(dp(theme.TOUCH / 2)) / self.screen_from_board.scale

    @property
    def wobble(self) -> Inches:
        return float(dp(WOBBLE_DP)) / self.screen_from_board.scale

    def present(self, shown: RulerPresentation, seat: Degrees) -> None:
        self._draggable = shown.draggable
        self.show(shown.scene, shown.extent, seat + shown.turn)

    def zoom_in_to_tap(self, point: Point) -> bool:
        """Whether a base there was too small to hit."""
        before = self.viewport.zoom
        if (scale := self.screen_from_board.scale) < dp(LEAST_TO_TAP_DP):
            self._hold(point, self.screen.centre, before * dp(EASY_TO_TAP_DP) / scale)
        return self.viewport.zoom > before

    def show_all(self) -> None:
        self.viewport = self.viewport.whole

    def sharpen(self, tracked: TrackerOutput, now_s: float) -> None:
        """Straightens what is in sight from the camera's full picture, once the view has come to rest."""
        wanted = self.screen_from_board, self.screen, self.scene.top_down
        if wanted == self._sharpened or self._fingers or now_s < self._sharpened_s + SHARPEN_EVERY_S:
            return
        self._sharpened, self._sharpened_s, screen = wanted, now_s, self.screen
        corners = [Point(x, y) for x in (screen.left, screen.right) for y in (screen.bottom, screen.top)]
        region = self.screen_from_board.after(self.scene.board_from_table).inverse().points(corners)
        detail = close_up(tracked, region) if self.scene.top_down and self.viewport.zoom > 1 else None
        if detail or self.detail:
            self.detail = detail
            self.redraw()

    def _under(self, at: Point, grabbed: Point) -> tuple[Piece | None, bool]:
        piece, turning = super()._under(at, grabbed)
        return (piece, turning) if piece and (turning or piece.id in self._draggable) else (None, False)

    def _tapped(self, at: Point, finger: Finger) -> None:
        if not finger.turning:
            super()._tapped(at, replace(finger, piece=None))
