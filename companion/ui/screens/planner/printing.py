"""The sheet that prints the kit, mats and tokens."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion.core.marker_size import kit_marker_size
from companion.games.catalogue import map_sets
from companion.games.printables import MapSet, Mat
from companion.games.rules import Game
from companion.geometry.grids import HexGrid, SquareGrid
from companion.geometry.kit import Kit
from companion.geometry.lengths import Units
from companion.geometry.pose import Inches
from companion.geometry.table import KIT_ANCHOR_SIZE, KIT_MARKER_SIZE, Table
from companion.planning.plan import Plan
from companion.printing.blanks import Blanks
from companion.printing.kit import USUAL_SPARES, blanks_pdf, enough_anchors, kit_pdf, scenery_pdf
from companion.printing.kit_wording import say_kit
from companion.printing.known_kits import (
    beside,
    first_kit,
    kit_in_use,
    remembering,
    reprinted,
    same_print,
    waiting_kit,
    with_anchors,
)
from companion.printing.mats import USUAL_GRID, mat_pages
from companion.printing.pages import PdfPage, make_pdf
from companion.printing.paper import Paper, PrintProblem
from companion.printing.tokens import round_tokens, tank_tokens, token_pages
from companion.storage.settings import KIT, Settings
from companion.ui import theme
from companion.ui.screens.planner.blanks import BlanksSheet
from companion.ui.shell import Shell
from companion.ui.widgets.basics import PushButton, Text, flow
from companion.ui.widgets.fields import Segments

USUAL_KIT = Kit(KIT_ANCHOR_SIZE, KIT_MARKER_SIZE)


def paper_in_use(settings: Settings) -> Paper:
    stored = settings.options.get(KIT, {}).get("paper")
    usual = Paper.LETTER if settings.units is Units.INCHES else Paper.A4
    return next((paper for paper in Paper if paper == stored), usual)


class PrintMenu:
    def __init__(self, shell: Shell, plan: Plan | None) -> None:
        self.shell, self.services, self.plan = shell, shell.services, plan
        self.paper = paper_in_use(self.services.settings)
        self.blanks = Blanks()

    def open(self) -> None:
        paper = Segments("", [(each, each.title()) for each in Paper], self.paper)
        paper.bind(value=self._use_paper)
        extras: tuple[tuple[str, str, Callable[[], list[PdfPage]]], ...] = (
            ("Square mat", "grid", lambda: mat_pages(Mat.plain(SquareGrid(*USUAL_GRID)), self.paper)),
            ("Hex mat", "hexagon-multiple", lambda: mat_pages(Mat.plain(HexGrid(*USUAL_GRID)), self.paper)),
            *(
                (f"{maps.singular.capitalize()} maps", game.icon, partial(self._maps, game, maps))
                for game, maps in map_sets()
            ),
            ("Tokens", "tank", lambda: token_pages([*tank_tokens(), *round_tokens()], self.paper)),
        )
        buttons = [
            PushButton(name, partial(self._extra, name, pages), icon=icon) for name, icon, pages in extras
        ]
        buttons.append(PushButton("Scenery, relic", self._scenery, icon="diamond-stone"))
        advice = Text(text="Print at actual size (100%), on matt paper.", ink=theme.MUTED)
        new_toys = PushButton(
            "For new toys",
            BlanksSheet(self.shell, self.blanks, self._use_blanks, self._only_blanks).open,
            detail=self.blanks.say() or f"{USUAL_SPARES} spares. Tap for more, or for sleds.",
            icon="plus-circle",
        )
        self.shell.open_sheet("Print", advice, paper, *self._kit_buttons(), new_toys, flow(buttons, 160))

    def _marker_sizes(self) -> dict[str, Inches]:
        """Of each kit that the players may mean to play with."""
        table, sizes = self.services.table, {}
        if self.plan:
            sizes["The kit for this plan"] = self.plan.marker_size
        if (waiting := waiting_kit(table)) and waiting.marker_size not in sizes.values():
            sizes["The kit that I saved last"] = waiting.marker_size
        if not first_kit(table):
            sizes["The kit in use" if table.toys else "The usual kit"] = kit_marker_size(self.services)
        return sizes

    def _offer_for_a_kit(self, stem: str, make: Callable[[Inches], bytes]) -> None:
        """The camera expects one size of all markers, and misplaces one of another size."""
        sizes, units = self._marker_sizes(), self.services.settings.units
        if len(distinct := set(sizes.values())) == 1:
            self._offer(stem, partial(make, *distinct))
            return
        buttons = (
            PushButton(
                label,
                partial(self._offer, stem, partial(make, size)),
                detail=f"{units.say_size(size)} markers",
                icon="qrcode",
            )
            for label, size in sizes.items()
        )
        why = Text(text="The camera misplaces a marker that is not its kit’s size.", ink=theme.MUTED)
        self.shell.open_sheet("Which kit is it for?", why, *buttons)

    def _kit_buttons(self) -> Iterator[Widget]:
        table, marker_size = self.services.table, kit_marker_size(self.services)
        mine = kit_in_use(table, marker_size)
        if plan := self.plan:
            fresh = with_anchors(table, enough_anchors(table, len(plan.anchors)))
            fresh = reprinted(fresh, plan.anchor_size, plan.marker_size)
            planned = beside(kit_in_use(fresh, plan.marker_size), fresh.anchors, table.anchors)
            same = same_print(mine, planned)
            print_it = partial(self._kit if same else self._new_kit, fresh, planned)
            yield self._kit_button("The kit for this plan", planned, print_it, "primary")
            if same:
                return
        label = "The usual kit" if mine == USUAL_KIT else "More of my kit"
        yield self._kit_button(label, mine, partial(self._kit, table, mine), "plain")

    def _kit_button(self, label: str, kit: Kit, action: Callable[[], object], style: str) -> Widget:
        detail = say_kit(kit, self.services.settings.units)
        return PushButton(label, action, detail=detail, icon="qrcode", style=style)

    def _use_paper(self, _: Widget, paper: Paper) -> None:
        self.paper = paper
        self.services.change_options(KIT, {"paper": paper.value})

    def _kit(self, table: Table, kit: Kit) -> bool:
        spares = 0 if self.blanks else USUAL_SPARES
        pdf = partial(
            kit_pdf, table, self.paper, marker_size=kit.marker_size, spares=spares, blanks=self.blanks
        )
        return self._offer("kit", pdf)

    def _use_blanks(self, blanks: Blanks) -> None:
        self.blanks = blanks
        self.open()

    def _only_blanks(self, blanks: Blanks) -> None:
        self._offer_for_a_kit("new-toys", partial(blanks_pdf, blanks, self.services.table, self.paper))

    def _new_kit(self, table: Table, kit: Kit) -> None:
        """It is only noted: a download may never be printed."""
        if self._kit(table, kit):
            self.services.change_table(remembering(self.services.table, replace(kit, new=True)))
            self.shell.screen.refresh()

    def _scenery(self) -> None:
        self._offer_for_a_kit("scenery", partial(scenery_pdf, self.paper))

    def _maps(self, game: Game[Any, Any], maps: MapSet[Any]) -> list[PdfPage]:
        return [page for mat in maps.mats(self.services.house(game)) for page in mat_pages(mat, self.paper)]

    def _extra(self, name: str, pages: Callable[[], list[PdfPage]]) -> None:
        self._offer(name.lower().replace(" ", "-"), lambda: make_pdf(pages(), self.paper, name))

    def _offer(self, stem: str, make: Callable[[], bytes]) -> bool:
        try:
            pdf = make()
        except PrintProblem as problem:
            self.shell.tell("That cannot be printed", str(problem))
            return False
        self.shell.close_sheet()
        return self.shell.offer_file(f"{stem}.pdf", pdf)
