"""The layout that these screens share: a picture, and beside or below it a panel."""

from kivy.properties import ColorProperty, NumericProperty, StringProperty
from kivy.uix.widget import Widget

from companion.ui import theme
from companion.ui.layouts import load_layout
from companion.ui.shell import Page
from companion.ui.widgets.basics import Column, Text


class SplitScreen(Page):
    """Fill in `picture`, and the panel's `head`, `body` (which scrolls) and `foot`."""

    title = StringProperty()
    picture_share = NumericProperty(0.5)  # of the height, in portrait
    upright_share = NumericProperty(0.5)  # what the picture gets of that
    panel_width = NumericProperty(1)  # against the usual, in landscape

    def under_toasts(self) -> Widget:
        return self.ids.picture

    def heading(self, text: str) -> Widget:
        return Text(text=text, bold=True, points=theme.LARGE + 1 if self.compact else theme.HEADING)

    def explanation(self, text: str) -> Widget:
        return Text(text=text, ink=theme.MUTED, points=theme.SMALL + 1 if self.compact else theme.BODY)


class Readout(Column):
    """A number to be read from three feet away, over what it means."""

    value = StringProperty()
    label = StringProperty()
    points = NumericProperty(theme.DISPLAY)
    ink = ColorProperty(theme.ACCENT)


load_layout(__file__)
