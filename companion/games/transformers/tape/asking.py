"""The questions that take the camera's place. The rolls are the ordinary ones."""

from collections.abc import Callable
from dataclasses import replace

from companion.games.questions import Choice, Option, Tally
from companion.games.transformers import asking
from companion.games.transformers.attacks import HOPELESS, attack_on
from companion.games.transformers.battle import Battle, Step
from companion.games.transformers.tape.bands import NEAR_PENALTIES, bands, worst_penalty
from companion.games.transformers.tape.field import TapeField, doubts, held_by
from companion.games.wording import counted

MOST_MOVE_KEYS = 12  # a longer move takes a second tap
BACK = Option("back", "Back", icon="arrow-left", minor=True)


def _deploy(field: TapeField, battle: Battle) -> Choice:
    start = Option("start", "Start the battle", icon="check", minor=True)
    options = (*asking.mode_options(field, battle), start)
    return Choice(None, "Take your places", options, asking.starting_advice(field))


def _act(field: TapeField, battle: Battle) -> Choice:
    figure, enemies = battle.figure(battle.active), field.enemies(battle, battle.active)
    attacks = sorted((attack(field, battle, enemy.id) for enemy in enemies), key=lambda o: bool(o.barred))
    moves = (
        Option(f"move:{n}", f"Move {n}", field.units.say(n * field.stride(figure)), brief=True)
        for n in range(1, min(battle.actions, MOST_MOVE_KEYS) + 1)
    )
    return Choice(
        side=field.side(figure.id),
        prompt=f"{field.name(figure.id)}’s turn",
        why=f"{counted(battle.actions, 'action')} left. After a move, tap the actions that it took.",
        options=(
            *attacks,
            *asking.besides_attacking(field, battle),
            *moves,
            asking.END_TURN,
        ),
        tally=Tally(battle.actions, tuple(enemy.id for enemy in enemies)),
    )


def attack(field: TapeField, battle: Battle, target: str) -> Option:
    """The ordinary option once nothing is left to ask, with advice that needs no measurement."""
    name, foe = field.name(target), held_by(battle)
    if battle.pair(battle.active, target).called is None:
        key, label = f"attack:{target}", f"Attack {name}"
        unasked = Option(key, label, "How far is it?", icon="target", target=target, repeats=True)
        if foe is None:
            return unasked
        if battle.figure(battle.active).mode == "vehicle":
            return replace(unasked, barred=_engaged_with(field, foe))
        return replace(unasked, label=f"Punch {name}", detail="Is it in reach?", icon="boxing-glove")
    ranged = field.is_ranged(battle, battle.active, target)
    if ranged and foe is None:  # any doubt is asked about before the roll
        return attack_on(field, replace(battle, pairs=(battle.pair(battle.active, target),)), target)
    option = attack_on(field, battle, target)
    if not option.barred:
        return option
    melee, foot = field.units.say(field.ranges.melee), field.units.say(field.ranges.void_edge)
    if option.barred.startswith(HOPELESS):
        return option
    if option.key.startswith("punch:"):
        return replace(option, barred=f"Only robots punch: transform, or back off to {foot} to fire.")
    void = f"In the void: back off to {foot}, or close to under {melee}."
    return replace(option, barred=_engaged_with(field, foe) if ranged and foe else void)


def _engaged_with(field: TapeField, foe: str) -> str:
    return f"Engaged with {field.name(foe)}: get {field.units.say(field.ranges.retreat)} away first."


def _range(field: TapeField, battle: Battle) -> Choice:
    options = [Option(key, band.label, band.span, brief=True) for key, band in bands(field, battle).items()]
    if battle.step == "ask_range" and not held_by(battle):
        if worst_penalty(field, battle) >= NEAR_PENALTIES:
            beyond = field.units.say(field.ranges.near_edge(-NEAR_PENALTIES))
            options.append(Option("further", "Further", f"{beyond} or more", brief=True))
        if set(doubts(battle, engaged=False)) - {battle.target}:
            options.append(Option("others", "Engaged with another", icon="sword-cross", minor=True))
    return Choice(
        side=field.side(battle.active),
        prompt=f"How far to {field.name(battle.target)}?",
        why=f"From {field.name(battle.active)}, edge to edge. "
        f"Up to {field.units.say(field.ranges.close_enough)} is melee if you both agree.",
        options=(*options, BACK),
    )


def _engagement(field: TapeField, battle: Battle) -> Choice:
    side, name, say = field.side(battle.active), field.name(battle.active), field.units.say
    for foe in doubts(battle, engaged=True):
        retreat = say(field.ranges.retreat)
        options = (
            Option(f"freed:{foe}", "Broken away", f"They got {retreat} apart", icon="run-fast"),
            Option(f"held:{foe}", "Still engaged", f"Under {retreat}: no shot", icon="sword-cross"),
        )
        prompt = f"Has {name} broken away from {field.name(foe)}?"
        return Choice(side, prompt, (*options, BACK), "An engaged figure cannot fire.")
    foes = (
        Option(f"held:{foe}", f"Engaged with {field.name(foe)}", "No shot", icon="sword-cross")
        for foe in doubts(battle, engaged=False)
    )
    why = f"An enemy that has come within {say(field.ranges.melee)} engages it."
    free = Option("free", "Free to fire", icon="target")
    return Choice(side, f"Is {name} free to fire?", (free, *foes, BACK), why)


ASKS: dict[Step, Callable[[TapeField, Battle], Choice]] = {
    "deploy": _deploy,
    "act": _act,
    "ask_range": _range,
    "ask_far_range": _range,
    "ask_engaged": _engagement,
}
