"""Getting into a match: a new one, or one that was saved."""

from pathlib import Path
from typing import Any

from companion.games.lineup import Lineup
from companion.games.rules import Game
from companion.match.match import Match
from companion.storage import bookmark
from companion.storage.errors import FileProblem
from companion.ui.screens.matches.result import ResultScreen
from companion.ui.screens.play.screen import PlayScreen
from companion.ui.shell import Shell

WILL_NOT_OPEN = "That match will not open"


def begin(shell: Shell, game: Game[Any, Any], lineup: Lineup) -> None:
    enter(shell, shell.services.new_match(game, lineup))


def play_again(shell: Shell, ended: Match) -> None:
    enter(shell, shell.services.rematch(ended))


def resume(shell: Shell, path: Path) -> None:
    if match := opened(shell, path):
        enter(shell, match)


def resume_the_last(shell: Shell) -> None:
    """If the app was closed in the middle of a match."""
    if last := bookmark.marked(shell.services.folder):
        resume(shell, last)


def opened(shell: Shell, path: Path) -> Match | None:
    """None, once the players have been told why, if it will not open."""
    try:
        return Match.open(path, shell.services.settings.units)
    except FileProblem as problem:
        shell.tell(WILL_NOT_OPEN, str(problem))
        return None


def enter(shell: Shell, match: Match) -> None:
    def result(ended: Match) -> ResultScreen:
        return ResultScreen(shell, ended, rematch=lambda: play_again(shell, ended))

    shell.home(then=lambda: PlayScreen(shell, shell.services.enter(match), result))
