"""`companion print`: the kit, mats and tokens as a PDF."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from statistics import mode

import click

from companion.cli.terminal import say
from companion.games.catalogue import map_sets
from companion.games.printables import Mat
from companion.geometry.grids import HexGrid, SquareGrid
from companion.geometry.kit import SLEDS, TOPPER_PAIRS
from companion.geometry.likely_units import ANCHOR_SIZE, CELL_SIZE, MARKER_SIZE, UsualRange
from companion.geometry.mats import USUAL_CELL
from companion.geometry.pose import Inches
from companion.geometry.table import KIT_MARKER_SIZE, Table
from companion.geometry.typed_lengths import bare_number, parse_length
from companion.printing.blanks import Blanks
from companion.printing.kit import kit_pdf, scenery_pdf
from companion.printing.mats import USUAL_GRID, check_cell, mat_pages
from companion.printing.pages import make_pdf
from companion.printing.paper import Paper, PrintProblem
from companion.printing.tokens import round_tokens, tank_tokens, token_pages
from companion.storage.disk import write_atomically
from companion.storage.errors import FileProblem
from companion.storage.folder import DataFolder
from companion.storage.house_data import load_house
from companion.storage.table_file import load_table, unit_doubts
from companion.storage.table_schema import sled_named

GRIDS = {"squares": SquareGrid, "hexes": HexGrid}
TOKENS = {"tanks": tank_tokens, "round": round_tokens}
MAP_SETS = [maps for _, maps in map_sets()]


def _parse_grid(text: str) -> tuple[int, int]:
    if found := re.fullmatch(r"\s*([0-9]{1,4})\s*(?:[x×*,]|by)\s*([0-9]{1,4})\s*", text.lower()):
        return int(found[1]), int(found[2])
    raise ValueError("Give columns and rows, like 20x14.")


def _parse_sleds(text: str) -> Counter[str]:
    sleds = Counter[str]()
    for part in text.split(","):
        if not (found := re.fullmatch(r"\s*([^\W\d]+)\s*(?:[=:]\s*([1-9][0-9]{0,3})\s*)?", part)):
            raise ValueError("Give each size and how many, like medium=6,large=2.")
        sleds[sled_named(found[1]).key] += int(found[2] or 1)
    return sleds


def _length(usual: UsualRange) -> Callable[[str], Inches]:
    def length(text: str) -> Inches:
        if (number := bare_number(text)) and (doubt := usual.doubt(number)):
            say(doubt, err=True)
        return parse_length(text)

    return length


def _one_of(*choices: str) -> "click.Choice[str]":
    return click.Choice(choices, case_sensitive=False)


def _map_options(command: Callable[..., None]) -> Callable[..., None]:
    """An option for one map of each game's set, such as --race."""
    for maps in reversed(MAP_SETS):
        words = f"Print one {maps.singular} map instead of the kit."
        command = click.option(f"--{maps.singular}", type=click.IntRange(1, maps.count), help=words)(command)
    return command


