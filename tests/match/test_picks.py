from dataclasses import replace
from datetime import UTC, datetime
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.catalogue import GAMES
from companion.games.lineup import Side
from companion.match import picking_sides
from companion.match.picks import Picks
from companion.storage.errors import NewerFormat
from companion.storage.players_file import Player, Players, Venue, load_players, save_players
from tests.games.playing import house_of

MUM, DAD = Player("Mum", "Teal"), Player("Dad", "Gold")
FAMILY = Players((MUM, DAD))
BENCHES = {key: game.recruits(house_of(game)) for key, game in GAMES.items()}


def opening(key="transformers", players=FAMILY, bench=None):
    return Picks.opening(GAMES[key], bench or BENCHES[key], players)


def sides(picks):
    return [(side.name, side.colour, side.player) for side in picks.line_up(Venue.VIRTUAL).sides]


def test_a_player_brings_their_colour_and_changes_places_if_already_seated():
    picks = opening().seated(0, MUM).seated(1, DAD)
    assert sides(picks) == [("Mum", "Teal", "Mum"), ("Dad", "Gold", "Dad")]
    assert sides(picks.seated(0, DAD)) == sides(picks)[::-1]


def test_what_the_app_plays_is_nobodys():
    assert sides(opening().seated(0, MUM).handed_over(0, True))[0] == ("Teal", "Teal", "")


def test_a_racer_keeps_its_name_and_has_a_player():
    assert sides(opening("formula-x").seated(0, MUM))[0] == ("Nova", "Teal", "Mum")


def test_a_side_keeps_its_colour_when_an_earlier_one_is_empty():
    picks = opening().with_new_side()
    for entrant in picks.team(0):
        picks = picks.joined(entrant.id, 2)
    assert [name for name, _, _ in sides(picks)] == ["Blue", "Green"]


NAMES = st.sampled_from(["Blue", "red", "Violet", "Green", "Demons", "Mum"])
COLOURS = st.sampled_from(["Red", "Blue", "Violet", "Green"])
STEPS = st.tuples(st.integers(0, 11), st.one_of(st.builds(Player, NAMES, COLOURS), COLOURS, st.booleans()))


@settings(max_examples=60)
@given(st.sampled_from([("doom", 2), ("transformers", 3), ("transformers", 12)]), st.lists(STEPS))
def test_no_two_sides_ever_share_a_name_or_a_colour(kind, steps):
    picks, count = opening(kind[0]), kind[1]
    for _ in range(count - 2):
        picks = picks.with_new_side()
    for side, step in steps:
        take = {Player: picks.seated, str: picks.coloured, bool: picks.handed_over}[type(step)]
        picks = take(side % count, step)
        assert len({picks.name(n).casefold() for n in range(count)}) == count
        assert len({picks.colour(n) for n in range(count)}) == count


def test_the_last_line_up_survives_its_file(tmp_path):
    picks = replace(opening().seated(1, MUM).coloured(1, "Pink").dealt(Random(1)), venue=Venue.TAPE)
    save_players(tmp_path / "players.json", picks.remembered_in(FAMILY))
    assert opening(players=load_players(tmp_path / "players.json")) == picks


def test_new_toys_are_suggested_and_the_last_line_up_is_still_on_offer():
    last = opening().seated(0, DAD).joined("sample-2", None)
    players, bench = last.remembered_in(FAMILY), BENCHES["transformers"]
    picks = opening(players=players, bench=(*bench, replace(bench[0], id="new")))
    assert "new" in {e.id for e in picks.team(0)} and picks.name(0) == "Dad"
    assert picks.as_last_time(players).team(0) == last.team(0)
    assert opening(players=players, bench=bench[2:]).as_last_time(players) is None


def test_a_deal_is_fair_and_new_and_of_the_same_figures():
    rng, picks = Random(1), opening()
    for entrant in picks.team(None):
        picks = picks.joined(entrant.id, 0)
    for _ in range(5):
        before, picks = picks, picks.dealt(rng)
        assert picking_sides.is_fair(picks.entrants) and not picks.team(None)
        assert picks.entrants != before.entrants


def test_demons_are_not_dealt_to_the_marines():
    picks = opening("doom").dealt(Random(1))
    assert [{e.id.split("-")[0] for e in picks.team(side)} for side in (0, 1)] == [{"marine"}, {"demon"}]
    assert picking_sides.is_fair(picks.entrants) and picks != opening("doom")


def test_old_matches_follow_a_rename_but_a_newcomer_with_the_old_name_does_not():
    before, then, after = (datetime(2026, 1, day, tzinfo=UTC) for day in (1, 2, 3))
    players = FAMILY.renamed("Dad", "Grandad", then).with_player("Dad", "Red")
    assert (players.now_called("Dad", before), players.now_called("Dad", after)) == ("Grandad", "Dad")


@pytest.mark.parametrize("typed", ["", " \u200b ", "x" * 21])
def test_a_name_has_limits(typed):
    with pytest.raises(ValueError, match="1 to 20 characters"):
        FAMILY.with_player(typed, "Red")


def test_a_newer_file_is_not_read(tmp_path):
    (tmp_path / "players.json").write_text('{"format": 2, "known": 7}')
    with pytest.raises(NewerFormat):
        load_players(tmp_path / "players.json")


@pytest.mark.parametrize(
    "sentence", ["Mum wins", "Chris wins", "The Boss wins", "Mum and Dad win", "The Wreckers win"]
)
def test_the_verb_agrees_with_the_name(sentence):
    name = sentence.rsplit(" ", 1)[0]
    assert Side(name, player=name).doing("wins", "win") == sentence


def test_it_agrees_with_a_games_own_names_for_its_sides():
    sides = opening("doom").line_up(Venue.VIRTUAL).sides
    assert [side.doing("wins", "win") for side in sides] == ["Marines win", "Demons win"]


def with_handicap(**handicap):
    return replace(opening().seated(0, MUM).seated(1, DAD), rule_lists={"handicap": (handicap,)})


def test_a_handicap_counts_in_the_tiles_and_in_the_verdict():
    picks = with_handicap(who="Mum", life=5, actions=-2, rolls=1)
    starscream = picks.team(0)[0]
    assert starscream.summary == "10 life · 9 actions · value 22.5"
    assert picks.as_fielded(starscream, 0).summary == "15 life · 7 actions · value 28"
    assert picks.as_fielded(starscream, 1) == picks.as_fielded(starscream, None) == starscream
    assert picks.worth(0) == opening().worth(0) + 11
    assert opening().is_fair and not picks.is_fair
    assert picks.evened().is_fair and picks.dealt(Random(1)).is_fair


def test_evening_out_leaves_nobody_without_a_figure():
    evened = with_handicap(who="Mum", life=50).evened()
    assert [len(evened.team(side)) for side in (0, 1)] == [1, 3]
