"""What a list shows of a saved match. Only the end of the file is read, however long the match."""

from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Any

from companion.games.answers import Conceded
from companion.games.lineup import Lineup
from companion.games.rules import Game
from companion.games.view import View
from companion.match.match import Match
from companion.storage.match_folder import FileEntry
from companion.storage.match_photos import photo_of, photographed

SUMMARIES_KEPT = 64
PHOTO_WITHIN_ANSWERS = 40  # an older photo would show a different battle


@dataclass(frozen=True)
class Summary:
    game: Game[Any, Any]
    lineup: Lineup
    view: View
    progress: str  # "Turn 12 · round 3", or who won
    finished: bool
    photo: bytes | None


@lru_cache(SUMMARIES_KEPT)
def summarise(file: FileEntry) -> Summary:
    """Raises FileProblem."""
    with closing(Match.open(file.path, verify=False)) as match:
        finished, photo = match.ending is not None, _latest_photo(match)
        return Summary(match.game, match.named_lineup, match.view, progress(match), finished, photo)


def progress(match: Match) -> str:
    standing = match.referee.rules.standing(match.entry.position.state)
    if ending := match.ending:
        result = ending.prompt + " by concession" * isinstance(match.entry.answer, Conceded)
        return f"{result} · turn {standing.turn}" if standing.turn else result
    if not standing.round_of_part:
        return f"Before {standing.part.lower()}" if standing.turn else "Setting up"
    return f"{standing.part or f'Turn {standing.turn}'} · round {standing.round_of_part}"


def _latest_photo(match: Match) -> bytes | None:
    if kept := photographed(match.journal.file):
        for entry in islice(match.journal.backwards(), PHOTO_WITHIN_ANSWERS):
            if entry.id in kept:
                return photo_of(match.journal.file, entry.id)
    return None
