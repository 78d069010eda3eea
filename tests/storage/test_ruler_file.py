import json
from dataclasses import replace

import pytest

from companion.geometry.arcs import Arc
from companion.geometry.bases import Base
from companion.geometry.pose import Point, Pose
from companion.storage.errors import FileProblem, NewerFormat
from companion.storage.preset_file import Band, Preset
from companion.storage.ruler_file import Marked, Pin, TappedPoint, load_ruler_table, save_ruler_table
from tests.ruler.armies import two_armies

TABLE = replace(
    two_armies(20),
    marked=(Marked(40, "Pikes", Base.square(50, 100), Pose(1, 0, 90), side=1),),
    pins=(Pin("unit 1", TappedPoint(Point(1, 2), 0.2)), Pin("model 3", None, 6, Arc("Left", 90, 90))),
    preset=Preset(bands=(Band("Short", 6),)),
    small_markers={40: 0.8},
    anchors={90: Pose(1, 2, 3)},
)


@pytest.fixture
def path(tmp_path):
    save_ruler_table(tmp_path / "table.json", TABLE)
    return tmp_path / "table.json"


def test_it_comes_back_whole(path):
    assert load_ruler_table(path) == TABLE


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data["models"][0].update(unit="unit 9"),
        lambda data: data["models"][0].update(id="model 2"),
        lambda data: data["models"][0]["pose"].update(x=float("nan")),
        lambda data: data["models"][0]["base"].update(length_mm=0),
        lambda data: data["units"][0].update(side=99),
        lambda data: data["preset"].update(coherency=-1),
        lambda data: data["scenery"][0].update(outline=[]),
        lambda data: data.update(models=7),
        lambda data: data["units"][0].update(name=""),
        lambda data: data["models"][0].update(id=""),
        lambda data: data["models"][0].update(uncertainty=-1),
        lambda data: data["edges"].update(length=1e8),
        lambda data: data["pins"][0].update(to=None),
    ],
)
def test_damage_is_refused(path, damage):
    damage(data := json.loads(path.read_text()))
    path.write_text(json.dumps(data))
    with pytest.raises(FileProblem, match="damaged"):
        load_ruler_table(path)


def test_bands_that_were_typed_out_of_order_are_put_in_order(path):
    save_ruler_table(path, replace(TABLE, preset=Preset(bands=(Band("Long", 24), Band("Short", 6)))))
    assert [band.name for band in load_ruler_table(path).preset.bands] == ["Short", "Long"]


def test_a_newer_one_is_left_alone(path):
    path.write_text('{"format": 2}')
    with pytest.raises(NewerFormat):
        load_ruler_table(path)
