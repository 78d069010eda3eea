"""A listener in place of a loudspeaker, and a core that talks to it."""

from companion.core.commands import FinishArranging
from companion.core.voice.announcer import Announcer
from companion.games.transformers.game import TRANSFORMERS
from companion.match.picking_sides import line_up
from tests.core.scripted import ENTRANTS, Scripted

START_S, CHARACTERS_A_SECOND = 0.2, 15  # about as a real engine


class Ear:
    """A line takes time to say, and counts as heard only if it is not cut off."""

    trouble = ""

    def __init__(self, clock):
        self._clock, self._line, self._ends_s = clock, None, 0.0
        self.started, self.heard, self.cut = [], [], []

    @property
    def speaking(self):
        if self._line and self._clock() >= self._ends_s:
            self.heard.append(self._line)
            self._line = None
        return bool(self._line)

    def say(self, text):
        self.stop()
        self._line, self._ends_s = text, self._clock() + START_S + len(text) / CHARACTERS_A_SECOND
        self.started.append(text)

    def stop(self):
        if self.speaking:
            self.cut.append(self._line)
        self._line = None

    def take(self):
        """All that has been heard since the last time."""
        heard, self.heard = self.heard, []
        return " ".join(heard)

    def tick(self):
        pass

    close = tick


class Talking(Scripted):
    announcer = None

    def __init__(self, folder, **options):
        super().__init__(folder, photos=False, **options)
        self.ear = Ear(self.core.clock)
        self.announcer = Announcer(self.core, lambda: self.ear)

    def deploy(self):
        self.core.enter(self.core.new_match(TRANSFORMERS, line_up(TRANSFORMERS, ENTRANTS)))
        return self.wait(0.3).reply(FinishArranging())

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            super().wait(0.1)
            if self.announcer:
                self.announcer.tick()
        return self

    def listen(self, at_least_s=0.1):
        """Until the voice falls silent."""
        self.wait(at_least_s)
        while self.ear.speaking:
            self.wait(0.1)
        self.wait(0.1)
        return self.listen() if self.ear.speaking else self.ear.take()
