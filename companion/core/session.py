"""One match in play: it takes replies and gestures, lets the app answer in its turn, and publishes."""

from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import replace
from random import Random

from companion.core.commands import (
    ChangeRoll,
    Drag,
    Drop,
    FocusPiece,
    Gesture,
    GoStraight,
    History,
    PickOption,
    PutBack,
    Reply,
    Request,
    TapTable,
)
from companion.core.play_scene import extent_of, scene_of
from companion.core.player_files import PlayerFiles
from companion.core.presentation import Presentation, focusable, notes_of, pieces_of, story_of
from companion.core.prompts import Prompt, measured_length, prompt_for
from companion.core.replies import meant_by
from companion.games.answers import Tapped
from companion.games.events import Event
from companion.games.questions import Choice, Finished, Roll
from companion.games.referee import Refused
from companion.geometry.grids import Cell
from companion.geometry.pose import Point
from companion.match.backends.backend import TableBackend
from companion.match.backends.mat import MatBackend
from companion.match.backends.open_table import OpenTable
from companion.match.backends.tape import TapeBackend
from companion.match.backends.virtual import VirtualBackend
from companion.match.flow.decision import Decision
from companion.match.flow.flow import MatchFlow
from companion.match.history.corrections import (
    Correction,
    RecentRoll,
    apply_correction,
    plan_correction,
    recent_rolls,
)
from companion.match.match import Match
from companion.match.play import Play
from companion.match.scenery_markers import PROP_MARKERS
from companion.storage import bookmark
from companion.tracking.output import TrackerOutput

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
        self._focus: str | Cell | None = None
        self._named: dict[Prompt, int] = {}
        self._story = story_of(match)
        self._marked: bool | None = None
        self._held = self._looking_for_markers = False
        self._settings = files.settings
        self._flow = MatchFlow(self._play(filmed=can_film), lambda: files.settings, rng)
        self._publish()

    @property
    def play(self) -> Play:
        return self._flow.play

    @property
    def wants_camera(self) -> bool:
        return not (self.play.virtual or self.match.lineup.tape_only)

    @property
    def wants_markers(self) -> bool:
        """Whether the camera should also look for the markers of scenery and props."""
        view = self.play.board.view
        marked = any(each.marker is not None for each in view.scenery or ())
        return self._looking_for_markers or marked or any(prop.id in PROP_MARKERS for prop in view.props)

    @property
    def decision(self) -> Decision:
        return self._flow.decision

    @property
    def players_roll(self) -> Roll | None:
        """The roll that the players' own die is wanted for, if any."""
        roll = self.presentation.prompt.roll
        return None if roll is None or self._flow.rolling_on or self.play.board.by_app(roll.side) else roll

    def tick(self, now_s: float, filmed: TrackerOutput | None) -> None:
        """`filmed` is the cameras' latest output, if it `wants_camera`."""
        play, held, self._held = self.play, self._held, False
        if self._files.settings != self._settings:
            self._follow_settings()
        tracked = play.virtual.picture.latest() if play.virtual else filmed
        if tracked and tracked is not play.tracked:
            play.see(tracked, now_s)
            self._publish()
        if self._flow.tick(now_s, held=held):
            self._publish()

    def reply(self, revision: int, reply: Reply) -> None:
        """Raises Refused, and changes nothing, if it is late or the rules bar it."""
        if revision != self.presentation.prompt.revision:
            raise Late(MOVED_ON)
        self._flow.stop_rolling()
        try:
            self._take(reply)
        finally:
            self._publish()

    def gesture(self, gesture: Gesture) -> None:
        """Raises FileProblem if an undo or a redo cannot be read back."""
        self._flow.stop_rolling()
        try:
            self._follow(gesture)
        finally:
            self._publish()

    def hold(self) -> None:
        """Stops automatic answers for one tick only, so that no screen can leave a match stuck."""
        self._held = True

    def look_for_markers(self) -> None:
        """Has the camera look for scenery's markers, though no scenery has been outlined yet."""
        self._looking_for_markers = True

    def leave(self) -> None:
        self._flow.time_limit.save()

    def recent_rolls(self) -> tuple[RecentRoll, ...]:
        """Newest first. Raises FileProblem if the match cannot be read back, as do the next two methods."""
        return recent_rolls(self.match)

    def preview_change(self, roll_id: int, values: tuple[int, ...]) -> Correction:
        """Changes nothing. Raises Refused if there is no such roll, or its dice cannot show these values."""
        return plan_correction(self.match, roll_id, values)

    def change_roll(self, change: ChangeRoll) -> None:
        """Raises Refused, and changes nothing, if it is late or could not have been previewed."""
        if change.previewed_at != self.match.revision:
            raise Late(MOVED_ON)
        news = self.play.rewrite(lambda: apply_correction(self.match, change.roll_id, change.values))
        self._flow.stop_rolling()
        self._flow.exchanges = ()
        self._flow.take_the_obvious()
        self._publish(news)

    def _play(self, *, filmed: bool) -> Play:
        match, files = self.match, self._files

        def untouched() -> bool:
            return not (match.journal.can_undo or match.journal.can_redo)

        if match.lineup.tape_only:
            backend: TableBackend = TapeBackend()
        elif not filmed:
            backend = VirtualBackend(
                match.lineup, match.view, self._background, match.game.look, lambda: files.settings.seat
            )
        elif match.game.mat:
            backend = MatBackend(files.table, match.lineup, match.view.grid)
        else:
            backend = OpenTable(files.table, untouched)
        return Play(match, backend, lambda: files.settings.auto_move)

    def _follow_settings(self) -> None:
        settings = self._settings = self._files.settings
        if settings.units != self.match.units:
            self.play.rewrite(lambda: self.match.use_units(settings.units))
        self._publish()

    def _take(self, reply: Reply) -> None:
        play, flow = self.play, self._flow
        match reply:
            case PutBack(piece):
                play.put_back(piece)
            case GoStraight(piece):
                play.reroute(piece, ())
            case TapTable(point):
                self._tap(point)
            case PickOption(key):
                flow.pick(key)
                self._focus = None
            case Request.ACCEPT_BOARD:
                play.search(play.backend.accept)
            case Request.FIND_BOARD_AGAIN if not play.virtual:
                play.search(play.backend.start_again)
            case Request.FIND_BOARD_AGAIN | Request.WITHOUT_CAMERA:
                flow.play = self._play(filmed=self.can_film and reply is Request.FIND_BOARD_AGAIN)
            case _:
                flow.answer(meant_by(reply, play, flow.decision, self._rng))
                if reply is Request.ROLL_THEM_ALL:
                    flow.roll_on()

    def _follow(self, gesture: Gesture) -> None:
        match gesture:
            case Drag(piece, pose):
                self._focus = piece if piece in self.play.board.spots else self._focus
                self.play.drag(piece, pose)
            case Drop(piece):
                self.play.drop(piece)
            case FocusPiece(piece):
                self._focus = piece
                self._flow.aim_at(piece)
            case History.UNDO:
                self._flow.undo()
            case History.REDO:
                self._flow.redo()

    def _tap(self, point: Point) -> None:
        play, grid, question = self.play, self.match.view.grid, self.match.question
        cell = grid.cell_at(point) if grid and grid.cell_at(point) in grid else None
        if play.backend.search:
            play.search(lambda: play.backend.tap(point))
        elif cell and isinstance(question, Choice) and question.paints:
            self._flow.answer(Tapped(cell))
        elif cell and play.situation.move:
            play.route_via(cell)
        else:
            self._focus = cell

    def _publish(self, earlier_news: tuple[Event, ...] = ()) -> None:
        play, flow = self.play, self._flow
        if self._story.number != self.match.revision:
            self._story = story_of(self.match, (*earlier_news, *flow.take_news()), flow.exchanges)
            self._focus, self._named = None, {}
        flow.reconsider()
        decision, focus, move = flow.decision, self._focus, play.situation.move
        finished = isinstance(self.match.question, Finished)
        if self._marked is not (not finished):
            self._marked = not finished
            bookmark.mark(self._files.folder, None if finished else self.match.journal.file.path)
        prompt = replace(prompt_for(play, decision, focus), rolling_on=flow.rolling_on)
        selected = focus if isinstance(focus, str) else prompt.target
        self.presentation: Presentation = Presentation(
            self._revised(prompt),
            scene_of(
                play, selected, self._files.settings.units, decision.board if decision.after_move else None
            ),
            extent_of(play),
            self._story,
            decision.board.view,
            self.match.named_lineup.sides,
            pieces_of(play, decision.board.view),
            focusable(decision) - {focus},
            notes_of(play, flow.bumped),
            measured_length(play),
            finished,
            move if move and move.binding else None,
            not self.match.lineup.tape_only,
            "" if finished else flow.time_limit.left,
        )

    def _revised(self, prompt: Prompt) -> Prompt:
        """A prompt that comes back unchanged, as after a hand has passed, is the same question."""
        if prompt not in self._named:
            self._named = self._named if len(self._named) < MOST_PROMPTS else {}
            self._named[prompt] = next(self._revisions)
        return replace(prompt, revision=self._named[prompt])
