"""The tracker's accuracy and cost, beside the usual recipes on the same frames, on one core.

    python -m tests.benchmarks.tracking [play] [video] [scale] [screen] [memory] [solver]

It needs the `benchmark` dependency group. Costs are CPU time, with rendering left out.
"""

import itertools
import math
import sys
import time
from collections import defaultdict
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import cv2
import numpy as np
import psutil

from calibration.least_squares import levenberg_marquardt
from companion.geometry.pose import Pose
from companion.geometry.table import Shape, Toy
from companion.tracking.frames import Frame
from companion.tracking.tracker import Tracker
from companion.tracking.videos import VideoFile
from companion.tracking.watch import LiveWatcher, SteppedWatcher
from companion.virtual.clips import Clip
from companion.virtual.random_tables import ROOMS, any_room, random_scene
from companion.virtual.render import render
from companion.virtual.scene import Surface
from tests.benchmarks.tracking_rivals import DICTIONARY, Rivals, scipy_solver, stock_detector
from tests.tracking.truth import gap_errors, small_scene

RIVALS_EVERY = 5  # frames; what they cost does not depend on the frame before
SETTLE_FRAMES = 8
MEMORY_FRAMES = 50_000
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
    check("a frame of play, in stock detections", np.mean(costs["Tracker"]) / stock, 1 / 3)
    check(
        "the same, with the first calibration counted in", np.mean([first, *costs["Tracker"]]) / stock, 1 / 3
    )
    check("a frame at rest, in stock detections", np.mean(at_rest) / stock, 1 / 8)
    check("the first calibration, in stock detections", first / stock, 100)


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
    watcher, megabytes, outputs, last = SteppedWatcher(Loop(pictures), scene.table), [], 0, None
    for number in range(MEMORY_FRAMES):
        output = watcher.step()
        outputs, last = outputs + (number % 500 > 30 and output is not last), output
        if number % 1000 == 999:
            megabytes.append(psutil.Process().memory_info().rss / 1e6)
    check(f"memory over {MEMORY_FRAMES:,} frames, MB", max(megabytes), 500)
    check("its growth after the first 5,000, MB", megabytes[-1] - megabytes[4], 5)
    check("new outputs while nothing changed", outputs, 0)


PARTS = {
    "memory": for_an_evening,
    "play": against_the_rivals,
    "video": on_a_smooth_video,
    "scale": as_it_grows,
    "screen": while_calibrating,
    "solver": against_scipy,
}

if __name__ == "__main__":
    cv2.setNumThreads(1)
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
    sys.exit(bool(missed))
