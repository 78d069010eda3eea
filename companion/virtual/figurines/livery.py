"""A figurine's paints, and the choices that make it unlike its neighbour."""

from dataclasses import dataclass
from hashlib import sha256
from typing import TypeVar

from companion.virtual.figurines.parts import Paint
from companion.virtual.scene import Colour

T = TypeVar("T")

RUBBER = Paint((48, 51, 60))
GUNMETAL = Paint((92, 100, 116))
CHROME = Paint((200, 208, 220))
BONE = Paint((244, 232, 204))
GLASS = Paint((44, 84, 124))
FLAME = Paint((255, 190, 80), glows=True)
LAMP = Paint((255, 244, 190), glows=True)
TRIMS = ((240, 243, 248), (255, 208, 84), (104, 114, 146), (188, 198, 214))
LIGHTS = ((120, 245, 255), (255, 236, 120), (160, 255, 170))


@dataclass(frozen=True)
class Livery:
    colour: Colour  # the side's
    toy: str  # an id, which settles every choice

    def pick(self, what: str, *choices: T) -> T:
        """Always the same for this toy, and independent of its other choices."""
        return choices[sha256(f"{what} {self.toy}".encode()).digest()[0] % len(choices)]

    @property
    def main(self) -> Paint:
        """A little deeper than the side's colour, which is pale enough to write in."""
        top = max(*self.colour, 1)
        red, green, blue = (round(top * (channel / top) ** 1.35) for channel in self.colour)
        return Paint((red, green, blue))

    @property
    def dark(self) -> Paint:
        return self.main.mixed((20, 22, 40), 0.45)

    @property
    def pale(self) -> Paint:
        return self.main.mixed((255, 255, 255), 0.4)

    @property
    def trim(self) -> Paint:
        return Paint(self.pick("trim", *TRIMS))

    @property
    def light(self) -> Paint:
        return Paint(self.pick("light", *LIGHTS), glows=True)
