import json
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from companion.cli.main import main
from companion.games.transformers.ranges import rule_on
from companion.geometry.footprint import Footprint
from companion.storage.table_file import save_table
from companion.virtual.clips import Clip
from companion.virtual.render import render
from tests.tracking.encoding import damage, encode
from tests.tracking.mjpeg_server import MjpegServer
from tests.tracking.truth import small_scene


def measure(*arguments):
    return CliRunner().invoke(main, ["measure", *map(str, arguments)], catch_exceptions=False)


def lines(result):
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def assert_true_gaps(line, scene):
    assert len(line["pairs"]) == 3
    for pair in line["pairs"]:
        assert pair["gap"] == pytest.approx(scene.gap(pair["a"], pair["b"]), abs=0.08)
        assert (pair["band"], pair["modifier"]) == rule_on(pair["gap"])


@pytest.fixture(autouse=True)
def scene(tmp_path, monkeypatch):
    scene = small_scene()
    monkeypatch.chdir(tmp_path)
    save_table(tmp_path / "table.toml", scene.table)
    cv2.imwrite("photo.png", render(scene))
    return scene


def test_with_no_arguments_it_measures_the_sample():
    result = measure()
    nearest = next(line.split() for line in result.stdout.splitlines() if "melee" in line)
    assert nearest[:2] == ["Bulwark", "Longshot"]
    assert float(nearest[2]) == pytest.approx(0.6, abs=0.06)
    assert "8 figures and 6 anchors" in result.stdout


def test_markers_printed_white_on_black_are_named_as_the_cause(scene):
    cv2.imwrite("negative.png", 255 - render(scene))
    result = measure("negative.png", "--table", "table.toml", "--json")
    assert result.exit_code == 1
    assert "white on black" in result.stderr


def test_a_photo_gives_one_line_with_the_released_keys(scene):
    (line,) = lines(measure("photo.png", "--table", "table.toml", "--json"))
    assert line["frame"] == 0
    assert line["figures"][0].keys() >= {"marker", "x", "y", "heading", "seen"}
    assert line["pairs"][0].keys() >= {"a", "b", "gap", "uncertainty", "band", "modifier", "close_call"}
    assert_true_gaps(line, scene)


def test_a_gap_on_the_line_is_a_close_call(scene):
    a, b, _ = (replace(f, shape=replace(f.shape, footprint=Footprint(diameter=3))) for f in scene.figures)
    figures = (
        replace(a, centre=replace(a.centre, x=-2, y=0)),
        replace(b, centre=replace(b.centre, x=2, y=0)),
    )
    toys = tuple(replace(toy, shape=f.shape) for toy, f in zip(scene.table.toys, figures, strict=False))
    save_table(Path("table.toml"), replace(scene.table, toys=toys))
    cv2.imwrite("photo.png", render(replace(scene, figures=figures)))
    assert "close call" in measure("photo.png", "--table", "table.toml").stdout


def test_every_frame_of_a_video_gets_its_line_even_before_the_anchors_show(scene):
    covered = scene.figures[0].marker
    clip = Clip(replace(scene, anchors=())).wait(0.2).cut_to(scene).wait(0.5).cover(covered, seconds=0.2)
    frames = lines(measure(clip.write(Path("play.avi")), "--table", "table.toml", "--json"))
    assert [line["frame"] for line in frames] == list(range(len(clip.scenes)))
    assert frames[0]["figures"] == []
    assert [figure["marker"] for figure in frames[-1]["figures"] if not figure["seen"]] == [covered]
    assert_true_gaps(frames[-1], scene)


@pytest.mark.slow
def test_damage_in_a_video_is_skipped_and_named(scene):
    video = damage(encode(Path("play.avi"), [render(scene)] * 20, "mjpeg"), "zeros")
    result = measure(video, "--table", "table.toml", "--json")
    frames = lines(result)
    [(after, [skipped])] = [(line["frame"], line["skipped"]) for line in frames if line["skipped"]]
    assert [line["frame"] for line in frames] == [*range(after - skipped["frames"]), *range(after, 20)]
    assert skipped["end_s"] == pytest.approx(after / 30, abs=0.001)
    assert_true_gaps(frames[-1], scene)
    assert f"play.avi: Skipped {skipped['start_s']:.2f} s to" in result.stderr
    assert measure(video, "--table", "table.toml").stderr.strip() == result.stderr.strip()


