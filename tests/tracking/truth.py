"""Rendered tables, and a snapshot's errors against their truth."""

import itertools
from dataclasses import replace
from functools import cache

import numpy as np

from companion.geometry.gaps import measure_gap
from companion.tracking.frames import Frame
from companion.tracking.tracker import Tracker
from companion.virtual.random_tables import Room, random_scene
from companion.virtual.render import render
from companion.virtual.sprites import PlacedCard

# Few pixels and few markers keep a test quick; the markers are as large in the picture as on a real table.
SMALL_ROOM = Room(
    view_width=46,
    size_px=(960, 540),
    field_of_view=(55, 65),
    anchors=(5, 5),
    anchor_size=3,
    figures=3,
    toy_length=(2.5, 3.5),
    toy_height=(2.5, 4),
    on_tabs=0,
)


@cache
def small_scene(seed=1, **changes):
    return random_scene(seed, replace(SMALL_ROOM, **changes))


def sheets(scene):
    """Each marker's paper as it truly lies. `scene.camera.project(sheet.corners())` is where it shows."""
    printing = (scene.table.dictionary, scene.print_scale, scene.sag)
    lying = {card.marker: PlacedCard.lying(card, *printing) for card in scene.anchors}
    return lying | {figure.marker: PlacedCard.carried(figure, *printing) for figure in scene.figures}


def measured(scene, table=None, seed=0):
    return Tracker(table or scene.table).step(Frame(render(scene, seed), 0.0))


def gap_errors(snapshot, scene):
    """For each two figures that were found: how far the gap is from the truth, and its stated uncertainty."""
    shapes = [figure.shape for figure in scene.figures if figure.marker in snapshot.readings]
    pairs = [
        (measure_gap(snapshot, a, b), scene.gap(a.marker, b.marker))
        for a, b in itertools.combinations(shapes, 2)
    ]
    return np.array([abs(gap.inches - true) for gap, true in pairs]), np.array(
        [gap.uncertainty for gap, _ in pairs]
    )


def worst_error(snapshot, scene):
    assert snapshot.readings.keys() == {figure.marker for figure in scene.figures}
    return gap_errors(snapshot, scene)[0].max()


def advice_kinds(snapshot):
    return {advice.kind for advice in snapshot.advice}
