"""A wish as it is kept in the settings, under `options.kit`. These keys are stored.

A floor and a table each have keys of their own, so that trying one forgets nothing of the other.
"""

from collections.abc import Mapping
from typing import NamedTuple

from companion.games.forms import Number, Value
from companion.games.names import names_in
from companion.geometry.pose import Inches
from companion.planning import wish as limits
from companion.planning.wish import (
    USUAL_DEVICES,
    Device,
    DeviceKind,
    Mount,
    PlayArea,
    Support,
    SurfaceKind,
    Wish,
)
from companion.tracking.sources.picture_sizes import NAMED_SIZES, size_name

SURFACE, CHOSEN_PLAN, PLANNED_CAMERAS = "surface", "plan", "planned_cameras"
# Settings that have one of these and no surface were made when every plan was for a table.
TABLE_ONLY_KEYS = ("width", "depth", "headroom", "mount", "picture", "field_of_view", "toy_height")


class _Kept(NamedTuple):
    """One kind of space: each key with its default."""

    length: tuple[str, Inches]
    width: tuple[str, Inches]
    headroom: tuple[str, Inches]
    mounts: tuple[str, str]
    height_key: str
    heights: Mapping[Mount, Inches]  # for the rest, the headroom


_FLOOR = _Kept(
    ("room_length", 144.0),
    ("room_width", 120.0),
    ("ceiling", 96.0),
    ("room_mounts", "overhead, shelf, corner"),
    "room_{}_height",
    {Mount.SHELF: 72.0, Mount.CORNER: 78.0, Mount.TRIPOD: 60.0, Mount.ARM: 66.0},
)
_TABLE = _Kept(("width", 72.0), ("depth", 40.0), ("headroom", 66.0), ("mount", "overhead"), "{}_height", {})


def stored_wish(values: Mapping[str, Value]) -> Wish:
    """A value that cannot be used gives way to its default, and one above the ceiling comes down to it."""
    usual = SurfaceKind.TABLE if any(key in values for key in TABLE_ONLY_KEYS) else SurfaceKind.CARPET
    surface = next((each for each in SurfaceKind if each == values.get(SURFACE)), usual)
    kept = _kept(surface)
    length, width = (_number(values, *s, limits.LEAST_SIDE, limits.LARGEST_SIDE) for s in kept[:2])
    headroom = _number(values, *kept.headroom, limits.LOWEST_CAMERA, limits.HIGHEST_CAMERA)
    typed = values.get(*kept.mounts)
    mounts = set(names_in(str(typed))) & set(Mount)
    if typed != "" and not mounts:
        mounts = set(names_in(kept.mounts[1]))
    supports = tuple(stored_support(values, surface, m, headroom) for m in Mount if m in mounts)
    count = int(_number(values, "cameras", 1, 1, limits.MOST_CAMERAS))
    return Wish(
        PlayArea(surface, length, width, headroom, supports),
        tuple(_device(values, _suffix(number)) for number in range(count)),
        min(_number(values, "toy_height", Wish.toy_height, 0, limits.HIGHEST_CAMERA), headroom / 2),
    )


def planned_cameras(values: Mapping[str, Value]) -> int:
    """How many the plan that was last shown uses, which may be fewer than the players have."""
    return int(_number(values, PLANNED_CAMERAS, 1, 1, limits.MOST_CAMERAS))


def stored_support(
    values: Mapping[str, Value], surface: SurfaceKind, mount: Mount, headroom: Inches
) -> Support:
    """At the height that it last had, whether or not it is in use."""
    kept = _kept(surface)
    key, usual = kept.height_key.format(mount), kept.heights.get(mount, headroom)
    height = _number(values, key, usual, limits.LOWEST_CAMERA, limits.HIGHEST_CAMERA)
    return Support(mount, headroom if mount is Mount.OVERHEAD else min(height, headroom))


def as_stored(wish: Wish) -> dict[str, Value]:
    space, kept = wish.space, _kept(wish.space.surface)
    values: dict[str, Value] = {
        SURFACE: space.surface.value,
        kept.length[0]: space.length,
        kept.width[0]: space.width,
        kept.headroom[0]: space.headroom,
        kept.mounts[0]: ", ".join(support.mount for support in space.supports),
        "toy_height": wish.toy_height,
        "cameras": len(wish.devices),
    }
    values |= {kept.height_key.format(m): height for m, height in space.supports if m is not Mount.OVERHEAD}
    for number, device in enumerate(wish.devices):
        values[f"kind{_suffix(number)}"] = device.kind.value
        values[f"picture{_suffix(number)}"] = size_name(device.size_px)
        values[f"field_of_view{_suffix(number)}"] = device.field_of_view
    return values


def _kept(surface: SurfaceKind) -> _Kept:
    return _TABLE if surface is SurfaceKind.TABLE else _FLOOR


def _suffix(number: int) -> str:
    return f"_{number + 1}" if number else ""


def _device(values: Mapping[str, Value], suffix: str) -> Device:
    kind = next((each for each in DeviceKind if each == values.get(f"kind{suffix}")), DeviceKind.WEBCAM)
    usual = USUAL_DEVICES[kind]
    size_px = NAMED_SIZES.get(str(values.get(f"picture{suffix}")), usual.size_px)
    lens = _number(
        values, f"field_of_view{suffix}", usual.field_of_view, limits.NARROWEST_LENS, limits.WIDEST_LENS
    )
    return Device(kind, size_px, lens)


def _number(values: Mapping[str, Value], key: str, default: float, least: float, most: float) -> float:
    value = values.get(key, default)
    return float(value) if Number(key, "", default, least, most, step=0.1).allows(value) else default
