"""The words for a move: what it did to the battle or the race, and not how long it was."""

from collections.abc import Mapping, Sequence

from companion.games.view import View
from companion.games.wording import listed
from companion.match.history.replay import Replay, Told
from companion.report.phrases import Variety

DECIDED = 0.5  # a move is toward or away from an enemy if this share of it is
CLOSE_BEHIND = 2  # cells


class Manoeuvres:
    def __init__(self, replay: Replay, names: Mapping[str, str]) -> None:
        self._replay, self._names, self._any = replay, names, Variety()

    def telling(self, piece: str, run: Sequence[Told], next_target: str | None) -> str:
        """The words for a run of moves. Empty if nothing came of them that is worth telling."""
        before, after = max(run[0].action - 1, 0), run[-1].action
        if piece in self._replay.to_go(before):
            words = self._in_a_race(piece, self._replay.to_go(before), self._replay.to_go(after))
        elif length := sum(told.event.measured or 0 for told in run):
            views = self._replay.view(before), self._replay.view(after)
            words = self._in_a_battle(piece, *views, length=length, next_target=next_target)
        else:
            words = ""
        if harm := sum(told.event.amount or 0 for told in run):
            return f"{words or 'ploughs on'} at a cost of {harm} damage"
        return words

    def aimless(self, piece: str, run: Sequence[Told]) -> str:
        """For a turn with nothing else in it."""
        if piece in self._replay.to_go(run[0].action):
            return self._any("races on", "keeps up the chase", "pushes on")
        if all(told.event.measured == 0 for told in run):
            return self._any("swings round", "turns on the spot")
        return self._any("takes up a new position", "looks for an opening", "shifts position")

    def _in_a_battle(
        self, piece: str, before: View, after: View, length: float, next_target: str | None
    ) -> str:
        was, now = _gaps(before, piece), _gaps(after, piece)
        if any(each.route_left for each in after.pieces):  # it is caught on the way
            return self._any("breaks cover", "makes a run for it") if was else ""
        if not now or was.keys() != now.keys():
            return ""
        enemy = next_target if next_target in now else min(now, key=now.__getitem__)
        if was[enemy] - now[enemy] >= DECIDED * length:
            if enemy == next_target:
                return self._any("closes in", "charges in", "presses forward")
            verb = self._any("closes in on", "advances on", "bears down on", "heads for")
            return f"{verb} {self._names[enemy]}"
        if min(now.values()) - min(was.values()) >= DECIDED * length:
            return self._any("falls back", "gives ground", "backs off")
        return ""

    def _in_a_race(self, piece: str, was: Mapping[str, float], now: Mapping[str, float]) -> str:
        rivals = sorted((each for each in now if each != piece and each in was), key=now.__getitem__)
        if piece not in now or not rivals or now[piece] >= was[piece]:
            return ""
        ahead = [rival for rival in rivals if now[rival] <= now[piece]]
        passed = [self._names[r] for r in rivals if was[r] < was[piece] and r not in ahead]
        past = f"{self._any('sweeps', 'roars', 'slips')} past {listed(passed)}" if passed else ""
        if not now[piece]:  # the game tells of the finish itself
            return past
        if not ahead and passed:
            return f"{past} to the front"
        if not ahead:
            if all(was[piece] < was[rival] for rival in rivals):
                return self._any("pulls further ahead", "stretches the lead")
            return self._any("surges to the front", "noses in front")
        gap, name = now[piece] - now[ahead[-1]], self._names[ahead[-1]]
        if passed or gap > CLOSE_BEHIND or not now[ahead[-1]]:
            return past
        return (
            self._any(f"closes up behind {name}", f"is hard on {name}’s tail")
            if gap
            else f"draws level with {name}"
        )


def _gaps(view: View, piece: str) -> dict[str, float]:
    """From its centre to that of each enemy that is still standing."""
    mover = next(each for each in view.pieces if each.id == piece)
    enemies = (each for each in view.pieces if each.side != mover.side and not each.out)
    return {each.id: mover.pose.distance_to(each.pose) for each in enemies if mover.pose and each.pose}
