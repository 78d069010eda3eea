"""The whole app: how smooth it is while it measures, and whether it lasts an evening.

    python -m tests.benchmarks.app [smoothness] [evening]

It needs the `benchmark` dependency group. Frames are drawn by the real window code, with no display.
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

import psutil

os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
os.environ["SDL_AUDIODRIVER"] = "dummy"

from concurrent.futures import ThreadPoolExecutor

from companion.core.commands import Drag, Request
from companion.geometry.pose import Pose
from companion.tracking.output import TrackerOutput
from companion.tracking.watch import LiveWatcher
from tests.ui import films

FRAME_S = 1 / 15
EVENING_FRAMES = 50_000
FRAMES_A_TURN = 250


def start_app(folder, **options):
    # Imported here because the measuring process imports this module too, and must not open a window.
    from tests.ui.driver import Driver

    return Driver(folder, **options)


def check(name, value, bar):
    print(f"{'ok  ' if value <= bar else 'MISS'} {name}: {value:.3g} (at most {bar:g})", flush=True)


def waiting_for_a_core_s():
    return (
        int(Path("/proc/thread-self/schedstat").read_text().split()[1]) / 1e9
        if sys.platform == "linux"
        else 0
    )


def frames(app, each, until):
    """How long each took, less any time for which other programs had the cores."""
    lengths = []
    while not until(lengths):
        start, waited = time.perf_counter(), waiting_for_a_core_s()
        each(len(lengths))
        app.wait(FRAME_S)
        app.draw()
        lengths.append(time.perf_counter() - start - (waiting_for_a_core_s() - waited))
        time.sleep(1 / 60)
    return lengths


def smoothness(folder):
    """A figure is dragged throughout, so that every frame has the same to draw."""
    watchers = iter([lambda *_: Idle(), LiveWatcher])
    app = start_app(
        folder,
        watch=lambda source, table: next(watchers)(source, table),
        table_flag=films.table_file(folder),
        camera_flag="Webcam",
        open_source=lambda _: films.two_toys().camera(),
        background=ThreadPoolExecutor(1),
    )
    app.tap("Transformers D20")
    app.tap("Start")
    session = app.services.session

    def drag(number):
        session.gesture(Drag("starscream", Pose(-40 + number % 200 / 4, 10)))

    frames(app, drag, lambda lengths: len(lengths) == 20)
    ordinary = statistics.median(frames(app, drag, lambda lengths: len(lengths) == 100))
    app.services.tracking.release()
    calibrating = frames(app, drag, lambda _: app.play.tracked.top_down)
    session.reply(session.presentation.prompt.revision, Request.WITHOUT_CAMERA)
    frames(app, drag, lambda _: app.play.tracked.top_down)
    virtual = frames(app, drag, lambda lengths: len(lengths) == 200)
    print(f"An ordinary frame, with no picture: {ordinary * 1000:.1f} ms")
    check("the longest frame during the first calibration, in ordinary ones", max(calibrating) / ordinary, 3)
    print(f"A drag on the virtual table: {statistics.median(virtual) / ordinary:.2f} ordinary ones")
    check("the longest frame of that drag, in its median ones", max(virtual) / statistics.median(virtual), 3)
    processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
    check("memory of the app and its measuring process, MB", sum(megabytes(each) for each in processes), 500)
    app.close()


class Idle:
    tracked = TrackerOutput()

    def latest(self):
        return self.tracked

    def close(self):
        pass


def megabytes(process):
    """Counting a library that two processes share only once."""
    memory = process.memory_full_info()
    return getattr(memory, "pss", memory.rss) / 1e6


def evening(folder):
    """On the virtual table. Each turn is a move, and then a wait."""
    app = start_app(folder)
    for label in ("Transformers D20", "Start", "Start the battle", "1", "2", "3", "4"):
        app.tap(label)
    play, sizes, idle_redraws = app.play, [], 0
    while app.now_s < EVENING_FRAMES * FRAME_S:
        began_s = app.now_s
        if app.find("Play on"):
            app.tap("Play on")
        mover = play.match.question.mover
        app.drag_piece(
            mover,
            play.situation.toys[mover]
            .pose.ahead(-2 if play.match.entry.position.state.round % 2 else 2)
            .point,
        )
        app.tap("End turn")
        app.wait(8)
        app.draw()
        app.wait(FRAMES_A_TURN * FRAME_S - (app.now_s - began_s))
        idle_redraws += app.needs_drawing
        sizes.append(megabytes(psutil.Process()))
    tenth = len(sizes) // 10
    check(f"memory over {EVENING_FRAMES:,} frames and {len(sizes)} turns, MB", max(sizes), 500)
    check("its last tenth over its second tenth", max(sizes[-tenth:]) / max(sizes[tenth : 2 * tenth]), 1.05)
    check("waits at rest after which anything needed redrawing", idle_redraws, 0)
    app.close()


if __name__ == "__main__":
    for part in sys.argv[1:] or ("smoothness", "evening"):
        with tempfile.TemporaryDirectory() as data:
            {"smoothness": smoothness, "evening": evening}[part](Path(data))
