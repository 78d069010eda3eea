from contextlib import closing
from dataclasses import replace
from io import BytesIO
from random import Random

import numpy as np
import pytest
from PIL import Image

from companion.games.catalogue import GAMES
from companion.games.view import Line, Piece, Tone
from companion.geometry.footprint import Footprint, Placed
from companion.geometry.pose import Point, Pose, Transform
from companion.match.colours import SIDE_COLOURS
from companion.match.history import photos
from companion.match.history.photos import decoded, keep_photo, photograph
from companion.storage import match_photos
from companion.storage.match_photos import add_photo, photo_of, photographed
from companion.storage.settings import Settings
from companion.tracking.frames import TopDown
from companion.tracking.output import TrackerOutput
from tests.match.saved import BARE_TABLE, answer_once, begun


@pytest.fixture
def ruled(tmp_path):
    """A match whose last answer measured something."""
    with closing(begun(tmp_path / "a.match")) as match:
        rng = Random(1)
        while not any(event.measured for event in answer_once(match, rng)):
            pass
        yield match


@pytest.mark.parametrize("game", GAMES)
def test_every_measured_ruling_keeps_a_photo_and_nothing_else_does(tmp_path, game, caplog):
    with closing(begun(tmp_path / "a.match", game)) as match:
        rng, measured = Random(1), set()
        while len(measured) < 8:
            if any(event.measured is not None for event in answer_once(match, rng)):
                measured.add(match.entry.id)
            keep_photo(match, BARE_TABLE, Transform())
        assert photographed(match.journal.file) == measured
        assert decoded(photo_of(match.journal.file, max(measured))).size == (640, 400)
    assert not caplog.records


@pytest.mark.parametrize("board_from_table", [Transform(), Transform(30, -12, 117, 0.8)])
def test_the_drawing_lies_where_the_toys_are_in_the_picture(board_from_table):
    """Two green toys on the table, whatever way the camera faces. The tape must run from one to the other."""
    ends = Point(-10, -4), Point(10, 4)
    x, y = np.meshgrid(*[np.linspace(-59.95, 59.95, 1200)] * 2)
    rgba = np.zeros((1200, 1200, 4), np.uint8)
    for end in map(board_from_table.inverse().point, ends):
        rgba[np.hypot(x - end.x, y - end.y) < 1.5] = (0, 200, 0, 255)
    pieces = [Piece("a", "A", 0, Placed(Footprint(diameter=0.2), Pose(*end)), 1, 1) for end in ends]
    top_down = TopDown(rgba, Point(-60, -60), 120, 120)
    picture = np.array(
        decoded(photograph(top_down, board_from_table, [Line(ends, Tone.GOOD)], pieces, SIDE_COLOURS)), int
    )
    rows, columns = np.nonzero(picture[..., 1] - picture[..., 0] > 100)
    left, right = (
        np.array([rows[half].mean(), columns[half].mean()]) for half in (columns < 320, columns > 320)
    )
    assert left[0] > right[0]  # y is up
    for share in (0, 0.25, 0.75, 1):
        row, column = np.floor(left + share * (right - left) + 0.5).astype(int)
        assert picture[row, column].min() > 180


@pytest.mark.parametrize(
    "arguments",
    [
        (BARE_TABLE, Transform(), Settings(photos=False)),
        (TrackerOutput(), Transform()),
        (BARE_TABLE, None),
        (replace(BARE_TABLE, trouble="Unplugged, so the picture is stale."), Transform()),
    ],
)
def test_no_photo_when_switched_off_or_blind(ruled, arguments):
    keep_photo(ruled, *arguments)
    assert not photographed(ruled.journal.file)


def test_a_failure_is_logged_and_never_raised(ruled, monkeypatch, caplog):
    monkeypatch.setattr(photos, "photograph", lambda *_: 1 / 0)
    keep_photo(ruled, BARE_TABLE, Transform())
    assert "ZeroDivisionError" in caplog.text


def test_a_full_disk_costs_only_the_photo(ruled):
    with ruled.journal.file.database() as database:
        database.execute("PRAGMA max_page_count = 1")
    keep_photo(ruled, BARE_TABLE, Transform())
    assert not photographed(ruled.journal.file)
    answer_once(ruled, Random(1))
    assert ruled.journal.problem is None


def test_the_oldest_photos_make_way_and_the_file_stops_growing(ruled, monkeypatch):
    monkeypatch.setattr(match_photos, "MAX_BYTES_A_MATCH", 100_000)
    file, sizes = ruled.journal.file, []
    for entry in range(30):
        add_photo(file, entry, bytes(20_000))
        sizes.append(file.path.stat().st_size)
    assert photographed(file) == {25, 26, 27, 28, 29}
    assert sizes[-1] <= sizes[9]


def test_a_damaged_or_outsize_photo_is_no_photo():
    jpeg = BytesIO()
    Image.new("RGB", (2000, 100)).save(jpeg, "JPEG")
    small = BytesIO()
    Image.effect_noise((64, 64), 50).save(small, "JPEG")
    assert decoded(small.getvalue())
    assert [decoded(bad) for bad in (None, b"<svg>", jpeg.getvalue(), small.getvalue()[:900])] == [None] * 4
