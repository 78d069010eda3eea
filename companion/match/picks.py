"""A line-up in the making: who sits at each side, in what colour, and with which figures."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from random import Random
from typing import Any, Self

from companion.games.forms import Value
from companion.games.house_rules import Lists
from companion.games.lineup import Entrant, Lineup, Side
from companion.games.rules import Game
from companion.match import picking_sides
from companion.match.colours import NAMED_COLOURS, SIDE_COLOURS, SideColour
from companion.storage.players_file import LastLineup, Player, Players, Seat, Venue, same_name


@dataclass(frozen=True)
class Picks:
    """No two sides ever share a colour, a player or a name."""

    game: Game[Any, Any]
    entrants: tuple[Entrant, ...]  # each one's side is an index into the seats
    seats: tuple[Seat, ...] = ()
    venue: Venue | None = None  # until the players choose
    rule_lists: Lists = field(default_factory=dict, compare=False)  # of the house rules, for their handicaps

    @classmethod
    def opening(cls, game: Game[Any, Any], bench: Sequence[Entrant], players: Players) -> Self:
        """The last line-up, unless figures came or went. Else the suggested one, for the same people."""
        picks, last = cls(game, tuple(bench)), players.lineups.get(game.key)
        if last and last.pool == picks._pool and (again := picks.as_last_time(players)):
            return again
        used = picking_sides.sides_of(bench)
        if game.solo:
            picks = picks._with_sides([None if e.side is None else used.index(e.side) for e in bench])
        for _ in range(len(used) if game.solo else max(max(used, default=0) + 1, 2)):
            picks = picks.with_new_side()
        return picks._seating(players.latest, players)

    def as_last_time(self, players: Players) -> Self | None:
        """None if too little of it is left to make a match."""
        if (last := players.lineups.get(self.game.key)) is None:
            return None
        sides = [last.sides.get(entrant.id) for entrant in self.entrants]
        used = sorted({side for side in sides if side is not None and 0 <= side < len(last.seats)})
        picks = replace(self, seats=(), venue=last.venue)
        picks = picks._with_sides([used.index(side) if side in used else None for side in sides])
        if picking_sides.objection(self.game, picks.entrants):
            return None
        for number, side in enumerate(used):
            picks = picks.with_new_side().handed_over(number, last.seats[side].by_app)
            if last.seats[side].colour in NAMED_COLOURS:
                picks = picks.coloured(number, last.seats[side].colour)
        return picks._seating([last.seats[side].player for side in used], players)

    def remembered_in(self, players: Players) -> Players:
        sides = {entrant.id: entrant.side for entrant in self.entrants if entrant.side is not None}
        last = LastLineup(self.seats, sides, self._pool, self.venue)
        names = tuple(self.player(side) for side in picking_sides.sides_of(self.entrants))
        players = players.wearing({self.player(n): seat.colour for n, seat in enumerate(self.seats)})
        latest = names if any(names) else players.latest
        return replace(players, latest=latest, lineups={**players.lineups, self.game.key: last})

    def line_up(self, venue: Venue, options: Mapping[str, Value] | None = None) -> Lineup:
        sides = tuple(
            Side(self.name(side), self.seats[side].by_app, self.seats[side].colour, self.player(side))
            for side in picking_sides.sides_of(self.entrants)
        )
        lineup = picking_sides.line_up(self.game, self.entrants, options=options)
        return replace(lineup, sides=sides, virtual=venue is Venue.VIRTUAL, tape_only=venue is Venue.TAPE)

    def objection(self, venue: Venue) -> str | None:
        by_app = any(self.seats[side].by_app for side in picking_sides.sides_of(self.entrants))
        if venue is Venue.TAPE and by_app:
            return "The app cannot play a side with only a tape."
        return picking_sides.objection(self.game, self.entrants)

    def team(self, side: int | None) -> list[Entrant]:
        """A side's figures or, for None, those on the bench."""
        return [entrant for entrant in self.entrants if entrant.side == side]

    def worth(self, side: int) -> float:
        return sum(self.as_fielded(entrant, side).worth for entrant in self.team(side))

    def as_fielded(self, entrant: Entrant, side: int | None) -> Entrant:
        """With the worth and the summary that its handicaps would give it on that side."""
        if not (self.game.handicapped and self.rule_lists):
            return entrant
        sides_names = () if side is None else (self.name(side), self.player(side), self.seats[side].colour)
        return self.game.handicapped(entrant, (entrant.name, *sides_names), self.rule_lists)

    @property
    def is_fair(self) -> bool:
        several = len(picking_sides.sides_of(self.entrants)) > 1
        return several and picking_sides.is_fair(self.entrants, self._valuer())

    def colour(self, side: int) -> SideColour:
        return NAMED_COLOURS[self.seats[side].colour]

    def player(self, side: int) -> str:
        """What the app wins counts for nobody."""
        return "" if self.seats[side].by_app else self.seats[side].player

    def name(self, side: int) -> str:
        if self.game.solo and (team := self.team(side)):
            return team[0].name
        given = "".join(self.game.side_names[side : side + 1])
        return self.player(side) or (
            given if given and not self._is_a_player(given) else self.seats[side].colour
        )

    @property
    def neediest(self) -> int:
        """The side that should pick next."""
        return min(range(len(self.seats)), key=lambda side: (self.worth(side), len(self.team(side))))

    @property
    def has_room_for_a_side(self) -> bool:
        return len(self.seats) < self.game.most_sides

    def joined(self, entrant_id: str, side: int | None) -> Self:
        """None is the bench."""
        return self._with_sides([side if e.id == entrant_id else e.side for e in self.entrants])

    def with_new_side(self) -> Self:
        return replace(self, seats=(*self.seats, Seat(self._free_colour())))._told_apart()

    def without_side(self, gone: int) -> Self:
        """Its figures go to the bench."""
        sides = [None if e.side in (None, gone) else e.side - (e.side > gone) for e in self.entrants]
        return replace(self._with_sides(sides), seats=self.seats[:gone] + self.seats[gone + 1 :])

    def handed_over(self, side: int, to_app: bool) -> Self:
        return self._changing(side, by_app=to_app)._told_apart()

    def coloured(self, side: int, colour: str) -> Self:
        """A side that wore it takes this one's old colour."""
        old = self.seats[side].colour
        seats = tuple(replace(seat, colour=old) if seat.colour == colour else seat for seat in self.seats)
        return replace(self, seats=seats)._changing(side, colour=colour)._told_apart()

    def seated(self, side: int, player: Player | None) -> Self:
        """Seats a player, in their own colour if it is free. One who had a side changes places."""
        if player is None:
            return self._changing(side, player="")._told_apart()
        seats = list(self.seats)
        if (old := next((n for n, seat in enumerate(seats) if seat.player == player.name), side)) != side:
            seats[side], seats[old] = seats[old], seats[side]
        picks = replace(self, seats=tuple(seats))._changing(side, player=player.name, by_app=False)
        worn = {seat.colour for n, seat in enumerate(picks.seats) if picks.player(n)}
        free = player.colour in NAMED_COLOURS.keys() - worn
        return picks.coloured(side, player.colour) if free else picks._told_apart()

    def renamed(self, old: str, new: str) -> Self:
        seats = tuple(replace(seat, player=new) if seat.player == old else seat for seat in self.seats)
        return replace(self, seats=seats)._told_apart()

    def evened(self) -> Self:
        return replace(self, entrants=picking_sides.evened(self.entrants, self._valuer()))

    def dealt(self, rng: Random) -> Self:
        entrants = picking_sides.dealt(self.entrants, len(self.seats), rng, self._valuer())
        return replace(self, entrants=entrants)

    def _valuer(self) -> picking_sides.Worth:
        """It keeps its answers, as a deal asks thousands of times."""
        by_id = {entrant.id: entrant for entrant in self.entrants}
        worth = cache(lambda entrant_id, side: self.as_fielded(by_id[entrant_id], side).worth)
        return lambda entrant, side: worth(entrant.id, side)

    @property
    def _pool(self) -> str:
        return hashlib.sha256(json.dumps(sorted(e.id for e in self.entrants)).encode()).hexdigest()[:16]

    def _with_sides(self, sides: Sequence[int | None]) -> Self:
        entrants = (replace(entrant, side=side) for entrant, side in zip(self.entrants, sides, strict=True))
        return replace(self, entrants=tuple(entrants))

    def _changing(self, side: int, **changes: Any) -> Self:
        seats = (replace(seat, **changes) if n == side else seat for n, seat in enumerate(self.seats))
        return replace(self, seats=tuple(seats))

    def _seating(self, names: Sequence[str], players: Players) -> Self:
        picks = self
        for side, name in enumerate(names[: len(self.seats)]):
            if not self.seats[side].by_app:
                picks = picks.seated(side, players.called(name))
        return picks

    def _is_a_player(self, name: str) -> bool:
        return any(same_name(self.player(side), name) for side in range(len(self.seats)))

    def _free_colour(self) -> str:
        worn = {seat.colour for seat in self.seats}
        return next(colour.name for colour in SIDE_COLOURS if colour.name not in worn)

    def _told_apart(self) -> Self:
        """A side is not left to be called Violet while a player is. It swaps colours with one that can be."""
        for side, seat in enumerate(self.seats):
            if not self.player(side) and self._is_a_player(seat.colour):
                unnamed = {each.colour for n, each in enumerate(self.seats) if not self.player(n)}
                worn = {each.colour for each in self.seats}
                usable = [
                    name for name in NAMED_COLOURS if name not in unnamed and not self._is_a_player(name)
                ]
                return self.coloured(side, min(usable, key=worn.__contains__))
        return self
