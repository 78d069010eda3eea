"""A few dots that the projector always shows, by which the camera can tell that it has not moved."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray

from calibration import Camera
from companion.geometry.pose import Inches, Transform
from companion.projector.patterns import Floats
from companion.projector.reading import LOG_LEVELS, Picture, Plane, log_grey
from companion.projector.shade import Outline
from companion.projector.warp import WarpFit, moved

COUNT = 8
RADIUS_SHARE = 0.0042  # of the width of the light, which makes it 0.3 in on a six-foot table
# In radii: the dark ring that is kept round a dot, the room that it wants, and how far it may have strayed.
HALO, ROOM, SLACK = 2.5, 8.0, 0.6
UNMOVED = 0.25
RADIUS_SAMPLES, LATTICE_SAMPLES = 4, 8
SEARCH_RADII = 50  # beyond the outermost dots
LEAST_RISE, NOISE_SIGMAS, OF_BRIGHTEST = 0.02, 8.0, 0.2  # for a dot to count, in logs of grey levels
FEWEST_IN_PLACE, FEWEST_ASTRAY = 2, 3


def _filter() -> Plane:
    """The mean of a dot less that of the ring round it."""
    steps = np.arange(-2 * RADIUS_SAMPLES, 2 * RADIUS_SAMPLES + 1) / RADIUS_SAMPLES
    radii = np.hypot(*np.meshgrid(steps, steps))
    disc, ring = radii <= 1, (radii > 1) & (radii <= 1.8)
    return np.asarray(disc / disc.sum() - ring / ring.sum(), np.float32)


FILTER = _filter()


class DotCheck(Enum):
    IN_PLACE = auto()
    ASTRAY = auto()
    UNSEEN = auto()  # the projector may be off, or someone in its way


@dataclass(frozen=True, eq=False)
class Dots:
    places: Floats
    radius: Inches
    # The contrast halfway between lit and unlit, when they last blinked. Infinite for one that was not seen.
    thresholds: Floats

    @staticmethod
    def spread_over(fit: WarpFit, shades: Iterable[Outline]) -> "Dots":
        """On floor where the patterns were read, clear of the markers, and as far apart as can be."""
        left, right = fit.warp.to_table(np.array([(0.25, 0.5), (0.75, 0.5)]))
        radius, free = 2 * RADIUS_SHARE * float(np.linalg.norm(right - left)), fit.places.mean(axis=1)
        roomy = ~_near(free, shades, ROOM * radius)
        free = free[roomy] if roomy.sum() >= COUNT else free
        chosen = [free.mean(axis=0)]
        for _ in range(COUNT):
            chosen.append(free[np.linalg.norm(free[:, None] - chosen, axis=-1).min(axis=1).argmax()])
        return Dots(np.array(chosen[1:]), radius, np.full(COUNT, np.inf))

    def moved(self, new_from_old: Transform) -> "Dots":
        return replace(self, places=moved(self.places, new_from_old), radius=self.radius * new_from_old.scale)

    def lie_on(self, others: "Dots") -> bool:
        return bool(np.linalg.norm(self.places - others.places, axis=1).max() < UNMOVED * self.radius)

    def in_doubt(self, pictures: Sequence[Picture], shades: Iterable[Outline]) -> bool:
        """Whether several of those that should show do not. It is cheap, and a lamp or an arm can fool it."""
        due = np.isfinite(self.thresholds) & ~_near(self.places, shades, self.radius)
        missing = due & (self._contrasts(pictures) <= self.thresholds)
        return bool(missing.sum() >= min(FEWEST_ASTRAY, due.sum() / 2))

    def judge(
        self, lit: Sequence[Sequence[Picture]], unlit: Sequence[Sequence[Picture]]
    ) -> tuple[DotCheck, "Dots"]:
        """From pictures taken as they blinked, which nothing else does. The dots come back newly learnt."""
        seen = [
            _blinks(pictures[: len(lit)], pictures[len(lit) :], self)
            for pictures in zip(*lit, *unlit, strict=False)
        ]
        radii = [np.linalg.norm(each[:, None] - self.places, axis=-1) / self.radius for each in seen]
        nearest = np.vstack([np.full(COUNT, np.inf), *radii]).min(axis=0)
        in_place, astray = nearest < SLACK, max(int((each > SLACK).all(axis=1).sum()) for each in radii)
        # A box under a dot shifts that one alone, where a knock shifts nearly all, if only a little.
        if astray >= FEWEST_ASTRAY and astray > (nearest < UNMOVED).sum():
            return DotCheck.ASTRAY, self
        if in_place.sum() < FEWEST_IN_PLACE:
            return DotCheck.UNSEEN, self
        halfway = (self._contrasts(lit[-1]) + self._contrasts(unlit[-1])) / 2
        return DotCheck.IN_PLACE, replace(self, thresholds=np.where(in_place, halfway, np.inf))

    def _contrasts(self, pictures: Sequence[Picture]) -> Floats:
        """Each in the camera that has it nearest to the middle of its picture."""
        steps = (np.arange(len(FILTER)) - len(FILTER) // 2) * self.radius / RADIUS_SAMPLES
        patches = self.places[:, None] + np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
        contrasts, nearest = np.zeros(COUNT), np.full(COUNT, np.inf)
        for frame, camera in pictures:
            pixels = camera.to_pixels(patches)
            sampled = cv2.remap(frame.pixels, pixels.astype(np.float32), None, cv2.INTER_LINEAR)
            outward = np.abs(pixels.mean(axis=1) / camera.size_px - 0.5).max(axis=1)
            levels = LOG_LEVELS[cv2.cvtColor(sampled, cv2.COLOR_BGR2GRAY).astype(int)]
            contrasts = np.where(outward < nearest, levels @ FILTER.ravel(), contrasts)
            nearest = np.minimum(nearest, outward)
        return contrasts


def _near(places: Floats, shades: Iterable[Outline], reach: Inches) -> NDArray[np.bool_]:
    shaded = shapely.GeometryCollection([shapely.Polygon(shade) for shade in shades])
    return np.asarray(shapely.dwithin(shapely.points(places), shaded, reach))


def _blinks(lit: Sequence[Picture], unlit: Sequence[Picture], dots: Dots) -> Floats:
    """Every place where one camera saw a dot in all the lit pictures, and in no other."""
    camera = lit[0][1]
    if any(frame.size_px != camera.size_px for frame, _ in (*lit, *unlit)):
        return np.zeros((0, 2))
    corner, step, pixels = _floor_grid(camera, dots)

    def contrast(picture: Picture) -> Plane:
        floor = cv2.remap(log_grey(picture[0]), pixels, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
        return np.asarray(cv2.filter2D(floor, -1, FILTER), np.float32)

    rise = np.min([*map(contrast, lit)], axis=0) - np.max([*map(contrast, unlit)], axis=0)
    in_view = ((pixels >= 0) & (pixels < camera.size_px)).all(axis=-1)
    if not in_view.any():
        return np.zeros((0, 2))
    noise = 1.5 * np.median(np.abs(rise[in_view]))
    least = max(LEAST_RISE, NOISE_SIGMAS * noise, OF_BRIGHTEST * rise[in_view].max())
    peaks = in_view & (rise > least) & (rise == cv2.dilate(rise, np.ones(FILTER.shape, np.uint8)))
    # Any more than were shown are something else's doing, such as a television's.
    return corner + step * np.argwhere(peaks)[:, ::-1] if peaks.sum() <= 2 * COUNT else np.zeros((0, 2))


def _floor_grid(camera: Camera, dots: Dots) -> tuple[Floats, Inches, NDArray[np.float32]]:
    """Its least corner, its step, and the camera's pixel at each of its points."""
    margin, step, coarse = SEARCH_RADII * dots.radius, dots.radius / RADIUS_SAMPLES, LATTICE_SAMPLES
    corner, span = dots.places.min(axis=0) - margin, np.ptp(dots.places, axis=0) + 2 * margin
    across, along = (np.arange(-1, side / step / coarse + 1) * coarse + (coarse - 1) / 2 for side in span)
    lattice = camera.to_pixels(corner + step * np.stack(np.meshgrid(across, along), axis=-1))
    pixels = cv2.resize(lattice.astype(np.float32), None, fx=coarse, fy=coarse)[coarse:, coarse:]
    return corner, step, np.ascontiguousarray(pixels, np.float32)
