"""The dice tray: rolling in it, its recent rolls, a histogram, and whether the die looks fair."""

import math
from functools import partial

from kivy.metrics import dp
from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.label import Label
from kivy.uix.widget import Widget

from companion.games.questions import Roll
from companion.games.wording import counted
from companion.match.dice.fairness import FairnessFinding, judge
from companion.storage.tray_file import DieKind, Tray
from companion.ui import theme
from companion.ui.layouts import load_layout
from companion.ui.screens.play.pad import FaceKeys
from companion.ui.widgets.basics import Card, Flow, IconButton, Key, Row, Text
from companion.ui.widgets.fields import Segments

SOURCES = {"usb": "USB", "pad": "Pad", "app": "App"}
LOOKS = {
    FairnessFinding.TOO_FEW: ("timer-sand", theme.MUTED),
    FairnessFinding.FAIR: ("check-circle-outline", theme.GOOD),
    FairnessFinding.DOUBTFUL: ("help-circle-outline", theme.WARNING),
    FairnessFinding.BIASED: ("alert-outline", theme.BAD),
}
EMPTY = "Roll here, or tap in what your own die shows. The rolls of your matches gather here too."
USUAL_SIDES = (4, 6, 8, 10, 12, 20)
TAPS_TOLD = 4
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
    shell = ObjectProperty()
    compact = BooleanProperty(False)
    latest = StringProperty()  # the last roll of the die on show
    _tray = Tray()
    _die = DieKind("app", 20)

    def follow(self) -> None:
        """Turns to the die that was rolled last."""
        tray = self.shell.services.dice.tray.contents
        if tray is not self._tray:
            if tray.rolls and tray.rolls[-1:] != self._tray.rolls[-1:]:
                self._die = tray.rolls[-1].die
            self._tray = tray
            self.redraw()

    def roll(self) -> None:
        services, sides = self.shell.services, self._die.sides
        services.dice.tray.add(DieKind("app", sides), services.rng.randint(1, sides))
        services.sound("roll")
        self.follow()

    def tap_in(self) -> None:
        """The sheet stays open, since a fair test takes a hundred rolls."""
        tray, die = self.shell.services.dice.tray, DieKind("pad", self._die.sides)
        taps: list[int] = []

        def tapped(faces: tuple[int, ...]) -> None:
            tray.add(die, *faces)
            taps.extend(faces)
            tell()

        def take_back() -> None:
            taps.pop()
            tray.undo()
            tell()

        def tell() -> None:
            erase.disabled = not (taps and tray.can_undo)
            last = ", ".join(map(str, taps[-TAPS_TOLD:]))
            so_far.text = f"{counted(len(taps), 'roll')}, ending {last}" if taps else "No rolls yet"

        so_far = Text(pos_hint={"center_y": 0.5}, bold=True)
        erase = IconButton(icon="backspace-outline", label="Take back a roll", action=take_back)
        keys = FaceKeys(Roll(None, "", sides=die.sides), "Tap what it shows, roll after roll", tapped)
        tell()
        self.shell.open_sheet(f"Your own d{die.sides}", Row(so_far, erase), keys)

    def pick_die(self) -> None:
        keys = Flow(least_dp=120)
        keys.show(
            Key(
                label=f"d{sides}",
                chosen=sides == self._die.sides,
                action=self.shell.closing_sheet(partial(self._turn_to, sides)),
            )
            for sides in sorted({*USUAL_SIDES, *(roll.die.sides for roll in self._tray.rolls)})
        )
        self.shell.open_sheet("Which die?", keys)

    def offer_to_clear(self) -> None:
        words = (
            f"It holds {counted(len(self._tray.rolls), 'roll')}, counting every die. "
            "Undo brings them back, and saved matches keep theirs."
        )
        clear, keep = ("Clear it", self.shell.services.dice.tray.clear), ("Keep it", self.shell.close_sheet)
        self.shell.confirm("Clear the tray?", words, clear, keep, icon="broom")

    def show_recent(self) -> None:
        room = int((self.ids.recent.width + dp(4)) / dp(CHIP_DP + 4))
        self.ids.recent.show(
            RollChip(text=str(face), latest=not n, size=(dp(CHIP_DP),) * 2)
            for n, face in enumerate(self._tray.faces(self._die)[:room])
        )

    def redraw(self) -> None:
        ids, dice = self.ids, self._dice_with(self._die.sides)
        ids.kinds.clear_widgets()
        if {*dice} - {self._die}:
            kinds = Segments("", [(die, _name(die)) for die in sorted({*dice, self._die})], self._die)
            kinds.bind(value=self._choose)
            ids.kinds.add_widget(kinds)
        elif not dice:
            ids.kinds.add_widget(Text(text=EMPTY, ink=theme.MUTED))
        ids.die.label = f"d{self._die.sides}"
        ids.undo.disabled = not self.shell.services.dice.tray.can_undo
        ids.broom.disabled = not self._tray.rolls
        self._draw_rolls()

    def _dice_with(self, sides: int) -> list[DieKind]:
        """The one that was rolled last comes first."""
        return [*dict.fromkeys(roll.die for roll in reversed(self._tray.rolls) if roll.die.sides == sides)]

    def _turn_to(self, sides: int) -> None:
        self._die = next(iter(self._dice_with(sides)), DieKind("app", sides))
        self.redraw()

    def _choose(self, _: Widget, die: DieKind) -> None:
        self._die = die
        self._draw_rolls()

    def _draw_rolls(self) -> None:
        counts = self._tray.histogram(self._die)
        total, sides = sum(counts), len(counts)
        self.ids.heading.text = f"{_name(self._die)}: {counted(total, 'roll')}" if total else "No rolls yet"
        self.latest = "".join(map(str, self._tray.faces(self._die)[:1]))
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


def _name(die: DieKind) -> str:
    return f"{SOURCES[die.source]} d{die.sides}"


load_layout(__file__)
