"""A file that the app will not save over: what is wrong with it, and what the player can do."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion.core.stored_file import EditedMeanwhile, StoredFile
from companion.storage.errors import FileProblem
from companion.ui import theme
from companion.ui.shell import Shell
from companion.ui.widgets.basics import Column, PushButton, Text


def trouble_buttons(shell: Shell, files: Iterable[StoredFile[Any]]) -> list[Widget]:
    """For the screens that would show what is in those files."""
    return [
        PushButton(
            _headline(file),
            partial(ask_about, shell, file),
            detail=file.problem.mistakes[0][0].upper() + file.problem.mistakes[0][1:],
            icon="file-alert-outline",
            style="chosen",
            tint=theme.WARNING,
        )
        for file in files
        if file.problem
    ]


def ask_about_next(shell: Shell) -> None:
    if shell.services.to_ask_about:
        ask_about(shell, shell.services.to_ask_about.pop(0))


def ask_about(shell: Shell, file: StoredFile[Any]) -> None:
    if file.problem is None:
        return
    lost = "What you changed here meanwhile is dropped" if file.unsaved else "Once you have put it right"
    choices = [PushButton("Read it again", partial(_read_again, shell, file), icon="refresh", detail=lost)]
    if file.replaceable:
        instead = "With an empty one" if file.is_empty else "With what the app has now"
        choices.append(
            PushButton(
                "Replace it",
                partial(_replace, shell, file),
                detail=f"{instead}. A copy is kept.",
                icon="file-replace-outline",
                tint=theme.BAD,
            )
        )
    shell.open_sheet(
        _headline(file),
        Text(text=str(file.problem)),
        Text(text="The app saves nothing to it until you choose.", ink=theme.MUTED),
        footer=[Column(*choices)],
    )


def _headline(file: StoredFile[Any]) -> str:
    what = "has changed" if isinstance(file.problem, EditedMeanwhile) else "cannot be read"
    return f"{file.path.name} {what}"


def _read_again(shell: Shell, file: StoredFile[Any]) -> None:
    shell.services.read_again(file)
    shell.close_sheet()
    shell.rescale()
    shell.screen.refresh()
    ask_about(shell, file)


def _replace(shell: Shell, file: StoredFile[Any]) -> None:
    try:
        copy = file.replace()
    except FileProblem as problem:
        shell.tell("Not replaced", str(problem))
        return
    shell.screen.refresh()
    shell.tell(f"{file.path.name} is replaced", f"The old one is kept as {copy}." if copy else "It had gone.")
