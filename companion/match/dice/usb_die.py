"""Joins a USB die to the rolls that a match waits for."""

from dataclasses import dataclass, replace

import firmware_bridge as bridge
from companion.games.answers import Rolled
from companion.games.questions import Roll
from companion.match.match import Match


@dataclass(frozen=True)
class DieNews:
    answer: Rolled | None  # for the question now being asked: give it to the match before anything else
    events: tuple[bridge.Event, ...]  # all that the die reported, for showing


class UsbDie:
    """Call `poll` on the match's thread, whenever the die has news or the match may have moved on."""

    def __init__(self, die: bridge.Die) -> None:
        self.die = die
        self.pool: tuple[int, ...] = ()  # the dice so far, of a roll that takes several
        self.request: bridge.RollRequest | None = None
        self._question: tuple[Match, int, Roll] | None = None

    def poll(self, match: Match | None, roll: Roll | None) -> DieNews:
        """`roll` is None while the die is not wanted."""
        # Its reasons may be reworded while the die is in the air, as a gap is measured more finely.
        question = (match, match.revision, replace(roll, why="")) if match and roll else None
        if self._only_asides_before(question):
            self._question = question
        if question != self._question:
            # A new request, even for the same dice, so that a roll on its way answers nothing.
            self._question, self.pool = question, ()
            self._arm(roll)
        answer = None
        events = tuple(self.die.events())
        for event in events:
            if (
                roll
                and isinstance(event, bridge.DieRolled)
                and self.request
                and event.request is self.request
            ):
                self.pool += (event.value,)
                if len(self.pool) < roll.count:
                    self._arm(roll)
                else:
                    answer = Rolled(self.pool, source="usb")
                    self._question, self.pool, self.request = None, (), None
        return DieNews(answer, events)

    def _only_asides_before(self, question: tuple[Match, int, Roll] | None) -> bool:
        """A die in the air is still for this roll after a plus, a minus or a shift of the scenery."""
        if not (question and self._question):
            return False
        (match, revision, roll), (earlier_match, earlier_revision, earlier) = question, self._question
        same_dice = (roll.key, roll.sides, roll.count) == (earlier.key, earlier.sides, earlier.count)
        return match is earlier_match and match.asked_since <= earlier_revision < revision and same_dice

    def _arm(self, roll: Roll | None) -> None:
        if roll:
            self.request = self.die.ask(roll.sides)
        else:
            self.request = None
            self.die.cancel()
