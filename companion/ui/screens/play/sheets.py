"""The sheets that a prompt's own buttons open."""

from collections.abc import Callable

from companion.core.commands import ConfirmMove, Reply
from companion.core.presentation import Presentation
from companion.core.prompts import OpenSheet
from companion.core.session import Session
from companion.geometry.likely_units import UsualRange
from companion.ui import theme
from companion.ui.screens.play.choices import Buttons
from companion.ui.screens.play.tally import open_tally
from companion.ui.screens.scenery.screen import SceneryScreen
from companion.ui.shell import Shell
from companion.ui.widgets.basics import Text
from companion.ui.widgets.typed_length import ask_length


class PromptSheets:
    def __init__(self, shell: Shell, session: Session, reply: Callable[[Reply, int], None]) -> None:
        self._shell, self._session, self._reply = shell, session, reply

    def open(self, sheet: OpenSheet) -> None:
        shell, shown = self._shell, self._session.presentation
        prompt = shown.prompt

        if sheet is OpenSheet.SCENERY:
            shell.push(SceneryScreen(shell, self._session))
            return

        def send(reply: Reply) -> None:
            # A sheet may stay open while a gap is refined. Only another question makes its reply late.
            now = self._session.presentation
            self._reply(reply, (now if _gist(now) == _gist(shown) else shown).prompt.revision)

        def tapped(reply: Reply | OpenSheet) -> None:
            shell.close_sheet()
            if isinstance(reply, OpenSheet):
                self.open(reply)
            else:
                send(reply)

        if sheet is OpenSheet.LENGTH:
            hint = f"Measured: {prompt.after_move or prompt.title}. Type 0 if it was only knocked."
            usual = None if shown.move_length is None else UsualRange.around(shown.move_length)
            ask_length(shell, "How far did it move?", hint, lambda to: send(ConfirmMove(length=to)), usual)
        elif sheet is OpenSheet.TALLY and prompt.tally:
            open_tally(shell, shown, prompt.tally, send)
        elif sheet is OpenSheet.ACTIONS:
            actions = sorted(prompt.actions, key=lambda action: action.minor)
            shell.open_sheet(prompt.title, *Buttons(tapped).full(actions))
        else:
            why = Text(text="It counts as soon as you go on to the next thing.", ink=theme.MUTED)
            shell.open_sheet(prompt.after_move, why, *Buttons(tapped).full(prompt.move_actions))


def _gist(shown: Presentation) -> tuple[object, ...]:
    return shown.story.number, shown.prompt.title, shown.prompt.after_move
