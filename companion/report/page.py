"""The battle report: one HTML file that needs nothing else, and runs no script."""

from base64 import b64encode
from dataclasses import dataclass, field
from functools import cache
from itertools import chain

import jinja2

from companion.games.answers import Rolled
from companion.games.events import Event
from companion.games.view import Tone
from companion.games.wording import counted, percent
from companion.match.match import Match
from companion.match.photos import decoded
from companion.match.replay import Replay, Turn
from companion.report.lives import life_charts
from companion.report.luck import luck_of
from companion.report.trails import svg_points, trail_maps

MAX_PHOTOS = 60


@dataclass
class Chapter:
    turn: Turn
    events: list[Event] = field(default_factory=list)
    photo: str = ""  # base64
    caption: str = ""


def report_name(match: Match) -> str:
    """Holds nothing that a player typed."""
    return f"battle-report-{match.game.key}-{match.journal.header.started.astimezone():%Y-%m-%d}.html"


def battle_report(replay: Replay) -> str:
    match, lineup, charts = replay.match, replay.match.named_lineup, life_charts(replay)
    sides, entrants = range(len(lineup.sides)), lineup.entrants
    events = [told.event for told in replay.story]
    return _template().render(
        game=match.game,
        lineup=lineup,
        started=match.journal.header.started.astimezone(),
        ending=match.ending,
        colours=[colour.hex for colour in match.palette],
        numbers={entrant.id: number for number, entrant in enumerate(entrants, 1)},
        pieces={piece.id: piece for piece in replay.last_view.pieces},
        cards=[card for card in match.view.cards if card.at_the_end],
        events=events,
        rolls=sum(isinstance(action.entry.answer, Rolled) for action in replay.actions),
        charts=charts,
        most_life={e.id: max(chain([0], *(chart.lives[e.id] for chart in charts))) for e in entrants},
        side_lives=[
            [chart.total([e.id for e in entrants if e.side == side]) for side in sides] for chart in charts
        ],
        lucks=[luck_of(side, events) for side in sides],
        maps=trail_maps(replay),
        chapters=_chapters(replay),
    )


def _chapters(replay: Replay) -> list[Chapter]:
    """A turn each, with the photo of its last blow or, failing that, of its last ruling."""
    chapters: dict[Turn, Chapter] = {}
    best: dict[Turn, tuple[bool, int, str]] = {}
    for told in replay.story:
        chapter = chapters.setdefault(told.turn, Chapter(told.turn))
        if told.event.kind != "turn":
            chapter.events.append(told.event)
        if told.event.measured is not None and replay.has_photo(told.action):
            struck = bool(told.event.succeeded or told.event.amount)
            candidate = struck, told.action, told.event.text
            best[told.turn] = max(candidate, best.get(told.turn, candidate))
    for turn, (_, action, caption) in sorted(best.items(), key=lambda each: each[1], reverse=True)[
        :MAX_PHOTOS
    ]:
        if (jpeg := replay.photo(action)) and decoded(jpeg):
            chapters[turn].photo, chapters[turn].caption = b64encode(jpeg).decode(), caption
    return list(chapters.values())


@cache
def _template() -> jinja2.Template:
    pages = jinja2.Environment(
        loader=jinja2.PackageLoader("companion.report", "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters |= {"counted": counted, "percent": percent, "svg_points": svg_points}
    return pages.get_template("report.html", globals={"tones": list(Tone)})
