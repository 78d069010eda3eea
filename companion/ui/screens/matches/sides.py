"""Picking sides."""

from dataclasses import replace
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion.games.forms import Value
from companion.games.lineup import Entrant
from companion.games.rules import Game
from companion.match import picking_sides
from companion.match.colours import SIDE_COLOURS
from companion.ui import theme
from companion.ui.file_trouble import trouble_buttons
from companion.ui.layouts import load_layout
from companion.ui.screens import playing
from companion.ui.shell import Page, Shell
from companion.ui.widgets.basics import Bar, Column, Note, PushButton
from companion.ui.widgets.fields import FormView, Toggle


class SidesScreen(Page):
    def __init__(self, shell: Shell, game: Game[Any, Any]) -> None:
        self.game = game
        super().__init__(shell)
        self.services.catch_up_with_toys()
        self._suggest_sides()
        self.by_app: set[int] = set()
        self.virtual = not self.services.camera

    def refresh(self) -> None:
        if self._toys != (self.services.table, self.services.rosters):  # a file has been put right
            self._suggest_sides()
        self.ids.troubles.show(
            trouble_buttons(self.shell, self.services.toy_files if self.game.roster else ())
        )
        self._show_bench()
        worths, objection = (
            picking_sides.worth_by_side(self.entrants),
            picking_sides.objection(self.game, self.entrants),
        )
        most = 0 if self.game.solo else max(worths.values(), default=0)  # one a side needs no weighing
        sides = [self._side(side, worth, most) for side, worth in worths.items()]
        self.ids.sides.show([*self._remarks(objection), *sides])
        self.ids.start.disabled, self.ids.start.detail = bool(objection), objection or ""

    def unsaved(self) -> str:
        return (
            "The sides that you have picked are not kept." if tuple(self.entrants) != self._suggested else ""
        )

    def start(self) -> None:
        options = self.services.settings.options.get(self.game.key)
        lineup = picking_sides.line_up(self.game, self.entrants, self.by_app, options)
        playing.begin(self.shell, self.game, replace(lineup, virtual=self.virtual))

    def open_options(self) -> None:
        def changed(values: dict[str, Value]) -> None:
            self.services.change_options(self.game.key, values)

        values = self.services.settings.options.get(self.game.key, {})
        self.shell.open_sheet("House options", FormView(self.game.options, values, changed))

    def _suggest_sides(self) -> None:
        services = self.services
        table, rosters = self._toys = services.table, services.rosters
        house = services.house(self.game)
        self._suggested = picking_sides.bench(self.game, house, rosters.get(self.game.key, ()), table)
        self.entrants = list(self._suggested)
        self._buttons: dict[tuple[int, int | None], Widget] = {}

    def _side_name(self, side: int) -> str:
        if self.game.solo:
            return next(entrant.name for entrant in self.entrants if entrant.side == side)
        return picking_sides.side_name(self.game, side)

    def _show_bench(self) -> None:
        """A button is slow to build, so those that have not changed are kept."""
        old = self._buttons
        self._buttons = {
            (number, entrant.side): old.get((number, entrant.side)) or self._recruit(number, entrant)
            for number, entrant in enumerate(self.entrants)
        }
        self.ids.bench.show(self._buttons.values())

    def _recruit(self, number: int, entrant: Entrant) -> Widget:
        side = entrant.side
        return PushButton(
            entrant.name,
            partial(self._pass_on, number),
            detail=entrant.summary,
            icon=self.game.icon,
            note="Bench" if side is None else "In" if self.game.solo else self._side_name(side),
            style="plain" if side is None else "chosen",
            tint=theme.side_colour(SIDE_COLOURS, side),
        )

    def _side(self, side: int, worth: float, most: float) -> Widget:
        by_app = Toggle(label=self._side_name(side), value=side in self.by_app)
        by_app.detail = ("Played by the app" if by_app.value else "Played by you") + (
            f" · worth {worth:g}" if most else ""
        )
        by_app.bind(value=partial(self._hand_over, side))
        return Column(
            by_app,
            *([Bar(share=worth / most, ink=theme.side_colour(SIDE_COLOURS, side))] if most else []),
            spacing=0,
        )

    def _remarks(self, objection: str | None) -> list[Widget]:
        if objection:
            return []
        remarks: list[Widget] = []
        if self.services.can_film(self.game, picking_sides.line_up(self.game, self.entrants)):
            virtual = Toggle(label="Virtual table", detail="Play without the camera", value=self.virtual)
            virtual.bind(value=lambda _, value: setattr(self, "virtual", value))
            remarks.append(virtual)
        elif self.services.camera:
            remarks.append(Note(text="None of these has a marker yet, so they play on the virtual table."))
        if self.game.solo or not any(entrant.worth for entrant in self.entrants):
            return remarks
        if picking_sides.is_fair(self.entrants):
            return [*remarks, Note(text="A fair fight", icon="scale-balance", ink=theme.GOOD)]
        if list(picking_sides.evened(self.entrants)) == self.entrants:
            return [
                *remarks,
                Note(text="Lopsided. Bring someone off the bench to even it out.", icon="scale-unbalanced"),
            ]
        return [
            *remarks,
            PushButton(
                "Even it out", self._even_out, detail="This fight is lopsided", icon="scale-unbalanced"
            ),
        ]

    def _pass_on(self, number: int) -> None:
        """To the next side in use, then to a new one, then to the bench."""
        entrant = self.entrants[number]
        others = picking_sides.sides_of([other for other in self.entrants if other is not entrant])
        free = [side for side in range(self.game.most_sides) if side not in others][:1]
        stops = free if self.game.solo else sorted({0, 1, *others, *free})
        if entrant.side is None:
            side = stops[0] if stops else None
        else:
            side = None if self.game.solo else next((stop for stop in stops if stop > entrant.side), None)
        self.entrants[number] = replace(entrant, side=side)
        self.refresh()

    def _hand_over(self, side: int, _: Widget, to_app: bool) -> None:
        self.by_app = self.by_app | {side} if to_app else self.by_app - {side}
        self.refresh()

    def _even_out(self) -> None:
        self.entrants = list(picking_sides.evened(self.entrants))
        self.refresh()


load_layout(__file__)
