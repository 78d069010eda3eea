"""The plans to offer: the best with what the players own, the alternatives, and what more would do."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from companion.geometry.pose import Degrees
from companion.planning.plan import Plan
from companion.planning.search import best_plan, worth_of
from companion.planning.starts import wanted_start
from companion.planning.wish import MOST_CAMERAS, PHONE, Device, DeviceKind, Wish
from companion.tracking.sources.picture_sizes import NAMED_SIZES

CAMERA_COST = 0.25  # what one more camera must add to a plan's worth
WORTH_GETTING = 0.5  # and one that the players do not own
WIDER_LENSES: tuple[Degrees, ...] = (90, 110, 120)  # as webcams are sold


@dataclass(frozen=True)
class Proposal:
    key: str  # stored, to remember which was chosen
    plan: Plan
    needs: Device | None = None  # a camera that the players did not say they have


def propose(wish: Wish) -> tuple[Proposal, ...]:
    """The best first, and last those that need another camera. There are none if nothing can be read."""
    owned = sorted(_with_what_is_owned(wish), key=lambda each: -_net_worth(each.plan))
    best = owned[0].plan if owned else None
    if best and best.covers_all:
        return tuple(owned)
    more = (each for each in (_with_a_phone(wish), _with_another_lens(wish, best)) if each)
    to_beat = worth_of(best) + WORTH_GETTING if best else -float("inf")
    return (*owned, *(each for each in more if worth_of(each.plan) > to_beat))


def _net_worth(plan: Plan) -> float:
    return worth_of(plan) - CAMERA_COST * len(plan.cameras)


def _with_what_is_owned(wish: Wish) -> Iterator[Proposal]:
    plans = []
    for mount, _ in wish.space.supports:
        if plan := best_plan(wish, 1, mount):
            plans.append(plan)
            yield Proposal(mount.value, plan)
    reach = max((plan.area.length for plan in plans), default=0)
    if reach < wanted_start()[1] and (strip := best_plan(wish, longest=True)) and strip.area.length > reach:
        yield Proposal("strip", strip)
    for count in range(2, len(wish.devices) + 1):
        if any(plan.covers_all and len(plan.cameras) > 1 for plan in plans):
            break
        if (plan := best_plan(wish, count)) and all(worth_of(plan) > worth_of(each) for each in plans):
            plans.append(plan)
            yield Proposal(f"{count} cameras", plan)


def _with_a_phone(wish: Wish) -> Proposal | None:
    """Beside the others or by itself."""
    if len(wish.devices) == MOST_CAMERAS:
        return None
    more = replace(wish, devices=(*wish.devices, PHONE))
    plans = [best_plan(more, len(more.devices))]
    if PHONE not in wish.devices:
        plans.append(best_plan(replace(wish, devices=(PHONE,))))
    best = max(filter(None, plans), key=_net_worth, default=None)
    return Proposal("phone", best, PHONE) if best else None


def _with_another_lens(wish: Wish, owned: Plan | None) -> Proposal | None:
    """The plainest webcam that gives the game its full length or, if it has that, the one that adds most."""
    wanted = min(wanted_start()[1], wish.space.usable[0])
    widest = max(device.field_of_view for device in wish.devices)
    found = []
    for picture, lens in ((p, lens) for p in ("1080p", "4K") for lens in WIDER_LENSES if lens > widest):
        device = Device(DeviceKind.WEBCAM, NAMED_SIZES[picture], lens)
        if plan := best_plan(replace(wish, devices=(device,))):
            found.append(Proposal("lens", plan, device))
            gains = not owned or worth_of(plan) > worth_of(owned) + WORTH_GETTING
            if gains and plan.area.length >= wanted:
                return found[-1]
    return max(found, key=lambda each: worth_of(each.plan), default=None)
