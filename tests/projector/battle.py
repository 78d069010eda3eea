"""A whole battle under a projector, beside a twin camera that films the same table without its light."""

import time
from dataclasses import replace
from random import Random

import numpy as np

from companion.core.commands import ConfirmMove, FinishArranging
from companion.games.answers import Moved
from companion.games.questions import Arrange, Finished, Roll
from companion.games.transformers.game import TRANSFORMERS
from companion.geometry.pose import Pose
from companion.match.picking_sides import line_up
from companion.match.simulation import best_play, next_answer
from companion.tracking.frames import Frame
from companion.virtual.render import Renderer
from tests.games.transformers.table import figure
from tests.projector.den import Den
from tests.tracking.stepped_watcher import SteppedWatcher
from tests.tracking.truth import gap_errors

THINKING_S = (
    1.0  # before each answer. People take longer, which would leave the picture still for more of the time.
)
SETTLING_S = 2.0


class Twin:
    name, live = "Twin", True

    def __init__(self, table):
        self.watcher, self._renderer, self.tracking_s = SteppedWatcher(self, table), Renderer(), 0.0

    def read(self):
        return self._frame

    def film(self, scene, now_s):
        self._frame, began_s = Frame(self._renderer.photograph(scene), now_s), time.process_time()
        self.watcher.step()
        self.tracking_s += time.process_time() - began_s


class Battle(Den):
    """The scene's first two toys fight, and the rest look on."""

    def __init__(self, folder, scene, projector, make_page=None):
        super().__init__(folder, replace(scene, markers_on_top=True), projector, make_page)
        self.twin = Twin(scene.table)
        self.gap_errors = {"on": [], "off": []}
        self.seen_in_hand = {"on": 0, "off": 0}  # frames
        self._shifted, self._lifted = {"on": set(), "off": set()}, {"on": set(), "off": set()}
        self.moves, self._touched_s, self._rests = 0, {}, {}
        self._markers = {toy.id: toy.shape.marker for toy in scene.table.toys}

    def film(self):
        super().film()
        self.twin.film(self.world.scene, self.now_s)
        for name, snapshot in self._snapshots():
            self.seen_in_hand[name] += any(
                each.seen and not each.at_rest for each in snapshot.readings.values()
            )
            for marker, reading in {**snapshot.anchors, **snapshot.readings}.items():
                rests, self._rests[name, marker] = (
                    self._rests.get((name, marker), reading.rests),
                    reading.rests,
                )
                if self.now_s > self._touched_s.get(marker, 0) + SETTLING_S:
                    event = marker, round(self.now_s)
                    self._shifted[name] |= {event} if reading.rests != rests or reading.fallen else set()
                    self._lifted[name] |= set() if reading.at_rest else {event}

    @property
    def false_moves(self):
        """An untouched marker came to rest elsewhere or fell, or seemed lifted when to the twin it did not.

        A dark sleeve over a marker's edge can make it seem lifted for a frame, with no projector at all.
        """
        excused = {(marker, second + slack) for marker, second in self._lifted["off"] for slack in (-1, 0, 1)}
        return self._shifted["on"] | (self._lifted["on"] - excused)

    def fight(self, seed, most_answers=None, watch=lambda: None):
        toys, rng = self.world.scene.table.toys[:2], Random(seed)
        entrants = [
            figure(toy.id, side, footprint=toy.shape.footprint, endurance=4) for side, toy in enumerate(toys)
        ]
        self.core.enter(self.core.new_match(TRANSFORMERS, line_up(TRANSFORMERS, entrants, (), {})))
        self.twin.watcher.use_table(self.core.tracking.table)
        self.wait(1).reply(FinishArranging(overruled=True))
        self.tracking_s = self.twin.tracking_s = 0.0
        answers, turn = 0, None
        while not isinstance(self.match.question, Finished) and answers != most_answers:
            self.wait(THINKING_S)
            watch()
            self._measure_gaps()
            answer = next_answer(self.match.referee, self.match.position, [best_play] * 2, rng)
            if self.session.play.board.turn != turn and (sidestep := self._sidestep(rng)):
                answer, turn = sidestep, self.session.play.board.turn
            self._carry_out(answer)
            answers += 1
        return self.wait(4)

    def _sidestep(self, rng):
        """The app would stand and shoot, so each turn begins with a move to some free place in view."""
        if isinstance(self.match.question, Roll):
            return None
        answers = (each.answer for each in self.match.referee.tactics(self.match.position))
        if (piece := next((each.piece for each in answers if isinstance(each, Moved)), None)) is None:
            return None
        scene, marker = self.world.scene, self._markers[piece]
        toy, cards = scene.figure(marker), [each.pose for each in scene.anchors]
        board_from_world = self.session.play.backend.board_from_table.after(self.world_from_table.inverse())
        for _ in range(100):
            to = Pose(*toy.centre.point.stepped(rng.uniform(0, 360), rng.uniform(3, 6)), rng.uniform(0, 360))
            others = [each.centre for each in scene.figures if each is not toy] + cards
            in_view = scene.camera.sees(np.array([[*to.point, toy.marker_height + 2]]), margin_px=80)
            if in_view and all(to.distance_to(each) > 7 for each in others):
                return Moved(piece, (board_from_world.pose(to),))
        return None

    def _snapshots(self):
        return ("on", self.snapshot), ("off", self.twin.watcher.latest().snapshot)

    def _measure_gaps(self):
        for name, snapshot in self._snapshots():
            self.gap_errors[name] += gap_errors(snapshot, self.world.scene)[0].tolist()

    def _carry_out(self, answer):
        question, revision = self.session.play.board.question, self.match.revision
        if isinstance(answer, Moved):
            self._carry(answer.piece, answer.legs[-1])
            self.until(lambda: self.situation.settled, 8).reply(ConfirmMove(overruled=True))
        elif isinstance(question, Arrange):
            for spot in question.spots:
                self._carry(spot.piece, spot.pose)
            self.until(lambda: self.match.revision > revision, 8)
        else:
            self.reply(answer)

    def _carry(self, piece, pose):
        on_table = self.session.play.backend.board_from_table.inverse().pose(pose)
        marker, to = self._markers[piece], self.world_from_table.pose(on_table)
        self._touched_s[marker], self.moves = self.now_s + 1.5, self.moves + 1
        self.act(lambda clip: clip.carry(marker, to, 1.5, hidden=self.moves % 3 == 0)).wait(0.8)
