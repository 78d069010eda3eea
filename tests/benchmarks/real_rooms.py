"""Are the error bars true on real photographs? Measures robot-contest arenas whose markers' places are known.

python -m tests.benchmarks.real_rooms FOLDER

The photographs belong to others. FOLDER holds a clone of each repository below, named `owner+name`.
"""

import math
import subprocess
import sys
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from calibration import Layout, MarkerSpec, SurveyError, survey_picture

MM_PER_INCH = 25.4
TRUTH_TOLERANCE = 0.002  # nobody has put a tape on these prints


class Arena(NamedTuple):
    repository: str
    commit: str
    folders: tuple[str, ...]
    dictionary: str
    side_mm: float
    centres_mm: dict[int, tuple[float, float]]  # from the contest's rules, or the arena's print file


ARENAS = (
    Arena(
        "abadiet/Vision-CDFR",
        "c0de5b13a0bc9ef6e41c5f4bb90f76f57bf7f699",
        ("resources/camera",),
        "DICT_4X4_50",
        100,
        {20: (600, 1400), 21: (2400, 1400), 22: (600, 600), 23: (2400, 600)},
    ),
    Arena(
        "ivan-korniichuk/Eurobot-2024",
        "655192d14cce14a6a96c7dffb79bae33daeb7192",
        ("python",),
        "DICT_4X4_100",
        100,
        {20: (750, 500), 21: (2250, 500), 22: (750, 1500), 23: (2250, 1500)},
    ),
    Arena(
        "Loki-Silvres/Hologlyph-Bots",
        "cb8dfbd708c5cff6ab7a6a62aad68220e23ed799",
        ("Arena photos/arena_on_floor.jpeg", "cam_calibration_640x480"),
        "DICT_4X4_1000",
        120,
        {8: (0, 0), 10: (2080, 0), 12: (2080, 2080), 4: (0, 2080)},
    ),
)


def photographs(arena, folder):
    clone = folder / arena.repository.replace("/", "+")
    git = ("git", "--git-dir", min(clone.rglob("HEAD"), key=lambda path: len(path.parts)).parent)
    listing = subprocess.check_output([*git, "ls-tree", "-rz", "--name-only", arena.commit, *arena.folders])
    for name in listing.decode().split("\0"):
        if name.endswith((".jpg", ".jpeg", ".png")):
            data = subprocess.check_output([*git, "show", f"{arena.commit}:{name}"])
            yield cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)


def true_inches(arena, ends):
    return math.dist(*(arena.centres_mm[end] for end in ends)) / MM_PER_INCH


def distances(survey, arena, tapes):
    """The error and the error bar of each one that was not taped, as shares of its length."""
    rows = {marker: row for row, marker in enumerate(survey.places)}
    for a, b in set(combinations(sorted(rows), 2)) - tapes.keys():
        span = np.subtract(*((survey.places[end].x, survey.places[end].y) for end in (a, b)))
        jacobian, true = np.zeros((len(rows), 3)), true_inches(arena, (a, b))
        jacobian[[rows[a], rows[b]], :2] = np.outer([1, -1], span / math.hypot(*span))
        sigma = math.sqrt(jacobian.ravel() @ survey.covariance @ jacobian.ravel())
        yield abs(math.hypot(*span) / true - 1), 1.96 * sigma / true


def study(arena, picture):
    """Without a tape, and then with one across the longest span. None if it cannot be measured."""
    markers = dict.fromkeys(arena.centres_mm, MarkerSpec(arena.side_mm / MM_PER_INCH, anchor=True))
    try:
        plain = survey_picture(picture, Layout(markers, arena.dictionary))
        longest = max(combinations(sorted(plain.places), 2), key=lambda ends: true_inches(arena, ends))
        tapes = {longest: true_inches(arena, longest)}
        taped = survey_picture(picture, Layout(markers, arena.dictionary, tapes))
    except SurveyError:
        return None
    return [*distances(plain, arena, {})], [*distances(taped, arena, tapes)]


def report(name, results):
    plain, taped = zip(*filter(None, results), strict=True)
    errors, bars = np.concatenate(plain).T
    print(
        f"| {name} | {len(plain)} of {len(results)} | {np.quantile(errors, 0.95):.2%} "
        f"| {np.quantile(np.concatenate(taped)[:, 0], 0.95):.2%} | {np.median(bars):.2%} "
        f"| {np.mean(errors <= np.hypot(bars, TRUTH_TOLERANCE)):.0%} |",
        flush=True,
    )


def main(folder):
    print("| Photographs | Measured | Error p95 | With a tape | Median error bar | Inside it |")
    print("|---|---|---|---|---|---|")
    everything = []
    for arena in ARENAS:
        results = [study(arena, picture) for picture in photographs(arena, Path(folder))]
        report(arena.repository, results)
        everything += results
    report("**All**", everything)


if __name__ == "__main__":
    main(*sys.argv[1:])
