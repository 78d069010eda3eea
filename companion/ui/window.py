"""Opens the native window. This comes before any screen is imported, as that would open one of Kivy's."""

import ctypes
import os
import sys
from dataclasses import dataclass
from importlib import import_module

from kivy.config import Config

USUAL_SIZE = 1280, 800
LEAST_SIZE = 480, 320
TITLE_BAR = 40
UNSEEN_SIZE = 64, 64  # with no display the window only carries OpenGL, so it costs least when small
SDL_VIDEO = 0x20
UNSEEN_DRIVERS = (b"offscreen", b"dummy", b"evdev")  # what SDL silently falls back to

NO_OPENGL = "The app cannot draw, because OpenGL is missing or will not start. " + (
    "On Debian, Ubuntu or Raspberry Pi OS, run “sudo apt install libgl1 libegl1 libgl1-mesa-dri”. "
    "On Fedora, run “sudo dnf install mesa-libGL mesa-libEGL mesa-dri-drivers”."
    if sys.platform == "linux"
    else "Install the graphics driver from the computer’s maker, and start the app outside Remote Desktop."
)


class NoOpenGL(Exception):
    pass


@dataclass(frozen=True)
class Display:
    width: int
    height: int

    def first_window(self) -> tuple[int, int]:
        return min(USUAL_SIZE[0], self.width), min(USUAL_SIZE[1], self.height - TITLE_BAR)


def open_window() -> bool:
    """Whether anyone can see it. Raises NoOpenGL."""
    os.environ.setdefault("KIVY_WINDOW", "sdl2")  # the next in line ends the process when it fails
    try:
        display = _find_display()
        _configure(display)
        window = import_module("kivy.core.window").Window
    except (ImportError, SystemExit) as error:
        raise NoOpenGL(NO_OPENGL) from error
    if window is None:
        raise NoOpenGL(NO_OPENGL)
    return display is not None


def _configure(display: Display | None) -> None:
    size = display.first_window() if display else UNSEEN_SIZE
    for name, pixels, least in zip(("width", "height"), size, LEAST_SIZE, strict=True):
        Config.set("graphics", name, str(pixels))
        Config.set("graphics", f"minimum_{name}", str(min(pixels, least)))
    if display is None:
        os.environ["SDL_VIDEODRIVER"] = "offscreen"


def _find_display() -> Display | None:
    """Kivy tells neither whether there is a display nor its size, so this asks the SDL that it has loaded."""
    linked_to_sdl = import_module("kivy.core.image._img_sdl2").__file__
    try:
        sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else linked_to_sdl)
        sdl.SDL_GetCurrentVideoDriver.restype = ctypes.c_char_p
    except (OSError, AttributeError):  # a build that hides SDL
        return Display(*USUAL_SIZE)
    if sdl.SDL_InitSubSystem(SDL_VIDEO):
        return None
    left_top_width_height = (ctypes.c_int * 4)(0, 0, *USUAL_SIZE)
    sdl.SDL_GetDisplayUsableBounds(0, left_top_width_height)
    unseen = sdl.SDL_GetCurrentVideoDriver() in UNSEEN_DRIVERS
    # An X server restarts when its only client leaves, so that connection is kept for Kivy.
    if unseen or sys.platform != "linux":
        sdl.SDL_QuitSubSystem(SDL_VIDEO)
    return None if unseen else Display(*left_top_width_height[2:])
