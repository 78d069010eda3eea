"""Every screen and sheet at three sizes: nothing is clipped, overlapping, unlabelled or too small to tap."""

from contextlib import closing
from random import Random
from types import SimpleNamespace

import pytest

from companion.games.catalogue import GAMES
from companion.games.questions import Finished
from companion.games.transformers.fighter import Stats
from companion.geometry.pose import Pose
from companion.storage.layout_file import save_layouts
from companion.storage.tray_file import DieKind
from companion.tracking.frames import SourceError
from companion.ui.screens import playing
from companion.ui.screens.dice.faces import FacesScreen
from companion.ui.setup.toy import ToyScreen
from companion.ui.tablets import USUAL_CAUSES, LinkStatus
from firmware_bridge import PairedDie, Port
from tests.core.scripted import box_at
from tests.firmware_bridge.fake_die import FakeDie, Pty
from tests.games.transformers.table import entry
from tests.match.saved import answer_once, begun, photographing, saved
from tests.storage.test_house_rules_file import BEDTIME
from tests.tiers import slow
from tests.ui import films
from tests.ui.driver import LANDSCAPE, PORTRAIT, SMALL
from tests.ui.inspection import flaws, inspect
from tests.ui.play.test_mats import Mat, tanks_on
from tests.ui.play.test_roll_correction import button_for, other_values, well_into
from tests.ui.screens.dice.test_dice import see
from tests.ui.setup import kit_table

LONG_NAME = "[b]Générál Ünstoppable (Łódź) Maximus II"
MOST_QUESTIONS = 20
EVERY_SIZE = (SMALL, PORTRAIT, LANDSCAPE)
# Turning a screen builds it again. The first tier keeps to the smallest size, where room runs out soonest.
ALSO_QUICK = pytest.mark.parametrize("sizes", [(SMALL,), slow(EVERY_SIZE)], ids=["small", "every size"])


class Tour:
    def __init__(self, app, sizes):
        self.app, self.sizes, self.flaws = app, sizes, []

    def look(self, name, *labels):
        for label in labels:
            self.app.tap(label)
        self.flaws += inspect(self.app, name, self.sizes)


@pytest.fixture
def sizes():
    return EVERY_SIZE


@pytest.fixture
def tour(start_app, sizes):
    """Starts the app. What its tours found is judged at the end, so that one run names every flaw."""
    tours = []

    def start(app=None, **options):
        tours.append(Tour(app or start_app(size=sizes[-1], **options), sizes))
        return tours[-1].app, tours[-1].look

    yield start
    assert not (found := [flaw for each in tours for flaw in each.flaws]), "\n".join(found)


@pytest.mark.slow
def test_the_inspection_notices_a_screen_that_is_far_too_small(app):
    app.tap("Settings")
    app.resize((150, 90))
    assert list(flaws(app))


@ALSO_QUICK
def test_home_and_settings(tour):
    app, look = tour()
    look("home")
    look("saved-none", "Saved")
    look("settings", "Back", "Settings")
    look("support-bundle-no-camera", "Save a support bundle")
    look("credits", "OK", "Credits")
    for game in (each for each in GAMES.values() if not each.house_rules):
        look(f"house-rules-{game.key}", "Close", game.title)
    look("house-copied", "Copy the house data")
    look("tablet-off", "OK", "Back", "Play on a tablet")
    status = LinkStatus(("http://192.168.100.200:8765/#" + "w" * 22,) * 2, advice=USUAL_CAUSES)
    app.services.link = SimpleNamespace(status=status, can_stop=True, start=tuple, revoke=tuple)
    look("tablet", "Back", "Play on a tablet")


@pytest.mark.slow
@pytest.mark.parametrize("sizes", [(SMALL,)], ids=["small"])
def test_house_rules(tour, tmp_path, monkeypatch):
    monkeypatch.setattr("companion.ui.screens.roster.picker.usual_places", lambda: {"Downloads": tmp_path})
    (tmp_path / "friend.toml").write_text(BEDTIME.replace("Bedtime", "Our rules"))
    app, look = tour()
    look("options", "Transformers D20", "Options")
    look("rules-authors", "House rules")
    look("rules-page", "Distances", "More A robot’s walk", "Less The void’s edge")
    look("rules-list", "Save", "Actions")
    look("rules-entry", "Ram", "Itself")
    look("rules-names", "An enemy", "Who may", "Wreckage")
    look("rules-own", "Use these", "Save", "Back")
    look("rules-from-a-friend", "Take from a friend", "friend.toml")
    look("rules-naming", "Keep both", "Rename")
    app.shell.typing_in.text = LONG_NAME
    look("sides-house-rules", "Keep it", "Back")
    app.services.rule_sets(GAMES["transformers"]).chosen().path.write_text("wlak = 4")
    look("rules-unreadable", "Check the rules", "House rules")


