"""The sheet that asks how many toppers and sleds to print for new toys."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kivy.uix.widget import Widget

from companion.geometry.kit import SLEDS
from companion.printing.blanks import Blanks, free_pairs, free_sleds, pair_labels
from companion.ui.shell import Shell
from companion.ui.widgets.basics import PushButton
from companion.ui.widgets.fields import Segments, Stepper

WHOLE_PAGES = (0, 6, 12, 18, 24, 30)  # of pairs, at the usual size


class BlanksSheet:
    def __init__(
        self,
        shell: Shell,
        blanks: Blanks,
        keep: Callable[[Blanks], object],
        print_only: Callable[[Blanks], object],
    ) -> None:
        self.shell, self.blanks = shell, blanks
        self._only = PushButton("Print only these", lambda: print_only(self.blanks), centred=True)
        self._keep = PushButton("Put in the kit", lambda: keep(self.blanks), style="primary", centred=True)

    def open(self) -> None:
        services = self.shell.services
        table, units = services.table, services.settings.units
        first, second = (label.lower() for label in pair_labels())
        pairs = Stepper(
            label="Toys with toppers",
            detail=f"A {first} and a {second} topper each",
            value=self.blanks.pairs,
            most=len(free_pairs(table)),
        )
        pairs.bind(value=self._count_pairs)
        pages = Segments(
            "", [(count, str(count)) for count in WHOLE_PAGES if count <= pairs.most], pairs.value
        )
        pages.bind(value=pairs.setter("value"))
        pairs.bind(value=pages.setter("value"))
        steppers: list[Widget] = [pairs, pages]
        for sled in SLEDS.values():
            stepper = Stepper(
                label=f"{sled.key.title()} sleds",
                detail=f"{sled.classes[0]}, up to {units.say(sled.room)}",
                value=self.blanks.sleds.get(sled.key, 0),
                most=len(free_sleds(table, sled)),
            )
            stepper.bind(value=partial(self._count_sleds, sled.key))
            steppers.append(stepper)
        self._change(self.blanks)
        self.shell.open_sheet("For new toys", *steppers, footer=[self._only, self._keep])

    def _count_pairs(self, _: Widget, count: int) -> None:
        self._change(replace(self.blanks, pairs=count))

    def _count_sleds(self, key: str, _: Widget, count: int) -> None:
        self._change(replace(self.blanks, sleds={**self.blanks.sleds, key: count}))

    def _change(self, blanks: Blanks) -> None:
        self.blanks, self._only.disabled = blanks, not blanks
