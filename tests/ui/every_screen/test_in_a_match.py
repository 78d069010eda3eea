"""From picking sides to the result."""

from random import Random

import pytest

from companion.games.catalogue import GAMES
from companion.games.questions import Finished
from companion.geometry.pose import Pose
from companion.storage.layout_file import save_layouts
from companion.tracking.frames import SourceError
from companion.ui.screens import playing
from tests.core.scripted import box_at
from tests.games.transformers.table import entry
from tests.match.saved import answer_once, begun
from tests.setup.test_portrait_crop import photo
from tests.ui import films, prepared
from tests.ui.every_screen.tour import LONG_NAME, PHONE, TABLET_AT_200, on
from tests.ui.screens.play.test_mats import Mat, tanks_on
from tests.ui.screens.play.test_roll_correction import button_for, other_values, well_into

MOST_QUESTIONS = 20


@on(TABLET_AT_200)
def test_players_portraits_and_records(tour, tmp_path, monkeypatch):
    (tmp_path / "jazz.jpg").write_bytes(photo())
    monkeypatch.setattr("companion.ui.screens.roster.picker.usual_places", lambda: {"Downloads": tmp_path})
    monkeypatch.setattr("platformdirs.user_pictures_path", lambda: tmp_path / "none")
    app, look = tour()
    app.services.change_rosters({"transformers": (entry("a", LONG_NAME), entry("b", "Bo"))})
    look("where", "Transformers D20", "Where")
    app.tap("Close")
    assert not app.find("Add a side"), "two toys fill two sides"
    look("portraits", "Portraits")
    look("portrait", "Bo", "From a file", "jazz.jpg")
    look("new-player", "Use it", "Who plays Red", "New player")
    app.shell.typing_in.text = "Grandma Jo"
    app.enter()
    look("who-plays", "Who plays Grandma")
    look("forget-player", "Forget")
    for label in ("Close", "Start", "Start the battle", "5", "9", "More", "Concede", "Blue"):
        app.tap(label)
    app.wait_until(lambda: app.find("Play again"))
    look("result-with-a-player")
    look("records", "Home", "Saved", "Wins")
    assert app.shows("Grandma Jo")
    look("restore", "Back", "More for", "Delete", "OK", "Deleted", "Restore")


@on(TABLET_AT_200, PHONE)
def test_a_shot_the_rules_and_handing_over(tour):
    app, look = tour()
    prepared.to_first_turn(app)
    look("shot", "Plus one")
    look("hand-over", "More", "Hand a side over")
    look("the-rules", "Close", "More", "The rules")


@pytest.mark.slow
def test_scenery_and_a_scenario(tour, tmp_path):
    app, look = tour(table_flag=films.table_file(tmp_path), **films.under(films.two_toys()))
    app.services.change_options("transformers", {"scenario": "hill", "minutes": 240, "rounds": 12})
    save_layouts(app.services.folder.layouts, {LONG_NAME: (box_at(0, 9, name=LONG_NAME), box_at(9, -9))})
    look("scenery-none", "Transformers D20", "Start", "Scenery")
    look("scenery-drawing", "Box")
    app.trace(*box_at(0, 5, 9).outline)
    look("scenery-switches")
    look("layouts", "Add more", "Layouts")
    look("layout-delete", "Delete")
    look("layout-fitting", "Keep it", LONG_NAME)
    look("scenery-listed", "Add more")
    look("layout-name", "Save layout")
    app.shell.typing_in.text = LONG_NAME
    look("layout-replace", "Save")
    look("hill-and-a-plus", "Close", "Done", "Start the battle", "5", "9", "Plus one")
    look("overrule-sight", "More", "Put something right", "Overrule a distance", "Starscream to")


