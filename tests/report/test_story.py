import re
from contextlib import closing
from dataclasses import replace

import pytest

from companion.games.answers import Conceded, LifeSet, Modified, Moved, Tallied
from companion.games.house_rules import HouseRules
from companion.games.transformers.game import TRANSFORMERS
from companion.games.transformers.house_rules.actions import AIM, RAM
from companion.geometry.pose import Pose
from companion.match.history.replay import Replay
from companion.match.match import Match
from companion.match.picking_sides import line_up
from companion.match.simulation import random_play
from companion.report.page import battle_report
from companion.report.story import paragraphs, passages_of
from tests.games.transformers.table import figure
from tests.match.saved import play_on
from tests.report.scripted import HOUSE, duel, play
from tests.report.test_page import Page
from tests.report.test_released_matches import FIXTURES, released


@pytest.fixture
def match(tmp_path):
    with closing(duel(tmp_path / "a.match", gap=20)) as match:
        yield match


def told(match):
    return [passage for passage in passages_of(Replay(match)) if passage.turn.opening]


def test_a_move_and_a_volley_make_one_sentence_with_no_die_in_it(match):
    play(match, Moved("A", (Pose(7, 0),)), "shoot:B", 17, "shoot:B", 6, "take", "shoot:B", 13)
    play(match, "shoot:B", 7, "take", "shoot:B", 18, "end")
    first, second = told(match)
    assert first.text.count(".") == 1 and first.text.startswith("A ")
    assert re.search(r"(closes in|charges in|presses forward).*\btwo\b.*2 damage", first.text)
    assert not re.search("rolls|17|13|18|7 in", first.text)
    assert first.turning_points == ("First blood", "Best shot")
    assert second.text == ""  # B has not had its turn yet


def test_a_retreat_a_change_of_mode_and_a_dodge_are_told_as_such(match):
    play(match, Moved("A", (Pose(-6, 0),)), "transform", 1, "screen_only", "shoot:B", 3, "dodge", 1)
    assert re.search(
        r"(falls back|gives ground|backs off).*becomes a robot.*B (to )?dodge", told(match)[0].text
    )


def test_a_punch_is_a_punch_and_a_dodge_among_hits_is_told(match):
    play(match, "shoot:B", 6, "dodge", 1, "shoot:B", 6, "take", "end")
    play(match, Moved("B", (Pose(2.2, 0),)), "transform", 1, "screen_only", "punch:A", 20)
    first, second = (passage.text for passage in told(match)[:2])
    assert first.endswith("for 1 damage, though B dodges another.")
    assert second.endswith("fumbles a punch at A.") and "engaged" not in second


def test_names_that_read_like_the_games_sentences_change_nothing(tmp_path):
    names = "punches Mr. X: the 2nd", "attacks with Tea and rolls 3"
    entrants = tuple(replace(figure(piece, n), name=names[n]) for n, piece in enumerate("AB"))
    with closing(duel(tmp_path / "a.match", entrants=entrants)) as match:
        assert told(play(match, "shoot:B", 20))[0].text == f"{names[0]} fumbles a shot at {names[1]}."


def test_a_piece_is_said_to_be_nearly_out_once(match):
    for damage in (7, 1, 1):
        play(match, Tallied(9, {"B": damage}), "end")
    assert [passage.text.count(".") for passage in told(match)[:6:2]] == [1, 2, 1]


def test_the_report_cuts_a_lull_short(match):
    replay = Replay(play(match, "end", "end", "end"))
    ((lull,),) = paragraphs(passages_of(replay)[1:3], replay)
    assert lull.text.startswith("A and B ")


def test_a_race_is_told_by_who_passes_whom(tmp_path):
    with released("formula-x-two-races", tmp_path) as replay:
        ids = {entrant.name: entrant.id for entrant in replay.match.named_lineup.entrants}
        passes = [(p, found) for p in passages_of(replay) if (found := re.search(r"past (\w+)", p.text))]
        assert passes and not any("hexes" in passage.text for passage in passages_of(replay))
        for passage, found in passes:
            move = next(each.action for each in passage.story if each.event.kind == "move")
            was, now = replay.to_go(move - 1), replay.to_go(move)
            mover, rival = passage.turn.piece, ids[found[1]]
            assert was[rival] < was[mover] and now[mover] < now[rival]


