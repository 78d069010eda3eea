"""How every saved match stands. It is read from the matches themselves, so it cannot drift from them."""

from collections.abc import Iterable
from contextlib import closing

from companion.games.catalogue import GAMES
from companion.match.match import Match
from companion.storage import match_folder
from companion.storage.errors import FileProblem
from companion.storage.folder import DataFolder
from companion.storage.results_file import Decided, MatchResult, load_results, save_results, stamp_of

RESULTS_FILE = "results.json"


def result_of(match: Match) -> MatchResult:
    """A match that was given up before its first turn decides nothing."""
    header, ending, decided = match.journal.header, match.ending, None
    recruits = {e.id for e in match.game.recruits(match.game.house_type.model_validate(header.house))}
    if ending and match.referee.rules.standing(match.position.state).turn:
        house_pieces = tuple(e.id for e in match.lineup.entrants if e.id in recruits)
        decided = Decided(match.named_lineup, ending.winner, match.position.handed_over, house_pieces)
    toys = {e.id: e.name for e in match.lineup.entrants if match.game.roster and e.id not in recruits}
    return MatchResult(header.game, header.started, match.revision, decided, ending is not None, toys)


class ResultsReader:
    """Opens only the files that have changed since it last ran, and may do that a few at a time."""

    def __init__(self, folder: DataFolder, open_matches: Iterable[Match] = ()) -> None:
        """An open match may be ahead of its file, or lie outside the folder."""
        self._cache, self._open = folder.root / RESULTS_FILE, [result_of(match) for match in open_matches]
        self.unreadable = 0
        try:
            files = match_folder.saved_matches(folder.matches)
        except FileProblem:
            files, self.unreadable = [], 1
        stamps = {file.path.name: stamp_of(file) for file in files}
        self._stored = load_results(self._cache)
        self._known = {name: kept for name, kept in self._stored.items() if kept[0] == stamps.get(name)}
        self._waiting = [(f.path, stamps[f.path.name]) for f in files if f.path.name not in self._known]

    @property
    def left(self) -> int:
        return len(self._waiting)

    def read(self, most: int | None = None) -> bool:
        """Says whether all have now been read."""
        for _ in range(min(most or self.left, self.left)):
            path, stamp = self._waiting.pop()
            try:
                with closing(Match.open(path, verify=False)) as match:
                    self._known[path.name] = stamp, result_of(match)
            except FileProblem:
                self.unreadable += 1
        if not self._waiting and self._known != self._stored:
            save_results(self._cache, self._known)
            self._stored = dict(self._known)
        return not self._waiting

    def results(self) -> list[MatchResult]:
        """Oldest first, and each match once: of several copies, the one that was played furthest."""
        self.read()
        saved = (result for _, (_, result) in sorted(self._known.items(), key=lambda each: each[1][0]))
        ordered = sorted([*saved, *self._open], key=lambda result: (result.started, result.revision))
        return list({(r.game, r.started): r for r in ordered if r.game in GAMES}.values())
