"""The planner: where to mount the camera, what it will see, and how large to print."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from kivy.metrics import dp
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from companion.games.catalogue import GAMES
from companion.games.forms import Number, Pick, Value, filled_in
from companion.games.rules import Game
from companion.geometry.likely_units import CAMERA_HEIGHT, PLAY_AREA_SIDE, TOY_HEIGHT
from companion.printing.known_kits import waiting_kit
from companion.printing.planner import HIGHEST_CAMERA, LARGEST_SPACE, Mount, Plan, Wish, plan
from companion.storage.settings import KIT
from companion.tracking.picture_sizes import NAMED_SIZES, USUAL_SIZE, SizePx, falls_short, size_name
from companion.ui import theme
from companion.ui.screens.planner.picture import SideView, TopView
from companion.ui.screens.planner.printing import PrintMenu
from companion.ui.screens.split import SplitScreen
from companion.ui.shell import Shell
from companion.ui.widgets.basics import Note, PushButton, flow
from companion.ui.widgets.fields import FormView, Segments
from companion.ui.widgets.typed_length import ask_length

MOUNT = Pick("mount", "", Wish.mount.value, tuple((mount.value, mount.title()) for mount in Mount))
LENGTHS = (
    Number("width", "Play area’s width", Wish.width, 0, LARGEST_SPACE, 0.1, "Its longer side."),
    Number("depth", "Play area’s depth", Wish.depth, 0, LARGEST_SPACE, 0.1, "Its shorter side."),
    Number(
        "headroom", "Room above it", Wish.headroom, 0, HIGHEST_CAMERA, 0.1, "As high as the camera can go."
    ),
    Number("toy_height", "Tallest toy", Wish.toy_height, 0, HIGHEST_CAMERA, 0.1, "Up to its topper."),
)
USUAL = {
    "width": PLAY_AREA_SIDE,
    "depth": PLAY_AREA_SIDE,
    "headroom": CAMERA_HEIGHT,
    "toy_height": TOY_HEIGHT,
}
CAMERA = (
    Pick("picture", "Picture", USUAL_SIZE, tuple((name, name) for name in NAMED_SIZES)),
    Number("field_of_view", "Field of view", Wish.field_of_view, 30, 140, 2, "In degrees, as on its box"),
)
FIELDS = (MOUNT, *LENGTHS, *CAMERA)


def plan_for(values: Mapping[str, Value]) -> Plan:
    """Raises ValueError, in words for the player."""
    known = filled_in(FIELDS, values)
    width, depth, headroom, toy_height = (float(values.get(f.key, f.default)) for f in LENGTHS)
    size_px, mount = NAMED_SIZES[str(known["picture"])], Mount(str(known["mount"]))
    return plan(Wish(width, depth, headroom, mount, float(known["field_of_view"]), size_px, toy_height))


class PlannerScreen(SplitScreen):
    """`previewed` is a webcam's name and the size that it gave, for when no camera is open."""

    def __init__(self, shell: Shell, previewed: tuple[str, SizePx] | None = None) -> None:
        super().__init__(shell, title="Plan and print", picture_share=0.62)
        self._previewed = previewed
        self.units = self.services.settings.units
        self.values = filled_in(FIELDS, self.services.settings.options.get(KIT, {}))
        try:
            self.plan = plan_for(self.values)
        except ValueError:  # the settings file was edited
            self.values = filled_in(FIELDS, {})
            self.plan = plan_for(self.values)
        print_it = PushButton("Print", self._print, icon="printer", style="primary", size_hint_x=None)
        print_it.width = dp(128)
        self.ids.bar.add_widget(print_it)

    def refresh(self) -> None:
        views = BoxLayout(spacing=dp(theme.GAP))
        for view in (SideView, TopView):
            views.add_widget(view(self.plan, self.units))
        icon, ink = (
            ("check-circle", theme.GOOD)
            if self.plan.fits and self.plan.sharp_enough
            else ("alert", theme.WARNING)
        )
        self.ids.picture.show([views, Note(text="\n".join(self.plan.advice(self.units)), icon=icon, ink=ink)])
        mount = Segments("", MOUNT.choices, self.values["mount"])
        mount.bind(value=lambda _, value: self._change({"mount": value}))
        lengths = [
            PushButton(f.label, partial(self._ask, f), note=self.units.say(float(self.values[f.key])))
            for f in LENGTHS
        ]
        camera = f"{self.values['picture']}, {self.values['field_of_view']:g}°"
        self.ids.body.show(
            [
                *self._size_warning(),
                mount,
                flow([*lengths, PushButton("Camera", self._ask_camera, note=camera)], 280),
            ]
        )
        offers = [offer for game in GAMES.values() for offer in self._small_table(game)]
        self.ids.foot.show([*self._kit_reminder(), *offers])

    def _kit_reminder(self) -> list[Widget]:
        text = "Nothing has changed yet. Print the new kit, lay it out, and then say so in Set up."
        return [Note(text=text, icon="qrcode", ink=theme.ACCENT)] if waiting_kit(self.services.table) else []

    def _size_warning(self) -> list[Widget]:
        arriving = self.services.tracking.arriving_size_px
        if not (camera := ("your camera", arriving) if arriving else self._previewed):
            return []
        name, size_px = camera
        if not falls_short(size_px, self.plan.wish.size_px):
            return []
        text = f"This plan is for {self.values['picture']}, but {name} gives {size_name(size_px)}."
        warning: list[Widget] = [Note(text=text, icon="aspect-ratio")]
        if within := [key for key, size in NAMED_SIZES.items() if not falls_short(size_px, size)]:
            best = max(within, key=NAMED_SIZES.__getitem__)
            replan = partial(self._change, {"picture": best})
            warning.append(PushButton(f"Plan for {best}", replan, style="chosen", centred=True))
        return warning

    def _small_table(self, game: Game[Any, Any]) -> list[Widget]:
        if (scaling := game.small_table) is None:
            return []
        factor = scaling.factor_for(self.plan.length)
        in_use = filled_in(game.options, self.services.settings.options.get(game.key, {}))
        if factor == in_use[scaling.option.key]:
            done = f"{game.title} is scaled to {factor:.0%} to fit."
            return [Note(text=done, icon="check-circle", ink=theme.GOOD)] if factor < 1 else []
        label = f"Shrink the game to {factor:.0%}" if factor < 1 else "Play at full size"
        detail = f"{game.title} needs {self.units.say(scaling.full_size)}"
        action = partial(self._scale_game, game.key, {scaling.option.key: factor})
        return [PushButton(label, action, detail=detail, icon="arrow-collapse-all", style="chosen")]

    def _scale_game(self, key: str, option: Mapping[str, Value]) -> None:
        self.services.change_options(key, option)
        self.refresh()

    def _ask(self, field: Number) -> None:
        ask_length(
            self.shell,
            field.label,
            field.detail,
            lambda inches: self._replan({field.key: inches}),
            USUAL[field.key],
        )

    def _ask_camera(self) -> None:
        self.shell.open_sheet("Your camera", FormView(CAMERA, self.values, self._change))

    def _change(self, changes: Mapping[str, Value]) -> None:
        try:
            self._replan(changes)
        except ValueError as refusal:
            self.shell.tell("That will not work", str(refusal))
            self.refresh()

    def _replan(self, changes: Mapping[str, Value]) -> None:
        self.plan = plan_for({**self.values, **changes})
        self.values |= changes
        self.services.change_options(KIT, changes)
        self.refresh()

    def _print(self) -> None:
        PrintMenu(self.shell, self.plan).open()
