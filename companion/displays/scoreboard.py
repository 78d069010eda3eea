"""What a TV says round its map, as JSON."""

from dataclasses import asdict

from companion.core.headline import headline_of
from companion.core.presentation import Presentation
from companion.core.ruler.presentation import RulerPresentation
from companion.displays.floor import Json, piece_in_hand
from companion.displays.showing import InPlay
from companion.games.answers import Rolled
from companion.games.questions import Roll
from companion.games.view import Piece


def scoreboard_json(match: InPlay) -> Json:
    shown, prompt = match.shown, match.shown.prompt
    in_hand, headline = piece_in_hand(shown), headline_of(shown)
    return {
        "game": match.game,
        "status": " · ".join(filter(None, (shown.view.status, shown.time_left))),
        "latest": shown.story.latest,
        "sides": [
            {"name": side.name, "colour": colour.hex}
            for side, colour in zip(shown.sides, shown.palette, strict=True)
        ],
        "pieces": [_card(piece, match) for piece in shown.pieces],
        "side": prompt.side,
        "piece": in_hand and in_hand.id,
        "target": prompt.target,
        "title": prompt.title,
        "detail": _after_the_name(prompt.title, in_hand.name, shown.view.allowance) if in_hand else "",
        "allowance": shown.view.allowance if in_hand and in_hand.active else "",
        "headline": headline and asdict(headline),
        "roll": _last_roll(shown),
        "result": {"winner": match.winner, "why": prompt.why} if shown.finished else None,
    }


def ruler_json(shown: RulerPresentation) -> Json:
    return {"findings": list(map(asdict, shown.findings)), "pins": list(map(asdict, shown.pins))}


def _after_the_name(title: str, name: str, allowance: str) -> str:
    """The name and the allowance are beside it already."""
    rest = title.removeprefix(name)
    if rest == "’s turn":
        return ""
    if rest == title or rest[:1] not in ":, ":
        return title
    rest = rest.lstrip(":, ")
    return "" if rest == allowance else rest[:1].upper() + rest[1:]


def _card(piece: Piece, match: InPlay) -> Json:
    portrait = match.portraits.get(piece.id)
    facts = ("id", "name", "side", "life", "full_life", "tags", "out")
    return {fact: getattr(piece, fact) for fact in facts} | {"portrait": portrait and portrait.name}


def _last_roll(shown: Presentation) -> Json | None:
    for exchange in reversed(shown.story.exchanges):
        if isinstance(exchange.answer, Rolled) and isinstance(exchange.asked, Roll):
            verdicts = (event.succeeded for event in exchange.events if event.succeeded is not None)
            return {
                "revision": exchange.revision,
                "values": exchange.answer.values,
                "sides": exchange.asked.sides,
                "side": exchange.asked.side,
                "needed": needed[0]
                if (needed := exchange.asked.needed) and exchange.asked.count == 1
                else None,
                "succeeded": next(verdicts, None),
            }
    return None
