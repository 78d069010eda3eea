"""The plus and the minus, sight and props, by touch."""

import pytest

from companion.games.answers import SceneryLaid
from companion.geometry.pose import Point
from tests.core.scripted import box_at
from tests.tiers import slow
from tests.ui import prepared
from tests.ui.driver import LANDSCAPE, PORTRAIT, SMALL

PHONE = 390, 844


@pytest.mark.parametrize("size", [SMALL, *map(slow, (LANDSCAPE, PORTRAIT, PHONE))], ids=str)
def test_quick_taps_on_the_plus_all_count_and_nothing_moves(start_app, size):
    app = start_app(size=size)
    screen = prepared.to_first_turn(app)

    def places():
        return [pytest.approx(app.centre_of(app.find(key)), abs=1) for key in ("Plus one", "Minus one", "20")]

    before, plus = places(), app.find("Plus one")
    for _ in range(9):
        app.tap_widget(plus, pause_s=0.1)
    assert screen.session.presentation.prompt.roll.needed == (11, "or less")
    assert plus.text == "+9"
    assert before == [each.expected for each in places()]


@pytest.mark.slow
def test_sight_is_overruled_where_a_distance_is(app):
    screen = prepared.to_first_turn(app)
    screen.reply(SceneryLaid((box_at(0, 0, 12),)))
    app.wait(0.35)
    assert screen.session.presentation.prompt.roll is None
    for label in (
        "More",
        "Put something right",
        "Overrule a distance or sight",
        "Starscream to Wreckage",
        "Clear",
    ):
        app.tap(label)
    assert screen.session.presentation.prompt.target == prepared.WRECKAGE and not app.shell.sheet


@pytest.mark.slow
def test_a_prop_is_dragged_by_its_sign_and_the_table_anywhere_else(app):
    app.services.change_options("transformers", {"scenario": "hill"})
    match = prepared.new_match(app, "transformers", (prepared.STARSCREAM, prepared.WRECKAGE))
    table = prepared.enter(app, match).table
    app.trace(table.scene.props[0].point, (2, 3), (4, 9))
    assert match.view.props[0].point == pytest.approx((4, 9), abs=0.2)
    app.tap("Zoom in")
    revision = match.revision
    app.trace((10, -5), (8, -5), (5, -5))
    assert match.revision == revision and table.viewport.pan != Point(0, 0)
