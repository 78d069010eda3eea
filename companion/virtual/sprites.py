"""Each thing on the table, drawn alone and supersampled, in the patch of picture that it covers."""

import math
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from companion.geometry.pose import Inches, Pose
from companion.virtual.camera import CoarseGrid, Floats, PixelRect, SimulatedCamera, turning
from companion.virtual.paper import Bend
from companion.virtual.scene import Blemish, Hand, Lighting, MarkerCard, Sag, SceneryBox, SimulatedFigure
from companion.virtual.solids import Model
from companion.virtual.toys import FLAT, box_model, extent, hand_model, toy_model

SAMPLES = 3  # a pixel, each way
PAPER, INK = 0.8, 0.035  # the share of light that each gives back
SHADOW_DEPTH = 0.6
LINEAR_LIGHT = ((np.arange(256) / 255) ** 2.2).astype(np.float32)
LEVEL = Sag()
_FRACTION_BITS = 4  # of the corners handed to OpenCV's polygon filler


@dataclass(frozen=True, eq=False)
class Sprite:
    """Laid on a picture as `picture * through + light`, in linear light. A shadow has no light."""

    patch: PixelRect
    through: Floats
    light: Floats | None = None


@dataclass(frozen=True, eq=False)
class Placement:
    """Carries a thing's own axes (forward, left, up) onto the table."""

    rotation: Floats
    origin: Floats
    ground: Inches = 0.0  # the height of the surface beneath it

    @property
    def clearance(self) -> Inches:
        return float(self.origin[2] - self.ground)

    def settled(self, sag: Sag, foot: Pose) -> "Placement":
        """Lowered and tilted with the surface at the place where it stands."""
        if not any(sag.depth):
            return self
        x, y, ground = foot.x, foot.y, sag.height_at(foot.x, foot.y)
        slope_x = sag.height_at(x + 0.5, y) - sag.height_at(x - 0.5, y)
        slope_y = sag.height_at(x, y + 0.5) - sag.height_at(x, y - 0.5)
        tilt = turning(x=math.degrees(slope_y), y=-math.degrees(slope_x))
        return Placement(tilt @ self.rotation, tilt @ (self.origin - (x, y, 0)) + (x, y, ground), ground)

    def carry(self, points: Floats) -> Floats:
        return np.asarray(points @ self.rotation.T + self.origin)


@dataclass(frozen=True, eq=False)
class PlacedCard:
    """A card, wherever it has ended up."""

    marker: int
    size: Inches
    dictionary: str
    placement: Placement
    bend: Bend
    blemishes: tuple[Blemish, ...] = ()

    @staticmethod
    def lying(card: MarkerCard, dictionary: str, print_scale: float, sag: Sag = LEVEL) -> "PlacedCard":
        rotation = turning(z=card.pose.heading) @ turning(*card.lean)
        placement = Placement(rotation, np.array([card.pose.x, card.pose.y, card.height]))
        size = card.size * print_scale
        bend = Bend(size, card.curl, card.curl_axis, card.warp)
        return PlacedCard(
            card.marker, size, dictionary, placement.settled(sag, card.pose), bend, card.blemishes
        )

    @staticmethod
    def carried(
        figure: SimulatedFigure, dictionary: str, print_scale: float, sag: Sag = LEVEL
    ) -> "PlacedCard":
        shape, body = figure.shape, _standing(figure)
        origin = body.carry(np.array([-shape.offset, 0, shape.height or 0.0]))
        placement = Placement(body.rotation @ turning(*figure.lean), origin).settled(sag, figure.centre)
        size = shape.size * print_scale
        bend = Bend(size, figure.curl, figure.curl_axis)
        return PlacedCard(shape.marker, size, dictionary, placement, bend, figure.blemishes)

    @property
    def on_the_table(self) -> bool:
        return self.placement.clearance < FLAT

    @property
    def cells(self) -> int:
        """Across the black square."""
        return len(_pattern(self.dictionary, self.marker))

    def corners(self, margin_cells: float = 0.0) -> Floats:
        """On the table, in OpenCV's order: front left first, then clockwise."""
        reach = 1 + 2 * margin_cells / self.cells
        flat = np.array([(1, 1), (1, -1), (-1, -1), (-1, 1)]) * self.size / 2 * reach
        return self.on_table(flat)

    def on_table(self, printed: Floats) -> Floats:
        """The x, y and height of points of the print, given in inches forward and left of its middle."""
        return self.placement.carry(self.bend.bent(printed))


