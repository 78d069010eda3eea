"""The size of the kit's markers that belong to no toy: spares, scenery's and the relic's."""

from companion.core.player_files import PlayerFiles
from companion.geometry.pose import Inches
from companion.geometry.table import KIT_MARKER_SIZE
from companion.printing.kit import LEAST_MARKER_SIZE
from companion.storage.settings import KIT

LARGEST_MARKER_SIZE: Inches = 12.0


def kit_marker_size(files: PlayerFiles) -> Inches:
    size = files.settings.options.get(KIT, {}).get("marker_size")
    usable = isinstance(size, int | float) and LEAST_MARKER_SIZE <= size <= LARGEST_MARKER_SIZE
    return float(size) if size and usable else KIT_MARKER_SIZE
