"""A battle on a floor that neither camera sees all of, through the real trackers."""

from dataclasses import replace
from random import Random

import pytest

from companion.core.commands import ConfirmMove, FinishArranging
from companion.games.answers import Moved
from companion.games.questions import Arrange, Finished
from companion.games.transformers.game import TRANSFORMERS
from companion.geometry.footprint import Footprint
from companion.geometry.pose import Pose
from companion.geometry.table import Shape, Table, Toy
from companion.match.picking_sides import line_up
from companion.match.simulation import best_play, next_answer
from companion.storage.settings import load_settings
from companion.tracking.alignment import fit_transform
from companion.virtual.table import VirtualTable
from tests.core.scripted import Headless
from tests.games.transformers.table import figure
from tests.tracking.stepped_watcher import SteppedWatcher
from tests.tracking.two_views import HalfView

ROBOT = Footprint(2.5, 3)
ENTRANTS = tuple(figure(name, side, footprint=ROBOT) for side, name in enumerate("AB"))
TABLE = Table(toys=tuple(Toy(name, name, Shape(m, 2.0, 3.0, ROBOT)) for m, name in enumerate("AB", start=1)))


class Family(Headless):
    def __init__(self, folder):
        self.world, self.watchers = VirtualTable(TABLE, 84, 24), []
        self.cameras = {"Left": HalfView(self.world, -1), "Right": HalfView(self.world, 1)}
        super().__init__(folder, watch=self._watch, open_source=self.cameras.get)
        self.core.change_table(TABLE)
        self.core.use_cameras(tuple(self.cameras))

    def _watch(self, source, table):
        self.watchers.append(SteppedWatcher(source, table))
        return self.watchers[-1]

    def step(self):
        for watcher in self.watchers:
            watcher.step()

    def find_the_frame(self):
        self.until(lambda: not self.situation.unseen and self.session.play.filming)
        anchors = self.core.look().snapshot.anchors
        seen, true = (
            [a.pose.point for a in anchors.values()],
            [self.world.anchor_poses[m].point for m in anchors],
        )
        self.world_from_board = fit_transform(seen, true)

    def carry_out(self, answer):
        board, tracks = self.session.play.board, self.session.play.tracks
        if isinstance(answer, Moved):
            end = answer.legs[-1]
            self.world.place(answer.piece, self.world_from_board.pose(end))
            self.until(lambda: tracks[answer.piece].pose.distance_to(end) < 0.2 and self.situation.settled)
            assert len(tracks[answer.piece].rests) <= 1
            self.reply(ConfirmMove())
        elif isinstance(board.question, Arrange):
            (spot,), revision = board.question.spots, self.match.revision
            self.world.place(spot.piece, self.world_from_board.pose(spot.pose))
            self.until(lambda: self.match.revision > revision)
        else:
            self.reply(answer)

    def hidden_from_the_left(self, answer):
        return isinstance(answer, Moved) and self.world_from_board.pose(answer.legs[-1]).x > 5


@pytest.mark.slow
def test_it_plays_to_its_end_while_a_camera_is_unplugged_and_plugged_in_again(tmp_path):
    family, rng = Family(tmp_path), Random(1)
    family.world.place("A", Pose(-38, 0))
    family.world.place("B", Pose(38, 0, 180))
    match = family.core.enter(
        family.core.new_match(TRANSFORMERS, line_up(TRANSFORMERS, ENTRANTS, (), {}))
    ).match
    family.find_the_frame()
    first = family.core.look()
    assert [each.own.snapshot.readings.keys() for each in first.cameras] == [{1}, {2}]
    family.reply(FinishArranging(overruled=True))
    right, answers, moves_while_unplugged = family.cameras["Right"], 0, 0
    while not isinstance(match.question, Finished):
        answer, answers = next_answer(match.referee, match.position, [best_play] * 2, rng), answers + 1
        if answers == 1:
            right.plugged_in = False
            family.wait(0.5)
            assert family.session.play.filming and "Camera B" in family.session.presentation.notes[-1][1]
        if not right.plugged_in and family.hidden_from_the_left(answer):
            assert moves_while_unplugged
            right.plugged_in, right.camera = True, replace(right.camera, bearing=3, tilt=2)
        moves_while_unplugged += isinstance(answer, Moved) and not right.plugged_in
        family.carry_out(answer)
    last = family.core.look()
    assert right.plugged_in and not any(each.trouble for each in last.cameras)
    assert last.snapshot.frame_id == first.snapshot.frame_id
    for marker, anchor in first.snapshot.anchors.items():
        assert anchor.pose.distance_to(last.snapshot.anchors[marker].pose) < 0.1


def test_the_cameras_are_kept_for_next_time_and_share_one_picture_of_the_floor(tmp_path):
    family = Family(tmp_path)
    assert load_settings(family.core.folder.settings).cameras == ("Left", "Right")
    family.core.look()
    tracked = family.wait(0.3).core.look()
    floor = tracked.top_down
    for anchor in tracked.snapshot.anchors.values():  # each shows its white margin, in the right place
        x, y = anchor.pose.ahead(0.6 * TABLE.anchor_size).point
        per_inch = floor.rgba.shape[1] / floor.width
        assert (
            floor.rgba[int((y - floor.corner.y) * per_inch), int((x - floor.corner.x) * per_inch)].min() > 130
        )
    assert len(tracked.snapshot.anchors) == 6 and family.wait(1).core.look().top_down is floor
