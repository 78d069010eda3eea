"""The question that each step of a battle puts."""

from collections.abc import Callable

from companion.games.questions import Arrange, Choice, Option, Question, Roll, Spot, Tally
from companion.games.transformers import named_actions
from companion.games.transformers.attacks import advice_on_cover, attack_on, say_odds, to_damage, with_advice
from companion.games.transformers.battle import OTHER_MODE, Battle, Step
from companion.games.transformers.close_calls import close_call, close_call_on_sight
from companion.games.transformers.deployment import STARTING_GAP_FEET, return_spot
from companion.games.transformers.endings import ending
from companion.games.transformers.field import Field
from companion.games.transformers.scenarios.choice import scenario_of
from companion.games.transformers.target_numbers import (
    TargetNumber,
    to_dodge,
    to_punch,
    to_shoot,
    to_transform,
    to_use,
)
from companion.games.wording import counted, percent

MODE_ICONS = {"robot": "robot", "vehicle": "car-sports"}
END_TURN = Option("end", "End turn", icon="skip-next", minor=True)


def question(field: Field, battle: Battle) -> Question:
    if field.is_over(battle):
        return ending(field, battle)
    if battle.step != "deploy" and (pair := field.disputed(battle)):
        return close_call(field, battle, pair)
    return _ASKS[battle.step](field, battle)


def _deploy(field: Field, battle: Battle) -> Arrange:
    return Arrange(
        side=None,
        prompt="Take your places",
        why=starting_advice(field),
        spots=tuple(Spot(f.id, f.pose, exact=False) for f in battle.figures if f.standing),
        done="Start the battle",
        options=mode_options(field, battle),
    )


def starting_advice(field: Field) -> str:
    least, most = (field.units.say(feet * field.ranges.foot) for feet in STARTING_GAP_FEET)
    apart = f"{least} to {most} apart" if len(field.lineup.sides) == 2 else "evenly round the table"
    return " ".join(
        (f"Set the sides {apart}. A tap below changes a toy’s mode.", *scenario_of(field).rules()[:1])
    )


def mode_options(field: Field, battle: Battle) -> tuple[Option, ...]:
    return tuple(
        Option(f"mode:{f.id}", field.name(f.id), f"Starts as a {f.mode}", icon=MODE_ICONS[f.mode])
        for f in battle.figures
        if f.standing
    )


def _initiative(field: Field, battle: Battle) -> Roll:
    piece = battle.initiative.waiting_for or ""
    why = "A tie: roll again." if battle.initiative.rolls[piece] else "The lowest roll goes first."
    return Roll(field.side(piece), f"{field.name(piece)} rolls for turn order", why=why, piece=piece)


def _act(field: Field, battle: Battle) -> Choice:
    figure = battle.figure(battle.active)
    enemies = sorted(
        field.enemies(battle, figure.id), key=lambda e: field.gap(battle, figure.id, e.id).inches
    )
    attacks = [with_advice(field, battle, attack_on(field, battle, enemy.id)) for enemy in enemies]
    attacks.sort(key=lambda attack: bool(attack.barred))
    return Choice(
        side=field.side(figure.id),
        prompt=f"{field.name(figure.id)}’s turn",
        why=f"{counted(battle.actions, 'action')} left. Move the toy, at "
        f"{field.units.say(field.stride(figure))} per action, or:",
        options=(*attacks, *besides_attacking(field, battle), END_TURN),
        mover=figure.id,
        tally=Tally(battle.actions, tuple(enemy.id for enemy in enemies)),
    )


def besides_attacking(field: Field, battle: Battle) -> list[Option]:
    house = (*scenario_of(field).options(battle), *named_actions.options(field, battle))
    # Transform comes first, so that it stays put when one of the others becomes possible.
    return sorted((transform_option(field, battle), *house), key=lambda option: bool(option.barred))


def transform_option(field: Field, battle: Battle) -> Option:
    figure, needed = battle.figure(battle.active), to_transform(field, battle)
    into = OTHER_MODE[figure.mode]
    return Option(
        "transform",
        f"Transform to {into}",
        f"On {_or_less(needed)}",
        "Not while it carries the relic." * figure.carrying,
        MODE_ICONS[into],
        needed.chance,
        retries=True,
        modifiable=True,
    )


def _or_less(needed: TargetNumber) -> str:
    return f"{needed.succeeds_on} or less: {needed.explained}. {percent(needed.chance)}."


