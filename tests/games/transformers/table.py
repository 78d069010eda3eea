"""A battle to script. Figures are discs 2 in across, so a gap is the distance between centres less 2."""

from dataclasses import asdict, replace
from itertools import combinations
from random import Random

from companion.games.answers import Arranged, Chose, ErrorBar, Measurement, Moved, Rolled, SceneryLaid
from companion.games.questions import Finished, Roll
from companion.games.roster import RosterEntry
from companion.games.transformers.fighter import Fighter, Stats
from companion.games.transformers.game import TRANSFORMERS
from companion.games.transformers.recruits import enlist
from companion.geometry.footprint import Footprint
from companion.geometry.pose import Point, Pose
from companion.geometry.scenery import Scenery
from companion.match.simulation import best_play
from tests.games.playing import referee_for

USUAL = Stats(strength=7, intelligence=4, speed=10, endurance=7, rank=9, courage=5, fireblast=8, skill=7)


def entry(toy_id, name, size=4, stats=USUAL, notes=()):
    return RosterEntry(toy_id, name, {"size": size, **asdict(stats)}, notes)


def figure(name, side, size=8, footprint=Footprint(diameter=2), vehicle=None, **stats):  # noqa: B008
    entrant = enlist(Fighter(name, name, size, replace(USUAL, **stats)), side)
    return replace(entrant, footprint=footprint, mode_footprints={"vehicle": vehicle} if vehicle else {})


def pose(place):
    return Pose(*place) if isinstance(place, tuple) else Pose(place, 0)


def block(name, left, bottom, right, top, **kind):
    return Scenery(
        name, (Point(left, bottom), Point(right, bottom), Point(right, top), Point(left, top)), **kind
    )


def box(*edges, **more):
    return block("Box", *edges, **{"blocks_sight": True, "cover": 2, "solid": True, **more})


class Table:
    def __init__(self, *entrants, **options):
        self.referee = referee_for(TRANSFORMERS, entrants, **options)
        self.position, self.events = self.referee.start(), []

    @property
    def battle(self):
        return self.position.state

    @property
    def question(self):
        return self.referee.question(self.position)

    def life(self, name):
        return self.battle.figure(name).life

    def option(self, key):
        return next(option for option in self.question.options if option.key == key)

    def refusal(self, answer):
        return self.referee.refusal(self.position, answer)

    def answer(self, answer):
        outcome = self.referee.apply(self.position, answer)
        self.position = outcome.state
        self.events += outcome.events
        return self

    def choose(self, key):
        return self.answer(Chose(key))

    def roll(self, *values):
        for value in values:
            self.answer(Rolled((value,)))
        return self

    def move(self, *places, error=None, **more):
        piece = more.pop("piece", self.battle.active)
        bars = tuple(ErrorBar(piece, f.id, error) for f in self.battle.figures if error and f.id != piece)
        return self.answer(Moved(piece, tuple(map(pose, places)), bars, **more))

    def measure(self, error=0, **places):
        """As the camera would, with every toy that is not named resting on its place."""
        poses = {f.id: pose(places[f.id]) if f.id in places else f.pose for f in self.battle.figures}
        bars = tuple(ErrorBar(a, b, error) for a, b in combinations(poses, 2) if error)
        state = self.referee.rules.remeasured(self.battle, Measurement(poses, bars))
        self.position = replace(self.position, state=state)
        return self

    def lay(self, *layout):
        return self.answer(SceneryLaid(layout))

    @property
    def view(self):
        return self.referee.rules.view(self.battle)

    @property
    def told(self):
        return [event.text for event in self.events]

    def deploy(self, *places, robots=(), error=0):
        for name in robots:
            self.choose(f"mode:{name}")
        poses = {f.id: pose(p) for f, p in zip(self.battle.figures, places, strict=True)}
        bars = tuple(ErrorBar(a, b, error) for a, b in combinations(poses, 2) if error)
        return self.answer(Arranged(poses, bars))

    def begin(self, *places, robots=(), error=0):
        """With the figures taking turns in the order given."""
        return self.deploy(*places, robots=robots, error=error).roll(*range(1, len(places) + 1))


def duel(gap, robots=(), options=None, **stats):
    """A at the origin is to act; B lies along x."""
    return Table(figure("A", 0, **stats), figure("B", 1), **options or {}).begin(0, gap + 2, robots=robots)


def apps_turn(table, roll=19):
    """With every roll the same."""
    turn = table.battle.turn
    while table.battle.turn == turn and not isinstance(table.question, Finished):
        if isinstance(table.question, Roll):
            table.roll(roll)
        else:
            table.answer(best_play(table.referee, table.position, Random(0)))
    return table
