"""Toys that rest a little off their places. Gaps go by where they really are."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from companion.games.answers import Measurement
from companion.games.transformers.battle import Battle, Figure, Pair
from companion.games.transformers.field import Field, gap_between
from companion.geometry.footprint import Placed
from companion.geometry.gaps import Gap
from companion.geometry.pose import Inches, Pose

# What the players agreed outlasts the camera's jitter, but not a push.
CALL_STANDS_WITHIN: Inches = 0.25


def remeasured(field: Field, battle: Battle, measurement: Measurement) -> Battle:
    if battle.step != "act":  # a declared attack keeps the gap that it was declared at
        return battle
    figures = tuple(_nudged(figure, measurement.poses.get(figure.id)) for figure in battle.figures)
    spoken_for = {piece for pair in battle.pairs if pair.agreed for piece in pair.ids}
    pushed = {
        new.id
        for old, new in zip(battle.figures, figures, strict=True)
        if new.id in spoken_for and field.placed(old).shift_to(new.rests_at) > CALL_STANDS_WITHIN
    }
    pairs = {
        pair.ids: Pair(pair.ids, pair.engaged) if pair.agreed and pushed.intersection(pair.ids) else pair
        for pair in battle.pairs
    }
    toys = {f.id: field.placed(f) for f in figures if f.standing and f.id in measurement.poses}
    pairs |= {pair.ids: pair for pair in _settled_afresh(field, toys, pairs, measurement)}
    kept = tuple(pair for ids, pair in sorted(pairs.items()) if pair != Pair(ids))
    unchanged = (figures, kept) == (battle.figures, battle.pairs)
    return battle if unchanged else replace(battle, figures=figures, pairs=kept)


def _nudged(figure: Figure, pose: Pose | None) -> Figure:
    if pose is None or not figure.standing:
        return figure
    return replace(figure, nudged_to=None if pose == figure.pose else pose)


def _settled_afresh(
    field: Field, toys: dict[str, Placed], pairs: dict[tuple[str, str], Pair], measurement: Measurement
) -> Iterator[Pair]:
    bars = {(min(a, b), max(a, b)): inches for a, b, inches in measurement.error_bars}
    sides = {piece: field.side(piece) for piece in toys}
    for a, b in combinations(sorted(toys), 2):
        if sides[a] == sides[b]:
            continue
        old, bar = pairs.get((a, b)), bars.get((a, b), 0.0)
        if old.called is None if old else not _plainly_apart(field, toys[a], toys[b], bar):
            yield field.ruled_on(old or Pair((a, b)), Gap(gap_between(toys[a], toys[b]), bar))


def _plainly_apart(field: Field, a: Placed, b: Placed, bar: Inches) -> bool:
    """Most pairs of a big battle are far from any limit whichever way they face, and need no exact gap."""
    centres = a.pose.distance_to(b.pose)
    least = centres - a.footprint.reach - b.footprint.reach - bar
    ranges = field.ranges
    return least > ranges.melee and (not bar or ranges.rule_on(least) == ranges.rule_on(centres + bar))
