"""A match with real toys and no camera. There is no table to find, and nothing to look for."""

from companion.geometry.table import Table
from companion.match.backends.backend import TableBackend


class TapeBackend(TableBackend):
    table = Table()
