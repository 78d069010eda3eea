"""What the tracker has learnt of a camera's lens, as plain numbers that can be kept for the next sitting."""

from dataclasses import dataclass


@dataclass(frozen=True)
class KnownLens:
    size_px: tuple[int, int]  # at another size, a camera may crop or scale its sensor otherwise
    params: tuple[float, ...]
    covariance: tuple[tuple[float, ...], ...]
