"""Keeps play going with few taps: it gives the answers that are implied, obvious or the app's own."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from companion.games.answers import Answer, Chose, Modified, Moved, TimeUp
from companion.games.events import Event
from companion.games.questions import Roll
from companion.match.dice.app_die import roll_dice
from companion.match.flow.aims import Aims, roll_for_option
from companion.match.flow.bumps import bumps
from companion.match.flow.decision import Decision, decision_of
from companion.match.flow.exchanges import MOST_EXCHANGES, Exchange
from companion.match.flow.finished_moves import Pause, finished_move, move_that_ends_the_turn
from companion.match.flow.scenery_following import Following
from companion.match.flow.time_limit import TimeLimit
from companion.match.flow.unasked import obvious_answer, unasked_answer
from companion.match.flow.undoing import redo_action, undo_action
from companion.match.history.photos import keep_photo
from companion.match.play import Play
from companion.match.toys.modes import option_for_mode
from companion.storage.errors import FileProblem
from companion.storage.settings import Settings

PACE_S = 1.1  # slow enough for the players to follow what the app does
VOLLEY_PACE_S = 0.7
EVENTS_RECALLED = 100  # on resuming, to learn who was firing at whom


class MatchFlow:
    def __init__(self, play: Play, settings: Callable[[], Settings], rng: Random) -> None:
        self.play, self._settings, self._rng = play, settings, rng
        self.bumped: tuple[str, ...] = ()  # taken where they stand since the last answer
        self.exchanges: tuple[Exchange, ...] = ()  # the latest, since the match was opened or rewritten
        self.time_limit = TimeLimit(play.match)
        self._aims, self._pause, self._following = Aims(()), Pause(), Following()
        with suppress(FileProblem):
            self._aims = Aims(play.match.recent_events(EVENTS_RECALLED))
        self._now_s = self._answered_s = 0.0
        self._rolling_turn: int | None = None
        self._news: list[Event] = []
        self._markers_heeded: dict[str, int | None] = {}
        self.reconsider()

    @property
    def rolling_on(self) -> bool:
        return self._rolling_turn is not None

    def reconsider(self) -> None:
        """Brings `decision` up to date. Call it after anything has changed."""
        if self._pause.follow(self.play, self._now_s):
            self._aims.start_afresh()
        self._basis = paused, relaxed = self._pause.is_long(self._now_s), self._settings().relaxed
        self.decision: Decision = decision_of(self.play, self._aims, paused=paused, relaxed=relaxed)
        board, aim = self.decision.board, self.decision.aim
        same_thing = isinstance(board.question, Roll) or (aim and aim.picked)
        if not (same_thing and board.turn == self._rolling_turn):
            self._rolling_turn = None

    def take_news(self) -> tuple[Event, ...]:
        news, self._news = tuple(self._news), []
        return news

    def tick(self, now_s: float, *, held: bool) -> bool:
        """Returns whether anything has changed. While `held`, no answer is given automatically."""
        self._now_s, revision = now_s, self.play.match.revision
        minute_passed = self.time_limit.tick(now_s, running=self.play.board.turn > 0)
        if held:
            self._answered_s = now_s
            self._pause.hold(now_s)
        else:
            self._answer_unasked()
        stale = self._basis != (self._pause.is_long(now_s), self._settings().relaxed)
        return stale or minute_passed or self.play.match.revision != revision

    def answer(self, answer: Answer) -> None:
        """Raises Refused if the rules bar it."""
        answers = self.decision.spelt_out(answer)
        named = {each.key for each in answers if isinstance(each, Chose | Modified)}
        for option in (each for each in self.decision.options if each.key in named):
            self._aims.pick(self.decision.board, option)
        for each in answers:
            self._give(each)
        self.take_the_obvious()

    def pick(self, key: str) -> None:
        """Aims the next roll at an option. With auto-roll, or if it needs more, it is chosen at once."""
        option = next((each for each in self.decision.options if each.key == key), None)
        if option and roll_for_option(self.decision.board, option) and not self._settings().auto_roll:
            self._aims.pick(self.decision.board, option)
        else:
            self.answer(Chose(key))

    def aim_at(self, piece: str) -> None:
        options = (each for each in self.decision.options if each.target == piece and not each.barred)
        if option := next(options, None):
            self._aims.pick(self.decision.board, option)

    def roll_on(self) -> None:
        """Starts "Roll them all". Call it right after the first roll, before `decision` has moved on."""
        self._rolling_turn = self.decision.board.turn

    def stop_rolling(self) -> None:
        self._rolling_turn = None

    def take_the_obvious(self) -> None:
        while answer := obvious_answer(self.play, self._settings()):
            self._give(answer)

    def undo(self) -> None:
        """A move in hand is the latest action. It is counted first, so that it can be redone."""
        play = self.play
        self._following.hold()
        self.exchanges = ()
        if move := finished_move(play):
            play.answer(move)
        if option := play.rewrite(lambda: undo_action(play.match, skip_obvious=self._settings().auto_dodge)):
            self._aims.pick(play.board, option)

    def redo(self) -> None:
        self.play.rewrite(lambda: redo_action(self.play.match, skip_obvious=self._settings().auto_dodge))

    def _answer_unasked(self) -> None:
        play, settings = self.play, self._settings()
        if move := move_that_ends_the_turn(play, paused=self._pause.is_long(self._now_s)):
            self.answer(move)
        elif bump := self._settled_bump():
            bumped = self.bumped
            self._give(bump)
            self.bumped = (*(piece for piece in bumped if piece != bump.piece), bump.piece)
        elif followed := self._following.answer(play, self._now_s):
            self._give(followed)
        elif not play.match.journal.can_redo:  # or an undo would never hold
            if self.time_limit.is_up and not play.match.refusal(TimeUp()):
                self._give(TimeUp())
            elif answer := obvious_answer(play, settings) or self._mode_seen() or self._paced_answer():
                self.answer(answer)

    def _settled_bump(self) -> Moved | None:
        play = self.play
        bumped = (stray.piece.id for stray in (bumps(play) if self._settings().relaxed else ()))
        return next((play.left_where_it_is(p) for p in bumped if play.tracks[p].settled), None)

    def _mode_seen(self) -> Chose | None:
        """The choice that starts a toy in the mode that it shows. It is made once, so a tap can undo it."""
        play = self.play
        for piece in () if play.backend.search else play.board.spots:
            marker = play.tracks[piece].marker
            if marker is not None and marker != self._markers_heeded.get(piece):
                self._markers_heeded[piece] = marker
                if piece in play.situation.in_other_mode:
                    return option_for_mode(play.board, play.toys[piece], marker)
        return None

    def _paced_answer(self) -> Answer | None:
        waited_s = self._now_s - self._answered_s
        if self.rolling_on and self.decision.roll:
            return roll_dice(self.decision.roll, self._rng) if waited_s >= VOLLEY_PACE_S else None
        return unasked_answer(self.play, self._settings(), self._rng) if waited_s >= PACE_S else None

    def _give(self, answer: Answer) -> None:
        play = self.play
        asked, pieces = play.match.question, play.board.view.pieces
        events = play.answer(answer)
        self._news += events
        latest = Exchange(play.match.revision, asked, answer, events, pieces)
        self.exchanges = (*self.exchanges, latest)[-MOST_EXCHANGES:]
        keep_photo(play.match, play.tracked, play.backend.board_from_table, self._settings())
        self._answered_s, self.bumped = self._now_s, ()
