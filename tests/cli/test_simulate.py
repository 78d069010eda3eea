import json
import os
import subprocess
import sys
from contextlib import closing

import pytest
from click.testing import CliRunner

from companion.cli.main import main
from companion.games.catalogue import GAMES
from companion.games.questions import Finished
from companion.match.match import Match

HEADER = "Name,Size,Strength,Intelligence,Speed,Endurance,Rank,Courage,Fireblast,Skill"
GIANT, MIDGET = "16,10,10,10,10,10,10,10,10", "1,1,1,1,1,1,1,1,1"


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPANION_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


def simulate(*arguments):
    return CliRunner().invoke(main, ["simulate", *map(str, arguments)])


def lines(*arguments):
    result = simulate(*arguments, "--json")
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def roster(tmp_path, *rows):
    (tmp_path / "roster.csv").write_text("\n".join(rows), encoding="utf-8")
    return tmp_path / "roster.csv"


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_seed_plays_the_same_match_in_another_process_and_saves_it(game, tmp_path, data):
    [line] = lines(game, "--matches", 1, "--seed", 7, "--save", tmp_path / "saved")
    command = [sys.executable, "-m", "companion", "simulate", game, "--matches=1", "--seed=7", "--json"]
    again = subprocess.run(command, capture_output=True, check=True, env=os.environ | {"PYTHONHASHSEED": "1"})
    assert json.loads(again.stdout) == line

    [path] = (tmp_path / "saved").iterdir()
    with closing(Match.open(path)) as match:
        assert isinstance(match.question, Finished)
        winner, turns = match.question.winner, match.referee.rules.standing(match.entry.position.state).turn
        name = None if winner is None else match.lineup.sides[winner].name
    assert line == {"match": 1, "winner": name, "turns": turns}
    assert not data.exists()


@pytest.mark.slow
def test_more_matches_add_to_the_same_ones_and_another_seed_plays_others():
    three = lines("transformers", "--matches", 3)
    assert lines("transformers", "--matches", 2) == three[:2]
    assert lines("transformers", "--matches", 3, "--seed", 1) != three


def test_a_roster_names_its_sides_and_names_stay_text(tmp_path):
    rows = (f"[bold]Big,{GIANT},[/red]", f"Tiny,{MIDGET},Minis", f"Wee,{MIDGET},MINIS", f"Benched,{GIANT},")
    result = simulate("transformers", "--matches", 2, "--roster", roster(tmp_path, f"{HEADER},Side", *rows))
    assert [" ".join(line.split()) for line in result.stdout.splitlines()[2:]] == [
        "[/red] 2 100% 34% to 100% [bold]Big",
        "Minis 0 0% 0% to 66% Tiny, Wee",
        "Draws 0 0% 0% to 66%",
        "Brawl · The author’s rules",
    ]
    assert "Playing" in result.stderr


def test_excels_plain_csv_is_read_and_skipped_rows_stay_out_of_the_json(tmp_path):
    rows = (f"{HEADER},Side", "Dad’s", f"Big,{GIANT},Señor Rust", f"Tiny,{MIDGET},Hörnet")
    (path := tmp_path / "toys.csv").write_text("\n".join(rows), "cp1252")
    result = simulate("transformers", "--matches", 1, "--roster", path, "--json")
    assert json.loads(result.stdout)["winner"] == "Señor Rust"
    assert result.stderr == "Skipped line 2, “Dad’s”: no stats.\n"


def test_a_roster_without_sides_is_split_evenly(tmp_path):
    rows = (f"A,{GIANT}", f"B,{MIDGET}", f"C,{GIANT}", f"D,{MIDGET}")
    result = simulate("transformers", "--matches", 1, "--roster", roster(tmp_path, HEADER, *rows))
    teams = [line[line.rindex("%") + 1 :] for line in result.stdout.splitlines()[2:4]]
    assert [("A" in team) + ("C" in team) for team in teams] == [1, 1]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([f"A,{GIANT}"], "two sides"),
        ([f"A,{GIANT}", "B,4,lots,1,1,1,1,1,1,1"], "lots"),
        ([f"Clone {n},{MIDGET}" for n in range(81)], "at most 80"),
    ],
)
def test_a_roster_that_makes_no_match_is_refused(tmp_path, rows, message):
    result = simulate("transformers", "--roster", roster(tmp_path, HEADER, *rows))
    assert (result.exit_code, message in result.stderr) == (1, True), result.output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["chess"], "formula-x"),
        (["transformers", "--matches", 0], "1<=x<=100000"),
        (["transformers", "--matches", 100_001], "1<=x<=100000"),
        (["formula-x", "--roster", __file__], "takes no roster"),
    ],
)
def test_a_mistake_on_the_command_line_is_named(arguments, message):
    result = simulate(*arguments)
    assert (result.exit_code, message in result.stderr) == (2, True), result.output


def test_the_players_own_house_data_is_used(data):
    (data / "house").mkdir(parents=True)
    (data / "house" / "formula-x.toml").write_text("format = 1\npionts = [3, 2, 1]", encoding="utf-8")
    assert "Did you mean “points”" in simulate("formula-x").stderr


def test_saving_never_replaces_a_match(tmp_path):
    lines("transformers", "--matches", 1, "--save", tmp_path)
    [path] = tmp_path.iterdir()
    saved = path.read_bytes()
    assert "there already" in simulate("transformers", "--matches", 2, "--save", tmp_path).stderr
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [saved]


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    result = simulate("transformers", "--matches", 1, "--save", tmp_path / "file" / "below")
    assert (result.exit_code, "below" in result.stderr) == (1, True)


def test_a_scenario_a_limit_and_a_saved_set_are_played_and_named(tmp_path, data):
    (folder := data / "house-rules" / "transformers").mkdir(parents=True)
    (folder / "a.toml").write_text('name = "Bedtime"\nshot_damage = 9\n[[handicap]]\nwho = "Gran"\nlife = 1')
    toys = roster(tmp_path, HEADER, f"Giant,{GIANT}", f"Midget,{MIDGET}")
    flags = ["--scenario", "BRAWL", "--rounds", 2, "--house-rules", "bedtime", "--save", tmp_path / "saved"]
    result = simulate("transformers", "--matches", 1, "--roster", toys, *flags)
    assert "Brawl · 2 rounds · House rules: Bedtime" in result.stdout
    assert "The handicap “Gran” is for nobody in this line-up." in result.stderr
    with closing(Match.open(next((tmp_path / "saved").iterdir()))) as match:
        assert (match.lineup.options["shot_damage"], match.lineup.options["rounds"]) == (9, 2)
    assert "Did you mean “Bedtime”?" in simulate("transformers", "--house-rules", "bedtme").stderr


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["transformers", "--scenario", "rellic"], "Did you mean “relic”?"),
        (["transformers", "--rounds", 100], "0<=x<=99"),
        (["transformers", "--house-rules", "bad.toml"], "bad.toml: line 2, wlak: there is no such key"),
        (["transformers", "--house-rules", "absent.toml"], "neither a file nor a saved set"),
        (["tanks", "--scenario", "hill"], "has no scenarios"),
        (["doom", "--rounds", 3], "has no round limit"),
        (["formula-x", "--house-rules", "bad.toml"], "takes no house rules"),
    ],
)
def test_rules_that_cannot_be_played_are_refused(arguments, said, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bad.toml").write_text("fumbles = false\nwlak = 4")
    result = simulate(*arguments)
    assert result.exit_code in (1, 2) and said in result.stderr and not result.stdout
