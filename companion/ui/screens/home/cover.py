"""The picture on a game's tile. `companion.ui.screens.home.paint_covers` paints them ahead of time."""

from functools import lru_cache

from kivy.graphics import Color, RoundedRectangle
from kivy.graphics.texture import Texture
from kivy.metrics import dp
from PIL import Image, ImageOps

from companion.ui import theme
from companion.ui.screens.matches.pictures import SubjectDrawing
from companion.ui.table.viewport import Rectangle
from companion.ui.textures import image_texture

COVERS = theme.ASSETS / "covers"


class GameCover(SubjectDrawing):
    """Its subject is a game. One with no picture shows its icon."""

    def draw(self, box: Rectangle) -> None:
        if texture := _cover(self.subject.key, (int(box.width), int(box.height))):
            Color(1, 1, 1)
            corner = round(box.left), round(box.bottom)
            RoundedRectangle(texture=texture, pos=corner, size=texture.size, radius=[dp(theme.RADIUS)])
        else:
            self.backdrop(theme.tinted(theme.ACCENT))
            self.symbol(self.subject.icon, box.centre, min(box.width, box.height) / dp(2), theme.ACCENT)


@lru_cache(maxsize=16)
def _cover(game_key: str, size_px: tuple[int, int]) -> Texture | None:
    try:
        with Image.open(COVERS / f"{game_key}.jpg") as whole:
            whole.draft("RGB", (max(size_px),) * 2)  # a small tile decodes a quarter of the pixels, or fewer
            picture = ImageOps.fit(whole, size_px)
    except OSError:
        return None
    return image_texture(picture)
