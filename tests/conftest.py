import gc
import os
import sys
from ctypes.util import find_library
from pathlib import Path

import pytest
from hypothesis import settings

# Tests run side by side, one to a core.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")
os.environ["SDL_AUDIODRIVER"] = "dummy"
if sys.platform == "linux":
    # Real OpenGL with no display. Tests of a real window start a process of their own.
    os.environ["SDL_VIDEODRIVER"] = "offscreen"

if sys.dont_write_bytecode:
    # Many tests start a Python, and each would spend seconds compiling SciPy and Kivy afresh.
    sys.dont_write_bytecode = False
    sys.pycache_prefix = os.environ["PYTHONPYCACHEPREFIX"] = str(
        Path(__file__).parents[1] / ".bytecode_cache"
    )
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

CANNOT_DRAW = sys.platform == "linux" and not (find_library("GL") and find_library("EGL"))
collect_ignore = ["ui", "link", "test_installed.py", "cli/test_launch.py", "cli/test_serve.py"] * (
    CANNOT_DRAW and not os.environ.get("CI")
)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A widget is hundreds of objects. At Python's usual pace, collecting garbage is a third of a screen's test.
gc.set_threshold(100_000, 20, 5)


@pytest.hookimpl(tryfirst=True)  # before `-m` picks a tier
def pytest_collection_modifyitems(items):
    met = set()
    for item in items:
        if item.get_closest_marker("first_case_quick"):
            if item.function in met:
                item.add_marker("slow")
            met.add(item.function)


def pytest_collection_finish():
    gc.freeze()  # what has been imported stays, so no collection need walk it again


def pytest_terminal_summary(terminalreporter):
    if collect_ignore:
        terminalreporter.write_line(
            "The screens were NOT tested: install libgl1, libegl1 and libgl1-mesa-dri."
        )
