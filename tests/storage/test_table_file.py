from dataclasses import replace

import cv2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.geometry.footprint import Footprint
from companion.geometry.kit import Kit, KitCard
from companion.geometry.table import Shape, Table, Toy
from companion.storage.errors import FileProblem
from companion.storage.table_file import load_table, save_table, unit_doubts
from companion.storage.table_schema import MARKERS_IN_DICTIONARY, MAX_FIGURES

TYPED = """\
# Our kitchen table
[anchors]
markers = [90, 91, 92]  # one is lost
size = "10 cm"

[[figure]]
name = "Mégatron"
marker = 3
height = "6 1/2 in"  # to the top of the cannon
footprint = { length = 5, width = 3 }

[figure.modes.vehicle]
height = 2

[[figure]]
name = "Seeker"
marker = 4

[[figure]]
name = "Seeker"
marker = 5
"""
ROBOT = Shape(3, 1.5, 6.5, Footprint(5, 3))
TABLE = Table(
    anchors=(90, 91, 92),
    anchor_size=500 / 127,
    toys=(
        Toy("mégatron", "Mégatron", ROBOT, {"vehicle": replace(ROBOT, height=2)}),
        Toy("seeker", "Seeker", Shape(4)),
        Toy("seeker-2", "Seeker", Shape(5)),
    ),
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "table.toml"


def problem(path, text):
    path.write_text(text, "utf-8")
    with pytest.raises(FileProblem) as raised:
        load_table(path)
    assert str(path) in str(raised.value)
    return raised.value


@pytest.mark.parametrize(
    "text",
    [
        TYPED,
        "\ufeff" + TYPED.replace("\n", "\r\n"),
        TYPED.replace("\n", "\r"),
        TYPED.replace("é", "e\u0301"),
        TYPED.replace(" = ", "\xa0=\xa0").replace(
            "{ length\xa0=\xa05, width\xa0=\xa03", "{ length=5, width=3"
        ),
        TYPED.replace("figure", "Figure").replace("marker", "MARKER").replace("vehicle", "Vehicle"),
        'format = "1"\ndictionary = "4x4_100"\n' + TYPED,
    ],
    ids=["clean", "notepad", "old mac", "decomposed", "pasted", "letter case", "loose header"],
)
def test_a_typed_file_reads_the_same_however_it_was_saved(path, text):
    path.write_bytes(text.encode())
    assert load_table(path) == TABLE


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_file_in_another_encoding_is_read_and_loses_nothing_when_saved(path, encoding):
    path.write_text(typed := f"# Zoë’s table\n{TYPED}", encoding)
    before = path.read_bytes()
    assert load_table(path) == TABLE
    copy = save_table(path, replace(TABLE, anchor_size=5))
    assert load_table(path) == replace(TABLE, anchor_size=5) and copy.read_bytes() == before
    assert path.read_text("utf-8").splitlines()[0] == typed.splitlines()[0]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("height = 2", "hieght = 2", "vehicle, hieght: there is no such key. Did you mean “height”?"),
        ("[anchors]", "[anchor]", "Did you mean “anchors”?"),
        ("marker = 4", "marker = 3", "figure 2 (“Seeker”): marker 3 is already used by figure 1"),
        ("marker = 4", "marker = 90", "marker 90 is already used by anchors"),
        ("height = 2", "marker = 5", "marker 5 is already used by figure 1"),
        ("91, 92", "91, 91", "marker 91 is already used by anchors"),
        ("marker = 4", "marker = 100", "DICT_4X4_100 has no marker 100. Use 0 to 99"),
        ("marker = 4", "marker = true", "marker: “true” should be a whole number"),
        ("marker = 4", "marker = 4.5", "should be a whole number"),
        ("marker = 4", "", "figure 2 (“Seeker”), marker: it is missing"),
        ('name = "Seeker"', 'name = "Seeker"\nid = "a"', "has the id “a” too"),
        ("height = 2", "height = -2", "must be 0 or more"),
        ("height = 2", "height = nan", "is not a length"),
        ("height = 2", "height = inf", "over 1200 in"),
        ("height = 2", "height = 2,5", "decimal point"),
        ("height = 2", "height = 40 mm", "go in quotes"),
        ("height = 2", "height = 2\nHeight = 3", "given twice"),
        ('"Mégatron"', "“Mégatron”", "straight quotes"),
        (", width = 3", "", "both a length and a width"),
        ("# Our kitchen table", 'dictionary = "DICT_4X4_10"', "no dictionary “DICT_4X4_10”. Did you mean"),
        ("# Our kitchen table", "print_scale = 94", "must be 4 or less"),
        ("# Our kitchen table", "[[tape]]\nbetween = [90, 3]\ndistance = 9", "two different anchors"),
        ("# Our kitchen table", "format = 2", "newer release"),
        ("# Our kitchen table", "a = " + "[" * 5000, "too deep"),
        (TYPED, "", "it is empty"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named_with_its_cure(path, old, new, message):
    assert message in str(problem(path, TYPED.replace(old, new)))


def test_bad_syntax_names_its_line(path):
    assert "line 13, “height = 2 in”" in str(problem(path, TYPED.replace("height = 2", "height = 2 in")))


def test_every_mistake_is_named_at_once(path):
    text = "colour = 1\n" + TYPED.replace("height = 2", 'height = "tall"').replace("marker = 5", "marker = 4")
    places = [mistake.partition(":")[0] for mistake in problem(path, text).mistakes]
    assert places == ["colour", "figure 1 (“Mégatron”), modes, vehicle, height", "figure 3 (“Seeker”)"]


def test_the_dictionaries_are_those_of_opencv():
    theirs = {name.upper() for name in dir(cv2.aruco) if name.startswith("DICT_")}
    assert {name.upper() for name in MARKERS_IN_DICTIONARY} == theirs
    for name, count in MARKERS_IN_DICTIONARY.items():
        assert len(cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, name)).bytesList) == count


