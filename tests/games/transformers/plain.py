"""The yardstick for the app's Transformers: attack if possible, else approach the nearest enemy."""

from companion.games.answers import Chose, Moved
from companion.games.questions import Choice
from companion.games.transformers.tactics import fighting
from companion.geometry.pose import Pose
from companion.match.simulation import best_play


def plain_play(referee, position, rng):
    """It attacks whoever it is likeliest to damage."""
    return _play(referee, position, rng, lambda attacks: max(attacks, key=lambda attack: attack.chance))


def nearest_play(referee, position, rng):
    return _play(referee, position, rng, lambda attacks: attacks[0])


def scattered_play(referee, position, rng):
    return _play(referee, position, rng, rng.choice)


def _play(referee, position, rng, pick):
    battle, field, question = position.state, referee.rules.field, referee.question(position)
    if not (isinstance(question, Choice) and question.mover):
        return best_play(referee, position, rng)
    if attacks := [option for option in question.options if option.target and not option.barred]:
        return Chose(pick(attacks).key)
    figure = battle.figure(battle.active)
    enemy = min(field.enemies(battle, figure.id), key=lambda e: field.gap(battle, figure.id, e.id).inches)
    gap = field.gap(battle, figure.id, enemy.id).inches
    if gap < field.ranges.melee:
        return Chose("transform")
    step = min(gap - field.ranges.melee / 2, field.stride(figure))
    point = figure.pose.point.stepped(figure.pose.point.bearing_to(enemy.pose.point), step)
    return Moved(figure.id, (Pose(*point, figure.pose.heading),))


def ignoring_the_objective(referee, position, rng):
    """It fights as well as the app does in a brawl."""
    question = referee.question(position)
    if not (isinstance(question, Choice) and question.mover):
        return best_play(referee, position, rng)
    return max(fighting(referee.rules.field, position.state, question), key=lambda each: each.score).answer
