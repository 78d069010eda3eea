"""A figure that can be picked: its portrait, its name and its stats."""

from collections.abc import Iterable
from typing import Any

from kivy.clock import Clock
from kivy.metrics import dp
from kivy.properties import NumericProperty, StringProperty
from kivy.uix.stacklayout import StackLayout
from kivy.uix.widget import Widget

from companion.games.lineup import Entrant
from companion.ui import theme
from companion.ui.layouts import load_layout
from companion.ui.widgets.basics import Tappable
from companion.ui.widgets.portrait import Portrait
from companion.ui.widgets.text_width import as_many_as_fit

UPRIGHT_DP = 96, 124  # the least width and height with the portrait above the words
FLAT_DP = 158, 60  # and with it beside them


class FigureTile(Tappable, Widget):
    note = StringProperty()  # its side's name, or "Bench"
    summary = StringProperty()

    def __init__(self, entrant: Entrant, portrait: Portrait, **properties: Any) -> None:
        super().__init__(label=entrant.name, size_hint=(None, None), **properties)
        self.summary = entrant.summary
        self.portrait = portrait
        self.add_widget(portrait)
        self._rearrange = Clock.create_trigger(self._arrange, -1)
        self.bind(pos=self._rearrange, size=self._rearrange, summary=self._rearrange)
        self._rearrange()

    def _arrange(self, *_: object) -> None:
        words, name, pad = self.ids.words, self.ids.name, dp(5)
        upright = self.height >= dp(UPRIGHT_DP[1]) - 1 and self.width < 1.6 * self.height
        roomy = self.width >= dp(150) and self.height >= dp(190 if upright else 84)
        name.points = theme.LARGE + 1 if roomy else theme.BODY - 1
        self.ids.stats.points = theme.SMALL if roomy else theme.SMALL - 2
        name.halign = self.ids.stats.halign = "center" if upright else "left"
        words_height = dp(58 if roomy else 48)
        if upright:
            side = min(self.width - 2 * pad, self.height - words_height - 2 * pad)
            bottom = self.center_y - (side + words_height) / 2
            self.portrait.pos = self.center_x - side / 2, bottom + words_height + pad / 2
            words.pos, words.size = (self.x + pad, bottom), (self.width - 2 * pad, words_height)
        else:
            side = min(self.height - 2 * pad, self.width * 0.4)
            self.portrait.pos = self.x + pad, self.center_y - side / 2
            words.pos = self.x + side + 2.5 * pad, self.center_y - words_height / 2
            words.size = self.width - side - 3.5 * pad, words_height
        self.portrait.size = side, side
        lines = _two_lines(self.summary, words.width, dp(self.ids.stats.points))
        self.ids.stats.text, self.ids.more_stats.text = lines


class Bench(StackLayout):
    """Tiles of one width, however few there are."""

    least_dp = NumericProperty(FLAT_DP[0])

    def show(self, children: Iterable[Widget]) -> None:
        self.clear_widgets()
        for child in children:
            self.add_widget(child)

    def do_layout(self, *args: object) -> None:
        gap = self.spacing[0]
        across = max(int((self.width + gap) / (dp(self.least_dp) + gap)), 1)
        for child in self.children:
            child.size_hint_x, child.width = None, int((self.width + gap) / across - gap)
        super().do_layout(*args)


def _two_lines(summary: str, width_px: float, size_px: float) -> tuple[str, str]:
    """Broken between stats if it lists any, and otherwise between words."""
    joint = " · " if " · " in summary else " "
    first = as_many_as_fit(summary.split(joint), width_px, size_px, joint)
    return first, summary.removeprefix(first).removeprefix(joint)


load_layout(__file__)
