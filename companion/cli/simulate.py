"""`companion simulate`: the app plays itself, to show whether the sides are fair."""

import json
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

import click
from pydantic import BaseModel
from rich.console import Console
from rich.progress import track
from rich.table import Table

from companion.cli.terminal import cell, say
from companion.games.catalogue import GAMES
from companion.games.lineup import MAX_ENTRANTS, Entrant, Lineup
from companion.games.referee import Referee
from companion.games.roster import Roster, RosterEntry, RosterSpec
from companion.games.rules import Game
from companion.games.wording import percent
from companion.geometry.lengths import Units
from companion.match.match import Match
from companion.match.picking_sides import evened, line_up, objection
from companion.match.simulation import Result, best_play, next_answer, play_out, result_of
from companion.storage.disk import read_bytes
from companion.storage.errors import FileProblem
from companion.storage.folder import DataFolder
from companion.storage.house_data import load_house
from companion.storage.match_file import SUFFIX
from companion.storage.roster_sheet import import_roster

MAX_MATCHES = 100_000
SIDE_COLUMNS = ("side", "team")


@click.command()
@click.argument("key", metavar="GAME", type=click.Choice(list(GAMES), case_sensitive=False))
@click.option("--matches", type=click.IntRange(1, MAX_MATCHES), default=100, show_default=True)
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed plays the same matches.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a match.")
@click.option(
    "--roster",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Toys to field, as TOML, CSV or a workbook. A Side column sets their sides.",
)
@click.option(
    "--save",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="A folder to save each match in, for `companion replay`.",
)
def command(
    key: str, matches: int, seed: int, as_json: bool, roster: Path | None, folder: Path | None
) -> None:
    """Play the app against itself, to test whether sides are fair."""
    game = GAMES[key]
    if roster and not game.roster:
        raise click.UsageError(f"{game.title} takes no roster. Its line-up is in its house data.")
    try:
        house = load_house(game.package, game.house_type, DataFolder.default().house(key))
        lineup = _lineup(game, house, roster)
        results = _play(game, lineup, house, matches, seed, folder)
        if as_json:
            for number, result in enumerate(results, 1):
                winner = None if result.winner is None else lineup.sides[result.winner].name
                say(json.dumps({"match": number, "winner": winner, "turns": result.turns}))
        else:
            bar = Console(stderr=True)
            _summarise(game, lineup, list(track(results, "Playing", matches, console=bar)))
    except FileProblem as problem:
        raise click.ClickException(str(problem)) from problem


def _lineup(game: Game[Any, Any], house: Any, roster: Path | None) -> Lineup:
    entrants = game.recruits(house)
    names: list[str] = []
    if roster and (spec := game.roster):
        imported = import_roster(roster, read_bytes(roster), spec, spec.named_values(house))
        for skipped in imported.skipped:
            say(f"Skipped {skipped}.", err=True)
        entrants, names = _sided(roster, imported.entries, spec)
    if reason := objection(game, entrants):
        raise click.ClickException(reason)
    lineup = line_up(game, entrants, by_app=range(game.most_sides))
    if names:
        return replace(
            lineup, sides=tuple(replace(s, name=n) for s, n in zip(lineup.sides, names, strict=True))
        )
    return lineup


def _sided(roster: Path, entries: Roster, spec: RosterSpec[Any]) -> tuple[tuple[Entrant, ...], list[str]]:
    """On the sides that the roster names, with those names. If it names none, all on two even sides."""
    sides = [_side_of(entry) for entry in entries]
    names: dict[str, str] = {}
    for side in filter(None, sides):
        names.setdefault(side.casefold(), side)
    if not names:
        if len(entries) > MAX_ENTRANTS:
            raise FileProblem(
                roster, f"a match takes at most {MAX_ENTRANTS} figures. Pick some in a Side column."
            )
        return evened([replace(spec.enlist(entry), side=n % 2) for n, entry in enumerate(entries)]), []
    entrants = (
        replace(spec.enlist(entry), side=list(names).index(side.casefold()))
        for entry, side in zip(entries, sides, strict=True)
        if side
    )
    return tuple(entrants), list(names.values())


def _side_of(entry: RosterEntry) -> str:
    return next((text.strip() for column, text in entry.notes if column.casefold() in SIDE_COLUMNS), "")


def _play(
    game: Game[Any, Any], lineup: Lineup, house: BaseModel, matches: int, seed: int, folder: Path | None
) -> Iterator[Result]:
    referee = Referee(game.rules(lineup, house, Units.INCHES), lineup)
    numbers = range(1, matches + 1)
    paths = {n: folder / f"{game.key}-seed{seed}-{n:06}{SUFFIX}" for n in numbers} if folder else {}
    if taken := next((path for path in paths.values() if os.path.lexists(path)), None):
        raise FileProblem(taken, "it is there already. Choose another folder or seed.")
    for number in numbers:
        # A seed of its own keeps each match the same, however many are played.
        rng = Random(f"{seed}/{number}")
        if folder:
            yield _play_and_save(Match.begin(paths[number], game, lineup, house), rng)
        else:
            yield play_out(referee, [best_play] * len(lineup.sides), rng)


def _play_and_save(match: Match, rng: Random) -> Result:
    policies = [best_play] * len(match.lineup.sides)
    with closing(match), match.journal.batch():
        while answer := next_answer(match.referee, match.entry.position, policies, rng):
            match.answer(answer)
    if match.journal.problem:
        raise match.journal.problem
    return result_of(match.referee, match.entry.position)


def _summarise(game: Game[Any, Any], lineup: Lineup, results: Sequence[Result]) -> None:
    from scipy.stats import binomtest  # a second to load, which `--json` and `--help` need not wait for

    wins, matches = Counter(result.winner for result in results), len(results)
    table = Table("Side", box=None, pad_edge=False)
    for heading in ("Wins", "Rate", "95% range"):
        table.add_column(heading, justify="right", no_wrap=True)
    table.add_column("" if game.solo else "Line-up")
    for side, name in (*enumerate(side.name for side in lineup.sides), (None, "Draws")):
        low, high = binomtest(wins[side], matches).proportion_ci(method="wilson")
        team = "" if game.solo else ", ".join(e.name for e in lineup.entrants if e.side == side)
        cells = (name, str(wins[side]), percent(wins[side] / matches), f"{low:.0%} to {high:.0%}", team)
        table.add_row(*map(cell, cells))
    turns = sum(result.turns for result in results) / matches
    say(f"{game.title}: {matches} match{'es' * (matches > 1)}, {turns:.1f} turns on average")
    Console().print(table)
