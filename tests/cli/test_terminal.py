import json
import re

import cv2
import pytest
from click.testing import CliRunner

from companion.cli.main import main
from companion.virtual.render import render
from tests.tracking.truth import small_scene

NAME = "Bee\x1b]0;title\x07\x1b[2J\x9b31m\u202e\rZap"
STEERING = re.compile("[\x07\x1b\x9b\u202e\r]")


def printed(*arguments):
    """With colour on, or Click would itself strip some codes, as it does not on a terminal."""
    output = CliRunner().invoke(main, arguments, color=True, catch_exceptions=False).output
    assert not STEERING.search(output)
    return output


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_measure_prints_names_as_text_in_ranges_and_in_refusals(tmp_path):
    scene = small_scene()
    cv2.imwrite("photo.png", render(scene))
    table = f"[anchors]\nmarkers = {list(scene.table.anchors)}\nsize = {scene.table.anchor_size}\n"
    for marker, size in [*((toy.shape.marker, toy.shape.size) for toy in scene.table.toys), (89, 2)]:
        table += f"[[figure]]\nmarker = {marker}\nsize = {size}\nname = {json.dumps(f'{NAME}{marker}')}\n"
    (tmp_path / "table.toml").write_text(table)
    ranges = printed("measure", "photo.png", "--table", "table.toml")
    assert "Not seen: Bee" in ranges and ranges.count("Bee") > 2
    (tmp_path / "table.toml").write_text(f"{table}height = -1\n")
    assert "Error" in printed("measure", "photo.png", "--table", "table.toml")
    assert "Bee" in printed("measure", f"{NAME}.png", "--table", f"{NAME}.toml")


def test_simulate_prints_names_and_sides_as_text(tmp_path):
    stats = "Size,Strength,Intelligence,Speed,Endurance,Rank,Courage,Fireblast,Skill"
    rows = [f'"{NAME}{side}",{"5," * 9}"{NAME}{side}"' for side in "AB"]
    (tmp_path / "roster.csv").write_text("\n".join([f"Name,{stats},Side", *rows]), "utf-8")
    assert printed("simulate", "transformers", "--matches", "1", "--roster", "roster.csv").count("Bee") == 4
