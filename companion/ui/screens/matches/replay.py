"""Looking back over a match, by action or by turn."""

from collections.abc import Callable, Iterator

from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.properties import BooleanProperty, ColorProperty, NumericProperty, ObjectProperty
from kivy.uix.widget import Widget

from companion.core.scene import Scene
from companion.games.answers import Arranged, Moved, PropPlaced, SceneryLaid
from companion.geometry.pose import Point
from companion.match.history.replay import Replay, Turn
from companion.match.match import Match
from companion.report.page import battle_report, report_name
from companion.report.story import passages_of
from companion.storage.errors import FileProblem
from companion.ui import theme
from companion.ui.layouts import load_layout
from companion.ui.screens.matches.pictures import PhotoView, extent_of_view, photo_texture
from companion.ui.screens.matches.records import Counting
from companion.ui.screens.play.card_layout import large_strip
from companion.ui.screens.play.cards import PieceCard
from companion.ui.shell import Screen, Shell
from companion.ui.widgets.basics import Tappable, Text

PACE_S = 1.2
MARGIN_INCHES = 8
LOG_LINES = 12
UNREADABLE = "That cannot be read back"


class Scrubber(Widget):
    value = NumericProperty(0)
    most = NumericProperty(1)
    moved = ObjectProperty()

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if not self.collide_point(*touch.pos):
            return False
        touch.grab(self)
        self._follow(touch)
        return True

    def on_touch_move(self, touch: MotionEvent) -> bool:
        if touch.grab_current is not self:
            return False
        self._follow(touch)
        return True

    def _follow(self, touch: MotionEvent) -> None:
        inset = dp(theme.MARGIN)
        self.moved(round((touch.x - self.x - inset) / max(self.width - 2 * inset, 1) * self.most))


class TappablePhoto(Tappable, PhotoView):
    pass


