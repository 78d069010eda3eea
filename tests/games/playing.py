"""What must hold in any match of any game, and how strongly the app plays it."""

import tomllib
from collections import Counter
from dataclasses import replace
from functools import cache
from importlib.resources import files
from itertools import islice
from random import Random

from pydantic import TypeAdapter

from companion.games.answers import Arranged, Conceded, GapSet, LifeSet, Moved, Tapped
from companion.games.forms import filled_in
from companion.games.lineup import Lineup, Side
from companion.games.questions import Arrange, Choice, Finished, Roll
from companion.games.referee import Referee
from companion.geometry.grids import Cell
from companion.geometry.lengths import Units
from companion.geometry.pose import Pose
from companion.match.simulation import best_play, next_answer, random_play, result_of, steps
from tests.tiers import FULL_RUN

RANDOM_MATCHES = 1000 if FULL_RUN else 50  # of each game
MOST_ANSWERS = 100_000  # a match this long is not going to end
MISCHIEF = 0.04  # how often a random match is interrupted

adapter_for = cache(TypeAdapter)


def house_data(game):
    """The game's own house.toml as plain values, for a test to change."""
    data = tomllib.loads(files(game.package).joinpath("house.toml").read_text(encoding="utf-8"))
    del data["format"]
    return data


def house_of(game):
    return game.house_type.model_validate(house_data(game))


def referee_for(game, entrants=None, house=None, lists=None, **options):
    """For these entrants, or the sample line-up."""
    house = house or house_of(game)
    entrants = tuple(entrants or (e for e in game.recruits(house) if e.side is not None))
    names = {e.side: e.name if game.solo else f"Side {e.side + 1}" for e in entrants}
    sides = tuple(Side(names[side], by_app=True) for side in range(len(names)))
    lineup = Lineup(sides, entrants, filled_in(game.options, options), rule_lists=lists or {})
    return Referee(game.rules(lineup, house, Units.INCHES), lineup)


def finish(referee, policies, rng):
    """Like `play_out`, but fails where that would hang."""
    *_, last = islice(steps(referee, policies, rng), MOST_ANSWERS)
    return result_of(referee, last.position)


def shares(referee, matches, seed=0):
    """Each side's share of the wins when the app plays itself. None's is the draws'."""
    policies = [best_play] * len(referee.lineup.sides)
    wins = Counter(finish(referee, policies, Random(f"{seed}/{n}")).winner for n in range(matches))
    return {side: wins[side] / matches for side in (*range(len(policies)), None)}


def win_rate(referee, rival, matches, seed=0):
    """How often the app wins with the rival policy on every other side. It takes each side in turn."""
    sides, wins = range(len(referee.lineup.sides)), 0
    for n in range(matches):
        ours = n % len(sides)
        policies = [best_play if side == ours else rival for side in sides]
        wins += finish(referee, policies, Random(f"{seed}/{n}")).winner == ours
    return wins / matches


def check_random_match(game, referee, seed, interfere=None):
    """Plays at random, with the players interfering, and checks every state. Returns the events."""
    rng = Random(seed)
    policies = [rng.choice((random_play, random_play, best_play)) for _ in referee.lineup.sides]
    position, record = referee.start(), []
    for _ in range(MOST_ANSWERS):
        view = _check_position(game, referee, position, rng)
        answer = next_answer(referee, position, policies, rng)
        if answer is None:
            break
        if rng.random() < MISCHIEF:
            other = (interfere or mischief)(referee, position, view, rng)
            answer = answer if referee.refusal(position, other) else other
        outcome = referee.apply(position, answer)
        record.append((answer, outcome))
        position = outcome.state
    assert isinstance(referee.question(position), Finished), f"seed {seed} never ends"

    replayed = referee.start()
    for answer, outcome in record:
        again = referee.apply(replayed, answer)
        assert again == outcome, f"seed {seed} replays differently at {answer}"
        replayed = again.state
    events = [event for _, outcome in record for event in outcome.events]
    assert events[-1].kind == "end"
    assert all(event.text for event in events)
    assert all((event.chance is None) == (event.succeeded is None) for event in events)
    return events


def _check_position(game, referee, position, rng):
    state, question = position.state, referee.question(position)
    adapter = adapter_for(game.state_type)
    assert adapter.validate_json(adapter.dump_json(state)) == state

    view = referee.rules.view(state)
    assert sorted(piece.id for piece in view.pieces) == sorted(e.id for e in referee.lineup.entrants)
    assert all(mark.icon or mark.label for mark in view.marks), "told by colour alone"
    assert question.prompt

    if not isinstance(question, Roll | Finished):
        candidates = referee.tactics(position)
        assert candidates, f"no legal answer to {question}"
        for candidate in rng.sample(list(candidates), min(len(candidates), 3)):
            assert referee.refusal(position, candidate.answer) is None, candidate
    if isinstance(question, Choice) and question.mover:
        move = _any_move(question.mover, view, rng)
        preview = referee.rules.preview(state, move)
        assert preview.summary
        assert not preview.close_call or referee.refusal(position, move), "a straddle went unresolved"
    return view


def mischief(referee, position, view, rng):
    """Something that the app's own tactics would never do. It may well be refused."""
    question = referee.question(position)
    piece, other = rng.choice(view.pieces), rng.choice(view.pieces)
    kinds = [
        LifeSet(piece.id, rng.choice((0, 1, piece.life + 1, rng.randint(0, 2 * piece.full_life)))),
        GapSet(piece.id, other.id, rng.choice((0, 0.5, 1, 6, 12, rng.uniform(0, 90)))),
        replace(_any_move(piece.id, view, rng), overruled=True),
    ]
    if rng.random() < 0.15:
        return Conceded(piece.side)
    if isinstance(question, Choice) and question.mover:
        kinds += [_any_move(question.mover, view, rng)] * 3
    if isinstance(question, Choice) and question.paints:
        kinds += [Tapped(Cell(rng.randint(-1, 24), rng.randint(-1, 16)))] * 3
    if isinstance(question, Arrange):
        poses = {spot.piece: _near(spot.pose, 2, rng) for spot in question.spots}
        kinds += [Arranged(poses, overruled=rng.random() < 0.5)] * 3
    return rng.choice(kinds)


def _any_move(piece_id, view, rng):
    placed = next(piece.placed for piece in view.pieces if piece.id == piece_id)
    start, spread = placed.pose if placed else Pose(3, 3), rng.choice((1, 4, 30))
    legs = tuple(_near(start, spread, rng) for _ in range(rng.choice((1, 1, 2, 3))))
    return Moved(piece_id, legs, length=rng.uniform(0, 20) if rng.random() < 0.1 else None)


def _near(pose, spread, rng):
    x, y = (middle + rng.uniform(-spread, spread) for middle in pose.point)
    return Pose(x, y, rng.uniform(0, 360))
