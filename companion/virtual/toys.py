"""What the toys and the hands look like. A toy is drawn in a unit cube and stretched to its size."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from companion.geometry.footprint import Footprint
from companion.geometry.pose import Inches
from companion.geometry.table import Shape
from companion.virtual.scene import Colour, ModelKind, SceneryBox
from companion.virtual.solids import Block, Model, box, drum

RUBBER: Colour = (44, 46, 52)
GUNMETAL: Colour = (104, 110, 122)
CHROME: Colour = (196, 202, 212)
GLASS: Colour = (120, 200, 235)
LAMP: Colour = (255, 214, 120)
FLAT: Inches = 0.2  # a marker lower than this lies on the table
STATURE = {
    ModelKind.ROBOT: 1.3,
    ModelKind.VEHICLE: 0.65,
    ModelKind.TANK: 0.6,
    ModelKind.MINIATURE: 1.2,
}  # height over width


def extent(shape: Shape) -> tuple[Inches, Inches]:
    """Length and width. A toy that is measured as a point still has a body."""
    footprint = shape.footprint if shape.footprint.reach else Footprint(diameter=1.7 * shape.size)
    return footprint.length or footprint.diameter, footprint.width or footprint.diameter


def usual_look(shape: Shape, mode: str = "") -> ModelKind:
    length, width = extent(shape)
    if mode in list(ModelKind):
        return ModelKind(mode)
    if max(length, width) <= 2.5:
        return ModelKind.TANK if length > 1.3 * width else ModelKind.MINIATURE
    return ModelKind.VEHICLE if length > 1.6 * width else ModelKind.ROBOT


def usual_height(shape: Shape, look: ModelKind) -> Inches:
    """The marker's height: on the table if it lies clear of the toy, and otherwise on top."""
    length, width = extent(shape)
    return 0.0 if abs(shape.offset) > length / 2 else round(STATURE[look] * min(length, width), 2)


@lru_cache(maxsize=256)
def toy_model(shape: Shape, look: ModelKind, colour: Colour) -> Model:
    length, width = extent(shape)
    height = shape.height or 0.0
    if height < FLAT:
        on_a_tab = abs(shape.offset) > length / 2  # or else it is a flat token, with the toy pictured on it
        height = STATURE[look] * min(length, width) if on_a_tab else max(height, 0.001)
    blocks = _BUILDERS[look](colour)
    if shape.footprint.diameter and look is not ModelKind.MINIATURE:
        blocks.append(drum(0, 0, 0.5, (0, 0.03), _shade(colour, 0.45), 0.95))
    return Model.of(blocks, (length, width, height))


@lru_cache(maxsize=8)
def hand_model(skin: Colour) -> Model:
    """In inches, with the underside of the palm at the origin."""
    fingers = [
        box((1.2, tip), (y - 0.36, y + 0.36), (0, 0.7), skin, 0.8)
        for y, tip in ((-1.2, 3.9), (-0.4, 4.6), (0.4, 4.9), (1.2, 4.5))
    ]
    return Model.of(
        [
            *fingers,
            box((-0.8, 2.0), (1.6, 2.5), (0, 0.8), skin, 0.8),
            box((-2.0, 1.9), (-1.75, 1.75), (0, 1.1), skin),
            box((-7, -1.5), (-1.4, 1.4), (0, 1.5), _shade(skin, 0.96), 0.9, nose=0.8),
            box((-22, -5.5), (-2, 2), (0, 2.4), (62, 78, 104), 0.92, nose=0.85),
        ]
    )


def box_model(scenery: SceneryBox) -> Model:
    outline = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)]) * (scenery.length / 2, scenery.width / 2)
    return Model.of([Block(outline, (0, scenery.height), scenery.colour, taper=1)])


def _shade(colour: Colour, factor: float) -> Colour:
    """Darker below 1, and paler above."""
    red, green, blue = (round(c * factor if factor < 1 else c + (255 - c) * (factor - 1)) for c in colour)
    return red, green, blue


def _paired(*blocks: Block) -> list[Block]:
    """Each block, and its mirror image on the toy's other side."""
    return [*blocks, *(Block(b.outline[::-1] * (1, -1), b.z, b.colour, b.taper) for b in blocks)]


