"""The tracker's accuracy and cost, beside the usual recipes on the same frames, on one core.

    python -m tests.benchmarks.tracking [play] [kit] [video] [scale] [screen] [memory] [solver]
        [cameras] [evening]

It needs the `benchmark` dependency group. Costs are CPU time, with rendering left out.
"""

import itertools
import math
import multiprocessing
import os
import sys
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does

import cv2
import numpy as np

from calibration.least_squares import levenberg_marquardt
from companion.geometry.pose import Pose
from companion.geometry.table import Shape, Toy
from companion.tracking.frames import Frame
from companion.tracking.sources.videos import VideoFile
from companion.tracking.tracker import Tracker
from companion.tracking.watching.allocator import give_pictures_back
from companion.tracking.watching.watchers import LiveWatcher
from companion.virtual.clips import Clip
from companion.virtual.random_tables import ROOMS, any_room, random_scene
from companion.virtual.render import Renderer, render
from companion.virtual.scene import Surface
from tests.benchmarks.memory import megabytes
from tests.benchmarks.tracking_rig import CAMERAS, Rig, three_cameras, views
from tests.benchmarks.tracking_rivals import DICTIONARY, Rivals, scipy_solver, stock_detector
from tests.tracking.stepped_watcher import SteppedWatcher
from tests.tracking.truth import gap_errors, small_scene

RIVALS_EVERY = 5  # frames; what they cost does not depend on the frame before
SETTLE_FRAMES = 8
MEMORY_FRAMES = 50_000
PLAY_BAR = 1 / 6  # in stock detections
FULL_HD, UHD = (1920, 1080), (3840, 2160)
missed = []


def check(name, value, bar):
    print(f"{'ok  ' if value <= bar else 'MISS'} {name}: {value:.3g} (at most {bar:.3g})", flush=True)
    if not value <= bar:
        missed.append(name)


def timed(work, *arguments):
    start = time.thread_time()
    return work(*arguments), time.thread_time() - start


def table_scene(room=ROOMS["table"]):
    scene = random_scene(7, room)
    return replace(scene, table=replace(scene.table, dictionary=DICTIONARY))


def clear_place(scene, figure):
    """Ten inches or so from where it stands, and as far as can be from everything else."""
    others = [f.centre for f in scene.figures if f is not figure] + [card.pose for card in scene.anchors]
    places = [Pose(*figure.centre.point.stepped(bearing, 10), 40) for bearing in range(0, 360, 15)]
    in_view = (p for p in places if scene.camera.sees(np.array([[p.x, p.y, figure.marker_height]]), 150))
    return max(in_view, key=lambda place: min(map(place.distance_to, others)))


def play(scene):
    """Two moves, a covered figure, a knock and a dimmed lamp, in 13.6 s."""
    first, second, third = scene.figures[:3]
    clip = Clip(scene).wait(1.6).carry(first.marker, clear_place(scene, first), 1.7).wait(1.6)
    clip.cover(second.marker, seconds=1.8).wait(0.4).knock().wait(1.6).dim().wait(1.6)
    return clip.carry(third.marker, clear_place(clip.now, third), 1.7, hidden=True).wait(1.6)


def distance_errors(places, scene):
    found = [figure for figure in scene.figures if figure.marker in places]
    return [
        abs(math.dist(places[a.marker], places[b.marker]) - a.marker_pose.distance_to(b.marker_pose))
        for a, b in itertools.combinations(found, 2)
    ]


