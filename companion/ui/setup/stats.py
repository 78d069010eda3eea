"""A fighter's stats: a house preset in one tap, or the numbers from its box."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.games.transformers.fighter import MAX_SIZE, MAX_STAT, STAT_NAMES
from companion.games.transformers.house import House, Preset
from companion.setup.enrolment import Draft
from companion.ui import theme
from companion.ui.screens.split import Readout
from companion.ui.widgets.basics import Column, Key, Row, Text, flow
from companion.ui.widgets.fields import Stepper


class StatsForm(Column):
    """Edits the draft in place. `totals` is for its owner to keep in sight while this scrolls."""

    def __init__(self, draft: Draft, house: House, changed: Callable[[], object]) -> None:
        self._draft, self._changed, self._showing = draft, changed, False
        self._presets = [(p, Key(label=p.name, action=partial(self._take, p))) for p in house.presets]
        self._classes = [
            (size, Key(label=name, action=partial(self._edit, "size", None, size)))
            for name, size in house.sizes.items()
        ]
        self._steppers = {name: Stepper(label=name.title(), least=1, most=MAX_STAT) for name in STAT_NAMES}
        self._steppers["size"] = Stepper(label="Size", least=1, most=MAX_SIZE)
        self._totals = [
            Readout(label=name, points=theme.HEADING - 2) for name in ("Life", "Critical", "Fight value")
        ]
        self.totals = Row(*self._totals)
        steppers = flow(list(self._steppers.values()), 280)
        steppers.spacing = dp(32), dp(6)
        super().__init__(
            Text(text="No box? Pick a kind.", ink=theme.MUTED),
            flow([key for _, key in self._presets], 108),
            Text(text="Or copy the tech specs from its box.", ink=theme.MUTED),
            steppers,
            flow([key for _, key in self._classes], 112),
        )
        self.show_draft()
        for name, stepper in self._steppers.items():
            stepper.bind(value=partial(self._edit, name))

    def show_draft(self) -> None:
        fighter, self._showing = self._draft.fighter, True
        for name, stepper in self._steppers.items():
            stepper.value = fighter.size if name == "size" else getattr(fighter.stats, name)
        self._showing = False
        for preset, key in self._presets:
            key.chosen = (preset.size, preset.tech_specs) == (fighter.size, fighter.stats)
        for size, key in self._classes:
            key.chosen = size == fighter.size
        values = str(fighter.life), f"1–{fighter.critical_on}", f"{fighter.fight_value:g}"
        for readout, value in zip(self._totals, values, strict=True):
            readout.value = value

    def _take(self, preset: Preset) -> None:
        self._draft.take(preset)
        self.show_draft()
        self._changed()

    def _edit(self, name: str, _: Widget | None, value: int) -> None:
        if self._showing:
            return
        fighter = self._draft.fighter
        stats = fighter.stats if name == "size" else replace(fighter.stats, **{name: value})
        self._draft.become(replace(fighter, stats=stats, size=value if name == "size" else fighter.size))
        self.show_draft()
        self._changed()
