"""Moves: what they cost, and where they leave the figure."""

from dataclasses import replace
from itertools import pairwise

from companion.games.answers import Moved
from companion.games.events import Event
from companion.games.rules import Outcome
from companion.games.transformers.battle import Battle
from companion.games.transformers.crowding import on_top
from companion.games.transformers.field import Field
from companion.games.transformers.terrain import solid_under, way_for
from companion.games.wording import counted
from companion.geometry.pose import Inches, Point, path_length
from companion.geometry.ways import Way


def way_of(field: Field, battle: Battle, move: Moved) -> Way:
    """From stop to stop, by the shortest way round whatever is solid. Where there is none, straight."""
    stops = _stops(battle, move)
    legs = (way_for(field, battle, battle.figure(move.piece), *leg) or leg for leg in pairwise(stops))
    return stops[0], *(point for leg in legs for point in leg[1:])


def length_of(field: Field, battle: Battle, move: Moved) -> Inches:
    return path_length(way_of(field, battle, move)) if move.length is None else move.length


def _stops(battle: Battle, move: Moved) -> list[Point]:
    return [pose.point for pose in (battle.figure(move.piece).pose, *move.legs)]


def cost_of(field: Field, battle: Battle, move: Moved) -> int:
    """An overruled move takes what actions there are. Out of turn, or called no distance, it is free."""
    cost = field.cost(battle.figure(move.piece), length_of(field, battle, move))
    if not move.overruled:
        return cost
    in_turn = battle.step == "act" and battle.active == move.piece
    return min(cost, battle.actions) if in_turn and move.length != 0 else 0


def refusal(field: Field, battle: Battle, move: Moved) -> str | None:
    if move.overruled:
        return None
    there = battle.with_figure(battle.figure(move.piece).set_down(move.legs[-1]))
    barred = _in_the_way(field, battle, move) or _too_far(field, battle, move)
    return barred or on_top(field, there, [move.piece], move.error_bars)


def _in_the_way(field: Field, battle: Battle, move: Moved) -> str | None:
    figure, name = battle.figure(move.piece), field.name(move.piece)
    if solid := solid_under(field, battle, figure.set_down(move.legs[-1])):
        return f"{name} cannot stand on {solid.name}: set it down clear."
    shut_out = not all(way_for(field, battle, figure, *leg) for leg in pairwise(_stops(battle, move)))
    return f"There is no way round the scenery that {name} fits through." if shut_out else None


def _too_far(field: Field, battle: Battle, move: Moved) -> str | None:
    cost = cost_of(field, battle, move)
    if cost <= battle.actions:
        return None
    over = length_of(field, battle, move) - field.reach(battle.figure(move.piece), battle.actions)
    return (
        f"That takes {counted(cost, 'action')}, and {field.name(move.piece)} has {battle.actions}: "
        f"{field.units.say(max(over, 0.1))} too far."
    )


def walked(field: Field, battle: Battle, move: Moved) -> Battle:
    # Each rest counts: a figure that backs off 6 in and returns has broken free.
    for pose in move.legs[:-1]:
        battle = field.moved(battle, move.piece, pose)
    return field.moved(battle, move.piece, move.legs[-1], move.error_bars)


def moved(field: Field, battle: Battle, move: Moved) -> Outcome[Battle]:
    length, cost, name = length_of(field, battle, move), cost_of(field, battle, move), field.name(move.piece)
    if cost:
        how_far = field.say_move(battle.figure(move.piece), length)
        text = f"{name} moves {how_far} for {counted(cost, 'action')}"
        text += ", going round" * (
            move.length is None and len(way_of(field, battle, move)) > len(move.legs) + 1
        )
        text += ", as the players allow." if move.overruled else "."
    else:
        text = f"The players let {name} stand in a new place."
    event = Event(
        "move" if cost else "overrule", text, field.side(move.piece), move.piece, measured=length or None
    )
    modifiers = () if cost else battle.modifiers
    battle = replace(walked(field, battle, move), actions=battle.actions - cost, modifiers=modifiers)
    return Outcome(battle, (event,))