def _roll(
    field: Field, battle: Battle, piece: str, prompt: str, why: str, needed: TargetNumber, attempt: str
) -> Roll:
    modifier = dict(battle.modifiers).get(needed.key, 0)
    return Roll(
        field.side(piece),
        prompt,
        why=why,
        good=needed.good,
        attempt=attempt,
        key=needed.key,
        modifier=modifier,
        piece=piece,
    )


def _call_range(field: Field, battle: Battle) -> Choice:
    return close_call(field, battle, battle.pair(battle.active, battle.target))


def _ask_reach(field: Field, battle: Battle) -> Choice:
    gap = field.say_gap(field.gap(battle, battle.active, battle.target).inches)
    return Choice(
        side=field.side(battle.target),
        prompt="Close enough to punch?",
        why=f"{field.name(battle.active)} is {gap} from {field.name(battle.target)}. Yes engages them both.",
        options=(Option("yes", "Close enough", icon="check"), Option("no", "Too far", icon="close")),
    )


def _attack(field: Field, battle: Battle) -> Roll:
    fighter, target = field.fighters[battle.active], battle.target
    if battle.step == "shoot":
        verb, needed, advice = (
            "fires at",
            to_shoot(field, battle, target),
            advice_on_cover(field, battle, target),
        )
        why = say_odds(needed, to_damage(field, battle, target, needed))
    else:
        verb, needed, advice = "punches", to_punch(field, battle, target), ""
        why = say_odds(needed, needed.chance)
    if critical := min(fighter.critical_on, needed.succeeds_on):
        why += f" Critical on {critical}{' or less' * (critical > 1)}."
    prompt = f"{fighter.name} {verb} {field.name(target)}"
    return _roll(field, battle, fighter.id, prompt, f"{why} {advice}".strip(), needed, "Hit")


def _named_action(field: Field, battle: Battle) -> Roll:
    number, piece = battle.using or 0, battle.active
    action, target = field.house_rules.actions[number], battle.target
    needed = to_use(field, battle, number, target)
    prompt = f"{field.name(piece)} tries {action.name}" + f" on {field.name(target)}" * (target != piece)
    why = f"On {_or_less(needed)}{named_actions.range_reminder(field, battle, action, target)}"
    return _roll(field, battle, piece, prompt, why, needed, action.name)


def _dodge(field: Field, battle: Battle) -> Question:
    target, name = battle.target, field.name(battle.target)
    if battle.using is None and field.ranges.is_close_call(field.gap(battle, battle.active, target)):
        return _call_range(field, battle)  # the players have moved one of the two since the hit
    needed = to_dodge(field, battle, target)
    why = f"Dodge on {_or_less(needed)}"
    threat = (
        f"{battle.incoming} damage" if battle.using is None else field.house_rules.actions[battle.using].name
    )
    if battle.step == "dodge":
        return _roll(
            field, battle, target, f"{name} tries to dodge", f"{why} Otherwise {threat}.", needed, "Dodge"
        )
    options = (
        Option("dodge", "Dodge", why, icon="run-fast", chance=needed.chance, obvious=True),
        Option("take", "Take the hit", icon="shield-off", minor=True),
    )
    return Choice(field.side(target), f"{name} is under fire", options, why=f"{threat} is on its way.")


def _transform(field: Field, battle: Battle) -> Roll:
    needed, prompt = to_transform(field, battle), f"{field.name(battle.active)} tries to transform"
    return _roll(
        field, battle, battle.active, prompt, f"Transform on {_or_less(needed)}", needed, "Transform"
    )


def _return(field: Field, battle: Battle) -> Arrange:
    figure = battle.figure(battle.active)
    return Arrange(
        side=field.side(figure.id),
        prompt=f"Transform {field.name(figure.id)}",
        why=f"Take your time. Then put the {figure.mode} back on its outline.",
        spots=(Spot(figure.id, return_spot(field, battle), leaves_first=True, mode=figure.mode),),
        done="It is back",
        options=(
            Option("screen_only", "Leave the toy as it is", "Change mode on screen only", icon="tablet"),
        ),
    )


_ASKS: dict[Step, Callable[[Field, Battle], Question]] = {
    "deploy": _deploy,
    "initiative": _initiative,
    "act": _act,
    "call_range": _call_range,
    "call_sight": close_call_on_sight,
    "ask_reach": _ask_reach,
    "shoot": _attack,
    "punch": _attack,
    "offer_dodge": _dodge,
    "dodge": _dodge,
    "transform": _transform,
    "named_action": _named_action,
    "return": _return,
}
