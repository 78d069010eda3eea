import re
from pathlib import Path
from random import Random

import pytest

from companion.games.catalogue import GAMES
from companion.games.forms import Name, Names, Number, Pick
from companion.games.house_rules import MAX_ROWS, HouseRules
from companion.storage.checking import STRAYED
from companion.storage.errors import FileProblem, NewerFormat
from companion.storage.house_rules_file import (
    house_rules_text,
    in_full,
    lists_of,
    load_house_rules,
    mistakes_in,
    parse_house_rules,
    rule_fields,
    save_house_rules,
)
from companion.storage.house_rules_folder import saved_sets
from companion.storage.named_files import file_name_for

GAME = GAMES["transformers"]
BEDTIME = """\
format = 1
game = "transformers"
name = "Bedtime"
walk = "10 cm"
void_edge = "18 in"
rounding = "down"
fumbles = false

[[action]]
name = "Ram"
who = "Wreckage, Sam"
mode = "vehicle"
damage = 2

[[handicap]]
who = "Dad"
life = -3
"""


def parsed(text):
    return parse_house_rules(Path("ours.toml"), text, GAME)


def mistakes(text):
    with pytest.raises(FileProblem) as raised:
        parsed(text)
    return list(raised.value.mistakes)


def test_a_file_holds_only_what_was_changed():
    rules = parsed(BEDTIME)
    assert rules.options["walk"] == pytest.approx(10 / 2.54) and rules.options["melee_reach"] == 1
    assert rules.lists["action"][0]["damage"] == 2 and rules.lists["trait"] == ()
    assert house_rules_text(rules, GAME) == BEDTIME


def test_it_is_read_however_people_type_it(tmp_path):
    typed = """
        Game = "Transformers D20"
        WALK = "100 mm"
        Void-Edge = "1 ft 6 in"
        rounding = " Down "
        fumbles = "Off"
        [[Actions]]
        Name = "  Ram"
        who = ["Wreckage", " Sam,"]
        mode = "Vehicle"
        damage = "+2"
        [handicap]
        who = "Dad"
        life = -3.0
    """
    (path := tmp_path / "Bedtime.toml").write_text(typed, encoding="utf-16", newline="\r\n")
    assert load_house_rules(path, GAME) == parsed(BEDTIME)


def test_every_mistake_is_named_with_its_line_in_order():
    typed = """\
wlak = 4
melee_reach = 30
rounding = "dwn"
scenario = "hill"
table_factor = 0.5
[[action]]
name = "Ram"
damage = 1.5
[[action]]  # the second
name = "Shove"
target = "Itself"
push = 2
[[trait]]
sees_over = "maybe"
[[handicap]]
actions = true
fumbles = false
"""
    assert mistakes(typed) == [
        "line 1, wlak: there is no such key. Did you mean “walk”?",
        "line 2, melee_reach: “30” is too large. It must be from 0.5 in (1.3 cm) to 6 in (15.2 cm). "
        "A number with no unit is in inches.",
        "line 3, rounding: “dwn” is not a choice here. Did you mean “down”?",
        "line 4, scenario: it is picked with the sides, for each match. Delete it.",
        "line 5, table_factor: it goes with your table, not with a set of rules. "
        "Delete it, and set it in the app.",
        "line 8, action 1 (“Ram”), damage: “1.5” should be a whole number.",
        "line 12, action 2 (“Shove”), push: A figure cannot push itself.",
        "line 13, trait 1, name: it is missing. Add it.",
        "line 14, trait 1, sees_over: “maybe” should be true or false.",
        "line 16, handicap 1, actions: “True” should be a number.",
        f"line 17, handicap 1, fumbles: {STRAYED}",
    ]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ('game = "doom"\nclips = 3', "line 1, game: these rules are for “doom”, not Transformers D20."),
        ("walk = 3\nWalk = 4", "walk: it is given twice"),
        ("# All gone", "it is empty"),
        ("walk = nan", "should be a length"),
        (f"walk = {'9' * 400}", "too large"),
        ('walk = "3 furlongs"', "is not a unit of length"),
        ("walk = 4 in", "line 1, “walk = 4 in”"),
        ("shot_damage = \"__import__('os').getpid()\"", "should be a number"),
        ('action = "Ram"', "line 1, action: start each one with a line that says [[action]]."),
        ('\nhandicap = [{who = "Al", lif = 1}]', "line 2, handicap 1 (“Al”), lif: there is no such key"),
        ('name = ""', "it is empty"),
        (f'name = "{"x" * 61}"', "Keep to 60 characters"),
        ('name = "a\\u0000"', "control character"),
        ("[[handicap]]\nwho = [[1]]", "should be text"),
        (
            "[[handicap]]\n" * (MAX_ROWS + 1),
            f"line {MAX_ROWS + 1}, handicap {MAX_ROWS + 1}: there are too many",
        ),
        ("".join(f"key{n} = 1\n" for n in range(201)), "Is it the right file?"),
    ],
    ids=lambda text: text[:20],
)
def test_a_refusal_says_why(typed, said):
    [mistake] = mistakes(typed)
    assert said in mistake


