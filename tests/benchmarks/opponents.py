"""How well the app plays each game, how fair the house values are, and how long it thinks.

python -m tests.benchmarks.opponents [MATCHES] [FIGURE ...]

A figure is named as it is printed, such as doom/plain. Name a game for all of its figures.
"""

import statistics
import sys
import time
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from random import Random

from scipy.stats import binomtest

from companion.games.answers import SceneryLaid
from companion.games.catalogue import GAMES
from companion.games.questions import Choice
from companion.games.transformers.fighter import Fighter
from companion.games.transformers.recruits import enlist
from companion.games.transformers.sightlines import sight_of
from companion.match.simulation import best_play, random_play, result_of, steps
from tests.games.doom import plain as doom
from tests.games.formula_x import policies as formula_x
from tests.games.playing import house_of, referee_for, shares, win_rate
from tests.games.tanks import plain as tanks
from tests.games.transformers import plain as transformers
from tests.games.transformers.table import block, box

PLAIN = {"transformers": transformers, "tanks": tanks, "doom": doom, "formula-x": formula_x}
SEED = 1000  # tune on others, so that these figures stay honest
CLOSE_INCHES = 30  # a shot from nearer than this is at −1 or better
CROWD = 80  # the most figures that a roster may bring
ANSWERS_TIMED = 600


def samples(key):
    """The sample line-up; for Formula X, one against one over each map."""
    if key == "formula-x":
        return [formula_x.field_of(2, length="race", map=n, pilots="quick") for n in range(1, 6)]
    return [referee_for(GAMES[key])]


def house_fighters():
    house = house_of(GAMES["transformers"])
    return [Fighter("", each.name, each.size, each.tech_specs) for each in (*house.presets, *house.samples)]


def mirrored(team):
    entrants = [enlist(replace(f, id=f"{side}-{n}"), side) for side in (0, 1) for n, f in enumerate(team)]
    return referee_for(GAMES["transformers"], entrants)


