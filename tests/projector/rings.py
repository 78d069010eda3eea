"""Where the light of a ring that the real page has drawn truly lands."""

from dataclasses import replace

import numpy as np

from companion.core.scene import Scene
from companion.displays.showing import Showing, ShownFloor
from companion.games.view import Tone, Zone

WHOLE_SHARE = 0.6  # of the usual light in a degree of the ring; with less, a shade has cut into it


def ring_misses(den, figure, radius):
    """For each degree in view: from the middle of the line to the true circle round the true toy."""
    centre = figure.shape.placed(den.snapshot.readings[figure.marker].pose).pose.point
    zone = Zone(
        tuple(centre.stepped(bearing, radius) for bearing in range(0, 360, 2)), Tone.REACH, filled=False
    )
    pictures = []
    for scene in (Scene(), Scene(zones=(zone,))):
        showing = Showing("ring", ShownFloor(scene, (), 0, str(den.snapshot.frame_id)))
        for _ in range(4):  # as it fades up
            den.now_s += 0.2
            drawn = den.page.picture(replace(den.projector.light, level=1.0), showing, den.now_s)
            den.shown = den.shown if drawn is None else drawn
        pictures.append(den.shown.max(axis=2).astype(int))
    rows, columns = np.nonzero(pictures[1] - pictures[0] > 8)
    if not len(rows):
        return np.zeros(0)
    landed = den.world.projector.on_table(np.column_stack([columns, rows]).astype(float))
    pixels = den.world.scene.camera.project(np.column_stack([landed, np.zeros(len(landed))]))
    in_view = ((pixels >= 0) & (pixels < den.frame.size_px)).all(axis=1)
    outward, weights = (landed - figure.centre.point) @ (1, 1j), pictures[1][rows, columns] * in_view
    degrees = np.angle(outward, deg=True).astype(int) % 360
    light, moments = (np.bincount(degrees, each, 360) for each in (weights, weights * np.abs(outward)))
    whole = light > WHOLE_SHARE * np.median(light[light > 0]) if light.any() else light > 0
    return np.abs(moments[whole] / light[whole] - radius)
