"""A word and a ripple over the table when something happens to a piece."""

from collections.abc import Callable, Sequence

from kivy.animation import Animation
from kivy.metrics import dp
from kivy.properties import ColorProperty, ListProperty, NumericProperty
from kivy.uix.label import Label
from kivy.uix.widget import Widget

from companion.games.events import Event
from companion.geometry.pose import Point
from companion.ui import theme
from companion.ui.layouts import load_layout

MOMENT_S = 1.3
# In rising order of drama: one answer shows only its most dramatic event.
WORDS = {
    "miss": ("Miss", theme.TEXT),
    "dodge": ("Dodged!", theme.GOOD),
    "repair": ("Repaired", theme.GOOD),
    "hit": ("Hit!", theme.WARNING),
    "fumble": ("Fumble!", theme.BAD),
    "critical": ("Critical!", theme.BAD),
    "out": ("Out!", theme.BAD),
}
GRAZE = ("Grazed", theme.TEXT)  # a miss that does damage all the same


class EventFlash(Label):
    progress = NumericProperty(0)
    ink = ColorProperty(theme.TEXT)
    struck = ListProperty([0, 0])  # where the ripple starts; the word may have to stand aside to fit


def highlight(events: Sequence[Event]) -> Event | None:
    return max((e for e in events if e.kind in WORDS), key=lambda e: list(WORDS).index(e.kind), default=None)


def announce(stage: Widget, event: Event, where_is: Callable[[str | None], Point | None]) -> None:
    """Shows an event over the piece that it happened to."""
    x, y = where_is(event.piece if event.kind == "fumble" else event.target or event.piece) or stage.center
    word, ink = GRAZE if event.kind == "miss" and event.amount else WORDS[event.kind]
    amount = f" {'+' if event.kind == 'repair' else '−'}{event.amount}" if event.amount else ""
    size = min(stage.width / 8, stage.height / 6) if amount else min(stage.width / 10, stage.height / 8)
    moment = EventFlash(text=word + amount, ink=ink, font_size=size, struck=(x, y))
    moment.texture_update()
    half = moment.texture_size[0] / 2
    moment.center = min(max(x, stage.x + half), stage.right - half), min(y + size, stage.top - size - dp(48))
    for earlier in [each for each in stage.children if isinstance(each, EventFlash)]:
        stage.remove_widget(earlier)  # a volley comes quicker than they fade
    stage.add_widget(moment)
    animation = Animation(progress=1, duration=MOMENT_S)
    animation.bind(on_complete=lambda *_: stage.remove_widget(moment))
    animation.start(moment)


load_layout(__file__)
