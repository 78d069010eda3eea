"""The buttons that hush the voice, and have it repeat itself."""

from kivy.metrics import dp

from companion.ui import theme, voice_advice
from companion.ui.shell import Shell
from companion.ui.widgets.basics import IconButton, Row


class VoiceButtons(Row):
    """It reads the setting when it is made. Call `refresh` on coming back from Settings."""

    def __init__(self, shell: Shell) -> None:
        self._shell, self._services = shell, shell.services
        fill = theme.faded(theme.SURFACE, 0.85)
        self._hush = IconButton(action=self._toggle, fill=fill)
        repeat = IconButton(icon="account-voice", label="Repeat", action=self._repeat, fill=fill)
        super().__init__(self._hush, repeat, size_hint_x=None, spacing=dp(4))
        self.bind(minimum_width=self.setter("width"))
        self.refresh()

    def refresh(self) -> None:
        on = self._services.settings.voice
        self._hush.icon, self._hush.label = ("volume-high", "Hush") if on else ("volume-off", "Speak")

    def _toggle(self) -> None:
        self._services.announcer.hush(self._services.settings.voice)
        self.refresh()

    def _repeat(self) -> None:
        self._services.announcer.repeat()
        if trouble := self._services.voice_trouble:
            self._shell.toast(trouble, voice_advice.ICON)
