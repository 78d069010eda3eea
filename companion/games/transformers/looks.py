"""Which robots turn into jets, and which into cars and trucks."""

import re
from zlib import crc32

from companion.games.lineup import Entrant
from companion.games.looks import Look

FLIES = re.compile(r"jet|wing|sky|star|storm|thunder|cloud|hawk|\bair", re.IGNORECASE)
LEAST_TRUCK_SIZE = 8


def look(entrant: Entrant, mode: str) -> Look:
    """A toy's id outlasts a new name, so a jet stays one."""
    flies = FLIES.search(f"{entrant.id} {entrant.name}")
    if mode != "vehicle":
        return Look.WINGED_ROBOT if flies else Look.ROBOT
    if flies:
        return Look.JET
    heavy = entrant.stats.get("size", 0) >= LEAST_TRUCK_SIZE or crc32(entrant.id.encode()) % 4 == 0
    return Look.TRUCK if heavy else Look.CAR