def against_the_rivals():
    clip, rivals = play(table_scene()), Rivals()
    tracker, costs, errors, at_rest = Tracker(clip.now.table), defaultdict(list), defaultdict(list), []
    for number, (scene, frame) in enumerate(zip(clip.scenes, clip.frames(), strict=True)):
        resting = number >= SETTLE_FRAMES and scene is clip.scenes[number - SETTLE_FRAMES]
        snapshot, cost = timed(tracker.step, frame)
        costs["Tracker"].append(cost)
        at_rest += [cost] * resting
        if number % RIVALS_EVERY == 0:
            results = {"Tracker": {marker: each.pose.point for marker, each in snapshot.readings.items()}}
            costs["stock"].append(timed(rivals.aruco, frame.pixels)[1])
            for name, rival in rivals.all.items():
                results[name], cost = timed(rival, frame.pixels, scene)
                costs[name].append(cost)
            for name, places in results.items():
                errors[name] += distance_errors(places, scene) * resting
    stock, first = np.mean(costs["stock"]), costs["Tracker"].pop(0)
    print("| Method | Distance error p95 | Cost of a frame | Against the stock detector |\n|---|---|---|---|")
    for name, error in errors.items():
        cost = np.mean(costs[name])
        print(f"| {name} | {np.quantile(error, 0.95):.2f} in | {cost * 1000:.1f} ms | {cost / stock:.2f} |")
    check("a frame of play, in stock detections", np.mean(costs["Tracker"]) / stock, PLAY_BAR)
    check(
        "the same, with the first calibration counted in",
        np.mean([first, *costs["Tracker"]]) / stock,
        PLAY_BAR,
    )
    check("a frame at rest, in stock detections", np.mean(at_rest) / stock, 1 / 20)
    check("the first calibration, in stock detections", first / stock, 100)


def with_the_kit():
    """The same play with the kit's dictionaries. Their codes agree up to 99, so the frames do for both."""
    clip = play(random_scene(7, ROOMS["table"]))
    small = clip.now.table
    wide = replace(small, dictionary="DICT_4X4_250")
    # The second topper of a pair is always missing, and so always sought.
    paired = (
        replace(toy, modes={"vehicle": replace(toy.shapes[0], marker=200 + number)})
        for number, toy in enumerate(wide.toys)
    )
    tables = {
        "DICT_4X4_100": small,
        "DICT_4X4_250": wide,
        "DICT_4X4_250 and pairs of toppers": replace(wide, toys=tuple(paired)),
    }
    trackers, costs = {name: Tracker(table) for name, table in tables.items()}, defaultdict(list)
    for number, frame in enumerate(clip.frames()):
        for name, tracker in trackers.items():
            own = replace(frame, pixels=frame.pixels.copy())  # or each would warm the cache for the next
            costs[name].append(timed(tracker.step, own)[1])
        for name in (small.dictionary, wide.dictionary) if number % RIVALS_EVERY == 0 else ():
            costs["stock", name].append(timed(stock_detector(name).detectMarkers, frame.pixels)[1])
    for name, table in tables.items():
        stock = np.mean(costs["stock", table.dictionary])
        check(f"a frame of play with {name}, in stock detections", np.mean(costs[name][1:]) / stock, PLAY_BAR)


def on_a_smooth_video():
    """A hard case for the ratio. Smooth wood, MPEG-4 and the kit's small dictionary make the stock detector
    quick, and a listed toy that is still in its box keeps the tracker searching.
    """
    scene = replace(random_scene(7, ROOMS["table"]), surface=Surface("wood", (140, 98, 58)))
    spare = min(set(range(90)) - {figure.marker for figure in scene.figures})
    table = replace(scene.table, toys=(*scene.table.toys, Toy("boxed", "Boxed", Shape(spare))))
    clip, tracker, stock = play(scene), Tracker(table), stock_detector(table.dictionary)
    with TemporaryDirectory() as folder, closing(VideoFile(clip.write(Path(folder, "play.mp4")))) as video:
        ours, theirs = np.transpose([
            (timed(tracker.step, frame)[1], timed(stock.detectMarkers, frame.pixels)[1])
            for frame in iter(video.read, None)
        ])  # fmt: skip
    print(
        f"On a smooth video a stock detection costs {theirs.mean() * 1000:.0f} ms, and a frame of play "
        f"{ours[1:].mean() / theirs.mean():.2f} of that: {ours.mean() / theirs.mean():.2f} with the first."
    )