def test_the_limit_on_figures(path):
    def crowd(count):
        figures = (f'[[figure]]\nname = "Drone"\nmarker = {100 + number}\n' for number in range(count))
        return 'dictionary = "DICT_6X6_1000"\n' + "".join(figures)

    path.write_text(crowd(MAX_FIGURES))
    assert len({toy.id for toy in load_table(path).toys}) == MAX_FIGURES
    assert f"at most {MAX_FIGURES}" in str(problem(path, crowd(MAX_FIGURES + 1)))


def test_saving_keeps_comments_and_spellings(path):
    path.write_bytes(TYPED.replace("\n", "\r\n").encode())
    renamed = replace(TABLE.toys[0], name="Galvatron", modes={})
    changed = replace(TABLE, print_scale=0.94, toys=(renamed, TABLE.toys[2], Toy("new", "New", Shape(9))))
    save_table(path, changed)
    assert load_table(path) == changed
    saved = path.read_bytes().decode()
    for kept in ("# Our kitchen table\r\n", "# one is lost", '"10 cm"', '"6 1/2 in"  # to the top'):
        assert kept in saved
    assert list(path.parent.iterdir()) == [path]


def test_a_table_that_would_not_load_is_not_saved(path):
    save_table(path, TABLE)
    with pytest.raises(FileProblem, match="already used"):
        save_table(path, replace(TABLE, anchors=(3, 90)))
    assert load_table(path) == TABLE


@st.composite
def tables(draw):
    lengths = st.floats(0.1, 100)
    footprints = st.one_of(
        st.just(Footprint()), st.builds(Footprint, lengths, lengths), st.builds(Footprint, diameter=lengths)
    )
    toys = []
    for marker in draw(st.lists(st.integers(0, 5), unique=True, max_size=3)):
        shapes = st.builds(Shape, st.just(marker), lengths, st.none() | lengths, footprints, st.floats(-9, 9))
        modes = st.dictionaries(st.sampled_from(["vehicle", "beast mode"]), shapes)
        toys.append(
            Toy(
                f"toy {marker}", draw(st.text("a\"'\\#[]=é\x7f\x00🤖", min_size=1)), draw(shapes), draw(modes)
            )
        )
    return Table(toys=tuple(toys), print_scale=draw(st.none() | st.floats(0.5, 2)))


@pytest.mark.slow
@settings(derandomize=True, max_examples=40, deadline=None)
@given(tables(), tables())
def test_any_table_saved_over_any_other_comes_back(tmp_path_factory, first, second):
    path = tmp_path_factory.mktemp("table") / "table.toml"
    for table in (first, second):
        save_table(path, table)
        assert load_table(path) == table and unit_doubts(path) == []
        path.write_text(f"# Ours\n{path.read_text('utf-8')}", "utf-8")
    assert path.read_text("utf-8").count("# Ours") == 2
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    ("text", "mistake"),
    [
        ('[anchors]\nmarkers = ["x"]', "anchors, markers 1: “x” should be a whole number."),
        ("[anchors]\nmarkers = []", "anchors, markers: the list is too short."),
        ("[anchors]\nsize = 4\nprint_scale = 0.94", "anchors, print_scale: it has landed in the section"),
        ('[[fighter]]\nname = "Jazz"', "this is a roster."),
    ],
)
def test_one_slip_is_one_mistake_that_names_it(path, text, mistake):
    (found,) = problem(path, text).mistakes
    assert found.startswith(mistake)


FIGURE = '[[figure]]\nname = "Jazz"\nmarker = 1\n'
TAPE = "[[tape]]\nbetween = [90, 91]\n"


