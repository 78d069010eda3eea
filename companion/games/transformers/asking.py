"""The question that each step of a battle puts."""

from collections.abc import Callable

from companion.games.questions import Arrange, Choice, Finished, Option, Question, Roll, Spot, Tally
from companion.games.transformers import odds
from companion.games.transformers.attacks import attack_on, punch_odds, shot_number, shot_odds
from companion.games.transformers.battle import OTHER_MODE, Battle, Step
from companion.games.transformers.close_calls import close_call
from companion.games.transformers.deployment import STARTING_GAP_FEET, return_spot
from companion.games.transformers.field import Field
from companion.games.wording import counted, percent

MODE_ICONS = {"robot": "robot", "vehicle": "car-sports"}
END_TURN = Option("end", "End turn", icon="skip-next", minor=True)


def question(field: Field, battle: Battle) -> Question:
    standing = field.sides_standing(battle)
    if len(standing) < 2:
        return _finished(field, battle, standing.pop() if standing else None)
    if battle.step != "deploy" and (pair := field.disputed(battle)):
        return close_call(field, battle, pair)
    return _ASKS[battle.step](field, battle)


def _finished(field: Field, battle: Battle, winner: int | None) -> Finished:
    if winner is None:
        return Finished(None, "A draw", "Nobody is left standing.")
    left = ", ".join(field.name(figure.id) for figure in battle.figures if figure.standing)
    return Finished(winner, f"{field.lineup.sides[winner].name} wins", f"Still standing: {left}.")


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
    return f"Set the sides {apart}. Tap a name to change its mode."


def mode_options(field: Field, battle: Battle) -> tuple[Option, ...]:
    return tuple(
        Option(f"mode:{f.id}", field.name(f.id), f"Starts as a {f.mode}", icon=MODE_ICONS[f.mode])
        for f in battle.figures
        if f.standing
    )


def _initiative(field: Field, battle: Battle) -> Roll:
    piece = battle.initiative.waiting_for or ""
    why = "A tie: roll again." if battle.initiative.rolls[piece] else "The lowest roll goes first."
    return Roll(field.side(piece), f"{field.name(piece)} rolls for turn order", why=why)


def _act(field: Field, battle: Battle) -> Choice:
    figure = battle.figure(battle.active)
    enemies = sorted(
        field.enemies(battle, figure.id), key=lambda e: field.gap(battle, figure.id, e.id).inches
    )
    attacks = sorted((attack_on(field, battle, enemy.id) for enemy in enemies), key=lambda o: bool(o.barred))
    return Choice(
        side=field.side(figure.id),
        prompt=f"{field.name(figure.id)}’s turn",
        why=f"{counted(battle.actions, 'action')} left. Move the toy, at "
        f"{field.units.say(field.stride(figure))} per action, or:",
        options=(*attacks, transform_option(field, battle), END_TURN),
        mover=figure.id,
        tally=Tally(battle.actions, tuple(enemy.id for enemy in enemies)),
    )


def transform_option(field: Field, battle: Battle) -> Option:
    into, skill = OTHER_MODE[battle.figure(battle.active).mode], field.fighters[battle.active].stats.skill
    return Option(
        "transform",
        f"Transform to {into}",
        f"On {odds.succeeds_on(skill)} or less: Skill {skill}. {percent(odds.chance(skill))}.",
        icon=MODE_ICONS[into],
        chance=odds.chance(skill),
        retries=True,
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
    fighter, target = field.fighters[battle.active], field.name(battle.target)
    if battle.step == "shoot":
        verb, number, why = (
            "fires at",
            shot_number(field, battle, battle.target),
            shot_odds(field, battle, battle.target),
        )
    else:
        verb, number, why = "punches", fighter.stats.strength, punch_odds(field, battle)
    critical = min(fighter.critical_on, odds.succeeds_on(number))
    why += f" Critical on {critical}{' or less' * (critical > 1)}."
    prompt = f"{fighter.name} {verb} {target}"
    return Roll(field.side(battle.active), prompt, why=why, good=odds.good_faces(number), attempt="Hit")


def _dodge(field: Field, battle: Battle) -> Question:
    if field.ranges.is_close_call(field.gap(battle, battle.active, battle.target)):
        return _call_range(field, battle)  # the players have moved one of the two since the hit
    side, name = field.side(battle.target), field.name(battle.target)
    courage = field.fighters[battle.target].stats.courage
    why = f"Dodge on {odds.succeeds_on(courage)} or less: Courage {courage}. {percent(odds.chance(courage))}."
    if battle.step == "dodge":
        why += f" Otherwise {battle.incoming} damage."
        return Roll(side, f"{name} tries to dodge", why=why, good=odds.good_faces(courage), attempt="Dodge")
    options = (
        Option("dodge", "Dodge", why, icon="run-fast", chance=odds.chance(courage), obvious=True),
        Option("take", "Take the hit", icon="shield-off", minor=True),
    )
    return Choice(side, f"{name} is under fire", options, why=f"{battle.incoming} damage is on its way.")


def _transform(field: Field, battle: Battle) -> Roll:
    skill = field.fighters[battle.active].stats.skill
    why = f"Transform on {odds.succeeds_on(skill)} or less: Skill {skill}. {percent(odds.chance(skill))}."
    prompt = f"{field.name(battle.active)} tries to transform"
    return Roll(field.side(battle.active), prompt, why=why, good=odds.good_faces(skill), attempt="Transform")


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
    "ask_reach": _ask_reach,
    "shoot": _attack,
    "punch": _attack,
    "offer_dodge": _dodge,
    "dodge": _dodge,
    "transform": _transform,
    "return": _return,
}
