"""One marker, as several cameras tell of it. They may be late, or have lost sight of it long ago.

Its *spotters* are the cameras that have seen it in its present place. Only they measure it.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from companion.geometry.pose import Inches, Pose, Transform
from companion.geometry.snapshot import Reading, Rest
from companion.tracking.joining.overlap import Estimate
from companion.tracking.readings import RESTS_KEPT

MOST_LAG_S = 3.0  # between one camera and another
GIVE_IN_S = 10.0  # when no spotter has seen it for this long, any camera that does is believed


@dataclass(frozen=True)
class _Account:
    """What one camera says, in the table's frame."""

    reading: Reading
    sigma: Inches
    last_rest: int  # as that camera numbers them
    legs: tuple[Pose, ...]  # rests that it has seen, and that are still to be believed
    since_s: float  # when it began to say so

    @property
    def standing(self) -> bool:
        return self.reading.standing

    @property
    def estimate(self) -> Estimate:
        return Estimate(
            self.reading.pose if self.reading.at_rest or not self.legs else self.legs[-1], self.sigma
        )


class JointMarker:
    def __init__(self, numbers: Iterator[int]) -> None:
        self.estimate, self.height = Estimate(Pose(0, 0), 0.0), 0.0
        self.spotters: set[int] = set()
        self.rests: tuple[Rest, ...] = ()  # none until a camera has seen it
        self._numbers = numbers
        self._accounts: dict[int, _Account] = {}
        self._since_s = self._in_sight_s = -math.inf
        self._left: list[tuple[Estimate, float]] = []  # its last few places, and when it left each

    @property
    def in_sight(self) -> bool:
        """Whether a spotter sees it standing in its place."""
        return self.in_sight_of_other_than(None)

    @property
    def disputed(self) -> bool:
        """Whether a camera sees it standing somewhere else."""
        others = (each for camera, each in self._accounts.items() if camera not in self.spotters)
        return any(each.standing and not each.estimate.agrees_with(self.estimate) for each in others)

    def in_sight_of_other_than(self, camera: int | None) -> bool:
        return any(self._accounts[spotter].standing for spotter in self.spotters - {camera})

    def hear(
        self, camera: int, reading: Reading, sigma: Inches, table_from_own: Transform, now_s: float
    ) -> None:
        before = self._accounts.get(camera)
        legs = tuple(
            table_from_own.pose(r.pose) for r in reading.rests if before and r.number > before.last_rest
        )
        reading = replace(reading, pose=table_from_own.pose(reading.pose))
        account = _Account(reading, sigma, reading.rests[-1].number if reading.rests else 0, legs, now_s)
        if (
            before
            and not legs
            and (before.standing, before.reading.at_rest) == (account.standing, reading.at_rest)
        ):
            account = replace(account, legs=before.legs, since_s=before.since_s)
        self._accounts[camera] = account

    def lose_sight(self, camera: int) -> None:
        """What it has spotted still counts."""
        if (account := self._accounts.get(camera)) and (account.reading.seen or not account.reading.at_rest):
            blind = replace(account.reading, seen=False, at_rest=True)
            self._accounts[camera] = replace(account, reading=blind, legs=())

    def forget(self, camera: int) -> None:
        self._accounts.pop(camera, None)
        self.spotters.discard(camera)

    def weigh(self, now_s: float) -> None:
        """Decides where it is. The spotters speak first, and then the surest camera."""
        for camera in sorted(self._accounts, key=lambda c: (c not in self.spotters, self._accounts[c].sigma)):
            if self.in_sight:
                self._in_sight_s = now_s
            self._weigh(camera, self._accounts[camera], now_s)

    def reading(self) -> Reading:
        rested = Reading(self.estimate.pose, self.height, rests=self.rests)
        accounts = self._accounts.items()
        # A camera that has yet to see it set down is late, and is showing a move that is over.
        carried = [
            each.reading
            for camera, each in accounts
            if not each.reading.at_rest
            and (camera in self.spotters or (not self.in_sight and each.since_s > self._since_s))
        ]
        if in_view := next((each for each in carried if each.seen), None):
            return replace(rested, pose=in_view.pose, height=in_view.height, at_rest=False)
        if carried:
            return replace(rested, seen=False, at_rest=False)
        if any(each.standing and each.estimate.agrees_with(self.estimate) for _, each in accounts):
            return rested
        fallen = [
            each.reading
            for c, each in accounts
            if each.reading.fallen and (c in self.spotters or each.reading.seen)
        ]
        return replace(rested, seen=any(each.seen for each in fallen), fallen=bool(fallen))

    def _weigh(self, camera: int, account: _Account, now_s: float) -> None:
        if camera in self.spotters:
            if account.legs:
                self._move(camera, account.legs, now_s)
        elif not self.rests:
            self._move(camera, (account.estimate.pose,), now_s)
        elif account.standing or account.legs:
            is_news = account.since_s >= self._since_s
            if is_news and account.estimate.agrees_with(self.estimate):
                self.spotters.add(camera)
                self._accounts[camera] = replace(account, legs=())
            elif self._believes(account, is_news, now_s):
                corners = [
                    leg for leg in account.legs[:-1] if not self._knows(Estimate(leg, account.sigma), now_s)
                ]
                self._move(camera, (*corners, account.estimate.pose), now_s)

    def _believes(self, account: _Account, is_news: bool, now_s: float) -> bool:
        """Whether to believe a camera that it has moved, when that camera never saw it in its old place."""
        unseen_s = now_s - self._in_sight_s if account.standing else 0.0
        if account.estimate.agrees_with(self.estimate):
            return False
        if not is_news or self._in_sight_s > account.since_s + MOST_LAG_S:
            return unseen_s > GIVE_IN_S
        if self._was_just_at(account.estimate, account.since_s):
            return unseen_s > 0 and now_s > account.since_s + MOST_LAG_S
        return bool(account.legs) or not self.in_sight

    def _was_just_at(self, estimate: Estimate, time_s: float) -> bool:
        return any(
            time_s < left_s + MOST_LAG_S and estimate.agrees_with(place) for place, left_s in self._left
        )

    def _knows(self, estimate: Estimate, time_s: float) -> bool:
        return estimate.agrees_with(self.estimate) or self._was_just_at(estimate, time_s)

    def _move(self, camera: int, legs: tuple[Pose, ...], now_s: float) -> None:
        account = self._accounts[camera] = replace(self._accounts[camera], legs=())
        passed = [*[self.estimate] * bool(self.rests), *(Estimate(leg, account.sigma) for leg in legs[:-1])]
        self._left = [*self._left, *((place, now_s) for place in passed)][-RESTS_KEPT:]
        self.rests = (*self.rests, *(Rest(next(self._numbers), leg) for leg in legs))[-RESTS_KEPT:]
        self.estimate, self.height = Estimate(legs[-1], account.sigma), account.reading.height
        for other, early in self._accounts.items():  # a camera that saw it arrive first, and was not believed
            if (
                other not in self.spotters
                and early.since_s >= self._since_s
                and early.estimate.agrees_with(self.estimate)
            ):
                self._accounts[other] = replace(early, since_s=now_s)
        self.spotters, self._since_s, self._in_sight_s = {camera}, now_s, now_s
