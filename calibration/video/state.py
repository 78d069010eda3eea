"""What a `VideoSurvey` gives out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple
from uuid import UUID

from calibration.marker_pose import Place
from calibration.problems import Fault, Problem
from calibration.survey import Survey


class MarkerQuality(NamedTuple):
    """How well a marker shows."""

    black: float  # grey levels
    white: float
    blur_px: float
    side_px: float


@dataclass(frozen=True)
class MarkerState:
    place: Place  # where it last rested
    seen: bool
    fallen: bool  # it has come to rest tipped over, or on the table without its toy
    carried_to: Place | None = None  # roughly, while it is in view and on the move
    toppling: bool = False  # it is on the move, and looks fallen


@dataclass(frozen=True, eq=False)
class SurveyUpdate:
    survey: Survey | None = None
    frame_id: UUID | None = None  # names the origin and axes
    failure: Problem | None = None  # why there is no survey, or why it is out of date
    camera_lost: bool = False  # too few markers show that the camera is where the survey has it
    markers: Mapping[int, MarkerState] = field(default_factory=dict)
    moved: frozenset[int] = frozenset()  # any other change of place is a better survey's correction
    tapes: Mapping[tuple[int, int], float] = field(default_factory=dict)  # those that still hold
    duplicates: tuple[int, ...] = ()
    refused: Mapping[int, Fault] = field(default_factory=dict)
    # By size alone, of the level markers that rest in view. An anchor is listed only if it was refused.
    apparent_heights: Mapping[int, float] = field(default_factory=dict)
    crowded: bool = False  # more markers are in view than are followed
