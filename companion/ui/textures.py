"""Pictures as Kivy textures. The first row of pixels becomes the texture's first row, with no flip."""

import numpy as np
from kivy.graphics.texture import Texture
from numpy.typing import NDArray
from PIL import Image


def rgba_texture(rgba: NDArray[np.uint8], reuse: Texture | None = None) -> Texture:
    """`reuse` is filled again if it is of the right size."""
    size = rgba.shape[1::-1]
    texture = reuse if reuse and reuse.size == size else Texture.create(size=size, colorfmt="rgba")
    texture.blit_buffer(rgba.tobytes(), colorfmt="rgba")
    return texture


def image_texture(image: Image.Image) -> Texture:
    return rgba_texture(np.asarray(image.convert("RGBA")))
