"""`companion replay`: what happened in a saved match, and its battle report."""

import json
from contextlib import closing
from pathlib import Path

import click

from companion.cli.terminal import one_line, say
from companion.games.lineup import Lineup
from companion.match.match import Match
from companion.match.replay import Replay, Told
from companion.report.page import battle_report
from companion.storage.disk import exists, write_atomically
from companion.storage.errors import FileProblem


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
@click.option(
    "--report", type=click.Path(path_type=Path), metavar="OUT.html", help="Also write the battle report."
)
def command(file: Path, as_json: bool, report: Path | None) -> None:
    """Print a saved match's events, one a line."""
    # A slip such as `--report other.match` must not cost a match.
    if report and report.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter("Give the report a name that ends in .html.", param_hint="--report")
    try:
        with closing(Match.open(file)) as match:
            if report and exists(report) and report.samefile(file):
                raise FileProblem(report, "that is the match itself. Give the report another name.")
            replay, lineup = Replay(match), match.named_lineup
            if report:
                write_atomically(report, battle_report(replay).encode())
    except FileProblem as problem:
        raise click.ClickException(str(problem)) from problem
    for told in replay.story:
        say(json.dumps(_fields(told, lineup)) if as_json else _line(told))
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


def _line(told: Told) -> str:
    return f"{f'Turn {told.turn.number}' if told.turn.opening else 'Set-up':<9} {one_line(told.event.text)}"
