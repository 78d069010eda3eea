"""Scenery and props follow their markers, by answers that are given once a marker has settled."""

from dataclasses import dataclass, replace

from companion.games.answers import PropPlaced, SceneryLaid
from companion.games.view import Prop
from companion.geometry.footprint import Footprint, Placed
from companion.geometry.pose import Degrees, Inches, Point
from companion.match.play import Play
from companion.match.scenery_markers import (
    LEAST_SHIFT,
    PROP_MARKERS,
    RestingMarker,
    all_following,
    resting_markers,
)

SETTLED_S = 1.5  # so one that is held still for a moment has not been put down
LEAST_TURN: Degrees = 4.0
PROP_SLACK: Inches = 0.75
PUT_BACK_WITHIN: Inches = 6.0


@dataclass
class _Rest:
    marker: RestingMarker  # as it was when the rest began
    since_s: float
    fresh: bool  # it began after the players last said where things are, by an undo or with a finger
    on_a_toy: bool = False  # at any time in it, since a toy may be seen to leave before its load is


class Following:
    def __init__(self) -> None:
        self._rests: dict[int, _Rest] = {}
        self._places: dict[str, Point | None] = {}  # of the props, as last noticed
        self._found: set[str] = set()  # props whose markers are known to have been at those places

    def hold(self) -> None:
        """After an undo, a marker that has not moved again must not redo it."""
        for rest in self._rests.values():
            rest.fresh = False

    def answer(self, play: Play, now_s: float) -> SceneryLaid | PropPlaced | None:
        """Call it at every tick, and give what it returns."""
        view, undone = play.board.view, play.match.journal.can_redo
        if not (view.scenery or view.props):
            return None
        settled = self._settled(play, now_s)
        self._notice(view.props)
        if play.situation.move or not play.situation.settled:  # the move in hand is priced first
            return None
        heeded = {number: each for number, each in settled.items() if self._rests[number].fresh or not undone}
        layout = all_following(view.scenery or (), heeded)
        if view.scenery and layout != view.scenery and not play.match.refusal(SceneryLaid(layout)):
            return SceneryLaid(layout)
        loose = ((prop, heeded.get(PROP_MARKERS.get(prop.id, -1))) for prop in view.props if not prop.carrier)
        return next(
            filter(None, (self._placed(play, prop, marker) for prop, marker in loose if marker)), None
        )

    def _settled(self, play: Play, now_s: float) -> dict[int, RestingMarker]:
        """A hand that only hides a marker does not end its rest."""
        markers = resting_markers(play)
        for number, marker in markers.items():
            rest = self._rests.get(number)
            if rest is None or _apart(rest.marker, marker):
                self._rests[number] = _Rest(marker, now_s, bool(rest) or not play.match.journal.can_redo)
            if number in PROP_MARKERS.values():
                self._rests[number].on_a_toy |= _is_on_a_toy(play, marker)
        return {n: each for n, each in markers.items() if now_s - self._rests[n].since_s >= SETTLED_S}

    def _notice(self, props: tuple[Prop, ...]) -> None:
        """Once the game or a finger has moved a prop, its marker has to be brought to it."""
        for prop in props:
            place = None if prop.carrier else prop.point
            if self._places.setdefault(prop.id, place) != place:
                self._places[prop.id] = place
                self._found.discard(prop.id)
                if rest := self._rests.get(PROP_MARKERS.get(prop.id, -1)):
                    rest.fresh = False

    def _placed(self, play: Play, prop: Prop, marker: RestingMarker) -> PropPlaced | None:
        answer, rest = PropPlaced(prop.id, marker.pose.point), self._rests[marker.number]
        if rest.on_a_toy:
            return None
        off = prop.point.distance_to(answer.point) if prop.point else None
        if off is not None and off <= max(PROP_SLACK, 2 * marker.uncertainty):
            self._found.add(prop.id)
            return None
        brought = off is None or (rest.fresh and (off <= PUT_BACK_WITHIN or play.board.turn == 0))
        if not (brought or prop.id in self._found) or play.match.refusal(answer):
            return None
        self._places[prop.id], self._rests[marker.number] = answer.point, replace(rest, fresh=False)
        self._found.add(prop.id)
        return answer


def _apart(a: RestingMarker, b: RestingMarker) -> bool:
    return a.pose.distance_to(b.pose) > LEAST_SHIFT or abs(a.pose.turn_to(b.pose)) > LEAST_TURN


def _is_on_a_toy(play: Play, marker: RestingMarker) -> bool:
    """One that is out of the game counts too: it may have been carrying the prop when it fell."""
    point, board = Placed(Footprint(), marker.pose), play.board
    tracks = ((piece, play.tracks[piece.id]) for piece in board.view.pieces)
    toys = (board.placed(piece, track.pose) for piece, track in tracks if track.pose and track.settled)
    return any(toy.gap_to(point) <= marker.uncertainty for toy in toys)
