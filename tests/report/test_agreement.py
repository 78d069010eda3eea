"""Whole matches, with the players interfering: what is said afterwards agrees with the game's own states."""

import json
import re
from collections import Counter
from contextlib import closing
from functools import cached_property
from itertools import pairwise
from random import Random

import pytest
import shapely
from click.testing import CliRunner

from companion.cli.main import main
from companion.games.answers import Chose, Conceded, Filled, Moved, Rolled
from companion.games.catalogue import GAMES
from companion.match.history.replay import Replay
from companion.match.history.summary import summarise
from companion.match.simulation import best_play, next_answer
from companion.report.honours import honours_of
from companion.report.lives import life_charts
from companion.report.page import battle_report
from companion.report.story import passages_of
from companion.report.trails import trail_maps
from companion.storage.match_folder import saved_matches
from tests.games.playing import mischief
from tests.match.saved import begun
from tests.report.facts import facts_of, pieces_hit
from tests.tiers import seeds

MISCHIEF = 0.03
AMBUSH = Chose("ambush")
CONCEDES_AFTER = {"transformers": 70, "tanks": 90, "doom": 90, "formula-x": 170}  # answers, on even seeds


class Played:
    def __init__(self, match, seed):
        self.match, self.entries, rng = match, [match.entry], Random(seed)
        policies = [best_play] * len(match.lineup.sides)
        with match.journal.batch():
            while answer := next_answer(match.referee, match.position, policies, rng):
                match.answer(self._instead_of(answer, rng, gives_up=seed % 2 == 0))
                self.entries.append(match.entry)
        self.replay = Replay(match)

    @cached_property
    def page(self):
        return battle_report(self.replay)

    @cached_property
    def lines(self):
        printed = CliRunner().invoke(main, ["replay", str(self.match.journal.file.path), "--json"]).stdout
        return [json.loads(line) for line in printed.splitlines()]

    def facts(self, entry):
        return facts_of(self.match, entry.position.state)

    def total(self, heading):
        return int(re.search(rf"<dt>{heading}</dt><dd>(\d+)", self.page)[1])

    @cached_property
    def lives(self):
        """By entry. A concession costs no life, whatever a state stores."""
        lives = {self.entries[0].id: self.facts(self.entries[0]).lives}
        for asked, entry in pairwise(self.entries):
            before, after = self.facts(asked).lives, self.facts(entry).lives
            changed = {piece: life for piece, life in after.items() if life != before[piece]}
            lives[entry.id] = lives[asked.id] | ({} if isinstance(entry.answer, Conceded) else changed)
        return lives

    def _instead_of(self, answer, rng, gives_up):
        match = self.match
        if isinstance(answer, Filled) and "name" in answer.values:
            return Filled({**answer.values, "name": f"Pilot {match.question.side}"})
        if gives_up and match.revision > CONCEDES_AFTER[match.game.key] and rng.random() < 0.1:
            other = Conceded(rng.randrange(len(match.lineup.sides)))
        elif not match.refusal(AMBUSH) and rng.random() < 0.3:  # which the app seldom lays by itself
            other = AMBUSH
        elif isinstance(answer, Moved) and any(zone.label == "Ambush" for zone in match.view.zones):
            other = self._longest_drive_into_an_ambush() or answer  # and never drives into
        elif rng.random() < MISCHIEF:
            other = mischief(match.referee, match.position, match.view, rng)
            other = answer if isinstance(other, Conceded) else other
        else:
            return answer
        return answer if match.refusal(other) else other

    def _longest_drive_into_an_ambush(self):
        referee, position = self.match.referee, self.match.position
        moves = (each.answer for each in referee.tactics(position) if isinstance(each.answer, Moved))
        previews = {move: referee.rules.preview(position.state, move) for move in moves}
        caught = (move for move, preview in previews.items() if "ambush" in preview.summary)
        return max(caught, key=lambda move: len(previews[move].route), default=None)


