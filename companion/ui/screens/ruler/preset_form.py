"""The controls for every value of the preset in use. Each change counts at once."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion.core.ruler.ruler import Ruler
from companion.games.forms import Number
from companion.geometry.arcs import NARROWEST, WIDEST, Arc
from companion.geometry.bases import MM_PER_INCH
from companion.geometry.lengths import Notation
from companion.geometry.pose import Inches
from companion.geometry.typed_lengths import bare_number, parse_length
from companion.ruler.preset_wording import FACINGS, say_arc, say_band, summary
from companion.storage.preset_file import (
    DISTANCE,
    DISTANCE_OR_NONE,
    MAX_LISTED,
    MAX_NEIGHBOURS,
    OBJECTIVE_SIZE,
    Band,
)
from companion.storage.typed_values import DECIMALS
from companion.ui import theme
from companion.ui.screens.ruler.sheets import ask_distance, ask_millimetres, ask_name
from companion.ui.shell import Shell
from companion.ui.widgets.basics import IconButton, PushButton, Row, Text
from companion.ui.widgets.fields import Caption, Segments, Stepper, Toggle

EXAMPLE: Inches = 31.1
ARC_STEP = 5
SECRET = "For games that forbid measuring first. No distance or ring is shown."


class PresetForm:
    def __init__(self, shell: Shell, ruler: Ruler) -> None:
        self.shell, self.ruler = shell, ruler

    def controls(self) -> Iterator[Widget]:
        preset, said = self.ruler.preset, summary(self.ruler.preset)
        yield self._bound(
            "lengths", Segments("Lengths", [(each, each.say(EXAMPLE)) for each in Notation], preset.lengths)
        )
        yield self._bound("yes_or_no", Toggle(label="Yes or no only", detail=SECRET, value=preset.yes_or_no))
        for key, title in (
            ("ranges", "Ranges"),
            ("bands", "Named bands"),
            ("moves", "Moves"),
            ("arcs", "Firing arcs"),
        ):
            yield PushButton(title, partial(self._list, key, title), detail=said[title])
        yield self._length("coherency", "Coherency", DISTANCE_OR_NONE)
        if preset.coherency:
            neighbours = Stepper(label="Neighbours", detail="That each model needs that near", least=1)
            neighbours.value, neighbours.most = preset.neighbours, MAX_NEIGHBOURS
            yield self._bound("neighbours", neighbours)
        yield self._length("control_range", "Control range", DISTANCE_OR_NONE)
        title = "An objective’s width"
        ask = partial(ask_millimetres, self.shell, title, "40, or 0 for a point", self._size_objectives)
        yield PushButton(title, ask, note=said[title])

    def _size_objectives(self, typed: str) -> None:
        """It is shown in millimetres, as a base is, so a bare number is in those."""
        inches = parse_length(typed if bare_number(typed) is None else f"{typed} mm")
        if not OBJECTIVE_SIZE.allows(inches):
            raise ValueError(f"It must be from 0 to {int(OBJECTIVE_SIZE.most * MM_PER_INCH)} mm.")
        self._set("objective_size", round(inches, DECIMALS))

    def _set(self, key: str, value: object) -> None:
        self.ruler.change_preset(**{key: value})

    def _bound(self, key: str, control: Widget) -> Widget:
        control.bind(value=lambda _, value: self._set(key, value))
        return control

    def _length(self, key: str, title: str, limits: Number) -> Widget:
        ask = partial(ask_distance, self.shell, self.ruler, title, limits, partial(self._set, key))
        return PushButton(title, ask, note=summary(self.ruler.preset)[title])

    def _list(self, key: str, title: str) -> None:
        preset = self.ruler.preset
        entries: tuple[Any, ...] = getattr(preset, key)

        def become(*changed: Any) -> None:
            in_order = (
                changed if key == "arcs" else sorted(set(changed), key=lambda e: getattr(e, "up_to", e))
            )
            self._set(key, tuple(in_order))
            self._list(key, title)

        def row(entry: Any) -> Widget:
            says: dict[str, Callable[[Any], str]] = {"bands": partial(say_band, preset), "arcs": say_arc}
            label = says.get(key, preset.lengths.say_exactly)(entry)
            delete = partial(become, *(each for each in entries if each != entry))
            return Row(
                Caption(label=label),
                IconButton(icon="delete-outline", label=f"Delete {label}", action=delete),
            )

        add = partial(become, *entries)
        asks: dict[str, Callable[[], object]] = {
            "bands": partial(self._ask_band, add),
            "arcs": partial(self._ask_arc, add),
        }
        ask = asks.get(key, partial(ask_distance, self.shell, self.ruler, title, DISTANCE, add))
        button = PushButton("Add one", ask, icon="plus", style="primary")
        if len(entries) >= MAX_LISTED:
            button.disabled, button.detail = True, f"There is room for {MAX_LISTED}"
        rows = [*map(row, entries)] or [Text(text="None yet.", ink=theme.MUTED)]
        self.shell.open_sheet(title, *rows, footer=[button])

    def _ask_new_name(self, title: str, taken: list[str], then: Callable[[str], object]) -> None:
        def named(name: str) -> None:
            if name.casefold() in map(str.casefold, taken):
                raise ValueError("Another has that name.")
            then(name)

        ask_name(self.shell, title, "", named)

    def _ask_band(self, add: Callable[[Band], object]) -> None:
        bands = self.ruler.preset.bands

        def reaching(name: str, distance: Inches) -> None:
            if any(band.up_to == distance for band in bands):
                raise ValueError("Another band ends there.")
            add(Band(name, distance))

        def named(name: str) -> None:
            ask_distance(self.shell, self.ruler, f"{name} is up to", DISTANCE, partial(reaching, name))

        self._ask_new_name("Name the band", [band.name for band in bands], named)

    def _ask_arc(self, add: Callable[[Arc], object]) -> None:
        def named(name: str) -> None:
            width = Stepper(label="Degrees wide", value=90, least=NARROWEST, most=WIDEST, step=ARC_STEP)
            usual = Segments(
                "", [(degrees, str(degrees)) for degrees in (45, 60, 90, 120, 180, 270)], width.value
            )
            usual.bind(value=width.setter("value"))
            width.bind(value=usual.setter("value"))
            facing = Segments("", [(degrees, word.title()) for degrees, word in FACINGS.items()], 0)
            keep = PushButton(
                "Add it", lambda: add(Arc(name, width.value, facing.value)), style="primary", centred=True
            )
            self.shell.open_sheet(name, width, usual, facing, footer=[keep])

        self._ask_new_name("Name the arc", [arc.name for arc in self.ruler.preset.arcs], named)