def with_three_4k_cameras():
    """All that the app does between the decoder and the screen. Only the first camera is knocked."""
    scene, others = three_cameras(UHD)
    renderers, stock = [Renderer(seed) for seed in range(CAMERAS)], stock_detector(scene.table.dictionary)
    moments, ours = [views(now, others) for now in play(scene).scenes], []
    theirs = [[timed(stock.detectMarkers, render(view))[1] for view in moment] for moment in moments[::20]]
    give_pictures_back()
    with closing(Rig(scene.table)) as rig:
        for number, moment in enumerate(moments):
            pictures = [each.photograph(view) for each, view in zip(renderers, moment, strict=True)]
            ours.append(rig.cost_s([Frame(pixels, number / 15) for pixels in pictures]))
        output = rig.watcher.latest()
        still = [
            rig.cost_s([Frame(pixels, (number + later) / 15) for pixels in pictures])
            for later in range(1, 301)
        ]
    stock_s = np.mean(theirs, axis=0).min()
    print(f"A stock detection at 4K costs {stock_s * 1000:.0f} ms, in the quickest of the three views.")
    check("4K cameras that were left out", CAMERAS - len(output.pictures), 0)
    check("their worst gap error, in", gap_errors(output.snapshot, moments[-1][0])[0].max(), 0.06)
    check("a moment of play from all three, in stock detections of one", np.mean(ours[1:]) / stock_s, 1)
    check("the same, with starting up and the first calibration counted in", np.mean(ours) / stock_s, 1)
    check("a moment in which three phones have sent nothing new", np.mean(still[45:]) / stock_s, 1 / 30)


def against_scipy():
    """First calibrations of two tables of each kind, with each solver in turn in every fit."""
    solvers = {"ours": levenberg_marquardt} | {
        method: scipy_solver(method) for method in ("lm", "dogbox", "trf")
    }
    costs, errors = defaultdict(float), defaultdict(list)
    for seed in range(12):
        scene = random_scene(seed, replace(any_room(seed), figures=8))
        frame = Frame(render(scene, seed), 0)
        for name, solver in solvers.items():
            with (
                patch("calibration.patch.levenberg_marquardt", solver),
                patch("calibration.pattern.levenberg_marquardt", solver),
            ):
                snapshot, cost = timed(Tracker(scene.table).step, frame)
            costs[name] += cost
            errors[name] += gap_errors(snapshot, scene)[0].tolist()
    print("| Solver | Gap error p95 | Cost of a first calibration |\n|---|---|---|")
    for name, cost in costs.items():
        print(f"| {name} | {np.quantile(errors[name], 0.95):.3f} in | {cost / costs['ours']:.2f} |")


def as_it_grows():
    crowd = replace(ROOMS["crowd"], figures=8)
    pairs = {
        "4K over 1080p": (ROOMS["table"], replace(ROOMS["table"], size_px=(3840, 2160)), 4.5),
        "80 figures over 8": (crowd, ROOMS["crowd"], 10),
    }
    for name, (*rooms, bar) in pairs.items():
        scenes = [table_scene(room) for room in rooms]
        clips = [
            Clip(s).wait(0.7).carry(s.figures[0].marker, s.figures[0].centre.ahead(1), 0.7) for s in scenes
        ]
        trackers = [Tracker(scene.table) for scene in scenes]
        costs = np.array([
            [timed(tracker.step, frame)[1] for tracker, frame in zip(trackers, frames, strict=True)]
            for frames in zip(*(clip.wait(0.7).frames() for clip in clips), strict=True)
        ])  # fmt: skip
        check(f"{name}, first calibration", costs[0, 1] / costs[0, 0], bar)
        check(f"{name}, a frame of play", costs[1:, 1].sum() / costs[1:, 0].sum(), bar)


class Loop:
    """A camera that shows the same pictures over and over."""

    name, live = "Loop", True

    def __init__(self, pictures, pause_s=0.0):
        self._pictures, self._pause_s = enumerate(itertools.cycle(pictures)), pause_s

    def read(self):
        time.sleep(self._pause_s)
        number, pixels = next(self._pictures)
        return Frame(pixels, number / 15)

    def close(self):
        pass


