"""One match in play: it takes replies and gestures, lets the app answer in its turn, and publishes."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from dataclasses import replace
from random import Random

from companion.core.commands import (
    ChangeRoll,
    ConfirmMove,
    Drag,
    Drop,
    FinishArranging,
    Focus,
    Gesture,
    GoStraight,
    History,
    LeaveInPlace,
    PutBack,
    Reply,
    Request,
    TapTable,
)
from companion.core.play_scene import extent_of, scene_of
from companion.core.player_files import PlayerFiles
from companion.core.presentation import Presentation, focusable, notes_of, pieces_of, story_of
from companion.core.prompts import Prompt, measured_length, prompt_for
from companion.games.answers import Answer, Tapped
from companion.games.events import Event
from companion.games.questions import Choice, Finished, Roll
from companion.games.referee import OUT_OF_PLACE, Refused
from companion.geometry.grids import Cell
from companion.geometry.pose import Point
from companion.match.backends.mat import MatBackend
from companion.match.backends.open_table import OpenTable
from companion.match.backends.virtual import VirtualBackend
from companion.match.corrections import (
    Correction,
    RecentRoll,
    apply_correction,
    plan_correction,
    recent_rolls,
)
from companion.match.match import Match
from companion.match.photos import keep_photo
from companion.match.play import Play
from companion.match.unasked import apps_answer, unasked_answer
from companion.storage import bookmark
from companion.tracking.output import TrackerOutput

PACE_S = 1.1  # slow enough for the players to follow what the app does
MOST_PROMPTS = 256  # named between two answers; a carried toy makes a new one in every frame
MOVED_ON = "The game has moved on since then."


class Late(Refused):
    """A reply to a prompt that has gone, or a change to a match that has moved on."""


class Session:
    def __init__(
        self,
        match: Match,
        files: PlayerFiles,
        rng: Random,
        revisions: Iterator[int],
        *,
        can_film: bool,
        background: Executor | None,
    ) -> None:
        self.match, self.can_film = match, can_film
        self._files, self._rng, self._revisions, self._background = files, rng, revisions, background
        self._now_s = self._answered_s = 0.0
        self._focus: str | Cell | None = None
        self._named: dict[Prompt, int] = {}
        self._story = story_of(match)
        self._marked: bool | None = None
        self._held = False
        self.play = self._play(filmed=can_film)
        self._publish()

    @property
    def players_roll(self) -> bool:
        question = self.match.question
        return isinstance(question, Roll) and not self.play.board.by_app(question.side)

    def tick(self, now_s: float, camera: Callable[[], TrackerOutput]) -> None:
        self._now_s, play = now_s, self.play
        tracked = play.virtual.picture.latest() if play.virtual else camera()
        if tracked is not play.tracked:
            play.see(tracked, now_s)
            self._publish()
        if self._held:
            self._held, self._answered_s = False, now_s
        # After an undo nothing answers by itself, or the undo would never hold.
        due = now_s - self._answered_s >= PACE_S and not self.match.journal.can_redo
        if due and (answer := unasked_answer(play, self._files.settings, self._rng)):
            self._answer(answer)
            self._publish()

    def reply(self, revision: int, reply: Reply) -> None:
        """Raises Refused, and changes nothing, if it is late or the rules bar it."""
        if revision != self.presentation.prompt.revision:
            raise Late(MOVED_ON)
        play = self.play
        match reply:
            case PutBack(piece):
                play.put_back(piece)
            case GoStraight(piece):
                play.reroute(piece, ())
            case TapTable(point):
                self._tap(point)
            case Request.ACCEPT_BOARD:
                play.search(play.backend.accept)
            case Request.FIND_BOARD_AGAIN if not play.virtual:
                play.search(play.backend.start_again)
            case Request.FIND_BOARD_AGAIN | Request.WITHOUT_CAMERA:
                self.play = self._play(filmed=self.can_film and reply is Request.FIND_BOARD_AGAIN)
            case _:
                self._answer(self._meant_by(reply))
        self._publish()

    def gesture(self, gesture: Gesture) -> None:
        """Raises FileProblem if an undo or a redo cannot be read back."""
        match gesture:
            case Drag(piece, pose):
                self._focus = piece if piece in self.play.board.spots else self._focus
                self.play.drag(piece, pose)
            case Drop(piece):
                self.play.drop(piece)
            case Focus(piece):
                self._focus = piece
            case History():
                self.play.rewrite(self.match.undo if gesture is History.UNDO else self.match.redo)
                self._moved_on()
        self._publish()

    def hold(self) -> None:
        """Nothing answers by itself at the next tick. It lapses, so no screen can leave a match stuck."""
        self._held = True

    def recent_rolls(self) -> tuple[RecentRoll, ...]:
        """Newest first. Like the next two, it raises FileProblem if the match cannot be read back."""
        return recent_rolls(self.match)

    def preview_change(self, roll_id: int, values: tuple[int, ...]) -> Correction:
        """Changes nothing. Raises Refused if there is no such roll, or its dice cannot show these values."""
        return plan_correction(self.match, roll_id, values)

    def change_roll(self, change: ChangeRoll) -> None:
        """Raises Refused, and changes nothing, if it is late or could not have been previewed."""
        if change.previewed_at != self.match.revision:
            raise Late(MOVED_ON)
        self._moved_on(self.play.rewrite(lambda: apply_correction(self.match, change.roll_id, change.values)))
        self._publish()

    def _play(self, *, filmed: bool) -> Play:
        match, files = self.match, self._files

        def untouched() -> bool:
            return not (match.journal.can_undo or match.journal.can_redo)

        if not filmed:
            backend: MatBackend | OpenTable | VirtualBackend = VirtualBackend(
                match.lineup, match.view, self._background
            )
        elif match.game.mat:
            backend = MatBackend(files.table, match.lineup, match.view.grid)
        else:
            backend = OpenTable(files.table, untouched)
        return Play(match, backend, lambda: files.settings.auto_move)

    def _meant_by(self, reply: Answer | ConfirmMove | FinishArranging | LeaveInPlace | Request) -> Answer:
        situation = self.play.situation
        match reply:
            case ConfirmMove(overruled, length) if situation.move:
                return replace(situation.move.answer, overruled=overruled or length == 0, length=length)
            case FinishArranging(overruled) if situation.arrangement:
                return replace(situation.arrangement.answer, overruled=overruled)
            case LeaveInPlace(piece) if piece in situation.toys:
                return self.play.left_where_it_is(piece)
            case Request.ROLL_FOR_ME if isinstance(self.match.question, Roll):
                return apps_answer(self.play, self._rng)
            case Request.PLAY_ON if self.play.board.by_app(self.match.question.side):
                return apps_answer(self.play, self._rng)
            case ConfirmMove() | FinishArranging() | LeaveInPlace() | Request():
                raise Refused(OUT_OF_PLACE)
        return reply

    def _tap(self, point: Point) -> None:
        play, grid, question = self.play, self.match.view.grid, self.match.question
        cell = grid.cell_at(point) if grid and grid.cell_at(point) in grid else None
        if play.backend.search:
            play.search(lambda: play.backend.tap(point))
        elif cell and isinstance(question, Choice) and question.paints:
            self._answer(Tapped(cell))
        elif cell and play.situation.move:
            play.route_via(cell)
        else:
            self._focus = cell

    def _answer(self, answer: Answer) -> None:
        play = self.play
        events = play.answer(answer)
        keep_photo(self.match, play.tracked, play.backend.board_from_table, self._files.settings)
        self._moved_on(events)

    def _moved_on(self, news: tuple[Event, ...] = ()) -> None:
        self._story = story_of(self.match, news)
        self._answered_s, self._focus, self._named = self._now_s, None, {}

    def _publish(self) -> None:
        play, focus = self.play, self._focus
        finished = isinstance(self.match.question, Finished)
        if self._marked is not (not finished):
            self._marked = not finished
            bookmark.mark(self._files.folder, None if finished else self.match.journal.file.path)
        self.presentation: Presentation = Presentation(
            self._revised(prompt_for(play, focus)),
            scene_of(play, focus if isinstance(focus, str) else None, self._files.settings.units),
            extent_of(play),
            self._story,
            self.match.view,
            self.match.named_lineup.sides,
            pieces_of(play),
            focusable(play) - {focus},
            notes_of(play),
            measured_length(play),
            finished,
            play.situation.move if play.situation.move and play.situation.move.binding else None,
            not self.match.lineup.tape_only,
        )

    def _revised(self, prompt: Prompt) -> Prompt:
        """A prompt that comes back unchanged, as after a hand has passed, is the same question."""
        if prompt not in self._named:
            self._named = self._named if len(self._named) < MOST_PROMPTS else {}
            self._named[prompt] = next(self._revisions)
        return replace(prompt, revision=self._named[prompt])
