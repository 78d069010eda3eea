"""The cameras in use: what each sees or needs to, and the ways to add one and to take one away."""

from functools import partial

from kivy.uix.widget import Widget

from companion.core.tracking import camera_label
from companion.phones.names import phone_named
from companion.storage.redaction import secrets_in, without_secrets
from companion.tracking.advice import listed
from companion.tracking.camera_limit import MOST_CAMERAS
from companion.tracking.output import CameraReport, TrackerOutput
from companion.ui import theme
from companion.ui.screens.setup.camera import CameraScreen
from companion.ui.screens.setup.camera_controls import cameras_to_come
from companion.ui.shell import Shell
from companion.ui.widgets.basics import PushButton, Text


def what_each_sees(tracked: TrackerOutput, anchors: tuple[int, ...]) -> list[str]:
    return [_sees(each, anchors) for each in tracked.cameras]


def camera_rows(shell: Shell, tracked: TrackerOutput, anchors: tuple[int, ...]) -> list[Widget]:
    """None while there is only one camera."""
    return [
        PushButton(
            report.name,
            partial(_ask_about, shell, index, report.name),
            detail=_sees(report, anchors),
            note=phone_named(source) or "",
            icon="alert-outline" if report.trouble else "check-circle",
            tint=theme.WARNING if report.trouble else theme.GOOD,
        )
        for index, (report, source) in enumerate(zip(tracked.cameras, shell.services.cameras, strict=False))
    ]


def add_button(shell: Shell) -> list[Widget]:
    """One, or none when no more can be added."""

    def ask() -> None:
        asked_from = shell.screen

        def come_back(_: bool) -> None:
            while shell.screen is not asked_from:
                shell.back()

        shell.push(CameraScreen(shell, come_back, adding=True))

    in_use, to_come = len(shell.services.cameras), cameras_to_come(shell.services)
    detail = f"Your plan has {in_use + to_come}. {camera_label(in_use)} is next." if to_come else ""
    style = "chosen" if to_come else "quiet"
    add = PushButton("Add a camera", ask, icon="camera-plus-outline", style=style, detail=detail)
    return [add] * (in_use < MOST_CAMERAS)


def _sees(report: CameraReport, anchors: tuple[int, ...]) -> str:
    if report.own.trouble or report.own.frame is None:
        return "No picture"
    seen = [anchor for anchor in anchors if anchor in report.own.snapshot.outlines]
    return f"Sees {listed(seen) or 'no anchor'}" + (", and is not joined" if report.trouble else "")


def _ask_about(shell: Shell, index: int, label: str) -> None:
    services = shell.services
    cameras = services.cameras
    source = without_secrets(cameras[index], secrets_in(cameras[index]))
    stop = partial(services.use_cameras, cameras[:index] + cameras[index + 1 :])
    shell.open_sheet(
        label,
        Text(text=source),
        Text(text="The others can go on without it. You can add it again later.", ink=theme.MUTED),
        footer=[PushButton("Stop using it", shell.closing_sheet(stop), icon="webcam-off")],
    )
