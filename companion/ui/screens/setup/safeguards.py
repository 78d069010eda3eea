"""What guards every change to the toys: files that can be saved to, and Undo and Redo."""

from collections.abc import Callable
from functools import partial

from kivy.uix.widget import Widget

from companion.ui.file_trouble import ask_about
from companion.ui.screens.setup.workspace import Workspace
from companion.ui.shell import Shell
from companion.ui.widgets.basics import PushButton, flow


def undo_row(shell: Shell, workspace: Workspace) -> list[Widget]:
    def step(take: Callable[[], object]) -> None:
        if files_are_sound(shell, workspace):
            take()
        shell.screen.refresh()

    done, undone = workspace.history.to_undo(workspace.toys), workspace.history.to_redo(workspace.toys)
    buttons = [
        PushButton(
            label,
            partial(step, take),
            icon=label.lower(),
            detail=change.said if change else f"Nothing to {label.lower()}",
            disabled=not change,
            style="quiet",
        )
        for label, change, take in (("Undo", done, workspace.undo), ("Redo", undone, workspace.redo))
    ]
    return [flow(buttons, 170)] if done or undone else []


def files_are_sound(shell: Shell, workspace: Workspace) -> bool:
    """Asks about the first that is not, as no toy should be changed on the strength of half the facts."""
    workspace.catch_up()
    if troubled := next((file for file in workspace.files if file.problem), None):
        ask_about(shell, troubled)
    return troubled is None
