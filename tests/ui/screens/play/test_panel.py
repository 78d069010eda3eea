"""The panel, as it is read from six feet and used without looking."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from companion.games.answers import Arranged, Rolled, Tallied
from companion.games.catalogue import GAMES
from companion.geometry.pose import Pose
from companion.match.flow.finished_moves import PAUSE_S
from companion.match.picking_sides import line_up
from tests.tiers import slow
from tests.ui.autoplay import correct_the_move
from tests.ui.driver import LANDSCAPE, PORTRAIT, SMALL
from tests.ui.inspection import flaws
from tests.ui.prepared import STARSCREAM, WRECKAGE, enter, to_first_turn

PHONE, PHONE_ON_ITS_SIDE = (390, 844), (844, 390)
SIZES = [PHONE, *(slow(size) for size in (PHONE_ON_ITS_SIDE, SMALL, PORTRAIT, LANDSCAPE))]


def three_a_side(app):
    game = GAMES["transformers"]
    six = [replace(each, side=n % 2) for n, each in enumerate(game.recruits(app.services.house(game))[:6])]
    match = app.services.new_match(game, line_up(game, six))
    match.answer(Arranged({spot.piece: spot.pose for spot in match.question.spots}))
    for face in range(1, 7):
        match.answer(Rolled((face,)))
    return enter(app, match)


def drawn_height(app, widget, path):
    """Of the green ink in and round it."""
    app.screenshot(path)
    pixels = np.asarray(Image.open(path).convert("RGB"), int)[::-1]
    x, y = (round(each) for each in widget.to_window(*widget.pos))
    near = pixels[y - 2 : y + round(widget.height) + 2, x : x + round(widget.width)]
    return np.ptp(np.flatnonzero((near[..., 1] - near[..., 0] > 50).any(axis=1))) + 1


@pytest.mark.parametrize("size", SIZES)
def test_the_number_is_huge_and_the_pad_stays_put_from_shot_to_dodge_to_the_next_turn(
    start_app, tmp_path, size
):
    app = start_app(size=size)
    screen, places = three_a_side(app), set()
    for label in ("1", "19", "End turn", "Transform", "19"):
        places.add(tuple(tuple(app.centre_of(app.find(key))) for key in ("2", "20", "Roll them all")))
        assert drawn_height(app, screen.panel.ids.number, tmp_path / "number.png") >= min(size) / 6
        assert screen.panel.ids.number.text == str(screen.session.presentation.prompt.roll.needed[0])
        assert not list(flaws(app))
        app.tap(label)
    assert len(places) == 1


@pytest.mark.parametrize("size", [PHONE, slow(PHONE_ON_ITS_SIDE)])
def test_on_a_phone_the_table_has_half_the_screen(start_app, size):
    table = three_a_side(start_app(size=size)).table
    assert table.width * table.height >= size[0] * size[1] / 2


def test_a_turn_that_the_players_rolled_themselves_outlasts_a_nudge_while_its_sheet_is_open(app):
    screen = to_first_turn(app)
    for label in ("We rolled it ourselves", "Less Actions spent", *["More Damage to Wreckage"] * 2):
        app.tap(label)
    revision, enemy = screen.session.presentation.prompt.revision, app.play.situation.toys[WRECKAGE].pose
    app.play.drag(WRECKAGE, Pose(enemy.x + 0.5, enemy.y, enemy.heading))
    screen.table.dropped(WRECKAGE)
    assert screen.session.presentation.prompt.revision != revision
    app.tap("Done")
    assert screen.match.entry.answer == Tallied(8, {WRECKAGE: 2}) and app.shows("1 of 9 actions")


def test_roll_them_all_can_be_stopped(app):
    match = to_first_turn(app).match
    app.tap("Roll them all")
    app.tap_widget(app.find("Stop rolling"))
    revision = match.revision
    app.wait(2)
    assert match.revision == revision and app.find("Roll them all") and app.shows("Starscream’s turn")


@pytest.mark.slow
def test_the_turn_does_not_pass_while_its_last_move_is_being_typed(app):
    to_first_turn(app)
    app.drag_piece(STARSCREAM, app.play.situation.toys[STARSCREAM].pose.ahead(85).point)
    correct_the_move(app, "Type the distance")
    app.wait(PAUSE_S + 1)
    app.type("70")
    app.tap("Done")
    assert app.shows("2 of 9 actions")


def test_an_enemys_card_takes_aim_and_the_targets_opens_its_life(app):
    screen = three_a_side(app)
    other = next(a.target for a in screen.session.presentation.prompt.actions[1:] if a.target)
    app.tap_widget(screen.cards.cards[other])
    assert screen.session.presentation.prompt.target == other and not app.shell.sheet
    app.tap_widget(screen.cards.cards[other])
    assert app.shows("Set this life")
