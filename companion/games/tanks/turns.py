"""What each action and each roll does."""

from dataclasses import replace

from companion.games.events import Event, EventKind
from companion.games.rules import Outcome
from companion.games.square_mat.terrain import Ground, squares_apart
from companion.games.tanks.asking import TURNS, shot_key, shots_at_enemies
from companion.games.tanks.build import chance_of, halved
from companion.games.tanks.driving import Route
from companion.games.tanks.gunnery import WALL_STRENGTH, full_on, hit_on, shots_at_terrain, whereabouts
from companion.games.tanks.moves import ambushes
from companion.games.tanks.state import Acting, Battle, Drive, Firing, Moving, Rolling, Shot, Step, Tank
from companion.games.wording import counted

LEADS_TO: dict[str, Step] = {
    "back": Acting(),
    "turn": Acting("turn"),
    "terrain": Acting("terrain"),
    "move": Rolling("move"),
    "repair": Rolling("repair"),
}


def by(tank: Tank, kind: EventKind, text: str) -> Event:
    return Event(kind, text, tank.side, tank.id)


def begin_turn(battle: Battle, up: int, *events: Event) -> Outcome[Battle]:
    """For the first tank from this place in the order that is still in the battle."""
    while not battle.tanks[up % len(battle.tanks)].hit_points:
        up += 1
    rounds, up = divmod(up, len(battle.tanks))
    tank = replace(battle.tanks[up], in_ambush=False)
    battle = replace(battle, step=Acting(), round=battle.round + rounds, turn=battle.turn + 1, up=up)
    return Outcome(battle.with_tank(tank), (*events, by(tank, "turn", f"{tank.name}’s turn.")))


def carry_on(battle: Battle, *events: Event) -> Outcome[Battle]:
    """Once something is settled: on to the next ambush of this move, or else the next turn."""
    tank, drive = battle.active, battle.drive
    battle = replace(battle, drive=None)
    if len(battle.sides_left) < 2:
        return Outcome(battle, events)
    if drive and not tank.disabled:
        for shot, rest in ambushes(battle, drive):
            return Outcome(replace(battle, step=Firing(shot, "offered"), drive=rest), events)
    elif drive and tank.hit_points and battle.free_for(tank).issuperset(drive.steps[0].squares):
        battle = battle.with_tank(replace(tank, stance=drive.steps[0]))
        events = (*events, by(tank, "note", f"{tank.name} stops where it was hit."))
    return begin_turn(battle, battle.up + 1, *events)


def act(battle: Battle, key: str) -> Outcome[Battle]:
    tank = battle.active
    if key in LEADS_TO:
        return Outcome(battle.at(LEADS_TO[key]))
    if key in TURNS:
        return drive_along(battle, Route((tank.stance.turned(TURNS[key]),), turns=1))
    if key == "ambush":
        waiting = battle.with_tank(replace(tank, in_ambush=True))
        return carry_on(waiting, by(tank, "note", f"{tank.name} waits in ambush."))
    shot = next(s for s in (*shots_at_enemies(battle), *shots_at_terrain(battle, tank)) if shot_key(s) == key)
    if shot.square not in battle.terrain.cover:
        return Outcome(battle.at(Firing(shot)))
    text = f"{tank.name} blasts the cover {whereabouts(tank.stance, shot.square)}. Take it off the mat."
    cleared = replace(battle, terrain=battle.terrain.painted(shot.square, Ground.OPEN))
    return carry_on(cleared, by(tank, "note", text))


def drive_along(battle: Battle, route: Route) -> Outcome[Battle]:
    tank = battle.active
    if not route.steps:
        return carry_on(battle, by(tank, "note", f"{tank.name} stays where it is."))
    moved, drive = battle.with_tank(replace(tank, stance=route.steps[-1])), Drive(route.steps)
    # An ambush may stop it short, so such a drive is not told as done.
    drives, makes = ("sets out to drive", "make") if any(ambushes(moved, drive)) else ("drives", "makes")
    parts = [f"{drives} {counted(route.squares, 'square')}"] * bool(route.squares)
    parts += [f"{makes if parts else 'makes'} {counted(route.turns, 'quarter turn')}"] * bool(route.turns)
    event = replace(by(tank, "move", f"{tank.name} {' and '.join(parts)}."), measured=route.squares)
    return carry_on(replace(moved, drive=drive), event)


