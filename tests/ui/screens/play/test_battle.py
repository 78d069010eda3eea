"""Transformers by touch alone, on the virtual table."""

import pytest
from PIL import Image

from companion.core.commands import Drag
from companion.geometry.pose import Point, Pose
from companion.ui.screens.matches.result import ResultScreen
from tests.ui.autoplay import correct_the_move
from tests.ui.driver import PORTRAIT
from tests.ui.prepared import STARSCREAM, WRECKAGE, to_first_turn


def bench(app, name):
    while app.find(name).note != "Bench":
        app.tap(name)


def tap_to_first_turn(app):
    """Starscream against Wreckage, with Starscream to act."""
    app.tap("Transformers D20")
    for name, side in (("Starscream", "Red"), ("Wreckage", "Blue")):
        while app.find(name).note != side:
            app.tap(name)
    for other in [
        entrant.name for entrant in app.screen.entrants if entrant.id not in (STARSCREAM, WRECKAGE)
    ]:
        bench(app, other)
    for label in ("Start", "Start the battle", "5", "9"):
        app.tap(label)
    assert app.shows("Starscream’s turn")
    return app.screen


def close_to(app, gap):
    """Drags Starscream along the line to Wreckage."""
    play = app.play
    ours, theirs = (play.situation.toys[piece] for piece in (STARSCREAM, WRECKAGE))
    app.drag_piece(STARSCREAM, (ours.pose.x + ours.gap_to(theirs) - gap, theirs.pose.y))


def life(app, piece):
    return next(each.life for each in app.screen.match.view.pieces if each.id == piece)


def test_a_whole_battle_through_ranged_fire_the_void_and_melee(app):
    match = tap_to_first_turn(app).match

    close_to(app, 22)
    assert app.shows("7 actions") and app.shows("Hit on 7 or less: Fireblast 8, −1 at 1 ft")
    for label in ("2", "16"):
        app.tap(label)
    assert life(app, WRECKAGE) == match.view.pieces[1].full_life - 2

    close_to(app, 13)
    app.wait_until(lambda: app.shows("Wreckage’s turn"))
    app.tap("End turn")

    close_to(app, 6)
    assert app.shows("In the void: back off")
    assert app.find("Fire at") is None

    app.tap("Transform to robot")
    app.tap("3")
    app.wait_until(lambda: app.find("Transform to vehicle"))
    close_to(app, 0.5)
    assert "Engaged" in app.screen.session.presentation.pieces[0].tags

    while app.find("Punch Wreckage"):
        app.tap("1")
    app.wait_until(lambda: isinstance(app.screen, ResultScreen))
    assert app.shows("Red wins")
    assert {"critical", "out", "end"} <= set(app.sounds)


@pytest.mark.slow
def test_moves_that_the_rules_bar_are_put_back_or_overruled(app):
    screen = to_first_turn(app)
    start = screen.session.play.situation.toys[WRECKAGE].pose

    app.drag_piece(WRECKAGE, (20, 10))
    assert app.shows("Put Wreckage back")
    assert app.find("End turn") is None
    app.drag_piece(WRECKAGE, start.point)
    assert app.find("End turn")

    app.drag_piece(WRECKAGE, (20, 10))
    app.tap("Leave it where it is")
    assert screen.match.view.pieces[1].pose.point == pytest.approx((20, 10), abs=0.15)

    app.drag_piece(STARSCREAM, (48, -20))
    assert app.shows("too far")
    assert app.find("Confirm") is None
    app.tap("Put it back")
    app.wait_until(lambda: app.find("End turn"))
    assert app.shows("9 of 9 actions")

    app.drag_piece(STARSCREAM, (48, -20))
    app.tap("Allow it anyway")
    assert app.shows("Wreckage’s turn")


@pytest.mark.slow
def test_a_distance_a_roll_and_a_life_total_can_be_overruled(app):
    screen = to_first_turn(app)
    box, _ = screen.table.painter.line_labels[0]
    app.tap_at(box.centre)
    app.type("1/")
    app.tap("Use it")
    assert app.shell.sheet
    app.tap("Erase")
    app.tap("ft")
    app.tap("Done")
    assert app.shows("Hit on 8 or less")

    for label in ("Fire at Wreckage", "20", "More", "Change a roll", "Starscream fires", "19", "Change it"):
        app.tap(label)
    assert app.shows("8 of 9 actions")

    for label in ("Starscream", "Less Life", "Set this life"):
        app.tap(label)
    assert life(app, STARSCREAM) == 9


@pytest.mark.slow
def test_undo_and_redo_reach_the_start_and_a_restart_continues(start_app):
    app = start_app()
    to_first_turn(app)
    app.drag_piece(STARSCREAM, (-20, 5))
    while app.find("Undo"):
        app.tap("Undo")
    assert app.shows("Take your places")
    while app.find("Redo"):
        app.tap("Redo")

    app = start_app(size=PORTRAIT)
    app.wait_until(lambda: app.find("End turn"))
    assert app.shows("6 of 9 actions")
    assert app.play.situation.toys[STARSCREAM].pose.point == pytest.approx((-20, 5), abs=0.2)


def test_the_table_shows_its_picture_the_right_way_up(app, tmp_path):
    screen = to_first_turn(app)
    app.drag_piece(WRECKAGE, (20, 15))
    screen.table.viewport = screen.table.viewport.holding(
        Point(20, 15), screen.table.screen.centre, screen.table.screen, 6
    )
    screen.table.redraw()
    app.screenshot(tmp_path / "table.png")
    picture = Image.open(tmp_path / "table.png").convert("L")
    x, y = screen.table.screen_from_board.point((20, 15))
    half = screen.table.screen_from_board.scale
    darkest, lightest = picture.crop(
        (x - half, picture.height - y - half, x + half, picture.height - y + half)
    ).getextrema()
    assert lightest - darkest > 100, "its marker should be here"


def test_a_button_that_is_replaced_under_the_finger_does_nothing(app):
    screen = to_first_turn(app)
    finger = app.press(app.centre_of(app.find("End turn")))
    screen.session.gesture(Drag(STARSCREAM, app.play.situation.toys[STARSCREAM].pose.ahead(5)))
    app.wait(0.5)
    app.release(finger)
    assert app.shell.sheet is None
    assert app.shows("9 of 9 actions")


@pytest.mark.slow
def test_the_app_plays_on_while_another_screen_is_on_top(app):
    for label in ("Transformers D20", "Start", "Start the battle"):
        app.tap(label)
    app.services.change_settings(auto_roll=True)
    for label in ("More", "Devices and settings", "Dice"):
        app.tap(label)
    revision = app.play.match.revision
    app.wait(2.5)
    assert app.play.match.revision >= revision + 2


def test_a_distance_typed_for_a_move_that_has_changed_meanwhile_is_not_taken(app):
    screen = to_first_turn(app)
    app.drag_piece(STARSCREAM, (-30, 5))
    correct_the_move(app, "Type the distance")
    screen.session.gesture(Drag(STARSCREAM, Pose(0, 5)))
    app.type("3")
    app.tap("Done")
    assert app.shows("The game has moved on") and app.shows("9 of 9 actions")


def test_a_side_is_handed_to_the_app_and_taken_back_from_the_menu(app):
    match = to_first_turn(app).match
    for label in ("More", "Hand a side over", "Red"):
        app.tap(label)
    assert app.shows("Played by the app") and app.play.board.by_app(0)
    app.tap("Red")
    assert not app.play.board.by_app(0) and match.entry.events[0].text == "The players take over Red."
