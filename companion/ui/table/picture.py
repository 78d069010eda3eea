"""A straightened picture, laid on the table."""

from kivy.graphics import Color, Mesh
from kivy.graphics.texture import Texture

from companion.geometry.pose import Point, Transform
from companion.tracking.frames import TopDown
from companion.ui.textures import rgba_texture

BRIGHTNESS = 0.85  # so that the lines drawn over it stand out
TEXELS = ((0, 0), (1, 0), (1, 1), (0, 1))


class Picture:
    """It keeps its texture, and uploads a picture only once."""

    def __init__(self) -> None:
        self._texture: Texture | None = None
        self._uploaded: TopDown | None = None

    def draw(self, picture: TopDown, screen_from_table: Transform) -> None:
        if picture is not self._uploaded:
            self._texture = rgba_texture(picture.rgba, self._texture)
            self._uploaded = picture
        x, y = picture.corner
        corners = screen_from_table.points(
            Point(x + u * picture.width, y + v * picture.height) for u, v in TEXELS
        )
        vertices = [value for corner, uv in zip(corners, TEXELS, strict=True) for value in (*corner, *uv)]
        Color(*[BRIGHTNESS] * 3)
        Mesh(vertices=vertices, indices=[0, 1, 2, 3], mode="triangle_fan", texture=self._texture)