@dataclass(frozen=True, eq=False)
class PlacedModel:
    model: Model
    placement: Placement

    @staticmethod
    def of(thing: SimulatedFigure | Hand | SceneryBox, sag: Sag = LEVEL) -> "PlacedModel":
        if isinstance(thing, SimulatedFigure):
            model = toy_model(thing.shape, thing.look, thing.colour)
            return PlacedModel(model, _standing(thing).settled(sag, thing.centre))
        if isinstance(thing, SceneryBox):
            placement = Placement(turning(z=thing.centre.heading), np.array([*thing.centre.point, 0.0]))
            return PlacedModel(box_model(thing), placement.settled(sag, thing.centre))
        origin = np.array([thing.palm.x, thing.palm.y, thing.height])
        return PlacedModel(hand_model(thing.colour), Placement(turning(z=thing.palm.heading), origin))

    @property
    def corners(self) -> Floats:
        return self.placement.carry(self.model.corners)


def draw_card(sheet: PlacedCard, camera: SimulatedCamera) -> Sprite | None:
    outline = camera.project(sheet.corners(margin_cells=1))
    span_px = float(np.ptp(outline, axis=0).max())
    patch = PixelRect.around(outline, 2 + round(span_px / 12)).overlap(camera.whole_picture)
    if patch is None:
        return None
    # With texels as wide as samples, an edge falls between two samples in true proportion.
    side_px = np.linalg.norm(outline - np.roll(outline, 1, axis=0), axis=1).mean()
    texels_a_cell = int(np.clip(round(side_px * SAMPLES / (sheet.cells + 2)), 2, 128))
    eye = (np.array(camera.position) - sheet.placement.origin) @ sheet.placement.rotation
    texture = _card_texture(
        sheet.dictionary, sheet.marker if eye[2] > 0 else None, sheet.cells, texels_a_cell
    )
    if sheet.blemishes and eye[2] > 0:
        texture = _blemished(texture, sheet.blemishes, texels_a_cell * sheet.cells)

    lattice = CoarseGrid(patch, step=4)
    rays = camera.rays(lattice.pixels) @ sheet.placement.rotation
    forward, left = sheet.bend.hit_by(eye, rays).T
    middle, texels_an_inch = (len(texture) - 1) / 2, texels_a_cell * sheet.cells / sheet.size
    columns, rows = (lattice.spread(middle - axis * texels_an_inch, SAMPLES) for axis in (left, forward))
    fine = cv2.remap(texture, columns, rows, cv2.INTER_LINEAR)
    grey, cover = cv2.split(cv2.resize(fine, patch.size, interpolation=cv2.INTER_AREA))
    return Sprite(patch, _thrice(1 - cover), _thrice(grey))


def draw_model(body: PlacedModel, camera: SimulatedCamera, light: Lighting) -> Sprite | None:
    model, placement = body.model, body.placement
    pixels = camera.project(body.corners)
    patch = PixelRect.around(pixels, 1).overlap(camera.whole_picture)
    if patch is None:
        return None
    normals = model.normals @ placement.rotation.T
    facing = np.einsum("ij,ij->i", normals, camera.position - placement.carry(model.points_on_faces)) > 0
    brightness = 0.56 + 0.5 * (normals @ _toward_lamp(light)).clip(min=-0.2)
    paints = (model.colours * brightness[:, None]).clip(0, 255).tolist()

    samples = SAMPLES if max(patch.size) < 250 else 1  # an arm is large, and has no edge worth measuring
    canvas = np.zeros((patch.size[1] * samples, patch.size[0] * samples, 4), np.uint8)
    points = _fixed_point((pixels - patch[:2] + 0.5) * samples - 0.5)
    for face in np.flatnonzero(facing):
        cv2.fillConvexPoly(canvas, points[model.faces[face]], (*paints[face], 255), shift=_FRACTION_BITS)
    small = cv2.resize(cv2.LUT(canvas, LINEAR_LIGHT), patch.size, interpolation=cv2.INTER_AREA)
    return Sprite(patch, _thrice(1 - small[..., 3]), np.ascontiguousarray(small[..., :3], np.float32))


