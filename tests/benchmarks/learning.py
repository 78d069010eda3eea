"""Do the error bars shrink as play goes on, and stay true? Plays seeded matches under the virtual camera.

python -m tests.benchmarks.learning [MATCHES [ROOM ...]]
"""

import sys
from collections import defaultdict

import cv2
import numpy as np

from companion.tracking.frames import Frame
from companion.tracking.tracker import Tracker
from companion.virtual.clips import Clip
from companion.virtual.random_tables import ROOMS, random_scene, rearranged
from companion.virtual.render import render
from tests.tracking.truth import gap_errors

ROUNDS = 6


def shown(tracker, scene, seed, known_lens=None):
    """For long enough that every toy comes to rest."""
    pixels = render(scene, seed)
    return [tracker.step(Frame(pixels, time_s / 4, known_lens=known_lens)) for time_s in range(5)][-1]


def two_sittings(scene, seed):
    """The errors and error bars at each stage. The second sitting has the same lens over a new table."""
    tracker = Tracker(scene.table)
    yield "At the start", gap_errors(shown(tracker, scene, seed), scene)
    for turn in range(ROUNDS):
        scene = rearranged(scene, seed * ROUNDS + turn)
        snapshot = shown(tracker, scene, turn)
    yield "That last position, seen alone", gap_errors(shown(Tracker(scene.table), scene, turn), scene)
    yield f"After {ROUNDS} moves of each toy", gap_errors(snapshot, scene)
    scene = rearranged(Clip(scene).knock(3, 2).now, seed, anchors=True)
    for stage, lens in (("Next sitting, lens forgotten", None), ("Next sitting", tracker.view.lens)):
        yield stage, gap_errors(shown(Tracker(scene.table), scene, seed, lens), scene)


def main(matches="8", *rooms):
    cv2.setNumThreads(1)
    print("| Room | When | Error p95 | Median error bar | Inside it |\n|---|---|---|---|---|")
    for room in rooms or ("table", "curled", "carpet"):
        stages = defaultdict(list)
        for seed in range(int(matches)):
            for stage, results in two_sittings(random_scene(seed, ROOMS[room]), seed):
                stages[stage].append(results)
        for stage, results in stages.items():
            errors, stated = np.concatenate(results, axis=1)
            print(
                f"| {room} | {stage} | {np.quantile(errors, 0.95):.3f} in | {np.median(stated):.3f} in "
                f"| {np.mean(errors <= stated):.1%} |",
                flush=True,
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
