"""The tap that saves a support bundle."""

from datetime import datetime
from functools import partial

from kivy.clock import Clock
from kivy.uix.widget import Widget

from companion.core.session import Session
from companion.geometry.table import Table
from companion.storage.errors import FileProblem
from companion.support import SETTLING_S, Observation, make_bundle, notice
from companion.tracking.output import TrackerOutput
from companion.ui.screens.setup.pictures import CameraPicture
from companion.ui.shell import Shell
from companion.ui.widgets.basics import Note, PushButton

PATIENCE_S = 20.0
THUMBNAIL_SHARE = 0.25  # of the screen's height
NO_CAMERA = "No camera has been chosen."
NO_PICTURE = f"No picture came within {PATIENCE_S:g} seconds."


def support_button(shell: Shell, session: Session | None = None) -> PushButton:
    """Its bundle is of a match's table or, with no session, of the chosen camera."""
    of_what = "the virtual table" if session and session.play.virtual else "your room"
    return PushButton(
        "Save a support bundle",
        partial(_of_match, shell, session) if session else partial(_of_camera, shell),
        icon="lifebuoy",
        detail=f"With a picture of {of_what}. Nothing is sent.",
    )


def _of_match(shell: Shell, session: Session) -> None:
    play = session.play
    _save(shell, play.tracked, play.backend.table, virtual=bool(play.virtual))


def _of_camera(shell: Shell) -> None:
    services = shell.services
    if not services.camera:
        _save(shell, TrackerOutput(trouble=NO_CAMERA), services.table)
    elif (tracked := services.look()).frame:
        _save(shell, tracked, services.table)
    else:
        _save_when_seen(shell)


def _save_when_seen(shell: Shell) -> None:
    shell.open_sheet("Saving a support bundle", Note(text="Waiting for the camera…", icon="timer-sand"))
    sheet, opened_s = shell.sheet, shell.services.clock()

    def keep_waiting(_: float) -> bool:
        if shell.sheet is not sheet:  # put away, which cancels it
            return False
        tracked, waited_s = shell.services.look(), shell.services.clock() - opened_s
        if tracked.trouble or (tracked.frame and waited_s >= SETTLING_S):
            _save(shell, tracked, shell.services.table)
        elif waited_s >= PATIENCE_S:
            _save(shell, TrackerOutput(trouble=NO_PICTURE), shell.services.table)
        return shell.sheet is sheet

    Clock.schedule_interval(keep_waiting, 0)


def _save(shell: Shell, tracked: TrackerOutput, table: Table, *, virtual: bool = False) -> None:
    services = shell.services
    if virtual:
        seen = Observation("The virtual table", tracked, {}, table)
    else:
        # A bundle holds one picture, and that of a camera in trouble is the one worth having.
        at = next((at for at, each in enumerate(tracked.cameras) if each.trouble), 0)
        name, properties = (services.cameras or [""])[at], (services.tracking.properties or [{}])[at]
        seen = Observation(name, tracked.of_each_camera[at], properties, table, tracked.cameras)
    addresses = [
        *services.cameras,
        *services.settings.cameras,
        *((*services.link.status.urls, services.link.status.feed_url) if services.link else ()),
    ]
    data = make_bundle(seen, services.folder, services.table_path, addresses)
    try:
        where = services.files.offer(f"companion-support-{datetime.now():%Y-%m-%d-%H%M}.zip", data)
    except FileProblem as problem:
        shell.tell("Not saved", str(problem))
    else:
        words = f"{notice(seen.tracked, virtual=virtual)}\n\n{where}"
        shell.tell("Your support bundle is ready", words, *_thumbnail(shell, seen.tracked))


def _thumbnail(shell: Shell, tracked: TrackerOutput) -> list[Widget]:
    """So that the player sees what they would be passing on."""
    if tracked.frame is None:
        return []
    picture = CameraPicture(size_hint_y=None, height=min(shell.size) * THUMBNAIL_SHARE)
    picture.show(tracked.frame.pixels)
    return [picture]
