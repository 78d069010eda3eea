"""A card over the screen, for a small decision. A tap outside puts it away."""

from kivy.input import MotionEvent
from kivy.properties import ObjectProperty, StringProperty
from kivy.uix.floatlayout import FloatLayout

from companion.ui.layouts import load_layout
from companion.ui.widgets import basics  # noqa: F401  (the layout uses them)


class Sheet(FloatLayout):
    title = StringProperty()
    dismiss = ObjectProperty()

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if self.ids.card.collide_point(*touch.pos):
            super().on_touch_down(touch)
        else:
            self.dismiss()
        return True


load_layout(__file__)
