"""What the house-rules screens share: making a change that may be refused, and undoing one."""

from collections.abc import Callable

from kivy.uix.widget import Widget

from companion.core.rule_sets import RuleSets
from companion.storage.errors import FileProblem
from companion.ui.screens.roster.picker import shown_name
from companion.ui.shell import Shell
from companion.ui.widgets.basics import PushButton


def attempt(shell: Shell, change: Callable[[], object]) -> bool:
    """Whether it was made. If not, the players have been told why."""
    try:
        change()
    except FileProblem as problem:
        shell.tell("Not changed", shown_name(problem))
        return False
    return True


def undo_button(shell: Shell, sets: RuleSets) -> list[Widget]:
    def undo() -> None:
        attempt(shell, sets.undo)
        shell.screen.refresh()

    return [PushButton("Undo", undo, icon="undo", detail=sets.to_undo, style="quiet")] if sets.to_undo else []
