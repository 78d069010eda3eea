"""A toy's picture on a plate of its side's colour."""

from collections.abc import Callable
from functools import partial
from typing import Any, Self

from kivy.clock import Clock
from kivy.graphics import Color, RoundedRectangle, SmoothRoundedRectangle
from kivy.graphics.texture import Texture
from kivy.metrics import dp
from kivy.properties import BooleanProperty, ColorProperty, ObjectProperty
from kivy.uix.widget import Widget
from PIL import Image

from companion.games.lineup import Entrant
from companion.games.rules import Game
from companion.match.colours import SideColour
from companion.match.likeness import likeness
from companion.storage.portraits import Portraits
from companion.ui import theme
from companion.ui.textures import image_texture

# A figurine takes some 40 ms to draw, and eighty at once would freeze the screen.
AT_ONCE, TURN_S = 12, 0.1


class Portrait(Widget):
    """The largest square that fits. `source` is not called until there is something to draw."""

    source: Callable[[], Image.Image | None] | None = ObjectProperty(None, allownone=True)
    ink = ColorProperty(theme.MUTED)
    greyed = BooleanProperty(False)

    def __init__(self, queued: int = 0, **properties: Any) -> None:
        """`queued` is how many were made just before it. In a crowd it waits its turn to be drawn."""
        super().__init__(**properties)
        self._waiting = queued >= AT_ONCE
        if self._waiting:
            Clock.schedule_once(self._take_turn, (queued - AT_ONCE + 1) * TURN_S)
        self.texture: Texture | None = None
        self._redraw = Clock.create_trigger(self._draw, -1)
        self.bind(pos=self._redraw, size=self._redraw, ink=self._redraw)
        self.bind(source=self.look_again, greyed=self.look_again)
        self._redraw()

    @classmethod
    def of(
        cls,
        portraits: Portraits,
        game: Game[Any, Any],
        entrant: Entrant,
        colour: SideColour,
        **properties: Any,
    ) -> Self:
        source = partial(likeness, portraits, game, entrant, colour)
        return cls(source=source, ink=theme.ink_of(colour), **properties)

    def look_again(self, *_: object) -> None:
        self.texture = None
        self._redraw()

    def _take_turn(self, *_: object) -> None:
        self._waiting = False
        self._redraw()

    def _draw(self, *_: object) -> None:
        self.canvas.clear()
        side_px = int(min(self.size))
        if side_px < dp(8) or self.source is None:
            return
        if not self._waiting and (self.texture is None or self.texture.width != side_px):
            picture = self.source()
            self.texture = _texture(picture, side_px, greyed=self.greyed) if picture else None
        corner = round(self.center_x - side_px / 2), round(self.center_y - side_px / 2)
        square = {
            "pos": corner,
            "size": (side_px, side_px),
            "radius": [min(side_px * 0.18, dp(theme.RADIUS))],
        }
        with self.canvas:
            Color(*theme.mixed(theme.BACKGROUND, theme.MUTED if self.greyed else self.ink, 0.22))
            SmoothRoundedRectangle(**square)
            if self.texture:
                Color(1, 1, 1, 0.5 if self.greyed else 1)
                RoundedRectangle(texture=self.texture, **square)


def _texture(picture: Image.Image, side_px: int, *, greyed: bool) -> Texture:
    """Resized here, as the graphics card would make a small one jagged."""
    fitted = picture.resize((side_px, side_px), Image.Resampling.BICUBIC)
    fitted = fitted.convert("LA") if greyed else fitted
    return image_texture(fitted)
