"""What goes wrong between a table and a game when a fact has two owners, or an answer names no question."""

from dataclasses import replace

import pytest

from companion.core.commands import ConfirmMove, History, Request
from companion.core.session import Late
from companion.games.answers import Chose, Rolled
from companion.games.catalogue import GAMES
from companion.games.questions import Finished
from companion.geometry.pose import Pose, Transform
from companion.match.picking_sides import line_up
from companion.storage import bookmark
from companion.tracking.frames import Frame
from companion.virtual.clips import Clip
from companion.virtual.render import render
from companion.virtual.table import VirtualTable
from tests.core.scripted import ANCHORS, PLACES, TABLE, Headless, Scripted
from tests.tracking.stepped_watcher import SteppedWatcher

ELSEWHERE = Transform(13, -70, 125)


@pytest.fixture
def table(tmp_path):
    return Scripted(tmp_path).begin()


def gap_from_a(table, piece):
    return table.situation.toys["A"].gap_to(table.situation.toys[piece])


def close_in(table, gap):
    """Moves A along the line to B."""
    return Pose(table.situation.toys["A"].pose.x + gap_from_a(table, "B") - gap, 0)


def test_a_nudged_enemy_is_ruled_on_where_it_stands_and_that_is_stored(table):
    table.put("A", close_in(table, 12.4)).tap("Confirm the move")
    assert not table.action("Fire at B").barred
    table.put("B", Pose(39.1, 0, 180))
    assert gap_from_a(table, "B") == pytest.approx(11.5)
    assert table.action("Fire at B").barred and "void" in table.action("Fire at B").detail

    table.put("B", Pose(40.5, 0, 180)).tap("Fire at B").reply(Rolled((20,)))
    assert table.match.entry.events[0].measured == pytest.approx(12.9)
    assert table.battle.figure("B").pose == PLACES["B"]


def test_a_new_frame_is_laid_onto_the_old_one_by_its_anchors(table):
    revision = table.prompt.revision
    table.anchors = {**ANCHORS, 93: Pose(-15, 33)}  # and one of them was pushed meanwhile
    table.survey(PLACES, ELSEWHERE)
    assert table.prompt.revision == revision
    assert table.put("A", Pose(10, 0)).prompt.after_move == "10 in · 1 action"


def test_a_toy_that_moved_while_the_tracker_was_down_has_moved(table):
    assert table.survey({**PLACES, "A": Pose(10, 0)}, ELSEWHERE).prompt.after_move == "10 in · 1 action"


def test_with_no_anchors_to_go_by_a_new_frame_is_found_from_the_toys_or_by_the_players(table):
    revision = table.prompt.revision
    table.anchors = {marker: Pose(pose.y, 2 * pose.x) for marker, pose in ANCHORS.items()}
    assert table.survey(PLACES, ELSEWHERE).prompt.revision == revision
    table.anchors = ANCHORS
    assert table.survey({"B": Pose(3, 4)}, Transform()).prompt.title == "Place B"


class Filmed(Headless):
    """With the real tracker, which can be replaced as its process would be."""

    name, live = "Webcam", True

    def __init__(self, folder):
        super().__init__(folder, camera_flag="Webcam", watch=lambda source, table: self)
        toys = tuple(replace(toy, shape=replace(toy.shape, size=2.0, height=3.0)) for toy in TABLE.toys)
        self.core.change_table(replace(TABLE, toys=toys))
        world = VirtualTable(self.core.table, 56, 34)
        for piece, pose in PLACES.items():
            world.place(piece, Transform(-20, -10).pose(pose))
        self.film(world.scene())
        self.restart()

    def film(self, scene):
        self.scene, self._pixels = scene, render(scene)

    def restart(self):
        watcher = SteppedWatcher(self, self.core.table)
        self.step, self.latest = watcher.step, watcher.latest

    def read(self):
        return Frame(self._pixels, self.now_s)


def test_a_knock_and_then_a_new_tracker_move_nothing(tmp_path):
    table = Filmed(tmp_path).begin()
    before, frame_id = table.situation.toys, table.core.tracking.tracked.snapshot.frame_id
    table.film(Clip(table.scene).knock(0.4, 1.5).now)
    table.wait(1).restart()
    table.wait(1)
    assert table.core.tracking.tracked.snapshot.frame_id not in (frame_id, None)
    assert (table.situation.move, table.situation.strays, table.situation.unseen) == (None, (), set())
    assert max(toy.pose.distance_to(before[piece].pose) for piece, toy in table.situation.toys.items()) < 0.08


