"""A match under a real camera."""

from collections.abc import Mapping

from companion.games.view import Piece
from companion.geometry.pose import Degrees, Inches, Pose, Transform
from companion.geometry.snapshot import TableSnapshot
from companion.geometry.table import Table
from companion.match.match import Match
from companion.match.stages.stage import Search, Stage
from companion.tracking.sight import Watcher

SAME_FACING: Degrees = 20.0


class CameraStage(Stage):
    """The camera's table has an origin of its own, which changes whenever the app starts.

    A new match on an open table simply adopts it. A resumed one is found from its toys: all at once if
    they still stand as they did, or else from the first one put back.
    """

    follows_toys_unfixed = True

    def __init__(self, match: Match, table: Table, watcher: Watcher) -> None:
        self.table = table
        self.watcher = watcher
        self._match = match
        self._toys = {toy.id: toy for toy in table.toys}
        untouched = not (match.journal.can_undo or match.journal.can_redo)
        self.fixed: Transform | None = Transform() if untouched and not match.view.grid else None
        self.first: Piece | None = None  # the toy that the board follows until it is fixed
        self._following: Transform | None = None
        self._by_hand = False

    def board_from_table(self, snapshot: TableSnapshot) -> Transform | None:
        if self.fixed is None:
            self._look_for_toys(snapshot)
        return self.fixed or self._following

    @property
    def search(self) -> Search | None:
        if self.fixed:
            return None
        if self.first is None:
            why = "Put any one of the figures down, in view of the camera."
            return Search("Set the table out again", why, skip="Play without finding them")
        why = "Slide and turn it until the other outlines fit on your table. Then the rest go on theirs."
        return Search(f"Place {self.first.name}", why, self.first.side, accept="It stands here")

    def fix(self) -> None:
        """The first toy stands where the players want it. With none in sight, the board lies as it falls."""
        self.fixed, self.first = self._following or Transform(), None

    def start_again(self) -> None:
        """The players want the board somewhere else, so the toys as they stand must not settle it."""
        self.fixed, self._by_hand = None, True

    def _look_for_toys(self, snapshot: TableSnapshot) -> None:
        pieces, found, places = {piece.id: piece for piece in self._match.view.pieces}, {}, {}
        resting = {}
        for piece in pieces.values():
            shape = self._toys[piece.id].shape_in(piece.mode) if piece.id in self._toys else None
            reading = snapshot.readings.get(shape.marker) if shape else None
            if piece.placed and shape and reading and reading.seen and not reading.fallen:
                found[piece.id], places[piece.id] = shape.placed(reading.pose).pose, piece.placed.pose
                if reading.at_rest and not self._by_hand:
                    resting[piece.id] = found[piece.id]
        self.fixed = standing_as_before(resting, places, self._match.view.put_back_within)
        if self.fixed:
            self.first = None
        elif self.first is None or self.first.id not in found:
            self.first = pieces[next(iter(found))] if found else self.first
        if self.first and self.first.id in found:
            self._following = Transform.carrying(found[self.first.id], places[self.first.id])


def standing_as_before(
    toys: Mapping[str, Pose], places: Mapping[str, Pose], within: Inches
) -> Transform | None:
    """How the board lies, if most of the toys, and at least two, stand in their places."""
    kept = list(toys)
    while len(kept) >= 2 and 2 * len(kept) > len(toys):
        fit = Transform.fitting([toys[p].point for p in kept], [places[p].point for p in kept])
        misses = {piece: fit.pose(toys[piece]).distance_to(places[piece]) for piece in kept}
        if max(misses.values()) < within:
            # Any two toys the right distance apart would fit, so they must also face as they did.
            facing = sum(abs(fit.pose(toys[p]).turn_to(places[p])) < SAME_FACING for p in kept)
            return fit if facing >= 2 else None
        kept.remove(max(misses, key=misses.__getitem__))
    return None
