"""Each player's and each toy's record of wins."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeAlias

from companion.games.lineup import Entrant, Side
from companion.games.names import name_key
from companion.match.colours import SideColour, palette_of
from companion.storage.players_file import Players
from companion.storage.results_file import Decided, MatchResult

THE_APP = "The app"

Key: TypeAlias = tuple[str, ...]


@dataclass(frozen=True)
class Record:
    """Its name, colour and entrant are those of its latest match."""

    name: str
    colour: SideColour
    entrant: Entrant | None = None  # of a toy
    game: str = ""  # likewise
    by_app: bool = False
    won: int = 0
    drawn: int = 0
    lost: int = 0
    streak: int = 0  # wins in a row, up to now

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def summary(self) -> str:
        parts = [f"Won {self.won} of {self.played}"]
        parts += [f"{self.drawn} drawn"] * bool(self.drawn) + [f"{self.streak} in a row"] * (self.streak > 1)
        return " · ".join(parts)


@dataclass
class Records:
    names: Players = field(default_factory=Players)  # so that a record follows a player who is renamed
    players: dict[Key, Record] = field(default_factory=dict)  # over all games
    toys: dict[Key, Record] = field(default_factory=dict)  # in each game

    def of_players_in(self, result: MatchResult) -> list[Record]:
        keys = _players(decided) if (decided := self.as_now_named(result)) else {}
        return ranked(self.players[key] for key in keys if key in self.players)

    def as_now_named(self, result: MatchResult) -> Decided | None:
        if (decided := result.decided) is None:
            return None
        now_called = partial(self.names.now_called, since=result.started)
        sides = tuple(replace(side, player=now_called(side.player)) for side in decided.lineup.sides)
        return replace(decided, lineup=replace(decided.lineup, sides=sides))

    def of_toys_in(self, result: MatchResult) -> dict[str, Record]:
        """The record of each toy in that match, by entrant."""
        if (decided := result.decided) is None:
            return {}
        keys = {entrant.id: _toy_key(result.game, decided, entrant) for entrant in decided.lineup.entrants}
        return {piece: self.toys[key] for piece, key in keys.items() if key in self.toys}


def records_of(
    results: Iterable[MatchResult], names: Players | None = None, toy_names: Mapping[str, str] | None = None
) -> Records:
    """Adds up results, which must come oldest first. `toy_names` are today's, by id."""
    records = Records(names or Players())
    for result in results:
        if (decided := records.as_now_named(result)) is None:
            continue
        sides, palette = decided.lineup.sides, palette_of(decided.lineup.sides)
        for key, played in _players(decided).items():
            side = sides[played[0]]
            player = Record(THE_APP if side.by_app else side.player, palette[played[0]], by_app=side.by_app)
            _count(records.players, key, player, played, decided)
        namesakes: dict[Key, list[Entrant]] = defaultdict(list)
        for entrant in decided.lineup.entrants:
            namesakes[_toy_key(result.game, decided, entrant)].append(entrant)
        for key, (entrant, *others) in namesakes.items():
            own = {} if entrant.id in decided.house_pieces else toy_names or {}
            toy = Record(own.get(entrant.id, entrant.name), palette[entrant.side or 0], entrant, result.game)
            _count(records.toys, key, toy, [each.side or 0 for each in (entrant, *others)], decided)
    return records


def ranked(records: Iterable[Record]) -> list[Record]:
    return sorted(records, key=lambda record: (-record.won, record.lost, record.name.casefold()))


def _count(records: dict[Key, Record], key: Key, now: Record, sides: list[int], decided: Decided) -> None:
    so_far, won, drawn = records.get(key, now), decided.winner in sides, decided.winner is None
    records[key] = replace(
        now,
        won=so_far.won + won,
        drawn=so_far.drawn + drawn,
        lost=so_far.lost + (not won and not drawn),
        streak=so_far.streak + 1 if won else 0,
    )


def _players(decided: Decided) -> dict[Key, list[int]]:
    """The sides that each played. Whoever played them all beat nobody."""
    sides: dict[Key, list[int]] = defaultdict(list)
    for number, side in enumerate(decided.lineup.sides):
        if number not in decided.changed_hands and (key := _player_key(side)):
            sides[key].append(number)
    return {key: played for key, played in sides.items() if len(played) < len(decided.lineup.sides)}


def _player_key(side: Side) -> Key:
    if side.by_app:
        return ("app",)
    return ("player", name_key(side.player)) if side.player.strip() else ()


def _toy_key(game: str, decided: Decided, entrant: Entrant) -> Key:
    """A toy's id outlasts its name. A house piece's id is only its place in a list that players may edit."""
    if entrant.id in decided.house_pieces:
        return game, "house", name_key(entrant.name)
    return game, "toy", entrant.id
