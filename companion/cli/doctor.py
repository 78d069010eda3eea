"""`companion doctor`: what stands between this computer and a game, and the cure for each."""

import ctypes
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from ctypes.util import find_library
from dataclasses import dataclass
from enum import Enum
from functools import partial
from pathlib import Path

import click
import cv2

from companion.cli.dice import describe
from companion.cli.doctor_report import check_report, save_report
from companion.cli.terminal import plain
from companion.core.voice.engines import SYSTEM_ENGINE, NoVoice, Recording
from companion.games.catalogue import GAMES, rosters
from companion.storage.disk import exists
from companion.storage.errors import FileProblem
from companion.storage.folder import DataFolder
from companion.storage.house_data import load_house
from companion.storage.house_rules_file import load_house_rules
from companion.storage.layout_file import load_layouts
from companion.storage.named_files import files_of_sets
from companion.storage.players_file import load_players
from companion.storage.preset_file import load_preset
from companion.storage.roster_file import load_roster
from companion.storage.ruler_file import load_ruler_table
from companion.storage.settings import ignored_options, load_settings
from companion.storage.table_file import load_table, unit_doubts
from companion.tracking.frames import SourceError
from companion.tracking.sources.live import LiveSource
from companion.tracking.sources.webcams import (
    BACKEND,
    PERMISSION_CURE,
    PI_MODULE_CURE,
    CameraDevice,
    Webcam,
    list_cameras,
    on_a_pi,
)
from firmware_bridge import list_ports
from firmware_bridge.status import BRLTTY_CURE, denied

DEVICES = Path("/dev")
LEAST_PICTURE_HEIGHT = 720
VIDEO_GROUP_CURE = "Run “sudo usermod -aG video $USER”, then log out and in again."
OPENCV_CURE = (
    "Delete the .venv folder, and start the app again. If you installed it with pip, uninstall "
    "opencv-python-headless and opencv-python, and install the app again."
)


class Level(Enum):
    OK = "green"
    NOTE = "yellow"  # play can go on without it
    PROBLEM = "red"


@dataclass(frozen=True)
class CheckResult:
    level: Level
    what: str
    cure: str = ""


@click.command()
@click.option(
    "--report", type=Path, metavar="FILE.zip", help="Save a support bundle, with a picture of your room."
)
@click.option("--camera", metavar="SOURCE", help="For --report, in place of the camera that the app uses.")
@click.option("--table", type=Path, metavar="FILE", help="For --report, in place of the app’s table file.")
def command(report: Path | None, camera: str | None, table: Path | None) -> None:
    """Check the display, cameras, serial ports, voice and data folder, and name each cure.

    Each camera is opened for one picture, which only --report keeps. No serial port is opened, and nothing
    is sent. The exit status is 1 if there is a problem.
    """
    if (camera or table) and not report:
        raise click.UsageError("--camera and --table go with --report FILE.zip.")
    try:
        if report:
            check_report(report, table)
        problems, findings = _examine()
        if report:
            save_report(report, camera, table, findings)
    except FileProblem as problem:
        raise click.ClickException(str(problem)) from problem
    sys.exit(bool(problems))


def _examine() -> tuple[int, str]:
    """Prints each finding as it comes. Returns the number of problems, and all that it printed."""
    checks = {
        "Display": display,
        "Cameras": cameras,
        "Serial ports": serial_ports,
        "Voice": voice,
        "Data folder": data_folder,
    }
    problems, lines = 0, []

    def say(line: str) -> None:
        click.echo(line)
        lines.append(click.unstyle(line) + "\n")

    for title, check in checks.items():
        say(click.style(title, bold=True))
        for finding in check():
            problems += finding.level is Level.PROBLEM
            mark = click.style(f"{finding.level.name.lower():9}", fg=finding.level.value)
            words = plain(f"{finding.what}\n{finding.cure}").strip()
            say(f"  {mark}" + words.replace("\n", "\n" + " " * 11))
    say(f"\n{problems} to put right." if problems else "\nReady to play.")
    return problems, "".join(lines)


def display() -> Iterator[CheckResult]:
    if sys.platform != "linux":
        yield CheckResult(Level.OK, "The system’s own desktop.")
        return
    if missing := [f"lib{name.lower()}1" for name in ("GL", "EGL") if not find_library(name)]:
        yield CheckResult(
            Level.PROBLEM, "OpenGL is not installed.", f"Run “sudo apt install {' '.join(missing)}”."
        )
    x11, wayland = os.environ.get("DISPLAY"), os.environ.get("WAYLAND_DISPLAY")
    if wayland and Path(os.environ.get("XDG_RUNTIME_DIR", ""), wayland).exists():
        yield CheckResult(Level.OK, f"Wayland display {wayland}.")
    elif x11 and _x11_answers(x11):
        yield CheckResult(Level.OK, f"X display {x11}.")
    else:
        yield CheckResult(
            Level.PROBLEM,
            f"The display {x11 or wayland} does not answer." if x11 or wayland else "There is no display.",
            "Start the app from the desktop, or run “companion serve” and play in a tablet’s browser.",
        )


