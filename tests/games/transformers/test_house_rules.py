"""Constants, handicaps, the players' plus and minus, and named actions."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.games.answers import (
    GapSet,
    LifeSet,
    Modified,
    PropPlaced,
    SceneryLaid,
    SightSet,
    Tallied,
    TimeUp,
)
from companion.games.forms import Number, Pick, Switch, filled_in
from companion.games.house_rules import HouseRules
from companion.games.questions import Choice
from companion.games.referee import Referee
from companion.games.transformers.game import TRANSFORMERS
from companion.games.transformers.house_rules import actions, constants, handicaps, traits
from companion.games.transformers.house_rules.actions import AIM, RAM, REPAIR
from companion.games.transformers.ranges import Band, Ranges, Rounding
from companion.geometry.lengths import Units
from companion.geometry.pose import Point
from tests.games.playing import check_random_match, house_of, mischief, referee_for
from tests.games.transformers.table import Table, apps_turn, box, duel, figure
from tests.games.transformers.tape.battles import TapeTable
from tests.tiers import FULL_RUN, seeds


def with_actions(gap, *rows, robots=(), **stats):
    return duel(gap, robots, {"lists": {"action": rows}}, **stats)


def test_the_authors_game_has_nothing_house_in_its_explanations():
    table = duel(30)
    assert "house" not in " ".join(option.detail for option in table.question.options)
    assert not list(TRANSFORMERS.house_rules.mistakes(HouseRules()))


def test_distances():
    options = {"walk": 5, "melee_reach": 2, "break_away": 4, "void_edge": 6, "range_step": 10}
    table = duel(20, ["A"], options)
    assert "−1 at 1 ft 8 in; house: −1 each 10 in beyond 6 in." in table.option("shoot:B").detail
    assert table.move(14).battle.actions == 6 and table.option("shoot:B").detail.startswith("Hit on 8")
    assert table.move(18.5).battle.engaged_with("A") and table.option("punch:B").detail.startswith("Hit on 7")
    assert not table.move(15.5).battle.engaged_with("A") and "void" in table.option("shoot:B").barred


@given(st.floats(0.2, 1), st.sampled_from(Rounding), st.floats(2, 48), st.floats(3, 60), st.integers(-8, -1))
def test_any_void_and_step_are_drawn_as_they_are_ruled(factor, rounding, void_edge, step, modifier):
    ranges = Ranges(factor, rounding, full_void_edge=void_edge, full_step=step)
    assert ranges.rule_on(ranges.void_edge - 0.001).band is Band.VOID
    assert ranges.rule_on(ranges.void_edge) == (Band.RANGED, 0)
    assert ranges.rule_on(ranges.far_edge(modifier) - 0.001).modifier == modifier
    assert ranges.rule_on(ranges.far_edge(modifier) + 0.001).modifier == modifier - 1


@pytest.mark.parametrize(
    ("options", "roll", "damage", "kind"),
    [
        ({"shot_damage": 2}, 3, 2, "hit"),
        ({"shot_damage": 2, "critical_damage": 3}, 2, 5, "critical"),
        ({"critical_damage": 0}, 1, 1, "hit"),
        ({"critical_range": 2}, 4, 2, "critical"),
        ({"critical_range": -1}, 2, 1, "hit"),
    ],
)
def test_damage_and_criticals(options, roll, damage, kind):
    table = duel(12, options=options).choose("shoot:B")
    assert "house" in table.question.why
    blow = table.roll(roll).choose("take").events[-1]
    assert (blow.kind, blow.amount, table.life("B")) == (kind, damage, 10 - damage)


def test_without_fumbles_a_20_only_misses():
    assert duel(12, options={"fumbles": False}).choose("shoot:B").roll(20).battle.actions == 8


@pytest.mark.parametrize("rule", [False, True])
def test_a_fumbled_dodge_loses_one_turn(rule):
    table = duel(12, options={"dodge_fumbles": rule}).choose("shoot:B").roll(5).choose("dodge").roll(20)
    assert table.choose("end").battle.active == "AB"[not rule]
    assert table.choose("end").battle.active == "AB"[rule]


def test_that_a_1_always_hits_is_marked_as_ours_and_can_be_switched_off():
    assert "house: a 1 still hits" in duel(110).option("shoot:B").detail
    assert "house" not in duel(96).option("shoot:B").detail
    assert (
        duel(110, options={"one_always_hits": False}).option("shoot:B").barred.startswith("No roll can hit")
    )
    assert duel(96, options={"one_always_hits": False}).option("shoot:B").chance == Fraction(3, 80)


def test_a_handicap_is_for_a_toy_or_its_side():
    rows = {"who": " side 1 ", "life": 3, "rolls": 2}, {"who": "Nobody, a", "actions": -20}
    table = duel(12, options={"lists": {"handicap": rows}})
    assert (table.life("A"), table.life("B"), table.battle.actions) == (13, 10, 1)
    assert table.option("shoot:B").detail.startswith(
        "Hit on 10 or less: Fireblast 8 at 1 ft; house: +2 handicap"
    )
    assert table.choose("end").option("shoot:A").chance == Fraction(8, 20) * Fraction(13, 20)


def test_a_plus_or_a_minus_lasts_for_the_volley_and_is_that_rolls_alone():
    table = duel(12).answer(Modified("shoot:B", -1)).choose("shoot:B").answer(Modified("shoot:B", -1))
    assert (max(table.question.good), table.question.modifier) == (6, -2)
    assert "house: −2 by the players" in table.question.why
    dodge = table.roll(6).choose("dodge").question
    assert max(dodge.good) == 5 and max(table.answer(Modified(dodge.key, 1)).question.good) == 6
    assert table.roll(6).option("shoot:B").detail.startswith("Hit on 6")
    assert table.move(-2).option("shoot:B").detail.startswith("Hit on 8")
    assert not table.answer(Modified("transform", 1)).choose("end").battle.modifiers


def test_a_modifier_must_be_for_a_roll_on_offer_and_leave_a_chance():
    assert duel(12).refusal(Modified("shoot:A", 1)) and duel(12).refusal(Modified("end", 1))
    assert duel(12).refusal(Modified("shoot:B", 21))
    assert duel(96, options={"one_always_hits": False}).refusal(Modified("shoot:B", -1))


def test_with_tape_only_the_roll_for_an_action_gives_the_range_to_check():
    table = TapeTable(figure("A", 0), figure("B", 1), lists={"action": (RAM,)})
    assert table.choose("named:0:B").question.why.endswith("Check that it is within 2 in.")
    assert "Check" not in with_actions(1.5, RAM).choose("named:0:B").question.why


def test_ramming_hurts_pushes_and_is_for_vehicles_once_a_turn():
    table = with_actions(1.5, RAM)
    assert "Speed 10; house: 2 damage, pushes 3 in" in table.choose("named:0:B").question.why
    table.roll(10)
    assert (table.life("B"), table.battle.figure("B").pose.x, table.battle.actions) == (8, 6.5, 7)
    assert table.move(3).option("named:0:B").barred == "Only once a turn."
    assert with_actions(2.5, RAM).option("named:0:B").barred == "Out of range: it must be within 2 in."
    assert "named:0:B" not in [option.key for option in with_actions(1.5, RAM, robots=["A"]).question.options]


def test_a_gap_that_may_be_in_range_is_unless_the_players_have_called_it():
    def table(gap):
        return Table(figure("A", 0), figure("B", 1), lists={"action": (RAM,)}).begin(0, gap + 2, error=0.3)

    assert not table(2.2).option("named:0:B").barred and table(2.4).option("named:0:B").barred
    assert table(2.2).answer(GapSet("A", "B", 2.2)).option("named:0:B").barred


def test_a_house_rule_is_told_on_every_roll_that_it_bears_on():
    assert "pushes 3 in, no fumbles" in (
        duel(1, options={"fumbles": False, "lists": {"action": (RAM,)}}).option("named:0:B").detail
    )
    weak = duel(0.5, ["A"], {"lists": {"handicap": ({"rolls": -10},)}})
    assert "−10 handicap, a 1 still hits" in weak.option("punch:B").detail


@pytest.mark.parametrize("extras", [(-6, 5), (5, -6)])
def test_traits_add_up_in_any_order(extras):
    rows = tuple({"name": str(extra), "extra_move": extra} for extra in extras)
    assert "at 2 in per action" in duel(20, ["A"], {"lists": {"trait": rows}}).question.why


@pytest.mark.parametrize("far_side", [6.1, 8])
def test_a_push_stops_at_what_is_behind(far_side):
    table = with_actions(1.5, RAM).lay(box(5.6, -5, far_side, 5)).choose("named:0:B").roll(1)
    assert table.battle.figure("B").pose.x == pytest.approx(4.75)


def test_repair_mends_itself_or_an_ally_up_to_full_life():
    table = Table(figure("A", 0), figure("B", 1), figure("C", 0), lists={"action": (REPAIR,)})
    table.begin(0, 40, (0, 3), robots=["A"])
    assert table.option("named:0:A").barred == "Nothing to repair."
    repair = table.answer(LifeSet("C", 9)).choose("named:0:C").roll(6).events[-1]
    assert (repair.kind, repair.amount, table.life("C")) == ("repair", 1, 10)


def test_a_modifier_lasts_until_its_givers_next_turn_even_if_that_never_comes():
    jam = {"name": "Jam", "farthest": 99, "modifier": -3, "modifies": "rolls", "dodgeable": True}
    table = Table(figure("A", 0), figure("B", 1), figure("C", 0), lists={"action": (jam,)}).begin(
        0, 14, (0, 9)
    )
    table.choose("named:0:B").roll(1).choose("dodge").roll(19).choose("end")
    assert "house: −3 for Jam" in table.option("shoot:A").detail and table.life("B") == 10
    assert table.answer(LifeSet("A", 0)).choose("end").battle.figure("B").boosts
    assert not table.choose("end").battle.figure("B").boosts


def test_an_action_can_ask_for_a_trait():
    lists = {"trait": ({"name": "Field  medic ", "who": "B"},), "action": ({**AIM, "who": "field medic"},)}
    table = duel(20, options={"lists": lists})
    assert len(table.question.options) + 1 == len(table.choose("end").question.options)


@pytest.mark.parametrize(
    ("rules", "place"),
    [
        (HouseRules(options={"melee_reach": 4}), ("break_away", "", 0)),
        (HouseRules(options={"void_edge": 5}), ("void_edge", "", 0)),
        (HouseRules(lists={"action": (RAM, {"name": "Stare"})}), ("damage", "action", 1)),
        (HouseRules(lists={"action": ({**RAM, "nearest": 2},)}), ("farthest", "action", 0)),
        (HouseRules(lists={"action": (RAM, {**RAM, "name": "ram "})}), ("name", "action", 1)),
    ],
)
def test_values_that_do_not_go_together_are_named_with_their_place(rules, place):
    assert [mistake[1:] for mistake in TRANSFORMERS.house_rules.mistakes(rules)] == [place]


def test_the_examples_are_sound_and_on_the_rules_page():
    spec = TRANSFORMERS.house_rules
    lists = {kind.key: kind.examples for kind in spec.lists}
    for kind in spec.lists:
        assert all(row.items() <= filled_in(kind.fields, row).items() for row in kind.examples)
    assert not list(spec.mistakes(HouseRules(lists=lists)))
    lineup = replace(referee_for(TRANSFORMERS, lists=lists, walk=4).lineup, rules_name="Ours")
    section = TRANSFORMERS.rulebook(lineup, house_of(TRANSFORMERS), Units.INCHES)[0]
    assert (section.title, section.table) == ("House rules: Ours", (("A robot’s walk", "4 in"),))
    assert section.rules[0] == (
        "Ram. Any vehicle, on an enemy within 2 in, for 2 actions, once a turn. "
        "Roll Speed: 2 damage, pushes 3 in."
    )


def test_the_app_closes_in_to_use_a_strong_action():
    table = apps_turn(with_actions(30, {**RAM, "damage": 8}), roll=9)
    assert table.life("B") == 2


def test_the_app_takes_aim_repairs_itself_and_never_helps_an_enemy():
    assert "A has +2 on attacks" in " ".join(apps_turn(with_actions(13, AIM), roll=9).told)
    hurt = with_actions(13, REPAIR, robots=["A"], intelligence=10).answer(LifeSet("A", 2))
    assert apps_turn(hurt, roll=9).life("A") == 4
    gift = with_actions(13, {"name": "Gift", "farthest": 99, "repair": 5}).answer(LifeSet("B", 4))
    assert "Gift" not in " ".join(apps_turn(gift, roll=9).told)


def any_values(fields, rng, share):
    def any_value(field):
        match field:
            case Number(least=least, most=most, step=step):
                return least + step * rng.randint(0, round((most - least) / step * rng.choice((0.3, 1))))
            case Pick(choices=choices):
                return rng.choice(choices)[0]
        return rng.random() < 0.5 if isinstance(field, Switch) else field.default

    return {field.key: any_value(field) for field in fields if rng.random() < share}


def meddling(referee, position, view, rng):
    def anywhere():
        return rng.uniform(-40, 40), rng.uniform(-20, 20)

    def anything():
        (x, y), kind = anywhere(), {name: rng.random() < 0.5 for name in ("blocks_sight", "solid", "hill")}
        return box(
            x, y, x + rng.uniform(1, 15), y + rng.uniform(1, 15), uncertainty=rng.choice((0, 0.4)), **kind
        )

    question, (a, b) = referee.question(position), rng.sample([piece.id for piece in view.pieces], 2)
    keys = [option.key for option in question.options] if isinstance(question, Choice) else []
    return rng.choice(
        [
            mischief(referee, position, view, rng),
            *[SceneryLaid(tuple(anything() for _ in range(rng.randint(0, 4))))] * 2,
            Modified(rng.choice(keys or [getattr(question, "key", "")]), rng.choice((1, -1))),
            SightSet(a, b, rng.choice(("clear", "partly", "blocked"))),
            PropPlaced(rng.choice(("relic", "hill")), Point(*anywhere())),
            Tallied(1, {b: 2}),
            TimeUp(),
        ]
    )


@pytest.mark.parametrize("seed", seeds(2, 200 if FULL_RUN else 16))
def test_any_house_rules_play_to_an_end(seed):
    """Whether or not their values go together, and every fourth with tape only."""
    rng = Random(seed)
    options = any_values(constants.FIELDS[1:], rng, 0.3) | {"scenario": ("brawl", "relic", "hill")[seed % 3]}
    lists = {
        "action": (RAM, REPAIR, *(any_values(actions.FIELDS, rng, 0.6) for _ in range(2))),
        "trait": (traits.FLIGHT, any_values(traits.FIELDS, rng, 0.3)),
        "handicap": (any_values(handicaps.FIELDS, rng, 0.3),),
    }
    lineup = referee_for(TRANSFORMERS, lists=lists, rounds=8, minutes=seed % 2 * 30, **options).lineup
    lineup = replace(lineup, tape_only=seed % 4 == 3)
    referee = Referee(TRANSFORMERS.rules(lineup, house_of(TRANSFORMERS), Units.INCHES), lineup)
    check_random_match(TRANSFORMERS, referee, seed, meddling)
    assert TRANSFORMERS.rulebook(lineup, house_of(TRANSFORMERS), Units.INCHES)
