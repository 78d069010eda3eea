"""The part that the source gives."""

import icepool
import pytest

from companion.games.doom.pool import Pool
from tests.games.doom.skirmish import one, skirmish, standoff

SHOOT = "attack:Flame Imp"


def health(table):
    return [creature.health for creature in table.state.creatures]


def test_the_sources_example_prone_13_and_11_picks_11_and_stands_up():
    table = skirmish(one("Sergeant", 2, 5), one("Flame Imp", 7, 5), one("Hell Knight", 2, 8))
    table.play("prone", SHOOT)
    assert (table.question.count, table.question.sides) == (2, 20)
    assert "+1 Focused" in table.question.why
    table.play((13, 11))
    dice = [(option.label, option.detail) for option in table.question.options]
    assert dice == [("13 · Hit", "No effect"), ("11 · Hit", "Stand up")]
    table.play("die:11", 5)
    assert not table.state.creature("Sergeant").prone
    assert health(table) == [20, 14, 20]


def test_had_he_picked_the_13_he_would_still_be_prone():
    assert standoff().play("prone", SHOOT, (13, 11), "die:13", 5).state.creature("Sergeant").prone


@pytest.mark.parametrize("modifier", range(-4, 5))
def test_the_pool_and_its_odds_agree_with_icepool(modifier):
    pool, dice = Pool(modifier), icepool.d20.pool(1 + abs(modifier))
    used = dice.lowest(1) if modifier < 0 else dice.highest(1)
    assert pool.dice == 1 + abs(modifier)
    assert pool.chance == used.sum().probability(">=", 10)


def test_modifiers_are_summed():
    assert standoff(prone=True, cover=[(5, 5)]).play(SHOOT).question.count == 1
    assert standoff(prone=True, aim=2).play(SHOOT).question.count == 4


def test_a_negative_pool_must_use_its_lowest_die():
    table = standoff(cover=[(5, 5)]).play(SHOOT, (20, 4))
    roll, miss = table.events
    assert (roll.chance, roll.succeeded, roll.side, miss.kind) == (0.3025, False, 0, "miss")


def test_a_positive_pool_may_even_pick_a_miss_for_its_effect():
    table = standoff(aim=1).play(SHOOT, (13, 8), "die:8")
    assert table.state.creature("Flame Imp").prone and health(table) == [20, 20]


def test_equal_dice_leave_nothing_to_pick():
    assert "damage" in standoff(aim=1).play(SHOOT, (13, 13)).question.prompt


def test_ten_hits_and_nine_does_not():
    assert "damage" in standoff().play(SHOOT, 10).question.prompt
    assert not standoff().play(SHOOT, 9).events[0].succeeded


def test_several_targets_share_the_worst_modifier_one_attack_roll_and_one_damage_roll():
    table = skirmish(one("Gunner", 2, 5), one("Flame Imp", 7, 5), one("Ash Imp", 7, 6, prone=True))
    table.play(SHOOT)
    assert table.question.count == 2 and "lowest" in table.question.why
    assert health(table.play((17, 13), 6)) == [20, 14, 14]


def test_a_marine_attacks_only_with_the_held_weapon_or_unarmed():
    table = skirmish(one("Sergeant", 2, 5), one("Flame Imp", 3, 5)).play(SHOOT)
    assert list(table.options) == ["with:Assault Rifle", "with:Unarmed", "back"]
    table.play("back", "gear", "hold:Shotgun", SHOOT)
    assert list(table.options) == ["with:Shotgun", "with:Unarmed", "back"]


def test_an_item_works_whatever_is_held_and_only_once():
    table = standoff(health=5).play("gear", "use:Medikit", "gear")
    sergeant = table.state.active
    assert (sergeant.health, sergeant.held, "use:Medikit" in table.options) == (13, "Assault Rifle", False)


def test_a_demon_uses_any_of_its_attacks():
    table = skirmish(one("Hell Knight", 3, 5), one("Sergeant", 2, 5))
    assert "gear" not in table.options
    assert list(table.play("attack:Sergeant").options) == ["with:Stomp", "with:Hellfire", "back"]


def test_focused_belongs_to_the_weapon():
    assert standoff(prone=True, held="Railgun").play(SHOOT).question.count == 1


@pytest.mark.parametrize(
    ("weapon", "rolls", "told", "left"),
    [
        ("Assault Rifle", (18, 5), "rolls 5 for damage, +1 for the Assault Rifle, +2 for the 18.", 12),
        ("Chainsaw", (13, (3, 8)), "rolls 3 + 8 for damage.", 9),
    ],
)
def test_the_damage_dice_are_told_with_what_is_added_to_them(weapon, rolls, told, left):
    table = skirmish(one("Sergeant", 2, 5, held=weapon), one("Flame Imp", 3, 5))
    table.play(SHOOT, f"with:{weapon}", *rolls)
    assert f"Sergeant {told} Sergeant hits Flame Imp for {20 - left}." in table.log
    assert health(table) == [20, left]


def test_a_graze_does_its_damage_but_is_a_miss():
    table = standoff().play(SHOOT, 9)
    roll, graze = table.events
    assert (roll.succeeded, graze.kind, graze.amount, health(table)) == (False, "miss", 2, [20, 18])
