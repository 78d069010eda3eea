"""What is acted out: a shot, a hit, a knock-out, a win. It goes by events' kinds, never by their words."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from companion.games.events import Event
from companion.games.view import Piece
from companion.match.flow.exchanges import Exchange

MomentKind: TypeAlias = Literal[
    "aim", "hit", "critical", "graze", "miss", "dodge", "fail", "fumble", "repair", "out", "objective", "end"
]
WORDS: dict[MomentKind, str] = {
    "aim": "On target",
    "hit": "Hit!",
    "critical": "Critical!",
    "graze": "Grazed",
    "miss": "Miss",
    "dodge": "Dodged!",
    "fail": "No luck",
    "fumble": "Fumble!",
    "repair": "Repaired",
    "out": "Out!",
    "objective": "",
    "end": "",
}


@dataclass(frozen=True)
class Highlight:
    revision: int  # of the match, after the answer that it came of
    kind: MomentKind
    side: int | None  # whose doing it was
    by: Piece | None  # where a shot or a blow came from
    to: Piece | None  # whom it happened to
    amount: int | None
    text: str

    @property
    def word(self) -> str:
        sign = "+" if self.kind == "repair" else "−"
        return WORDS[self.kind] + (f" {sign}{self.amount}" if self.amount else "")


def moments_of(exchange: Exchange) -> Iterator[Highlight]:
    pieces: dict[str | None, Piece] = {piece.id: piece for piece in exchange.pieces}
    for event in exchange.events:
        if (kind := _kind(event, exchange)) is None:
            continue
        by, to = pieces.get(event.piece), pieces.get(event.target)
        if kind == "dodge":
            by, to = next((piece for piece in exchange.pieces if piece.active), None), by
        elif kind == "fumble" or to is None or to is by:
            by, to = None, by
        yield Highlight(exchange.revision, kind, event.side, by, to, event.amount, event.text)


def _kind(event: Event, exchange: Exchange) -> MomentKind | None:
    match event.kind:
        case "roll":  # a good shot, whose damage or dodge is yet to be rolled
            settled = any(each.kind in WORDS for each in exchange.events)
            return "aim" if event.succeeded and event.target and not settled else None
        case "miss":
            return "graze" if event.amount else "miss" if event.target else "fail"
        case "hit" | "critical" | "dodge" | "fumble" | "repair" | "out" | "objective" | "end":
            return event.kind
    return None