def screen_frames(until):
    """Stands in for the screen, as Python that needs the GIL for 8 ms and then waits for the next frame.

    Gives each frame's length, less any time for which other programs had the cores.
    """
    lengths = []
    while not until(lengths):
        start, queued, busy_until = time.perf_counter(), queued_s(), time.thread_time() + 0.008
        while time.thread_time() < busy_until:
            sum(range(2000))
        time.sleep(0.008)
        lengths.append(time.perf_counter() - start - (queued_s() - queued))
    return lengths


def queued_s():
    if sys.platform != "linux":
        return 0
    return int(Path("/proc/thread-self/schedstat").read_text().split()[1]) / 1e9


def while_calibrating():
    scene = table_scene()
    camera = Loop([render(scene, seed) for seed in range(2)], 1 / 15)
    ordinary = np.median(screen_frames(lambda lengths: len(lengths) == 100))
    with closing(LiveWatcher(camera, scene.table)) as watcher:
        longest = max(screen_frames(lambda _: watcher.latest().top_down))
    check("the longest screen frame while calibrating, in ordinary ones", longest / ordinary, 3)


def for_an_evening():
    """At 960 x 540, with a move there and back and two knocks in every 1,000 frames."""
    scene = small_scene()
    figure = scene.figures[0]
    moved = Clip(scene).cut_to(scene.with_figure(figure.marker, centre=figure.centre.ahead(1))).knock().now
    pictures = [each for now in (scene, moved) for each in [render(now, seed) for seed in range(2)] * 250]
    watcher, sizes, outputs, last = SteppedWatcher(Loop(pictures), scene.table), [], 0, None
    for number in range(MEMORY_FRAMES):
        output = watcher.step()
        outputs, last = outputs + (number % 500 > 30 and output is not last), output
        if number % 1000 == 999:
            sizes.append(megabytes())
    check(f"memory over {MEMORY_FRAMES:,} frames, MB", max(sizes), 500)
    check("its growth after the first 5,000, MB", sizes[-1] - sizes[4], 5)
    check("new outputs while nothing changed", outputs, 0)


def three_cameras_for_an_evening():
    """At 1080p. Every frame is a new array, as a decoder's is, and every 250th brings a move and a knock."""
    scene, others = three_cameras(FULL_HD)
    figure = scene.figures[0]
    moved = Clip(scene.with_figure(figure.marker, centre=clear_place(scene, figure))).knock().now
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:  # with its memory
        moments = [list(pool.map(render, views(now, others))) for now in (scene, moved)]
    sizes = []
    give_pictures_back()
    with closing(Rig(scene.table)) as rig:
        for number in range(math.ceil(MEMORY_FRAMES / CAMERAS)):
            output = rig.step([Frame(pixels.copy(), number / 15) for pixels in moments[number // 250 % 2]])
            if number % 50 == 49:
                sizes.append(megabytes())
    tenth = len(sizes) // 10
    check("cameras that were left out at the end", CAMERAS - len(output.pictures), 0)
    check(f"memory over {MEMORY_FRAMES:,} frames from three cameras, MB", max(sizes), 700)
    check("its last tenth over its second tenth", max(sizes[-tenth:]) / max(sizes[tenth : 2 * tenth]), 1.05)


PARTS = {
    "memory": for_an_evening,
    "play": against_the_rivals,
    "kit": with_the_kit,
    "video": on_a_smooth_video,
    "scale": as_it_grows,
    "screen": while_calibrating,
    "solver": against_scipy,
    # Last, since they set the allocator as the app does, which would slow the stock detector.
    "cameras": with_three_4k_cameras,
    "evening": three_cameras_for_an_evening,
}

if __name__ == "__main__":
    cv2.setNumThreads(1)
    for part in sorted(sys.argv[1:] or PARTS, key=list(PARTS).index):
        PARTS[part]()
    sys.exit(bool(missed))
