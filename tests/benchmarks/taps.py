"""Counts the taps of whole battles, played through the real screens under a rendered camera.

    python -m tests.benchmarks.taps [BATTLES]

The app's own tactics decide for both players, so they move, transform and change targets as it would.
Every touch counts, from "Start the battle" to the result. It prints its figure last, and exits 1 on a miss.
"""

import sys
import tempfile
from collections import Counter
from contextlib import ExitStack
from dataclasses import replace
from itertools import count
from pathlib import Path
from random import Random

import tests.conftest  # noqa: F401  (no display and no sound device)
from tests.ui.driver import Driver

# isort: split
from companion.games.catalogue import GAMES
from companion.geometry.pose import Pose
from companion.geometry.table import Shape, Table, Toy
from companion.match.picking_sides import line_up
from companion.tracking.alignment import fit_transform
from companion.ui.screens import playing
from companion.ui.widgets.basics import Tappable
from companion.virtual.table import VirtualTable
from firmware_bridge import PairedDie, Port
from tests.firmware_bridge.fake_die import FakeDie, Pty, until
from tests.ui.autoplay import on_the_pad, play_to_the_end
from tests.ui.screens.play.test_mats import Mat

MOST_TAPS_A_TURN = 2
BATTLES = 3
FLOOR = (120, 66)
MAT_GAMES = ("tanks", "doom", "formula-x")
A_NUMBER = "a die’s number"


class Counting(Driver):
    """Sorts every touch by the first words of the control under it."""

    def __init__(self, *arguments, **options):
        self.taps = Counter()
        super().__init__(*arguments, **options)

    def press(self, at):
        under_it = [each for each in self.widgets(Tappable) if each.collide_point(*each.to_widget(*at))]
        label = under_it[0].label if under_it else "the table"
        self.taps[A_NUMBER if label.isdigit() else " ".join(label.split()[:2])] += 1
        return super().press(at)


def usb_die(app, stack, folder, seed):
    rng = Random(seed)
    faces = (rng.randint(1, 20) for _ in count())
    pty = stack.enter_context(Pty(folder, FakeDie(faces, presses_itself=False)))
    app.services.dice.use(PairedDie(Port(pty.device)))

    def ticking(condition):
        until(lambda: condition() or app.shell.tick() or condition())

    def roll(app, _):
        match = app.play.match
        revision = match.revision
        ticking(lambda: app.services.dice.cue and pty.die.is_armed_by(app.services.dice.die))
        pty.write(*pty.die.press())
        ticking(lambda: match.revision > revision)
        app.wait(0.35)

    return roll


def battle(seed, *, usb):
    """Three a side, 7 ft apart. Gives the taps, and the number of turns."""
    game = GAMES["transformers"]
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        app = Counting(
            folder / "data", seed=seed, camera_flag="Webcam", open_source=lambda _: world.camera(paced=False)
        )
        stack.callback(app.close)
        recruits = game.recruits(app.services.house(game))[:6]
        entrants = [replace(each, side=(n + seed) % 2, mode_footprints={}) for n, each in enumerate(recruits)]
        toys = tuple(Toy(e.id, e.name, Shape(n + 1, 2.0, 3.0, e.footprint)) for n, e in enumerate(entrants))
        world = VirtualTable(Table(toys=toys), *FLOOR)
        places = {
            e.id: Pose(90 * e.side - 45, 12 * (n // 2 - 1), 180 * e.side) for n, e in enumerate(entrants)
        }
        for piece, pose in places.items():
            world.place(piece, pose)
        app.services.change_table(Table(toys=toys))
        app.services.change_settings(photos=False)
        playing.begin(app.shell, game, line_up(game, entrants))
        app.wait_until(lambda: app.find("Start the battle"))
        seen = [app.play.situation.toys[piece].pose.point for piece in places]
        world_from_board = fit_transform(seen, [pose.point for pose in places.values()])

        def hand(piece, pose):
            if pose:
                world.place(piece, world_from_board.pose(pose))
            else:
                world.remove(piece)

        play = app.play
        app.tap("Start the battle")
        play_to_the_end(app, seed, hand=hand, roll=usb_die(app, stack, folder, seed) if usb else on_the_pad)
        assert not any(track.by_finger for track in play.tracks.values()), "the camera saw it all"
        return app.taps, play.board.turn


def mat_game(key, seed):
    """The sample line-up on a printed mat, with both sides played by people."""
    game = GAMES[key]
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        app = Counting(folder, seed=seed, camera_flag="Webcam", open_source=lambda _: mat)
        stack.callback(app.close)
        app.services.change_settings(photos=False)
        options = {"length": "race", "pilots": "stock"} if key == "formula-x" else {}
        match = app.services.new_match(
            game, line_up(game, game.recruits(app.services.house(game)), (), options)
        )
        mat = Mat(printed=True, grid=match.view.grid)
        playing.enter(app.shell, match)
        play = app.play
        app.wait_until(lambda: play.backend.search is None)
        play_to_the_end(app, seed, hand=lambda piece, pose: mat.put(play.toys[piece].shape.marker, pose))
        return app.taps, play.board.turn


def taps_a_turn(title, results):
    taps, turns = sum((each for each, _ in results), Counter()), sum(turns for _, turns in results)
    numbers = taps.pop(A_NUMBER, 0)
    commonest = ", ".join(f"{label} {times}" for label, times in taps.most_common(5))
    print(f"{title}: {taps.total() / turns:.2f} a turn, over {turns} turns, besides {numbers} numbers")
    print(f"    {commonest}", flush=True)
    return taps.total() / turns, numbers


def main(battles):
    for key in MAT_GAMES:
        taps_a_turn(f"{GAMES[key].title}, which has no bar", [mat_game(key, 0)])
    own, _ = taps_a_turn("Your own die", [battle(seed, usb=False) for seed in range(battles)])
    usb, numbers = taps_a_turn("A USB die", [battle(seed, usb=True) for seed in range(battles, 2 * battles)])
    print(f"Taps a turn, the worse of the two (bar {MOST_TAPS_A_TURN}): {max(own, usb):.2f}")
    return int(max(own, usb) > MOST_TAPS_A_TURN or numbers > 0)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else BATTLES))