def draw_shadow(body: PlacedModel, camera: SimulatedCamera, light: Lighting) -> Sprite | None:
    corners, lamp = body.corners, _toward_lamp(light)
    pixels = camera.project(corners - (corners[:, 2:] - body.placement.ground) * lamp / lamp[2])
    pixels_an_inch = camera.lens.focal_px / math.dist(camera.position, body.placement.origin)
    softness_px = max(0.05 * float(corners[:, 2].max()) * pixels_an_inch, 1.0)
    patch = PixelRect.around(pixels, math.ceil(3 * softness_px)).overlap(camera.whole_picture)
    if patch is None:
        return None
    mask = np.zeros(patch.size[::-1], np.uint8)
    points = _fixed_point(pixels - patch[:2])
    for block in body.model.blocks:
        cv2.fillConvexPoly(mask, cv2.convexHull(points[block]), (255,), shift=_FRACTION_BITS)
    soft = cv2.GaussianBlur(mask, (0, 0), softness_px).astype(np.float32)
    return Sprite(patch, _thrice(1 - soft * (SHADOW_DEPTH / 255)))


def _standing(figure: SimulatedFigure) -> Placement:
    """A toy tips about the right-hand edge of its base."""
    heading, tip = turning(z=figure.centre.heading), turning(x=figure.tipped)
    edge = np.array([0, -extent(figure.shape)[1] / 2, 0])
    origin = heading @ (edge - tip @ edge) + (figure.centre.x, figure.centre.y, figure.lift)
    return Placement(heading @ tip, origin)


def _toward_lamp(light: Lighting) -> Floats:
    return np.asarray(turning(z=light.bearing) @ turning(y=-light.elevation)[:, 0])


def _fixed_point(pixels: Floats) -> NDArray[np.int32]:
    return np.asarray(np.round(pixels * 2**_FRACTION_BITS), np.int32)


def _thrice(plane: ArrayLike) -> Floats:
    return np.asarray(cv2.cvtColor(np.asarray(plane, np.float32), cv2.COLOR_GRAY2BGR), np.float32)


def _blemished(texture: Floats, blemishes: tuple[Blemish, ...], texels_a_side: int) -> Floats:
    along = ((len(texture) - 1) / 2 - np.arange(len(texture))) / texels_a_side
    places = np.stack(np.meshgrid(along, along, indexing="ij"), axis=-1)
    for blemish in blemishes:
        offsets, stroke = places - blemish.start, np.subtract(blemish.end, blemish.start)
        nearest = (offsets @ stroke / max(stroke @ stroke, 1e-12)).clip(0, 1)[..., None] * stroke
        inside = blemish.width / 2 - np.linalg.norm(offsets - nearest, axis=-1, keepdims=True)
        cover = (inside * texels_a_side + 0.5).clip(0, 1)
        texture = texture * (1 - cover) + cover * (blemish.reflectance, 1)
    return texture.astype(np.float32)


@lru_cache(maxsize=1024)
def _pattern(dictionary: str, marker: int) -> Floats:
    markers = cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, dictionary))
    return np.where(markers.generateImageMarker(marker, markers.markerSize + 2) > 0, PAPER, INK)


@lru_cache(maxsize=16)
def _card_texture(dictionary: str, marker: int | None, cells: int, texels_a_cell: int) -> Floats:
    """Light and cover. With no marker, the card's blank back."""
    face = np.full((cells, cells), PAPER) if marker is None else _pattern(dictionary, marker)
    grey = np.pad(face, 1, constant_values=PAPER).repeat(texels_a_cell, 0).repeat(texels_a_cell, 1)
    rounding = 0.6 * texels_a_cell
    past = (np.abs(np.arange(len(grey)) + 0.5 - len(grey) / 2) - (len(grey) / 2 - rounding)).clip(min=0)
    cover = np.hypot(past[:, None], past) <= rounding
    return np.dstack([grey * cover, cover]).astype(np.float32)
