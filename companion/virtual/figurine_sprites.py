"""A figurine's picture, laid over its footprint. It is drawn once, and after that only turned and scaled."""

import math
from functools import lru_cache

import cv2
import numpy as np

from companion.geometry.pose import Pose
from companion.virtual.camera import Floats, PixelRect, SimulatedCamera
from companion.virtual.figurines.figurine import VEHICLES, token
from companion.virtual.scene import Figurine, Lighting, SimulatedFigure
from companion.virtual.sprites import LINEAR_LIGHT, SHADOW_DEPTH, Sprite
from companion.virtual.toys import extent

MOST_OVERHANG = 1.3  # times its footprint, either way
SHADOW_SHARE = 0.06  # of its size: how far the shadow falls, and how soft it is
SIZE_STEP_PX = 8  # so that a drag, which changes its size by a hair, resamples nothing


def draw_figurine(
    figure: SimulatedFigure, figurine: Figurine, camera: SimulatedCamera, light: Lighting
) -> tuple[Sprite | None, Sprite | None]:
    """Its shadow, and itself."""
    corners = camera.project(_corners(figure, figurine))
    span_px = float(np.linalg.norm(corners[1:3] - corners[0], axis=1).max())
    fall_px = max(SHADOW_SHARE * span_px, 1)
    patch = PixelRect.around(corners, math.ceil(3 * fall_px)).overlap(camera.whole_picture)
    if patch is None:
        return None, None
    texture = _texture(figurine, SIZE_STEP_PX * math.ceil(1.3 * span_px / SIZE_STEP_PX))
    rows, columns = texture.shape[:2]
    texels = np.array([(0, 0), (columns, 0), (0, rows)], np.float32) - 0.5
    matrix = cv2.getAffineTransform(texels, (corners[:3] - patch[:2]).astype(np.float32))
    laid = cv2.warpAffine(texture, matrix, patch.size)
    lamp = math.radians(light.bearing)
    fallen = np.array([(1, 0, -fall_px * math.cos(lamp)), (0, 1, fall_px * math.sin(lamp))])
    shade = cv2.GaussianBlur(cv2.warpAffine(laid[..., 3], fallen, patch.size), (0, 0), fall_px * 0.7)
    return (
        Sprite(patch, np.dstack([1 - SHADOW_DEPTH * shade] * 3)),
        Sprite(patch, np.dstack([1 - laid[..., 3]] * 3), np.ascontiguousarray(laid[..., :3])),
    )


def _corners(figure: SimulatedFigure, figurine: Figurine) -> Floats:
    """Where the picture's top left, top right, bottom left and bottom right lie. It covers the same area."""
    (length, width), picture, centre = extent(figure.shape), token(figurine), figure.centre
    scale = math.sqrt(length * width / (picture.width * picture.height))
    across, down = picture.width * scale, picture.height * scale
    if figurine.look in VEHICLES:
        across, down = min(across, MOST_OVERHANG * width), min(down, MOST_OVERHANG * length)
    else:
        facing_left = math.sin(math.radians(centre.heading - figurine.up)) > 0.01
        across, centre = -across if facing_left else across, Pose(*centre.point, figurine.up + 180)
    height = figure.marker_height / 2 if figure.marked else 0.0  # so that its marker stays over it
    ends = (centre.ahead(way * down / 2).point for way in (-1, 1))
    return np.array(
        [(*end.stepped(centre.heading + 90, way * across / 2), height) for end in ends for way in (-1, 1)]
    )


@lru_cache(maxsize=128)
def _texture(figurine: Figurine, longer_px: int) -> Floats:
    """Linear blue, green and red, already multiplied by the cover that follows them."""
    rgba = np.asarray(token(figurine))
    cover = rgba[..., 3:].astype(np.float32) / 255
    texture = np.dstack([LINEAR_LIGHT[rgba[..., 2::-1]] * cover, cover])
    scale = min(longer_px / max(rgba.shape), 1)
    return np.asarray(cv2.resize(texture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.float32)
