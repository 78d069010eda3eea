"""The whole app: how smooth it is while it measures, and whether it lasts an evening.

    python -m tests.benchmarks.app [smoothness] [evening] [three-1080p] [three-4k]

It needs the `benchmark` dependency group. Frames are drawn by the real window code, with no display.
"""

import itertools
import multiprocessing
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does

from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import av
import cv2
from av.video.reformatter import VideoReformatter

from companion.core.commands import Drag, Request
from companion.geometry.pose import Pose
from companion.tracking.output import TrackerOutput
from companion.tracking.sources.live import LiveSource
from companion.tracking.watching.allocator import give_pictures_back
from companion.tracking.watching.watchers import LiveWatcher
from companion.virtual.clips import Clip
from companion.virtual.render import render
from tests.benchmarks.memory import megabytes, sampled_megabytes
from tests.benchmarks.tracking_rig import CAMERAS, three_cameras, views
from tests.ui import films

FRAME_S = 1 / 15
EVENING_FRAMES = 50_000
FRAMES_A_TURN = 250
FRAMES_A_PICTURE, RESTS = 12, 6
missed = []


def start_app(folder, **options):
    # Imported here because the measuring process imports this module too, and must not open a window.
    from tests.ui.driver import Driver

    return Driver(folder, **options)


def check(name, value, bar):
    print(f"{'ok  ' if value <= bar else 'MISS'} {name}: {value:.3g} (at most {bar:g})", flush=True)
    if not value <= bar:
        missed.append(name)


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
    check("memory of the app and its measuring process, MB", megabytes(), 500)
    app.close()


class Idle:
    tracked = TrackerOutput()

    def latest(self):
        return self.tracked

    def close(self):
        pass


class Recording:
    """A feed that decodes the same JPEGs over and over, as a network camera's are decoded."""

    name, camera_id, cure = "Recording", None, ""

    def __init__(self, jpegs):
        self._jpegs, self.properties = jpegs, {}

    def pictures(self):
        codec, reformatter = av.CodecContext.create("mjpeg", "r"), VideoReformatter()
        for jpeg in itertools.cycle(self._jpegs):
            for _ in range(FRAMES_A_PICTURE):
                time.sleep(FRAME_S)
                (frame,) = codec.decode(av.Packet(jpeg))
                yield reformatter.reformat(frame, format="bgr24").to_ndarray()


def recorded(size_px):
    """The table, and each camera's pictures: at rest, with a toy in hand, and with that toy moved."""
    scene, others = three_cameras(size_px)
    figure = scene.figures[0]
    clip = Clip(scene).carry(figure.marker, figure.centre.ahead(4))
    moments = [views(now, others) for now in (scene, clip.scenes[len(clip.scenes) // 2], clip.now)]
    quality = (cv2.IMWRITE_JPEG_QUALITY, 85)
    return scene.table, [
        [cv2.imencode(".jpg", render(view), quality)[1] for view in own] for own in zip(*moments, strict=True)
    ]


def cameras(folder, size_px):
    """In a battle, three streams are decoded, measured and drawn until a toy has rested six times."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:  # with its memory
        table, films_of = pool.submit(recorded, size_px).result()
    fighters = (replace(toy, shape=own.shape) for toy, own in zip(films.TOYS, table.toys, strict=False))
    table = replace(table, toys=(*fighters, *table.toys[len(films.TOYS) :]))
    with sampled_megabytes() as sizes:
        app = start_app(
            folder,
            watch=LiveWatcher,
            table_flag=films.table_file(folder, table),
            camera_flag="0",
            more_camera_flags=("1", "2"),
            open_source=lambda name: LiveSource(Recording(films_of[int(name)])),
            background=ThreadPoolExecutor(1),
        )
        app.tap("Transformers D20")
        app.tap("Start")
        marker = table.toys[0].shape.marker

        def has_rested(_):
            reading = app.play.tracked.snapshot.readings.get(marker)
            return reading and len(reading.rests) >= RESTS

        frames(app, lambda _: time.sleep(FRAME_S), has_rested)
    check("cameras that were left out", CAMERAS - len(app.play.tracked.pictures), 0)
    check(f"peak memory of the app with three {size_px[1]}p cameras, MB", max(sizes), 700)
    app.close()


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
        sizes.append(megabytes())
    tenth = len(sizes) // 10
    check(f"memory over {EVENING_FRAMES:,} frames and {len(sizes)} turns, MB", max(sizes), 500)
    check("its last tenth over its second tenth", max(sizes[-tenth:]) / max(sizes[tenth : 2 * tenth]), 1.05)
    check("waits at rest after which anything needed redrawing", idle_redraws, 0)
    app.close()


PARTS = {
    "smoothness": smoothness,
    "evening": evening,
    "three-1080p": partial(cameras, size_px=(1920, 1080)),
    "three-4k": partial(cameras, size_px=(3840, 2160)),
}

if __name__ == "__main__":
    if len(parts := sys.argv[1:] or list(PARTS)) > 1:  # each in a process that no other has swollen
        sys.exit(max(subprocess.call([sys.executable, "-m", __spec__.name, part]) != 0 for part in parts))
    give_pictures_back()  # as the app does when it starts
    with tempfile.TemporaryDirectory() as data:
        PARTS[parts[0]](Path(data))
    sys.exit(bool(missed))