def _x11_answers(name: str) -> bool:
    library = find_library("X11")
    if library is None:
        return False
    x11 = ctypes.CDLL(library)
    x11.XOpenDisplay.restype = ctypes.c_void_p
    if connection := x11.XOpenDisplay(os.fsencode(name)):
        x11.XCloseDisplay(ctypes.c_void_p(connection))
    return bool(connection)


def cameras() -> Iterator[CheckResult]:
    if not cv2.videoio_registry.hasBackend(BACKEND):
        yield CheckResult(Level.PROBLEM, "This build of OpenCV cannot open webcams.", OPENCV_CURE)
        return
    # A camera that is closed to us is listed like any other, but has a cure of its own.
    barred = [str(device) for device in sorted(DEVICES.glob("video*")) if not _may_open(str(device))]
    if barred:
        yield CheckResult(
            Level.PROBLEM, f"You have no permission to open {', '.join(barred)}.", VIDEO_GROUP_CURE
        )
    found = [camera for camera in list_cameras() if camera.path not in barred]
    yield from map(_tried, found)
    if not found and not barred:
        yield CheckResult(
            Level.NOTE,
            "No camera was found. The virtual table and a phone’s stream need none.",
            f"Plug a webcam in, and {PERMISSION_CURE}.",
        )
    if on_a_pi():
        yield CheckResult(Level.NOTE, PI_MODULE_CURE)


def _tried(camera: CameraDevice) -> CheckResult:
    webcam, frame = Webcam(camera.name), None
    webcam.locks_focus = False
    # Through a LiveSource, which gives up on a driver that never answers.
    with suppress(SourceError), closing(LiveSource(webcam)) as source:
        frame = source.read()
    if frame is None:
        return CheckResult(Level.PROBLEM, f"{camera.name} gives no picture.", Webcam.cure)
    width, height = frame.size_px
    if height < LEAST_PICTURE_HEIGHT:
        return CheckResult(
            Level.NOTE,
            f"{camera.name} gives only {width}x{height}.",
            "Plug it straight into the computer, or print larger markers.",
        )
    return CheckResult(Level.OK, f"{camera.name} gives {width}x{height}.")


def serial_ports() -> Iterator[CheckResult]:
    ports = [port for port in list_ports() if port.vendor_id is not None]
    for port in ports:
        if sys.platform == "win32" or _may_open(port.device):
            yield CheckResult(Level.OK, describe(port))
        else:
            status = denied(port.device)
            yield CheckResult(Level.PROBLEM, status.cause, status.cure)
    if not ports:
        cure = "If you have one, plug it in with a cable that carries data."
        if sys.platform == "linux":
            cure += f"\n{BRLTTY_CURE}"
        yield CheckResult(Level.NOTE, "No USB serial port was found. Only a USB die needs one.", cure)


def _may_open(device: str) -> bool:
    return os.access(device, os.R_OK | os.W_OK)


def voice() -> Iterator[CheckResult]:
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            Recording(SYSTEM_ENGINE, Path(folder, "line.wav")).of("Ready to play.")
    except (NoVoice, OSError) as problem:
        yield CheckResult(Level.NOTE, str(problem))
    else:
        yield CheckResult(Level.OK, f"{SYSTEM_ENGINE.name} works.")


def data_folder() -> Iterator[CheckResult]:
    folder = DataFolder.default()
    try:
        folder.prepare()
    except FileProblem as problem:
        yield CheckResult(Level.PROBLEM, str(problem))
        return
    yield CheckResult(Level.OK, f"{folder.root} can be written to.")
    loaders: dict[Path, Callable[[Path], object]] = {
        folder.table: load_table,
        **{folder.roster(game): partial(load_roster, spec=spec) for game, spec in rosters()},
        folder.layouts: load_layouts,
        **{folder.ruler_table(virtual=virtual): load_ruler_table for virtual in (False, True)},
        folder.settings: _check_settings,
        folder.players: load_players,
        **{
            folder.house(key): partial(load_house, game.package, game.house_type)
            for key, game in GAMES.items()
        },
    }
    shelves: dict[Path, Callable[[Path], object]] = {
        **{folder.house_rules(key): partial(load_house_rules, game=game) for key, game in GAMES.items()},
        folder.ruler_presets: load_preset,
    }
    for shelf, load in shelves.items():
        try:
            loaders |= dict.fromkeys(files_of_sets(shelf), load)
        except FileProblem as problem:
            yield CheckResult(Level.PROBLEM, str(problem))
    for path, load in loaders.items():
        try:
            if exists(path):
                load(path)
                doubts = unit_doubts(path) if path == folder.table else []
                yield from (CheckResult(Level.NOTE, doubt) for doubt in doubts)
                if not doubts:
                    yield CheckResult(Level.OK, f"{path.relative_to(folder.root)} is sound.")
        except FileProblem as problem:
            yield CheckResult(Level.PROBLEM, str(problem))


def _check_settings(path: Path) -> None:
    if mistakes := list(ignored_options(load_settings(path))):
        raise FileProblem(path, *mistakes)
