"""Strokes, fills and text, in screen pixels. Each call adds to whichever canvas is open."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, pairwise
from typing import Any

import numpy as np
from kivy.core.text import Label as CoreLabel
from kivy.graphics import Color, Mesh, SmoothEllipse, SmoothLine, SmoothRoundedRectangle
from kivy.graphics import Rectangle as Sprite
from kivy.graphics.tesselator import Tesselator
from kivy.graphics.texture import Texture
from kivy.metrics import dp

from companion.geometry.footprint import Footprint, Oval
from companion.geometry.pose import Point, Pose
from companion.ui import theme
from companion.ui.table.viewport import Rectangle
from companion.ui.textures import rgba_texture
from companion.ui.theme import Colour

DASH_DP = 7
RIM_DP = 1.6
LARGEST_SPRITE_PX = 300  # a larger one is stretched


def stroke(points: Sequence[Point], colour: Colour, width_dp: float, *, closed: bool = False) -> None:
    Color(*colour)
    SmoothLine(points=list(chain.from_iterable(points)), width=dp(width_dp) / 2 + 0.6, close=closed)


def segments(pairs: Sequence[tuple[Point, Point]], colour: Colour, width_dp: float) -> None:
    """Many short strokes in one instruction."""
    quads, half = [], dp(width_dp) / 2
    for (x0, y0), (x1, y1) in pairs:
        along = math.atan2(y1 - y0, x1 - x0)
        x, y = -half * math.sin(along), half * math.cos(along)
        quads.append(((x0 + x, y0 + y), (x1 + x, y1 + y), (x1 - x, y1 - y), (x0 - x, y0 - y)))
    fill(quads, colour)


def dashes(points: Sequence[Point], colour: Colour, width_dp: float, *, closed: bool = False) -> None:
    pairs, dash, travelled = [], dp(DASH_DP), 0.0
    for start, end in pairwise([*points, points[0]] if closed else points):
        length, bearing = start.distance_to(end), start.bearing_to(end)
        at = -(travelled % (2 * dash))
        while at < length:
            if at + dash > 0:
                pairs.append(
                    (start.stepped(bearing, max(at, 0)), start.stepped(bearing, min(at + dash, length)))
                )
            at += 2 * dash
        travelled += length
    segments(pairs, colour, width_dp)


def fill(polygons: Sequence[Sequence[tuple[float, float]]], colour: Colour) -> None:
    """Convex polygons, in as few instructions as a mesh's 16-bit indices allow."""
    Color(*colour)
    vertices: list[float] = []
    indices: list[int] = []
    for number, polygon in enumerate(polygons, start=1):
        first = len(vertices) // 4
        vertices += [value for x, y in polygon for value in (x, y, 0, 0)]
        indices += [first + k for n in range(1, len(polygon) - 1) for k in (0, n, n + 1)]
        if len(indices) > 60_000 or number == len(polygons):
            Mesh(vertices=vertices, indices=indices, mode="triangles")
            vertices, indices = [], []


def fill_concave(outline: Sequence[Point], colour: Colour) -> None:
    tesselator = Tesselator()
    tesselator.add_contour(list(chain.from_iterable(outline)))
    if tesselator.tesselate():
        Color(*colour)
        for vertices, indices in tesselator.meshes:
            Mesh(vertices=vertices, indices=indices, mode="triangle_fan")


def dot(centre: Point, radius_dp: float, colour: Colour) -> None:
    Color(*colour)
    SmoothEllipse(pos=(centre.x - dp(radius_dp), centre.y - dp(radius_dp)), size=(2 * dp(radius_dp),) * 2)


def footprints(
    footprint: Footprint,
    poses: Sequence[Pose],
    scale: float,
    colour: Colour,
    *,
    fill: float,
    grown_dp: float = 0,
) -> None:
    """Any number in one instruction. `fill` is how opaque they are inside their rims."""
    sides = [round(2 * scale * side) / 2 for side in (footprint.length, footprint.width, footprint.diameter)]
    stretch = max(max(sides) / LARGEST_SPRITE_PX, 1)
    in_pixels = type(footprint)(*(side / stretch for side in sides))
    stamps(_sprite(in_pixels, dp(grown_dp) / stretch, dp(RIM_DP) / stretch, fill), poses, colour, stretch)


def stamps(texture: Any, poses: Sequence[Pose], colour: Colour, scale: float = 1.0) -> None:
    """Any number in one instruction, and so not on whole pixels."""
    box = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])
    box = (box.real * texture.width + 1j * box.imag * texture.height) * scale / 2
    x, y, heading = np.array([(pose.x, pose.y, pose.heading) for pose in poses]).T[..., None]
    corners = x + 1j * y + np.exp(1j * np.radians(heading)) * box
    vertices = np.empty((len(poses), 4, 4))
    vertices[..., 0], vertices[..., 1] = corners.real, corners.imag
    vertices[..., 2:] = np.reshape(texture.tex_coords, (4, 2))
    indices = 4 * np.arange(len(poses))[:, None] + (0, 1, 2, 0, 2, 3)
    Color(*colour)
    Mesh(
        vertices=vertices.ravel().tolist(),
        indices=indices.ravel().tolist(),
        mode="triangles",
        texture=texture,
    )


@lru_cache(maxsize=64)
def _sprite(in_pixels: Footprint, grown_px: float, rim_px: float, fill: float) -> Texture:
    """From each pixel's distance to the edge, which makes it smooth."""
    along, across, radius = in_pixels.length / 2, in_pixels.width / 2, in_pixels.diameter / 2 + grown_px
    columns, rows = (2 * math.ceil(half + radius + rim_px / 2 + 1) for half in (along, across))
    x, y = np.meshgrid(*(abs(np.arange(side) + 0.5 - side / 2) for side in (columns, rows)))
    if isinstance(in_pixels, Oval) and along and across:
        level = np.hypot(x / along, y / across)
        outside = level * (level - 1) / np.hypot(x / along**2, y / across**2) - radius
    else:
        x, y = x - along, y - across
        outside = np.hypot(x.clip(0), y.clip(0)) + np.maximum(x, y).clip(None, 0) - radius
    alpha = np.maximum(np.clip(rim_px / 2 + 0.5 - abs(outside), 0, 1), fill * np.clip(0.5 - outside, 0, 1))
    rgba = np.full((rows, columns, 4), 255, np.uint8)
    rgba[..., 3] = 255 * alpha
    return rgba_texture(rgba)


def pill(box: Rectangle, colour: Colour, edge: Colour | None = None) -> None:
    if edge:
        pill(Rectangle.centred(box.centre, box.width + dp(2), box.height + dp(2)), edge)
    Color(*colour)
    SmoothRoundedRectangle(pos=(box.left, box.bottom), size=(box.width, box.height), radius=[box.height / 2])


def stamp(texture: Any, centre: Point, colour: Colour) -> None:
    """Draws a texture on whole pixels, or its text would blur."""
    Color(*colour)
    corner = round(centre.x - texture.width / 2), round(centre.y - texture.height / 2)
    Sprite(texture=texture, pos=corner, size=texture.size)


@lru_cache(maxsize=512)
def lettering(text: str, size_px: float, font: str = theme.FONT) -> Any:
    label = CoreLabel(text=text, font_size=max(size_px, 1), font_name=font, bold=font == theme.FONT)
    label.refresh()
    return label.texture
