"""An honour as a card."""

from kivy.metrics import dp
from kivy.properties import BooleanProperty, ColorProperty, ObjectProperty
from kivy.uix.boxlayout import BoxLayout

from companion.match.match import Match
from companion.report.honours import Honour
from companion.storage.portraits import Portraits
from companion.ui import theme
from companion.ui.layouts import load_layout
from companion.ui.widgets.basics import Icon
from companion.ui.widgets.portrait import Portrait

MOST_FACES = 4


class HonourCard(BoxLayout):
    honour = ObjectProperty()
    ink = ColorProperty(theme.MUTED)
    compact = BooleanProperty(False)

    def __init__(self, honour: Honour, match: Match, portraits: Portraits, *, compact: bool) -> None:
        sides = {holder.side for holder in honour.holders}
        ink = theme.side_colour(match.palette, *sides) if len(sides) == 1 else theme.TEXT
        super().__init__(honour=honour, ink=ink if sides else theme.MUTED, compact=compact)
        faces = self.ids.faces
        faces.cols, faces.spacing = 2 if len(honour.holders) > 1 else 1, dp(3)
        for holder in honour.holders[:MOST_FACES]:
            faces.add_widget(Portrait.of(portraits, match.game, holder, match.palette[holder.side or 0]))
        if not honour.holders:
            faces.add_widget(Icon(icon="medal-outline", points=40, ink=theme.EDGE, size_hint=(1, 1)))


load_layout(__file__)
