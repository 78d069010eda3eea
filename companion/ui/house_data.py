"""Handing the player a game's house data to edit."""

from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion.games.rules import Game
from companion.storage.disk import exists
from companion.storage.errors import FileProblem
from companion.storage.house_data import copy_house
from companion.ui.shell import Shell
from companion.ui.widgets.basics import PushButton


def copy_house_button(shell: Shell, game: Game[Any, Any]) -> Widget:
    return PushButton(
        "Copy the house data to edit",
        partial(_copy, shell, game),
        detail="The numbers that we chose, in a text file",
        icon="file-edit-outline",
    )


def _copy(shell: Shell, game: Game[Any, Any]) -> None:
    path = shell.services.folder.house(game.key)
    try:
        title = "You already have a copy" if exists(path) else "Your copy is ready"
        copy_house(game.package, path)
    except FileProblem as problem:
        shell.tell("Not copied", str(problem))
    else:
        shell.tell(title, f"{path}\n\nOpen it in any text editor. Delete it to go back to our numbers.")
