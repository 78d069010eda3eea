"""A widget that draws itself with the table's pen."""

from typing import Any

from kivy.clock import Clock
from kivy.graphics import Canvas, Color, RoundedRectangle
from kivy.graphics.texture import Texture
from kivy.metrics import dp
from kivy.uix.stencilview import StencilView

from companion.geometry.pose import Point
from companion.ui import theme
from companion.ui.table import pen
from companion.ui.table.painter import LABEL_BACKING
from companion.ui.table.viewport import Rectangle


class Drawing(StencilView):
    """Paints itself afresh whenever it is moved or told to."""

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        self._layer = Canvas()
        self.canvas.add(self._layer)
        self.redraw = Clock.create_trigger(self._repaint)  # once the layout has settled, not at each pass
        self.bind(pos=self.redraw, size=self.redraw)

    @property
    def bounds(self) -> Rectangle:
        return Rectangle(self.x, self.y, self.right, self.top)

    def paint(self) -> None:
        raise NotImplementedError

    def plate(self, box: Rectangle, colour: theme.Colour, texture: Texture | None = None) -> None:
        Color(*colour)
        corner, size = (box.left, box.bottom), (box.width, box.height)
        RoundedRectangle(texture=texture, pos=corner, size=size, radius=[dp(theme.RADIUS + 4)])

    def caption(
        self, text: str, centre: Point, ink: theme.Colour = theme.TEXT, points: int = theme.SMALL
    ) -> None:
        """Moved, if need be, to stay in sight."""
        texture = pen.lettering(text, dp(points))
        width, height = texture.width + dp(16), texture.height + dp(6)
        x = min(max(centre.x, self.x + width / 2), self.right - width / 2)
        y = min(max(centre.y, self.y + height / 2), self.top - height / 2)
        pen.pill(Rectangle.centred(Point(x, y), width, height), LABEL_BACKING)
        pen.stamp(texture, Point(x, y), ink)

    def symbol(self, icon: str, centre: Point, points: float, ink: theme.Colour) -> None:
        pen.stamp(pen.lettering(theme.glyph(icon), round(dp(points)), theme.ICON_FONT), centre, ink)

    def _repaint(self, *_: object) -> None:
        self._layer.clear()
        if min(self.size) > dp(24):
            with self._layer:
                self.paint()
