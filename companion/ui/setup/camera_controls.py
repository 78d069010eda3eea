"""What screens say of the open camera's picture size, and the button that refocuses it."""

from kivy.uix.widget import Widget

from companion.storage.settings import KIT
from companion.tracking.picture_sizes import NAMED_SIZES, USUAL_SIZE, less_than_asked, less_than_planned
from companion.ui.services import Services
from companion.ui.shell import Shell
from companion.ui.widgets.basics import PushButton


def size_warnings(services: Services) -> list[str]:
    if not (arriving := services.arriving_size_px):
        return []
    kit = services.settings.options.get(KIT)
    planned = NAMED_SIZES.get(str(kit.get("picture", USUAL_SIZE))) if kit else None
    asked = services.camera_size_px if services.webcam else None
    warnings = less_than_asked("The camera", arriving, asked), less_than_planned(arriving, planned)
    return [each for each in warnings if each]


def refocus_buttons(shell: Shell) -> list[Widget]:
    """One, or none for a camera whose focus is not ours to set."""

    def refocus() -> None:
        if webcam := shell.services.webcam:
            webcam.refocus()
            shell.toast("Focusing. Keep hands out of the picture for a moment.", "focus-auto")

    webcam = shell.services.webcam
    button = PushButton("Refocus", shell.closing_sheet(refocus), icon="focus-auto", style="quiet")
    return [button] if webcam and webcam.can_refocus else []
