"""The projector as the core knows it: whether it is lined up, and what light it should give."""

import logging
from collections.abc import Collection
from concurrent.futures import Executor
from dataclasses import replace
from enum import Enum, auto
from uuid import UUID, uuid4

from companion.geometry.table import Table
from companion.projector import routines
from companion.projector.alignment import Alignment, Cameras, cameras_of
from companion.projector.cards import cards_of
from companion.projector.dimmer import Dimmer
from companion.projector.dots import DotCheck
from companion.projector.light import Light
from companion.projector.reading import Failure
from companion.projector.runner import NoPictures, Runner
from companion.projector.shade import Outline, Shades
from companion.projector.steadiness import has_table, steady_pictures
from companion.projector.suspicion import Suspicion
from companion.tracking.frames import Projection
from companion.tracking.output import TrackerOutput

KNOCKED = "The projector has moved, or its page has changed size. Line it up again, under TV and projector."
NOT_LINED_UP = "The projector could not be lined up. See why under TV and projector."


class State(Enum):
    NEW = auto()
    LINING_UP = auto()
    LINED_UP = auto()
    UNSEEN = auto()  # it goes on drawing, but the camera cannot find its light
    UNSURE = auto()  # the table has a new frame, and the dots have yet to bear out where the light lies in it
    KNOCKED = auto()


DRAWING = (State.LINED_UP, State.UNSEEN)


