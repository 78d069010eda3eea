"""What every screen shares: the core, and the few things that only a device with a screen has."""

from collections.abc import Callable
from dataclasses import dataclass, field

from companion.core.core import Core
from companion.setup.toy_history import ToyHistory
from companion.ui.files import Downloads, Files
from companion.ui.sounds import Speaker
from companion.ui.tablets import LinkControl


@dataclass
class Services(Core):
    files: Files = field(default_factory=Downloads)
    speaker: Callable[[str], None] = field(default_factory=lambda: Speaker().play)
    link: LinkControl | None = None
    toy_history: ToyHistory = field(default_factory=ToyHistory)

    def sound(self, kind: str) -> None:
        if self.settings.sound:
            self.speaker(kind)
