"""Short sounds for the big moments, made from a few notes each."""

import io
import tempfile
import wave
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

RATE_HZ = 22_050
LOUDNESS = 0.35


class MusicalNote(NamedTuple):
    from_hz: float
    to_hz: float
    seconds: float


def _steady(*pitches_hz: float, seconds: float) -> list[MusicalNote]:
    return [MusicalNote(pitch, pitch, seconds) for pitch in pitches_hz]


# By the kind of event.
TUNES = {
    "roll": _steady(700, 520, 640, 440, seconds=0.04),
    "miss": [MusicalNote(500, 380, 0.1)],
    "dodge": [MusicalNote(500, 1100, 0.16)],
    "repair": _steady(523, 784, seconds=0.1),
    "hit": [MusicalNote(260, 70, 0.22)],
    "critical": [MusicalNote(900, 1400, 0.08), MusicalNote(300, 70, 0.14), MusicalNote(240, 50, 0.35)],
    "fumble": [*_steady(311, 294, seconds=0.17), MusicalNote(277, 220, 0.45)],
    "out": [MusicalNote(420, 40, 0.7)],
    "end": [*_steady(523, 659, 784, seconds=0.13), MusicalNote(1047, 1047, 0.7)],
}


@cache
def tune_file(kind: str) -> bytes:
    """The tune as a WAV file."""
    parts, data = [], io.BytesIO()
    for note in TUNES[kind]:
        count = round(note.seconds * RATE_HZ)
        phase = 2 * np.pi * np.cumsum(np.geomspace(note.from_hz, note.to_hz, count)) / RATE_HZ
        # A quick swell and a fade to nothing, or each note would click.
        envelope = np.minimum(np.arange(count) / 80, 1) * np.linspace(1, 0, count) ** 1.5
        parts.append(envelope * (0.75 * np.sin(phase) + 0.25 * np.sin(3 * phase)))
    with wave.open(data, "wb") as file:
        file.setparams((1, 2, RATE_HZ, 0, "NONE", ""))
        file.writeframes((np.concatenate(parts) * LOUDNESS * 32767).astype(np.int16).tobytes())
    return data.getvalue()


def load_sound(path: Path) -> Any:
    """None where there is no sound device."""
    from kivy.core.audio import SoundLoader  # opens the device, so only once a sound is wanted

    sound = SoundLoader.load(str(path))
    return sound if sound is not None and sound.length else None


class Speaker:
    """Silent where there is no sound device."""

    def __init__(self) -> None:
        self._sounds: dict[str, Any] = {}

    def play(self, kind: str) -> None:
        if kind not in self._sounds:
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder, "tune.wav")
                path.write_bytes(tune_file(kind))
                self._sounds[kind] = load_sound(path)
        if self._sounds[kind]:
            self._sounds[kind].play()