@pytest.fixture(scope="module", params=seeds(1, 4))
def seed(request):
    return request.param


@pytest.fixture(scope="module", params=GAMES)
def played(request, seed, tmp_path_factory):
    with closing(begun(tmp_path_factory.mktemp("agreement") / "a.match", request.param)) as match:
        yield Played(match, seed)


@pytest.mark.first_case_quick
def test_names(played):
    names, lineup = played.facts(played.entries[-1]).names, played.match.lineup
    sides = (
        [names[e.id] for e in lineup.entrants] if played.match.game.solo else [s.name for s in lineup.sides]
    )
    events = [event for entry in played.entries for event in entry.events]
    assert [(line["side"], line["piece"], line["target"]) for line in played.lines] == [
        (None if e.side is None else sides[e.side], names.get(e.piece), names.get(e.target)) for e in events
    ]
    card = summarise(saved_matches(played.match.journal.file.path.parent)[0]).lineup
    assert ([side.name for side in card.sides], {e.id: e.name for e in card.entrants}) == (sides, names)
    assert not [e.name for e in lineup.entrants if e.name != names[e.id] and e.name in played.page]


def test_rounds_and_races(played):
    openings = [played.facts(entry) for entry in played.entries for e in entry.events if e.kind == "turn"]
    turns = [(line["turn"], line["round"]) for line in played.lines if line["kind"] == "turn"]
    assert turns == [(number, facts.round) for number, facts in enumerate(openings, 1)]
    assert played.total("Turns") == played.entries[-1].position.state.turn
    rounds = dict.fromkeys((facts.race, facts.round) for facts in openings)
    assert re.findall(r'round">Round (\d+)', played.page) == [str(number) for _, number in rounds]
    races = [f"Race {race}" for race in dict.fromkeys(race for race, _ in rounds) if race]
    assert re.findall(r'class="part">([^<]+)', played.page)[: len(races)] == races
    assert [chart.title for chart in life_charts(played.replay)] == (races or [""])


def test_life_in_the_replay_and_on_the_charts(played):
    replay, charts = played.replay, life_charts(played.replay)
    for number, action in enumerate(replay.actions):
        assert {piece.id: piece.life for piece in replay.view(number).pieces} == played.lives[action.entry.id]
    by_turn = {}  # as the first turn of each race or battle began, and as each turn ended
    for asked, entry in pairwise(played.entries):
        facts, turn = played.facts(asked), asked.position.state.turn
        by_turn.setdefault(facts.race, {})
        if played.facts(entry).places and not (facts.places and facts.round and turn):
            by_turn[facts.race] = {"start": played.lives[entry.id]}
        elif played.facts(entry).places:
            by_turn[facts.race][turn] = played.lives[entry.id]
    races = [list(turns.values()) for turns in by_turn.values() if turns]
    for chart, turns in zip(charts, races, strict=True):
        for piece, drawn in chart.lives.items():
            assert drawn == [lives[piece] for lives in turns][: len(drawn)]
        assert max(map(len, chart.lives.values())) == len(turns)


def test_hits_and_knock_outs(played):
    hits = knock_outs = 0
    for asked, entry in pairwise(played.entries):
        if isinstance(entry.answer, Rolled | Chose):
            hit = pieces_hit(played.match, asked.position.state, entry.position.state)
            assert {e.target for e in entry.events if e.kind in ("hit", "critical")} == hit
            hits += len(hit)
        before, after = played.lives[asked.id], played.lives[entry.id]
        standing = {p.id for p in played.match.referee.rules.view(asked.position.state).pieces if not p.out}
        knock_outs += sum(bool(before[piece] and not after[piece]) for piece in standing)
    assert hits and (played.total("Hits"), played.total("Knock-outs")) == (hits, knock_outs)


