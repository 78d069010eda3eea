"""Which place on the projector's page lights each place on the table."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.geometry.pose import Inches, Transform
from companion.projector.patterns import Floats

# A lens's radial distortion is a cubic, about whatever centre. So, nearly, is the sag of a table.
POWERS = np.array([(across, down) for across in range(4) for down in range(4 - across)])
BEND_REACH = 1.2  # in half pages from the middle; further out a cubic would fold back
STIFFNESS = 0.003  # keeps the bend small over any part of the page that the camera did not see
NEAR_HORIZON = 0.02
STRAY = 0.015  # of the page: a corner so far out is on a toy, or was misread
OUTLIER_MEDIANS, REFITS, INVERSE_ROUNDS = 3.5, 4, 4
FEWEST_TILES = 6
POINTS_A_SIDE = 8


@dataclass(frozen=True, eq=False)
class PageWarp:
    """A homography, for the keystone, and then a bend."""

    homography: Floats  # scaled so that its last row gives about 1 in the light
    bend: Floats  # for each of POWERS, a shift right and down

    def to_page(self, places: Floats) -> Floats:
        straight = _apply(self.homography, places)
        return np.asarray(straight + _terms(straight) @ self.bend)

    def to_table(self, on_page: Floats) -> Floats:
        straight = on_page
        for _ in range(INVERSE_ROUNDS):
            straight = on_page - _terms(straight) @ self.bend
        return _apply(np.linalg.inv(self.homography), straight)

    @property
    def edge(self) -> Floats:
        """The outline of its light on the table."""
        corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)], float)
        sides = np.linspace(corners[:-1], corners[1:], POINTS_A_SIDE, endpoint=False, axis=1)
        return self.to_table(sides.reshape(-1, 2))

    def moved(self, new_from_old: Transform) -> "PageWarp":
        """The same light, in another frame of the table."""
        origin, x, y = moved(np.array([(0.0, 0), (1, 0), (0, 1)]), new_from_old)
        matrix = np.vstack([np.column_stack([x - origin, y - origin, origin]), (0, 0, 1)])
        return replace(self, homography=self.homography @ np.linalg.inv(matrix))


@dataclass(frozen=True, eq=False)
class WarpFit:
    warp: PageWarp
    places: Floats  # on the table, of the corners that agree with it, by tile
    error: Inches  # 95 in 100 of them are within this


def fit_warp(places: Floats, on_page: Floats) -> WarpFit | None:
    """From the four corners of each tile, on the table and on the page. None if too few agree."""
    if len(places) < FEWEST_TILES:
        return None
    homography, agreeing = cv2.findHomography(
        places.reshape(-1, 2), on_page.reshape(-1, 2), cv2.RANSAC, STRAY
    )
    kept = agreeing.reshape(-1, 4).all(axis=1) if homography is not None else np.zeros(1, bool)
    for _ in range(REFITS):
        if kept.sum() < FEWEST_TILES or not (
            warp := _fit(places[kept].reshape(-1, 2), on_page[kept].reshape(-1, 2))
        ):
            return None
        misses = np.linalg.norm(warp.to_table(on_page) - places, axis=-1)
        worst = misses.max(axis=1)
        kept = worst <= OUTLIER_MEDIANS * np.median(worst[kept])
    assert warp
    return WarpFit(warp, places[kept], float(np.quantile(misses[kept], 0.95)))


def moved(places: Floats, transform: Transform) -> Floats:
    turned = (places @ (1, 1j)) * transform.scale * np.exp(1j * np.radians(transform.turn))
    return np.stack([turned.real + transform.x, turned.imag + transform.y], axis=-1)


def _fit(places: Floats, on_page: Floats) -> PageWarp | None:
    found = cv2.findHomography(places, on_page)[0]
    if found is None:
        return None
    homography = np.asarray(found / (found[2] @ (*places.mean(axis=0), 1)), float)
    straight = _apply(homography, places)
    terms = _terms(straight)
    normal = terms.T @ terms + STIFFNESS * np.eye(len(POWERS))
    return PageWarp(homography, np.asarray(np.linalg.solve(normal, terms.T @ (on_page - straight)), float))


def _apply(homography: Floats, points: Floats) -> Floats:
    mapped = points @ homography[:, :2].T + homography[:, 2]
    return np.asarray(mapped[..., :2] / np.maximum(mapped[..., 2:], NEAR_HORIZON))


def _terms(on_page: Floats) -> Floats:
    x, y = np.moveaxis((2 * on_page - 1).clip(-BEND_REACH, BEND_REACH), -1, 0)
    xs, ys = ((np.ones_like(each), each, each * each, each * each * each) for each in (x, y))
    return np.stack([xs[across] * ys[down] for across, down in POWERS], axis=-1)
