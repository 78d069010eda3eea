"""The cameras that are known to look at one table, and the markers on it, in one frame."""

import itertools
import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from uuid import UUID, uuid4

from calibration import Camera, JointSurvey, Layout, Place, Survey, join_surveys
from companion.geometry.pose import Point, Transform
from companion.tracking.alignment import fit_transform
from companion.tracking.joining.marker import MOST_LAG_S, JointMarker
from companion.tracking.joining.overlap import FEWEST_SHARED, Estimate, agreeing, laid_on
from companion.tracking.output import TrackerOutput
from companion.tracking.readings import pose_of


class CameraStatus(Enum):
    """Whether a camera takes part in the joint table, and why not."""

    MEASURING = auto()
    BLIND = auto()  # it has no pictures, or cannot measure in them
    APART = auto()  # it shares too few anchors with the others
    OTHER_ANCHORS = auto()  # it has the shared anchors lying otherwise
    OTHER_TOYS = auto()  # it has most of the shared toys standing elsewhere


@dataclass
class Member:
    """What was last accepted of a camera. It is kept while that one is out, so that the table stays put."""

    frame_id: UUID | None
    survey: Survey
    table_from_own: Transform
    camera: Camera | None = None  # by the last joint survey
    agreed_s: float = -math.inf


class Floor:
    """Cameras are known by their index. The frame is that of the first to be heard."""

    def __init__(self, layout: Layout) -> None:
        self.frame_id, self.layout = uuid4(), layout
        self.members: dict[int, Member] = {}
        self.statuses: dict[int, CameraStatus] = {}
        self.markers: dict[int, JointMarker] = {}
        self.survey: JointSurvey | None = None
        self._numbers = itertools.count(1)
        self._joined: object = None
        self._rests: dict[int, int] = {}  # each marker's last, when the survey was made

    def cameras(self, *statuses: CameraStatus) -> list[int]:
        return [camera for camera, status in sorted(self.statuses.items()) if status in statuses]

    def use_layout(self, layout: Layout) -> None:
        self.layout = layout
        self.markers = {number: marker for number, marker in self.markers.items() if number in layout.markers}

    def hear(self, outputs: Sequence[TrackerOutput], now_s: float, first: int = 0) -> None:
        self.statuses = dict.fromkeys(range(len(outputs)), CameraStatus.BLIND)
        waiting = [camera for camera, output in enumerate(outputs) if can_measure(output)]
        for camera in self.statuses.keys() - waiting:
            self._lose_sight(camera)
        waiting.sort(key=lambda camera: (camera not in self.members, camera != first))
        for _ in range(len(waiting)):  # one that joins may link another
            for camera in waiting:
                if self.statuses[camera] in (CameraStatus.BLIND, CameraStatus.APART):
                    self.statuses[camera] = self._hear(camera, outputs[camera], now_s)
        for marker in self.markers.values():
            marker.weigh(now_s)

    def resurvey(self) -> None:
        """Makes the joint survey again, if any camera has something new to add."""
        spotted = self._linked()
        surveys = [self.members[camera].survey for camera in spotted]
        anchors = self.layout.anchors.intersection(itertools.chain(*spotted.values()))
        if (spotted, surveys, self.layout) == self._joined or len(anchors) < FEWEST_SHARED:
            return
        self._joined = spotted, surveys, self.layout
        survey = join_surveys(surveys, self.layout, [*spotted.values()])
        rests = {number: self.markers[number].rests[-1].number for number in survey.places}
        unmoved = [anchor for anchor in anchors if rests[anchor] == self._rests.get(anchor)]
        known = {m: Place(*self.markers[m].estimate.pose.point, 0, 0) for m in anchors}
        survey = survey.aligned_with(known, unmoved if len(unmoved) >= FEWEST_SHARED else anchors)
        self.survey, self._rests = survey, rests
        for number, estimate in estimates_of(survey).items():
            self.markers[number].estimate, self.markers[number].height = (
                estimate,
                survey.places[number].height,
            )
        for (camera, markers), placed in zip(spotted.items(), survey.cameras, strict=True):
            member = self.members[camera]
            own, joint = (_points(each.places, markers) for each in (member.survey, survey))
            member.camera, member.table_from_own = placed, fit_transform(own, joint, scaled=True)

    def _hear(self, camera: int, output: TrackerOutput, now_s: float) -> CameraStatus:
        assert output.survey
        snapshot, member = output.snapshot, self.members.get(camera)
        readings = {
            m: r for m, r in {**snapshot.anchors, **snapshot.readings}.items() if m in self.layout.markers
        }
        own = {m: each for m, each in estimates_of(output.survey).items() if m in readings}
        if (
            len(own.keys() & self.layout.anchors) < FEWEST_SHARED
        ):  # its tracker has yet to hear of other anchors
            self._lose_sight(camera)
            return CameraStatus.BLIND
        if member is None or member.frame_id != snapshot.frame_id:
            table_from_own = self._lay(own, output.survey)
            if isinstance(table_from_own, CameraStatus):
                self._lose_sight(camera)
                return table_from_own
            member = Member(snapshot.frame_id, output.survey, table_from_own)
        status = self._compare(camera, member, {m: own[m] for m in own if readings[m].standing})
        member.agreed_s = now_s if status is CameraStatus.MEASURING else member.agreed_s
        if now_s > member.agreed_s + MOST_LAG_S:  # until then it may only be early or late
            self._lose_sight(camera)
            return status
        if member is not self.members.get(camera):
            for marker in self.markers.values():
                marker.forget(camera)
        self.members[camera], member.survey = member, output.survey
        self._lose_sight(camera, but=own)
        for number, estimate in own.items():
            marker = self.markers.setdefault(number, JointMarker(self._numbers))
            marker.hear(camera, readings[number], estimate.sigma, member.table_from_own, now_s)
            if not marker.rests:  # the next camera is compared with it
                marker.weigh(now_s)
        return CameraStatus.MEASURING

    def _lay(self, own: Mapping[int, Estimate], survey: Survey) -> Transform | CameraStatus:
        if not self.members:
            return Transform()
        anchors = {m: marker.estimate for m, marker in self.markers.items() if m in self.layout.anchors}
        if len(anchors.keys() & own.keys()) < FEWEST_SHARED:
            return CameraStatus.APART
        scale = (self.survey or next(iter(self.members.values())).survey).print_scale / survey.print_scale
        return laid_on(own, anchors, scale) or CameraStatus.OTHER_ANCHORS

    def _compare(self, camera: int, member: Member, standing: Mapping[int, Estimate]) -> CameraStatus:
        """Checks a camera on the markers that another also sees now. A single one may be a copy."""
        table = {m: each.estimate for m, each in self.markers.items() if each.in_sight_of_other_than(camera)}
        for markers, fault in (
            (self.layout.anchors, CameraStatus.OTHER_ANCHORS),
            (self.layout.markers.keys() - self.layout.anchors, CameraStatus.OTHER_TOYS),
        ):
            both = {m: each for m, each in standing.items() if m in markers and m in table}
            agreed = len(agreeing(both, table, member.table_from_own))
            if len(both) - agreed > max(agreed, 1):
                return fault
        return CameraStatus.MEASURING

    def _lose_sight(self, camera: int, but: Collection[int] = ()) -> None:
        for number, marker in self.markers.items():
            if number not in but:
                marker.lose_sight(camera)

    def _linked(self) -> dict[int, list[int]]:
        """The members that shared markers link to one that is measuring, with what each has spotted."""
        spotted = {
            camera: [
                m for m in member.survey.places if m in self.markers and camera in self.markers[m].spotters
            ]
            for camera, member in sorted(self.members.items())
        }
        able = [
            camera for camera in self.cameras(CameraStatus.MEASURING) if len(spotted[camera]) >= FEWEST_SHARED
        ]
        linked = {camera: spotted[camera] for camera in able[:1]}
        for camera, markers in [*spotted.items()] * len(spotted):
            if len(set(markers).intersection(itertools.chain(*linked.values()))) >= FEWEST_SHARED:
                linked[camera] = markers
        return linked


def can_measure(output: TrackerOutput) -> bool:
    return bool(output.survey and not output.trouble and not any(a.blocking for a in output.snapshot.advice))


def estimates_of(survey: Survey | JointSurvey) -> dict[int, Estimate]:
    sigmas = survey.covariance.diagonal().reshape(-1, 3)[:, :2].max(axis=1).clip(0) ** 0.5
    return {
        marker: Estimate(pose_of(place), sigma)
        for (marker, place), sigma in zip(survey.places.items(), sigmas.tolist(), strict=True)
    }


def _points(places: Mapping[int, Place], markers: Sequence[int]) -> list[Point]:
    return [Point(places[marker].x, places[marker].y) for marker in markers]
