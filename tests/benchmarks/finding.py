"""How many spoilt markers are found, how well they are placed, and how many false ones come with them.

python -m tests.benchmarks.finding [closeups] [rooms] [clutter] [wide]
"""

import sys
from collections import Counter

import cv2
import numpy as np

from calibration import Layout, MarkerSpec
from calibration.pattern import fit_pattern
from calibration.recovery import recover_markers
from calibration.search import detect_markers
from companion.geometry.kit import FIRST_WIDE_MARKER
from companion.geometry.table import Table
from companion.setup.enrolment import with_spares
from companion.tracking.tracker import layout_of
from companion.virtual.random_tables import ROOMS, random_scene
from companion.virtual.render import render
from tests.calibration.clutter import KINDS, clutter
from tests.calibration.spoiling import EVERY_MARKER, close_up, size_error
from tests.tracking.truth import sheets

CLOSE_UPS, TABLES, CLUTTERED = (range(5000, 5000 + count) for count in (400, 20, 50))


def heading(*columns):
    print("\n| " + " | ".join(columns) + " |\n" + "|---" * len(columns) + "|")


def score(cases):
    """Each case is a picture, its layout, the true corners of every marker, and the markers that count."""
    counts, errors = Counter(), []
    for picture, layout, truth, counted in cases:
        detected = detect_markers(picture, layout)
        counts["all"] += len(counted)
        for each in detected + recover_markers(picture, layout, detected):
            way = "detected" if each in detected else "recovered"
            if np.abs(truth.get(each.marker, np.inf) - each.corners).max() > each.side_px / 4:
                counts["wrongly", way] += 1
            elif each.marker in counted:
                counts[way] += 1
                fitted = fit_pattern(picture, each, layout.dictionary) or each
                errors.append(size_error(fitted, truth[each.marker]))
    sizes, deviations = np.abs(errors).reshape(-1, 2).T
    placed = f"{np.quantile(sizes, 0.95):.2f} px | {np.mean(sizes < 3 * deviations):.0%}" if errors else " | "
    return (
        f"{counts['all']} | {counts['detected'] / counts['all']:.1%} | {len(errors) / counts['all']:.1%} | "
        f"{counts['wrongly', 'detected']} + {counts['wrongly', 'recovered']} | {placed}"
    )


SCORES = ("Markers", "Detected", "Found in all", "Wrong", "Size error p95", "Within 3 sd")


def close_ups():
    heading("Close-up", *SCORES)
    for kind in ("sound", "putty", "aerial", "streak", "burnt", "shadow", "finger", "hand"):
        views = (close_up(seed, kind) for seed in CLOSE_UPS)
        cases = ((view.picture, EVERY_MARKER, {view.marker: view.corners}, {view.marker}) for view in views)
        print(f"| {kind} | {score(cases)} |", flush=True)


def table(room, seed):
    scene = random_scene(seed, room)
    papers = sheets(scene)
    truth = {marker: scene.camera.project(sheet.corners()) for marker, sheet in papers.items()}
    counted = {marker for marker, sheet in papers.items() if sheet.blemishes or not room.faults.blemish}
    return render(scene, seed), layout_of(scene.table), truth, counted


def rooms():
    heading("Room", *SCORES)
    for name in ("table", "corner", "aerial", "streak", "burnt", "dim"):
        print(f"| {name} | {score(table(ROOMS[name], seed) for seed in TABLES)} |", flush=True)


def false_markers(layout=EVERY_MARKER, kinds=KINDS):
    heading("Clutter", "Pictures", "Falsely detected", "Falsely recovered")
    for kind in kinds:
        detected = recovered = 0
        for seed in CLUTTERED:
            picture = clutter(kind, seed)
            found = detect_markers(picture, layout)
            detected += len(found)
            recovered += len(recover_markers(picture, layout, found))
        print(f"| {kind} | {len(CLUTTERED)} | {detected} | {recovered} |", flush=True)


def wide_dictionary():
    """With every number that set-up listens for."""
    listening = layout_of(with_spares(Table(), 1))
    wide = Layout(dict.fromkeys(listening.markers, MarkerSpec(1)), listening.dictionary)
    newer = [marker for marker in wide.markers if marker >= FIRST_WIDE_MARKER]
    heading("Close-up", "Numbers", *SCORES)
    for kind in ("sound", "putty", "aerial", "streak", "finger"):
        for name, markers in (("under 100", range(100)), ("from 100", newer)):
            views = (close_up(seed, kind, markers=markers) for seed in CLOSE_UPS)
            cases = ((view.picture, wide, {view.marker: view.corners}, {view.marker}) for view in views)
            print(f"| {kind} | {name} | {score(cases)} |", flush=True)
    false_markers(wide, [kind for kind in KINDS if kind != "higher_numbers"])


PARTS = {"closeups": close_ups, "rooms": rooms, "clutter": false_markers, "wide": wide_dictionary}

if __name__ == "__main__":
    cv2.setNumThreads(1)
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
