import itertools
from dataclasses import replace

import numpy as np
import pytest

from companion.geometry.bases import Base
from companion.geometry.pose import Pose
from companion.geometry.table import Table
from companion.virtual.camera import SimulatedCamera, SimulatedLens
from companion.virtual.miniature_sprites import PlacedMiniature
from companion.virtual.random_battles import random_battle
from companion.virtual.render import Renderer
from companion.virtual.scene import BattleMat, Landscape, Lighting, Miniature, Sag
from companion.virtual.table import VirtualTable

CAMERA = SimulatedCamera(SimulatedLens((320, 240), 8), (0, 0, 57))  # 40 pixels an inch


@pytest.mark.parametrize(
    ("base", "area_mm2"),
    [(Base.round(32), np.pi * 16**2), (Base.oval(60, 35), np.pi * 30 * 17.5), (Base.square(50, 25), 1250)],
)
def test_a_base_is_drawn_at_its_size_and_place(base, area_mm2):
    sprite = PlacedMiniature(Miniature(base, Pose(0.5, -0.3, 20)), Sag()).draw_base(CAMERA, Lighting())
    cover = 1 - sprite.through[..., 0]
    middle = (np.indices(cover.shape) * cover).sum(axis=(1, 2))[::-1] / cover.sum() + sprite.patch[:2]
    assert CAMERA.on_table(middle[None])[0] == pytest.approx([0.5, -0.3], abs=0.005)
    assert cover.sum() * (25.4 * 57 / CAMERA.lens.focal_px) ** 2 == pytest.approx(area_mm2, rel=0.025)


def test_a_renderer_lays_a_mat_and_a_model_and_takes_the_model_away_again():
    table, renderer = VirtualTable(Table(), 12, 8), Renderer()

    def picture(**things):
        return renderer.draw(replace(table.scene(), camera=CAMERA, **things))

    mat, scout = BattleMat(Landscape.CITY, 12, 8), Miniature(Base.round(25), Pose(0, 0))
    bare, paved = picture(), picture(mat=mat)
    changed = np.argwhere((picture(mat=mat, miniatures=(scout,)) != paved).any(axis=2))
    assert (bare != paved).mean() > 0.9
    assert np.median(changed, axis=0) == pytest.approx([120, 160], abs=15)
    assert np.array_equal(picture(mat=mat), paved)


@pytest.mark.parametrize("seed", range(3))
def test_a_battle_is_in_view_with_models_that_touch_but_never_overlap(seed):
    scene = random_battle(seed)
    gaps = [a.placed.gap_to(b.placed) for a, b in itertools.combinations(scene.miniatures, 2)]
    assert scene.camera.sees(np.array([(*model.centre.point, 0) for model in scene.miniatures]))
    assert 0 < min(gaps) < 0.02
    assert scene == random_battle(seed)
