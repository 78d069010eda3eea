"""Proposes where markers may be, without needing a whole outline.

OpenCV wants a closed contour with four corners. Anything that touches a marker's border, or cuts it,
breaks that. One sound corner is enough here: its two edges suggest the rest, which is then looked for.

A batch of quads is an array by quad, corner (clockwise) and axis.
"""

import cv2
import numpy as np

from calibration.arrays import Floats, Picture

THRESHOLD_WINDOW_PX = 7
LEAST_STEP, LEAST_STEP_SHARE = 20, 0.25  # from black to white: in grey levels, and as a share of the white
STRAIGHT_PX = 1.3
SHORTEST_EDGE_PX, SHORTEST_SIDE_PX, LONGEST_SIDE_PX = 4, 11, 72
LEAST_CORNER_SINE = 0.75
ASPECTS = (0.7, 1.0, 1.4)  # of a cut side to a whole one, which foreshortening decides
SNAP_CELLS = np.linspace(-1.4, 1.4, 15, dtype=np.float32)
SNAP_ALONG = np.linspace(0.12, 0.88, 8, dtype=np.float32)
ON_LINE_CELLS = 0.2
MOST_SNAPPED, SAME_QUAD_PX = 2000, 1.5
LEAST_ASPECT, MOST_TAPER = 0.45, 0.2  # 63 degrees from straight on, and from five sides away
SHORTEST_CONTOUR_PX = 2.5 * SHORTEST_SIDE_PX
LEAST_EDGED_SHARE, LEAST_LIGHT_SHARE = 0.75, 0.1  # of the border's cells, and of those within
PEAK_FOOT, PEAK_REACH_STEPS = 0.6, 2  # an edge is the part of a rise that is above this share of its top
LEAST_ON_LINE_SHARE, LEAST_PLACES_APART = 0.6, 3
MAP_ROW = 4096  # OpenCV's maps must be under 32,767 each way


def propose_quads(picture: Picture, cells: int, least_px: float) -> Floats:
    """Dark borders in light margins, for markers that many cells across and up to about 60 pixels."""
    quads = _from_corners(*_straight_edges(picture), max(least_px, SHORTEST_SIDE_PX))
    if len(quads):
        quads = quads[_starts_like_a_marker(read_cells(picture, quads, cells))][:MOST_SNAPPED]
    if len(quads):
        quads = _snapped(picture, quads, cells)
    quads = quads[could_be_square(quads)]
    # Each of a marker's corners leads to much the same quad.
    bounds = np.hstack([quads.min(axis=1), quads.max(axis=1)])
    _, distinct = np.unique((bounds / SAME_QUAD_PX).round(), axis=0, return_index=True)
    return np.asarray(quads[distinct])


def could_be_square(quads: Floats) -> np.ndarray:
    """Whether a camera over a table could see a marker as each of them."""
    first, second, third, fourth = quads.transpose(1, 0, 2)
    across, down = (second - first + third - fourth) / 2, (fourth - first + third - second) / 2
    mean_square = np.sum(across**2 + down**2, axis=1) / 2
    taper = np.sum((first - second + third - fourth) ** 2, axis=1)
    least_area = mean_square * 2 * LEAST_ASPECT / (1 + LEAST_ASPECT**2)
    return np.asarray((_cross(across, down) > least_area) & (taper < MOST_TAPER**2 * mean_square))


def areas_px(quads: Floats) -> Floats:
    return _cross(quads[:, 2] - quads[:, 0], quads[:, 3] - quads[:, 1]) / 2


def read_cells(
    picture: Picture, quads: Floats, cells: int, place: tuple[float, float] = (0.5, 0.5)
) -> Floats:
    """The level at that place in each cell, with a ring of the margin round them: by quad, row and column."""
    steps = np.arange(-1, cells + 1, dtype=np.float32)
    x, y = (each.ravel() / cells for each in np.meshgrid(steps + place[0], steps + place[1]))
    weights = np.array([(1 - x) * (1 - y), x * (1 - y), x * y, (1 - x) * y])
    levels = _levels(picture, quads[..., 0] @ weights, quads[..., 1] @ weights)
    return levels.reshape(len(quads), cells + 2, cells + 2)


