import pytest

from tests.games.transformers.table import entry
from tests.ui.driver import LANDSCAPE, PORTRAIT, SMALL
from tests.ui.inspection import inspect

# isort: split
from companion.storage import bookmark
from companion.storage.players_file import load_players
from companion.ui.widgets.fields import Toggle

SIZES = (390, 844), SMALL, PORTRAIT, LANDSCAPE
AWKWARD = "[size=big]Générál <b>Ünstoppable</b> [II]"


def tap(app, *labels):
    for label in labels:
        app.tap(label)


def give_name(app, name):
    app.shell.typing_in.text = name
    app.tap("Save")


def seat(app, side, name):
    tap(app, f"Who plays {side}?", "New player")
    give_name(app, name)


def sides(app):
    return [(side.name, side.colour, side.player) for side in app.screen.match.lineup.sides]


def test_a_lopsided_fight_is_evened_out_in_one_tap(app):
    app.tap("Transformers D20")
    assert app.shows("A fair fight")
    tap(app, "Wreckage", "Next: Blue", "Wreckage")
    assert not app.shows("A fair fight")
    app.tap("Even it out")
    assert app.shows("A fair fight")


def test_a_third_side_can_be_made_and_one_side_alone_cannot_start(app):
    app.tap("Transformers D20")
    tap(app, "Add a side", "Wreckage", "Wreckage")
    assert app.find("Wreckage").note == "Green"
    tap(app, "Wreckage", "Dreadwing")
    assert app.find("Start") is None
    assert app.shows("Put someone on each of two sides.")


def test_a_games_options_are_remembered_and_frozen_into_the_match(start_app):
    app = start_app()
    for label in ("Formula X", "Options", "One race"):
        app.tap(label)
    app = start_app()
    for label in ("Formula X", "Start"):
        app.tap(label)
    assert app.screen.match.lineup.options["length"] == "race"


def test_a_name_with_brackets_and_accents_stays_text(app):
    app.services.change_rosters({"transformers": (entry("a", AWKWARD), entry("b", "B"))})
    for label in ("Transformers D20", "Start", "Start the battle", "1", "2"):
        app.tap(label)
    assert app.shows(f"{AWKWARD}’s turn")


@pytest.mark.slow
def test_back_asks_before_it_discards_the_sides_that_were_picked(app):
    for label in ("Transformers D20", "Starscream", "Back", "Stay here"):
        app.tap(label)
    assert app.find("Start")
    for label in ("Back", "Discard"):
        app.tap(label)
    assert app.find("Settings")


@pytest.mark.slow
def test_names_colours_and_teams_are_remembered_and_the_players_go_on_to_other_games(start_app):
    app = start_app()
    app.tap("Transformers D20")
    seat(app, "Red", "Mum")
    seat(app, "Blue", AWKWARD[:20])
    tap(app, "Who plays Mum?", "Teal", "Shuffle", "Where", "Tape only")
    picked = app.screen.entrants
    assert inspect(app, "sides-named", SIZES) == []
    for size in SIZES[:2]:
        app.resize(size)
        app.tap("Who plays Mum?")
        assert inspect(app, "sides-who", [size]) == []
        app.tap("Close")
    app.tap("Start")
    named = [("Mum", "Teal", "Mum"), (AWKWARD[:20], "Blue", AWKWARD[:20])]
    assert sides(app) == named and app.screen.match.lineup.tape_only
    bookmark.mark(app.services.folder, None)

    app = start_app()
    app.tap("Transformers D20")
    assert app.screen.entrants == picked
    app.tap_widget(app.widgets(Toggle)[-1])
    assert app.find("Start") is None and app.shows("cannot play a side with only a tape")
    tap(app, "Back", "Tank arena", "Start")
    assert sides(app) == named


@pytest.mark.slow
def test_renaming_and_forgetting_a_player_can_be_undone(app):
    def stored():
        return [player.name for player in load_players(app.services.folder.players).known]

    app.resize(SMALL)
    app.tap("Transformers D20")
    seat(app, "Red", "Mum")
    seat(app, "Blue", "Dda")
    tap(app, "Who plays Dda?", "Rename")
    give_name(app, " MUM ")
    assert app.shows("There is already a player called Mum.")
    assert inspect(app, "sides-rename", [SMALL]) == []
    give_name(app, "Dad")
    tap(app, "Who plays Mum?", "Forget", "Forget")
    assert stored() == ["Dad"] and app.find("Who plays Red?")
    tap(app, "Undo", "Undo")
    assert stored() == ["Mum", "Dda"] and app.find("Who plays Mum?")


def test_a_damaged_file_of_players_is_named_and_left_alone(start_app, tmp_path):
    path = tmp_path / "data" / "players.json"
    path.parent.mkdir()
    path.write_text("{")
    app = start_app()
    app.tap("Transformers D20")
    assert app.find("players.json cannot be read")
    app.tap("Start")
    assert app.screen.match and path.read_text() == "{"


@pytest.mark.slow
@pytest.mark.parametrize("title", ["Transformers D20", "Formula X", "DOOM RPG"])
def test_it_fits_every_screen(app, title):
    app.tap(title)
    assert inspect(app, f"sides-{title[:4]}", SIZES) == []


@pytest.mark.slow
def test_eighty_figures_on_twelve_sides(app):
    app.services.change_rosters({"transformers": tuple(entry(f"t{n}", f"Toy {n}") for n in range(120))})
    app.tap("Transformers D20")
    picks = app.screen.picks
    for _ in range(10):
        picks = picks.with_new_side()
    for number in range(80):
        picks = picks.joined(f"t{number}", number % 12)
    app.screen.change(picks)
    assert inspect(app, "sides-80", [LANDSCAPE]) == []
    app.screen.ids.tools.children[-2].text = "toy 119"
    app.tap("Toy 119")
    assert app.find("Start") is None and app.shows("at most 80 figures")
