"""Everything that people see or hear of a match at one moment. Screens read this, and nothing behind it."""

from dataclasses import dataclass, replace
from itertools import accumulate

from companion.core.prompts import Prompt
from companion.core.scene import Scene
from companion.games.events import Event
from companion.games.lineup import Side
from companion.games.view import Piece, View
from companion.geometry.pose import Inches, Point
from companion.geometry.snapshot import Advice
from companion.match.colours import Palette, palette_of
from companion.match.flow.decision import Decision
from companion.match.flow.exchanges import Exchange
from companion.match.match import Match
from companion.match.play import Play
from companion.match.scenery_markers import MARKER_NAMES
from companion.match.toys.situation import MoveInHand
from companion.storage.errors import FileProblem

LOG_LINES = 5
LATEST_CHARACTERS = 130  # more would cover the table, and the log has it all


@dataclass(frozen=True)
class Story:
    """It changes only with an answer, an undo or a redo."""

    number: int = 0  # the match's revision
    news: tuple[Event, ...] = ()  # what has just happened, to be announced once
    log: tuple[Event, ...] = ()  # newest first
    latest: str = ""
    can_undo: bool = False
    can_redo: bool = False
    exchanges: tuple[Exchange, ...] = ()  # oldest first. Undo, redo and opening a match add none.


@dataclass(frozen=True, eq=False)
class Presentation:
    prompt: Prompt
    scene: Scene
    extent: tuple[Point, ...]  # of the board, for a screen to fit in
    story: Story
    view: View
    sides: tuple[Side, ...]
    pieces: tuple[Piece, ...]  # for their cards
    focusable: frozenset[str]  # pieces that a tap would bring forward
    notes: tuple[tuple[str, str], ...]  # an icon and a message for each trouble
    move_length: Inches | None
    finished: bool
    move: MoveInHand | None = None  # the one in hand, if it is more than a nudge
    has_table: bool = True  # False with only a tape: there is no scene to draw
    time_left: str = ""  # "12 min left", where the match has a time limit

    @property
    def palette(self) -> Palette:
        return palette_of(self.sides)


def story_of(match: Match, news: tuple[Event, ...] = (), exchanges: tuple[Exchange, ...] = ()) -> Story:
    try:
        log = tuple(match.recent_events(LOG_LINES))
    except FileProblem:  # a note says so as soon as an answer cannot be saved
        log = tuple(reversed(match.entry.events))
    # A roll's result stays in sight while the next roll is asked for.
    events = [event for event in news or match.entry.events or log[:1] if event.kind != "turn"]
    # So does the result of a roll that has confirmed a move.
    texts = (event.text for event in [each for each in events if each.kind != "move"] or events)
    told = list(accumulate(texts, lambda a, b: f"{a} {b}"))
    latest = "".join([text for text in told if len(text) <= LATEST_CHARACTERS][-1:] or told[:1])
    return Story(match.revision, news, log, latest, match.journal.can_undo, match.journal.can_redo, exchanges)


def pieces_of(play: Play, view: View) -> tuple[Piece, ...]:
    """Their cards say so when a working camera has lost sight of a toy."""
    hidden = play.situation.unseen & play.toys.keys() if play.filming and not play.backend.search else set()
    return tuple(
        replace(piece, tags=("Out of sight", *piece.tags)) if piece.id in hidden else piece
        for piece in view.pieces
    )


def focusable(decision: Decision) -> frozenset[str]:
    return frozenset(
        {*decision.board.spots, *(option.target for option in decision.options if option.target)}
    )


def notes_of(play: Play, bumped: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    tracked, problem = play.tracked, play.match.journal.problem
    notes = [("content-save-off", f"Not saved: {problem.mistakes[0]} Play can go on.")] if problem else []
    if names := [play.board.pieces[piece].name for piece in bumped]:
        notes.append(("hand-wave", f"Bumped, and measured from the new place: {', '.join(names)}."))
    notes += [("swap-horizontal", _in_other_mode(play, piece)) for piece in play.situation.in_other_mode[:1]]
    if tracked.trouble:
        return (*notes, ("webcam-off", f"{tracked.trouble} Meanwhile, drag the pieces."))
    worst = sorted(filter(_matters, tracked.snapshot.advice), key=lambda advice: not advice.blocking)[:1]
    return (*notes, *(("webcam", advice.message) for advice in worst))


def _matters(advice: Advice) -> bool:
    """A relic is meant to be lifted and tipped, and scenery keeps its outline whatever its marker does."""
    return not (advice.kind == "fallen" and MARKER_NAMES.keys() >= set(advice.markers))


def _in_other_mode(play: Play, piece_id: str) -> str:
    piece, roster = play.board.pieces[piece_id], play.match.game.roster
    modes = roster.modes if roster else ()
    labels = {play.toys[piece_id].shape_in(mode.key).marker: f"a {mode.label.lower()}" for mode in modes}
    seen, wanted = play.tracks[piece_id].marker, play.toys[piece_id].shape_in(play.board.mode(piece)).marker
    if seen is None or not {seen, wanted} <= labels.keys():
        return f"The camera sees {piece.name} in another mode than the game has it in."
    return f"{piece.name} should stand as {labels[wanted]}, but the camera sees {labels[seen]}."
