"""The games and the ruler on the virtual table, and what is left when a battle is over."""

import time
from contextlib import closing
from random import Random

from companion.core.commands import FinishArranging
from companion.games.answers import Rolled
from companion.games.questions import Choice, Finished
from companion.match.history.replay import Replay
from companion.report.page import battle_report
from tests.displays.parlour import Parlour, sample_match
from tests.match.saved import answer_once, begun, play_on
from tests.ruler.armies import two_armies
from tests.tools import chromium
from tests.ui import prepared
from tests.ui.every_screen.test_the_ruler import tap


def first_battle(album):
    app = album.start()
    for label in ("Try it", "Start the battle", "1", "2"):
        app.tap(label)
    app.wait_until(lambda: app.shows("Starscream’s turn"), seconds=30)
    app.drag_piece("sample-1", app.play.situation.toys["sample-1"].pose.ahead(48).point)
    app.wait(2)
    album.keep("first-battle")


def mat_games(album):
    for game, answers in (("tanks", 14), ("doom", 14), ("formula-x", 40)):
        app = album.start()
        match, rng = begun(app.services.folder.matches / "sample.match", game), Random(1)
        play_on(match, answers)
        while not isinstance(match.question, Choice):
            answer_once(match, rng)
        prepared.enter(app, match)
        app.wait(2)
        album.keep(game)


def after_the_battle(album):
    app = album.start()
    match = begun(app.services.folder.matches / "sample.match", scenario="relic")
    play_on(match, 5000)
    assert isinstance(match.question, Finished)
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1100, "height": 900})
        page.set_content(battle_report(Replay(match)))
        album.keep_page("report", page)
    prepared.enter(app, match)
    app.wait_until(lambda: app.find("Play again"))
    app.wait_until(lambda: time.sleep(0.05) or app.screen.glory == 1)  # it grows in real time
    album.keep("result")
    app.tap("Replay")
    app.screen.go_to(app.screen.last // 2)
    app.wait(1)
    album.keep("replay")


def on_the_tv(album):
    with chromium("--mute-audio") as browser, closing(Parlour(album.scratch, browser)) as parlour:
        table = sample_match(parlour.table, "transformers", virtual=True).wait(0.3)
        table.reply(FinishArranging(), *(Rolled((face,)) for face in (2, 15, 9, 12)))
        table.drag("sample-1", table.situation.toys["sample-1"].pose.ahead(58)).wait(1)
        table.reply(Rolled((4,)), Rolled((17,))).wait(1)
        parlour.displays.start()
        tv = parlour.tv()
        parlour.until_it_says(tv, "to hit")
        tv.wait_for_timeout(3000)  # for the portraits and the map
        album.keep_page("tv", tv)


def tape_only(album):
    app = album.start()
    for label in (
        "Transformers D20",
        "Where",
        "Tape only",
        "Start",
        "Start the battle",
        "2",
        "15",
        "9",
        "12",
    ):
        app.tap(label)
    app.wait(1)
    album.keep("tape-only")


def house_rules(album):
    app = album.start()
    for label in ("Transformers D20", "Options", "House rules"):
        app.tap(label)
    album.keep("house-rules")


def ruler(album):
    app = album.start()
    app.tap("Ruler")
    app.services.ruler.change("Laid out", two_armies(60))
    tap(app.services.ruler, "model 23", "model 33")
    app.wait(5)
    album.keep("ruler")
    tap(app.services.ruler, "model 23")
    for label in ("Move", "6"):
        app.tap(label)
    album.keep("ruler-move")


SCENES = first_battle, mat_games, after_the_battle, on_the_tv, tape_only, house_rules, ruler
