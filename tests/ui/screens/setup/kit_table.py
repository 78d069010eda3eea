"""An app that is set up for the usual kit, under a camera whose table a test can lay again."""

from companion.geometry.table import Table, Toy
from companion.printing.base_cards import base_card_shape
from companion.storage.table_file import save_table
from companion.tracking.frames import Frame
from companion.virtual.render import Renderer
from tests.tracking.kits import FOOTPRINT, laid_out
from tests.ui.driver import FRAME_S

NAMES = {1: "Blaze", 2: "Tidal", 3: "Bramble"}
TABLE = Table(toys=tuple(Toy(n.lower(), n, base_card_shape(m, FOOTPRINT)) for m, n in NAMES.items()))


class Webcam:
    name, live = "Webcam", True

    def __init__(self, folder, table=TABLE, print_scale=1.0):
        save_table(folder / "table.toml", table)
        self.options = {
            "camera_flag": self.name,
            "open_source": lambda _: self,
            "table_flag": folder / "table.toml",
        }
        self._time_s = 0.0
        self.lay(4, 1.5, print_scale=print_scale)

    def lay(self, *sizes, **how):
        self._pixels = Renderer().draw(laid_out(*sizes, **how))

    def read(self):
        self._time_s += FRAME_S
        return Frame(self._pixels, self._time_s)

    def close(self):
        pass
