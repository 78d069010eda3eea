"""Square mats, hex mats and games' maps, tiled over sheets with their anchors built in."""

from collections.abc import Sequence
from functools import partial

from companion.games.printables import Mat, MatTerrain
from companion.geometry.grids import Cell, Grid
from companion.geometry.lengths import Units, in_both_units
from companion.geometry.mats import ANCHOR_CELLS, ANCHOR_PLOT_CELLS, USUAL_CELL, mat_anchors
from companion.geometry.pose import Inches
from companion.geometry.table import DEFAULT_DICTIONARY
from companion.printing import terrain_art
from companion.printing.instructions import draw_heading, draw_step
from companion.printing.pages import PdfPage
from companion.printing.paper import Paper, PaperRect, PrintProblem
from companion.printing.pen import ACCENT, FAINT, SOFT, WASH, WHITE, Pen
from companion.printing.tiling import FLAP, Tile, Tiling, tiling

USUAL_GRID = (20, 14)
LEAST_CELLS, MOST_CELLS = 6, 40
LEAST_CELL: Inches = 0.75
LARGEST_CELL: Inches = 2.0
GRID_LINE = "#8d95a3"  # pale enough not to be taken for the edge of a token's marker

_STEPS = (
    ("Print at actual size", "Use matt paper, one side only, and check both rulers on a sheet."),
    ("Trim", "Cut each sheet along its two dashed lines. Its name is at the foot of the page."),
    (
        "Join",
        "Lay each cut edge on its neighbour’s orange line, so that the cells run on. Glue, or tape behind.",
    ),
    (
        "Play",
        "Put the loose anchors away and let the camera see the whole mat. The app knows it by its own six.",
    ),
)


def check_cell(cell: Inches) -> None:
    if not LEAST_CELL <= cell <= LARGEST_CELL:
        raise PrintProblem(
            f"Cells of {in_both_units(cell)} cannot be printed. "
            f"Use {in_both_units(LEAST_CELL)} to {in_both_units(LARGEST_CELL)}."
        )


def mat_pages(mat: Mat, paper: Paper, cell: Inches = USUAL_CELL) -> list[PdfPage]:
    """A page that shows how the sheets go together, then the sheets. Raises PrintProblem."""
    sheets = mat_layout(mat.grid, paper, cell)
    pages = [PdfPage(mat.title, partial(_draw_guide, mat, cell, sheets, paper.usable))]
    for tile in sheets.tiles:
        draw = partial(_draw_sheet, mat, cell, tile, sheets.sideways, paper.usable)
        pages.append(PdfPage(f"{tile.name} · {mat.title}", draw))
    return pages


def mat_layout(grid: Grid, paper: Paper, cell: Inches = USUAL_CELL) -> Tiling:
    if not all(LEAST_CELLS <= count <= MOST_CELLS for count in (grid.columns, grid.rows)):
        raise PrintProblem(
            f"A mat of {grid.columns} by {grid.rows} cannot be printed. "
            f"Use {LEAST_CELLS} to {MOST_CELLS} cells each way."
        )
    check_cell(cell)
    side = ANCHOR_PLOT_CELLS * cell
    plots = [PaperRect.centred(side, side, at.x * cell, at.y * cell) for at in mat_anchors(grid).values()]
    left, bottom = min(plot.left for plot in plots), min(plot.bottom for plot in plots)
    right, top = max(plot.right for plot in plots), max(plot.top for plot in plots)
    return tiling(PaperRect(left, bottom, right - left, top - bottom).grown(0.02), plots, paper)


def _draw_sheet(mat: Mat, cell: Inches, tile: Tile, sideways: bool, area: PaperRect, pen: Pen) -> None:
    box = tile.box
    # The tile's top left corner goes in a corner of the page, and its flaps lie to its right and below.
    corner = (area.left, area.bottom, 90) if sideways else (area.left, area.top, 0)
    with pen.at(*corner), pen.at(-box.left, -box.top):
        shown = PaperRect(box.left, box.bottom - FLAP, box.width + FLAP, box.height + FLAP)
        with pen.only_inside(shown), pen.at(0, 0, scale=cell):
            _draw_cells(pen, mat, PaperRect(*(length / cell for length in shown)).grown(0.6))
            for marker, at in mat_anchors(mat.grid).items():
                if box.left < at.x * cell < box.right and box.bottom < at.y * cell < box.top:
                    with pen.at(at.x, at.y, at.heading - 90):
                        pen.marker(marker, ANCHOR_CELLS, DEFAULT_DICTIONARY)
        pen.line([(box.left, shown.bottom), (box.left, box.top), (shown.right, box.top)], SOFT, dashed=True)
        pen.line([(box.left, box.bottom), (box.right, box.bottom), (box.right, box.top)], ACCENT, 0.4)


