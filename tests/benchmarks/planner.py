"""Does the planner's accuracy agree with the virtual camera's? Renders its plans, and measures them.

python -m tests.benchmarks.planner [TABLES_OF_EACH_PLAN]
python -m tests.benchmarks.planner --fit

`--fit` prints the weights for `companion.planning.accuracy`. It shares no room and no seed with the check.
Name a folder in COMPANION_PICTURE_CACHE to keep the pictures between runs.
"""

import sys

import cv2
import numpy as np
from scipy.optimize import linprog

from companion.geometry.lengths import Units
from companion.planning import wording
from companion.planning.accuracy import Coefficients, expected_error, terms_of
from companion.planning.proposals import propose
from companion.planning.wish import PHONE, WEBCAM, Wish
from tests.planning.rooms import LIVING_ROOM, ON_SHELVES, TABLE, proposal, random_wish
from tests.planning.trials import trial

AGREES = (2 / 3, 3 / 2)  # measured over predicted, for each plan
PROMISED = (0.92, 0.98)  # the share of all gaps that are within their prediction
FIT_ROOMS = {1: range(130), 2: range(130, 170), 3: range(170, 182)}  # by the number of cameras
CHECK_ROOMS = {1: range(1000, 1006), 2: range(1006, 1008)}
FIRST_CHECK_SEED = 10_000
NAMED = (
    (Wish(LIVING_ROOM), "overhead"),
    (Wish(LIVING_ROOM), "strip"),
    (Wish(LIVING_ROOM), "lens"),
    (Wish(ON_SHELVES, (PHONE,)), "shelf"),
    (Wish(ON_SHELVES, (PHONE,)), "corner"),
    (Wish(TABLE), "overhead"),
    (Wish(ON_SHELVES, (PHONE, PHONE)), "2 cameras"),
    (Wish(LIVING_ROOM, (WEBCAM,) * 3), "3 cameras"),
)


def drawn(rooms):
    """For each room, in turn, one of its proposals that use every camera."""
    for cameras, seeds in rooms.items():
        for seed in seeds:
            offered = propose(random_wish(seed, cameras))
            if full := [each for each in offered if not each.needs and len(each.plan.cameras) == cameras]:
                yield seed, full[seed // 4 % len(full)]


def fit():
    """Quantile regression of the errors' logarithms, as the dual of its linear program."""
    terms, errors = [], []
    for seed, each in drawn(FIT_ROOMS):
        for table in range(2):
            errors += trial(each.plan, 2 * seed + table).errors.tolist()
            terms += [terms_of(each.plan)] * (len(errors) - len(terms))
    terms, logs = np.array(terms, float), np.log(np.add(errors, 1e-4))
    dual = linprog(-logs, A_eq=terms.T, b_eq=0.05 * terms.sum(axis=0), bounds=(0, 1))
    print(Coefficients(*(-dual.eqlin.marginals).round(2).tolist()), f"from {len(errors)} gaps")


def check(tables):
    """True when every plan agrees, and so do all together."""
    print("| Space | Plan | Play area | Toys found | Predicted | Measured p95 | Ratio |")
    print("|---|---|---|---|---|---|---|")
    proposals = [*(proposal(*each) for each in NAMED), *(each for _, each in drawn(CHECK_ROOMS))]
    shares, ratios = [], []
    for number, each in enumerate(proposals):
        plan, space = each.plan, each.plan.wish.space
        errors, found = zip(
            *(trial(plan, FIRST_CHECK_SEED + 100 * number + n) for n in range(tables)), strict=True
        )
        predicted = expected_error(plan)
        shares.append(np.concatenate(errors) / predicted)
        ratios.append(np.quantile(shares[-1], 0.95))
        cameras = " and ".join(dict.fromkeys(wording.say_device(camera.device) for camera in plan.cameras))
        print(
            f"| {space.surface.title()}, {wording.say_sides(*space.sides, Units.INCHES)} "
            f"| {wording.title(each)}: {cameras} "
            f"| {wording.say_sides(plan.area.length, plan.area.width, Units.INCHES)} | {np.mean(found):.1%} "
            f"| {predicted:.3f} in | {predicted * ratios[-1]:.3f} in | {ratios[-1]:.2f} |",
            flush=True,
        )
    together = np.concatenate(shares)
    ratio, within = np.quantile(together, 0.95), np.mean(together <= 1)
    print(f"\nAll {len(together)} gaps: ratio {ratio:.2f}, {within:.1%} within the prediction")
    return AGREES[0] <= min(ratios) and max(ratios) <= AGREES[1] and PROMISED[0] <= within <= PROMISED[1]


def main(tables="12"):
    cv2.setNumThreads(1)
    return fit() if tables == "--fit" else not check(int(tables))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
