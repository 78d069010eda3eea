"""The Kivy app. It draws, and forwards taps.

Kivy reads its settings when it is first imported, so they are made here, before any module of this package.
"""

import logging
import os

os.environ["KIVY_NO_ARGS"] = "1"  # or it eats our flags
os.environ["KIVY_LOG_MODE"] = "PYTHON"  # or it takes over stderr
os.environ["KIVY_NO_FILELOG"] = "1"
os.environ["KIVY_NO_CONFIG"] = "1"  # another Kivy app's settings are not ours
os.environ.setdefault("KIVY_CLIPBOARD", "sdl2")  # the others look for xclip, and complain
os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")  # the tap that focuses the window counts too

from kivy.config import Config

# Kivy reports, with a traceback, the lack of two Linux extras that the app does not use.
# The lack of a sound device is told in Settings.
HARMLESS = ("Cutbuffer", "Input: MTDev", "AudioSDL2: Unable to")
logging.getLogger("kivy").setLevel(logging.ERROR)
logging.getLogger("kivy").addFilter(lambda record: not record.getMessage().startswith(HARMLESS))

# A Linux touch screen would otherwise deliver each touch twice: once itself, and once as the mouse.
for provider in Config.options("input"):
    if not provider.startswith("wm_"):
        Config.remove_option("input", provider)
Config.set("input", "mouse", "mouse,disable_multitouch")
Config.set("kivy", "exit_on_escape", "0")
Config.set("kivy", "keyboard_mode", "system")
# Our shapes smooth their own edges, and with no GPU multisampling nearly triples the cost of a frame.
Config.set("graphics", "multisamples", "0")
Config.set("graphics", "width", "1280")
Config.set("graphics", "height", "800")
