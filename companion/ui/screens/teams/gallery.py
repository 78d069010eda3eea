"""Every figure's portrait on one sheet, to pick the one to take again."""

from collections.abc import Callable
from functools import partial
from typing import Any

from kivy.metrics import dp

from companion.games.lineup import Entrant
from companion.games.rules import Game
from companion.match.colours import SideColour
from companion.match.likeness import stand_in
from companion.ui import theme
from companion.ui.screens.teams.figure_tile import UPRIGHT_DP, Bench, FigureTile
from companion.ui.screens.teams.portrait_screen import PortraitScreen
from companion.ui.shell import Shell
from companion.ui.widgets.basics import Text
from companion.ui.widgets.portrait import Portrait


def open_gallery(
    shell: Shell,
    game: Game[Any, Any],
    shown: list[tuple[Entrant, SideColour]],
    chosen: Callable[[Entrant, bytes | None], object],
) -> None:
    services = shell.services

    def retake(entrant: Entrant, colour: SideColour) -> None:
        shell.push(
            PortraitScreen(
                shell,
                entrant.name,
                present=services.portraits.of(entrant),
                figurine=partial(stand_in, game, entrant, colour.rgb),
                shape=next((toy.shape for toy in services.table.toys if toy.id == entrant.id), None),
                camera=services.look if services.camera else None,
                chosen=partial(chosen, entrant),
            )
        )

    tiles = Bench(least_dp=UPRIGHT_DP[0] + 16)
    tiles.show(
        FigureTile(
            entrant,
            Portrait.of(services.portraits, game, entrant, colour, queued=number),
            action=partial(retake, entrant, colour),
            height=dp(UPRIGHT_DP[1] + 24),
        )
        for number, (entrant, colour) in enumerate(shown)
    )
    shell.open_sheet("Portraits", Text(text="Tap a toy to take its picture.", ink=theme.MUTED), tiles)
