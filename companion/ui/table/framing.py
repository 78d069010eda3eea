"""Where the view looks: at the whole table, in close on a melee, or wherever the player has put it."""

from dataclasses import dataclass, replace

from companion.geometry.pose import Degrees, Point
from companion.ui.table.viewport import Rectangle, Viewport

GLIDE_S = 0.6
CLOSE_IN_AFTER_S = 0.5  # a toy that is set down only for a moment does not pull the view in
SAME_WITHIN = 0.12  # of a close-up's size, so that the camera's jitter never moves the view


@dataclass
class _Glide:
    start: Viewport
    elapsed_s: float = 0.0  # below 0 while it waits to set off


class Framing:
    """It has no clock and no widget, and moves only in `step`."""

    def __init__(self) -> None:
        self.viewport = Viewport()
        self._close_up: tuple[Point, ...] = ()
        self._dismissed = False  # the player zoomed out of this close-up
        self._held = False
        self._glide: _Glide | None = None

    def aim(self, extent: tuple[Point, ...], turn: Degrees, close_up: tuple[Point, ...]) -> None:
        if turn != self.viewport.turn:
            self.viewport, self._held = Viewport(extent, turn), False
            self.set_off()
        self.viewport = replace(self.viewport, extent=extent)
        if not _alike(close_up, self._close_up):
            self._close_up, self._dismissed = close_up, False
            self.set_off()

    def set_off(self) -> None:
        """Toward what it should show now, unless the player has hold of it."""
        if not self._held:
            self._glide = _Glide(self.viewport, -CLOSE_IN_AFTER_S if self._close_up else 0.0)

    def hold(self, viewport: Viewport) -> None:
        """Zooming right out gives the view back, and it then stays out until another melee."""
        was_in = self.viewport.zoom > 1
        self.viewport, self._held = viewport, viewport.zoom > 1
        if was_in or self._held:
            self._dismissed, self._glide = True, None

    def step(self, elapsed_s: float, screen: Rectangle) -> bool:
        """Whether the view moved."""
        if (glide := self._glide) is None:
            return False
        glide.elapsed_s += elapsed_s
        share = min(max(glide.elapsed_s / GLIDE_S, 0), 1)
        was, start = self.viewport, replace(glide.start, extent=self.viewport.extent)
        goal = was.framing(self._close_up, screen) if self._close_up and not self._dismissed else was.whole
        self.viewport = start.toward(goal, share * share * (3 - 2 * share))
        self._glide = glide if share < 1 else None
        return self.viewport != was


def _alike(a: tuple[Point, ...], b: tuple[Point, ...]) -> bool:
    if not (a and b):
        return a == b
    one, other = Rectangle.around(a), Rectangle.around(b)
    slack = SAME_WITHIN * min(one.width, one.height)
    return all(abs(edge - same) <= slack for edge, same in zip(one, other, strict=True))
