"""Under any mix of accidents, every ruling agrees with where the toys truly are, or is a close call."""

from collections import Counter
from random import Random

import pytest

from companion.core.commands import ConfirmMove, History, PickOption, Request
from companion.core.session import Late
from companion.games.answers import Chose, Rolled
from companion.games.transformers.ranges import Band, rule_on
from companion.geometry.footprint import Placed
from companion.geometry.pose import Pose, Transform, path_length
from tests.core.scripted import ENTRANTS, PLACES, SIGMA, Scripted
from tests.tiers import slow

FOOTPRINTS = {entrant.id: entrant.footprint for entrant in ENTRANTS}
LIMITS = (1, 12, 18, 30)  # at which a ruling changes
NOISE = SIGMA  # the most that a reading is out each way, which keeps every gap inside its error bar
STEPS = 250


class Room:
    """Knows where the toys truly are. The core is told only what a camera could tell it."""

    def __init__(self, folder, seed):
        self.rng, self.true, self.checked = Random(seed), dict(PLACES), Counter()
        self.table = Scripted(folder, auto_dodge=False, photos=False).begin()
        self.untold = set()  # toys that have moved since the camera last saw them
        self.earlier = []  # prompts that have gone

    def gap(self, a, b):
        return Placed(FOOTPRINTS[a], self.true[a]).gap_to(Placed(FOOTPRINTS[b], self.true[b]))

    def read(self, piece):
        x, y = self.true[piece].point.stepped(self.rng.uniform(0, 360), self.rng.uniform(0, NOISE))
        return Pose(x, y, self.true[piece].heading)

    def set_down(self, piece, pose):
        self.true[piece] = pose
        self.untold |= {piece} if self.table.trouble else set()
        self.table.put(piece, self.read(piece))

    def near_a_limit(self, piece):
        """Where rulings are hardest."""
        enemy = self.rng.choice("BC") if piece == "A" else "A"
        bearing, limit = self.true[enemy].point.bearing_to(self.true[piece].point), self.rng.choice(LIMITS)
        step = limit + self.rng.uniform(-0.9, 0.9) - self.gap(piece, enemy)
        return Pose(*self.true[piece].point.stepped(bearing, step), self.true[piece].heading)

    def carry(self):
        piece = self.table.battle.active if self.rng.random() < 0.8 else self.rng.choice("ABC")
        place, end = self.table.battle.figure(piece).pose, self.near_a_limit(piece)
        direct = not self.table.session.play.tracks[piece].rests and self.true[piece].distance_to(place) < 0.1
        route = [Pose(end.x + 5, end.y + 4, end.heading)] * self.rng.randrange(2) + [end]
        charged = []
        for pose in route:
            self.table.carry(piece, Pose(pose.x + 1, pose.y - 2))
            if self.rng.random() < 0.1:
                self.table.unplug()
            self.set_down(piece, pose)
            move = self.table.situation.move
            charged += [pose] * (pose is end or not (move and move.refusal))
        if direct and not self.table.trouble and move and move.binding and move.answer.piece == piece:
            assert path_length([place, *move.answer.legs]) == pytest.approx(
                path_length([place, *charged]), abs=0.2
            )
            self.checked["moves"] += 1

    def nudge(self):
        piece = self.rng.choice("ABC")
        place = self.table.battle.figure(piece).pose
        self.set_down(
            piece,
            Pose(*place.point.stepped(self.rng.uniform(0, 360), self.rng.uniform(0, 0.93)), place.heading),
        )

    def cover(self):
        self.table.change(self.rng.choice("ABC"), seen=self.rng.random() < 0.5)

    def knock(self):
        """The tracker follows it, and every reading is a little different."""
        for piece in "ABC":
            self.table.change(piece, pose=self.table.table_from_board.pose(self.read(piece)))

    def lose_camera(self):
        self.table.unplug()

    def regain_camera(self):
        self.table.trouble, self.untold = "", set()
        self.table.show()

    def restart(self):
        self.table.trouble, self.untold = "", set()
        frame = Transform(self.rng.uniform(-9, 9), self.rng.uniform(-9, 9), self.rng.uniform(0, 360))
        self.table.survey({piece: self.read(piece) for piece in "ABC"}, frame)

    def undo(self):
        if self.table.battle.turn > 1:
            self.table.gesture(self.rng.choice(list(History)))

    def answer_late(self):
        if self.earlier:
            revision, before = self.rng.choice(self.earlier[-3:]), self.table.match.revision
            with pytest.raises(Late):
                self.table.session.reply(
                    revision, self.rng.choice([Chose("end"), ConfirmMove(), Request.ROLL_FOR_ME])
                )
            assert self.table.match.revision == before
            self.checked["late"] += 1

    def play(self):
        """As players who follow the outlines and always miss, so that the battle never ends."""
        table, prompt, before = self.table, self.table.prompt, self.table.match.revision
        offered = [action for action in (*prompt.actions, *prompt.move_actions) if not action.barred]
        if prompt.after_move and self.untold:
            return
        if prompt.roll and (not offered or self.rng.random() < 0.7):
            table.reply(Rolled((19,)))
        elif table.action("Confirm the move") in offered and not self.untold:
            table.tap("Confirm the move")
        elif ghosts := table.situation.ghosts:
            piece = self.rng.choice(sorted(ghosts))
            self.set_down(piece, ghosts[piece].pose)
        elif choices := [a for a in offered if getattr(a.reply, "key", "draw") not in ("draw", "transform")]:
            table.reply(self.rng.choice([a for a in choices if not a.minor] or choices).reply)
        self.earlier += [prompt.revision] * (table.match.revision != before)

    def check(self):
        table = self.table
        active = next(piece.id for piece in table.session.presentation.view.pieces if piece.active)
        assert not table.session.play.backend.search, "the anchors never moved"
        for stray in table.situation.strays:
            if stray.piece.id not in self.untold:
                assert self.true[stray.piece.id].distance_to(stray.piece.pose) > 0.9, (
                    "an untouched toy strayed"
                )
        for action in table.prompt.actions if not self.untold else ():
            verb, _, target = (
                action.reply.key.partition(":")
                if isinstance(action.reply, Chose | PickOption)
                else ("", "", "")
            )
            if verb == "shoot" and table.match.position.state.pair(active, target).called is None:
                self.check_shot(action, rule_on(self.gap(active, target)))

    def check_shot(self, action, truth):
        if "close call" in action.detail:
            self.checked["close calls"] += 1
        elif "void" in action.detail:
            assert action.barred and truth.band is not Band.RANGED
            self.checked["voids"] += 1
        elif not action.barred:
            assert truth.band is Band.RANGED
            assert (
                (f", −{-truth.modifier} at" in action.detail) if truth.modifier else "−" not in action.detail
            )
            self.checked["shots"] += 1


ACCIDENTS = {
    Room.play: 10,
    Room.carry: 3,
    Room.nudge: 4,
    Room.cover: 1,
    Room.knock: 1,
    Room.lose_camera: 0.3,
    Room.regain_camera: 2,
    Room.restart: 1,
    Room.undo: 1,
    Room.answer_late: 1,
}


@pytest.mark.parametrize(("rooms", "least_of_each"), [(3, 5), slow(12, 20)])
def test_every_ruling_is_true_or_a_close_call(tmp_path, rooms, least_of_each):
    checked = Counter()
    for seed in range(rooms):
        room = Room(tmp_path / str(seed), seed)
        for accident in room.rng.choices(list(ACCIDENTS), ACCIDENTS.values(), k=STEPS):
            accident(room)
            room.check()
        checked += room.checked
    assert min(checked[kind] for kind in ("shots", "voids", "close calls", "moves", "late")) >= least_of_each
