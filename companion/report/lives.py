"""Life over time."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from companion.games.view import View
from companion.match.history.replay import Replay


@dataclass(frozen=True)
class LifeChart:
    """It covers one race or battle, as what is repaired between races is no turn's doing."""

    title: str
    turns: int
    lives: dict[str, list[int]]  # each piece's at the start and as each turn ended, until its side conceded

    def total(self, pieces: Collection[str]) -> list[int]:
        return [sum(each) for each in zip(*(self.lives[piece] for piece in pieces), strict=True)]

    def line(self, lives: Sequence[int], top: int) -> str:
        """An SVG polyline's points, in a box 100 by 100."""
        return " ".join(f"{x:.2f},{y:.2f}" for x, y in self._points(lives, top))

    def area(self, lives: Sequence[int], top: int) -> str:
        """A polygon's, under the line."""
        return f"0,100 {self.line(lives, top)} {self._points(lives, top)[-1][0]:.2f},100"

    def _points(self, lives: Sequence[int], top: int) -> list[tuple[float, float]]:
        values = lives if self.turns else [*lives, *lives]
        return [
            (100 * n / max(self.turns, 1), 100 - 100 * life / max(top, 1)) for n, life in enumerate(values)
        ]


def life_charts(replay: Replay) -> list[LifeChart]:
    return [_charted(replay, part) for part in replay.parts()]


def _charted(replay: Replay, actions: range) -> LifeChart:
    turn_ends = {replay.actions[action].turn.number: action for action in actions}
    views = [replay.view(actions.start)]
    for turn in range(min(turn_ends) + 1, max(turn_ends) + 1):  # a turn may pass with nothing done
        views.append(replay.view(turn_ends[turn]) if turn in turn_ends else views[-1])
    lives: dict[str, list[int]] = {entrant.id: [] for entrant in replay.match.lineup.entrants}
    for view in views:
        for piece in view.pieces:
            lives[piece.id].append(max(piece.life, 0))
    for piece in views[-1].pieces:
        if piece.side in _sides_conceded(views[-1]):
            playing = [n for n, view in enumerate(views) if piece.side not in _sides_conceded(view)]
            del lives[piece.id][playing[-1] + 2 if playing else 0 :]
    return LifeChart(replay.actions[actions.start].turn.part, len(views) - 1, lives)


def _sides_conceded(view: View) -> set[int]:
    return {p.side for p in view.pieces if p.conceded} - {p.side for p in view.pieces if not p.out}
