"""“We rolled it ourselves”: actions spent and damage done, in one sheet."""

from collections.abc import Callable

from companion.core.presentation import Presentation
from companion.games.answers import Tallied
from companion.games.questions import Tally
from companion.games.wording import counted
from companion.ui import theme
from companion.ui.shell import Shell
from companion.ui.widgets.basics import PushButton, Text
from companion.ui.widgets.fields import Stepper


def open_tally(shell: Shell, shown: Presentation, tally: Tally, report: Callable[[Tallied], object]) -> None:
    pieces = {piece.id: piece for piece in shown.pieces}
    left = f"Of {counted(tally.actions, 'action')} left. Spending them all ends the turn."
    actions = Stepper(label="Actions spent", detail=left, value=tally.actions, least=1, most=tally.actions)
    damage = {
        piece.id: Stepper(label=f"Damage to {piece.name}", detail=f"Of {piece.life} life", most=piece.life)
        for piece in map(pieces.__getitem__, tally.targets)
    }

    def done() -> None:
        hurt = {piece: int(stepper.value) for piece, stepper in damage.items() if stepper.value}
        report(Tallied(int(actions.value), hurt))

    moved = f"The move ({shown.prompt.after_move}) is counted already." if shown.prompt.after_move else ""
    confirm = PushButton("Done", shell.closing_sheet(done), icon="check", style="primary")
    notes = [Text(text=moved, ink=theme.MUTED)] if moved else []
    shell.open_sheet("We rolled it ourselves", *notes, actions, *damage.values(), footer=[confirm])
