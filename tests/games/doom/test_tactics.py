from random import Random

import pytest

from companion.games.answers import Chose
from companion.match.simulation import best_play
from tests.games.doom.skirmish import one, skirmish, standoff


def choice(table):
    return best_play(table.referee, table.position, Random(0))


@pytest.mark.parametrize(("rolled", "die"), [((13, 12), 12), ((13, 20), 20), ((13, 7), 13)])
def test_it_picks_a_lower_die_only_when_the_effect_is_worth_more(rolled, die):
    table = standoff(health=6).play("prone", "attack:Flame Imp", rolled)
    assert choice(table) == Chose(f"die:{die}")


def test_it_does_not_spray_its_own_side():
    huddle = one("Flame Imp", 7, 8), one("Sniper", 7, 9), one("Medic", 8, 8)
    assert choice(skirmish(one("Gunner", 2, 5), *huddle, one("Ash Imp", 7, 2))) == Chose("attack:Ash Imp")
