"""What a player cannot tell from a USB die without looking at the screen."""

from collections.abc import Iterator

import firmware_bridge as bridge
from companion.core.dice import DiceInput
from companion.core.voice.line import SpokenLine


def die_results(dice: DiceInput, *, answered: bool) -> Iterator[SpokenLine]:
    """What the die reported at the latest tick. If the match `answered`, the result is told instead."""
    for event in dice.news if not (dice.lent or answered) else ():
        if isinstance(event, bridge.RollAgain):
            yield SpokenLine("Roll again.")
        elif isinstance(event, bridge.DieRolled):
            yield SpokenLine("Next die." if event.request else "Not counted.")


def die_trouble(dice: DiceInput) -> str:
    working = (bridge.ConnectionState.READY, bridge.ConnectionState.CONNECTING)
    return dice.condition if dice.die and dice.die.status.state not in working else ""
