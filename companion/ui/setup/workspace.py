"""The table and rosters that are being worked on: the player's own, or practice ones that are never saved."""

from typing import Any

from companion.games.catalogue import rosters
from companion.games.roster import Roster
from companion.games.rules import Game
from companion.geometry.pose import Inches
from companion.geometry.table import KIT_MARKER_SIZE, Table
from companion.printing.kit import LEAST_MARKER_SIZE
from companion.setup.enrolment import Rosters, with_spares
from companion.setup.practice import Practice
from companion.storage.settings import KIT
from companion.tracking.sight import Sight, Watcher
from companion.ui.services import Services

LARGEST_MARKER_SIZE: Inches = 12.0
NO_CAMERA = Sight(trouble="No camera has been chosen yet.")


def kit_marker_size(services: Services) -> Inches:
    size = services.settings.options.get(KIT, {}).get("marker_size")
    usable = isinstance(size, int | float) and LEAST_MARKER_SIZE <= size <= LARGEST_MARKER_SIZE
    return float(size) if size and usable else KIT_MARKER_SIZE


class Workspace:
    """While it is open, the camera also looks for markers that belong to no toy."""

    practice: Practice | None = None

    def __init__(self, services: Services) -> None:
        self.services = services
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

    def sight(self) -> Sight:
        """Opens the camera when first asked."""
        if not self.services.camera:
            return NO_CAMERA
        self.services.expect_new_toys(self.marker_size)
        return self.services.look()

    def close(self) -> None:
        self.services.expect_new_toys(None)


class PracticeWorkspace(Workspace):
    practice: Practice

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.practice = Practice()
        self._table = Table()
        self._rosters: Rosters = {}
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

    def sight(self) -> Sight:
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