def _straight_edges(picture: Picture) -> tuple[Floats, Floats, np.ndarray]:
    """The start and end of each, with the dark side on its right, and the next one along its contour."""
    window = np.ones((THRESHOLD_WINDOW_PX,) * 2, np.uint8)
    darkest, lightest = cv2.erode(picture, window), cv2.dilate(picture, window)
    least_step = np.maximum(np.arange(256) * LEAST_STEP_SHARE, LEAST_STEP).astype(np.uint8)
    stepped = cv2.subtract(lightest, darkest) > cv2.LUT(lightest, least_step)
    dark = stepped & (picture < cv2.addWeighted(darkest, 0.5, lightest, 0.5, 0))
    contours, _ = cv2.findContours(dark.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    polygons = [
        cv2.approxPolyDP(contour, STRAIGHT_PX, closed=True)[::-1, 0]
        for contour in contours
        if len(contour) > SHORTEST_CONTOUR_PX
    ]
    if not polygons:
        return np.zeros((0, 2)), np.zeros((0, 2)), np.zeros(0, int)
    starts = np.concatenate(polygons).astype(np.float32)
    polygon = np.repeat(np.arange(len(polygons)), [len(each) for each in polygons])
    ends = starts[_next_in_group(polygon)]
    long = np.linalg.norm(ends - starts, axis=1) >= SHORTEST_EDGE_PX
    return starts[long], ends[long], _next_in_group(polygon[long])


def _next_in_group(groups: np.ndarray) -> np.ndarray:
    """For sorted labels: the index of the next with the same label, the first following the last."""
    following = np.arange(1, len(groups) + 1)
    return np.where(
        following < np.searchsorted(groups, groups, "right"), following, np.searchsorted(groups, groups)
    )


def _from_corners(starts: Floats, ends: Floats, following: np.ndarray, least_px: float) -> Floats:
    """Parallelograms that have two edges of a contour as their left side and their top."""
    way = (ends - starts) / np.linalg.norm(ends - starts, axis=1, keepdims=True)
    left = np.tile(np.arange(len(way)), 2)
    top = np.concatenate([following, following[following]])  # a corner may be rounded, or cut off
    square = _cross(way[left], way[top]) > LEAST_CORNER_SINE
    left, top = left[square], top[square]
    height = _cross(starts[top] - starts[left], way[top]) / _cross(way[left], way[top])
    corner = starts[left] + height[:, None] * way[left]
    width = np.sum((ends[top] - corner) * way[top], axis=1)
    longer, shorter = np.maximum(width, height), np.minimum(width, height)
    likely = (shorter > 0) & (longer >= least_px) & (longer <= LONGEST_SIDE_PX)
    quads = []
    for other_side in (shorter, *(aspect * longer for aspect in ASPECTS)):
        across = np.where(width == longer, longer, other_side)[:, None] * way[top]
        down = np.where(width == longer, other_side, longer)[:, None] * -way[left]
        quad = np.stack([corner, corner + across, corner + across + down, corner + down], axis=1)
        quads.append(quad[likely & (other_side > longer / 2)])
    return np.concatenate(quads)


def _starts_like_a_marker(levels: Floats) -> np.ndarray:
    """Whether the top and the left are dark in a light margin, with some light cells within."""
    margin = np.hstack([levels[:, 0, 1:-2], levels[:, 1:-2, 0]])
    border = np.hstack([levels[:, 1, 1:-2], levels[:, 1:-2, 1]])
    black, white = border.mean(axis=1, keepdims=True), margin.mean(axis=1, keepdims=True)
    edged = np.mean(margin - border > np.maximum((white - black) / 2, LEAST_STEP), axis=1)
    light = np.mean(levels[:, 2:-2, 2:-2].reshape(len(levels), -1) > (black + white) / 2, axis=1)
    return np.asarray((edged > LEAST_EDGED_SHARE) & (light > LEAST_LIGHT_SHARE))


def _snapped(picture: Picture, quads: Floats, cells: int) -> Floats:
    """Moves each side onto the line where most of the picture nearby steps from dark to light."""
    along = np.roll(quads, -1, axis=1) - quads
    outward = np.roll(along, 1, axis=1) / cells
    places = quads[..., None] + along[..., None] * SNAP_ALONG  # by quad, side, axis and place
    points = places[..., None] + outward[..., None, None] * SNAP_CELLS
    profiles = _levels(picture, points[:, :, 0], points[:, :, 1])
    rises = profiles[..., 2:] - profiles[..., :-2]
    peaks = np.maximum(rises - PEAK_FOOT * rises.max(axis=-1, keepdims=True), 0) + 1e-6
    peaks *= np.abs(np.arange(rises.shape[-1]) - rises.argmax(axis=-1)[..., None]) <= PEAK_REACH_STEPS
    start, slope, on_line = _consensus_lines(peaks @ SNAP_CELLS[1:-1] / peaks.sum(axis=-1))
    origin, way = quads + start[..., None] * outward, along + slope[..., None] * outward
    earlier, earlier_way = np.roll(origin, 1, axis=1), np.roll(way, 1, axis=1)
    reach = _cross(earlier - origin, earlier_way) / np.minimum(_cross(way, earlier_way), -1)
    return np.asarray((origin + reach[..., None] * way)[on_line.mean(axis=1) > LEAST_ON_LINE_SHARE])


def _consensus_lines(offsets: Floats) -> tuple[Floats, Floats, Floats]:
    """Each side's line, as its first offset and its slope, and the share of the places that lie on it."""
    first, second = np.triu_indices(len(SNAP_ALONG), LEAST_PLACES_APART)
    slopes = (offsets[..., second] - offsets[..., first]) / (SNAP_ALONG[second] - SNAP_ALONG[first])
    starts = offsets[..., first] - slopes * SNAP_ALONG[first]
    misses = np.abs(starts[..., None] + slopes[..., None] * SNAP_ALONG - offsets[..., None, :])
    best = np.minimum(misses, ON_LINE_CELLS).sum(axis=-1).argmin(axis=-1)[..., None]
    on_line = np.mean(misses < ON_LINE_CELLS, axis=-1)
    start, slope, share = (np.take_along_axis(each, best, -1)[..., 0] for each in (starts, slopes, on_line))
    return start, slope, share


def _levels(picture: Picture, x: Floats, y: Floats) -> Floats:
    count = x.size
    maps = np.zeros((2, -(-count // MAP_ROW) * MAP_ROW), np.float32)
    maps[0, :count], maps[1, :count] = x.ravel(), y.ravel()
    columns, rows = maps.reshape(2, -1, MAP_ROW)
    levels = cv2.remap(picture, columns, rows, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return levels.ravel()[:count].reshape(x.shape).astype(np.float32)


def _cross(one: Floats, other: Floats) -> Floats:
    return np.asarray(one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0])
