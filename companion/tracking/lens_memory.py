"""The lenses of the cameras that have been used."""

from collections.abc import Iterable

from companion.tracking.frames import Frame
from companion.tracking.known_lens import KnownLens

MOST_LENSES = 32


class LensMemory:
    """When it is full, the lens that was used longest ago is forgotten."""

    def __init__(self, lenses: Iterable[tuple[str, KnownLens]] = ()) -> None:
        self._lenses: dict[tuple[str | None, tuple[int, int]], tuple[str, KnownLens]] = {}
        for camera_id, lens in lenses:
            self.learn(camera_id, lens)

    @property
    def lenses(self) -> list[tuple[str, KnownLens]]:
        """Each with its camera's id, oldest first."""
        return list(self._lenses.values())

    def learn(self, camera_id: str, lens: KnownLens) -> None:
        self._lenses.pop((camera_id, lens.size_px), None)
        self._lenses[camera_id, lens.size_px] = camera_id, lens
        if len(self._lenses) > MOST_LENSES:
            del self._lenses[next(iter(self._lenses))]

    def recall(self, frame: Frame) -> KnownLens | None:
        return self._lenses.get((frame.camera_id, frame.size_px), (None, None))[1]
