"""The feed's JSON, from a core with no screen."""

import json
import re
import subprocess
import sys
from pathlib import Path
from uuid import uuid4

import pytest

from companion.core.commands import History
from companion.feed.document import EVERY_GAP_UP_TO, NEIGHBOURS, as_json
from companion.feed.match_state import MOST_EVENTS
from companion.feed.moment import Moment, MomentReader
from companion.feed.table_state import Figure, Space, TableState
from companion.games.catalogue import GAMES
from companion.geometry.footprint import Footprint, Placed
from companion.geometry.pose import Pose, Transform
from companion.match.picking_sides import line_up
from tests.core.ruler.club import virtual
from tests.core.scripted import PLACES, Headless, Scripted
from tests.ruler.armies import table_of

PAGE = (Path(__file__).parents[2] / "docs/reference/other-programs.md").read_text(encoding="utf-8")


def following(table):
    reader = MomentReader(table.core)
    return lambda: json.loads(as_json(reader.read()))


def places(document):
    return {each["id"]: Pose(each["x"], each["y"], each["heading"]) for each in document["figures"]}


def keys(value):
    if isinstance(value, dict):
        return {key: keys(each) for key, each in value.items()}
    return keys(value[0]) if isinstance(value, list) else None


def test_with_no_match_it_follows_the_camera(tmp_path):
    table = Scripted(tmp_path)
    now = following(table)
    first = now()
    assert places(first) == PLACES and first["match"] is None and first["frame"]["id"] == str(table.frame_id)
    assert [(gap["a"], gap["b"]) for gap in first["gaps"]] == [("A", "B"), ("A", "C"), ("B", "C")]
    assert first["gaps"][0]["uncertainty"] == pytest.approx(0.083, abs=0.01)
    table.carry("A", Pose(5, 5))
    assert places(now())["A"] == Pose(5, 5) and not now()["figures"][0]["at_rest"]
    table.unplug("No video comes from me:hunter2@camera.")
    assert now()["trouble"] and "hunter2" not in json.dumps(now()) and not now()["figures"][1]["seen"]
    table.trouble = ""
    table.survey(PLACES, Transform(3, 4, 50))
    assert now()["frame"]["id"] != first["frame"]["id"]


def test_it_opens_no_camera_that_is_lent_or_was_not_chosen(tmp_path):
    lent, none = Scripted(tmp_path / "lent"), Headless(tmp_path / "none")
    lent.core.cameras_lent = True
    for table in (lent, none):
        empty = {"version": 1, "frame": None, "trouble": "", "figures": [], "gaps": [], "match": None}
        assert following(table)() == empty and not table.core.tracking.is_open


def test_a_filmed_match_has_the_keys_that_the_manual_shows_and_the_same_table(tmp_path):
    table = Scripted(tmp_path)
    now = following(table)
    before, corners = now(), [[-20, 40], [60, 40], [60, -20], [-20, -20]]
    table.begin()
    assert keys(now()) == keys(json.loads(re.search("```json(.*?)```", PAGE, re.DOTALL)[1]))
    assert (places(now()), now()["gaps"]) == (PLACES, before["gaps"])
    assert now()["frame"]["corners"] == before["frame"]["corners"] == corners
    table.drag("A", Pose(4, 0))
    assert [gap["uncertainty"] is None for gap in now()["gaps"]] == [True, True, False]


def test_events_are_the_end_of_the_log_however_seldom_it_is_read(tmp_path):
    table = Headless(tmp_path).begin()
    now = following(table)

    def events():
        told, logged = now()["match"]["events"], table.match.recent_events(MOST_EVENTS)
        assert [each["text"] for each in told] == [each.text for each in reversed(logged)]
        return [each["id"] for each in told]

    start = events()
    table.tap("End turn")
    later = events()
    assert later[: len(start)] == start != later and len(set(later)) == len(later)
    table.gesture(History.UNDO)
    assert events() == start
    table.gesture(History.REDO)
    assert events() == later
    for _ in range(MOST_EVENTS):
        table.tap("Play on" if table.action("Play on") else "End turn")
    assert len(events()) == MOST_EVENTS
    table.core.leave_match()
    assert now()["match"] is None


@pytest.mark.first_case_quick
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_game_is_followed_on_the_virtual_table(tmp_path, game):
    table = Headless(tmp_path)
    core, reader = table.core, MomentReader(table.core)
    core.enter(core.new_match(game, line_up(game, game.recruits(core.house(game)))))
    table.wait(0.2)
    now = json.loads(as_json(reader.read()))
    assert now["frame"]["virtual"] and now["frame"]["units"] == ("cells" if game.mat else "inches")
    assert {each["id"] for each in now["figures"]} == table.situation.toys.keys() != set()
    assert {gap["uncertainty"] for gap in now["gaps"]} == {0} and reader.read() == reader.read()


def test_the_rulers_models_are_followed_and_its_secrets_kept(tmp_path):
    player = virtual(tmp_path, table_of(red=[(0, 0), (2, 0)], blue=[(0, 13)]))
    now = following(player)
    assert [(each["unit"], each["marker"]) for each in now()["figures"]] == [("red", None)] * 2 + [
        ("blue", None)
    ]
    assert now()["frame"]["virtual"] and now()["gaps"][1] == {
        "a": "red0",
        "b": "blue0",
        "gap": 12,
        "uncertainty": 0,
    }
    player.drag("blue0", 0, 10)
    assert now()["gaps"][1]["gap"] == 9
    player.ruler.change_preset(yes_or_no=True)
    assert now()["gaps"] is None


def test_under_a_camera_the_rulers_gaps_have_bars_and_its_table_is_the_same(tmp_path):
    table = Scripted(tmp_path)
    now = following(table)
    before = now()
    table.core.open_ruler()
    table.carry("A", PLACES["A"])
    assert [(each["marker"], each["at_rest"]) for each in now()["figures"]] == [
        (1, False),
        (2, True),
        (3, True),
    ]
    for key in ("gap", "uncertainty"):
        assert [each[key] for each in now()["gaps"]] == [each[key] for each in before["gaps"]]
    assert now()["frame"]["corners"] == before["frame"]["corners"]


@pytest.mark.parametrize("count", [EVERY_GAP_UP_TO, 200])
def test_a_crowd_has_only_its_neighbours_gaps(count):
    figures = (Figure(str(n), "", None, Placed(Footprint(diameter=1), Pose(2 * n, 0))) for n in range(count))
    gaps = json.loads(as_json(Moment(TableState(Space(uuid4()), tuple(figures)), None)))["gaps"]
    every = count * (count - 1) // 2
    assert len(gaps) == every if count <= EVERY_GAP_UP_TO else len(gaps) <= NEIGHBOURS * count
    assert sum(gap["gap"] == 1 for gap in gaps) == count - 1


@pytest.mark.slow
def test_the_feed_needs_no_kivy():
    check = "import sys, companion.link.feed, companion.feed.tuio; sys.exit('kivy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
