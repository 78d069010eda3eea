"""`companion print`: the kit, mats and tokens as a PDF."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import click

from companion.games.formula_x.game import FORMULA_X
from companion.games.formula_x.house import RACES, House
from companion.geometry.grids import HexGrid, SquareGrid
from companion.geometry.likely_units import ANCHOR_SIZE, CELL_SIZE, MARKER_SIZE, UsualRange
from companion.geometry.mats import USUAL_CELL
from companion.geometry.pose import Inches
from companion.geometry.table import KIT_MARKER_SIZE, Table
from companion.geometry.typed_lengths import bare_number, parse_length
from companion.printing.kit import kit_pdf
from companion.printing.mats import USUAL_GRID, Mat, check_cell, mat_pages
from companion.printing.pages import bind
from companion.printing.paper import Paper, PrintProblem
from companion.printing.tokens import round_tokens, tank_tokens, token_pages
from companion.storage.disk import write_atomically
from companion.storage.errors import FileProblem
from companion.storage.folder import DataFolder
from companion.storage.house_data import load_house
from companion.storage.table_file import load_table, unit_doubts

GRIDS = {"squares": SquareGrid, "hexes": HexGrid}
TOKENS = {"tanks": tank_tokens, "round": round_tokens}


def _parse_grid(text: str) -> tuple[int, int]:
    if found := re.fullmatch(r"\s*([0-9]{1,4})\s*(?:[x×*,]|by)\s*([0-9]{1,4})\s*", text.lower()):
        return int(found[1]), int(found[2])
    raise ValueError("Give columns and rows, like 20x14.")


def _length(usual: UsualRange) -> Callable[[str], Inches]:
    def length(text: str) -> Inches:
        if (number := bare_number(text)) and (doubt := usual.doubt(number)):
            click.echo(doubt, err=True)
        return parse_length(text)

    return length


def _one_of(*choices: str) -> "click.Choice[str]":
    return click.Choice(choices, case_sensitive=False)


@click.command("print")
@click.option(
    "--out", type=click.Path(path_type=Path), default="kit.pdf", show_default=True, help="The PDF to write."
)
@click.option("--paper", type=_one_of(*Paper), default="letter", show_default=True)
@click.option(
    "--table", type=click.Path(path_type=Path), help="Print this table file's anchors and named toys."
)
@click.option("--anchor-size", type=_length(ANCHOR_SIZE), metavar="LENGTH", help="In place of 4 in.")
@click.option("--marker-size", type=_length(MARKER_SIZE), metavar="LENGTH", help="In place of 1.5 in.")
@click.option(
    "--mat", type=_one_of(*GRIDS, "races"), help="Print a mat, or all five race maps, instead of the kit."
)
@click.option("--race", type=click.IntRange(1, RACES), help="Print one race map instead of the kit.")
@click.option("--tokens", type=_one_of(*TOKENS), multiple=True, help="Print tokens instead of the kit.")
@click.option("--grid", type=_parse_grid, metavar="COLUMNSxROWS", help="Of a plain mat, in place of 20x14.")
@click.option(
    "--cell", type=_length(CELL_SIZE), metavar="LENGTH", help="Of mats and tokens, in place of 1 in."
)
def command(
    out: Path,
    paper: str,
    table: Path | None,
    anchor_size: Inches | None,
    marker_size: Inches | None,
    mat: str | None,
    race: int | None,
    tokens: tuple[str, ...],
    grid: tuple[int, int] | None,
    cell: Inches | None,
) -> None:
    """Make a PDF of the markers, or of mats and tokens, at exact size."""
    sized = anchor_size is not None or marker_size is not None
    for_mats = bool(mat or race or tokens)
    for mistaken, message in (
        (out.suffix.lower() != ".pdf", f"--out names the PDF to write, so end it in .pdf: {out} does not."),
        (
            for_mats and (table or sized),
            "--table and the sizes are for the kit. Print it apart from mats and tokens.",
        ),
        (table and sized, "The table file gives the sizes. Change them there, or leave out --table."),
        (race and mat in GRIDS, "--race is a mat of its own. Leave out --mat."),
        (grid and mat not in GRIDS, "--grid goes with --mat squares or --mat hexes."),
        (cell is not None and not for_mats, "--cell goes with --mat, --race or --tokens."),
    ):
        if mistaken:
            raise click.UsageError(message)
    try:
        if for_mats:
            pdf = _mats_and_tokens(
                _mats(mat, race, grid), tokens, Paper(paper), USUAL_CELL if cell is None else cell
            )
        else:
            pdf = _kit(table, Paper(paper), anchor_size, marker_size)
        write_atomically(out, pdf)
    except FileProblem as problem:
        raise click.ClickException(str(problem)) from problem
    except PrintProblem as problem:
        raise click.ClickException(f"{table}: {problem}" if table else str(problem)) from problem
    click.echo(
        f"Wrote {click.format_filename(out)} for {paper.title()} paper. Print it at actual size (100%)."
    )


def _kit(path: Path | None, paper: Paper, anchor_size: Inches | None, marker_size: Inches | None) -> bytes:
    table = load_table(path) if path else Table()
    for doubt in unit_doubts(path) if path else ():
        click.echo(doubt, err=True)
    if anchor_size is not None:
        table = replace(table, anchor_size=anchor_size)
    return kit_pdf(table, paper, marker_size=KIT_MARKER_SIZE if marker_size is None else marker_size)


def _mats(kind: str | None, race: int | None, grid: tuple[int, int] | None) -> list[Mat]:
    if kind in GRIDS:
        return [Mat.plain(GRIDS[kind](*(grid or USUAL_GRID)))]
    if not (kind or race):
        return []
    house = load_house(FORMULA_X.package, House, DataFolder.default().house(FORMULA_X.key))
    return [Mat.race(each, house.terrains) for each in ([house.maps[race - 1]] if race else house.maps)]


def _mats_and_tokens(mats: list[Mat], tokens: tuple[str, ...], paper: Paper, cell: Inches) -> bytes:
    check_cell(cell)
    pages = [page for mat in mats for page in mat_pages(mat, paper, cell)]
    pages += token_pages((token for kind in dict.fromkeys(tokens) for token in TOKENS[kind](cell)), paper)
    return bind(pages, paper, "Tabletop Companion mats and tokens")
