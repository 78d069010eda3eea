"""Every screen and sheet at three sizes: nothing is clipped, overlapping, unlabelled or too small to tap."""

import pytest

from tests.tiers import slow
from tests.ui.driver import LANDSCAPE, PORTRAIT, SMALL
from tests.ui.inspection import inspect

LONG_NAME = "[b]Générál Ünstoppable (Łódź) Maximus II"
EVERY_SIZE = (SMALL, PORTRAIT, LANDSCAPE)
# Turning a screen builds it again. The first tier keeps to the smallest size, where room runs out soonest.
ALSO_QUICK = pytest.mark.parametrize("sizes", [(SMALL,), slow(EVERY_SIZE)], ids=["small", "every size"])


class Tour:
    def __init__(self, app, sizes):
        self.app, self.sizes, self.flaws = app, sizes, []

    def look(self, name, *labels):
        for label in labels:
            self.app.tap(label)
        self.flaws += inspect(self.app, name, self.sizes)
