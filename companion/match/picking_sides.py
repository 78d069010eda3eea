"""From a bench of recruits to a line-up."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from random import Random
from statistics import fmean
from typing import Any, TypeAlias

from pydantic import BaseModel

from companion.games.forms import Value, filled_in
from companion.games.lineup import MAX_ENTRANTS, Entrant, Lineup, Side
from companion.games.roster import RosterEntry
from companion.games.rules import Game
from companion.geometry.table import Table, Toy
from companion.match.colours import SIDE_COLOURS

FAIR_WITHIN = 0.1  # of the strongest side's worth
DEALS_TRIED = 60

Worth: TypeAlias = Callable[[Entrant, int], float]  # on that side, since a handicap may go with the side


def _own_worth(entrant: Entrant, side: int) -> float:
    return entrant.worth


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


def worth_by_side(entrants: Sequence[Entrant], worth: Worth = _own_worth) -> dict[int, float]:
    return {side: sum(worth(e, side) for e in entrants if e.side == side) for side in sides_of(entrants)}


def is_fair(entrants: Sequence[Entrant], worth: Worth = _own_worth) -> bool:
    return _imbalance(entrants, worth) <= FAIR_WITHIN


def _imbalance(entrants: Sequence[Entrant], worth: Worth) -> float:
    worths = worth_by_side(entrants, worth).values()
    return 1 - min(worths) / max(worths) if any(worths) else 0.0


def dealt(entrants: Sequence[Entrant], sides: int, rng: Random, worth: Worth) -> tuple[Entrant, ...]:
    """A random deal that is fair if it can be, and differs from the present one if a fair one does."""

    def merit(deal: tuple[Entrant, ...]) -> tuple[float, bool]:
        return max(_imbalance(deal, worth), FAIR_WITHIN), _teams(deal) == _teams(entrants)

    involved = [e for e in entrants if e.side is not None or e.fights_for is not None]
    spares = [e for e in entrants if e.side is None and e.fights_for is None]
    involved += rng.sample(spares, min(max(sides - len(involved), 0), len(spares)))
    best = min((_deal(involved, sides, rng, worth) for _ in range(DEALS_TRIED)), key=merit)
    by_id = {entrant.id: entrant for entrant in (best if is_fair(best, worth) else evened(best, worth))}
    return tuple(by_id.get(entrant.id, entrant) for entrant in entrants)


def _deal(entrants: Sequence[Entrant], sides: int, rng: Random, worth: Worth) -> tuple[Entrant, ...]:
    """Each goes to the side that is weakest so far. Those made for one side are drawn afresh for it."""
    places = [max(sum(e.side == side for e in entrants), 1) for side in range(sides)]
    worths, deal = [(0.0, 0)] * sides, []
    for entrant in rng.sample(entrants, len(entrants)):
        side = worths.index(min(worths)) if entrant.fights_for is None else entrant.fights_for
        total, count = worths[side]
        if entrant.fights_for is not None and count >= places[side]:
            deal.append(replace(entrant, side=None))
        else:
            worths[side] = total + worth(entrant, side), count + 1
            deal.append(replace(entrant, side=side))
    return tuple(deal)


def _teams(entrants: Sequence[Entrant]) -> set[frozenset[str]]:
    return {frozenset(e.id for e in entrants if e.side == side) for side in sides_of(entrants)}


def evened(entrants: Sequence[Entrant], worth: Worth = _own_worth) -> tuple[Entrant, ...]:
    """The same players on the same sides, moved or swapped one step at a time while that helps."""
    used = sides_of(entrants)
    sides = {n: entrant.side for n, entrant in enumerate(entrants) if entrant.side is not None}
    worths = {(n, side): worth(entrants[n], side) for n in sides for side in used}
    movable = [n for n in sides if entrants[n].fights_for is None]

    def gain(step: Mapping[int, int]) -> float:
        """By how much it lowers the squared differences between the sides' totals and their mean."""
        shifts: defaultdict[int, float] = defaultdict(float)
        for n, side in step.items():
            shifts[sides[n]] -= worths[n, sides[n]]
            shifts[side] += worths[n, side]
        rise = sum(shift * (2 * surplus[side] + shift) for side, shift in shifts.items())
        return round(sum(shifts.values()) ** 2 / len(used) - rise, 6)

    while movable:
        totals = {side: sum(worths[n, side] for n in sides if sides[n] == side) for side in used}
        mean, sizes = fmean(totals.values()), Counter(sides.values())
        surplus = {side: total - mean for side, total in totals.items()}
        steps = [{n: side} for n in movable if sizes[sides[n]] > 1 for side in used]
        steps += [{a: sides[b], b: sides[a]} for a, b in combinations(movable, 2)]
        if not steps or gain(best := max(steps, key=gain)) <= 0:
            break
        sides |= best
    return tuple(replace(entrant, side=sides.get(n)) for n, entrant in enumerate(entrants))
