"""Lets advice show only once its cause has lasted, and go only once that has stayed away."""

from collections.abc import Iterable
from dataclasses import dataclass

from calibration import Fault
from companion.geometry.snapshot import Advice
from companion.tracking.advice import Adviser

# Seconds to come, and to go.
USUAL_DELAYS_S = (1.0, 1.0)
DELAYS_S: dict[str, tuple[float, float]] = {
    # Players see these happen, and cure them at a stroke.
    Fault.DUPLICATE: (0.3, 0.25),
    "crowded": (0.1, 0.1),
    # These tell of something that has been waited for already.
    Fault.MIRRORED: (0, 0),
    Fault.LENS_CHANGED: (0, 0),
    "fallen": (0, 0),
    "anchor_moved": (0, 0),
    # A hand that hides the marker has not cured these.
    "faint": (1.5, 2.0),
    "glare": (1.5, 2.0),
    "blur": (1.5, 2.0),
    "tiny": (1.5, 2.0),
}
# One sentence names all the markers concerned, and each comes and goes in its own time.
SHARED = {Fault.DUPLICATE, "fallen", "anchor_moved", "outside_anchors", "faint", "glare", "blur", "tiny"}


@dataclass
class _Cause:
    advice: Advice
    present: bool = True
    level: float = 0.0  # it shows from when this reaches 1 until it is back at 0
    shown: bool = False


class AdviceDebouncer:
    """Advice that blocks measuring is never delayed, because it explains why there are no readings."""

    def __init__(self, adviser: Adviser) -> None:
        self._adviser = adviser
        self._causes: dict[tuple[str, tuple[int, ...]], _Cause] = {}
        self._shown: tuple[Advice, ...] | None = ()

    def take(self, advice: Iterable[Advice], at_once: bool = False) -> None:
        """All that applies now. A single photo, or a table just edited, cannot wait for its advice."""
        if at_once:
            self._causes = {}
        for cause in self._causes.values():
            cause.present = False
        for each in advice:
            for markers in [(m,) for m in each.markers] if each.kind in SHARED else [each.markers]:
                cause = self._causes.setdefault((each.kind, markers), _Cause(each, level=float(at_once)))
                cause.advice, cause.present = each, True
        self._shown = None

    def after(self, elapsed_s: float) -> tuple[Advice, ...]:
        """What to show, when that much more time has passed."""
        for key, cause in list(self._causes.items()):
            to_come_s, to_go_s = (0, 0) if cause.advice.blocking else DELAYS_S.get(key[0], USUAL_DELAYS_S)
            delay_s = to_come_s if cause.present else to_go_s
            step = elapsed_s / delay_s if delay_s else 1
            cause.level = min(cause.level + (step if cause.present else -step), 1)
            if cause.level <= 0 and not cause.present:
                del self._causes[key]
                self._shown = None
            elif cause.level == 1 and not cause.shown:
                cause.shown, self._shown = True, None
        if self._shown is None:
            self._shown = self._gathered()
        return self._shown

    def _gathered(self) -> tuple[Advice, ...]:
        shown = {key: cause.advice for key, cause in self._causes.items() if cause.shown}
        gathered = dict.fromkeys(
            self._adviser.say(kind, (m for other, markers in shown if other == kind for m in markers))
            if kind in SHARED
            else advice
            for (kind, _), advice in shown.items()
        )
        return tuple(sorted(gathered, key=lambda advice: not advice.blocking))
