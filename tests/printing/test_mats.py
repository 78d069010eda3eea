from itertools import combinations

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.formula_x.house import House
from companion.games.formula_x.printables import RACE_MAPS
from companion.games.printables import Mat
from companion.geometry.grids import HexGrid, SquareGrid
from companion.geometry.mats import ROUND_MARKERS, TANK_MARKERS, mat_anchors, round_token, tank_token
from companion.geometry.pose import Point
from companion.printing.mats import mat_layout, mat_pages
from companion.printing.pages import make_pdf
from companion.printing.paper import Paper, PrintProblem
from companion.printing.tiling import FLAP
from companion.printing.tokens import round_tokens, tank_tokens, token_pages
from companion.storage.house_data import load_house
from companion.tracking.alignment import fit_transform
from tests.printing.joining import DPI, assembled
from tests.printing.reading_back import crop, markers_on, read_back, words


def picture_from_board(picture, grid):
    """From the anchors alone, which must lie as `mat_anchors` says."""
    found, known = {f.marker: f for f in markers_on(picture, dpi=DPI)}, mat_anchors(grid)
    assert found.keys() == known.keys()
    fit = fit_transform([known[m].point for m in known], [found[m].pose.point for m in known], scaled=True)
    for marker, pose in known.items():
        assert fit.pose(pose).distance_to(found[marker].pose) < 0.02
        assert abs(fit.pose(pose).turn_to(found[marker].pose)) < 0.5
        assert found[marker].sides == pytest.approx(2 * fit.scale, rel=0.005)
    return fit


@pytest.mark.first_case_quick
@pytest.mark.parametrize("paper", Paper)
@pytest.mark.parametrize(("grid", "cell"), [(SquareGrid(20, 14), 1.0), (HexGrid(8, 11), 1.25)])
def test_the_joined_sheets_have_their_cells_where_the_anchors_say(paper, grid, cell):
    picture = assembled(Mat.plain(grid), paper, cell)
    fit = picture_from_board(picture, grid)
    assert fit.scale == pytest.approx(cell, rel=0.002)
    for each in list(grid)[1:-1]:
        centre = grid.centre(each)
        assert crop(picture, fit.point(centre.stepped(0, 0.5)), 0.04, DPI).min() < 210
        assert np.median(crop(picture, fit.point(centre), 0.5, DPI)) == 255


def test_a_race_map_is_printed_the_way_round_that_the_game_has_it():
    house = load_house("companion.games.formula_x", House)
    course = house.maps[0].course
    picture = assembled(RACE_MAPS.mats(house)[0], Paper.A4)
    fit = picture_from_board(picture, course.grid)
    for cell, symbol in course:
        shade = np.median(crop(picture, fit.point(course.grid.centre(cell)), 0.6, DPI))
        assert (shade == 255, shade < 80) == (symbol == ".", symbol in "SF")


def test_a_race_maps_guide_has_its_name_and_its_key():
    house = load_house("companion.games.formula_x", House)
    for race, mat in zip(house.maps, RACE_MAPS.mats(house), strict=True):
        [guide] = words(make_pdf(mat_pages(mat, Paper.LETTER)[:1], Paper.LETTER, ""))
        assert all(name in guide for name in (race.name, *(terrain.name for terrain in mat.terrain.values())))


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.sampled_from([SquareGrid, HexGrid]),
    st.integers(6, 40),
    st.integers(6, 40),
    st.floats(0.75, 2),
    st.sampled_from(Paper),
)
def test_any_mat_is_covered_by_sheets_that_fit_the_page_and_cut_no_anchor(kind, columns, rows, cell, paper):
    grid = kind(columns, rows)
    sheets = mat_layout(grid, paper, cell)
    boxes = [shapely.box(t.box.left, t.box.bottom, t.box.right, t.box.top).buffer(1e-5) for t in sheets.tiles]
    board = shapely.box(0, 0, *(side * cell for side in grid.size))
    assert shapely.union_all(boxes).contains(board)
    for tile in sheets.tiles:
        across, up = (tile.box.height, tile.box.width) if sheets.sideways else tile.box[2:]
        assert across + FLAP <= paper.usable.width + 1e-5
        assert up + FLAP <= paper.usable.height + 1e-5
    centres = [Point(at.x * cell, at.y * cell) for at in mat_anchors(grid).values()]
    cards = [shapely.Point(centre).buffer(cell * 8 / 6, cap_style="square") for centre in centres]
    assert all(any(box.contains(card) for box in boxes) for card in cards)
    assert not any(a.intersects(b) for a, b in combinations([board, *cards], 2))


@pytest.mark.parametrize("paper", Paper)
def test_the_usual_mat_takes_six_sheets(paper):
    assert (
        len(mat_layout(SquareGrid(20, 14), paper).tiles) == len(mat_layout(HexGrid(20, 14), paper).tiles) == 6
    )


@pytest.mark.parametrize(
    ("grid", "cell"), [(SquareGrid(41, 10), 1), (HexGrid(10, 2), 1), (HexGrid(10, 10), 3)]
)
def test_limits(grid, cell):
    with pytest.raises(PrintProblem, match="cannot be printed"):
        mat_pages(Mat.plain(grid), Paper.A4, cell)


@pytest.mark.parametrize(("paper", "cell"), [(Paper.LETTER, 1.0), (Paper.A4, 1.5)])
def test_tokens_read_back_at_the_size_of_their_shapes(paper, cell):
    found = read_back(make_pdf(token_pages([*tank_tokens(cell), *round_tokens(cell)], paper), paper, ""))
    assert sorted(f.marker for f in found) == [*TANK_MARKERS, *ROUND_MARKERS]
    for f in found:
        shape = (tank_token if f.marker in TANK_MARKERS else round_token)(f.marker, cell)
        assert f.sides == pytest.approx(shape.size, abs=2 / 300)  # each edge falls on a whole pixel
