"""The whole kit under the real tracker: paired toppers, scenery by finger and by marker, and the relic."""

from dataclasses import replace
from random import Random

import pytest
import shapely

from companion.core.commands import ConfirmMove, FinishArranging
from companion.core.scenery_draft import Precision, SceneryDraft
from companion.games.answers import Moved, SceneryLaid
from companion.games.questions import Arrange, Finished
from companion.games.transformers.game import TRANSFORMERS
from companion.geometry.footprint import Footprint, Placed
from companion.geometry.kit import RELIC_MARKER, SCENERY_MARKERS, TOPPER_PAIRS, WIDE_DICTIONARY
from companion.geometry.pose import Pose
from companion.geometry.table import Shape, Table, Toy
from companion.match.flow.scenery_following import SETTLED_S
from companion.match.picking_sides import line_up
from companion.match.scenery_kinds import BOX, CUSHION
from companion.match.scenery_markers import resting_markers
from companion.match.simulation import best_play, next_answer
from companion.tracking.alignment import fit_transform
from companion.virtual.table import VirtualTable
from tests.core.scripted import Headless
from tests.games.transformers.table import figure
from tests.tracking.stepped_watcher import SteppedWatcher

ROBOT, VEHICLE, CRATE = Footprint(2.5, 3), Footprint(4, 2.5), Footprint(6, 4)
ENTRANTS = tuple(figure(name, side, footprint=ROBOT, vehicle=VEHICLE) for side, name in enumerate("AB"))
TOYS = tuple(
    Toy(name, name, Shape(robot, footprint=ROBOT), {"vehicle": Shape(vehicle, footprint=VEHICLE)})
    for name, (robot, vehicle) in zip("AB", TOPPER_PAIRS, strict=False)
)
TABLE = Table(toys=TOYS, dictionary=WIDE_DICTIONARY)
# The app is told neither their heights nor their shapes.
THINGS = (
    Toy("crate", "Crate", Shape(SCENERY_MARKERS[0], height=4, footprint=CRATE)),
    Toy("relic", "Relic", Shape(RELIC_MARKER, height=0.3, footprint=Footprint(diameter=2.2))),
)
FINGER = Precision(0.2, picture=0.1)


class Family(Headless):
    """They do with their hands whatever the game asks. Places are the world's, but for `put`'s."""

    def __init__(self, folder):
        self.world, self.watcher = VirtualTable(replace(TABLE, toys=TOYS + THINGS), 56, 28), None
        super().__init__(folder, camera_flag="Webcam", watch=self._watch)
        self.core.change_table(TABLE)
        self.core.change_settings(photos=False)

    def _watch(self, source, table):
        self.watcher = SteppedWatcher(self.world.camera(paced=False), table)
        return self.watcher

    def step(self):
        if self.watcher:
            self.watcher.step()

    def find_the_frame(self):
        self.until(lambda: not self.situation.unseen and self.session.play.filming)
        anchors = self.core.tracking.tracked.snapshot.anchors
        seen, true = (
            [each.point for each in poses]
            for poses in (
                (anchor.pose for anchor in anchors.values()),
                map(self.world.anchor_poses.get, anchors),
            )
        )
        self.board_from_world = fit_transform(true, seen)

    def put(self, thing, pose, mode=""):
        self.world.place(thing, self.board_from_world.inverse().pose(pose), mode)

    def carry_out(self, answer):
        board, tracks = self.session.play.board, self.session.play.tracks
        if isinstance(answer, Moved):
            end = answer.legs[-1]
            self.put(answer.piece, end, board.pieces[answer.piece].mode)
            self.until(lambda: tracks[answer.piece].pose.distance_to(end) < 0.2 and self.situation.settled)
            self.reply(ConfirmMove())
        elif isinstance(board.question, Arrange):
            (spot,), revision = board.question.spots, self.match.revision
            self.put(spot.piece, spot.pose, spot.mode)
            self.until(lambda: self.match.revision > revision)
        else:
            self.reply(answer)
        (relic,) = self.match.view.props
        if relic.carrier:
            self.world.remove("relic")


def outline_error(family, pose):
    true = shapely.Polygon(Placed(CRATE, family.board_from_world.pose(pose)).outline())
    return shapely.hausdorff_distance(true, family.match.view.scenery[0].shape())


@pytest.mark.slow
def test_it_plays_to_its_end(tmp_path):
    family, rng = Family(tmp_path), Random(1)
    world, crate, relic = family.world, Pose(-10, 10), Pose(0, 3)
    for thing, pose in (("A", Pose(-22, 0)), ("B", Pose(22, 0, 180)), ("crate", crate), ("relic", relic)):
        world.place(thing, pose, "vehicle")
    lineup = line_up(TRANSFORMERS, ENTRANTS, (), {"scenario": "relic", "rounds": 8})
    match = family.core.enter(family.core.new_match(TRANSFORMERS, lineup)).match
    family.find_the_frame()
    family.until(lambda: match.view.props[0].point)
    assert match.view.props[0].point.distance_to(family.board_from_world.point(relic.point)) < 0.2

    draft = SceneryDraft(())
    draft.see(resting_markers(family.session.play))
    for kind, pose in ((BOX, crate), (CUSHION, Pose(10, -6, 30))):
        draft.add(kind.usual, Placed(CRATE, family.board_from_world.pose(pose)).outline(), FINGER)
    assert [each.marker for each in draft.layout] == [SCENERY_MARKERS[0], None]
    family.reply(SceneryLaid(draft.layout))
    world.place("crate", crate := Pose(-11, 2, 70))
    family.wait(SETTLED_S + 1)
    assert outline_error(family, crate) < match.view.scenery[0].uncertainty < 0.6

    family.reply(FinishArranging(overruled=True))
    while not isinstance(match.question, Finished):
        family.carry_out(next_answer(match.referee, match.position, [best_play] * 2, rng))
    entries = list(match.journal.backwards())
    told = " ".join(event.text for entry in reversed(entries) for event in entry.events)
    assert "picks up the relic" in told and "brings the relic home" in told
    assert "robot" in {piece.mode for piece in match.view.pieces} and not family.situation.unseen
    assert sum(isinstance(entry.answer, SceneryLaid) for entry in entries) == 2
