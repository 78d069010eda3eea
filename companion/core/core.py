"""Owns the camera, the die, the match and the clock. It runs whichever screen is showing, or with none."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from random import Random, SystemRandom
from typing import Any

from companion.core.dice import DiceInput
from companion.core.dice_tray import DiceTray
from companion.core.marker_size import kit_marker_size
from companion.core.player_files import PlayerFiles
from companion.core.rule_sets import RuleSets
from companion.core.ruler.ruler import Ruler
from companion.core.session import Session
from companion.core.stored_file import StoredFile
from companion.core.tracking import Tracking, Watch
from companion.games.answers import SceneryLaid
from companion.games.catalogue import GAMES
from companion.games.lineup import Lineup
from companion.games.referee import Refused
from companion.games.rules import Game
from companion.geometry.pose import Inches
from companion.geometry.table import Table
from companion.match.colours import SIDE_COLOURS
from companion.match.house_rules import name_changes, under_new_names
from companion.match.match import Match, new_match_path
from companion.match.scenery_markers import with_markers
from companion.network.addresses import Address
from companion.phones.hub import PhoneHub
from companion.phones.names import phone_named
from companion.projector.projector import Projector
from companion.setup.enrolment import known_toys, with_spares
from companion.storage.errors import FileProblem
from companion.tracking.frames import FrameSource
from companion.tracking.output import TrackerOutput
from companion.tracking.sources.lazy import LazySource
from companion.tracking.sources.opening import open_source, webcam_of
from companion.tracking.sources.picture_sizes import SizePx, parse_size
from companion.tracking.watching.watchers import LiveWatcher


@dataclass
class Core(PlayerFiles):
    """One thread owns it, and calls `tick` many times a second."""

    camera_flag: str | None = None  # --camera, which holds for this run only
    more_camera_flags: tuple[str, ...] = ()  # when it is repeated
    watch: Watch = LiveWatcher
    open_source: Callable[[str], FrameSource] = open_source
    clock: Callable[[], float] = time.monotonic
    rng: Random = field(default_factory=SystemRandom)
    background: Executor | None = field(default_factory=lambda: ThreadPoolExecutor(1, "pictures"))
    phone_address: Address = field(default_factory=Address)

    def __post_init__(self) -> None:
        super().__post_init__()
        self.dice = DiceInput(DiceTray(self), self.settings.die)
        self.tracking = Tracking(self, self.watch, lambda: self.clock(), self.background)
        self.phones = PhoneHub(self.folder, self.problems.append, self.phone_address)
        self.projector = Projector(self.background)
        open_other = self.open_source
        self.open_source = lambda name: self.phones.source(name) or open_other(name)
        self.session: Session | None = None
        self.ruler: Ruler | None = None
        self.unsaved: list[Match] = []  # left while the disk would not take them, and not to be lost
        self.readers: list[Callable[[], object]] = []  # called after every tick; none may wait
        self.cameras_lent = False  # to a screen that previews them, so no reader is to `look`
        self._revisions = count(1)
        self._rule_sets: dict[str, RuleSets] = {}
        self._spare_size: Inches | None = None

    @property
    def cameras(self) -> tuple[str, ...]:
        """The chosen cameras' names. Empty for the virtual table."""
        typed = (self.camera_flag, *self.more_camera_flags) if self.camera_flag else self.settings.cameras
        return tuple(dict.fromkeys(phone_named(name) or name for name in typed))

    @property
    def camera(self) -> str:
        """The first camera's name. Empty for the virtual table."""
        return next(iter(self.cameras), "")

    @property
    def camera_size_px(self) -> SizePx | None:
        """What a webcam is asked for. None for the best that it has."""
        return parse_size(self.settings.camera_size)

    @property
    def toy_names(self) -> dict[str, str]:
        """By id."""
        return {toy.id: toy.name for toy in known_toys(self.table, self.rosters)}

    def tick(self) -> None:
        now_s, session = self.clock(), self.session
        if self.ruler:
            self.ruler.tick(now_s)
        if session:
            session.tick(now_s, self.look() if session.wants_camera else None)
        wanted = session.players_roll if session and not self.dice.lent else None
        rolled = self.dice.poll(session.match if session else None, wanted, now_s)
        if session and rolled:
            with suppress(Refused):  # the move before it counted, and left nothing to roll for
                session.reply(session.presentation.prompt.revision, rolled)
        if session:
            self.dice.tray.follow(session.match)
        self.phones.follow(self.cameras, self.tracking.tracked, self.tracking.anchors)
        if self.projector.in_use:
            self._tick_projector(now_s)
        for reader in self.readers:
            reader()

    def look(self) -> TrackerOutput:
        """The cameras' latest output. The first call opens them."""
        if (session := self.session) and not session.play.virtual:
            table = session.play.backend.table
            self.tracking.look_for(
                with_markers(table, kit_marker_size(self)) if session.wants_markers else table
            )
        if not self.tracking.is_open:
            self.tracking.open([LazySource(name, self._open_camera) for name in self.cameras or [""]])
        return self.tracking.tracked

    def expect_new_toys(self, marker_size: Inches | None) -> None:
        """Has the camera look for markers of that size that belong to no toy yet, or stop doing so."""
        if marker_size != self._spare_size:
            self._spare_size = marker_size
            self._look_for_own_toys()

    def use_cameras(self, names: Sequence[str]) -> None:
        """Chooses the cameras, and saves the choice."""
        self.change_settings(camera=next(iter(names), ""), more_cameras=tuple(names[1:]))

    def change_settings(self, **changes: Any) -> None:
        if "camera" in changes and replace(self.settings, **changes).cameras != self.cameras:
            self.camera_flag = None
            self.tracking.release()
        if "camera_size" in changes:
            self.tracking.release()
        super().change_settings(**changes)

    def change_table(self, table: Table) -> None:
        super().change_table(table)
        self._look_for_own_toys()

    def catch_up_with_toys(self) -> None:
        table = self.table
        super().catch_up_with_toys()
        if self.table != table:
            self._look_for_own_toys()

    def read_again(self, file: StoredFile[Any]) -> None:
        before = self.settings
        super().read_again(file)
        if (self.settings.cameras, self.settings.camera_size) != (before.cameras, before.camera_size):
            self.tracking.release()
        if self.settings.die != before.die:
            self.dice.use(self.settings.die)
        self._look_for_own_toys()

    def can_film(self, game: Game[Any, Any], lineup: Lineup) -> bool:
        """Figures that have no toys play on the virtual table, whatever camera is set up."""
        toys = {toy.id for toy in self.table.toys}
        return bool(self.camera and (game.mat or any(entrant.id in toys for entrant in lineup.entrants)))

    def rule_sets(self, game: Game[Any, Any]) -> RuleSets:
        return self._rule_sets.setdefault(game.key, RuleSets(self, game))

    def follow_renames(self, before: Sequence[str], after: Sequence[str]) -> None:
        """Of some toys or players, once their new names are kept. The house rules go on naming them."""
        players, colours = (each.name for each in self.players.known), (each.name for each in SIDE_COLOURS)
        changes = name_changes(before, after, (*self.toy_names.values(), *players, *colours))
        for game in (each for each in GAMES.values() if each.house_rules and changes):
            try:
                self.rule_sets(game).follow(changes)
            except FileProblem as problem:
                self.problems.append(f"{problem}\n\nThe house rules still have the old name.")

    def new_match(self, game: Game[Any, Any], lineup: Lineup) -> Match:
        path = new_match_path(self.folder.matches, game)
        return Match.begin(path, game, lineup, self.house(game), self.settings.units)

    def rematch(self, ended: Match) -> Match:
        """By the same rules and house data, under today's names. The cushions are still on the floor."""
        game, header = ended.game, ended.journal.header
        toys = self.toy_names if game.roster else {}
        players = partial(self.players.now_called, since=header.started)
        lineup = under_new_names(game, ended.lineup, toys, players)
        path = new_match_path(self.folder.matches, game)
        match = Match.begin(path, game, lineup, ended.house, self.settings.units)
        if scenery := ended.view.scenery:
            match.answer(SceneryLaid(scenery))
        return match

    def enter(self, match: Match) -> Session:
        self.leave_match()
        self.unsaved = [each for each in self.unsaved if each is not match]
        lineup = match.lineup
        can_film = not (lineup.virtual or lineup.tape_only) and self.can_film(match.game, lineup)
        self.session = Session(
            match, self, self.rng, self._revisions, can_film=can_film, background=self.background
        )
        return self.session

    def leave_match(self) -> None:
        if self.session:
            self.session.leave()
            self.dice.tray.leave(self.session.match)
            self.unsaved = [self.session.match, *self.unsaved]
            self.session = None
            self._look_for_own_toys()
        self.save_unsaved()

    def open_ruler(self) -> Ruler:
        def look(table: Table) -> TrackerOutput:
            self.tracking.look_for(table)
            return self.look()

        self.ruler = self.ruler or Ruler(self, look if self.camera else None)
        return self.ruler

    def close_ruler(self) -> None:
        self.ruler = None
        self._look_for_own_toys()

    def save_unsaved(self) -> None:
        for match in self.unsaved:
            match.close()
        self.unsaved = [match for match in self.unsaved if match.journal.problem]

    def close(self) -> None:
        self.leave_match()
        self.tracking.release()
        self.phones.close()
        self.dice.close()

    def _tick_projector(self, now_s: float) -> None:
        tracking, session = self.tracking, self.session
        # While the terrain is laid out by its light, the pieces have no places, and are still in their box.
        in_play = {piece.id for piece in session.play.board.in_play if piece.pose} if session else None
        self.projector.tick(now_s, tracking.live, tracking.table, in_play)
        tracking.expect(self.projector.projection)

    def _look_for_own_toys(self) -> None:
        self.tracking.look_for(with_spares(self.table, self._spare_size) if self._spare_size else self.table)

    def _open_camera(self, name: str) -> FrameSource:
        source = self.open_source(name)
        if webcam := webcam_of(source):
            webcam.size_px = self.camera_size_px
        return source
