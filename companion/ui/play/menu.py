"""What the play screen keeps behind its More button."""

from collections.abc import Callable
from functools import partial

from companion.core.commands import Reply, Request
from companion.core.session import Session
from companion.games.view import ReferenceCard
from companion.ui.play.cards import card_table
from companion.ui.play.overrules import Overrules
from companion.ui.screens.dice.screen import DiceScreen
from companion.ui.screens.tablet import TabletScreen
from companion.ui.setup.camera_controls import refocus_buttons
from companion.ui.shell import Shell
from companion.ui.support import support_button
from companion.ui.widgets.basics import PushButton


def open_menu(
    shell: Shell,
    session: Session,
    overrules: Overrules,
    reply: Callable[[Reply], None],
    redraw: Callable[[], None],
) -> None:
    def open_card(card: ReferenceCard) -> None:
        shell.open_sheet(card.title, card_table(card))

    def turn_view() -> None:
        shell.services.change_settings(seat=(shell.services.settings.seat + 90) % 360)
        redraw()

    view, closing, play = session.presentation.view, shell.closing_sheet, session.play
    items: list[tuple[str, str, Callable[[], object]]] = [
        (card.title, "table", partial(open_card, card)) for card in view.cards if card.piece is None
    ]
    items.append(("Change a roll", "dice-d20", overrules.rolls.pick))
    if any(line.between for line in view.lines):
        items.append(("Overrule a distance", "tape-measure", overrules.any_gap))
    items.append(("Overrule a life total", "heart", overrules.any_life))
    items.append(("Hand a side over", "robot", overrules.hand_over))
    items.append(("Turn the view to my seat", "screen-rotation", closing(turn_view)))
    if session.can_film:
        label = (
            "Use the camera"
            if play.virtual
            else "Find the mat again"
            if view.grid
            else "Set the table out again"
        )
        items.append((label, "grid", closing(partial(reply, Request.FIND_BOARD_AGAIN))))
    items.append(("Dice", "dice-multiple", lambda: shell.push(DiceScreen(shell))))
    items.append(("Play on a tablet", "tablet", lambda: shell.push(TabletScreen(shell))))
    items.append(("Concede", "flag", overrules.concede))
    buttons = [PushButton(label, do, icon=icon) for label, icon, do in items]
    refocus = [] if play.virtual else refocus_buttons(shell)
    shell.open_sheet(play.match.game.title, *buttons, *refocus, support_button(shell, session))
