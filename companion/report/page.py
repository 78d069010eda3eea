"""The battle report: one HTML file that needs nothing else, and runs no script."""

from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from heapq import nlargest
from io import BytesIO
from itertools import chain, groupby
from typing import NamedTuple

import jinja2
from PIL import Image

from companion.games.answers import Rolled
from companion.games.view import Tone
from companion.games.wording import counted, percent
from companion.match.history.photos import decoded
from companion.match.history.records import Records
from companion.match.history.replay import Replay, Turn
from companion.match.history.results import result_of
from companion.match.house_rules import departures
from companion.match.likeness import likeness
from companion.match.match import Match
from companion.match.scenery_kinds import effects_of
from companion.report.attacks import AttackResult, attacks_of
from companion.report.honours import honours_of
from companion.report.lives import life_charts
from companion.report.luck import luck_of
from companion.report.story import Passage, paragraphs, passages_of
from companion.report.trails import middle_of, svg_points, top_of, trail_maps
from companion.storage.portraits import Portraits

MAX_PHOTOS = 60
FACE_PX = 224


class Photo(NamedTuple):
    base64: str
    caption: str


def report_name(match: Match) -> str:
    """Holds nothing that a player typed."""
    return f"battle-report-{match.game.key}-{match.journal.header.started.astimezone():%Y-%m-%d}.html"


def battle_report(replay: Replay, portraits: Portraits | None = None, records: Records | None = None) -> str:
    match, lineup, charts = replay.match, replay.match.named_lineup, life_charts(replay)
    sides, entrants = range(len(lineup.sides)), lineup.entrants
    events = [told.event for told in replay.story]
    attacks, passages = attacks_of(replay), passages_of(replay)
    records, result, portraits = records or Records(), result_of(match), portraits or Portraits()
    return _template().render(
        game=match.game,
        lineup=lineup,
        terms=departures(match.game, lineup),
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
        hits=sum(attack.landed for attack in attacks),
        tallied=any(attack.result is AttackResult.TALLIED for attack in attacks),
        honours=honours_of(replay),
        faces=[_face(likeness(portraits, match.game, e, match.palette[e.side or 0])) for e in entrants],
        player_records=records.of_players_in(result),
        toy_records=records.of_toys_in(result),
        turns=passages[-1].turn.number if passages else 0,
        rounds=[(each, paragraphs(each, replay)) for each in _rounds(passages)],
        photos=_photos(replay, passages),
    )


def _rounds(passages: Sequence[Passage]) -> list[list[Passage]]:
    """A spell of setting up is one too."""
    return [list(group) for _, group in groupby(passages, key=lambda each: (each.turn.part, each.turn.round))]


def _photos(replay: Replay, passages: Sequence[Passage]) -> dict[Turn, Photo]:
    """A photo of each turn's last blow, or else of its last ruling. Turning points come first."""
    candidates = []
    for passage in passages:
        rulings = [
            (bool(told.event.succeeded or told.event.amount), told.action, told.event.text)
            for told in passage.story
            if told.event.measured is not None and replay.has_photo(told.action)
        ]
        if rulings:
            candidates.append(((bool(passage.turning_points), *max(rulings)), passage.turn))
    photos = {}
    for (_, _, action, caption), turn in nlargest(MAX_PHOTOS, candidates, key=lambda each: each[0]):
        if (jpeg := replay.photo(action)) and decoded(jpeg):
            photos[turn] = Photo(b64encode(jpeg).decode(), caption)
    return photos


def _face(picture: Image.Image) -> str:
    """A WebP, in base64."""
    webp = BytesIO()
    picture.resize((FACE_PX, FACE_PX), Image.Resampling.LANCZOS).save(webp, "WEBP", quality=85, method=1)
    return b64encode(webp.getvalue()).decode()


@cache
def _template() -> jinja2.Template:
    pages = jinja2.Environment(
        loader=jinja2.PackageLoader("companion.report", "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters |= {
        "counted": counted,
        "percent": percent,
        "svg_points": svg_points,
        "middle_of": middle_of,
        "top_of": top_of,
        "effects_of": effects_of,
    }
    return pages.get_template("report.html", globals={"tones": list(Tone)})
