"""Who has won, and why."""

from fractions import Fraction

from companion.games.questions import Finished
from companion.games.transformers.battle import Battle
from companion.games.transformers.field import Field
from companion.games.transformers.scenarios.choice import scenario_of
from companion.games.wording import percent

AT_THE_LIMIT = (
    "The side with the greatest share of its strength left then wins. "
    "Each figure counts for its fight value, times the share of its life that it has kept."
)


def last_round(field: Field, battle: Battle) -> int:
    """0 while there is none."""
    return min(filter(None, (field.house_rules.round_limit, battle.last_round)), default=0)


def ending(field: Field, battle: Battle) -> Finished:
    """The result of a battle that is over."""
    standing = sorted(field.sides_standing(battle))
    if not standing:
        return Finished(None, "A draw", "Nobody is left standing.")
    if len(standing) == 1:
        left = ", ".join(field.name(figure.id) for figure in battle.figures if figure.standing)
        return _won(field, standing[0], f"Still standing: {left}.")
    scenario = scenario_of(field)
    over = f"Round {battle.round} was the last. " * (battle.decided_by == "limit")
    best = max(scenario.lead(battle, side) for side in standing)
    leaders = [side for side in standing if scenario.lead(battle, side) == best]
    if len(leaders) == 1:
        return _won(field, leaders[0], over + scenario.say_lead(battle, leaders[0]))
    (most, winner), (next_most, _), *_ = sorted(
        ((strength(field, battle, s), s) for s in leaders), reverse=True
    )
    if most == next_most:
        return Finished(None, "A draw", f"{over}The sides are level, with {percent(most)} of their strength.")
    return _won(field, winner, f"{over}Strength left: {percent(most)}, against {percent(next_most)}.")


def strength(field: Field, battle: Battle, side: int) -> Fraction:
    """The share that is left. So a small side can win, and wounding a Leader counts for more than a Scout."""
    figures = [(field.fighters[each.id], each) for each in battle.figures if field.side(each.id) == side]
    left = (Fraction(f.fight_value) * Fraction(min(figure.life, f.life), f.life) for f, figure in figures)
    return sum(left, Fraction()) / Fraction(sum(fighter.fight_value for fighter, _ in figures))


def _won(field: Field, side: int, why: str) -> Finished:
    return Finished(side, field.lineup.sides[side].doing("wins", "win"), why)
