"""A match under a camera whose readings a test dictates."""

from dataclasses import replace
from random import Random

import numpy as np

from companion.games.answers import Rolled
from companion.games.transformers.game import TRANSFORMERS
from companion.geometry.footprint import Footprint
from companion.geometry.pose import Point, Pose, Transform
from companion.geometry.snapshot import Reading, Rest, TableSnapshot
from companion.geometry.table import Shape, Table, Toy
from companion.match import picking_sides
from companion.match.match import Match
from companion.match.play import Play
from companion.match.stages.camera import CameraStage
from companion.storage.settings import Settings
from companion.tracking.sight import Sight
from tests.games.playing import house_of
from tests.games.transformers.table import figure

MARKERS = {"A": 1, "B": 2, "C": 3}
ENTRANTS = (figure("A", 0), figure("B", 1), figure("C", 1, footprint=Footprint(6, 3)))
PLACES = {"A": Pose(0, 0), "B": Pose(40, 0, 180), "C": Pose(40, 20, 180)}
TABLE = Table(toys=tuple(Toy(e.id, e.name, Shape(MARKERS[e.id], footprint=e.footprint)) for e in ENTRANTS))


class Scripted:
    def __init__(self, match, places=PLACES, table_from_board=Transform(), **settings):  # noqa: B008
        self.now_s, self.readings, self.trouble, self._sight = 0.0, {}, "", Sight()
        self.match, self.table_from_board = match, table_from_board
        self.play = Play(match, CameraStage(match, TABLE, self), Settings(**settings), Random(1))
        for piece, pose in places.items():
            self.readings[MARKERS[piece]] = self._at_rest(piece, pose)
        self.show()

    @classmethod
    def begun(cls, path, by_app=(), **settings):
        """With A to act."""
        lineup = picking_sides.line_up(TRANSFORMERS, ENTRANTS, by_app)
        table = cls(Match.begin(path, TRANSFORMERS, lineup, house_of(TRANSFORMERS)), **settings)
        table.play.answer(table.situation.arrangement.answer)
        for roll in (1, 2, 3):
            table.play.answer(Rolled((roll,)))
        return table

    @property
    def situation(self):
        return self.play.situation

    @property
    def battle(self):
        return self.match.entry.position.state

    def latest(self):
        return self._sight

    def put(self, piece, *poses):
        """Several rests reach the app in one snapshot, as when it drops some."""
        for pose in poses:
            self.readings[MARKERS[piece]] = self._at_rest(piece, pose)
        return self.show()

    def change(self, piece, **changes):
        self.readings[MARKERS[piece]] = replace(self.readings[MARKERS[piece]], **changes)
        return self.show()

    def show(self):
        covariance = np.diag([0.03**2, 0.03**2, 0.1] * len(self.readings))
        seen = (Point(-99, -99), Point(99, -99), Point(0, 99))
        self._sight = Sight(
            TableSnapshot(self.now_s, dict(self.readings), {}, covariance, seen), trouble=self.trouble
        )
        return self.wait(0.1)

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.now_s += 0.1
            self.play.tick(self.now_s)
        return self

    def _at_rest(self, piece, pose):
        pose, earlier = (
            self.table_from_board.pose(pose),
            self.readings.get(MARKERS[piece], Reading(pose, 0)).rests,
        )
        return Reading(pose, 2.0, rests=(*earlier, Rest(len(earlier), pose)))