@pytest.mark.parametrize(
    ("text", "place", "cure"),
    [
        ("[anchors]\nsize = 100", "anchors, size: 100 ", 'millimetres: write "100 mm"'),
        (FIGURE + "size = 38", "size: 38 ", 'millimetres: write "38 mm"'),
        (FIGURE + 'size = "38,5"', "size: 38.5 ", 'millimetres: write "38.5 mm"'),
        (FIGURE + "size = 0.038", "size: 0.038 ", 'metres: write "0.038 m"'),
        (FIGURE + "height = 171", "(“Jazz”), height: 171 ", 'millimetres: write "171 mm"'),
        (FIGURE + "modes.vehicle.height = 70", "vehicle, height: 70 ", '"70 mm"'),
        (FIGURE + "footprint = { length = 130, width = 3 }", "length: 130 ", '"130 mm"'),
        (FIGURE + "footprint = { length = 5, width = 85 }", "width: 85 ", '"85 mm"'),
        (FIGURE + "footprint = { diameter = 80 }", "diameter: 80 ", '"80 mm"'),
        (FIGURE + "offset = -95", "offset: -95 ", '"-95 mm"'),
        (TAPE + "distance = 1970", "distance: 1970 ", 'millimetres: write "1970 mm"'),
    ],
)
def test_a_bare_number_that_cannot_be_inches_is_refused_with_its_likely_unit(path, text, place, cure):
    (found,) = problem(path, text).mistakes
    assert place in found and cure in found


@pytest.mark.parametrize(
    ("text", "number", "cure"),
    [
        ("[anchors]\nsize = {}", 10, 'centimetres: write "10 cm"'),
        ("[anchors]\nsize = {}", 0.1, 'metres: write "0.1 m"'),
        (FIGURE + "size = {}", 3.8, 'centimetres: write "3.8 cm"'),
        (FIGURE + "height = {}", 48, 'millimetres or centimetres: write "48 mm" or "48 cm"'),
        (FIGURE + "footprint.diameter = {}", 25, '"25 mm"'),
        (FIGURE + "offset = {}", 40, '"40 mm"'),
        (TAPE + "distance = {}", 250, '"250 cm"'),
        (TAPE + "distance = {}", 1.97, '"1.97 m"'),
    ],
)
def test_one_that_could_be_inches_opens_and_is_doubted_until_it_has_a_unit(path, text, number, cure):
    path.write_text(text.format(number))
    table, (doubt,) = load_table(path), unit_doubts(path)
    assert cure in doubt and f'"{number} in"' in doubt and str(path) in doubt
    path.write_text(text.format(f'"{number} in"'))
    assert (load_table(path), unit_doubts(path)) == (table, [])


def test_a_refusal_also_names_the_doubtful_numbers(path):
    found = problem(path, FIGURE + "size = 38\nheight = 48").mistakes
    assert [mistake.split()[3:5] for mistake in found] == [["size:", "38"], ["height:", "48"]]


def test_the_largest_values_that_the_first_releases_forms_stored_still_open(path):
    largest = "size = 12.0\nheight = 60.0\nfootprint = { length = 60.0, width = 0.4 }\noffset = -60.0"
    path.write_text(f"[anchors]\nsize = 12.0\n{FIGURE}{largest}")
    assert load_table(path).toys[0].shape == Shape(1, 12, 60, Footprint(60, 0.4), -60)


def test_a_whole_number_too_large_for_a_float_is_refused(path):
    assert "over 1200 in" in str(problem(path, FIGURE + "height = " + "9" * 400))


def test_other_kits_come_and_go_in_a_typed_file_and_its_comments_stay(tmp_path):
    path = tmp_path / "table.toml"
    path.write_text(TYPED, encoding="utf-8")
    earlier, new = Kit(4, 1.5, 0.97, (KitCard(3, 1.5, 3.88), KitCard(4, 6))), Kit(12, 2, new=True)
    for kits in ((earlier,), (new, earlier), (earlier, new), (new,), ()):
        table = replace(TABLE, other_kits=kits, print_scale=0.9 if len(kits) > 1 else None)
        save_table(path, table)
        assert load_table(path) == table and not unit_doubts(path)
        assert "# one is lost" in path.read_text(encoding="utf-8")
    assert list(tmp_path.iterdir()) == [path]


SLED = """dictionary = "DICT_4X4_250"
print_scale = 0.9

[[figure]]
name = "Ace"
marker = 184
sled = "Voyager"
footprint = { length = 3, width = 4 }

[figure.modes.vehicle]
footprint = { length = 8, width = 4 }
"""


def test_a_sled_sets_the_height_and_each_modes_offset_and_neither_is_stored(tmp_path):
    (path := tmp_path / "table.toml").write_text(SLED, encoding="utf-8")
    table = load_table(path)
    assert [(s.sled, s.height, s.offset) for s in table.toys[0].shapes] == [
        ("large", 0, 7.5),
        ("large", 0, 5),
    ]
    save_table(path, table.with_print_scale(None))
    assert load_table(path) == table.with_print_scale(None) and "offset" not in path.read_text(
        encoding="utf-8"
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('sled = "huge"', "not a size of sled"),
        ('sled = "large"\noffset = 4', "Leave both out"),
        ("sled = true", "sled"),
    ],
)
def test_a_mistaken_sled_is_explained(tmp_path, line, cause):
    (path := tmp_path / "table.toml").write_text(SLED.replace('sled = "Voyager"', line), encoding="utf-8")
    with pytest.raises(FileProblem, match=cause):
        load_table(path)