def test_a_video_with_wide_pixels_gives_true_gaps(scene):
    squeezed = cv2.resize(render(scene), (720, 540), interpolation=cv2.INTER_AREA)
    video = encode(Path("play.mp4"), [squeezed] * 3, pixel_aspect=Fraction(4, 3), qp="10")
    assert_true_gaps(lines(measure(video, "--table", "table.toml", "--json"))[-1], scene)


def test_a_stream_is_measured(scene):
    with MjpegServer(render(scene)) as server:
        frames = lines(measure(server.url, "--table", "table.toml", "--json", "--frames", 3))
    assert len(frames) == 3
    assert_true_gaps(frames[-1], scene)


def test_a_smaller_picture_than_was_asked_for_is_named_once(scene):
    with MjpegServer(render(scene)) as server:
        result = measure(server.url, "--table", "table.toml", "--frames", 2, "--camera-size", "4k")
    assert result.stderr.count("gives 960 × 540, not the 3840 × 2160") == 1


def test_a_toy_is_measured_in_the_mode_that_its_height_shows(scene):
    toy, *others = scene.table.toys
    other_mode = replace(toy.shape, height=8, footprint=Footprint(9, 9))
    toy = replace(toy, shape=other_mode, modes={"vehicle": toy.shape})
    save_table(Path("table.toml"), replace(scene.table, toys=(toy, *others)))
    assert_true_gaps(*lines(measure("photo.png", "--table", "table.toml", "--json")), scene)


def test_names_stay_text_and_the_picture_is_drawn_on(scene):
    toy, *others = scene.table.toys
    save_table(Path("table.toml"), replace(scene.table, toys=(replace(toy, name="[/b] {x}"), *others)))
    result = measure("photo.png", "--table", "table.toml", "--picture", "out.png", "--cm")
    assert "[/b] {x}" in result.stdout
    assert " cm" in result.stdout
    drawn = cv2.resize(cv2.imread("out.png"), (960, 540), interpolation=cv2.INTER_AREA)
    assert 0.003 < np.mean(cv2.absdiff(drawn, cv2.imread("photo.png")) > 40) < 0.1


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("photo.png", "--table FILE"),
        ("0 --table table.toml --camera-size huge", "1600x1200"),
        ("0 --table table.toml --camera-size 9000x9000", "36 megapixels"),
        ("nothing.jpg --table table.toml", "nothing.jpg"),
        ("broken.jpg --table table.toml", "broken.jpg"),
        ("blank.png --table table.toml --json", "blank.png: No anchor can be seen"),
        ("photo.png --table nothing.toml", "nothing.toml"),
        ("photo.png --table photo.png", "photo.png"),
        ("photo.png --table table.toml --picture out.doc", ".png or .jpg"),
        ("photo.png --table table.toml --picture no/out.png", "no folder"),
        ("photo.png --table table.toml --picture photo.png", "another name"),
        ('"photo.png" --table table.toml --picture photo.png', "another name"),
        ("photo.png --table table.toml --picture same.png", "another name"),
        (f"photo.png --table table.toml --picture {'x' * 300}/out.png", "cannot be written"),
    ],
)
def test_a_mistake_gives_one_message_and_no_output(arguments, words):
    Path("same.png").hardlink_to("photo.png")  # as Photo.png is, where letter case does not count
    Path("broken.jpg").write_bytes(b"\xff\xd8 not really")
    cv2.imwrite("blank.png", np.full((200, 300), 128, np.uint8))
    result = measure(*arguments.split())
    assert result.exit_code
    assert words in result.stderr
    assert result.stdout == ""
