"""Matches that the first release saved are told truly, from the facts that they hold. Never remake them."""

import shutil
from contextlib import closing, contextmanager
from pathlib import Path

from companion.games.answers import Chose, LifeSet
from companion.games.rules import Outcome
from companion.games.transformers.game import TRANSFORMERS
from companion.match.history.replay import Replay
from companion.match.history.summary import progress
from companion.match.match import Match
from companion.report.lives import life_charts
from companion.report.page import battle_report
from companion.report.trails import trail_maps
from tests.match.saved import begun

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-1"


@contextmanager
def released(name, folder):
    with closing(Match.open(shutil.copyfile(FIXTURES / f"{name}.match", folder / "old.match"))) as match:
        yield Replay(match)


def test_two_races_of_renamed_pilots_the_first_ended_by_a_wreck_and_the_second_by_concessions(tmp_path):
    with released("formula-x-two-races", tmp_path) as replay:
        page, (first, second) = battle_report(replay), life_charts(replay)
        assert not [name for name in ("Nova", "Rook", "Zephyr") if name in page]
        assert (first.lives["pilot-3"][-1], second.lives["pilot-3"][0]) == (0, first.lives["pilot-3"][0])
        assert [
            trail.piece.name for each in trail_maps(replay) for trail in each.trails.values() if trail.fell
        ] == ["Max"]
        assert "<dt>Knock-outs</dt><dd>1<" in page
        turn = next(told.turn for told in replay.story if told.turn.number == 16)
        assert (turn.part, turn.round) == ("Race 2", 1)
        assert replay.match.ending.why.startswith("Conceded by Kit.")
        assert progress(replay.match) == "Max wins by concession · turn 20"


def test_they_look_as_they_would_if_they_were_played_today(tmp_path):
    with released("formula-x-two-races", tmp_path) as old:
        game, header = old.match.game, old.match.journal.header
        house = game.house_type.model_validate(header.house)
        with closing(Match.begin(tmp_path / "new.match", game, header.lineup, house)) as match:
            with match.journal.batch():
                for entry in list(old.match.journal.backwards())[-2::-1]:
                    if getattr(match.question, "card", None):
                        match.answer(Chose("shop"))
                    match.answer(entry.answer)
            new = Replay(match)
            assert life_charts(old) == life_charts(new)
            for then, now in zip(old.parts(), new.parts(), strict=True):
                assert [old.view(n).pieces for n in then] == [new.view(n).pieces for n in now]
                assert [old.paths(n) for n in then] == [new.paths(n) for n in now]


def test_a_graze_is_no_hit_and_a_concession_costs_no_life(tmp_path):
    with released("doom-graze", tmp_path) as replay:
        [graze] = (told.event for told in replay.story if "grazes" in told.event.text)
        assert (graze.kind, graze.amount) == ("miss", 2)
        hits = sum(" hits " in told.event.text for told in replay.story)
        assert f"<dt>Hits</dt><dd>{hits}<" in battle_report(replay)
        [marine] = (piece for piece in replay.last_view.pieces if piece.side == 0)
        assert marine.life > 0 and marine.tags == ("Conceded",)


def test_a_life_that_was_set_to_nothing_is_a_knock_out(tmp_path):
    with closing(begun(tmp_path / "a.match")) as match:
        asked, answer = match.position.state, LifeSet(match.lineup.entrants[0].id, 0)
        today = Outcome(asked, match.answer(answer))
    as_released = Outcome(asked, today.events[:1])
    for stored in (today, as_released):
        assert [event.kind for event in TRANSFORMERS.amend(asked, answer, stored).events] == [
            "overrule",
            "out",
        ]
