"""Does tracking ride out a restless lamp and camera? Plays seeded random clips from the virtual camera.

python -m tests.benchmarks.restless [CLIPS [ROOM [KIND ...]]]
"""

import sys
import time
from dataclasses import dataclass

import cv2
import numpy as np

from companion.geometry.pose import Pose
from companion.tracking.tracker import Tracker
from companion.virtual.clips import Clip
from companion.virtual.disturbances import KINDS, random_disturbance
from companion.virtual.random_tables import ROOMS, random_scene
from tests.tracking.truth import SMALL_ROOM, advice_kinds, gap_errors

SETTLE_FRAMES = 8


@dataclass
class Outcome:
    steady: float  # the share of the untouched figures' readings that were seen and at rest
    advised: float  # the share of frames with advice that the first had not
    jump: float  # the furthest that an untouched figure strayed, in inches
    false_rests: int  # too many or too few
    move_error: float
    gap_error: float  # the worst, in the last frame
    cost_s: float  # of a frame


def free_place(scene, figure, inches=4):
    others = [f.centre for f in scene.figures if f is not figure] + [card.pose for card in scene.anchors]
    places = [Pose(*figure.centre.point.stepped(bearing, inches), 40) for bearing in range(0, 360, 15)]
    in_view = (p for p in places if scene.camera.sees(np.array([[p.x, p.y, figure.marker_height]]), 80))
    return max(in_view, key=lambda place: min(map(place.distance_to, others)))


def ride_out(scene, disturbance):
    """Four seconds of it, in which one toy is moved four inches."""
    moved = max(scene.figures, key=lambda figure: figure.marker_height)
    there = scene.with_figure(moved.marker, centre=free_place(scene, moved))
    clip = Clip(scene).wait(2).cut_to(there).wait(2).disturb(disturbance)
    tracker, snapshots, costs = Tracker(scene.table), [], []
    for frame in clip.frames():
        start = time.thread_time()
        snapshots.append(tracker.step(frame))
        costs.append(time.thread_time() - start)
    first, last = snapshots[SETTLE_FRAMES], snapshots[-1]
    untouched = [
        (first.readings[marker], snapshot.readings[marker])
        for snapshot in snapshots[SETTLE_FRAMES:]
        for marker in first.readings.keys() - {moved.marker}
    ]
    rests = last.readings[moved.marker].rests
    length = moved.marker_pose.distance_to(there.figure(moved.marker).marker_pose)
    return Outcome(
        steady=np.mean([now.seen and now.at_rest for _, now in untouched]),
        advised=np.mean([bool(advice_kinds(each) - advice_kinds(snapshots[0])) for each in snapshots]),
        jump=max(now.pose.distance_to(was.pose) for was, now in untouched),
        false_rests=abs(sum(len(r.rests) - 1 for r in (*last.readings.values(), *last.anchors.values())) - 1),
        move_error=abs(rests[0].pose.distance_to(rests[-1].pose) - length),
        gap_error=gap_errors(last, there)[0].max(),
        cost_s=np.mean(costs[1:]),
    )


def main(clips="10", room="table", *kinds):
    cv2.setNumThreads(1)
    print(
        "| Clips | Seen and at rest | Frames with advice | Worst jump | Wrong rests | Worst move error "
        "| Worst gap error | Cost of a frame |\n|---|---|---|---|---|---|---|---|"
    )
    for kind in kinds or ("calm", *KINDS):
        outcomes = []
        for seed in range(int(clips)):
            disturbance = (lambda scene, _: scene) if kind == "calm" else random_disturbance(kind, seed)
            outcomes.append(ride_out(random_scene(seed, ROOMS.get(room, SMALL_ROOM)), disturbance))
            print(kind, seed, *(f"{n:.3g}" for n in vars(outcomes[-1]).values()), file=sys.stderr, flush=True)
        steady, advised, jump, rests, move, gap, cost = np.transpose([[*vars(o).values()] for o in outcomes])
        print(
            f"| {kind} | {steady.mean():.1%} | {advised.mean():.1%} | {jump.max():.2f} in | "
            f"{rests.sum():.0f} | {move.max():.2f} in | {gap.max():.2f} in | {cost.mean() * 1000:.0f} ms |"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