def test_a_carry_that_loses_the_camera_keeps_its_stop(table):
    table.put("A", Pose(0, 10)).carry("A", Pose(3, 0)).unplug()
    assert (table.prompt.title, "lost A" in table.prompt.why) == ("1 ft 8.4 in · 3 actions", True)
    # Where it was last seen in the air is no stop, once it is known where it was put down.
    table.trouble = ""
    assert table.put("A", Pose(0, 20)).situation.move.answer.legs == (Pose(0, 10), Pose(0, 20))


def test_playing_without_the_camera_lets_go_of_it_until_it_is_asked_for_again(tmp_path):
    table, tanks = Scripted(tmp_path, places={}), GAMES["tanks"]
    samples = tanks.recruits(table.core.house(tanks))
    table.core.enter(table.core.new_match(tanks, line_up(tanks, samples, by_app={0, 1})))
    assert table.wait(0.2).prompt.title == "Tap the bottom left cell" and table.watching != TABLE
    table.tap("Play without the camera")
    while table.match.referee.rules.standing(table.battle).turn < 3:
        revision = table.match.revision
        if table.match.question.side is None:
            table.reply(table.match.referee.tactics(table.match.position)[0].answer)
        assert table.show().wait(1.2).match.revision > revision and not table.situation.strays
    assert table.reply(Request.FIND_BOARD_AGAIN).wait(0.1).prompt.title == "Tap the bottom left cell"
    table.core.leave_match()
    assert table.watching == TABLE


@pytest.mark.parametrize("second", [Chose("end"), Request.ROLL_FOR_ME])
@pytest.mark.parametrize("first", [Chose("end"), Rolled((19,))])
def test_a_reply_to_a_prompt_that_has_gone_is_dropped(table, first, second):
    revision = table.prompt.revision
    after = table.reply(first).match.revision
    with pytest.raises(Late):
        table.session.reply(revision, second)
    assert table.match.revision == after
    after = table.gesture(History.UNDO).match.revision
    with pytest.raises(Late):
        table.session.reply(revision, second)
    assert table.match.revision == after


def test_a_move_is_not_confirmed_at_a_cost_that_was_never_shown(table):
    revision = table.put("A", Pose(5, 0)).prompt.revision
    assert table.change("B", seen=False).put("A", Pose(5.01, 0)).prompt.revision == revision
    with pytest.raises(Late):
        table.put("A", Pose(25, 0)).session.reply(revision, ConfirmMove())


@pytest.mark.parametrize("gap", [0.1, 0.5, 0.9])
def test_transforming_while_engaged_on_the_virtual_table_invents_no_move(tmp_path, gap):
    table = Headless(tmp_path).begin()
    enemy = table.situation.toys["C"].pose
    table.drag("C", Pose(-20, 0, 180)).tap("Leave it where it is").drag("B", enemy).tap(
        "Leave it where it is"
    )
    start = table.situation.toys["A"].pose
    table.drag("A", Pose(start.x + gap_from_a(table, "C") - gap, 0)).tap("Confirm the move")
    table.tap("Transform").reply(Rolled((1,))).wait(3)
    assert table.prompt.actions[0].label in ("Punch C", "Fire at B") and table.action("Punch C")
    assert not table.action("Count this")
    table.drag("A", table.situation.toys["A"].pose.ahead(-2.96))
    assert table.prompt.after_move == "3 in · 1 action"


def test_a_match_between_the_apps_sides_plays_itself_out_with_no_screen(tmp_path):
    table = Headless(tmp_path)
    game = GAMES["transformers"]
    duel = [replace(each, side=side) for side, each in enumerate(game.recruits(table.core.house(game))[:2])]
    table.core.change_settings(photos=False)
    table.core.enter(table.core.new_match(game, line_up(game, duel, by_app={0, 1})))
    assert bookmark.marked(table.core.folder) == table.match.journal.file.path
    table.tap("Start the battle")
    for _ in range(1000):
        table.wait(0 if isinstance(table.match.question, Finished) else 1.2)
    assert table.session.presentation.finished and bookmark.marked(table.core.folder) is None
