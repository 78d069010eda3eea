"""The table from above, with where the projector's light falls and where it does not."""

from collections.abc import Iterable
from typing import Any

from kivy.graphics import Color
from kivy.graphics import Rectangle as Sprite
from kivy.graphics.texture import Texture
from kivy.metrics import dp

from companion.geometry.pose import Point
from companion.geometry.snapshot import TableSnapshot
from companion.projector.reach import Reach
from companion.tracking.frames import TopDown
from companion.ui import theme
from companion.ui.table import pen
from companion.ui.table.viewport import Rectangle
from companion.ui.textures import rgba_texture
from companion.ui.widgets.drawing import Drawing

MARGIN_DP = 20


class ProjectorMap(Drawing):
    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        self._picture: TopDown | None = None
        self._texture: Texture | None = None
        self._snapshot = TableSnapshot()
        self.reach: Reach | None = None

    def show(self, picture: TopDown | None, snapshot: TableSnapshot, reach: Reach | None) -> None:
        if (picture, reach) == (self._picture, self.reach):
            return
        if picture and picture is not self._picture:
            self._texture = rgba_texture(picture.rgba, self._texture)
        self._picture, self._snapshot, self.reach = picture, snapshot, reach
        self.redraw()

    def paint(self) -> None:
        if (picture := self._picture) is None:
            self.plate(self.bounds, theme.mixed(theme.SURFACE, theme.ACCENT, 0.1))
            self.symbol("projector", self.bounds.centre, min(self.height / dp(2.4), 84), theme.ACCENT)
            return
        x, y = picture.corner
        floor = Rectangle(x, y, x + picture.width, y + picture.height)
        margin = 2 * dp(MARGIN_DP)
        scale = max(min((self.width - margin) / floor.width, (self.height - margin) / floor.height), 1e-3)
        frame = Rectangle.centred(self.bounds.centre, floor.width * scale, floor.height * scale)

        def on_screen(points: Iterable[Point]) -> list[Point]:
            return [Point(frame.left + (p.x - x) * scale, frame.bottom + (p.y - y) * scale) for p in points]

        self.plate(self.bounds, theme.SURFACE)
        Color(1, 1, 1, 0.6 if self.reach else 1)
        Sprite(texture=self._texture, pos=frame.corners[0], size=(frame.width, frame.height))
        if (reach := self.reach) is None:
            return
        pen.fill([on_screen(reach.lit)], theme.faded(theme.ACCENT, 0.2))
        pen.stroke(on_screen(reach.lit), theme.ACCENT, 2, closed=True)
        for part in map(on_screen, reach.unlit):
            pen.fill_concave(part, theme.faded(theme.WARNING, 0.35))
            pen.dashes(part, theme.WARNING, 2)
        self.caption("Lit", Rectangle.around(on_screen(reach.lit_table or reach.lit)).centre, theme.ACCENT)
        for marker in self._snapshot.anchors.keys() & reach.anchors:
            (place,) = on_screen([self._snapshot.anchors[marker].pose.point])
            self.caption(f"{marker}: no light", place, theme.WARNING)
