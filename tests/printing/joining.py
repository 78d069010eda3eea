import numpy as np

from companion.printing.mats import mat_layout, mat_pages
from companion.printing.pages import make_pdf
from tests.printing.reading_back import rasterised

DPI = 200


def assembled(mat, paper, cell=1.0):
    """Trims each sheet and lays it in its place, as the guide page says to."""
    sheets, area = mat_layout(mat.grid, paper, cell), paper.usable
    _, *pages = rasterised(make_pdf(mat_pages(mat, paper, cell), paper, ""), DPI)
    picture = np.full(
        (round(sheets.whole.height * DPI) + 2, round(sheets.whole.width * DPI) + 2), 255, np.uint8
    )
    for tile, page in zip(sheets.tiles, pages, strict=True):
        upright = np.rot90(page, -1) if sheets.sideways else page
        x, y = (area.bottom, area.left) if sheets.sideways else (area.left, paper.size[1] - area.top)
        x, y, width, height = (round(length * DPI) for length in (x, y, tile.box.width, tile.box.height))
        left, top = (
            round((tile.box.left - sheets.whole.left) * DPI),
            round((sheets.whole.top - tile.box.top) * DPI),
        )
        picture[top : top + height, left : left + width] = upright[y : y + height, x : x + width]
    return picture
