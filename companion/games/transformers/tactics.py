"""How the app answers each question. In its turn it runs an errand, or else fights as scores best."""

from companion.games.answers import Answer, Arranged, Chose, Moved
from companion.games.questions import Arrange, Choice, Question
from companion.games.rules import Candidate
from companion.games.transformers.asking import question
from companion.games.transformers.battle import Battle
from companion.games.transformers.close_calls import readings
from companion.games.transformers.field import Field
from companion.games.transformers.moving import cost_of, moved
from companion.games.transformers.scenarios.errands import errand
from companion.games.transformers.scoring import NEVER, best_first
from companion.games.transformers.terrain import starting_on_scenery

PATIENT_ROUNDS = 10  # after these, it would rather attack, however poorly, than only move


def candidates(field: Field, battle: Battle, asked: Question) -> list[Candidate]:
    if isinstance(asked, Arrange):
        on_scenery = battle.step == "deploy" and bool(starting_on_scenery(field, battle))
        return [Candidate(Arranged({spot.piece: spot.pose for spot in asked.spots}, overruled=on_scenery), 0)]
    if not isinstance(asked, Choice):
        return []
    if asked.mover:
        wanted = errand(field, battle, asked)
        return _only(wanted, asked) if wanted else fighting(field, battle, asked)
    if battle.step == "call_sight" and not field.disputed(battle):
        return [Candidate(Chose(option.key), bool(option.detail)) for option in asked.options]  # as measured
    if asked.side is None:
        pair = field.disputed(battle) or battle.pair(battle.active, battle.target)
        measured = field.gap(battle, *pair.ids).inches
        return [
            Candidate(Chose(key), -abs(gap - measured)) for key, gap in readings(field, battle, pair).items()
        ]
    # It always dodges, and is a good sport about "close enough to punch".
    return [Candidate(Chose(option.key), option.key in ("dodge", "yes")) for option in asked.options]


def fighting(field: Field, battle: Battle, asked: Choice) -> list[Candidate]:
    """With no thought for any objective."""
    return _without_chasing(field, battle, asked, _without_dithering(field, battle, asked))


def _only(wanted: Answer, asked: Choice) -> list[Candidate]:
    others = (Chose(option.key) for option in asked.options if not option.barred)
    return [Candidate(wanted, 0), *(Candidate(other, NEVER) for other in others if other != wanted)]


def _without_chasing(field: Field, battle: Battle, asked: Choice, ranked: list[Candidate]) -> list[Candidate]:
    """The forecast has enemies stand still, so it would spend each turn catching one that walks off."""
    attacks = [Chose(option.key) for option in asked.options if option.repeats and not option.barred]
    if battle.round <= PATIENT_ROUNDS or not attacks:
        return ranked

    def fights(answer: Answer) -> bool:
        if isinstance(answer, Moved):
            return cost_of(field, battle, answer) < battle.actions
        return answer in attacks

    return [each if fights(each.answer) else Candidate(each.answer, NEVER + each.score) for each in ranked]


def _without_dithering(field: Field, battle: Battle, asked: Choice) -> list[Candidate]:
    """A move will not do if, once there, the figure would rather move again."""
    ranked = best_first(field, battle, asked)
    for n, best in enumerate(ranked):
        if not isinstance(best.answer, Moved) or best.score <= NEVER / 2:
            break
        there = moved(field, battle, best.answer).state
        then = best_first(field, there, question(field, there))[0].answer if there.actions else None
        if not isinstance(then, Moved):
            break
        ranked[n] = Candidate(best.answer, NEVER / 4 + best.score)  # still better than ending the turn
    return ranked