def mirrors(a_side, matches):
    """Teams drawn by lot from the presets and samples, each to meet its double twice."""
    rng, fighters = Random(SEED), house_fighters()
    return [mirrored(rng.sample(fighters, a_side)) for _ in range(matches // 2)]


def share_of(wins, played):
    low, high = binomtest(wins, played).proportion_ci(method="wilson")
    return f"{wins / played:.1%} of {played} ({low:.1%} to {high:.1%})"


def against(referees, rival, matches):
    each = matches // len(referees)
    rates = (win_rate(referee, rival, each, SEED + n) for n, referee in enumerate(referees))
    return share_of(round(sum(rates) * each), each * len(referees))


def listed(found, matches):
    return "".join(
        f"\n  {'draws' if name is None else name}: {share_of(round(share * matches), matches)}"
        for name, share in found.items()
    )


def liveliness(referee, matches):
    """How a battle goes with the app on both sides."""
    played = (steps(referee, [best_play] * 2, Random(f"{SEED}/{n}")) for n in range(matches))
    events = [event for match in played for step in match for event in step.events]
    gaps = [event.measured for event in events if event.target and event.chance]
    turns, moves = (sum(event.kind == kind for event in events) / matches for kind in ("turn", "move"))
    return (
        f"{turns:.0f} turns, {moves:.0f} moves and {len(gaps) / matches:.0f} attacks a battle; "
        f"{sum(gap < CLOSE_INCHES for gap in gaps) / len(gaps):.0%} of attacks from under {CLOSE_INCHES} in"
    )


def contested(referee, matches):
    """A scenario, with the app on both sides."""
    played = [list(steps(referee, [best_play] * 2, Random(f"{SEED}/{n}"))) for n in range(matches)]
    wins = sum(result_of(referee, match[-1].position).winner == 0 for match in played)
    punches = sum(any(step.position.state.step == "punch" for step in match) for match in played)
    rounds = statistics.mean(match[-1].position.state.round for match in played)
    return (
        f"first side {share_of(wins, matches)}; a punch in {share_of(punches, matches)}; {rounds:.1f} rounds"
    )


def among_scenery():
    """The sample battle, with two boxes, two low walls and a hill."""
    referee, kind = referee_for(GAMES["transformers"]), {"cover": 3, "solid": True}
    layout = (
        *(box(x - 4, y - 5, x + 4, y + 5) for x, y in ((-9, -8), (9, 8))),
        *(block("Books", x - 0.5, y - 5, x + 0.5, y + 5, **kind) for x, y in ((-22, 6), (22, -6))),
        block("Cushion", -5, 16, 5, 24, hill=True, blocks_sight=True),
    )
    start = referee.apply(referee.start(), SceneryLaid(layout)).state
    referee.start = lambda: start
    return referee


def sheltering(referee, matches):
    played = [list(steps(referee, [best_play] * 2, Random(f"{SEED}/{n}"))) for n in range(matches)]
    states = [step.position.state for match in played for step in match]
    shots = [sight_of(referee.rules.field, s, s.active, s.target) for s in states if s.step == "shoot"]
    draws = sum(result_of(referee, match[-1].position).winner is None for match in played)
    covered = sum(bool(sight.cover) for sight in shots) / len(shots)
    return f"{draws} draws in {matches}; {len(shots) / matches:.0f} shots a battle, {covered:.0%} into cover"


def thinking(referee):
    """CPU for a decision, beside that for merely putting its question."""
    deciding_ms, asking_ms = [], []

    def timed_play(referee, position, rng):
        started = time.process_time()
        question = referee.rules.question(position.state)  # the referee would remember it
        asked = time.process_time()
        answer = best_play(referee, position, rng)
        if isinstance(question, Choice):
            asking_ms.append((asked - started) * 1000)
            deciding_ms.append((time.process_time() - asked) * 1000)
        return answer

    list(islice(steps(referee, [timed_play] * len(referee.lineup.sides), Random(SEED)), ANSWERS_TIMED))
    return (
        f"median {statistics.median(deciding_ms):.1f} ms, longest {max(deciding_ms):.0f} ms of "
        f"{len(deciding_ms)}; {sum(deciding_ms) / sum(asking_ms):.0f} times the cost of the questions"
    )


def figures():
    for key, plain in PLAIN.items():
        referees = samples(key)
        yield f"{key}/random", partial(against, referees, random_play)
        yield f"{key}/plain", partial(against, referees, plain.plain_play)
        yield f"{key}/thinking", lambda _, referee=referees[0]: thinking(referee)
        if key != "formula-x":
            yield f"{key}/itself", lambda n, referee=referees[0]: listed(shares(referee, n, SEED), n)
    yield "transformers/nearest", partial(against, samples("transformers"), transformers.nearest_play)
    yield "transformers/scattered", partial(against, samples("transformers"), transformers.scattered_play)
    yield "transformers/liveliness", partial(liveliness, *samples("transformers"))
    for scenario in ("relic", "hill"):
        referee = referee_for(GAMES["transformers"], scenario=scenario)
        yield f"transformers/{scenario}", partial(contested, referee)
        yield (
            f"transformers/{scenario}-ignored",
            partial(against, [referee], transformers.ignoring_the_objective),
        )
    yield "transformers/scenery", lambda n: f"{sheltering(among_scenery(), n)}; {thinking(among_scenery())}"
    for size in (1, 2, 3):
        yield (
            f"transformers/mirror-{size}",
            lambda n, k=size: against(mirrors(k, n), transformers.plain_play, n),
        )
    yield (
        "transformers/crowd",
        lambda _: thinking(mirrored(list(islice(cycle(house_fighters()), CROWD // 2)))),
    )
    yield "formula-x/championship", partial(against, [formula_x.field_of(2)], formula_x.plain_play)
    yield "formula-x/sabers", lambda n: listed(formula_x.saber_shares(n, SEED), n)


def main(matches="200", *wanted):
    for name, measure in figures():
        if not wanted or {name, name.partition("/")[0]} & set(wanted):
            print(f"{name:28}{measure(int(matches))}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
