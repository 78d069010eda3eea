"""Draws parts with a depth buffer, in parallel projection, lit and outlined like a cartoon."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from companion.geometry.pose import Degrees
from companion.virtual.camera import Floats, PixelRect, turning
from companion.virtual.figurines.parts import Part

FAR = -1e6
INK = (14, 16, 26)


def direction(bearing: Degrees, elevation: Degrees) -> Floats:
    return np.asarray(turning(z=bearing) @ turning(y=-elevation)[:, 0])


def seen_from(bearing: Degrees, elevation: Degrees) -> Floats:
    """Turns a model's axes into right, down, and toward the eye."""
    toward, right = direction(bearing, elevation), direction(bearing + 90, 0)
    return np.array([right, np.cross(right, toward), toward])


@dataclass(frozen=True, eq=False)
class Raster:
    """What is nearest the eye at each pixel. Face 0 and part 0 are the background."""

    depth: Floats  # greater is nearer
    face: NDArray[np.int32]
    normals: Floats  # of each face, in the model's axes
    owners: NDArray[np.int32]  # the part that each face belongs to, counted from 1


def rasterise(parts: Sequence[Part], matrix: Floats, shift: ArrayLike, size_px: tuple[int, int]) -> Raster:
    """A point lands at `matrix @ point + shift`. A part's surface is the farthest of its front planes."""
    whole, inverse, offset = PixelRect(0, 0, *size_px), np.linalg.inv(matrix), np.asarray(shift)
    depth, face = np.full(size_px[::-1], FAR, np.float32), np.zeros(size_px[::-1], np.int32)
    normals: list[Floats] = [np.zeros((1, 3))]
    owners = [0]
    for number, part in enumerate(parts, 1):
        pixels = (part.points @ matrix.T + offset)[:, :2]
        if (patch := PixelRect.around(pixels, 0).overlap(whole)) is None:
            continue
        slopes = part.planes[:, :3] @ inverse
        front = slopes[:, 2] > 1e-3 * np.linalg.norm(slopes, axis=1)
        planes = np.column_stack([slopes[:, :2], part.planes[:, 3] - slopes @ offset])[front]
        across, down, level = (-planes / slopes[front, 2:]).T.astype(np.float32)[..., None]
        inside = np.zeros(patch.size[::-1], np.uint8)
        outline = cv2.convexHull(np.round((pixels - patch[:2]) * 16).astype(np.int32))
        cv2.fillConvexPoly(inside, outline, (1,), shift=4)
        rows, columns = np.nonzero(inside)
        rows, columns = rows + patch.top, columns + patch.left
        heights = across * columns.astype(np.float32) + down * rows.astype(np.float32) + level
        surface = heights.min(axis=0)
        shows = surface > depth[rows, columns]
        depth[rows[shows], columns[shows]] = surface[shows]
        face[rows[shows], columns[shows]] = len(owners) + heights[:, shows].argmin(axis=0)
        normals.append(part.planes[front, :3])
        owners += [number] * len(planes)
    return Raster(depth, face, np.vstack(normals), np.array(owners, np.int32))


def painted(parts: Sequence[Part], raster: Raster, lamp: Floats, outline_px: int) -> NDArray[np.uint8]:
    """RGBA, with the colour already multiplied by the alpha."""
    paints = np.array([(0, 0, 0, 0), *((*part.paint.colour, part.paint.glows) for part in parts)])
    colours, glows = paints[raster.owners, :3], paints[raster.owners, 3:]
    facing = (raster.normals @ lamp)[:, None]
    shade = (0.70, 0.71, 0.78) + (0.36, 0.35, 0.27) * facing  # shadows are cool
    lit = np.where(glows, colours, colours * shade + 46 * facing.clip(min=0) ** 10)
    palette = np.column_stack([lit.clip(0, 255), 255 * (raster.owners > 0)]).astype(np.uint8)
    seamed = (palette * np.where(glows, 1, (0.55, 0.55, 0.6, 1))).astype(np.uint8)

    owner = raster.owners.astype(np.float32).take(raster.face)
    seams = cv2.dilate(owner, np.ones((2, 2), np.uint8)) != cv2.erode(owner, np.ones((2, 2), np.uint8))
    picture = np.vstack([palette, seamed]).take(raster.face + len(palette) * seams, axis=0)
    if outline_px:
        pen = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * outline_px + 1,) * 2)
        cover = np.ascontiguousarray(picture[..., 3])
        picture[cv2.dilate(cover, pen) > cover] = (*INK, 255)
    return np.asarray(picture, np.uint8)
