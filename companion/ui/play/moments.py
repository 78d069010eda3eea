"""A word and a ripple over the table when something happens to a piece."""

from collections.abc import Sequence

from kivy.animation import Animation
from kivy.metrics import dp
from kivy.properties import ColorProperty, NumericProperty
from kivy.uix.label import Label

from companion.games.events import Event
from companion.geometry.pose import Point
from companion.ui import theme
from companion.ui.layouts import load_layout
from companion.ui.table.view import TableView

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


def highlight(events: Sequence[Event]) -> Event | None:
    return max((e for e in events if e.kind in WORDS), key=lambda e: list(WORDS).index(e.kind), default=None)


def announce(table: TableView, event: Event) -> None:
    """Over the piece that it happened to, as last drawn, so that one just destroyed still has a place."""
    piece = event.piece if event.kind == "fumble" else event.target or event.piece
    pose = next((each.pose for each in table.scene.pieces if each.id == piece), None)
    at = table.screen_from_board.point(pose.point) if pose else table.screen.centre
    at = Point(min(max(at.x, table.x + dp(90)), table.right - dp(90)), min(at.y, table.top - dp(70)))
    word, ink = GRAZE if event.kind == "miss" and event.amount else WORDS[event.kind]
    amount = f" {'+' if event.kind == 'repair' else '−'}{event.amount}" if event.amount else ""
    moment = EventFlash(text=word + amount, ink=ink, center=at)
    table.add_widget(moment)
    animation = Animation(progress=1, duration=MOMENT_S)
    animation.bind(on_complete=lambda *_: table.remove_widget(moment))
    animation.start(moment)


load_layout(__file__)
