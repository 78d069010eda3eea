"""Keeps one survey true as markers move and the camera is knocked, in a frame that stays put."""

import itertools
import math
from collections.abc import Collection, Mapping
from dataclasses import replace
from uuid import UUID, uuid4

import numpy as np

from calibration import Camera, Fault, Layout, Place, Problem, Survey, SurveyError
from calibration.glimpse import Glimpse, glimpse
from calibration.knock import follow_camera
from calibration.pattern import Sighting
from calibration.priors import Hints
from calibration.survey import FEWEST_ANCHORS, survey_sightings
from companion.geometry.pose import Inches
from companion.tracking.lookout import Lookout
from companion.tracking.past_rests import with_rest
from companion.tracking.spot import CLEARLY_MOVED_PX, Spot, apart_px, has_moved

SHIFTED_PX = 0.3  # when most anchors are this far from where they were, the camera has moved
NUDGED_PX = 0.7
ANCHOR_SLACK = 3  # times a toy's; a slight push spoils no gap, so it can wait until the picture is steady
STILL_FITS_PX = 0.25  # after a knock, a marker this near its expected place keeps the reading it had
UNMOVED: Inches = 0.4  # between two independent surveys
TOPPLED_DEGREES, TOPPLED_FURTHER_DEGREES = 20, 12


