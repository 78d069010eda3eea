"""What each game's own state says, read without its view or its events."""

from typing import NamedTuple

from companion.games.doom.state import Attacking


class Facts(NamedTuple):
    names: dict
    lives: dict
    toughness: dict  # all that a hit can take
    places: dict  # each piece's centre, if it has one
    round: int
    race: int
    blocked: set  # cells that no piece enters


def transformers(state, match):
    lives = {figure.id: figure.life for figure in state.figures}
    places = {figure.id: figure.pose.point for figure in state.figures}
    return Facts({e.id: e.name for e in match.lineup.entrants}, lives, lives, places, state.round, 0, set())


def tanks(state, match):
    facts = _on_squares(state, state.tanks, {tank.id: tank.hit_points for tank in state.tanks})
    caught = {state.active.id: state.drive.steps[0].pose.point} if state.drive else {}
    return facts._replace(places=facts.places | caught)


def doom(state, match):
    return _on_squares(state, state.creatures, {each.id: each.health for each in state.creatures})


def formula_x(state, match):
    course, racers, terrains = state.course, state.racers, match.referee.rules.garage.terrains
    return Facts(
        {racer.id: racer.name for racer in racers},
        {racer.id: racer.endurance for racer in racers},
        {racer.id: racer.armor + racer.endurance for racer in racers},
        {racer.id: course.grid.centre(racer.cell) for racer in racers if racer.cell},
        state.round_of_race,
        state.race,
        {cell for cell, symbol in course if symbol in terrains and terrains[symbol].blocks},
    )


def facts_of(match, state):
    readers = {"transformers": transformers, "tanks": tanks, "doom": doom, "formula-x": formula_x}
    return readers[match.game.key](state, match)


def pieces_hit(match, asked, state):
    """By a roll or a choice. In DOOM the chart also hurts, so only a damage roll's targets count."""
    before, after = (facts_of(match, each).toughness for each in (asked, state))
    hurt = {piece for piece in before if after[piece] < before[piece]}
    if match.game.key == "formula-x" and asked.phase != "shot":  # repairs undo a life that was set too high
        return set()
    if match.game.key != "doom":
        return hurt
    rolling_damage = isinstance(asked.step, Attacking) and len(asked.step.usable) == 1
    return hurt & set(asked.step.attack.targets) if rolling_damage else set()


def _on_squares(state, pieces, lives):
    names, places = {p.id: p.name for p in pieces}, {p.id: p.pose.point for p in pieces}
    return Facts(names, lives, lives, places, state.round, 0, state.terrain.walls | state.terrain.cover)
