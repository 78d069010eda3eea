"""Recent rolls, a histogram, and whether the die looks fair."""

import math
from itertools import islice

from kivy.metrics import dp
from kivy.properties import BooleanProperty, NumericProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.label import Label
from kivy.uix.widget import Widget

from companion.games.wording import counted
from companion.match.fairness import Finding, Kind, Tray, judge
from companion.ui import theme
from companion.ui.layouts import load_layout
from companion.ui.widgets.basics import Card, Text
from companion.ui.widgets.fields import Segments

SOURCES = {"usb": "USB", "pad": "Pad", "app": "App"}
LOOKS = {
    Finding.TOO_FEW: ("timer-sand", theme.MUTED),
    Finding.FAIR: ("check-circle-outline", theme.GOOD),
    Finding.DOUBTFUL: ("help-circle-outline", theme.WARNING),
    Finding.BIASED: ("alert-outline", theme.BAD),
}
EMPTY = "Rolls from the USB die, the pad and the app gather here as you play."
CHIP_DP = 40
MOST_FACE_LABELS = 20


class RollChip(Label):
    latest = BooleanProperty(False)


class FaceBar(BoxLayout):
    face = StringProperty()
    count = StringProperty()
    share = NumericProperty(0)  # of the chart's height
    fair_share = NumericProperty(0)


class TrayView(Card):
    compact = BooleanProperty(False)
    latest = StringProperty()  # the last roll of the die on show
    _tray = Tray()
    _kind = Kind("usb", 20)
    _rolls_shown = -1

    def follow(self, tray: Tray) -> None:
        if tray.total != self._rolls_shown:
            self.show_tray(tray)

    def show_tray(self, tray: Tray) -> None:
        """Turns to the die that was rolled last."""
        self._tray, self._rolls_shown = tray, tray.total
        self._kind = tray.recent[0][0] if tray.recent else self._kind
        self.ids.kinds.clear_widgets()
        if len(tray.kinds) > 1:
            kinds = Segments("", [(kind, _name(kind)) for kind in tray.kinds], self._kind)
            kinds.bind(value=self._choose)
            self.ids.kinds.add_widget(kinds)
        elif not tray.kinds:
            self.ids.kinds.add_widget(Text(text=EMPTY, ink=theme.MUTED))
        self._draw()

    def show_recent(self) -> None:
        room = int((self.ids.recent.width + dp(4)) / dp(CHIP_DP + 4))
        faces = islice((face for kind, face in self._tray.recent if kind == self._kind), room)
        self.ids.recent.show(
            RollChip(text=str(face), latest=not n, size=(dp(CHIP_DP),) * 2) for n, face in enumerate(faces)
        )

    def _choose(self, _: Widget, kind: Kind) -> None:
        self._kind = kind
        self._draw()

    def _draw(self) -> None:
        counts = self._tray.histogram(self._kind)
        total, sides = sum(counts), len(counts)
        self.ids.heading.text = f"{_name(self._kind)}: {counted(total, 'roll')}" if total else "No rolls yet"
        self.latest = next((str(face) for kind, face in self._tray.recent if kind == self._kind), "")
        self.show_recent()
        top, every = max(*counts, 4), math.ceil(sides / MOST_FACE_LABELS)
        if len(self.ids.bars.children) != sides:
            self.ids.bars.show(FaceBar(face=str(n) if n % every == 0 else "") for n in range(1, sides + 1))
        for bar, count in zip(reversed(self.ids.bars.children), counts, strict=True):
            bar.count = str(count) if count and every == 1 else ""
            bar.share, bar.fair_share = count / top, total / sides / top
        verdict = judge(counts)
        self.ids.verdict.text = f"{verdict.finding}. {verdict.why}"
        self.ids.verdict.icon, self.ids.verdict.ink = LOOKS[verdict.finding]


def _name(kind: Kind) -> str:
    return f"{SOURCES[kind.source]} d{kind.sides}"


load_layout(__file__)
