from collections import Counter
from itertools import chain

import cv2
import numpy as np

from calibration.markers import all_codes
from companion.geometry import kit
from companion.geometry.mats import ROUND_MARKERS, TANK_MARKERS
from companion.geometry.table import DEFAULT_DICTIONARY, KIT_ANCHORS


def test_no_number_has_two_meanings():
    older = [*KIT_ANCHORS, *TANK_MARKERS, *ROUND_MARKERS, *range(1, 13)]
    sleds = chain(*(sled.markers for sled in kit.SLEDS.values()))
    newer = [*chain(*kit.TOPPER_PAIRS), *sleds, *kit.SCENERY_MARKERS, kit.RELIC_MARKER]
    assert max(Counter([*older, *newer, *kit.LOOKALIKES]).values()) == 1
    assert max(older) < kit.FIRST_WIDE_MARKER <= min(newer) and max(newer) < 250


def test_what_has_been_printed_keeps_its_meaning():
    assert (len(kit.TOPPER_PAIRS), kit.TOPPER_PAIRS[0], kit.TOPPER_PAIRS[-1]) == (40, (101, 201), (149, 249))
    sleds = [(s.key, s.markers[0], s.markers[-1], s.nose(1.5)) for s in kit.SLEDS.values()]
    assert sleds == [
        ("small", 150, 157, 5.5),
        ("medium", 158, 183, 7.5),
        ("large", 184, 196, 10),
        ("giant", 197, 200, 13),
    ]


def test_the_wide_dictionary_starts_with_the_narrower_ones():
    for name in kit.NARROWER_DICTIONARIES:
        codes = all_codes(name)
        assert np.array_equal(codes, all_codes(kit.widened(name))[: len(codes)])


def test_its_codes_are_as_far_apart_as_the_usual_ones_and_no_cell_is_corrected():
    for name in (DEFAULT_DICTIONARY, kit.WIDE_DICTIONARY):
        codes = all_codes(name)
        apart = codes @ (1 - codes).T + (1 - codes) @ codes.T
        assert apart[~np.eye(len(codes), dtype=bool)].min() == 3
        dictionary = cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, name))
        detector = cv2.aruco.ArucoDetector(dictionary)

        def read(cells, detector=detector):
            picture = np.kron(np.pad(cells, 2, constant_values=255), np.ones((8, 8), np.uint8))
            ids = detector.detectMarkers(picture)[1]
            return [] if ids is None else np.ravel(ids).tolist()

        for marker in range(0, len(codes) // 4, 7):
            cells = dictionary.generateImageMarker(marker, 6)
            assert read(cells) == [marker]
            cells[1 + marker % 4, 1 + marker // 4 % 4] ^= 255
            assert read(cells) == []
