"""The skirmish as the players see it: terrain, reach, lines of attack, and the chart."""

from collections.abc import Iterator

import shapely

from companion.games.doom import effects
from companion.games.doom.asking import described
from companion.games.doom.house import House, Trait
from companion.games.doom.moves import actions_for, in_reach, lines_of_attack
from companion.games.doom.pool import hits
from companion.games.doom.state import BASE, Acting, Attacking, Creature, Skirmish, Stepping
from companion.games.view import Line, Mark, Piece, ReferenceCard, Tone, View
from companion.games.wording import counted
from companion.geometry.footprint import Placed
from companion.geometry.grids import Grid
from companion.geometry.pose import Point


def view(house: House, skirmish: Skirmish) -> View:
    playing = skirmish.round > 0 and len(skirmish.sides_left) > 1
    stepping = isinstance(skirmish.step, Stepping)  # which costs no action
    status = f"Round {skirmish.round}" if skirmish.round else "Setting up"
    return View(
        status=status + f" · {counted(skirmish.actions, 'action')} left" * playing,
        pieces=tuple(_piece(skirmish, creature) for creature in skirmish.creatures),
        lines=tuple(_lines(house, skirmish)) if playing else (),
        grid=skirmish.terrain.grid,
        marks=(*skirmish.terrain.marks(), *(_reach(house, skirmish) if playing else ())),
        cards=(_chart(house), _kit(house, skirmish.active)) if playing else (_chart(house),),
        allowance=counted(skirmish.actions, "action") if playing and not stepping else "",
    )


def _piece(skirmish: Skirmish, creature: Creature) -> Piece:
    tags = (creature.held, "Prone" * creature.prone, f"Aim +{creature.aim}" * bool(creature.aim))
    return Piece(
        creature.id,
        creature.name,
        creature.side,
        Placed(BASE, creature.pose) if creature.health and skirmish.deployed else None,
        creature.health,
        creature.full_health,
        tags=tuple(filter(None, tags)) if creature.health else ("Out",),
        active=skirmish.round > 0 and creature is skirmish.active,
        out=not creature.health,
    )


def _lines(house: House, skirmish: Skirmish) -> Iterator[Line]:
    actor = skirmish.active
    if isinstance(skirmish.step, Acting):
        yield from lines_of_attack(house, skirmish, actor)
    if isinstance(skirmish.step, Attacking):
        attack = skirmish.step.attack
        targets = [skirmish.creature(target) for target in attack.targets]
        for target in targets:
            tone, label = (Tone.BAD, "Ally") if target.side == actor.side else (Tone.GOOD, "")
            end = target.pose.point
            if target is not targets[0] and Trait.LINE in house.weapon(attack.weapon).traits:
                end = _caught_on_line(skirmish.terrain.grid, actor, targets[0], target)
            yield Line((actor.pose.point, end), tone, label, shot=(actor.id, target.id))


def _caught_on_line(grid: Grid, attacker: Creature, aimed_at: Creature, bystander: Creature) -> Point:
    """Where the shot crosses its square. A line to its centre might cross a wall that the shot misses."""
    start = attacker.pose.point
    far = start.stepped(start.bearing_to(aimed_at.pose.point), grid.columns + grid.rows)
    crossing = shapely.LineString((start, far)) & shapely.Polygon(grid.corners(bystander.cell))
    # The players may have moved someone since the attack was declared.
    return bystander.pose.point if crossing.is_empty else Point(*crossing.centroid.coords[0])


def _reach(house: House, skirmish: Skirmish) -> Iterator[Mark]:
    """One action's worth: two would cover half the mat."""
    if isinstance(skirmish.step, Stepping) or skirmish.step == Acting():
        for cell, squares in in_reach(house, skirmish).items():
            if actions_for(house, skirmish, squares) <= 1:
                yield Mark(cell, Tone.REACH, icon="circle-small")


def _chart(house: House) -> ReferenceCard:
    rows = ((str(row.roll), "Hit" if hits(row.roll) else "Miss", effects.label(row)) for row in house.chart)
    return ReferenceCard("Effect chart (house values)", (("Die", "Result", "Effect"), *rows))


def _kit(house: House, creature: Creature) -> ReferenceCard:
    weapons = ((n + " (held)" * (n == creature.held), described(house.weapon(n))) for n in creature.weapons)
    items = ((name, effects.label(house.item(name))) for name in creature.items)
    return ReferenceCard(creature.name, (("Carries", "Does"), *weapons, *items))
