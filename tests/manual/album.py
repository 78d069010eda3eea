"""Starts the app on an empty data folder, and keeps what it shows."""

import io
import tempfile
from contextlib import ExitStack, chdir
from pathlib import Path

from PIL import Image

from tests.ui.driver import Driver

FILM_PX = (960, 600)


class Album(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder, self.app = folder, None
        self.scratch = Path(self.enter_context(tempfile.TemporaryDirectory()))

    def start(self, **options):
        if self.app:
            self.app.close()
        self.enter_context(chdir(tempfile.mkdtemp(dir=self.scratch)))  # Settings shows the folder's path
        self.app = Driver(Path("tabletop-companion"), **options)
        self.callback(self.app.close)
        return self.app

    def screen(self):
        self.app.lay_out()
        texture = self.app.shell.export_as_image().texture
        return Image.frombytes("RGBA", texture.size, texture.pixels).convert("RGB")

    def keep(self, name, picture=None):
        """The screen, unless a picture is given. A palette makes the file a quarter of the size."""
        in_palette(picture or self.screen()).save(self.folder / f"{name}.png", optimize=True)

    def keep_page(self, name, page):
        self.keep(name, Image.open(io.BytesIO(page.screenshot())).convert("RGB"))

    def keep_film(self, name, frames, frame_s):
        """With one palette for all frames, only what changes is stored."""
        frames = [frame.resize(FILM_PX, Image.Resampling.LANCZOS) for frame in frames]
        samples = frames[:: len(frames) // 12]
        strip = Image.new("RGB", (FILM_PX[0], FILM_PX[1] * len(samples)))
        for number, frame in enumerate(samples):
            strip.paste(frame, (0, number * FILM_PX[1]))
        palette = in_palette(strip, colours=255)  # the last one is for "unchanged"
        first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
        path = self.folder / f"{name}.gif"
        first.save(path, save_all=True, append_images=rest, duration=round(frame_s, 2) * 1000, loop=0)


def in_palette(picture, colours=256):
    return picture.quantize(colours, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE)
