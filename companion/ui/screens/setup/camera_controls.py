"""What screens say of the cameras against the plan, and the button that refocuses them."""

from kivy.uix.widget import Widget

from companion.core.tracking import camera_label
from companion.planning.stored import planned_cameras, stored_wish
from companion.storage.settings import KIT
from companion.tracking.sources.picture_sizes import falls_short, size_name
from companion.ui.services import Services
from companion.ui.shell import Shell
from companion.ui.widgets.basics import PushButton


def size_warning(services: Services) -> str:
    """Empty unless less arrives than was chosen, or than the kit was planned for."""
    if not (sizes_px := services.tracking.arriving_sizes_px):
        return ""
    index, arriving = min(sizes_px.items(), key=lambda each: max(each[1]))
    camera = camera_label(index) if len(services.cameras) > 1 else "The camera"
    kit = services.settings.options.get(KIT)
    chosen = services.camera_size_px if len(services.tracking.webcams) == len(services.cameras) else None
    planned = min(device.size_px for device in stored_wish(kit).devices) if kit else None
    wanted, cure = [], ""
    if chosen and falls_short(arriving, chosen):
        wanted.append(f"the {size_name(chosen)} that you chose")
        cure = "It may have no more, or need a USB 3 socket."
    if planned and falls_short(arriving, planned):
        wanted.append(f"the {size_name(planned)} that the kit was planned for")
        cure = "Bring it nearer, or print larger markers."
    return f"{camera} gives {size_name(arriving)}, not {' or '.join(wanted)}. {cure}" if wanted else ""


def cameras_to_come(services: Services) -> int:
    """How many more the plan has than are in use."""
    return max(planned_cameras(services.settings.options.get(KIT, {})) - len(services.cameras), 0)


def refocus_buttons(shell: Shell, style: str = "plain") -> list[Widget]:
    """One, or none for a camera whose focus is not ours to set."""

    def refocus() -> None:
        for webcam in webcams:
            webcam.refocus()
        shell.toast("Focusing. Keep hands out of the picture for a moment.", "focus-auto")

    webcams = [webcam for webcam in shell.services.tracking.webcams if webcam.can_refocus]
    button = PushButton("Refocus the camera", shell.closing_sheet(refocus), icon="focus-auto", style=style)
    return [button] if webcams else []
