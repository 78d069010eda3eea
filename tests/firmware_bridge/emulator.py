"""Builds the real sketch, and runs it on the emulated board in board.c."""

import atexit
import functools
import shutil
import subprocess
import tempfile
from pathlib import Path

import firmware_bridge
from firmware_bridge.protocol import Framer, encode
from tests.tools import lacking

SKETCH = Path(firmware_bridge.__file__).parent / "firmware" / "d20" / "d20.ino"
ARDUINO = Path("/usr/share/arduino/hardware/arduino/avr")
PACKAGES = "gcc gcc-avr avr-libc arduino-core-avr libsimavr-dev libelf-dev pkg-config"


def _run(*command, cwd=None):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def require_tools():
    missing = [tool for tool in ("avr-gcc", "avr-g++", "cc", "pkg-config") if not shutil.which(tool)]
    if not ARDUINO.is_dir():
        missing.append("the Arduino core")
    if not missing and subprocess.run(["pkg-config", "--exists", "simavr", "libelf"]).returncode:
        missing.append("simavr")
    if missing:
        lacking(f"{', '.join(missing)}. On Debian: apt install {PACKAGES}")


@functools.cache
def build():
    """The folder that holds `board` and the compiled sketches."""
    require_tools()
    folder = Path(tempfile.mkdtemp(prefix="d20-"))
    atexit.register(shutil.rmtree, folder)
    core, wire = ARDUINO / "cores/arduino", ARDUINO / "libraries/Wire/src"
    flags = ["-mmcu=atmega328p", "-DF_CPU=16000000L", "-DARDUINO=10819", "-DDECIMAL_DIG=__DECIMAL_DIG__"]
    flags += ["-Os", "-ffunction-sections", "-fdata-sections"]
    flags += [f"-I{path}" for path in (core, wire, ARDUINO / "variants/standard")]
    cpp = ["avr-g++", *flags, "-std=gnu++11", "-fno-exceptions", "-fno-threadsafe-statics", "-c"]
    in_c = [
        core / f"{name}.c" for name in ("hooks", "wiring", "wiring_analog", "wiring_digital", "WInterrupts")
    ]
    in_cpp = [core / f"{name}.cpp" for name in ("main", "abi", "Print", "HardwareSerial", "HardwareSerial0")]
    _run("avr-gcc", *flags, "-c", *in_c, wire / "utility/twi.c", cwd=folder)
    _run(*cpp, *in_cpp, wire / "Wire.cpp", cwd=folder)
    library = sorted(folder.glob("*.o"))
    for sketch in (SKETCH, Path(__file__).with_name("many_rolls.ino")):
        compiled, program = folder / f"{sketch.stem}.o", folder / f"{sketch.stem}.elf"
        _run(*cpp, "-Wall", "-Wextra", "-Werror", f"-I{SKETCH.parent}", "-x", "c++", sketch, "-o", compiled)
        _run("avr-gcc", *flags, "-Wl,--gc-sections", compiled, *library, "-lm", "-o", program)
    simavr = _run("pkg-config", "--cflags", "--libs", "simavr", "libelf").split()
    _run("cc", "-O2", "-Wall", Path(__file__).with_name("board.c"), "-o", folder / "board", *simavr)
    return folder


class Board:
    """With `pty`, it runs in real time behind `device`. Without, time passes only when it is told to."""

    def __init__(self, pty=False, sketch="d20"):
        command = [build() / "board", build() / f"{sketch}.elf", *["pty"] * pty]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.device = self._process.stdout.readline().strip()
        self.led = False
        self._framer = Framer()
        if pty:  # the sketch ignores its button until it has seen it up for 20 ms after booting
            self.do("run 100")

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._process.communicate(timeout=10)

    def do(self, *commands):
        """Returns the bodies of the lines that the firmware sent meanwhile."""
        self._process.stdin.write("".join(f"{command}\n" for command in commands))
        self._process.stdin.flush()
        bodies = []
        for _ in commands:
            led, sent = self._process.stdout.readline().split(" ")
            self.led = led == "1"
            bodies += self._framer.feed(bytes.fromhex(sent))
        return bodies

    def tell(self, body, wait_ms=30):
        return self.do(f"send {encode(body).hex()}", f"run {wait_ms}")

    def press(self):
        return self.do("button 1", "run 30", "button 0", "run 30")

    def hold(self, g, ms, degrees_per_s=(0, 0, 0)):
        return self.do("sense " + " ".join(map(str, (*g, *degrees_per_s))), f"run {ms}")

    def shake(self, times=4):
        for _ in range(times):
            for push in (2.5, 0, -2.5, 0):
                assert self.hold((push, 0, 1), 50) == []
        return self.hold((0, 0, 1), 500)

    def tumble(self, up):
        for g in ((0, 0, 0.1), (3, -1, 0.5), (-0.5, 1, -1), (0.2, -2, 1)):
            assert self.hold(g, 150, (700, -400, 200)) == []
        return self.hold(up, 600)
