"""The computer's own voice. A thread records each line, which is then played like any other sound."""

import time
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from companion.core.voice.engines import Engine, NoVoice, Recording
from companion.ui.sounds import load_sound

MOST_CLIPS = 100  # a battle says the same few lines again and again
BREATH_S = 0.12  # between two lines


class NoComputerVoice:
    """Says nothing, and has nothing to complain of."""

    speaking = False
    trouble = ""

    def say(self, text: str) -> None: ...

    def stop(self) -> None: ...

    def tick(self) -> None: ...

    def close(self) -> None: ...


class ComputerVoice:
    """It starts no program until it has something to say."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self._failure = engine, ""
        self._recorder = _Recorder(engine)
        self._thread = ThreadPoolExecutor(1, "voice")
        self._clips: dict[str, Any] = {}  # the one that was used last comes last
        self._wanted: tuple[str, Future[Path]] | None = None
        self._playing: Any = None
        self._ends_s = 0.0

    @property
    def speaking(self) -> bool:
        return self._wanted is not None or time.monotonic() < self._ends_s

    @property
    def trouble(self) -> str:
        """Why it cannot speak, and the cure."""
        return self._engine.lack or self._failure

    def say(self, text: str) -> None:
        self.stop()
        if text in self._clips:
            self._play(text, self._clips.pop(text))
        else:
            self._wanted = text, self._thread.submit(self._recorder.record, text)

    def stop(self) -> None:
        if self._wanted:
            self._wanted[1].cancel()
        if self._playing is not None:
            self._playing.stop()
        self._wanted, self._playing, self._ends_s = None, None, 0.0

    def tick(self) -> None:
        if not (self._wanted and self._wanted[1].done()):
            return
        (text, recorded), self._wanted = self._wanted, None
        try:
            clip = load_sound(recorded.result())
        except NoVoice as problem:
            self._failure = str(problem)
            return
        self._failure = "" if clip else "This computer has no loudspeaker. Plug one in and restart the app."
        if clip:
            self._play(text, clip)

    def close(self) -> None:
        self.stop()
        self._thread.submit(self._recorder.close)
        self._thread.shutdown(wait=False)

    def _play(self, text: str, clip: Any) -> None:
        self._clips[text] = self._playing = clip
        if len(self._clips) > MOST_CLIPS:
            self._clips.pop(next(iter(self._clips))).unload()
        self._ends_s = time.monotonic() + clip.length + BREATH_S
        clip.play()


class _Recorder:
    """For the voice's thread alone. It keeps the engine started and ready for the next line."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self._numbers = engine, count()
        self._folder: TemporaryDirectory[str] | None = None
        self._ready: Recording | None = None
        self._last: Path | None = None

    def record(self, text: str) -> Path:
        """The file lasts until the next call. Raises NoVoice."""
        try:
            if self._last:
                self._last.unlink(missing_ok=True)
            recording, self._ready = self._ready or self._start(), None
            self._last = recording.of(text)
            self._ready = self._start()
        except OSError as error:
            raise NoVoice(f"The voice cannot write its files: {error.strerror}.") from error
        return self._last

    def close(self) -> None:
        if self._ready:
            self._ready.abandon()
        if self._folder:
            self._folder.cleanup()

    def _start(self) -> Recording:
        self._folder = self._folder or TemporaryDirectory(prefix="companion-", ignore_cleanup_errors=True)
        return Recording(self._engine, Path(self._folder.name, f"{next(self._numbers)}.wav"))
