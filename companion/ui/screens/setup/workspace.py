"""The table and rosters that are being worked on: the player's own, or practice ones that are never saved."""

from dataclasses import replace
from typing import Any

from companion.core.marker_size import LARGEST_MARKER_SIZE, kit_marker_size
from companion.core.stored_file import StoredFile
from companion.games.catalogue import rosters
from companion.games.roster import Roster
from companion.games.rules import Game
from companion.geometry.lengths import Units
from companion.geometry.pose import Inches
from companion.geometry.table import KIT_MARKER_SIZE, Table, Toy
from companion.match.history.results import ResultsReader
from companion.printing.kit import LEAST_MARKER_SIZE
from companion.setup.enrolment import Rosters, known_toys, unfitted_start, with_spares
from companion.setup.practice import Practice
from companion.setup.toy_history import ToyChange, ToyHistory, Toys
from companion.storage.errors import FileProblem
from companion.storage.portraits import Portraits, PortraitsById
from companion.storage.results_file import MatchResult
from companion.storage.settings import KIT
from companion.tracking.output import TrackerOutput, Watcher
from companion.ui.services import Services

NO_CAMERA = TrackerOutput(trouble="No camera has been chosen yet.")


def check_marker_size(size: Inches, units: Units) -> None:
    """Raises ValueError, in words for the player."""
    if not LEAST_MARKER_SIZE <= size <= LARGEST_MARKER_SIZE:
        least, most = units.say_finely(LEAST_MARKER_SIZE), units.say(LARGEST_MARKER_SIZE)
        raise ValueError(f"A marker’s black square can be from {least} to {most} across.")


class Workspace:
    """While it is open, the camera also looks for markers that belong to no toy."""

    practice: Practice | None = None

    def __init__(self, services: Services) -> None:
        self.services, self.history, self.portraits = services, services.toy_history, services.portraits
        self.use_game(next((game for game, _ in rosters()), None))

    @property
    def table(self) -> Table:
        return self.services.table

    @property
    def rosters(self) -> Rosters:
        return self.services.rosters

    @property
    def roster(self) -> Roster:
        return self.rosters.get(self.game.key, ()) if self.game else ()

    @property
    def marker_size(self) -> Inches:
        return kit_marker_size(self.services)

    @property
    def toys(self) -> Toys:
        by_id = {toy.id: toy for toy in known_toys(self.table, self.rosters)}
        portraits = {toy.id: jpeg for toy in by_id.values() if (jpeg := self.portraits.of(toy))}
        return Toys(self.table.toys, self.rosters, portraits)

    @property
    def files(self) -> list[StoredFile[Any]]:
        return [] if self.practice else self.services.toy_files

    def played(self) -> dict[str, str]:
        """Each toy's name in its latest saved match, by id. It may have been deleted since."""
        return {toy_id: name for result in self._results() for toy_id, name in result.toys.items()}

    def unfinished_matches(self, toy_id: str) -> int:
        return sum(toy_id in result.toys and not result.ended for result in self._results())

    def guess_about(self, toy: Toy) -> str:
        """For a list of toys: says so if the outline that it starts a match in has never been fitted."""
        spec = self.game.roster if self.game else None
        entry = next((each for each in self.roster if each.id == toy.id), None)
        mode = unfitted_start(spec, entry, toy) if spec and entry else None
        return f"{mode.label} outline is a guess" if mode else ""

    def catch_up(self) -> None:
        self.services.catch_up_with_toys()

    def change_toys(
        self, said: str, table: Table, rosters: Rosters, portraits: PortraitsById | None = None
    ) -> None:
        """Changes the toys in one step that can be undone. A toy that is given no portrait keeps its own."""
        before = self.toys
        self._keep_toys(table, rosters, portraits or {})
        self.history.record(ToyChange(said, before, self.toys))

    def undo(self) -> None:
        self._restore(self.history.undo(self.toys))

    def redo(self) -> None:
        self._restore(self.history.redo(self.toys))

    def use_game(self, game: Game[Any, Any] | None) -> None:
        """Whose stats the toys are given. With None, a toy is only a name and a shape."""
        self.game = game
        self.house: Any = self.services.house(game) if game else None

    def keep(self, table: Table, rosters: Rosters | None = None) -> None:
        if table != self.table:
            self.services.change_table(table)
        self.services.change_rosters(rosters or {})

    def keep_sizes(self, table: Table, marker_size: Inches) -> None:
        self.keep(table)
        if marker_size != self.marker_size:
            self.services.change_options(KIT, {"marker_size": marker_size})

    def tracked(self) -> TrackerOutput:
        """Opens the camera when first asked."""
        if not self.services.camera:
            return NO_CAMERA
        self.services.expect_new_toys(self.marker_size)
        return self.services.look()

    def close(self) -> None:
        self.services.expect_new_toys(None)

    def _results(self) -> list[MatchResult]:
        return [] if self.practice else ResultsReader(self.services.folder, self.services.unsaved).results()

    def _restore(self, toys: Toys) -> None:
        portraits = dict.fromkeys(self.toys.portraits) | dict(toys.portraits)
        self._keep_toys(replace(self.table, toys=toys.marked), toys.rosters, portraits)

    def _keep_toys(self, table: Table, rosters: Rosters, portraits: PortraitsById) -> None:
        before = known_toys(self.table, self.rosters)
        self.keep(table, rosters)
        after = known_toys(self.table, self.rosters)
        try:
            self.portraits.follow(before, after, portraits)
        except FileProblem as problem:
            self.services.problems.append(str(problem))
        if not self.practice:
            old, new = ({toy.id: toy.name for toy in toys} for toys in (before, after))
            kept = [toy_id for toy_id in old if toy_id in new]
            self.services.follow_renames([old[each] for each in kept], [new[each] for each in kept])


class PracticeWorkspace(Workspace):
    practice: Practice

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.practice, self.history, self.portraits = Practice(), ToyHistory(), Portraits()
        self._table = Table()
        self._rosters: Rosters = dict.fromkeys(services.rosters, ())
        self._watcher: Watcher | None = None
        self._watching: Table | None = None

    @property
    def table(self) -> Table:
        return self._table

    @property
    def rosters(self) -> Rosters:
        return self._rosters

    @property
    def marker_size(self) -> Inches:
        return KIT_MARKER_SIZE

    def keep(self, table: Table, rosters: Rosters | None = None) -> None:
        self._table, self._rosters = table, {**self._rosters, **(rosters or {})}

    def tracked(self) -> TrackerOutput:
        """Of a camera of its own, which films the practice table."""
        self._watcher = self._watcher or self.services.watch(self.practice.world.camera(), self.table)
        if self._watching != self.table:
            self._watching = self.table
            self._watcher.use_table(with_spares(self.table, self.marker_size))
        return self._watcher.latest()

    def close(self) -> None:
        if self._watcher:
            self._watcher.close()
        self._watcher = self._watching = None
