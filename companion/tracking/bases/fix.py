"""Where a model's base was found."""

from dataclasses import dataclass, field
from functools import cached_property

from companion.geometry.bases import Base
from companion.geometry.footprint import Placed
from companion.geometry.pose import Degrees, Inches, Pose
from companion.tracking.bases.appearance import ModelAppearance


@dataclass(frozen=True)
class BaseFix:
    """Everything but `appearances` is a plain value, and a fix that is made again from those alone works."""

    base: Base
    pose: Pose  # in the snapshot's frame. The heading does not say which end is the front.
    uncertainty: Inches  # of its place in any one direction, without the survey's share
    heading_uncertainty: Degrees = 0.0
    snapped: bool = False  # to the rim; otherwise it is where the tap was
    height: Inches = 0.0  # of what it stands on
    appearances: tuple[ModelAppearance, ...] = field(
        default=(), compare=False, repr=False
    )  # one for each camera

    @cached_property
    def placed(self) -> Placed:
        return Placed(self.base.footprint, self.pose)
