"""A toy's stats in one game: a house preset in one tap, or each number."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.games.catalogue import rosters
from companion.games.roster import RosterEntry, RosterSpec
from companion.setup.toy_draft import ToyDraft
from companion.ui import theme
from companion.ui.screens.setup.workspace import Workspace
from companion.ui.screens.split import Readout
from companion.ui.widgets.basics import Column, Key, Row, Text, flow
from companion.ui.widgets.fields import Segments, Stepper


def game_picker(workspace: Workspace, changed: Callable[[], object]) -> list[Widget]:
    """Asks whose stats to work on, if several games keep a roster."""

    def pick(_: Widget, key: str) -> None:
        workspace.use_game(games[key])
        changed()

    games = {game.key: game for game, _ in rosters()}
    if len(games) < 2 or workspace.game is None:
        return []
    picker = Segments("", [(key, game.title) for key, game in games.items()], workspace.game.key)
    picker.bind(value=pick)
    return [picker]


class StatsForm(Column):
    """Edits the draft in place. `totals` is for its owner to keep in sight while this scrolls."""

    def __init__(
        self, draft: ToyDraft, spec: RosterSpec[Any], house: Any, changed: Callable[[], object]
    ) -> None:
        self._draft, self._spec, self._changed, self._showing = draft, spec, changed, False
        self._presets = [(p, Key(label=p.name, action=partial(self._take, p))) for p in spec.presets(house)]
        named = spec.named_values(house)
        self._named = [
            (stat, value, Key(label=name, action=partial(self._edit, stat, None, value)))
            for stat, values in named.items()
            for name, value in values.items()
        ]
        # A stat whose values have names comes last, next to the keys for them.
        columns = sorted(spec.columns, key=lambda column: column.key in named)
        self._steppers = {c.key: Stepper(label=c.label, least=c.least, most=c.most) for c in columns}
        self._totals = {
            label: Readout(label=label, points=theme.HEADING - 2) for label in spec.totals(draft.entry.stats)
        }
        self.totals = Row(*self._totals.values())
        steppers = flow(list(self._steppers.values()), 280)
        steppers.spacing = dp(32), dp(6)
        super().__init__(
            Text(text=spec.presets_hint, ink=theme.MUTED),
            flow([key for _, key in self._presets], 108),
            Text(text=spec.columns_hint, ink=theme.MUTED),
            steppers,
            *(flow([key for of, _, key in self._named if of == stat], 112) for stat in named),
        )
        self.show_draft()
        for stat, stepper in self._steppers.items():
            stepper.bind(value=partial(self._edit, stat))

    def show_draft(self) -> None:
        stats, self._showing = self._draft.entry.stats, True
        for stat, stepper in self._steppers.items():
            stepper.value = stats[stat]
        self._showing = False
        for preset, key in self._presets:
            key.chosen = preset.stats == stats
        for stat, value, key in self._named:
            key.chosen = value == stats[stat]
        for label, total in self._spec.totals(stats).items():
            self._totals[label].value = total

    def _take(self, preset: RosterEntry) -> None:
        self._draft.take(preset)
        self.show_draft()
        self._changed()

    def _edit(self, stat: str, _: Widget | None, value: int) -> None:
        if self._showing:
            return
        entry = self._draft.entry
        self._draft.become(replace(entry, stats={**entry.stats, stat: value}))
        self.show_draft()
        self._changed()