class ReplayScreen(Screen):
    action = NumericProperty(0)
    last = NumericProperty(0)
    running = BooleanProperty(False)
    enlarged = BooleanProperty(False)  # photos take the table's place
    tape_only = BooleanProperty(False)  # the cards take it
    photo = ObjectProperty(None, allownone=True)
    colour = ColorProperty(theme.MUTED)

    def __init__(self, shell: Shell, replay: Replay, done: Callable[[], object] | None = None) -> None:
        self.replay, self._done = replay, done
        super().__init__(shell, last=len(replay.actions) - 1, tape_only=replay.match.lineup.tape_only)
        self._visited = _visited(replay)
        self._passages = {passage.turn: passage for passage in passages_of(replay)}
        self._stepped_s = 0.0
        self._shown: int | None = None

    def refresh(self) -> None:
        pieces = self.replay.view(0).pieces
        self._cards = {
            piece.id: PieceCard.of(self.services.portraits, self.replay.match, piece) for piece in pieces
        }
        holder = self.ids.large_cards if self.tape_only else self.ids.cards
        holder.clear_widgets()
        for card in self._cards.values():
            if self.tape_only:
                card.size_hint_min_x = card.size_hint_max_x = None
            holder.add_widget(card)
        self._draw()

    def columns_for(self, width_px: float, height_px: float) -> int:
        count = len(self.replay.match.lineup.entrants)
        return large_strip(count, width_px / dp(1), max(height_px / dp(1), theme.TOUCH)).columns

    def tick(self, now_s: float) -> None:
        if self.running and now_s - self._stepped_s >= PACE_S:
            self._stepped_s, self.action = now_s, self.action + 1
            self.running = self.action < self.last
        if self.action != self._shown:  # once a tick, however fast the scrubber moves
            self._draw()

    def leave(self) -> None:
        if self._done:
            self._done()

    def go_to(self, action: int) -> None:
        self.running, self.action = False, min(max(action, 0), self.last)

    def run_or_pause(self) -> None:
        if self.action == self.last:
            self.action = 0
        self.running, self._stepped_s = not self.running, self.services.clock()

    def report(self) -> None:
        offer_report(self.shell, self.replay.match)

    def _draw(self) -> None:
        replay, action = self.replay, self.action
        view, turn = replay.view(action), replay.actions[action].turn
        sides = {piece.id: piece.side for piece in view.pieces}
        earlier = range(replay.turn_of(action).start, action + 1)
        scene = Scene(
            palette=replay.match.palette,
            grid=view.grid,
            marks=view.marks,
            scenery=view.scenery or (),
            props=view.props,
            zones=view.zones,
            lines=replay.measurements(action),
            trails=tuple((sides[piece], path) for n in earlier for piece, path in replay.paths(n).items()),
            pieces=tuple(piece.as_measured() for piece in view.pieces),
        )
        self.ids.table.show(
            scene, extent_of_view(view, MARGIN_INCHES, self._visited), self.services.settings.seat
        )
        for piece in view.pieces:
            self._cards[piece.id].piece = piece
        self.colour, self.photo = (
            theme.side_colour(scene.palette, turn.side),
            photo_texture(replay.photo(action)),
        )
        self.ids.turn.text = _heading(turn).upper()
        self.ids.whose.text = next((p.name for p in view.pieces if p.id == turn.piece), "Setting up")
        told = sorted(replay.turn_so_far(action), key=lambda each: -each.action)[:LOG_LINES]
        lines = (
            Text(text=each.event.text)
            if each.action == action
            else Text(text=each.event.text, points=theme.SMALL, ink=theme.MUTED)
            for each in told
        )
        self.ids.log.show([*self._summing_up(action), *lines])
        self._shown = action

    def _summing_up(self, action: int) -> Iterator[Text]:
        """At the end of a turn, which is where stepping by turns stops."""
        passage = self._passages.get(self.replay.actions[action].turn)
        if passage and passage.turn.opening and passage.text and action == self.replay.turn_of(action)[-1]:
            if passage.turning_points:
                points = " · ".join(passage.turning_points).upper()
                yield Text(text=points, points=theme.SMALL - 1, bold=True, ink=theme.WARNING)
            yield Text(text=passage.text, bold=True)


def open_replay(shell: Shell, match: Match, done: Callable[[], object] | None = None) -> None:
    """`done` is called when the match is no longer needed."""
    try:
        replay = Replay(match, shell.services.settings.units)
    except FileProblem as problem:
        shell.tell(UNREADABLE, str(problem))
        if done:
            done()
    else:
        shell.push(ReplayScreen(shell, replay, done))


def offer_report(shell: Shell, match: Match) -> None:
    try:
        services = shell.services
        page = battle_report(
            Replay(match, services.settings.units), services.portraits, Counting(services, match).finish()
        )
    except FileProblem as problem:
        shell.tell(UNREADABLE, str(problem))
    else:
        shell.offer_file(report_name(match), page.encode())


def _heading(turn: Turn) -> str:
    if not turn.opening:
        return f"Before {turn.part or 'the first turn'}"
    return " · ".join(filter(None, (turn.part, f"Round {turn.round}", f"Turn {turn.number}")))


def _visited(replay: Replay) -> tuple[Point, ...]:
    """Homes, and everywhere that anything was put, so that the view holds still from start to end."""
    answers = [action.entry.answer for action in replay.actions]
    moves = [pose for answer in answers if isinstance(answer, Moved) for pose in answer.legs]
    places = [pose for answer in answers if isinstance(answer, Arranged) for pose in answer.poses.values()]
    layouts = [answer.layout for answer in answers if isinstance(answer, SceneryLaid)]
    return (
        *(pose.point for pose in moves + places),
        *(point for zone in replay.last_view.zones for point in zone.outline),
        *(point for layout in layouts for scenery in layout for point in scenery.outline),
        *(answer.point for answer in answers if isinstance(answer, PropPlaced)),
    )


load_layout(__file__)
