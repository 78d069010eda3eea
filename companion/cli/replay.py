"""`companion replay`: what happened in a saved match, and its battle report."""

import json
from contextlib import closing
from pathlib import Path

import click

from companion.cli.terminal import one_line, say
from companion.games.lineup import Lineup
from companion.match.history.records import records_of
from companion.match.history.replay import Replay, Told, Turn
from companion.match.history.results import ResultsReader
from companion.match.match import Match
from companion.report.page import battle_report
from companion.report.story import passages_of
from companion.storage.disk import exists, write_atomically
from companion.storage.errors import FileProblem
from companion.storage.folder import DataFolder
from companion.storage.players_file import Players, load_players
from companion.storage.portraits import Portraits


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
@click.option("--story", "as_story", is_flag=True, help="Tell it as a story, one turn a line.")
@click.option(
    "--report", type=click.Path(path_type=Path), metavar="OUT.html", help="Also write the battle report."
)
def command(file: Path, as_json: bool, as_story: bool, report: Path | None) -> None:
    """Print a saved match's events, one a line."""
    if as_json and as_story:
        raise click.UsageError("Give --json or --story, not both.")
    # A slip such as `--report other.match` must not cost a match.
    if report and report.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter("Give the report a name that ends in .html.", param_hint="--report")
    try:
        with closing(Match.open(file)) as match:
            if report and exists(report) and report.samefile(file):
                raise FileProblem(report, "that is the match itself. Give the report another name.")
            replay, lineup = Replay(match), match.named_lineup
            if report:
                folder = DataFolder.default()
                records = records_of(ResultsReader(folder, [match]).results(), _players(folder))
                write_atomically(report, battle_report(replay, Portraits(folder.portraits), records).encode())
    except FileProblem as problem:
        raise click.ClickException(str(problem)) from problem
    if as_story:
        lines = [_line(p.turn, p.text) for p in passages_of(replay) if p.text]
    elif as_json:
        lines = [json.dumps(_fields(told, lineup)) for told in replay.story]
    else:
        lines = [_line(told.turn, told.event.text) for told in replay.story]
    for line in lines:
        say(line)
    if report:
        say(f"Wrote {report}", err=True)


def _fields(told: Told, lineup: Lineup) -> dict[str, object]:
    """Spelt out, because these names are a promise and an event's own fields are not."""
    event, names = told.event, {entrant.id: entrant.name for entrant in lineup.entrants}
    return {
        "turn": told.turn.number,
        "round": told.turn.round,
        "kind": event.kind,
        "text": event.text,
        "side": None if event.side is None else lineup.sides[event.side].name,
        "piece": names.get(event.piece or ""),
        "target": names.get(event.target or ""),
        "amount": event.amount,
        "chance": event.chance,
        "succeeded": event.succeeded,
        "measured": event.measured,
    }


def _line(turn: Turn, text: str) -> str:
    return f"{f'Turn {turn.number}' if turn.opening else 'Set-up':<9} {one_line(text)}"


def _players(folder: DataFolder) -> Players | None:
    """They only join up the records of one who was renamed, so the report can do without them."""
    try:
        return load_players(folder.players)
    except FileProblem:
        return None