def _draw_cells(pen: Pen, mat: Mat, near: PaperRect) -> None:
    for cell in mat.grid:
        x, y = mat.grid.centre(cell)
        if not (near.left <= x <= near.right and near.bottom <= y <= near.top):
            continue
        terrain = mat.terrain.get(cell)
        pen.polygon(mat.grid.corners(cell), terrain_art.tint(terrain) if terrain else None, GRID_LINE, 0.8)
        with pen.at(x, y):
            if terrain:
                terrain_art.draw_sign(pen, terrain)
            if cell in mat.letters:
                terrain_art.draw_letter(pen, mat.letters[cell])


def _draw_guide(mat: Mat, cell: Inches, sheets: Tiling, area: PaperRect, pen: Pen) -> None:
    say, whole = Units.INCHES.say, sheets.whole
    summary = (
        f"{mat.grid.columns} × {mat.grid.rows} cells of {cell:.3g} in. "
        f"{len(sheets.tiles)} sheets make a mat {say(whole.width)} by {say(whole.height)}."
    )
    draw_heading(pen, area, mat.title, summary)
    scale = min(area.width / whole.width, 4.3 / whole.height)
    bottom = area.top - 1.15 - whole.height * scale
    with pen.at(area.left, bottom, scale=scale), pen.at(-whole.left, -whole.bottom):
        _draw_overview(pen, mat, cell, sheets, scale)
    width = (area.width - 0.25) / 2
    for index, (title, words) in enumerate(_STEPS):
        place = (area.left + index % 2 * (width + 0.25), bottom - 0.5 - index // 2 * 0.8)
        draw_step(pen, place, index + 1, title, words, width)
    with pen.at(area.left, bottom - 2.25):
        _draw_key(pen, mat.grid, list(dict.fromkeys(mat.terrain.values())), area.width)


def _draw_overview(pen: Pen, mat: Mat, cell: Inches, sheets: Tiling, scale: float) -> None:
    pen.box(sheets.whole, WASH)
    with pen.at(0, 0, scale=cell):
        _draw_cells(pen, mat, PaperRect(0, 0, *mat.grid.size))
        for at in mat_anchors(mat.grid).values():
            pen.box(PaperRect.centred(ANCHOR_CELLS, ANCHOR_CELLS, at.x, at.y), FAINT)
    for tile in sheets.tiles:
        box = tile.box
        corners = [(box.left, box.bottom), (box.right, box.bottom), (box.right, box.top), (box.left, box.top)]
        pen.polygon(corners, edge=ACCENT, weight_pt=1.2 / scale)
        with pen.at(box.left, box.top, scale=1 / scale):
            pen.box(PaperRect(0, -0.2, 0.3, 0.2), ACCENT)
            pen.text((0.15, -0.145), tile.name, 9, WHITE, bold=True, align="centre", room=0.27)


def _draw_key(pen: Pen, grid: Grid, terrains: Sequence[MatTerrain], width: Inches) -> None:
    middle = grid.centre(Cell(0, 0))
    outline = [(x - middle.x, y - middle.y) for x, y in grid.corners(Cell(0, 0))]
    for index, terrain in enumerate(sorted(terrains, key=lambda terrain: terrain.name)):
        x, y = index % 4 * width / 4, -(index // 4) * 0.46
        with pen.at(x + 0.18, y, scale=0.36):
            pen.polygon(outline, terrain_art.tint(terrain), GRID_LINE, 1.5)
            terrain_art.draw_sign(pen, terrain)
        pen.text((x + 0.45, y + 0.02), terrain.name, 9.5, bold=True, room=width / 4 - 0.5)
        pen.text((x + 0.45, y - 0.13), terrain.effect, 8, SOFT)
