"""A QR code, for a phone or a tablet to scan."""

import segno
from kivy.graphics.texture import Texture
from kivy.properties import ObjectProperty
from kivy.uix.widget import Widget

from companion.ui.layouts import load_layout


class QrCode(Widget):
    texture = ObjectProperty(None, allownone=True)

    def show(self, text: str) -> None:
        rows = list(segno.make_qr(text).matrix_iter(border=3))
        texture = Texture.create(size=(len(rows), len(rows)), colorfmt="rgba")
        texture.mag_filter = "nearest"
        modules = (b"\0\0\0\xff" if dark else b"\xff" * 4 for row in reversed(rows) for dark in row)
        texture.blit_buffer(b"".join(modules), colorfmt="rgba")
        self.texture = texture


load_layout(__file__)