class Surveyor:
    """Holds one sighting of each marker, from when it came to rest. The survey is made from those alone,
    so a reading is steady until something really moves.
    """

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.survey: Survey | None = None
        self.frame_id: UUID | None = None
        self.failure: Problem | None = None  # why there is no survey, or why it is out of date
        self.steady = False  # the camera is known to be where the survey has it
        self.sightings: dict[int, Sighting] = {}
        self.moved: set[int] = set()  # in the last update, or since the survey went out of date
        self.fallen: set[int] = set()
        self.refused: dict[int, Fault] = {}
        self._provisional: set[int] = set()
        self._spent_tapes: dict[tuple[int, int], float] = {}
        self._taped_scale: float | None = None
        self._stale = False
        self._tried: list[Sighting] = []
        self._past: list[Sighting] = []
        self._hints = Hints()
        self._relaid = False  # the survey was made for another layout

    def use_layout(self, layout: Layout) -> None:
        if (
            layout.print_scale != self.layout.print_scale
            or not self._spent_tapes.items() <= layout.tapes.items()
        ):
            self._taped_scale = None
        self.layout, self._stale, self._relaid, self._tried = layout, True, True, []
        self.sightings = {m: each for m, each in self.sightings.items() if m in layout.markers}

    @property
    def tapes(self) -> dict[tuple[int, int], float]:
        """Those whose anchors have not moved since."""
        return dict(self.layout.tapes.items() - self._spent_tapes.items())

    def update(self, spots: Mapping[int, Spot], lookout: Lookout, hints: Hints) -> None:
        """Takes the one visible spot of each marker, and what the frame says of the camera."""
        resting = {marker: spot for marker, spot in spots.items() if spot.at_rest}
        self.moved, self.refused = self.moved if self.failure else set(), {}
        same_lens = self.survey is not None and lookout.lens is not None
        self.steady = same_lens and self._camera_unmoved(spots)
        if (lookout.camera_moved or not self.steady) and self._worth_trying(spots, resting):
            followed = same_lens and self._follow_knock(resting)
            self.steady = followed or self.steady or self._start_afresh(resting, lookout, hints)
        if self.steady:
            self._take_up(resting, lookout)

    def knows(self, sighting: Sighting) -> bool:
        """Whether it is where that marker last came to rest."""
        known = self.sightings.get(sighting.marker)
        return known is not None and apart_px(known, sighting) < CLEARLY_MOVED_PX

    def look_at(self, sighting: Sighting) -> Glimpse:
        assert self.survey
        size = self.layout.markers[sighting.marker].size * self.survey.print_scale
        return glimpse(self.survey.camera, sighting, size)

    def has_fallen(self, sighting: Sighting) -> bool:
        """Whether a marker that once stood on a toy is now askew, or lying on the table without it."""
        marker = sighting.marker
        if self.survey is None or marker in self.layout.anchors:
            return False
        if marker not in self.survey.places or marker not in self.sightings:
            return False
        look, stood = self.look_at(sighting), self.survey.places[marker].height
        leaned = self.look_at(self.sightings[marker]).lean_degrees
        if look.lean_degrees > max(TOPPLED_DEGREES, leaned + TOPPLED_FURTHER_DEGREES):
            return True
        doubt = 0.006 * self.survey.camera.position[2]  # of a height that is judged by apparent size
        lowest = min([stood, *self.layout.markers[marker].heights])
        return bool(lowest > 2 * doubt and look.height < min(lowest / 2, 1.5 * doubt))

    def _camera_unmoved(self, spots: Mapping[int, Spot]) -> bool:
        known = spots.keys() & self.sightings.keys()
        anchors = known & self.layout.anchors
        witnesses = anchors if len(anchors) >= FEWEST_ANCHORS else known
        still = sum(
            math.dist(spots[m].sighting.centre, self.sightings[m].centre) < SHIFTED_PX + spots[m].slack_px
            for m in witnesses
        )
        return still >= 2 and 2 * still > len(witnesses)

    def _worth_trying(self, spots: Mapping[int, Spot], resting: Mapping[int, Spot]) -> bool:
        """Once the shaking has stopped, and never twice with the same evidence."""
        sightings = [spot.sighting for spot in resting.values()]
        shaking = self.survey is not None and len(resting) <= 2 * len(spots) / 3
        if shaking or sightings == self._tried:
            return False
        self._tried = sightings
        return True

    def _follow_knock(self, resting: Mapping[int, Spot]) -> bool:
        assert self.survey
        fresh = {marker: spot.sighting for marker, spot in resting.items()}
        followed = follow_camera(self.survey.camera, self._corners_on_table(self.survey), fresh)
        if followed is None:
            return False
        camera, witnesses = followed
        anchors = fresh.keys() & self.sightings.keys() & self.layout.anchors
        # Figures that slid together on a tray agree with each other too, but not with the anchors.
        if len(witnesses & anchors) < len(anchors) / 2 and len(witnesses) < 2 * len(fresh) / 3:
            return False
        self.sightings = self._carried_to(camera)
        self.survey = replace(self.survey, camera=camera)
        # Earlier rests were seen from elsewhere, so only what they told of the lens is kept.
        self._past, self._hints = [], replace(self._hints, remembered=self.survey.lens_estimate.aged())
        for marker in witnesses:
            if apart_px(fresh[marker], self.sightings[marker]) > STILL_FITS_PX:
                self._adopt(resting[marker])
        return True

    def _start_afresh(self, resting: Mapping[int, Spot], lookout: Lookout, hints: Hints) -> bool:
        """The first survey, or one through a camera that has changed beyond following."""
        size = (lookout.shape[1], lookout.shape[0])
        layout = self._layout_now(taped=self.survey is None)
        if self.survey and self.survey.camera.lens.size_px == size:
            hints = replace(hints, remembered=self.survey.lens_estimate.aged())
        try:
            refined = [spot.refined(layout.dictionary) for spot in resting.values()]
            survey = survey_sightings(refined, layout, size, hints=hints)
        except SurveyError as error:
            if self.survey is None:  # an earlier one still holds, if the camera proves not to have moved
                self.failure = error.problem
            return False
        sightings = {marker: resting[marker].sighting for marker in survey.places}
        unmoved = _unmoved(self.survey.places, survey.places, self.layout.anchors) if self.survey else []
        if not (self.survey and unmoved):
            self._spend_tapes(self.layout.anchors)
            self.frame_id, self.fallen = uuid4(), set()
        else:
            survey = survey.aligned_with(self.survey.places, unmoved)
            earlier, self._stale = self.survey.places, True
            pushed = {
                m for m in earlier.keys() & sightings.keys() if _apart(earlier[m], survey.places[m]) > UNMOVED
            }
            self._spend_tapes(pushed)
            # What has moved meanwhile is put back, to be judged like any other move.
            carried = self._carried_to(survey.camera)
            pushed &= carried.keys() - self.layout.anchors
            sightings = carried | {m: each for m, each in sightings.items() if m not in pushed}
            survey = replace(survey, places={**survey.places, **{m: earlier[m] for m in pushed}})
        self.survey, self.sightings, lookout.lens = survey, sightings, survey.camera.lens
        self.failure, self._past, self._hints = None, [], hints
        self._provisional = {marker for marker, spot in resting.items() if not spot.settled}
        return True

    def _take_up(self, resting: Mapping[int, Spot], lookout: Lookout) -> None:
        for spot in resting.values():
            self._take_up_spot(spot)
        self._spend_tapes(self.moved)
        if self._stale:
            self._resurvey(lookout)

    def _take_up_spot(self, spot: Spot) -> None:
        marker, new = spot.marker, spot.sighting
        old = self.sightings.get(marker)
        slack_px = spot.slack_px * (ANCHOR_SLACK if marker in self.layout.anchors else 1)
        if old and (old is new or not has_moved(old, new, NUDGED_PX + slack_px)):
            self.fallen.discard(marker)
            if (spot.settled and marker in self._provisional) or new.misfit < old.misfit / 2:
                self._adopt(spot)
        elif self.has_fallen(new):
            self.fallen.add(marker)
        elif fault := self._fault_of(new):
            self.refused[marker] = fault
        else:
            self.fallen.discard(marker)
            self.moved |= {marker} if old else set()
            if old and marker not in self.layout.anchors and apart_px(old, new) > old.side_px:
                self._past = with_rest(self._past, old)
            self._adopt(spot)
        (self._provisional.discard if spot.settled else self._provisional.add)(marker)

    def _adopt(self, spot: Spot) -> None:
        sighting = spot.refined(self.layout.dictionary)
        self._stale |= sighting is not self.sightings.get(spot.marker)
        self.sightings[spot.marker] = sighting

    def _fault_of(self, sighting: Sighting) -> Fault | None:
        assert self.survey
        look = self.look_at(sighting)
        if (
            sighting.marker in self.layout.anchors
            and abs(look.height) > 0.05 * self.survey.camera.position[2]
        ):
            return Fault.WRONG_SIZE
        return look.fault

    def _resurvey(self, lookout: Lookout) -> None:
        assert self.survey
        earlier, size = None if self._relaid else self.survey, self.survey.camera.lens.size_px
        self._stale = False
        if any(problem.fault is Fault.LENS_CHANGED for problem in self.survey.problems):
            self._hints = replace(self._hints, remembered=None)
        try:
            sightings, layout = self.sightings.values(), self._layout_now()
            survey = survey_sightings(sightings, layout, size, earlier, self._hints, self._past)
        except SurveyError as error:
            self.failure = error.problem
            return
        unmoved = (survey.places.keys() & self.survey.places.keys()) - self.moved
        anchors = unmoved & self.layout.anchors
        witnesses = anchors if len(anchors) > 1 else unmoved
        if len(witnesses) > 1:
            self.survey = survey.aligned_with(self.survey.places, witnesses)
        else:
            self.survey, self.frame_id = survey, uuid4()
        lookout.lens, self.failure, self._relaid = survey.camera.lens, None, False

    def _layout_now(self, taped: bool = True) -> Layout:
        scale = self._taped_scale or self.layout.print_scale
        return replace(
            self.layout,
            tapes=self.tapes if taped else {},
            print_scale=scale if taped or not self.survey else self.survey.print_scale,
        )

    def _spend_tapes(self, moved: Collection[int]) -> None:
        """A tape holds only while its anchors stay put, but the scale that it gave holds for good."""
        for ends, inches in self.layout.tapes.items():
            if self.survey and any(end in moved for end in ends):
                self._spent_tapes[ends], self._taped_scale = inches, self.survey.print_scale

    def _corners_on_table(self, survey: Survey) -> dict[int, np.ndarray]:
        heights = {m: place.height for m, place in survey.places.items() if m in self.sightings}
        return {
            marker: np.column_stack(
                [survey.camera.to_table(self.sightings[marker].corners, height), [height] * 4]
            )
            for marker, height in heights.items()
        }

    def _carried_to(self, camera: Camera) -> dict[int, Sighting]:
        """The sightings as another camera would have made them, so that hidden markers are not forgotten."""
        assert self.survey
        return {
            marker: self.sightings[marker].at(camera.to_pixels(corners[:, :2], corners[:, 2]))
            for marker, corners in self._corners_on_table(self.survey).items()
        }


def _apart(one: Place, other: Place) -> Inches:
    return math.hypot(one.x - other.x, one.y - other.y)


def _unmoved(before: Mapping[int, Place], after: Mapping[int, Place], anchors: Collection[int]) -> list[int]:
    """The largest group of anchors that lie as they did to each other. It is empty if no two do."""
    both = [marker for marker in anchors if marker in before and marker in after]
    kept = {
        pair
        for pair in itertools.product(both, both)
        if abs(_apart(*(before[m] for m in pair)) - _apart(*(after[m] for m in pair))) < UNMOVED
    }
    groups = ([m for m in both if (a, m) in kept and (b, m) in kept] for a, b in sorted(kept) if a < b)
    return max(groups, key=len, default=[])
