"""Every screen and sheet on each device: nothing is clipped, overlapping, unlabelled or too small to tap."""

from dataclasses import dataclass, replace

import pytest

from tests.tiers import FULL_RUN
from tests.ui.driver import LANDSCAPE, PORTRAIT, SMALL
from tests.ui.inspection import inspect

LONG_NAME = "[b]Générál Ünstoppable (Łódź) Maximus II"


@dataclass(frozen=True)
class Device:
    """Its sizes, in pixels, share one scale: a sheet is laid out for the scale that it opened at."""

    name: str
    sizes: tuple[tuple[int, int], ...]  # it is used at the last, and turned to the others
    ui_scale: float = 1
    density: float = 1
    own_keyboard: bool = True

    def set_up(self, app):
        if self.ui_scale != 1:
            app.services.change_settings(ui_scale=self.ui_scale)
        app.shell.own_keyboard, app.shell.device_density = self.own_keyboard, self.density
        app.shell.rescale()
        app.resize(self.sizes[-1])


SMALL_SCREEN = Device("small", (SMALL,))
TABLET = Device("tablet", (SMALL, PORTRAIT, LANDSCAPE))
TABLET_AT_200 = Device("tablet-200", (PORTRAIT, LANDSCAPE), ui_scale=2)  # the least room of all
PHONE = Device("phone", ((1688, 780), (780, 1688)), density=2, own_keyboard=False)  # 390x844, on the link
PHONE_AT_MOST = replace(PHONE, name="phone-most", ui_scale=2)  # it has room for 112%
TV = Device("tv", ((1920, 1080),))
TV_AT_200 = Device("tv-200", ((1920, 1080),), ui_scale=2)
EVERY_DEVICE = TABLET, TABLET_AT_200, PHONE, PHONE_AT_MOST, TV, TV_AT_200


def devices(*usual, quick=None):
    """Those of the second tier, and one for the first. A full run takes every device."""
    slow = dict.fromkeys((*usual, *EVERY_DEVICE * FULL_RUN))
    cases = [pytest.param(each, id=each.name, marks=pytest.mark.slow) for each in slow]
    return [pytest.param(quick, id=quick.name), *cases] if quick else cases


def on(*usual, quick=None):
    return pytest.mark.parametrize("device", devices(*usual, quick=quick))


# Turning a screen builds it again. The first tier keeps to one small size.
ALSO_QUICK = on(TABLET, quick=SMALL_SCREEN)


class Tour:
    def __init__(self, app, device):
        self.app, self.device, self.flaws = app, device, []
        device.set_up(app)

    def look(self, name, *labels):
        for label in labels:
            self.app.tap(label)
        self.flaws += inspect(self.app, f"{name}-{self.device.name}", self.device.sizes)
