"""What has just happened, in as few words as will do. A result with a topic is too weighty to skip."""

import re
from collections.abc import Iterator

from companion.core.presentation import Presentation
from companion.core.voice.line import SpokenLine
from companion.games.events import Event

OUTCOMES = ("hit", "critical", "miss", "fumble", "repair")  # which tell more than the roll before them
CALLS = {"dodge": "Dodged.", "miss": "Miss."}


def results_of(before: Presentation, shown: Presentation) -> list[SpokenLine]:
    news, lines = _fresh_news(shown), list[SpokenLine]()
    if _only_echoes_a_tap(before, shown):
        news = tuple(event for event in news if event.kind != "note")
    for index, event in enumerate(news):
        if event.kind == "roll":
            settled = any(later.kind in OUTCOMES for later in news[index + 1 :])
            lines += map(SpokenLine, _verdict(event, before, shown, settled=settled))
        else:
            lines += _outcome(event, shown)
        lines += _life(event, before, shown)
    return list({line.text: line for line in lines}.values())  # a shot may miss several at once


def is_apps(shown: Presentation, side: int | None) -> bool:
    return side is not None and shown.sides[side].by_app


def name_of(shown: Presentation, piece: str | None) -> str:
    return next((each.name for each in shown.pieces if each.id == piece), "")


def _fresh_news(shown: Presentation) -> tuple[Event, ...]:
    """A player's move may count only with the roll after it, and by then it is old."""
    news = shown.story.news
    if news and news[0].kind == "move" and not is_apps(shown, news[0].side):
        rolls = (
            index for index, event in enumerate(news) if event.kind == "roll" or event.succeeded is not None
        )
        return news[next(rolls, 0) :]
    return news


def _only_echoes_a_tap(before: Presentation, shown: Presentation) -> bool:
    side = before.prompt.side
    own = all(
        event.kind == "note" and event.side == side for event in shown.story.news if event.kind != "turn"
    )
    return own and side is not None and not is_apps(shown, side)


def _verdict(roll: Event, before: Presentation, shown: Presentation, *, settled: bool) -> Iterator[str]:
    deed = roll.text.removeprefix(name := name_of(shown, roll.piece))
    verdict = _after_colon(deed)
    if roll.succeeded:
        if verdict and is_apps(shown, roll.side) and not roll.target:
            return  # it would come before the players have heard at whom
        if verdict:
            yield "Critical!" if verdict.startswith("critical") else f"{verdict}!"
        elif sequel := re.search(r"rolls \d+ and (.+)", deed):
            yield f"{name} {sequel[1]}"
        elif before.prompt.roll and before.prompt.roll.attempt:
            yield f"{before.prompt.roll.attempt}!"
    elif roll.succeeded is False and verdict and not settled:
        yield verdict
    elif roll.succeeded is None and not settled and (number := re.search(r"rolls (\d+)", deed)):
        who = f"{name} rolls " * is_apps(shown, roll.side)
        yield who + number[1] + f": {verdict}" * (verdict not in ("", shown.view.allowance))


def _outcome(event: Event, shown: Presentation) -> Iterator[SpokenLine]:
    match event.kind:
        case "hit" | "critical":
            yield SpokenLine(f"{event.amount} damage" if event.amount else "No damage.")
        case "miss" if event.amount:
            yield SpokenLine(f"Grazed for {event.amount}")
        case "miss" if not event.target:
            yield SpokenLine(_after_colon(event.text) or event.text)
        case "miss" | "dodge":
            yield SpokenLine(CALLS[event.kind])
        case "fumble":
            yield SpokenLine("Fumble!", "fumble")
        case "move" if is_apps(shown, event.side):  # a player's own was told as it was made
            yield SpokenLine(f"{name_of(shown, event.piece)} moves")
        case "turn" if is_apps(shown, event.side):  # a player's is a cue, with what they can do
            yield SpokenLine(f"{name_of(shown, event.piece)}’s turn")
        case "objective":
            yield SpokenLine(event.text, event.text)
        case "out" | "note":
            yield SpokenLine(event.text.partition(": ")[0], event.text)


def _life(event: Event, before: Presentation, shown: Presentation) -> Iterator[SpokenLine]:
    had = {piece.id: piece.life for piece in before.pieces}
    for piece in shown.pieces:
        concerned = (event.amount or event.kind == "overrule") and piece.id == (event.target or event.piece)
        if concerned and not piece.out and piece.life != had[piece.id]:
            way = "down" if piece.life < had[piece.id] else "up"
            yield SpokenLine(f"{piece.name} is {way} to {piece.life}", f"life of {piece.id}", piece.life)


def _after_colon(text: str) -> str:
    """The log ends a roll's sentence with what it came to: "…rolls 3: a full hit." gives "full hit"."""
    _, colon, verdict = text.rpartition(": ")
    return verdict.removeprefix("a ").removesuffix(".") if colon else ""