def test_a_weapon_is_named_when_it_first_hits(tmp_path):
    with released("doom", tmp_path) as replay:
        assert " ".join(each.text for each in passages_of(replay)).count("with the Railgun") == 1


def test_the_players_own_actions_go_by_their_names(tmp_path):
    jam = {"name": "Jam", "farthest": 99, "modifier": -3, "dodgeable": True}
    rules = HouseRules(lists={"action": (RAM, AIM, jam)})
    with closing(duel(tmp_path / "a.match", gap=1.5, rules=rules)) as match:
        play(match, Modified("named:0:B", 1), "named:0:B", 9, "named:1:A", 1, "named:2:B", 1, "dodge", 1)
        assert re.fullmatch(
            r"A \w+ B with the Ram for 2 damage. B is pushed back 3 in. "
            r"A uses Take aim and uses Jam on B. B dodges.",
            told(match)[0].text,
        )


def test_an_objective_is_told_and_life_is_not_taken_for_the_score(tmp_path):
    with closing(duel(tmp_path / "a.match", gap=10, scenario="hill")) as match:
        play(match, Moved("A", (Pose(5, 0),)), "transform", 1, "screen_only")
        play(match, "end", Tallied(9, {"A": 4}), Tallied(9, {"B": 5}), "end", Tallied(9, {"B": 1}), "end")
        assert match.ending.winner == 0
        story = " ".join(passage.text for passage in told(match))
    assert "holds the hill: 1 point" in story and "ahead" not in story


def test_a_tally_claims_no_number_of_hits(match):
    play(match, Tallied(9, {"B": 10}))
    (passage,) = told(match)
    assert re.fullmatch(r"A (does|deals) [^.]*10 damage[^.]*\. [^.]*B[^.]*! Red wins\.", passage.text)
    assert passage.turning_points == ("First blood", "Knock-out", "The end")
    page = battle_report(Replay(match))
    assert "rolled without the app" in page and "<dt>Hits</dt><dd>0" in page


def test_the_tide_turns_when_the_winner_takes_the_lead_for_good(match):
    for target, damage in (("B", 1), ("A", 4), ("B", 5), ("A", 1), ("B", 4)):
        play(match, Tallied(9, {target: damage}))
    turned = [passage for passage in told(match) if "The tide turns" in passage.turning_points]
    assert [passage.turn.number for passage in turned] == [3] and "puts Red ahead" in turned[0].text


def test_a_winner_who_never_trailed_turned_no_tide_and_a_concession_fells_nobody(match):
    play(match, Tallied(9, {"B": 1}), LifeSet("B", 3), Conceded(1))
    assert [passage.turning_points for passage in told(match)] == [("First blood",), ("The end",)]
    assert told(match)[1].text == "The players set B’s life to 3. Blue concedes. Red wins."


def test_the_wording_varies_and_is_the_same_at_every_telling(match):
    for _ in range(6):
        play(match, "shoot:B", 19, "end", "end")
    misses = {passage.text for passage in told(match) if passage.turn.piece == "A" and passage.text}
    assert len(misses) > 1 and all(re.search("miss|fails|wide", text) for text in misses)
    assert [each.text for each in told(match)] == [each.text for each in told(match)]


def test_a_tape_only_match_has_a_story_with_no_distances_and_no_map(tmp_path):
    lineup = replace(line_up(TRANSFORMERS, TRANSFORMERS.recruits(HOUSE)), tape_only=True)
    with closing(Match.begin(tmp_path / "a.match", TRANSFORMERS, lineup, HOUSE)) as match:
        play_on(match, 120, policy=random_play)
        story, page = " ".join(each.text for each in told(match)), Page(battle_report(Replay(match)))
    assert "position" in story and not re.search(r"\d (in|ft)\b", story)
    assert "Movement trails" not in page.text and "#trails" not in page.links


@pytest.mark.parametrize("name", sorted(path.stem for path in FIXTURES.glob("*.match")))
def test_each_turn_of_a_released_match_is_told_and_the_dice_are_folded_away(name, tmp_path):
    with released(name, tmp_path) as replay:
        passages, page = passages_of(replay), battle_report(replay)
    assert all(passage.text for passage in passages[:-1] if passage.turn.opening)
    unfolded = re.sub(r"<details>.*?</details>", "", page[page.index('id="story"') :], flags=re.DOTALL)
    assert not re.search(r"rolls \d", Page(unfolded).text)
