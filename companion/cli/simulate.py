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
from companion.games.forms import Value
from companion.games.house_rules import HouseRules
from companion.games.limits import ROUNDS
from companion.games.lineup import MAX_ENTRANTS, Entrant, Lineup
from companion.games.referee import Referee
from companion.games.roster import Roster, RosterEntry, RosterSpec
from companion.games.rules import Game
from companion.games.wording import percent
from companion.geometry.lengths import Units
from companion.match.house_rules import AUTHORS_RULES, for_nobody, scenario_pick, scenario_terms, under_rules
from companion.match.match import Match
from companion.match.picking_sides import evened, line_up, objection
from companion.match.simulation import Result, best_play, next_answer, play_out, result_of
from companion.storage.disk import read_bytes
from companion.storage.errors import FileProblem, quoted, suggestion
from companion.storage.folder import DataFolder
from companion.storage.house_data import load_house
from companion.storage.house_rules_file import load_house_rules
from companion.storage.house_rules_folder import saved_sets
from companion.storage.match_file import SUFFIX
from companion.storage.roster_sheet import import_roster
from companion.storage.typed_values import read_value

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
@click.option("--scenario", metavar="NAME", help="What the sides play for, in a game that has scenarios.")
@click.option(
    "--rounds",
    type=click.IntRange(int(ROUNDS.least), int(ROUNDS.most)),
    help="End each match after this many rounds. 0 is no limit.",
)
@click.option(
    "--house-rules", metavar="FILE", help="A file of house rules, or the name of a set that you saved."
)
def command(
    *,
    key: str,
    matches: int,
    seed: int,
    as_json: bool,
    roster: Path | None,
    folder: Path | None,
    scenario: str | None,
    rounds: int | None,
    house_rules: str | None,
) -> None:
    """Play the app against itself, to test whether sides and house rules are fair."""
    game = GAMES[key]
    if roster and not game.roster:
        raise click.UsageError(f"{game.title} takes no roster. Its line-up is in its house data.")
    options = _scenario(game, scenario) | _round_limit(game, rounds)
    try:
        rules = HouseRules() if house_rules is None else _house_rules(game, house_rules)
        house = load_house(game.package, game.house_type, DataFolder.default().house(key))
        lineup = under_rules(game, replace(_lineup(game, house, roster), options=options), rules)
        for kind, row in for_nobody(game, lineup):
            say(f"The {kind.key} {quoted(row[kind.fields[0].key])} is for nobody in this line-up.", err=True)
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


def _scenario(game: Game[Any, Any], typed: str | None) -> dict[str, Value]:
    if typed is None:
        return {}
    if (pick := scenario_pick(game)) is None:
        raise click.UsageError(f"{game.title} has no scenarios.")
    try:
        return {pick.key: read_value(pick, typed)}
    except ValueError as mistake:
        raise click.BadParameter(str(mistake), param_hint="'--scenario'") from mistake


def _round_limit(game: Game[Any, Any], rounds: int | None) -> dict[str, Value]:
    if rounds is not None and ROUNDS not in game.scenario:
        raise click.UsageError(f"{game.title} has no round limit.")
    return {} if rounds is None else {ROUNDS.key: rounds}


def _house_rules(game: Game[Any, Any], typed: str) -> HouseRules:
    if not game.house_rules:
        raise click.UsageError(f"{game.title} takes no house rules. Its numbers are in its house data.")
    if os.path.isfile(typed):  # noqa: PTH113  (unlike Path's, it never raises)
        return load_house_rules(Path(typed), game)
    sets = saved_sets(DataFolder.default().house_rules(game.key), game)
    if found := next((each for each in sets if each.is_called(typed)), None):
        return load_house_rules(found.path, game)
    hint = suggestion(typed, [each.name for each in sets]) if sets else ""
    raise click.ClickException(
        f"{quoted(typed)} is neither a file nor a saved set of house rules. {hint}".strip()
    )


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
    if game.house_rules or game.scenario:
        rules = f"House rules: {lineup.rules_name}" if lineup.rules_name else AUTHORS_RULES
        say(" · ".join([*scenario_terms(game, lineup.options), rules]))
