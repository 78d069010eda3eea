"""The match as a story: a passage for each turn, with the turning points marked."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from companion.games.events import Event
from companion.games.wording import listed
from companion.match.history.replay import Replay, Told, Turn
from companion.report.attacks import Attack, attacks_of
from companion.report.honours import honours_of
from companion.report.lives import life_charts
from companion.report.passages import Narrator

WAITING = ("bide their time", "look for an opening", "wait for their moment")
RACING_ON = ("race on", "keep up the chase")


@dataclass(frozen=True)
class Passage:
    """A turn, or a spell of setting up."""

    turn: Turn
    text: str
    turning_points: tuple[str, ...]  # "First blood"
    story: tuple[Told, ...]
    lull: bool = False  # its piece only moved about, or not even that

    @property
    def events(self) -> list[Event]:
        return [told.event for told in self.story if told.event.kind != "turn"]


def passages_of(replay: Replay) -> list[Passage]:
    attacks = attacks_of(replay)
    narrator, points = Narrator(replay, attacks), defaultdict(list)
    for turn, title in _turning_points(replay, attacks):
        points[turn].append(title)
    tide = _turn_of_the_tide(replay)
    passages = []
    for turn, group in groupby(replay.story, key=lambda told: told.turn):
        story = tuple(group)
        text, lull = narrator.tell(story, over=story[-1] is not replay.story[-1])
        if tide and turn.opening and turn.number == tide[0]:
            text = f"{text} That puts {tide[1]} ahead for good.".lstrip()
            points[turn].append("The tide turns")
        passages.append(Passage(turn, text, tuple(dict.fromkeys(points[turn])), story, lull))
    return passages


def paragraphs(passages: Sequence[Passage], replay: Replay) -> list[list[Passage]]:
    """A turning point stands alone, and the turns between two run together."""
    told = _lulls_cut_short([passage for passage in passages if passage.text], replay)
    return [
        list(run) for _, run in groupby(told, key=lambda each: each.turn if each.turning_points else None)
    ]


def _lulls_cut_short(passages: Sequence[Passage], replay: Replay) -> Iterator[Passage]:
    names = {entrant.id: entrant.name for entrant in replay.match.named_lineup.entrants}
    for lull, group in groupby(passages, key=lambda each: each.lull and not each.turning_points):
        first, *_ = run = list(group)
        idle = list(dict.fromkeys(each.turn.piece for each in run if each.turn.piece))
        if not lull or len(idle) == 1:
            yield from run
            continue
        doings = RACING_ON if replay.to_go(first.story[0].action) else WAITING
        yield replace(
            first, text=f"{listed([names[p] for p in idle])} {doings[first.turn.round % len(doings)]}."
        )


def _turning_points(replay: Replay, attacks: Sequence[Attack]) -> Iterator[tuple[Turn, str]]:
    if first := next((attack for attack in attacks if attack.damage and not attack.friendly), None):
        yield first.told.turn, "First blood"
    for honour in honours_of(replay):
        if honour.moment and len(honour.holders) == 1:
            yield honour.moment.told.turn, honour.title
    for told in replay.story:
        if told.event.kind == "out":
            yield told.turn, "Knock-out"
    if replay.match.ending and replay.story:
        yield replay.story[-1].turn, "The end"


def _turn_of_the_tide(replay: Replay) -> tuple[int, str] | None:
    """The turn on which a winner who had been behind took the lead in life for good, and who that was."""
    match, lineup = replay.match, replay.match.named_lineup
    if (
        not match.ending
        or (winner := match.ending.winner) is None
        or match.game.solo
        or len(replay.parts()) > 1
        or any(told.event.kind == "objective" for told in replay.story)  # then life is not the score
    ):
        return None
    sides, (chart,) = range(len(lineup.sides)), life_charts(replay)
    totals = [chart.total([e.id for e in lineup.entrants if e.side == side]) for side in sides]
    ours = totals.pop(winner)
    leads = [life - max(theirs) for life, *theirs in zip(ours, *totals, strict=False)]
    if len(leads) < len(ours) or min(leads) >= 0:  # a side conceded long before the end, or it never trailed
        return None
    turn = max(number for number, lead in enumerate(leads) if lead <= 0) + 1
    return (turn, lineup.sides[winner].name) if turn < len(leads) - 1 else None
