"""A number that can be read from six feet away."""

from kivy.properties import ColorProperty, NumericProperty, StringProperty
from kivy.uix.widget import Widget

from companion.geometry.pose import Point
from companion.ui import theme
from companion.ui.table import pen

DIGIT_HEIGHT_EM = 0.727  # in Inter
SHARE_OF_SCREEN = 0.172  # of its shorter side, for the height of the digits themselves


class BigNumber(Widget):
    """It is only as tall as its digits, where a label would leave room for accents and descenders."""

    text = StringProperty()
    ink = ColorProperty(theme.TEXT)
    digit_height = NumericProperty(1)

    def __init__(self, **properties: object) -> None:
        super().__init__(size_hint=(None, None), **properties)
        self.bind(text=self._draw, ink=self._draw, digit_height=self._draw, pos=self._draw)

    def _draw(self, *_: object) -> None:
        self.canvas.clear()
        if not self.text:
            self.size = 0, 0
            return
        texture = pen.lettering(self.text, round(self.digit_height / DIGIT_HEIGHT_EM))
        self.size = texture.width, self.digit_height
        with self.canvas:
            pen.stamp(texture, Point(self.x + texture.width / 2, self.y + self.digit_height / 2), self.ink)
