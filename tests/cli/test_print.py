import pytest
from click.testing import CliRunner

from companion.cli.main import main
from companion.storage.folder import DataFolder
from companion.storage.house_data import copy_house
from tests.printing.reading_back import read_back, words


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COMPANION_DATA", str(tmp_path / "data"))
    return lambda *arguments: CliRunner().invoke(main, ["print", *arguments], catch_exceptions=False)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ([], "Anchor 95"),
        (["--paper", "A4", "--anchor-size", "12,7 cm", "--marker-size", "1 3/4"], "Black square: 5 in"),
        (["--mat", "squares"], "20 × 14 cells of 1 in"),
        (
            ["--mat", "hexes", "--grid", "8 X 9", "--cell", "1 1/2 in", "--tokens", "round"],
            "8 × 9 cells of 1.5 in",
        ),
        (["--tokens", "tanks", "--tokens", "round"], "Tokens"),
        (["--toys", "30"], "Vehicle 237"),
        (["--scenery", "--marker-size", "2"], "RELIC"),
        (["--sleds", "Deluxe=2, large", "--sleds", "medium: 1"], "160"),
    ],
)
def test_it_writes_what_was_asked_for(run, tmp_path, arguments, expected):
    assert run("--out", "new/é.pdf", *arguments).exit_code == 0
    assert expected in "".join(words((tmp_path / "new/é.pdf").read_bytes()))


def test_a_table_files_toys_are_named(run, tmp_path):
    text = '[anchors]\nmarkers = [90, 91, 92]\nsize = 3\n[[figure]]\nname = "Zoë"\nmarker = 3\nsize = 1.5\n'
    (tmp_path / "table.toml").write_text(text, encoding="utf-8-sig")
    assert run("--table", "table.toml").exit_code == 0
    assert "Zoë" in "".join(words((tmp_path / "kit.pdf").read_bytes()))


@pytest.mark.slow
def test_new_toys_get_the_size_of_a_tables_own_and_numbers_that_it_does_not_use(run, tmp_path):
    text = 'dictionary = "4x4_250"\n[[figure]]\nname = "Zoë"\nmarker = 201\nsize = 2\n'
    (tmp_path / "table.toml").write_text(text, encoding="utf-8")
    for arguments, size in (([], 2), (["--marker-size", "1"], 1)):
        assert run("--table", "table.toml", "--toys", "1", *arguments).exit_code == 0
        found = read_back((tmp_path / "kit.pdf").read_bytes(), "DICT_4X4_250")
        sizes = {f.marker: round(f.sides.mean(), 2) for f in found if f.marker > 99}
        assert sizes == {201: 2, 102: size, 202: size}


def test_race_maps_are_the_players_own_if_they_have_edited_them(run, tmp_path):
    own = DataFolder.default().house("formula-x")
    copy_house("companion.games.formula_x", own)
    before, after = own.read_text(encoding="utf-8").split('[[maps]]\nname = "', 1)
    own.write_text(f'{before}[[maps]]\nname = "My {after}', encoding="utf-8")
    for arguments, maps in ((["--mat", "races"], 5), (["--race", "1"], 1)):
        assert run(*arguments).exit_code == 0
        guides = [page for page in words((tmp_path / "kit.pdf").read_bytes()) if "sheets make a mat" in page]
        assert len(guides) == maps
        assert "My " in guides[0]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--table", "missing.toml"], "missing.toml"),
        (["--out", "table.toml"], "end it in .pdf"),
        (["--anchor-size", "big"], "not a length"),
        (["--anchor-size", "9"], "do not fit"),
        (["--anchor-size", "100"], 'millimetres: write "100 mm"'),
        (["--anchor-size", "10"], 'centimetres: write "10 cm"'),
        (["--marker-size", "38"], 'millimetres: write "38 mm"'),
        (["--mat", "squares", "--cell", "25"], 'millimetres: write "25 mm"'),
        (["--marker-size", "0"], "too small"),
        (["--mat", "squares", "--grid", "20"], "like 20x14"),
        (["--mat", "squares", "--grid", "900x900"], "6 to 40"),
        (["--tokens", "round", "--cell", "0"], "0.75 in (1.9 cm) to 2 in (5.1 cm)"),
        (["--grid", "8x8"], "goes with --mat"),
        (["--mat", "hexes", "--marker-size", "1"], "for the kit"),
        (["--scenery", "--toys", "3"], "a page of its own"),
        (["--scenery", "--marker-size", "0"], "too small"),
        (["--toys", "41"], "1<=x<=40"),
        (["--toys", "3", "--tokens", "round"], "for the kit"),
        (["--toys", "3", "--marker-size", "6"], "too large for the page"),
        (["--sleds", "6"], "like medium=6"),
        (["--sleds", "medium=0"], "like medium=6"),
        (["--sleds", "titan=1"], "giant (Leader)"),
        (["--sleds", "leader=3,giant=2"], "4 giant sleds, not 5"),
    ],
)
def test_a_mistake_is_explained_and_nothing_is_written(run, tmp_path, arguments, cause):
    result = run(*arguments)
    assert result.exit_code != 0
    assert cause in result.output
    assert not list(tmp_path.iterdir())
