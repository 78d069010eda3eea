"""The open request, and the fair way to answer it with a die of another size."""

from firmware_bridge.events import DieRolled, Event, RollAgain, RollRequest
from firmware_bridge.pairing import check_sides

MAX_WAITING_EVENTS = 256


class Requests:
    def __init__(self) -> None:
        self.open: RollRequest | None = None
        self.events: list[Event] = []
        # Changes whenever a fresh throw is wanted, so that an earlier one cannot be taken for it.
        self.throw = 0
        self._outcome, self._outcomes = 0, 1  # the throws so far, as one of so many equally likely

    def ask(self, sides: int) -> RollRequest:
        check_sides(sides)
        self.cancel()
        self.open = RollRequest(sides)
        return self.open

    def cancel(self) -> None:
        self.open = None
        self.throw += 1
        self._outcome, self._outcomes = 0, 1

    def thrown(self, throw: int | None, sides: int, face: int) -> None:
        """A die of `sides` showed `face`, in a throw that began while `throw` was wanted."""
        request = self.open
        if request is None or throw != self.throw:
            self.report(DieRolled(sides, face))
            return
        self.throw += 1
        self._outcome, self._outcomes = self._outcome * sides + face - 1, self._outcomes * sides
        if self._outcomes < request.sides:
            self.report(RollAgain(request, f"Roll again: a d{request.sides} takes more than one throw."))
        elif self._outcome >= self._outcomes - self._outcomes % request.sides:
            # These outcomes do not share out evenly, so keeping them would favour the low numbers.
            self._outcome, self._outcomes = 0, 1
            self.report(RollAgain(request, f"Roll again: {face} has no fair match on a d{request.sides}."))
        else:
            self.events.append(DieRolled(request.sides, self._outcome % request.sides + 1, request))
            self.cancel()

    def report(self, event: Event) -> None:
        """Queues news that a faulty die could send without end, so it may be dropped. An answer never is."""
        if len(self.events) < MAX_WAITING_EVENTS:
            self.events.append(event)
