"""The sprites that make up each thing on the table, and the order in which they are painted."""

import math
from dataclasses import dataclass
from enum import IntEnum
from typing import TypeAlias

from companion.virtual.figurine_sprites import draw_figurine
from companion.virtual.miniature_sprites import PlacedMiniature
from companion.virtual.projector import ShadowCaster
from companion.virtual.scene import (
    Hand,
    MarkerCard,
    Miniature,
    SceneryBox,
    SimulatedFigure,
    SimulatedScene,
)
from companion.virtual.sprites import (
    PlacedCard,
    PlacedModel,
    Sprite,
    draw_card,
    draw_model,
    draw_shadow,
)
from companion.virtual.toys import FLAT

Thing: TypeAlias = MarkerCard | SimulatedFigure | Hand | SceneryBox | Miniature


class Layer(IntEnum):
    TABLE = 0
    SHADOW = 1
    STANDING = 2
    TOP = 3
    HELD = 4


@dataclass(frozen=True, eq=False)
class OrderedSprite:
    """A sprite, and its turn to be painted."""

    order: tuple[float, ...]
    sprite: Sprite
    obstacle: ShadowCaster | None = None  # what a projector's beam makes of it


def sprites_of(thing: Thing, scene: SimulatedScene) -> list[OrderedSprite]:
    camera, printing = scene.camera, (scene.table.dictionary, scene.print_scale, scene.sag)
    drawn: list[tuple[tuple[float, ...], Sprite | None]] = []
    obstacles: dict[Sprite | None, ShadowCaster | None] = {}

    def add_card(order: tuple[float, ...], sheet: PlacedCard) -> None:
        drawn.append((order, sprite := draw_card(sheet, camera)))
        obstacles[sprite] = ShadowCaster.of_card(sheet, sprite)

    if isinstance(thing, MarkerCard):
        sheet = PlacedCard.lying(thing, *printing)
        add_card((Layer.TABLE if sheet.on_the_table else Layer.TOP, thing.height), sheet)
    elif isinstance(thing, Miniature):
        drawn += _sprites_of_miniature(thing, scene)
    elif isinstance(thing, SimulatedFigure) and thing.figurine:
        shadow, sprite = draw_figurine(thing, thing.figurine, camera, scene.light)
        drawn += [((Layer.SHADOW,), shadow), ((Layer.STANDING, -thing.centre.y), sprite)]
        if thing.marked:
            sheet = PlacedCard.carried(thing, *printing)
            add_card((Layer.TOP, thing.marker_height), sheet)
    else:
        body = PlacedModel.of(thing, scene.sag)
        # From far to near, so that a toy hides what is behind it.
        nearness = -math.dist(camera.position[:2], body.placement.origin[:2])
        order: tuple[float, ...] = (Layer.STANDING, nearness)
        if isinstance(thing, Hand) or (isinstance(thing, SimulatedFigure) and thing.lift):
            order = (Layer.HELD, body.placement.origin[2])
        if body.corners[:, 2].max() - body.placement.ground < FLAT:
            order = (Layer.TABLE, 0.0)  # a flat token
        else:
            drawn.append(((Layer.SHADOW,), draw_shadow(body, camera, scene.light)))
        drawn.append((order, sprite := draw_model(body, camera, scene.light)))
        obstacles[sprite] = ShadowCaster.of_model(body, sprite)
        if isinstance(thing, SimulatedFigure) and thing.marked:
            sheet = PlacedCard.carried(thing, *printing)
            if scene.markers_on_top:
                order = (Layer.TOP, thing.marker_height)
            elif sheet.on_the_table:
                order = (Layer.TABLE, 0.0)
            add_card((*order, 1), sheet)
    return [OrderedSprite(order, sprite, obstacles.get(sprite)) for order, sprite in drawn if sprite]


def _sprites_of_miniature(
    thing: Miniature, scene: SimulatedScene
) -> list[tuple[tuple[float, ...], Sprite | None]]:
    model, camera, light = PlacedMiniature(thing, scene.sag), scene.camera, scene.light
    nearness = -math.dist(camera.position[:2], thing.centre.point)
    sprites = [
        ((Layer.TABLE, FLAT), model.draw_shadow(camera, light, of_base=True)),
        ((Layer.TABLE, FLAT, nearness), model.draw_base(camera, light)),
        ((Layer.SHADOW,), model.draw_shadow(camera, light, of_base=False)),
        ((Layer.STANDING, nearness), model.draw_body(camera, light)),
    ]
    if thing.clear_base:
        del sprites[:2]
    over_scenery = (Layer.HELD, thing.lift) if thing.lift else ()
    return [((*over_scenery, *order), sprite) for order, sprite in sprites]
