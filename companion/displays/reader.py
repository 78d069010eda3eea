"""Reads what to show from the core, whatever it is doing."""

from uuid import uuid4

from companion.core.core import Core
from companion.core.ruler.ruler import Ruler
from companion.core.session import Session
from companion.displays.facings import facings_of, opening_view
from companion.displays.portraits import Portrait, portraits_of
from companion.displays.showing import InPlay, Showing, ShownFloor
from companion.games.view import View


class ShowingReader:
    """For the core's thread. It only gathers: the work is in rendering."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self._source: object = None
        self._visit = ""
        self._opening: View | None = None
        self._portraits: tuple[object, dict[str, Portrait]] = None, {}  # and what they were made for
        self._read_from: object = None
        self._showing = Showing()

    def read(self) -> Showing:
        """The same object until something changes."""
        source = self._core.session or self._core.ruler
        if source is not self._source:
            self._source, self._visit, self._opening = source, uuid4().hex, None
        if (published := source and source.presentation) is not self._read_from:
            self._read_from = published
            if isinstance(source, Session):
                self._showing = self._of_match(source)
            else:
                self._showing = self._of_ruler(source) if source else Showing()
        return self._showing

    def _of_ruler(self, ruler: Ruler) -> Showing:
        """From its presentation alone, which leaves out whatever "yes or no only" must keep back."""
        shown, ground = ruler.presentation, ruler.ground
        laid = shown.scene.filmed and ground.board_from_table and not ground.adrift
        frame = str(ground.tracked.snapshot.frame_id) if laid else None
        floor = ShownFloor(shown.scene, shown.extent, self._core.settings.seat + shown.turn, frame)
        return Showing(self._visit, floor, ruler=shown)

    def _of_match(self, session: Session) -> Showing:
        play, match, shown = session.play, session.match, session.presentation
        started = play.board.turn > 0
        if started and shown.has_table:
            self._opening = self._opening or opening_view(match) or match.view
        frame = play.tracked.snapshot.frame_id if play.backend.board_from_table and not play.virtual else None
        floor = ShownFloor(shown.scene, shown.extent, self._core.settings.seat, str(frame) if frame else None)
        if (key := (self._visit, self._core.portraits.revision)) != self._portraits[0]:
            self._portraits = key, portraits_of(self._core.portraits, match)
        in_play = InPlay(
            shown,
            match.game.title,
            started,
            ending.winner if (ending := match.ending) else None,
            facings_of(self._opening, shown.sides) if self._opening else {},
            self._portraits[1],
        )
        return Showing(self._visit, floor if shown.has_table else None, in_play)