def test_the_story_and_the_honours_account_for_the_damage(played):
    events, story = [told.event for told in played.replay.story], passages_of(played.replay)
    blows = [e for e in events if e.amount and e.target and e.kind in ("hit", "critical", "miss")]
    tolls = [e for e in events if e.amount and e.kind == "move"]
    text = " ".join(passage.text for passage in story)
    assert sum(map(int, re.findall(r"(\d+) damage", text))) == sum(e.amount for e in (*blows, *tolls))
    assert all(passage.text for passage in story if passage.turn.opening) and "rolls" not in text
    sides, done = {entrant.id: entrant.side for entrant in played.match.lineup.entrants}, Counter()
    for blow in (blow for blow in blows if sides[blow.piece] != sides[blow.target]):
        done[blow.piece] += blow.amount
    honour, most = honours_of(played.replay)[0], max(done.values())
    assert {holder.id for holder in honour.holders} == {piece for piece in done if done[piece] == most}
    assert honour.figure.startswith(f"{most} damage")


def test_every_single_die_is_told(played):
    rolls = [entry for entry in played.entries if isinstance(entry.answer, Rolled)]
    assert played.total("Rolls") == len(rolls)
    for entry in (entry for entry in rolls if len(entry.answer.values) == 1):
        assert any(re.search(rf"rolls {entry.answer.values[0]}\b", e.text) for e in entry.events), (
            entry.events
        )


def test_the_result(played):
    match, last = played.match, played.entries[-1]
    assert ("Conceded by" in match.ending.why) == isinstance(last.answer, Conceded)
    assert f'<p class="lead">{match.ending.why}' in played.page
    lives = played.lives[last.id]
    for piece in played.replay.last_view.pieces:
        assert piece.conceded == bool(piece.out and lives[piece.id])
        assert piece.side != match.ending.winner or not piece.conceded


def test_paths_go_step_by_step_and_round_whatever_blocks(played):
    replay, moves = played.replay, 0
    for number, action in enumerate(replay.actions):
        grid, facts = replay.view(number).grid, played.facts(action.asked)
        paths, move = replay.paths(number), action.entry.answer
        for event in (event for event in action.entry.events if event.kind == "move" and event.measured):
            assert paths[event.piece][0] == facts.places[event.piece]
            if not grid and isinstance(move, Moved) and move.length is None:
                assert shapely.LineString(paths[event.piece]).length == pytest.approx(event.measured)
            moves += 1
        for piece, path in paths.items() if grid else ():
            assert (path[0], path[-1]) == (facts.places[piece], played.facts(action.entry).places[piece])
            assert all(a.distance_to(b) < 1.5 for a, b in pairwise(path))
            assert not crosses(path, grid, facts.blocked)
    assert moves
    assert played.match.game.key != "tanks" or any("ambushes" in told.event.text for told in replay.story)


def test_trails_end_where_the_pieces_did(played):
    last, trails = played.entries[-1], trail_maps(played.replay)[-1].trails
    for piece in played.match.view.pieces:
        if piece.placed:
            assert trails[piece.id].points[-1] == played.facts(last).places[piece.id]
        assert piece.id not in trails or trails[piece.id].fell == (not played.lives[last.id][piece.id])


def test_each_shot_is_drawn_and_goes_through_no_wall(played):
    replay = played.replay
    shots = [told for told in replay.story if told.event.target and told.event.measured is not None]
    assert shots
    for told in shots:
        state, view = replay.actions[told.action].asked.position.state, replay.view(told.action)
        walls = state.terrain.walls if hasattr(state, "terrain") else ()  # in a race, nothing blocks a shot
        lines = replay.measurements(told.action)
        assert lines or played.match.game.key == "formula-x"  # whose Sabers wait off the map while on S
        assert not any(crosses(line.points, view.grid, walls) for line in lines)


def crosses(points, grid, cells):
    """By more than a corner."""
    line = shapely.LineString(points)
    return any(line.intersects(shapely.Polygon(grid.corners(cell)).buffer(-0.01)) for cell in cells)
