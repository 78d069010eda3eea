"""Where the projector is, which decides the light that falls on a marker above the table.

The floor alone cannot say, because a projector's throw and offset are unknown. But a marker on a toy catches
the speckle that was meant for the floor behind it, and the line through those two places meets the lens.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.geometry.pose import Inches, Transform
from companion.projector.cards import MarkerPaper
from companion.projector.patterns import Floats, Pattern
from companion.projector.reading import Plane, Swing
from companion.projector.warp import WarpFit, moved

LEAST_HEIGHT: Inches = 0.5
MOST_WITNESSES = 8
SAMPLES_A_SIDE = 14  # across a marker's card
MOST_SLOPE = 2.0  # of the beam, sideways over down
USUAL_THROW = 1.2  # distance over the picture's width
# The log-likelihood of a marker is CERTAINTY times the amount by which its correlation exceeds chance.
CERTAINTY, CHANCE = 30.0, 0.45
SLACK_SAMPLES = 3  # for a marker's height and lean, which are not exactly known
# Sigmas, of what a projector's lens is likely to be: in logs, or as shares of the page.
THROW_SIGMA, SKEW_SIGMA, ASPECT_SIGMA, SIDEWAYS_SIGMA, UPWARD_SIGMA = 0.5, 0.02, 0.07, 0.1, 0.45
USUAL_ASPECT, TAILS = 1.72, 4  # the priors are Student's t, since keystone correction breaks them
SLOPE_STEPS, HEIGHT_STEPS = 161, 24
PLAUSIBLE = 3.0  # in log-likelihood below the best
EXTREMES = 8


@dataclass(frozen=True, eq=False)
class ProjectorPosition:
    plausible: (
        Floats  # x, y and height: the best first, and then the furthest that it may be in each direction
    )
    witnesses: int  # the raised markers that agree on it; with none it is a guess

    def moved(self, new_from_old: Transform) -> "ProjectorPosition":
        places, heights = (
            moved(self.plausible[:, :2], new_from_old),
            self.plausible[:, 2] * new_from_old.scale,
        )
        return ProjectorPosition(np.column_stack([places, heights]), self.witnesses)


def shadows(points: Floats, lenses: Floats) -> Floats:
    """Where the light that these points catch would have met the table, by lens and then point."""
    lens = lenses[:, None]
    drop = np.maximum(lens[..., 2:] - points[:, 2:], 1.0)
    return np.asarray(points[:, :2] + (points[:, :2] - lens[..., :2]) * points[:, 2:] / drop)


def locate(
    fit: WarpFit, seen: Sequence[tuple[Pattern, Sequence[Swing]]], cards: Sequence[MarkerPaper]
) -> ProjectorPosition:
    middle = fit.places.mean(axis=(0, 1))
    width = math.dist(*fit.warp.to_table(np.array([(0.25, 0.5), (0.75, 0.5)]))) * 2
    slopes = np.linspace(-MOST_SLOPE, MOST_SLOPE, SLOPE_STEPS)
    across, along, heights = np.meshgrid(slopes, slopes, width * np.geomspace(0.2, 3.5, HEIGHT_STEPS))
    lenses = np.stack([middle[0] + across * heights, middle[1] + along * heights, heights], -1).reshape(-1, 3)
    on_page = [c for c in cards if (np.abs(fit.warp.to_page(np.array(c.pose.point)) - 0.5) < 0.6).all()]
    raised = sorted((c for c in on_page if c.height >= LEAST_HEIGHT), key=lambda c: -c.height * c.side)
    votes = [_votes(card, fit, seen, lenses, USUAL_THROW * width) for card in raised[:MOST_WITNESSES]]
    scores = _prior(fit.warp.homography, lenses) + CERTAINTY * np.sum(votes, axis=0)
    best = int(scores.argmax())
    likely = lenses[scores > scores[best] - PLAUSIBLE]
    # The extremes are those that throw a shadow furthest each way, from the middle and from either end.
    probes = np.column_stack(
        [np.vstack([middle, fit.warp.to_table(np.array([(0.1, 0.5), (0.9, 0.5)]))]), np.ones(3)]
    )
    angles = np.linspace(0, math.tau, EXTREMES, endpoint=False)
    extremes = np.unique((shadows(probes, likely) @ [np.cos(angles), np.sin(angles)]).argmax(axis=0))
    return ProjectorPosition(
        np.vstack([lenses[best], likely[extremes]]), sum(bool(each[best] > 0.1) for each in votes)
    )


def _prior(homography: Floats, lenses: Floats) -> Floats:
    """For each place, the log of how usual a lens would be that gave this keystone from there."""
    x, y, height = lenses.T
    from_rays = np.stack([np.outer(height, homography[:, 0]), np.outer(height, homography[:, 1])], axis=-1)
    down = -(np.column_stack([x, y, np.ones_like(x)]) @ homography.T)
    first, second, axis = np.moveaxis(np.concatenate([from_rays, down[..., None]], axis=-1), 1, 0)

    def dot(one: Floats, other: Floats) -> Floats:
        return np.asarray(np.einsum("ij,ij->i", one, other) / np.einsum("ij,ij->i", axis, axis))

    # An RQ decomposition, written out so that it runs for all the places at once.
    centre_x, centre_y = dot(first, axis), dot(second, axis)
    focal_y = np.sqrt(np.maximum(dot(second, second) - centre_y**2, 1e-9))
    skew = (dot(first, second) - centre_x * centre_y) / focal_y
    focal_x = np.sqrt(np.maximum(dot(first, first) - centre_x**2 - skew**2, 1e-9))
    sigmas = (
        np.log(focal_x / USUAL_THROW) / THROW_SIGMA,
        skew / focal_x / SKEW_SIGMA,
        np.log(focal_y / focal_x / USUAL_ASPECT) / ASPECT_SIGMA,
        (centre_x - 0.5) / SIDEWAYS_SIGMA,
        (centre_y - 0.5) / UPWARD_SIGMA,
    )
    return np.asarray(-(TAILS + 1) / 2 * sum(np.log1p(each**2 / TAILS) for each in sigmas))


def _votes(
    card: MarkerPaper,
    fit: WarpFit,
    seen: Sequence[tuple[Pattern, Sequence[Swing]]],
    lenses: Floats,
    usual_height: Inches,
) -> Floats:
    """For each lens, how much better than chance the light on a card matches what it would put there."""
    centre, step = np.array(card.pose.point), card.side / SAMPLES_A_SIDE
    floor_step = step * usual_height / max(usual_height - card.height, usual_height / 2)
    reach = min(math.ceil(MOST_SLOPE * card.height / step), 250)
    on_card = centre + step * _square(SAMPLES_A_SIDE)
    on_page = fit.warp.to_page(centre + floor_step * _square(SAMPLES_A_SIDE + 2 * reach))
    matches = np.zeros((2 * reach + 1,) * 2, np.float32)
    for pattern, swings in seen:
        caught: Plane = sum((swing.at(on_card, card.height) for swing in swings), np.zeros(1, np.float32))
        if caught.std() > 0:
            # Noise keeps the correlation with the blank beyond the page from being a division by zero.
            meant = pattern.at(on_page) + np.random.default_rng(0).normal(0, 0.01, on_page.shape[:2]).astype(
                np.float32
            )
            matches += cv2.matchTemplate(meant, caught, cv2.TM_CCOEFF_NORMED) / len(seen)
    slack = np.ones((SLACK_SAMPLES,) * 2, np.uint8)
    votes = np.pad((cv2.dilate(matches, slack) - CHANCE).clip(min=0), 1)
    shifts = shadows(np.array([[*centre, card.height]]), lenses)[:, 0] - centre
    columns, rows = (shifts / floor_step + reach + 1).round().clip(0, len(votes) - 1).astype(int).T
    return np.asarray(votes[rows, columns], float)


def _square(side: int) -> Floats:
    steps = np.arange(side) - (side - 1) / 2
    return np.stack(np.meshgrid(steps, steps), axis=-1)
