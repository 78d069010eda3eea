"""From a bench of recruits to a line-up."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

from pydantic import BaseModel

from companion.games.forms import Value, filled_in
from companion.games.lineup import MAX_ENTRANTS, Entrant, Lineup, Side
from companion.games.roster import RosterEntry
from companion.games.rules import Game
from companion.geometry.table import Table, Toy
from companion.match.colours import SIDE_COLOURS

FAIR_WITHIN = 0.1  # of the strongest side's worth


def bench(
    game: Game[Any, Any], house: BaseModel, roster: Sequence[RosterEntry] = (), table: Table | None = None
) -> tuple[Entrant, ...]:
    """Who could play, with sides suggested. A player's own toys take the place of the samples."""
    toys = {toy.id: toy for toy in table.toys} if table else {}
    if game.roster is None:
        return game.recruits(house)
    own = [_measured(game.roster.enlist(entry), toys.get(entry.id)) for entry in roster]
    # A toy that the roster lacks borrows a sample's stats: those of its name, or the next in line.
    samples, listed = game.recruits(house), {entry.id for entry in roster}
    by_name = {sample.name.casefold(): sample for sample in samples}
    for number, toy in enumerate(toy for toy in toys.values() if toy.id not in listed):
        sample = by_name.get(toy.name.casefold(), samples[number % len(samples)])
        summary = f"{sample.summary} · house stats"
        own.append(_measured(replace(sample, id=toy.id, name=toy.name, side=None, summary=summary), toy))
    if len(own) < 2:
        return (*own, *samples)
    own.sort(key=lambda entrant: entrant.id not in toys)
    playing = min(max(sum(entrant.id in toys for entrant in own), 2), 4)
    return evened([replace(e, side=n % 2) if n < playing else e for n, e in enumerate(own)])


def _measured(entrant: Entrant, toy: Toy | None) -> Entrant:
    if toy is None:
        return entrant
    modes = {mode: shape.footprint for mode, shape in toy.modes.items()}
    return replace(entrant, footprint=toy.shape.footprint, mode_footprints=modes)


def side_name(game: Game[Any, Any], side: int) -> str:
    return game.side_names[side] if side < len(game.side_names) else SIDE_COLOURS[side].name


def sides_of(entrants: Sequence[Entrant]) -> list[int]:
    return sorted({entrant.side for entrant in entrants if entrant.side is not None})


def objection(game: Game[Any, Any], entrants: Sequence[Entrant]) -> str | None:
    """Why these cannot make a match yet."""
    sides = sides_of(entrants)
    if len(sides) < 2:
        return "Pick at least two racers." if game.solo else "Put someone on each of two sides."
    if len(sides) > game.most_sides:
        return f"{game.title} takes at most {game.most_sides} sides."
    if sum(entrant.side is not None for entrant in entrants) > MAX_ENTRANTS:
        return f"A match takes at most {MAX_ENTRANTS} figures."
    return None


def line_up(
    game: Game[Any, Any],
    entrants: Sequence[Entrant],
    by_app: Collection[int] = (),
    options: Mapping[str, Value] | None = None,
) -> Lineup:
    """Leaves out the bench, and closes up any side that nobody joined."""
    used = sides_of(entrants)
    playing = tuple(replace(e, side=used.index(e.side)) for e in entrants if e.side is not None)
    names = {e.side: e.name for e in playing} if game.solo else {}
    sides = tuple(Side(names.get(n) or side_name(game, n), side in by_app) for n, side in enumerate(used))
    return Lineup(sides, playing, filled_in(game.options, options or {}))


def worth_by_side(entrants: Sequence[Entrant]) -> dict[int, float]:
    return {side: sum(e.worth for e in entrants if e.side == side) for side in sides_of(entrants)}


def is_fair(entrants: Sequence[Entrant]) -> bool:
    worths = worth_by_side(entrants).values()
    return not worths or max(worths) - min(worths) <= FAIR_WITHIN * max(worths)


def evened(entrants: Sequence[Entrant]) -> tuple[Entrant, ...]:
    """The same players on the same sides, moved or swapped one step at a time while that helps."""
    sides = [entrant.side for entrant in entrants]
    playing = [(n, entrant.worth) for n, entrant in enumerate(entrants) if entrant.side is not None]
    while True:
        totals = {
            side: sum(worth for n, worth in playing if sides[n] == side) for side in set(sides) - {None}
        }
        # Handing worth w from a side to one that is d weaker lowers the sum of squares by 2w(d - w).
        steps = [
            (worth * (totals[sides[n]] - totals[side] - worth), {n: side})
            for n, worth in playing
            for side in totals
        ]
        steps += [
            ((wa - wb) * (totals[sides[a]] - totals[sides[b]] - wa + wb), {a: sides[b], b: sides[a]})
            for (a, wa), (b, wb) in combinations(playing, 2)
        ]
        gain, changes = max(steps, key=lambda step: step[0], default=(0.0, {}))
        if gain < 1e-9:
            return tuple(replace(entrant, side=side) for entrant, side in zip(entrants, sides, strict=True))
        for n, side in changes.items():
            sides[n] = side