@pytest.mark.slow
def test_a_battle_that_goes_wrong(tour, tmp_path):
    world = films.two_toys()
    camera = world.camera(paced=False)
    app, look = tour(
        camera_flag="Webcam", open_source=lambda _: camera, table_flag=films.table_file(tmp_path)
    )
    app.services.change_rosters(
        {"transformers": (entry("starscream", LONG_NAME), entry("wreckage", LONG_NAME[::-1]))}
    )
    app.services.folder.matches.write_text("A file, where the folder should be")

    def put(toy, pose, until):
        world.place(toy, pose)
        app.wait_until(lambda: app.shows(until) and app.play.situation.settled)

    for label in ("Transformers D20", "Start"):
        app.tap(label)
    app.wait_until(lambda: app.find("Start the battle"))
    look("not-saved")
    app.services.folder.matches.unlink()
    for label in ("Start the battle", "5", "9"):
        app.tap(label)
    put("wreckage", Pose(20, 10, 180), "not its move")
    look("wrong-toy")
    put("wreckage", Pose(30, 0, 180), "’s turn")
    put("starscream", Pose(30, 12), "7 actions")
    put("starscream", Pose(5, -12), "too far")
    look("too-far")
    play = app.play
    world.place("starscream", Pose(-7, 0))
    app.wait_until(lambda: play.situation.move.settled and len(play.tracks["starscream"].route) == 3)
    # To where the camera makes the gap 30 in, which is a limit.
    to_go = play.situation.toys["starscream"].gap_to(play.situation.toys["wreckage"]) - 30
    world.place("starscream", Pose(-7 + to_go, 0))
    app.wait_until(lambda: play.situation.move.settled and len(play.tracks["starscream"].route) == 4)
    look("moving", "Go straight there")
    look("correcting-the-move", "Correct the move")
    look("tally", "Close", "We rolled it ourselves")
    look("close-call", "Close", "Fire at")
    look("to-hit", "1 ft 6 in to 2 ft 6 in: at −1")
    look("transforming", "19", "Transform", "1")
    app.tap("Leave the toy")
    world.remove("wreckage")
    app.wait_until(lambda: app.shows("Out of sight"))
    look("out-of-sight")

    def unplugged():
        raise SourceError("Webcam has stopped sending pictures. Check its cable, or plug it in again.")

    camera.read = unplugged
    look("camera-lost", "End turn")
    look("more", "More")
    look("devices", "Devices and settings")
    look("put-right", "Close", "More", "Put something right")
    look("support-bundle", "Save a support bundle")
    look("which-roll", "OK", "More", "Change a roll")
    look("new-value", f"{LONG_NAME} fires")
    look("what-it-undoes", "20")
    look("which-distance", "Close", "More", "Put something right", "Overrule a distance")
    look("whose-life", "Close", "More", "Put something right", "Overrule a life")
    look("life", "[b]")
    look("concede", "Close", "More", "Concede")
    app.tap("Blue")
    app.wait_until(lambda: app.find("Play again"))
    look("result")


@pytest.mark.slow
def test_a_players_own_mat(tour, start_app):
    app, look = tour(tanks_on(Mat(printed=False), start_app))
    app.wait_until(lambda: app.shows("Tap the bottom left cell"))
    look("mat-first-tap")
    for name, across in (("mat-second-tap", 0.25), ("mat-fits", 0.7)):
        table = app.screen.table
        app.tap_at((table.x + table.width * across, table.y + table.height * 0.4))
        look(name)
    assert app.find("The grid fits")


@pytest.mark.slow
@pytest.mark.parametrize("game", ["doom", "formula-x"], ids=["several dice", "a long list"])
def test_changing_a_roll(tour, game):
    app, look = tour()
    roll = well_into(app, game)
    look(f"{game}-which-roll", "More", "Change a roll")
    app.tap_widget(button_for(app, roll))
    look(f"{game}-new-value")
    look(f"{game}-what-it-undoes", *map(str, other_values(roll)))


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_kind_of_question_that_a_game_asks(tour, game):
    app, look = tour()
    look(f"sides-{game.key}", game.title)
    match = begun(app.services.folder.matches / "tour.match", game.key, names=[LONG_NAME])
    rng, seen = Random(1), set()
    while len(seen) < MOST_QUESTIONS and match.revision < 400 and not isinstance(match.question, Finished):
        question = match.question
        kind = (
            type(question),
            getattr(question, "sides", 0),
            {o.icon for o in getattr(question, "options", ())},
        )
        if repr(kind) not in seen:
            seen.add(repr(kind))
            playing.enter(app.shell, match)
            app.wait(0.3)
            look(f"{game.key}-{len(seen):02}")
            app.shell.home()
        answer_once(match, rng)
    if isinstance(match.question, Finished):
        playing.enter(app.shell, match)
        app.wait_until(lambda: app.find("Play again"))
        look(f"{game.key}-result")
        match.undo()
    playing.enter(app.shell, match)
    app.wait(0.3)
    for number, card in enumerate(card for card in match.view.cards if card.piece is None):
        look(f"{game.key}-card-{number}", "More", card.title)
        app.tap("Close")
