from contextlib import closing
from html.parser import HTMLParser

import pytest
import shapely

from companion.games.answers import Conceded, Moved, SceneryLaid
from companion.games.catalogue import GAMES
from companion.geometry.pose import Pose
from companion.match.history.replay import Replay
from companion.match.match import Match
from companion.report.lives import life_charts
from companion.report.page import battle_report, report_name
from companion.report.trails import trail_maps
from companion.storage.match_photos import add_photo
from tests.core.scripted import box_at
from tests.match.saved import begun, photographing, play_on, saved, shot_lined_up
from tests.tools import chromium

NAMES = ("<script>document.title='x'</script>", '"><img src=x> {{ 7*7 }} & Zoë', "W" * 60)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.links += [value for name, value in attrs if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


@pytest.fixture(scope="module", params=GAMES)
def replay(request, tmp_path_factory):
    path = saved(tmp_path_factory.mktemp("report") / "a.match", request.param, answers=5000, names=NAMES)
    with closing(Match.open(path)) as match:
        yield Replay(match)


@pytest.mark.first_case_quick
def test_the_report_tells_everything_needs_nothing_and_keeps_names_as_text(replay):
    page = Page(battle_report(replay))
    assert all(told.event.text in page.text for told in replay.story if told.event.kind != "turn")
    assert replay.match.question.prompt in page.text
    assert NAMES[0] in page.text
    assert not page.tags & {"script", "img", "link"}
    assert all(link.startswith("#") for link in page.links)
    assert "script" not in report_name(replay.match)


def test_life_is_given_for_every_turn_and_ends_as_the_match_did(replay):
    charts = life_charts(replay)
    for piece in replay.match.view.pieces:
        assert sum(len(chart.lives[piece.id]) - 1 for chart in charts) == replay.actions[-1].turn.number
        assert charts[-1].lives[piece.id][-1] == max(piece.life, 0)


def test_there_is_a_map_for_each_race_or_battle_and_trails_end_where_the_pieces_did(replay):
    maps = trail_maps(replay)
    assert len(maps) == (5 if replay.match.game.key == "formula-x" else 1)
    for piece in replay.match.view.pieces:
        if trail := maps[-1].trails.get(piece.id):
            assert trail.fell == piece.out
            assert piece.pose is None or trail.points[-1] == piece.pose.point


@pytest.mark.parametrize("game", GAMES)
def test_a_match_that_has_barely_begun_has_a_report(tmp_path, game):
    with closing(begun(tmp_path / "a.match", game)) as match:
        assert "The story so far" in battle_report(Replay(match))
        play_on(match, 3)
        assert "The story so far" in battle_report(Replay(match))
        match.answer(Conceded(0))
        assert match.entry.events[0].text in Page(battle_report(Replay(match))).text


def test_a_damaged_photo_is_left_out(tmp_path):
    with closing(begun(tmp_path / "a.match")) as match:
        for entry in play_on(match, 20):
            add_photo(match.journal.file, entry.id, b"not a picture")
        assert "img" not in Page(battle_report(Replay(match))).tags


@pytest.mark.slow
def test_in_chromium_it_fetches_nothing_and_fits_a_phone(tmp_path):
    with closing(begun(tmp_path / "a.match", names=NAMES)) as match:
        photographing(match, 30)
        (tmp_path / "report.html").write_text(battle_report(Replay(match)), encoding="utf-8")
    address, fetched, complaints = (tmp_path / "report.html").as_uri(), [], []
    with chromium() as browser:
        page = browser.new_page()
        page.on("request", lambda request: fetched.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.goto(address)
        assert page.title() == "Battle report: Transformers D20"
        assert set(page.evaluate("[...document.images].map(image => image.naturalWidth)")) == {640}
        for width in (195, 320, 1400):  # the first is a phone at 200%
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            for part in page.locator("h3, .totals div, article > div").all():
                assert part.bounding_box()["width"] >= 64, "its words would be broken up"
    assert (fetched, complaints) == ([address], [])


def test_the_numbers_of_pieces_that_end_in_one_place_do_not_hide_each_other(replay):
    for each in trail_maps(replay):
        assert len({(t.points[-1], each.shift_of(t)) for t in each.trails.values()}) == len(each.trails)


def test_the_map_takes_in_the_scenery_and_its_names_stay_text(tmp_path):
    with closing(begun(tmp_path / "m.match")) as match:
        match.answer(SceneryLaid((box_at(0, 90, name=NAMES[0]),)))
        play_on(match, 12)
        replay = Replay(match)
        page, (drawn,) = Page(battle_report(replay)), trail_maps(replay)
    assert "script" not in page.tags and f"{NAMES[0]}: blocks sight, cover 2, blocks movement" in page.text
    assert drawn.box[1] < -92


@pytest.mark.parametrize(("scenario", "labels"), [("relic", ["Red’s home", "Blue’s home"]), ("hill", [""])])
def test_the_map_and_the_replay_keep_homes_and_the_hill_and_no_hint(tmp_path, scenario, labels):
    with closing(begun(tmp_path / "m.match", scenario=scenario)) as match:
        play_on(match, 5)
        replay = Replay(match)
        assert len(match.view.zones) > len(labels)
        assert [zone.label for zone in replay.last_view.zones] == labels
        assert battle_report(replay).count('class="landmark"') == len(labels)


def test_a_trail_goes_round_solid_scenery_as_the_move_did(tmp_path):
    with closing(shot_lined_up(tmp_path / "m.match")) as match:
        match.answer(SceneryLaid((box := box_at(-10, 0),)))
        match.answer(Moved("A", (Pose(-20, 0),)))
        way = trail_maps(Replay(match))[0].trails["A"].points
    assert way[-1] == (-20, 0) and not shapely.LineString(way).intersects(box.shape())