class Projector:
    """For the core's thread, which it never holds up. Whoever serves the page keeps `pages` up to date."""

    def __init__(self, background: Executor | None) -> None:
        self.pages = 0  # that are open
        self.alignment: Alignment | None = None
        self.failure: Failure | None = None  # of the last try at lining up
        self.light, self.projection = Light(welcome=True), Projection.NONE
        self._background, self._state, self._asked = background, State.NEW, False
        self._lining_up: Runner[Alignment | Failure] | None = None
        self._checking: Runner[tuple[DotCheck, Alignment]] | None = None
        self._line_up, self._news, self._suspicion = "", "", Suspicion()
        self._begun_in: UUID | None = None  # the frame of the latest try at lining up
        self._cameras: Cameras = {}  # in the alignment's frame
        self._borne_out: tuple[Alignment, Cameras] | None = None  # when the dots last showed in place
        self._followed: object = None
        self._shading: tuple[object, Shades] | None = None
        self._shades: tuple[Outline, ...] = ()
        self._dimmer = Dimmer()

    @property
    def state(self) -> State:
        return State.LINING_UP if self._asked or self._lining_up else self._state

    @property
    def progress(self) -> float:
        return min(self._lining_up.steps_shown / routines.STEPS, 0.95) if self._lining_up else 0.0

    @property
    def in_use(self) -> bool:
        """Otherwise it need not be ticked."""
        return bool(self.pages or self._asked or self.projection is not Projection.NONE)

    def line_up(self) -> None:
        """If that fails, whatever was known before still holds."""
        self._asked = self._lining_up is None

    def take_news(self) -> str:
        """What the players should be told, once."""
        news, self._news = self._news, ""
        return news

    def tick(
        self, now_s: float, tracked: TrackerOutput, table: Table, in_play: Collection[str] | None
    ) -> None:
        """`in_play` names the toys that a match needs on the table. It is None outside a match."""
        if self._asked:
            self._begin(now_s, tracked, table)
        try:
            self._run(now_s, tracked)
        except NoPictures:
            self._abandon(Failure.MOVED if has_table(tracked) else Failure.NO_TABLE)
        except Exception:
            logging.getLogger(__name__).exception("Reading the projector's light stopped")
            self._abandon(Failure.UNREADABLE)
        if self.alignment and not self._lining_up and tracked.snapshot.frame_id:
            self._follow(self.alignment, now_s, tracked, table)
            self._watch(self.alignment, now_s, tracked)
        dimmed = self._dimmer.is_dim(now_s, tracked.snapshot, table.toys, in_play)
        light, self.projection = self._light(tracked, dimmed=dimmed)
        self.light = self.light if light == self.light else light

    def _begin(self, now_s: float, tracked: TrackerOutput, table: Table) -> None:
        self._asked, self._checking, self._begun_in = False, None, tracked.snapshot.frame_id
        self.failure = None if has_table(tracked) else Failure.NO_TABLE
        if self.failure is None:
            routine = routines.line_up(tracked.snapshot, list(cards_of(tracked, table).values()))
            self._lining_up = Runner(routine, self._background, now_s)

    def _abandon(self, failure: Failure) -> None:
        if self._lining_up:  # the players may have left its screen
            self.failure, self._news = failure, NOT_LINED_UP
        self._lining_up = self._checking = None

    def _run(self, now_s: float, tracked: TrackerOutput) -> None:
        if not self.pages:
            self._abandon(Failure.NO_PAGE)
        elif self._lining_up and tracked.snapshot.frame_id != self._begun_in:
            self._abandon(Failure.INTERRUPTED)
        if self._lining_up:
            self._lining_up.tick(now_s, tracked)
            if isinstance(found := self._lining_up.result, Failure):
                self._abandon(found)
            elif found:
                self.alignment, self._state, self._lining_up = found, State.LINED_UP, None
                self._line_up, self._suspicion, self._followed = uuid4().hex, Suspicion(), None
                self._borne_out = found, cameras_of(tracked)
        elif self._checking:
            self._checking.tick(now_s, tracked)
            if result := self._checking.result:
                self._checking, self._followed = None, None
                self._suspicion.checked(now_s)
                self._conclude(*result, tracked)

    def _conclude(self, verdict: DotCheck, checked: Alignment, tracked: TrackerOutput) -> None:
        self.alignment = checked
        if verdict is DotCheck.IN_PLACE:
            self._suspicion = self._suspicion if self._state is State.LINED_UP else Suspicion()
            self._state, self._borne_out = State.LINED_UP, (checked, cameras_of(tracked))
        elif verdict is DotCheck.ASTRAY and (guess := self._if_the_mat_slid(checked, tracked)):
            self.alignment, self._state, self._suspicion = guess, State.UNSURE, Suspicion()
        elif verdict is DotCheck.ASTRAY:
            self._news = self._news if self._state is State.KNOCKED else KNOCKED
            self._state, self.failure = State.KNOCKED, None
        elif self._state in DRAWING:
            self._state = State.UNSEEN

    def _if_the_mat_slid(self, astray: Alignment, tracked: TrackerOutput) -> Alignment | None:
        """Anchors that all move together look like a camera that has moved. This is tried only once."""
        borne_out, self._borne_out = self._borne_out, None
        if borne_out is None or not tracked.pictures:
            return None
        guess = borne_out[0].following_camera(borne_out[1], cameras_of(tracked), tracked.snapshot)
        return None if guess.dots.lie_on(astray.dots) else guess

    def _follow(self, alignment: Alignment, now_s: float, tracked: TrackerOutput, table: Table) -> None:
        """Takes up the table's frame, and where its markers are."""
        snapshot, pictures = tracked.snapshot, tracked.pictures
        if self._followed == (snapshot, table) or not pictures:
            return
        self._followed, cameras = (snapshot, table), cameras_of(tracked)
        followed = alignment.following_anchors(snapshot)
        if followed is None:
            followed = alignment.following_camera(self._cameras or cameras, cameras, snapshot)
            self._state, self._suspicion = (
                State.UNSURE if self._state in DRAWING else self._state,
                Suspicion(),
            )
        if followed.frame_id != alignment.frame_id:
            self._checking = None
        self.alignment, self._cameras = followed, cameras
        if self._shading is None or self._shading[0] is not followed.position:
            self._shading = followed.position, Shades(followed.position, followed.delay_s)
        self._shades = self._shading[1].follow(cards_of(tracked, table), now_s)

    def _watch(self, alignment: Alignment, now_s: float, tracked: TrackerOutput) -> None:
        """A projector that was knocked is checked now and then too, since it may have been put back."""
        if self._checking or not self.pages or not self._suspicion.wants_a_glance(now_s):
            return
        pictures = steady_pictures(tracked)
        in_doubt = bool(pictures) and (
            self._state not in DRAWING or alignment.dots.in_doubt(pictures, self._shades)
        )
        self._suspicion.glanced(now_s, in_doubt=in_doubt)
        if pictures and not in_doubt:
            self._state, self._borne_out = State.LINED_UP, (alignment, cameras_of(tracked))
        in_hand = not all(reading.at_rest for reading in tracked.snapshot.readings.values())
        if self._suspicion.wants_a_check(now_s) and not in_hand:
            self._checking = Runner(routines.check(alignment), self._background, now_s)

    def _light(self, tracked: TrackerOutput, *, dimmed: bool) -> tuple[Light, Projection]:
        alignment, game = self.alignment, Light(welcome=self._state in (State.NEW, State.KNOCKED))
        if alignment and self._state in DRAWING and alignment.frame_id == tracked.snapshot.frame_id:
            level = alignment.gentle_level if dimmed else 1.0
            game = Light(alignment=alignment, level=level, shades=self._shades, line_up=self._line_up)
        if (runner := self._lining_up or self._checking) is None:
            return game, Projection.DRAWING if game.level and self.pages else Projection.NONE
        show, under = runner.show, game if self._checking else Light()
        light = replace(
            under,
            pattern=show.pattern,
            alignment=show.alignment,
            dots_lit=show.dots_lit,
            level=under.level * show.with_game,
        )
        return light, show.projection
