"""Which camera has what wrong with it, and what it needs to see."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from calibration import FEWEST_ANCHORS, Fault
from companion.geometry.pose import Pose
from companion.geometry.snapshot import Advice, Reading
from companion.tracking.advice import listed
from companion.tracking.joining.floor import CameraStatus, Floor
from companion.tracking.joining.overlap import FEWEST_SHARED
from companion.tracking.output import TrackerOutput

LEFT_OUT, FALLEN = "camera_left_out", "fallen"
# The joint table has its own word on these.
JUDGED_JOINTLY = {Fault.TAPE_UNSEEN, Fault.TAPE_CONTRADICTED, FALLEN}
DISAGREEMENTS = {
    CameraStatus.OTHER_ANCHORS: "{name} is left out: it sees the anchors lying otherwise than {others}. "
    "Check that it looks at the same table, and that no anchor is there twice.",
    CameraStatus.OTHER_TOYS: "{name} is left out: it sees the toys in other places than {others}. "
    "Check that it shows the same table at the same moment, and that its picture has not frozen.",
}


def why_left_out(camera: int, floor: Floor, outputs: Sequence[TrackerOutput], names: Sequence[str]) -> str:
    """Why a camera takes no part, and the cure. Empty for one that is measuring."""
    name, output, status = names[camera], outputs[camera], floor.statuses[camera]
    others = listed([names[each] for each in floor.members if each != camera]) or "it did before"
    known = {m: each.estimate.pose for m, each in floor.markers.items() if m in floor.layout.anchors}
    if status in DISAGREEMENTS:
        return DISAGREEMENTS[status].format(name=name, others=others)
    if status is CameraStatus.APART:
        return _apart(name, {m: each.pose for m, each in output.snapshot.anchors.items()}, others, known)
    if status is CameraStatus.MEASURING:
        return ""
    blocking = next((advice for advice in output.snapshot.advice if advice.blocking), None)
    if output.trouble or blocking is None:
        return f"{name}: {output.trouble or 'Waiting for the first picture…'}"
    if blocking.kind == Fault.TOO_FEW_ANCHORS and (seen := known.keys() & blocking.markers):
        wanted = _nearest(known, seen, FEWEST_ANCHORS - len(blocking.markers))
        return (
            f"{name} sees only {_anchors(blocking.markers)}, and needs {FEWEST_ANCHORS}. "
            f"Aim it so that it sees {_anchors(wanted)} too, or lay more anchors in its view."
        )
    return f"{name}: {blocking.message}"


def of_the_cameras(floor: Floor, outputs: Sequence[TrackerOutput], names: Sequence[str]) -> Iterator[Advice]:
    """What the measuring cameras advise. It names the camera, and is dropped if another has a good view."""
    snapshots = {camera: outputs[camera].snapshot for camera in floor.cameras(CameraStatus.MEASURING)}
    for camera, snapshot in snapshots.items():
        for advice in snapshot.advice:
            others = [each for other, each in snapshots.items() if other != camera]
            well_seen = {
                marker
                for other in others
                for marker in other.outlines
                if not any(each.kind == advice.kind and marker in each.markers for each in other.advice)
            }
            if advice.kind in JUDGED_JOINTLY or (
                advice.markers and well_seen.issuperset(advice.markers) and advice.kind != Fault.DUPLICATE
            ):
                continue
            of_all = all(advice in other.advice for other in others)
            yield advice if of_all else replace(advice, message=f"{names[camera]}: {advice.message}")


def fallen_toys(floor: Floor, outputs: Sequence[TrackerOutput], joint: Mapping[int, Reading]) -> list[int]:
    """One camera that sees a toy lying is enough. One that only remembers it gives way to the rest."""
    fallen: set[int] = set()
    for camera in floor.cameras(CameraStatus.MEASURING):
        own = outputs[camera].snapshot
        named = {marker for advice in own.advice if advice.kind == FALLEN for marker in advice.markers}
        fallen |= {
            m for m in named & joint.keys() & own.readings.keys() if joint[m].fallen or own.readings[m].seen
        }
    return sorted(fallen)


def _apart(name: str, own: Mapping[int, Pose], others: str, known: Mapping[int, Pose]) -> str:
    if not (shared := own.keys() & known.keys()):
        return (
            f"{name} sees {_anchors(own)}, and none of those that {others} sees. "
            f"Move {FEWEST_SHARED} or more to where both can see them."
        )
    return (
        f"{name} shares only {_anchors(shared)} with {others}, and needs {FEWEST_SHARED}. "
        f"Let {name} see {_anchors(_nearest(known, shared, 1))} too, "
        f"or let {others} see {_anchors(_nearest(own, shared, 1))}."
    )


def _nearest(poses: Mapping[int, Pose], to: Collection[int], count: int) -> list[int]:
    others = [marker for marker in poses if marker not in to]
    return sorted(others, key=lambda marker: sum(poses[marker].distance_to(poses[m]) for m in to))[:count]


def _anchors(markers: Collection[int]) -> str:
    return f"anchor{'s' * (len(markers) != 1)} {listed(sorted(markers))}"