@click.command("print")
@click.option(
    "--out", type=click.Path(path_type=Path), default="kit.pdf", show_default=True, help="The PDF to write."
)
@click.option("--paper", type=_one_of(*Paper), default="letter", show_default=True)
@click.option(
    "--table", type=click.Path(path_type=Path), help="Print this table file's anchors and named toys."
)
@click.option(
    "--toys",
    type=click.IntRange(1, len(TOPPER_PAIRS)),
    metavar="COUNT",
    help="A topper for each of two modes, for so many new toys.",
)
@click.option(
    "--sleds",
    type=_parse_sleds,
    multiple=True,
    metavar="SIZE=COUNT",
    help=f"Sleds for new toys: {', '.join(f'{s.key} or {s.classes[0].lower()}' for s in SLEDS.values())}.",
)
@click.option("--anchor-size", type=_length(ANCHOR_SIZE), metavar="LENGTH", help="In place of 4 in.")
@click.option("--marker-size", type=_length(MARKER_SIZE), metavar="LENGTH", help="In place of 1.5 in.")
@click.option(
    "--mat",
    type=_one_of(*GRIDS, *(maps.plural for maps in MAP_SETS)),
    help="Print a mat, or all of a game’s maps, instead of the kit.",
)
@_map_options
@click.option("--tokens", type=_one_of(*TOKENS), multiple=True, help="Print tokens instead of the kit.")
@click.option("--scenery", is_flag=True, help="Print scenery markers and the relic instead of the kit.")
@click.option("--grid", type=_parse_grid, metavar="COLUMNSxROWS", help="Of a plain mat, in place of 20x14.")
@click.option(
    "--cell", type=_length(CELL_SIZE), metavar="LENGTH", help="Of mats and tokens, in place of 1 in."
)
def command(
    out: Path,
    paper: str,
    table: Path | None,
    toys: int | None,
    sleds: tuple[Counter[str], ...],
    anchor_size: Inches | None,
    marker_size: Inches | None,
    mat: str | None,
    tokens: tuple[str, ...],
    scenery: bool,
    grid: tuple[int, int] | None,
    cell: Inches | None,
    **map_numbers: int | None,
) -> None:
    """Make a PDF of the markers, or of mats and tokens, at exact size."""
    sized = anchor_size is not None or marker_size is not None
    blanks = Blanks(toys or 0, sum(sleds, Counter[str]()))
    picked = {name: number for name, number in map_numbers.items() if number}
    for_mats = bool(mat or picked or tokens)
    map_flags = "".join(f", --{maps.singular}" for maps in MAP_SETS)
    for mistaken, message in (
        (out.suffix.lower() != ".pdf", f"--out names the PDF to write, so end it in .pdf: {out} does not."),
        (
            for_mats and (table or sized),
            "--table and the sizes are for the kit. Print it apart from mats and tokens.",
        ),
        (
            scenery and (for_mats or blanks or table or anchor_size is not None),
            "--scenery is a page of its own. It takes only --out, --paper and --marker-size.",
        ),
        (for_mats and blanks, "--toys and --sleds are for the kit. Print it apart from mats and tokens."),
        (
            table and (anchor_size is not None or (sized and not blanks)),
            "The table file gives the sizes. Change them there, or leave out --table.",
        ),
        *((mat in GRIDS, f"--{name} is a mat of its own. Leave out --mat.") for name in picked),
        (grid and mat not in GRIDS, "--grid goes with --mat squares or --mat hexes."),
        (cell is not None and not for_mats, f"--cell goes with --mat{map_flags} or --tokens."),
    ):
        if mistaken:
            raise click.UsageError(message)
    try:
        if for_mats:
            pdf = _mats_and_tokens(
                _mats(mat, picked, grid), tokens, Paper(paper), USUAL_CELL if cell is None else cell
            )
        elif scenery:
            pdf = scenery_pdf(Paper(paper), KIT_MARKER_SIZE if marker_size is None else marker_size)
        else:
            pdf = _kit(table, Paper(paper), anchor_size, marker_size, blanks)
        write_atomically(out, pdf)
    except FileProblem as problem:
        raise click.ClickException(str(problem)) from problem
    except PrintProblem as problem:
        raise click.ClickException(f"{table}: {problem}" if table else str(problem)) from problem
    say(f"Wrote {click.format_filename(out)} for {paper.title()} paper. Print it at actual size (100%).")


def _kit(
    path: Path | None, paper: Paper, anchor_size: Inches | None, marker_size: Inches | None, blanks: Blanks
) -> bytes:
    table = load_table(path) if path else Table()
    for doubt in unit_doubts(path) if path else ():
        say(doubt, err=True)
    if anchor_size is not None:
        table = replace(table, anchor_size=anchor_size)
    if marker_size is None:
        marker_size = mode([toy.shape.size for toy in table.toys] or [KIT_MARKER_SIZE])
    return kit_pdf(table, paper, marker_size=marker_size, blanks=blanks)


def _mats(kind: str | None, picked: dict[str, int], grid: tuple[int, int] | None) -> list[Mat]:
    if kind in GRIDS:
        return [Mat.plain(GRIDS[kind](*(grid or USUAL_GRID)))]
    mats: list[Mat] = []
    for game, maps in map_sets():
        number = picked.get(maps.singular)
        if number or kind == maps.plural:
            every = maps.mats(load_house(game.package, game.house_type, DataFolder.default().house(game.key)))
            mats += [every[number - 1]] if number else every
    return mats


def _mats_and_tokens(mats: list[Mat], tokens: tuple[str, ...], paper: Paper, cell: Inches) -> bytes:
    check_cell(cell)
    pages = [page for mat in mats for page in mat_pages(mat, paper, cell)]
    pages += token_pages((token for kind in dict.fromkeys(tokens) for token in TOKENS[kind](cell)), paper)
    return make_pdf(pages, paper, "Tabletop Companion mats and tokens")
