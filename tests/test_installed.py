"""The `companion` command from another folder, in a real window. CI also runs this on the built wheel."""

import json
import os
import subprocess
import sys
import time
from contextlib import closing

import numpy as np
import pytest
from PIL import ImageGrab
from scipy import ndimage

from companion.games.answers import Rolled
from companion.match.match import Match
from companion.storage.errors import FileProblem
from tests.tools import running, x_display

COMMAND = (
    [os.environ["COMPANION_COMMAND"]]
    if "COMPANION_COMMAND" in os.environ
    else [sys.executable, "-m", "companion"]
)
ACCENT, RED, BLUE = (0x5C, 0xE1, 0xE6), (0xFF, 0x7A, 0x70), (0x6F, 0xA8, 0xFF)
PATIENCE_S = 90


def run(folder, *arguments):
    environment = os.environ | {"COMPANION_DATA": str(folder / "data")}
    return subprocess.run(
        [*COMMAND, *arguments], cwd=folder, env=environment, capture_output=True, text=True, check=True
    )


def test_it_measures_its_sample(tmp_path):
    assert json.loads(run(tmp_path, "measure", "--json").stdout)["pairs"]


@pytest.mark.slow
@pytest.mark.parametrize("game", ["transformers", "tanks", "doom", "formula-x"])
def test_it_simulates_saves_and_reports_each_game(tmp_path, game):
    run(tmp_path, "simulate", game, "--matches", "1", "--seed", "1", "--save", "saved")
    run(tmp_path, "replay", str(next((tmp_path / "saved").iterdir())), "--report", "report.html")
    assert "<svg" in (tmp_path / "report.html").read_text(encoding="utf-8")


@pytest.mark.slow
def test_it_prints_the_kit(tmp_path):
    run(tmp_path, "print", "--out", "kit.pdf")
    assert (tmp_path / "kit.pdf").read_bytes().startswith(b"%PDF")


class Desk:
    """Knows the app only as a person would: by what is on the screen, and by what it has saved."""

    def __init__(self, environment, data):
        self.environment, self.data = environment, data

    def until(self, found):
        deadline = time.monotonic() + PATIENCE_S
        while not (result := found()):
            if time.monotonic() > deadline:
                ImageGrab.grab(xdisplay=self.environment["DISPLAY"]).save(self.data / "stuck.png")
                pytest.fail(f"Gave up waiting: see {self.data / 'stuck.png'}")
            time.sleep(0.3)
        return result

    def patches(self, colour, least_width, least_height):
        """The middle of each patch of this colour, from the top down."""
        pixels = np.asarray(ImageGrab.grab(xdisplay=self.environment["DISPLAY"]).convert("RGB"), int)
        regions = ndimage.find_objects(ndimage.label(np.abs(pixels - colour).max(axis=2) < 12)[0])
        return [
            ((x.start + x.stop) // 2, (y.start + y.stop) // 2)
            for y, x in regions
            if x.stop - x.start >= least_width and y.stop - y.start >= least_height
        ]

    def mouse(self, *steps):
        for step in steps:
            subprocess.run(["xdotool", *map(str, step)], env=self.environment, check=True)
            time.sleep(0.2)

    def click(self, at):
        self.mouse(("mousemove", *at), ("click", 1))

    def press_the_bright_button(self, until):
        def pressed():
            if not until() and (buttons := self.patches(ACCENT, 150, 40)):
                self.click(buttons[0])
                time.sleep(1)
            return until()

        self.until(pressed)

    def saved(self, question):
        """Asks something of the saved match, if there is one that can be read just now."""
        try:
            with closing(Match.open(next(self.data.glob("matches/*.match")))) as match:
                return question(match)
        except (StopIteration, FileProblem):
            return None


def moves(match):
    return [event.measured for event in match.recent_events(20) if event.kind == "move"]


@pytest.mark.slow
def test_a_turn_is_played_with_the_mouse_in_a_real_window(tmp_path):
    with x_display(1280, 840) as environment, (tmp_path / "errors").open("w") as errors:
        environment["COMPANION_DATA"] = str(tmp_path / "data")
        desk = Desk(environment, tmp_path / "data")
        with running(COMMAND, cwd=tmp_path, env=environment, stderr=errors) as app:
            desk.until(lambda: desk.patches(ACCENT, 200, 40))
            desk.click((180, 400))  # the first game
            desk.until(lambda: desk.patches(RED, 200, 4))  # the bar of the Red side's worth
            # Each step of the way to the first turn has one bright button.
            desk.press_the_bright_button(
                until=lambda: desk.saved(lambda match: getattr(match.question, "mover", None))
            )
            assert isinstance(desk.saved(lambda match: match.entry.answer), Rolled)

            side = desk.saved(lambda match: match.question.side)
            colour = (RED, BLUE)[side]
            x, y = desk.until(
                lambda: [at for at in desk.patches(colour, 72, 18) if at[0] < 920 and at[1] < 700]
            )[0]
            y -= 34  # from the bright name of the figure whose turn it is, up to the figure
            inward = 1 if x < 460 else -1
            desk.mouse(("mousemove", x, y), ("mousedown", 1))
            desk.mouse(*(("mousemove", x + inward * step, y) for step in (20, 40, 60)), ("mouseup", 1))
            desk.press_the_bright_button(until=lambda: desk.saved(moves))  # the roll confirms the move

            assert desk.saved(moves) == [pytest.approx(7.6, abs=0.5)]
        assert app.returncode == 0
    assert "Traceback" not in (tmp_path / "errors").read_text()