def test_saving_keeps_comments_and_spellings_and_never_replaces_a_newer_file(tmp_path):
    path = tmp_path / "ours.toml"
    path.write_text(
        'name = "Ours"\nWalk = "4 inches"  # Gran insists\n\n[[handicaps]]\nwho = ["Al"]\nlife = 1\n'
    )
    rules = load_house_rules(path, GAME)
    rules = HouseRules("Ours", {**rules.options, "fumbles": False}, {"handicap": ({"who": "Al", "life": 2},)})
    assert save_house_rules(path, rules, GAME) is None
    assert load_house_rules(path, GAME) == in_full(GAME, rules)
    assert 'Walk = "4 inches"  # Gran insists' in path.read_text() and '["Al"]' in path.read_text()
    path.write_text("format = 2")
    with pytest.raises(NewerFormat):
        save_house_rules(path, rules, GAME)
    assert path.read_text() == "format = 2"


def any_value(field, rng):
    match field:
        case Number(is_length=True):
            unit = rng.choice((field.step, 1 / 2.54, rng.random()))
            return min(
                max(round(round(rng.uniform(field.least, field.most) / unit) * unit, 6), field.least),
                field.most,
            )
        case Number():
            return rng.randint(int(field.least), int(field.most))
        case Pick():
            return rng.choice(field.choices)[0]
        case Name() | Names():
            return "".join(rng.choices("aé\"'\\[]#=ж", k=8))
    return rng.random() < 0.5


def test_any_sound_set_reads_back_as_it_was():
    rng, tried = Random(1), 0
    while tried < 20:
        lists = {kind.key: ({f.key: any_value(f, rng) for f in kind.fields},) for kind in lists_of(GAME)}
        rules = HouseRules('"Ours" # 1', {f.key: any_value(f, rng) for f in rule_fields(GAME)}, lists)
        if not mistakes_in(GAME, rules):
            tried += 1
            assert parsed(house_rules_text(rules, GAME)) == rules


@pytest.mark.parametrize(
    ("name", "file_name"),
    [
        ("Our rules", "our-rules.toml"),
        ("../Zoë: <b>?", "zoë-b-rules.toml"),
        ("CON", "con-rules.toml"),
        ("..", "rules.toml"),
    ],
)
def test_a_name_stays_text_in_a_file_name(name, file_name):
    assert file_name_for(name) == file_name


def test_a_bad_file_hides_no_other_and_kept_copies_are_not_sets(tmp_path):
    for name, text in {
        "b.toml": BEDTIME,
        "a.toml": "walk = 0",
        "b.old-0a1b2c.toml": "",
        "._b.toml": "",
    }.items():
        (tmp_path / name).write_text(text)
    assert [(s.name, bool(s.problem)) for s in saved_sets(tmp_path, GAME)] == [
        ("a.toml", True),
        ("Bedtime", False),
    ]


def test_the_manual_has_a_sound_example_and_names_every_key():
    page = (Path(__file__).parents[2] / "docs/reference/house-rules-file.md").read_text(encoding="utf-8")
    assert all(parsed(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1]).lists.values())
    fields = [*rule_fields(GAME), *(field for kind in lists_of(GAME) for field in kind.fields)]
    assert [field.key for field in fields if f"`{field.key}`" not in page] == []
