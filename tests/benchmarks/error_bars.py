"""Are the error bars true and tight? Measures seeded random tables from the virtual camera.

python -m tests.benchmarks.error_bars [TABLES_OF_EACH_KIND [ROOM ...]]
"""

import sys
from dataclasses import replace

import cv2
import numpy as np

from companion.virtual.random_tables import HOME_ROOMS, ODD_ROOMS, ROOMS, USUAL_ROOMS, random_scene
from tests.tracking.truth import gap_errors, measured

PROMISED = (0.92, 0.99)
PRINTER_SIGMA = 0.0005  # of its scale, at "actual size"
GROUPS = {"flat": USUAL_ROOMS, "home": HOME_ROOMS, "odd": ODD_ROOMS}


def study(name, seed):
    """The errors, their stated uncertainties, and the share of figures found."""
    # Eight figures each, so that every table counts the same. One table in five states no heights.
    room = replace(ROOMS[name], figures=8, heights_stated=seed % 5 != 0)
    room = replace(room, print_scale=np.random.default_rng(seed).normal(1, PRINTER_SIGMA))
    scene = random_scene(seed, replace(room, anchors=(3, 10)) if name in USUAL_ROOMS else room)
    snapshot = measured(scene, seed=seed)
    return *gap_errors(snapshot, scene), len(snapshot.readings) / len(scene.figures)


def report(name, results):
    """True when the error bars are neither too narrow nor too wide."""
    errors, stated, found = zip(*results, strict=True)
    errors, stated = np.concatenate(errors), np.concatenate(stated)
    inside, usual = np.mean(errors <= stated), np.quantile(errors, 0.95)
    print(
        f"| {name} | {np.mean(found):.1%} | {usual:.3f} in | {errors.max():.2f} in "
        f"| {np.median(stated):.3f} in | {inside:.1%} |",
        flush=True,
    )
    return PROMISED[0] <= inside <= PROMISED[1]


def main(tables="20", *names):
    cv2.setNumThreads(1)
    print("| Tables | Figures found | Error p95 | Worst | Median error bar | Inside it |")
    print("|---|---|---|---|---|---|")
    everything = []
    for group, rooms in GROUPS.items():
        together = []
        for name in (name for name in rooms if name in names or not names):
            results = [study(name, seed) for seed in range(int(tables))]
            report(f"`{name}`", results)
            together += results
        if together:
            report(f"**All {group}**", together)
        everything += together
    return not report("**All**", everything)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
