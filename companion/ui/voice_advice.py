"""Says, once in a match, how to get a voice."""

from companion.core.session import Session
from companion.ui.shell import Shell

ICON = "account-voice-off"


class VoiceAdvice:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._advised: Session | None = None
        self._looked_at: object = None

    def tick(self) -> None:
        """Only after something has happened, since a tablet cannot speak until it has been tapped."""
        services, session = self._shell.services, self._shell.services.session
        if session is None or session is self._advised or session.presentation.story is self._looked_at:
            return
        self._looked_at = story = session.presentation.story
        if story.news and services.settings.voice and (trouble := services.voice_trouble):
            self._advised = session
            self._shell.toast(trouble, ICON)
