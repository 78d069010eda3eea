"""What the pages are told, by a core with no screen."""

import json
import re
from dataclasses import replace

import pytest

from companion.core.commands import History
from companion.displays.document import as_json
from companion.displays.reader import ShowingReader
from companion.games.answers import Moved, Rolled
from companion.games.catalogue import GAMES
from companion.geometry.pose import Pose, Transform
from companion.link.display_server import PAGES
from companion.match.match import Match
from companion.match.scenery_kinds import KINDS
from tests.core.ruler.club import virtual
from tests.core.scripted import PLACES, Headless, Scripted
from tests.displays.parlour import play_a_step, sample_match
from tests.ruler.armies import box, table_of

ASKEW = Transform(13, -7, 115)


@pytest.fixture
def table(tmp_path):
    table = Scripted(tmp_path).begin()
    yield table
    table.core.close()


def told(table):
    return json.loads(as_json(ShowingReader(table.core).read()))


def test_whose_turn_it_is_is_said_once(table):
    board = told(table)["scoreboard"]
    assert (board["title"], board["detail"]) == ("A’s turn", "")


def acted(table):
    return [(m["kind"], m["by"] and m["by"]["id"], m["to"] and m["to"]["id"]) for m in told(table)["moments"]]


def test_a_piece_is_placed_in_the_cameras_frame_after_a_new_survey(table):
    floor = told(table.survey(PLACES, ASKEW))["floor"]
    a, b, dx, dy = floor["table_from_board"]
    assert floor["frame"] == str(table.frame_id) and len(floor["pieces"]) == 3
    for piece in floor["pieces"]:
        x, y = piece["at"]
        seen = ASKEW.point(PLACES[piece["id"]].point)
        assert (a * x - b * y + dx, b * x + a * y + dy) == pytest.approx(seen, abs=0.01)


def test_the_number_is_beside_whoever_rolls_and_faces_their_own_end(table):
    table.core.change_settings(auto_dodge=True)
    shooting = told(table.wait(0.1))["floor"]
    dodging = told(table.reply(Rolled((5,))))["floor"]
    assert [each["callout"]["piece"] for each in (shooting, dodging)] == ["A", "B"]
    assert dodging["callout"]["number"] == str(table.prompt.roll.needed[0])
    assert (shooting["facing"], dodging["facing"]) == pytest.approx((14, 194), abs=0.1)


def test_a_carried_toy_has_its_cost_and_its_outline(table):
    floor = told(table.carry("A", Pose(0, 9)))["floor"]
    assert floor["callout"]["piece"] == "A" and floor["callout"]["words"].startswith("action")
    assert [ghost["at"] for ghost in floor["ghosts"]] == [[0, 0]]


def test_shots_say_who_fired_at_whom_and_neither_undo_nor_redo_has_any(table):
    table.reply(*(Rolled((roll,)) for roll in (19, 5, 1, 5, 19)))
    assert acted(table) == [(kind, "A", "B") for kind in ("miss", "aim", "dodge", "aim", "hit")]
    assert acted(table.gesture(History.UNDO)) == acted(table.gesture(History.REDO)) == []


def test_players_stay_where_they_began_though_their_toys_cross_over_and_the_match_is_reopened(table):
    before = told(table)["floor"]["facing"]
    table.match.answer(Moved("A", (Pose(60, 10),), overruled=True))
    table.core.enter(Match.open(table.match.journal.file.path))
    assert (
        table.match.view.pieces[0].pose.x == 60
        and ShowingReader(table.core).read().match.facings[0] == before
    )


def test_the_last_roll_says_how_it_went_until_it_is_undone(table):
    needed = table.prompt.roll.needed[0]
    roll = told(table.reply(Rolled((19,))))["scoreboard"]["roll"]
    assert (roll["values"], roll["needed"], roll["succeeded"]) == ([19], needed, False)
    assert told(table.gesture(History.UNDO))["scoreboard"]["roll"] is None


def test_a_ruler_that_gives_only_yes_or_no_gives_no_distance_here(tmp_path):
    player = virtual(tmp_path)
    first, *_, last = (piece.id for piece in player.scene.pieces)

    def words():
        showing = told(player.tap(first, last))
        return str([showing["ruler"], [each["label"] for each in showing["floor"]["lines"]]])

    assert re.search(r"\d\.\d in", words())
    player.ruler.pin()
    player.ruler.change_preset(yes_or_no=True)
    assert not re.search(r"\d", words())


@pytest.mark.slow
@pytest.mark.parametrize("key", sorted(GAMES.keys() - {"transformers"}))
def test_every_other_game_has_blows_from_one_place_to_another(tmp_path, key):
    table, blows = sample_match(Headless(tmp_path), key), []
    while not blows and play_a_step(table):
        blows = [each for each in told(table)["moments"] if each["kind"] == "hit"]
    table.core.close()
    by, to = blows[0]["by"], blows[0]["to"]
    assert by["side"] != to["side"] and by["at"] and to["at"] and by["at"] != to["at"]


def test_the_scripts_have_no_syntax_that_an_old_tv_would_refuse():
    for script in PAGES.glob("*.js"):
        code = re.sub(r""""[^"\n]*"|//.*""", "", script.read_text("utf-8"))
        assert not re.findall(r"=>|`|\.\.\.|\?\.|\?\?|\b(?:let|const|class|async|of) |innerHTML", code), (
            script
        )


def test_a_hill_can_be_told_from_a_wall(tmp_path):
    scenery = box("Knoll", 0, 0, 6, 4, hill=True), box("Fence", 9, 0, 10, 8, solid=True)
    drawn = told(virtual(tmp_path, replace(table_of(red=[(0, 9)]), scenery=scenery)))["floor"]["scenery"]
    assert [(each["kind"], each["middle"]) for each in drawn] == [("Hill", [3, 2]), ("Low wall", [9.5, 4])]
    assert all(f'"{kind.name}": "#' in (PAGES / "floor.js").read_text("utf-8") for kind in KINDS)