@pytest.mark.slow
def test_setting_up(tour):
    app, look = tour()
    look("cameras", "Set up")
    look("stream-address", "A phone as the camera")
    look("planner", "Close", "Plan and print")
    look("planner-camera", "Camera")
    look("typed-length", "Close", "Tallest toy")
    app.type("48")
    look("which-unit", "Done")
    look("print", "Close", "Print")
    look("print-for-new-toys", "For new toys", "30", "More Large sleds")
    look("print-with-new-toys", "Put in the kit")
    look("printed", "Tokens")
    for label in ("Back", "Practise"):
        app.tap(label)
    app.wait_until(lambda: app.shows("6 of 6"))
    look("anchors")
    look("tape", "Check with a tape")
    look("no-toys", "Skip")
    app.tap("Put a toy down")
    app.wait_until(lambda: app.find("Save"))
    look("new-toy")
    look("marker-and-base", "Marker and base")
    app.tap("Close")
    app.tap_widget(app.screen.name)
    app.screen.name.text = LONG_NAME
    look("naming")
    look("one-toy", "Done", "Save")


@pytest.mark.slow
def test_pairs_of_toppers_and_sleds(tour):
    world = films.VirtualTable(films.NEW_KIT, 40, 20)
    world.place("starscream", Pose(0, 0), "vehicle")
    app, look = tour(**films.under(world))
    for label in ("Set up", "Toys"):
        app.tap(label)
    app.wait_until(lambda: app.shows("Its topper is about"))
    look("new-pair")
    look("pair-other-mode", "Robot")
    look("pair-marker-and-base", "Marker and base")
    world.remove("starscream")
    world.place("ironhide", Pose(0, 0))
    for label in ("Close", "Save"):
        app.tap(label)
    app.wait_until(lambda: app.shows("On a large sled"))
    look("new-sled")
    look("sled-marker-and-base", "Robot", "Marker and base")
    assert app.find("On a sled")


@pytest.mark.slow
def test_changing_kits(tour, tmp_path):
    webcam = kit_table.Webcam(tmp_path, kit_table.TABLE.with_print_scale(0.97), print_scale=0.97)
    app, look = tour(**webcam.options)
    look("print-another-kit", "Set up", "Plan and print the kit", "Print")
    look("kit-downloaded", "The kit for this plan")
    look("kit-waiting", "Back")
    look("home-kit-waiting", "Back")
    look("switch-kit", "Is the new kit", "Is the new kit")
    app.tap("Yes, switch")
    app.wait_until(lambda: app.shows("every distance is wrong"))
    look("wrong-kit")
    look("kits", "Kit")
    look("tape-kept", "Close", "Undo", "Tape")
    look("clear-tape", "Clear the tape check")
    for step, button in (("Anchors", "Anchor size"), ("Toys", "Marker size")):
        for label in ("Close", step, button):
            app.tap(label)
        app.type("2")
        look(f"resize-{step.lower()}", "Done")


@pytest.mark.slow
@ALSO_QUICK
def test_toys_and_the_ruler(tour, tmp_path, monkeypatch):
    (tmp_path / f"{LONG_NAME}.csv").write_text("Name\nNobody\n")
    monkeypatch.setattr("companion.ui.screens.roster.picker.usual_places", lambda: {"Downloads": tmp_path})
    app, look = tour()
    look("toys-none", "Toys")
    look("pick-csv", "Import")
    look("bad-csv", "[b]")
    app.services.change_rosters({"transformers": (entry("a", LONG_NAME), entry("b", "Bo"))})
    look("toys", "OK", "Back")
    look("toy", "[b]")
    look("delete-toy", "Delete")
    for label in ("Keep it", "Back", "Back", "Ruler"):
        app.tap(label)
    app.wait_until(lambda: len(app.screen.ruler.figures) == 3)
    for figure in ("blaze", "tidal"):
        app.screen.table.tapped_piece(figure)
    look("ruler")
    look("ruler-rings", "Rings")


