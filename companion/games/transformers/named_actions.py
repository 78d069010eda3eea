"""The players' own actions in a battle: who may use one on whom, and what it does when it works."""

from collections.abc import Iterator
from dataclasses import replace

from companion.games.events import Event
from companion.games.questions import Option
from companion.games.rules import Outcome
from companion.games.transformers import sightlines
from companion.games.transformers.battle import Battle, Boost, Figure
from companion.games.transformers.field import Field
from companion.games.transformers.house_rules.actions import NamedAction
from companion.games.transformers.injuries import hurt
from companion.games.transformers.target_numbers import to_use
from companion.games.transformers.terrain import has_room
from companion.games.wording import counted, percent, signed
from companion.geometry.pose import Inches, Pose

PUSH_STEP: Inches = 0.25


def options(field: Field, battle: Battle) -> Iterator[Option]:
    """Each use that is allowed. An action that has none is listed once, with what would allow it."""
    figure = battle.figure(battle.active)
    for number in field.house_rules.may_use[figure.id, figure.mode]:
        targets = sorted(
            targets_of(field, battle, field.house_rules.actions[number]),
            key=lambda other: figure.pose.distance_to(other.pose),
        )
        uses = [option_for(field, battle, number, target.id) for target in targets]
        yield from [use for use in uses if not use.barred] or uses[:1]


def targets_of(field: Field, battle: Battle, action: NamedAction) -> list[Figure]:
    figure, enemies = battle.figure(battle.active), field.enemies(battle, battle.active)
    allies = [other for other in battle.figures if other.standing and other not in (figure, *enemies)]
    return {"enemy": enemies, "ally": allies, "friend": [figure, *allies], "self": [figure]}[action.target]


def option_for(field: Field, battle: Battle, number: int, target: str) -> Option:
    action, needed = field.house_rules.actions[number], to_use(field, battle, number, target)
    other = target if target != battle.active else None
    label = f"{action.name} {field.name(target)}" if other else action.name
    if barred := _barred(field, battle, number, battle.figure(target)):
        return Option(needed.key, label, barred=barred, icon="flash", target=other)
    detail = f"On {needed.succeeds_on} or less: {needed.explained}. {percent(needed.chance)}."
    detail += f" It takes {action.cost} actions." * (action.cost > 1)
    detail += range_reminder(field, battle, action, target)
    return Option(
        needed.key,
        label,
        detail,
        icon="flash",
        chance=needed.chance,
        target=other,
        retries=True,
        modifiable=True,
    )


def range_reminder(field: Field, battle: Battle, action: NamedAction, target: str) -> str:
    """With tape only, nobody but the players can check."""
    unmeasured = field.lineup.tape_only and target != battle.active
    return f" Check that it is {_span(field, action)}." if unmeasured else ""


def use_in(key: str) -> tuple[int, str] | None:
    """The action's number and its target, if that is the key of such an option."""
    kind, _, use = key.partition(":")
    number, _, target = use.partition(":")
    return (int(number), target) if kind == "named" else None


def in_range(field: Field, action: NamedAction, least: Inches, most: Inches) -> bool:
    """A gap that may be in range is."""
    return most >= field.ranges.scaled(action.nearest) and least <= field.ranges.scaled(action.farthest)


def carried_out(field: Field, battle: Battle, number: int) -> Outcome[Battle]:
    """On the battle's target."""
    action, giver, piece = field.house_rules.actions[number], battle.active, battle.target
    side, name = field.side(giver), field.name(piece)
    events: list[Event] = []
    if action.damage:
        outcome = hurt(field, battle, piece, action.damage, "hit")
        battle, events = outcome.state, list(outcome.events)
    battle, target = replace(battle, step="act"), battle.figure(piece)
    if not target.standing:
        return Outcome(battle, tuple(events))
    if mended := max(min(action.repair, field.fighters[piece].life - target.life), 0):
        target = replace(target, life=target.life + mended)
        text = f"{name} is repaired by {mended} and has {target.life} life."
        events.append(Event("repair", text, side, giver, piece, amount=mended))
    if action.modifier:
        others = (boost for boost in target.boosts if boost.name != action.name)  # it does not add to itself
        target = replace(
            target, boosts=(*others, Boost(action.name, giver, action.modifier, action.modifies))
        )
        text = f"{name} has {signed(action.modifier)} on {action.modifies}"
        events.append(Event("note", f"{text} until {field.name(giver)}’s next turn.", side, giver, piece))
    battle = battle.with_figure(target)
    return (_pushed(field, battle, action) if action.push and piece != giver else Outcome(battle)).after(
        *events
    )


def _barred(field: Field, battle: Battle, number: int, target: Figure) -> str:
    action = field.house_rules.actions[number]
    if action.once_a_turn and number in battle.used:
        return "Only once a turn."
    if action.cost > battle.actions:
        return f"It takes {counted(action.cost, 'action')}."
    only_repairs = not (action.damage or action.push or action.modifier)
    if only_repairs and target.life >= field.fighters[target.id].life:
        return "Nothing to repair."
    if target.id == battle.active or field.lineup.tape_only:
        return ""
    gap = field.gap_with_error(battle, battle.active, target.id)
    if not in_range(field, action, gap.least, gap.most):
        return f"Out of range: it must be {_span(field, action)}."
    at_a_distance = gap.least > field.ranges.close_enough
    if at_a_distance and sightlines.readings(field, battle, battle.active, target.id) == ("blocked",):
        return "No line of sight."
    return ""


def _span(field: Field, action: NamedAction) -> str:
    near, far = (field.units.say(field.ranges.scaled(each)) for each in (action.nearest, action.farthest))
    return f"{near} to {far} away" if action.nearest else f"within {far}"


def _pushed(field: Field, battle: Battle, action: NamedAction) -> Outcome[Battle]:
    pusher, target = battle.figure(battle.active), battle.figure(battle.target)
    pose, length = target.rests_at, field.ranges.scaled(action.push)
    if not field.lineup.tape_only:
        away = pusher.rests_at.point.bearing_to(pose.point)
        length = _room_behind(field, battle, target, away, length)
        pose = Pose(*pose.point.stepped(away, length), pose.heading)
    name, side = field.name(target.id), field.side(pusher.id)
    if not length:
        return Outcome(
            battle, (Event("note", f"{name} has no room to be pushed.", side, pusher.id, target.id),)
        )
    event = Event("note", f"{name} is pushed back {field.units.say(length)}.", side, pusher.id, target.id)
    return Outcome(field.moved(battle, target.id, pose), (event,))


def _room_behind(field: Field, battle: Battle, figure: Figure, away: float, most: Inches) -> Inches:
    start, room = figure.rests_at, 0.0
    while room < most:
        further = min(room + PUSH_STEP, most)
        there = figure.set_down(Pose(*start.point.stepped(away, further), start.heading))
        if not has_room(field, battle, there):
            break
        room = further
    return room