def roll_skill(battle: Battle, step: Rolling, roll: int) -> Outcome[Battle]:
    tank = battle.active
    if step.purpose == "move":
        moves = tank.build.moves(roll)
        event = _tested(tank, roll, tank.build.move, counted(moves, "move"))
        # Any roll earns moves, and one that passes may earn fewer, so there is no luck to report.
        return Outcome(battle.at(Moving(moves)), (replace(event, chance=None, succeeded=None),))
    if step.purpose == "repair":
        if roll > tank.build.repair:
            return carry_on(battle, _tested(tank, roll, tank.build.repair, "the repair fails"))
        event = _tested(tank, roll, tank.build.repair, "the repair works")
        return Outcome(battle.at(Rolling("restore")), (event,))
    restored = min(roll, tank.damage)
    mended = replace(tank, hit_points=tank.hit_points + restored)
    text = f"{tank.name} rolls {roll} and repairs {counted(restored, 'hit point')}"
    text += " and can move again." if tank.disabled and not mended.disabled else "."
    return carry_on(battle.with_tank(mended), replace(by(tank, "repair", text), amount=restored))


def spring_ambush(battle: Battle, shot: Shot) -> Outcome[Battle]:
    shooter = replace(battle.tank(shot.shooter), in_ambush=False)
    event = by(shooter, "note", f"{shooter.name} ambushes {battle.active.name}.")
    return Outcome(battle.with_tank(shooter).at(Firing(shot)), (event,))


def roll_to_hit(battle: Battle, shot: Shot, roll: int) -> Outcome[Battle]:
    shooter = battle.tank(shot.shooter)
    if shot.target:
        battle = replace(battle, last_shot_round=battle.round)
    if roll > hit_on(shot):
        name = battle.tank(shot.target).name if shot.target else "the wall"
        miss = _aimed(battle, shot, "miss", f"{shooter.name} misses {name}.")
        return carry_on(battle, _tested(shooter, roll, hit_on(shot), "a miss"), miss)
    step = Firing(shot, "full" if roll <= full_on(shot) else "partial")
    return Outcome(battle.at(step), (_tested(shooter, roll, hit_on(shot), f"a {step.stage} hit"),))


def roll_damage(battle: Battle, step: Firing, roll: int) -> Outcome[Battle]:
    shot, damage = step.shot, roll if step.stage == "full" else halved(roll)
    shooter, share = battle.tank(shot.shooter), "" if step.stage == "full" else ", halved"
    rolled = by(shooter, "roll", f"{shooter.name} rolls {roll} for damage{share}.")
    if shot.target is None:
        return _dent_wall(battle, shot, damage).after(rolled)
    target = battle.tank(shot.target)
    hurt = replace(target, hit_points=max(target.hit_points - damage, 0))
    text = f"{shooter.name} hits {target.name} for {damage}."
    events = [rolled, replace(_aimed(battle, shot, "hit", text), amount=damage)]
    if not hurt.hit_points:
        events.append(destroyed(hurt))
    elif hurt.disabled and not target.disabled:
        events.append(by(hurt, "note", f"{hurt.name} is disabled."))
    return carry_on(battle.with_tank(hurt), *events)


def destroyed(tank: Tank) -> Event:
    return by(tank, "out", f"{tank.name} is destroyed. Take it off the mat.")


def _dent_wall(battle: Battle, shot: Shot, damage: int) -> Outcome[Battle]:
    shooter, dents = battle.tank(shot.shooter), dict(battle.dents)
    total = dents.pop(shot.square, 0) + damage
    text = f"{shooter.name} hits the wall for {damage}"
    if total >= WALL_STRENGTH:
        battle = replace(battle, terrain=battle.terrain.painted(shot.square, Ground.COVER))
        text += " and it falls. Swap it for cover on the mat."
    else:
        dents[shot.square] = total
        text += f": {WALL_STRENGTH - total} more will bring it down."
    return carry_on(replace(battle, dents=tuple(dents.items())), _aimed(battle, shot, "note", text))


def _tested(tank: Tank, roll: int, number: int, result: str) -> Event:
    event = by(tank, "roll", f"{tank.name} rolls {roll} against {number}: {result}.")
    return replace(event, chance=float(chance_of(number)), succeeded=roll <= number)


def _aimed(battle: Battle, shot: Shot, kind: EventKind, text: str) -> Event:
    shooter = battle.tank(shot.shooter)
    distance = squares_apart(shooter.stance.front, shot.square)
    return replace(by(shooter, kind, text), target=shot.target, measured=distance)
