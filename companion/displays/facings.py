"""Which way each player looks across the board, so that lettering on it can be their way up.

The camera does not see people. But players sit behind their own figures as they set them out, and stay there.
"""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from companion.games.lineup import Side
from companion.games.view import View
from companion.geometry.pose import Degrees, mean_point
from companion.match.match import Match
from companion.storage.errors import FileProblem

MOST_ENTRIES = 200  # looked through for the first turn
LEAST_INCHES, LEAST_CELLS = 5.0, 2.5  # from the middle. Nearer, as on a starting grid, says nothing.


def opening_view(match: Match) -> View | None:
    """The view as the first turn began."""
    rules = match.referee.rules
    with suppress(FileProblem):  # the play screen says so
        for entry in islice(match.journal.as_recorded(), MOST_ENTRIES):
            if rules.standing(entry.position.state).turn:
                return rules.view(entry.position.state)
    return None


def facings_of(opening: View, sides: Sequence[Side]) -> dict[int, Degrees]:
    """A side is left out if there is no telling. The app's sides take the first player's."""
    points = defaultdict(list)
    for piece in opening.pieces:
        if piece.pose:
            points[piece.side].append(piece.pose.point)
    if not (camps := {side: mean_point(each) for side, each in points.items()}):
        return {}
    middle, least = mean_point(camps.values()), LEAST_CELLS if opening.grid else LEAST_INCHES
    facings = {
        side: camp.bearing_to(middle)
        for side, camp in sorted(camps.items())
        if camp.distance_to(middle) >= least and not sides[side].by_app
    }
    if opening.grid:  # people sit at a mat's edge
        facings = {side: round(facing / 90) % 4 * 90.0 for side, facing in facings.items()}
    apps = (number for number, side in enumerate(sides) if side.by_app)
    return facings | dict.fromkeys(apps, next(iter(facings.values()))) if facings else {}
