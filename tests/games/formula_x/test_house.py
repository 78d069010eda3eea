"""The house data, as players edit it."""

from importlib.resources import files

import pytest

from companion.games.formula_x.course import tolls_to_finish
from companion.games.formula_x.game import FORMULA_X
from companion.games.formula_x.garage import Garage
from companion.games.formula_x.house import House
from companion.games.formula_x.state import Racer
from companion.geometry.grids import HexGrid
from companion.storage.errors import FileProblem
from companion.storage.house_data import load_house
from tests.games.playing import house_of


def edited(tmp_path, old, new):
    text = files(FORMULA_X.package).joinpath("house.toml").read_text(encoding="utf-8")
    assert old in text
    (tmp_path / "formula-x.toml").write_text(text.replace(old, new, 1), encoding="utf-8")
    return load_house(FORMULA_X.package, House, tmp_path / "formula-x.toml")


def test_one_mat_serves_for_all_five_maps():
    assert [race.course.grid for race in house_of(FORMULA_X).maps] == [HexGrid(20, 14)] * 5


def test_every_saber_can_finish_every_map_with_the_frailest_pilot():
    garage = Garage(house_of(FORMULA_X))
    for saber in garage.sabers:
        for course in (race.course for race in garage.house.maps):
            racer = Racer("", 0, "", stat_rolls=(2, 2, 2, 2), saber=saber)
            least_harm = tolls_to_finish(course, garage.tolls(racer))[course.start][-1].harm
            assert least_harm <= garage.specs(racer).endurance / 2


def test_it_survives_being_frozen_into_a_match():
    house = house_of(FORMULA_X)
    assert House.model_validate(house.model_dump(mode="json")) == house


@pytest.mark.parametrize(
    ("old", "new"), [(". S . .", ". s . ."), (". S . .", ".S\t.."), ("\n. S", "\n\n\n. S")]
)
def test_a_map_is_read_whatever_its_case_and_spacing(tmp_path, old, new):
    assert [m.course for m in edited(tmp_path, old, new).maps] == [m.course for m in house_of(FORMULA_X).maps]


@pytest.mark.parametrize(
    "typed", ['gadget = "Harpoon"', 'fast_on = ["Sand"]', 'hurt_by = ["Water"]', 'gender = "man"']
)
def test_a_name_is_read_in_any_letter_case(tmp_path, typed):
    key, _, value = typed.partition("=")
    assert edited(tmp_path, typed, f"{key}={value.upper()}") == house_of(FORMULA_X)


def test_a_name_is_read_whatever_its_spacing(tmp_path):
    assert edited(tmp_path, '"Pulse Cannon"', '"Pulse\xa0 Cannon"') == house_of(FORMULA_X)


def test_a_map_without_a_name_is_one_mistake(tmp_path):
    with pytest.raises(FileProblem, match="maps 1, name: it is missing") as raised:
        edited(tmp_path, 'name = "Sunscar Dunes"', "")
    assert "too short" not in str(raised.value)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (". S . .", ". . . .", "Sunscar Dunes needs one S, and has 0"),
        (". S . .", ". S F .", "Sunscar Dunes needs one F, and has 2"),
        (". S . .", ". S .", "row 12 of Sunscar Dunes has 19 hexes, and the others 20"),
        (". S . .", ". S ? .", r"Sunscar Dunes uses \?, which no terrain has"),
        ("# # : : . . .", "# # # # # # #", "no way leads from S to F on Sunscar Dunes"),
        (". . . . . . . . . . * * . . . . . . . #\n", "", "is not the size of Sunscar Dunes"),
        ('gadget = "Harpoon"', 'gadget = "Harpon"', "gadget Harpon is not one of"),
        ('fast_on = ["Sand"]', 'fast_on = ["Cliff"]', "Alion’s terrain Cliff is not one of"),
        ('fast_on = ["Sand"]', 'fast_on = ["Water"]', "Alion is both fast on Water and hurt by it"),
        ('name = "Boreas"', 'name = "Alion"', "two sabers are called Alion"),
        ('symbol = "~"', 'symbol = ":"', "two terrains have the symbol :"),
        ('symbol = "~"', 'symbol = "s"', "a symbol is one character"),
        ("cost = 2", "cost = 1.2", "Sand.*multiple of 0.5"),
        ("speed = 50", "speed = 0", "Alion.*speed.*1 or more"),
        ("side = 1", "side = 0", "each their own"),
    ],
)
def test_a_mistake_is_named(tmp_path, old, new, message):
    with pytest.raises(FileProblem, match=message):
        edited(tmp_path, old, new)
