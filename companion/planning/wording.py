"""A plan in the players' words. Left, right, near and far are as the plan is drawn."""

from collections.abc import Iterator, Sequence

from companion.games.wording import listed
from companion.geometry.lengths import Units
from companion.geometry.pose import Degrees, Inches, Point
from companion.planning.accuracy import expected_error
from companion.planning.plan import Plan, PlannedCamera
from companion.planning.proposals import Proposal
from companion.planning.search import SHORTEST_AREA
from companion.planning.starts import longest_start, wanted_start
from companion.planning.wish import Device, DeviceKind, Mount, PlayArea, Wish
from companion.tracking.camera_limit import CAMERA_LETTERS
from companion.tracking.sources.picture_sizes import size_name

HIDES_BASE_CARDS: Degrees = 45.0  # a line of sight this flat leaves as much floor unseen as a toy is tall
COUNTS = {2: "Two", 3: "Three", 4: "Four"}
HOW_TO_PICK = {DeviceKind.WEBCAM: "pick the webcam", DeviceKind.PHONE: "tap “Use a phone”"}
MOUNTS = {
    Mount.OVERHEAD: "the ceiling",
    Mount.SHELF: "a shelf",
    Mount.CORNER: "a corner shelf",
    Mount.TRIPOD: "a tripod",
    Mount.ARM: "a lamp arm",
}


def say_device(device: Device) -> str:
    return f"{size_name(device.size_px)}, {device.field_of_view:g}°"


def say_sides(length: Inches, width: Inches, units: Units) -> str:
    return f"{units.say_roughly(length)} × {units.say_roughly(width)}"


def title(proposal: Proposal) -> str:
    cameras, space = proposal.plan.cameras, proposal.plan.wish.space
    if (needs := proposal.needs) and needs.kind is DeviceKind.WEBCAM:
        return f"With a {needs.field_of_view:g}° {size_name(needs.size_px)} webcam"
    if needs and sum(camera.device.kind is DeviceKind.PHONE for camera in cameras) > 1:
        return "With another phone"
    if needs:
        return "With a phone instead" if len(cameras) == 1 else "With a phone as well"
    if len(cameras) > 1:
        kinds = {camera.device.kind for camera in cameras}
        return f"{COUNTS[len(cameras)]} {kinds.pop() if len(kinds) == 1 else 'camera'}s"
    if proposal.key == "strip":
        return "A strip across the room" if space.walled else "The longest strip"
    hung = cameras[0].mount is Mount.OVERHEAD and not space.walled
    return "From above" if hung else f"From {MOUNTS[cameras[0].mount]}"


def figures(plan: Plan, units: Units) -> str:
    """What tells one plan from another, in a line."""
    sides = say_sides(plan.area.length, plan.area.width, units)
    return f"{sides}, ±{units.say_finely(expected_error(plan))}, markers {units.say_size(plan.marker_size)}"


def say_start(plan: Plan, units: Units) -> str:
    """How far apart the sides can start, within what the rules ask for."""
    least, most = wanted_start()
    room = min(longest_start(plan.area.length), most)
    return " to ".join(dict.fromkeys(units.say_roughly(each) for each in (min(least, room), room)))


def long_enough(plan: Plan) -> bool:
    return longest_start(plan.area.length) >= wanted_start()[0]


def verdict(plan: Plan, units: Units) -> str:
    whole = "the whole floor" if plan.wish.space.walled else "the whole table"
    covers = whole if plan.covers_all else say_sides(plan.area.length, plan.area.width, units)
    start = f"The sides can start {say_start(plan, units)} apart."
    if not long_enough(plan):
        start = f"That is short for sides that start {units.say_roughly(wanted_start()[0])} apart."
    return f"{covers}. {start} Most gaps will be right to {units.say_finely(expected_error(plan))}."


def why_no_plan(wish: Wish, units: Units) -> str:
    if not wish.space.supports:
        return "Choose at least one place where a camera can go."
    if min(wish.space.usable) < SHORTEST_AREA:
        least = units.say_roughly(SHORTEST_AREA)
        return f"That leaves no room for the anchors. A play area needs {least} each way."
    return (
        "From there no camera of yours could read the markers. Try another place for it, or another camera."
    )


def camera_step(plan: Plan, number: int, anchors: Sequence[int], units: Units) -> str:
    """`anchors` are the kit's numbers, in the plan's order."""
    camera, space = plan.cameras[number], plan.wish.space
    held = f"on {MOUNTS[camera.mount]}, " if space.walled or camera.mount is not Mount.OVERHEAD else ""
    sentences = [
        f"Put the {camera.device.kind} ({say_device(camera.device)}) {held}with its lens "
        f"{units.say_roughly(camera.height)} above the {'floor' if space.walled else 'table'}, "
        f"{_say_place(camera.place, space, units)}.",
        _say_aim(camera),
    ]
    seen = [
        str(marker) for marker, each in zip(anchors, plan.anchors, strict=False) if number in each.seen_by
    ]
    which = "every anchor" if len(seen) == len(plan.anchors) else f"anchors {listed(seen)}"
    return " ".join([*sentences, f"It must see {which}."])


def kit_steps(plan: Plan, units: Units) -> Iterator[str]:
    anchor, marker = units.say_size(plan.anchor_size), units.say_size(plan.marker_size)
    yield f"Print {len(plan.anchors)} anchors of {anchor}, and markers of {marker}."
    if not plan.covers_all:
        sides, space = say_sides(plan.area.length, plan.area.width, units), plan.wish.space
        yield f"The play area is {sides}, with its centre {_say_place(plan.area.centre, space, units)}."
    shared = " Those with more than one letter join the cameras’ views." * (len(plan.cameras) > 1)
    yield f"Lay the anchors about where they are drawn. You need not measure.{shared}"
    if plan.flattest_sight > HIDES_BASE_CARDS:
        yield "Use toppers. At this angle a toy can hide its own base card."


def set_up_step(plan: Plan) -> str:
    first, *more = (HOW_TO_PICK[camera.device.kind] for camera in plan.cameras)
    adding = (
        f"For camera {letter}, tap “Add a camera”, and {how}."
        for letter, how in zip(CAMERA_LETTERS[1:], more, strict=False)
    )
    which = f" That is camera {CAMERA_LETTERS[0]}." * bool(more)
    return " ".join([f"On Set up’s Camera step, {first}.{which}", *adding])


def _say_place(at: Point, space: PlayArea, units: Units) -> str:
    edge = "wall" if space.walled else "edge"
    phrases = []
    for along, side, ends in zip(at, space.sides, (("left", "right"), ("near", "far")), strict=True):
        inside = side / 2 - abs(along)
        if abs(along) >= 0.5:
            way = "from" if inside >= 0 else "beyond"
            phrases.append(f"{units.say_roughly(abs(inside))} {way} the {ends[along > 0]} {edge}")
    if len(phrases) == 1:
        return f"{phrases[0]} and halfway along it"
    return listed(phrases) or f"in the middle of the {'room' if space.walled else 'table'}"


def _say_aim(camera: PlannedCamera) -> str:
    if round(camera.tilt) == 0:
        left_to_right = camera.upright == (round(camera.bearing) % 180 == 0)
        way = "left to right" if left_to_right else "near to far"
        return f"Point it straight down, with the picture’s longer side running {way}."
    turned = "Turn it so that the picture is tall" if camera.upright else "Keep the picture wide"
    return f"{turned}, and aim it at its cross, {abs(camera.tilt):.0f}° from straight down."
