"""What every screen shares: the core, and the few things that only a device with a screen has."""

from collections.abc import Callable
from dataclasses import dataclass, field

from companion.core.core import Core
from companion.core.voice.announcer import Announcer, Speech
from companion.setup.toy_history import ToyHistory
from companion.ui.computer_voice import ComputerVoice, NoComputerVoice
from companion.ui.display_control import DisplayControl
from companion.ui.files import Downloads, Files
from companion.ui.link_control import LinkControl
from companion.ui.sounds import Speaker


@dataclass
class Services(Core):
    files: Files = field(default_factory=Downloads)
    speaker: Callable[[str], None] = field(default_factory=lambda: Speaker().play)
    computer_voice: ComputerVoice | NoComputerVoice = field(default_factory=NoComputerVoice)
    link: LinkControl | None = None
    displays: DisplayControl | None = None
    toy_history: ToyHistory = field(default_factory=ToyHistory)

    def __post_init__(self) -> None:
        super().__post_init__()
        self.announcer = Announcer(self, lambda: self.speech)

    @property
    def speech(self) -> Speech:
        """One at a time: a TV's, or else a tablet's, or else the computer's."""
        return (
            (self.displays and self.displays.speech)
            or (self.link and self.link.speech)
            or self.computer_voice
        )

    @property
    def voice_trouble(self) -> str:
        """Why nothing can speak, and the cure."""
        return self.computer_voice.trouble if self.speech is self.computer_voice else ""

    def sound(self, kind: str) -> None:
        if self.settings.sound:
            ((self.link and self.link.speaker) or self.speaker)(kind)

    def tick(self) -> None:
        super().tick()
        self.announcer.tick()
        self.computer_voice.tick()

    def close(self) -> None:
        super().close()
        self.computer_voice.close()
