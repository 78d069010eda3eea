from itertools import pairwise

import pytest

from companion.geometry.pose import Point
from companion.ui.table.framing import Framing
from companion.ui.table.viewport import Rectangle

SCREEN = Rectangle(0, 0, 800, 600)
TABLE = (Point(-50, -30), Point(50, 30))
MELEE, ANOTHER = (Point(20, 0), Point(40, 20)), (Point(-40, -20), Point(-20, 0))


def watch(framing, close_up, turn=0):
    """The zoom at each tick of the next two seconds."""
    framing.aim(TABLE, turn, close_up)
    zooms = []
    for _ in range(40):
        framing.step(0.05, SCREEN)
        zooms.append(framing.viewport.zoom)
    return zooms


def shows(framing, points):
    on_screen = Rectangle.around(framing.viewport.screen_from_board(SCREEN).points(points))
    return Rectangle.centred(SCREEN.centre, SCREEN.width + 1, SCREEN.height + 1).holds(on_screen)


def zoom_to(framing, zoom):
    framing.hold(framing.viewport.holding(Point(0, 0), SCREEN.centre, SCREEN, zoom))


@pytest.mark.parametrize("turn", [0, 90, 180])
def test_it_glides_in_on_a_melee_and_out_again(turn):
    framing = Framing()
    zooms = watch(framing, MELEE, turn)
    assert zooms[0] == 1
    assert zooms[-1] > 3
    assert all(1 <= later / earlier < 1.3 for earlier, later in pairwise(zooms))
    assert shows(framing, MELEE)
    assert watch(framing, (), turn)[-1] == 1


def test_the_cameras_jitter_does_not_move_it():
    framing = Framing()
    watch(framing, MELEE)
    framing.aim(TABLE, 0, tuple(Point(x + 0.3, y - 0.2) for x, y in MELEE))
    assert not any(framing.step(0.05, SCREEN) for _ in range(40))


def test_a_player_who_has_hold_of_it_keeps_it():
    framing = Framing()
    watch(framing, ())
    zoom_to(framing, 2)
    held = framing.viewport
    watch(framing, MELEE)
    watch(framing, ())
    assert framing.viewport == held


def test_zooming_right_out_gives_it_back_for_the_next_melee():
    framing = Framing()
    watch(framing, MELEE)
    zoom_to(framing, 2)
    zoom_to(framing, 1)
    assert set(watch(framing, MELEE)) == {1}
    assert watch(framing, ANOTHER)[-1] > 3
    assert shows(framing, ANOTHER)
