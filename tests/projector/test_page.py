"""The real page in Chromium."""

from functools import partial

import numpy as np
import pytest

from companion.core.scene import Scene
from companion.displays.showing import Showing, ShownFloor
from companion.games.view import Tone, Zone
from companion.link.displays import Displays
from companion.network.addresses import LOOPBACK
from companion.projector.light import Light
from companion.projector.patterns import GRID
from tests.core.ruler.club import BASE, ENEMY, RANK, Player, skirmish
from tests.core.scripted import Headless
from tests.projector.conftest import small_projector
from tests.projector.den import Den
from tests.projector.pages import RealPage
from tests.projector.rings import ring_misses
from tests.tools import chromium
from tests.tracking.truth import small_scene

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def test_its_ring_lands_true_and_its_light_keeps_off_the_markers(browser, tmp_path):
    scene = small_scene()
    projector = small_projector(scene, seed=2)
    den = Den(tmp_path, scene, projector, partial(RealPage, browser, size_px=projector.size_px), 5).line_up()
    misses = ring_misses(den, scene.figures[0], 9)
    assert len(misses) > 100 and np.quantile(misses, 0.95) < 0.15

    def light_on(marker, frame=den.snapshot.frame_id):
        """Of a thick line through where the light that meets its middle would land."""
        figure = scene.figure(marker)
        pixel = projector.pixels(np.array([[*figure.marker_pose.point, figure.marker_height]]))
        behind = den.world_from_table.inverse().points(projector.on_table(pixel).tolist())[0]
        rings = [
            Zone(tuple(behind.stepped(a, r / 10) for a in range(0, 360, 10)), Tone.GOOD) for r in range(1, 60)
        ]
        den.now_s += 0.1
        showing = Showing(str(den.now_s), ShownFloor(Scene(zones=tuple(rings)), (), 0, str(frame)))
        picture, (x, y) = den.page.picture(den.projector.light, showing, den.now_s), pixel[0].astype(int)
        return picture[y - 8 : y + 9, x - 8 : x + 9].max(), (picture.max(axis=2) > 50).mean()

    on_marker, lit_share = light_on(scene.figures[0].marker)
    assert on_marker == 0 and lit_share > 0.02
    assert light_on(scene.figures[0].marker, frame="another")[1] < 0.005
    den.page.page.set_viewport_size({"width": 640, "height": 300})
    assert light_on(scene.figures[1].marker)[1] < 0.005
    assert "changed size" in den.page.page.inner_text("#notice")
    den.page.close()


def test_the_rulers_light_neither_loses_a_model_nor_misleads_a_snap(browser, tmp_path):
    crossed = RANK[2].stepped(90, 4)
    scene = skirmish(*RANK, ENEMY, crossed)
    projector = small_projector(scene, width=28, brightness=4.0)
    den = Den(tmp_path, scene, projector, partial(RealPage, browser, size_px=projector.size_px), 10).line_up()
    player = Player(den.core)
    board_from_world = den.wait(2).core.ruler.ground.board_from_table.after(den.world_from_table.inverse())
    first, *others, enemy, crossed = board_from_world.points([*RANK, ENEMY, crossed])
    player.use("Models").tap(first, *others).attend(side=1, unit="").tap(enemy)
    player.use("Range").tap(first, enemy).attend(distance=4 - BASE.footprint.reach)
    den.wait(3)
    assert den.projector.light.level == 1 and (den.shown.max(axis=2) > 128).mean() > 0.003
    player.use("Models").tap(crossed.stepped(40, 0.15))
    model = player.ruler.table.models[-1]
    assert model.snapped and model.pose.point.distance_to(crossed) < 0.1
    assert not den.wait(3).core.ruler.presentation.scene.unseen
    den.page.close()


def test_it_is_counted_while_it_is_open_and_goes_dark_without_the_app(browser, tmp_path):
    core = Headless(tmp_path).core
    displays, page = Displays(core, LOOPBACK, [0]), browser.new_page()
    displays.start()

    def until(condition):
        for _ in range(600):
            for reader in core.readers:
                reader()
            if condition():
                return
            page.wait_for_timeout(50)
        raise AssertionError(page.inner_text("#notice"))

    def corner_is_lit():
        return page.evaluate("light.getContext('2d').getImageData(1, 1, 1, 1).data[0] > 0")

    try:
        page.goto(displays.status.url("projector"))
        until(lambda: core.projector.pages == 1 and "Line up" in page.inner_text("#notice"))
        core.projector.light = Light(pattern=GRID)
        until(corner_is_lit)
        assert page.is_hidden("#notice")
        displays.close()
        until(lambda: not corner_is_lit() and core.projector.pages == 0)
        displays.start()
        until(corner_is_lit)
    finally:
        page.close()
        displays.close()
