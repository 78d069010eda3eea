"""A card over the screen, for a small decision. A tap outside puts it away."""

from collections.abc import Sequence

from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.properties import NumericProperty, ObjectProperty, StringProperty
from kivy.uix.floatlayout import FloatLayout
from kivy.uix.widget import Widget

from companion.ui import theme
from companion.ui.layouts import load_layout
from companion.ui.widgets.basics import Row


class Sheet(FloatLayout):
    title = StringProperty()
    dismiss = ObjectProperty()
    footer_height = NumericProperty(0)

    def show_footer(self, controls: Sequence[Widget]) -> None:
        if controls:
            footer = Row(*controls, padding=(0, dp(theme.GAP), 0, 0))
            footer.bind(height=lambda _, height: setattr(self, "footer_height", height + dp(theme.GAP)))
            self.ids.card.add_widget(footer)

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if self.ids.card.collide_point(*touch.pos):
            super().on_touch_down(touch)
        else:
            self.dismiss()
        return True


load_layout(__file__)
