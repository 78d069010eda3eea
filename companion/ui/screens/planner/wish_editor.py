"""The controls with which the players describe their room and their cameras."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.games.forms import Number, Pick, Value
from companion.geometry import likely_units as usual
from companion.geometry.pose import Inches
from companion.planning import wish as limits
from companion.planning.stored import SURFACE, as_stored, stored_support, stored_wish
from companion.planning.wish import USUAL_DEVICES, Device, Mount, Support, SurfaceKind, Wish
from companion.planning.wording import say_device
from companion.storage.settings import KIT
from companion.tracking.sources.picture_sizes import NAMED_SIZES, SizePx, size_name
from companion.ui import theme
from companion.ui.screens.planner.picture import DEVICE_ICONS
from companion.ui.shell import Shell
from companion.ui.widgets.basics import IconButton, PushButton, Row, Text, flow
from companion.ui.widgets.fields import FormView, Segments, Toggle
from companion.ui.widgets.typed_length import ask_length

SURFACES = ((SurfaceKind.CARPET, "Carpet"), (SurfaceKind.FLOOR, "Floor"), (SurfaceKind.TABLE, "Table"))
MOUNT_LABELS = {Mount.SHELF: "Shelf", Mount.CORNER: "Corner", Mount.TRIPOD: "Tripod", Mount.ARM: "Lamp arm"}
DEVICE_FIELDS = (
    Pick("picture", "Picture", "", tuple((name, name) for name in NAMED_SIZES)),
    Number(
        "field_of_view",
        "Field of view",
        Device.field_of_view,
        limits.NARROWEST_LENS,
        limits.WIDEST_LENS,
        2,
        f"In degrees, as on a webcam’s box. A phone’s main lens has about {limits.PHONE.field_of_view:g}.",
    ),
)


class WishEditor:
    """Saves every change at once, and then calls `changed`."""

    def __init__(self, shell: Shell, changed: Callable[[], object]) -> None:
        self.shell, self.services, self._changed = shell, shell.services, changed

    @property
    def values(self) -> Mapping[str, Value]:
        return self.services.settings.options.get(KIT, {})

    @property
    def wish(self) -> Wish:
        return stored_wish(self.values)

    def room(self) -> list[Widget]:
        space = self.wish.space
        surface = Segments("You play on", SURFACES, space.surface)
        surface.bind(value=lambda _, value: self._store({SURFACE: value.value}))
        if space.walled:
            side, name = ("From wall to wall, or as much as is clear.", usual.ROOM_SIDE), "Room’s"
            above = "Ceiling", "Its height above the floor.", usual.CEILING
        else:
            side, name = ("Of the part that you play on.", usual.PLAY_AREA_SIDE), "Table’s"
            above = "Room above it", "As high as a camera can go.", usual.CAMERA_HEIGHT
        toy = "Tallest toy", "Up to its topper.", usual.TOY_HEIGHT
        lengths = [
            self._length(f"{name} length", *side, space.length, partial(self._change_space, "length")),
            self._length(f"{name} width", *side, space.width, partial(self._change_space, "width")),
            self._length(*above, space.headroom, partial(self._change_space, "headroom")),
            self._length(*toy, self.wish.toy_height, lambda v: self._keep(replace(self.wish, toy_height=v))),
        ]
        return [surface, flow(lengths, 280)]

    def cameras(self) -> list[Widget]:
        devices = self.wish.devices
        owned = [
            Row(
                PushButton(
                    _name(devices, number),
                    partial(self._ask_device, number),
                    icon=DEVICE_ICONS[device.kind],
                    note=say_device(device),
                ),
                *[self._remove_button(number)] * (len(devices) > 1),
            )
            for number, device in enumerate(devices)
        ]
        adding = [
            PushButton(f"Add a {kind}", partial(self._own, *devices, device), style="quiet", centred=True)
            for kind, device in USUAL_DEVICES.items()
        ]
        return [
            flow(owned, 280),
            *[flow(adding, 140)] * (len(devices) < limits.MOST_CAMERAS),
            Text(text="Where can a camera go?", ink=theme.MUTED),
            *map(self._mount_row, Mount),
        ]

    def use_picture(self, size_px: SizePx) -> None:
        """For the camera with the fewest pixels."""
        devices = self.wish.devices
        self._change_device(devices.index(min(devices, key=lambda each: each.size_px)), size_px=size_px)

    def _length(
        self, label: str, hint: str, likely: usual.UsualRange, now: Inches, use: Callable[[Inches], object]
    ) -> Widget:
        ask = partial(ask_length, self.shell, label, hint, use, likely)
        return PushButton(label, ask, note=self.services.settings.units.say(now))

    def _remove_button(self, number: int) -> Widget:
        others = [each for at, each in enumerate(self.wish.devices) if at != number]
        return IconButton(
            icon="close", label=f"Remove camera {number + 1}", action=partial(self._own, *others)
        )

    def _mount_row(self, mount: Mount) -> Widget:
        space = self.wish.space
        support = stored_support(self.values, space.surface, mount, space.headroom)
        label = MOUNT_LABELS.get(mount, "Ceiling" if space.walled else "Overhead")
        toggle = Toggle(label=label, value=support in space.supports, pos_hint={"center_y": 0.5})
        if not all(space.holds(mount, device) for device in self.wish.devices):
            toggle.detail = "Not for a phone, if there is anywhere else"
        toggle.bind(value=lambda _, on: self._change_support(support, on=on))
        hint = (
            "Of the lens when the camera is on it"
            if mount in (Mount.SHELF, Mount.CORNER)
            else "At its highest"
        )
        ask = partial(
            ask_length,
            self.shell,
            f"{label}’s height",
            f"{hint}, above the {'floor' if space.walled else 'table'}.",
            lambda height: self._change_support(Support(mount, height), on=True),
            usual.CAMERA_HEIGHT,
        )
        height = PushButton(
            self.services.settings.units.say_roughly(support.height), ask, centred=True, small=True
        )
        height.size_hint_x, height.width, height.disabled = None, dp(104), mount is Mount.OVERHEAD
        return Row(toggle, height)

    def _ask_device(self, number: int) -> None:
        device = self.wish.devices[number]

        def edited(values: Mapping[str, Value]) -> None:
            size_px = NAMED_SIZES[str(values["picture"])]
            self._change_device(number, size_px=size_px, field_of_view=float(values["field_of_view"]))

        def swap(other: Device) -> None:
            self._own(*(other if at == number else each for at, each in enumerate(self.wish.devices)))
            self._ask_device(number)

        kinds = Segments("", [(kind, kind.title()) for kind in USUAL_DEVICES], device.kind)
        kinds.bind(value=lambda _, kind: swap(USUAL_DEVICES[kind]))
        now: dict[str, Value] = {
            "picture": size_name(device.size_px),
            "field_of_view": round(device.field_of_view),
        }
        self.shell.open_sheet("Your camera", kinds, FormView(DEVICE_FIELDS, now, edited))

    def _change_device(self, number: int, size_px: SizePx, field_of_view: float | None = None) -> None:
        devices = list(self.wish.devices)
        old = devices[number]
        devices[number] = Device(old.kind, size_px, field_of_view or old.field_of_view)
        self._own(*devices)

    def _own(self, *devices: Device) -> None:
        self._keep(replace(self.wish, devices=devices))

    def _change_support(self, support: Support, *, on: bool) -> None:
        others = [each for each in self.wish.space.supports if each.mount is not support.mount]
        supports = sorted([*others, *[support] * on], key=lambda each: list(Mount).index(each.mount))
        self._keep(replace(self.wish, space=replace(self.wish.space, supports=tuple(supports))))

    def _change_space(self, key: str, length: Inches) -> None:
        # Without its supports, which keep their own heights and are read as no higher than the ceiling.
        bare = replace(self.wish, space=replace(self.wish.space, supports=()))
        changes: dict[str, Any] = {key: length}
        self._keep(replace(bare, space=replace(bare.space, **changes)), before=bare)

    def _keep(self, wish: Wish, before: Wish | None = None) -> None:
        """Only what differs is written, so that a default stays a default."""
        now = as_stored(before or self.wish)
        changes = {key: value for key, value in as_stored(wish).items() if value != now.get(key)}
        self._store({SURFACE: wish.space.surface.value, **changes})

    def _store(self, changes: Mapping[str, Value]) -> None:
        self.services.change_options(KIT, changes)
        self._changed()


def _name(devices: tuple[Device, ...], number: int) -> str:
    kinds = [device.kind for device in devices]
    kind = kinds[number]
    return kind.title() + f" {kinds[: number + 1].count(kind)}" * (kinds.count(kind) > 1)