def _robot(paint: Colour) -> list[Block]:
    dark, pale = _shade(paint, 0.6), _shade(paint, 1.35)
    return [
        *_paired(
            box((-0.25, 0.5), (0.05, 0.3), (0, 0.1), dark, nose=0.8),  # foot
            box((-0.16, 0.16), (0.06, 0.28), (0.1, 0.32), paint, 0.95),
            box((-0.12, 0.12), (0.07, 0.24), (0.32, 0.5), CHROME, 1),
            box((-0.1, 0.36), (0.33, 0.49), (0.5, 0.62), GUNMETAL),  # forearm
            box((0.32, 0.5), (0.34, 0.48), (0.5, 0.64), pale),
            drum(-0.39, 0.17, 0.11, (0.5, 0.8), CHROME),  # jet
            drum(-0.39, 0.17, 0.06, (0.8, 0.81), LAMP),
            box((-0.28, 0.22), (0.22, 0.5), (0.7, 0.88), paint, 0.8),  # shoulder
            box((-0.07, 0.01), (0.27, 0.46), (0.88, 0.89), pale),
        ),
        box((-0.18, 0.18), (-0.25, 0.25), (0.48, 0.58), GUNMETAL, 1),
        box((-0.32, 0.34), (-0.3, 0.3), (0.58, 0.84), paint, 0.88),
        box((0.14, 0.29), (-0.19, 0.19), (0.84, 0.85), GLASS),
        box((0.04, 0.16), (-0.09, 0.09), (0.9, 0.95), GLASS),
        box((-0.13, 0.12), (-0.12, 0.12), (0.84, 0.99), CHROME, 0.8),
    ]


def _vehicle(paint: Colour) -> list[Block]:
    dark, pale = _shade(paint, 0.6), _shade(paint, 1.6)
    return [
        *_paired(
            box((0.17, 0.39), (0.3, 0.5), (0, 0.42), RUBBER, 0.92),
            box((-0.42, -0.18), (0.3, 0.5), (0, 0.42), RUBBER, 0.92),
            box((0.41, 0.465), (0.14, 0.29), (0.55, 0.57), LAMP),
            box((-0.44, 0.45), (0.03, 0.09), (0.55, 0.56), pale, 1),  # stripe
        ),
        box((-0.5, 0.5), (-0.36, 0.36), (0.1, 0.25), CHROME, 1),
        box((-0.49, 0.49), (-0.44, 0.44), (0.2, 0.55), paint, 0.92, nose=0.88),
        box((-0.5, -0.4), (-0.45, 0.45), (0.68, 0.74), dark, 0.95),  # spoiler
        box((-0.33, 0.32), (-0.34, 0.34), (0.55, 0.95), GLASS, 0.7),
        box((-0.23, 0.18), (-0.27, 0.27), (0.95, 0.99), paint, 0.95),
    ]


def _tank(paint: Colour) -> list[Block]:
    treads = [
        box((x / 10 - 0.015, x / 10 + 0.015), (0.31, 0.49), (0.4, 0.42), GUNMETAL) for x in range(-4, 5)
    ]
    return [
        *_paired(
            box((-0.5, 0.5), (0.28, 0.5), (0, 0.4), RUBBER, 0.96),
            *treads,
            box((-0.41, -0.3), (0.05, 0.24), (0.58, 0.6), _shade(paint, 0.5)),
        ),
        box((-0.48, 0.46), (-0.36, 0.36), (0.15, 0.58), paint, 0.88),
        box((0.1, 0.46), (-0.055, 0.055), (0.7, 0.82), CHROME, 0.9),
        box((0.42, 0.5), (-0.085, 0.085), (0.68, 0.84), GUNMETAL),
        box((-0.27, 0.3), (-0.3, 0.3), (0.58, 0.99), _shade(paint, 1.2), 0.8, nose=0.8),
    ]


def _miniature(paint: Colour) -> list[Block]:
    return [
        drum(0, 0, 0.5, (0, 0.1), paint, 0.92),
        *_paired(
            box((-0.1, 0.16), (0.04, 0.2), (0.1, 0.45), GUNMETAL),
            drum(0, 0.28, 0.14, (0.62, 0.8), _shade(paint, 1.3), 0.7),
        ),
        box((0, 0.5), (-0.24, -0.14), (0.55, 0.64), RUBBER),
        box((-0.2, 0.18), (-0.24, 0.24), (0.45, 0.78), _shade(paint, 0.75)),
        drum(0, 0, 0.13, (0.78, 0.99), CHROME, 0.7),
    ]


_BUILDERS: dict[ModelKind, Callable[[Colour], list[Block]]] = {
    ModelKind.ROBOT: _robot,
    ModelKind.VEHICLE: _vehicle,
    ModelKind.TANK: _tank,
    ModelKind.MINIATURE: _miniature,
}