@pytest.mark.slow
@ALSO_QUICK
def test_what_is_asked_before_toys_are_replaced(tour, tmp_path, monkeypatch):
    rows = [
        f"{LONG_NAME},8,9,9,9,9,9,9,9,9,2007",
        "Villains",
        "Bo,4,5,5,5,5,5,5,5,5",
        "Señor Rust,2,1,2,3,4,5,6,7,8",
    ]
    (tmp_path / "Our robots.csv").write_text(
        "\n".join(["Name,Size,STR,INT,SPD,END,RNK,COU,FP,SKL,Year", *rows]), "utf-8"
    )
    monkeypatch.setattr("companion.ui.screens.roster.picker.usual_places", lambda: {"Downloads": tmp_path})
    app, look = tour(link=SimpleNamespace(status=LinkStatus(tablets=1), speech=None, speaker=None))
    app.services.change_rosters(
        {"transformers": (entry("a", LONG_NAME), entry("b", "Bo", 4, Stats(*[5] * 8)))}
    )
    look("pick-on-tablet", "Toys", "Import")
    look("import-preview", "Our robots")
    look("imported", "Import")
    app.shell.push(ToyScreen.meeting(app.shell, app.screen.workspace, 3, 5.0))
    app.wait(0.4)
    look("suggestion-taken", "Señor Rust")
    look("discard-toy", "Back")
    look("which-toy", "Stay here", "Boss", "Save")
    look("guessed-outline", "It is that toy")
    app.now_s += 20  # for the toast to leave the first row
    app.wait(0.1)
    look("free-marker", "Señor Rust", "Delete")
    look("undo-toys", "Only free", "Undo")
    app.services.folder.roster(GAMES["transformers"]).write_text('[[fighter]]\nname = "Bo"\nsped = 3')
    look("file-trouble", "Add a toy")
    look("toys-file-trouble", "Close")
    look("sides-file-trouble", "Back", "Transformers D20")
    app.services.folder.settings.write_text("sound = false")
    look("settings-edited", "Back", "Settings", "Photos")
    look("settings-file-trouble", "Close", "Back", "Settings")
    look("file-replaced", "settings.toml", "Replace it")


@pytest.mark.slow
@ALSO_QUICK
def test_dice(tour, tmp_path):
    app, look = tour()
    with Pty(tmp_path, FakeDie(presses_itself=False)) as pty:
        app.services.dice.list_ports = lambda: [Port(pty.device, "Arduino Uno", location="1-4")]
        look("dice-none", "Dice")
        look("pairing", "Teach a hobby die")
        look("lesson", "Arduino Uno")
        look("lesson-options", "d20")
        app.services.change_settings(die=PairedDie(Port(pty.device)))
        for roll in range(120):
            app.services.dice.tray.add(DieKind("pad", 6), roll % 6 + 1)
            app.services.dice.tray.add(DieKind("usb", 20), roll * roll % 19 + 1)
        for label in ("Close", "Back"):
            app.tap(label)
        see(app, "Die ready")
        look("dice")
        for name, label in (("tap-in", "Tap in"), ("which-die", "d20"), ("clear-tray", "Clear the tray")):
            look(name, label)
            app.tap("Close")
        look("how-it-rolls", "How it rolls")
        app.shell.push(FacesScreen(app.shell, 7))
        look("faces")
        app.tap("Back")
        pty.unplug()
        see(app, "Die unplugged")
        look("die-unplugged")


@pytest.mark.slow
@ALSO_QUICK
def test_saved_matches(tour):
    app, look = tour()
    folder = app.services.folder.matches
    folder.mkdir(parents=True)
    (folder / "torn.match").write_bytes(b"torn")
    for game in list(GAMES)[1:]:
        saved(folder / f"{game}.match", game, answers=12)
    with closing(begun(folder / "photos.match", names=[LONG_NAME])) as match:
        photographing(match, 14)
    app.shell.home()
    look("home-with-matches")
    look("saved", "Saved")
    look("will-not-open", "Why torn")
    look("deleted", "Delete")
    look("match-menu", "OK", "More for Transformers")
    app.tap("Replay")
    app.screen.go_to(app.screen.last)
    look("replay")
    look("replay-mat", "Back", "More for Formula X", "Replay", "Next turn")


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
    look("hill-and-a-plus", "Close", "Done", "Start the battle", "5", "9", "Plus one")
    look("overrule-sight", "More", "Overrule a distance", "Starscream to")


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
    look("support-bundle", "Save a support bundle")
    look("which-roll", "OK", "More", "Change a roll")
    look("new-value", f"{LONG_NAME} fires")
    look("what-it-undoes", "20")
    look("which-distance", "Close", "More", "Overrule a distance")
    look("whose-life", "Close", "More", "Overrule a life")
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
    for name, x in (("mat-second-tap", 220), ("mat-fits", 700)):
        app.tap_at((x, 260))
        look(name)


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
