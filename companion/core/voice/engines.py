"""The speech program that comes with each system. It speaks into a WAV file, with no sound device."""

import os
import shutil
import subprocess
import sys
import wave
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

PATIENCE_S = 10.0
WORDS_A_MINUTE = "185"
FILE_VARIABLE = "COMPANION_SPEECH_FILE"
# The line and the file's name never become part of the script, so neither can be taken for a command.
POWERSHELL_SCRIPT = (
    "Add-Type -AssemblyName System.Speech; $voice = New-Object Speech.Synthesis.SpeechSynthesizer; "
    "$voice.SelectVoiceByHints('NotSet', 'NotSet', 0, [CultureInfo]'en-US'); $voice.Rate = 1; "
    "$line = (New-Object IO.StreamReader([Console]::OpenStandardInput())).ReadToEnd(); "
    f"$voice.SetOutputToWaveFile($env:{FILE_VARIABLE}); $voice.Speak($line); $voice.Dispose()"
)


class NoVoice(Exception):
    """Says how to get one."""


@dataclass(frozen=True)
class Engine:
    name: str
    program: str
    arguments: Callable[[Path], tuple[str, ...]]  # with which it speaks its input, as UTF-8, into that file
    cure: str

    @property
    def lack(self) -> str:
        """Empty if it is installed."""
        return "" if shutil.which(self.program) else f"This computer has no voice. {self.cure}"


ESPEAK = Engine(
    "eSpeak NG",
    "espeak-ng",
    lambda path: ("-v", "en", "-s", WORDS_A_MINUTE, "-z", "-b", "1", "--stdin", "-w", str(path)),
    "Run “sudo apt install espeak-ng”, or play on a tablet, which has its own.",
)
MAC = Engine(
    "The Mac’s system voice",
    "say",
    lambda path: ("-r", WORDS_A_MINUTE, "--data-format=LEI16@22050", "-o", str(path), "-f", "-"),
    "Choose an English one in System Settings, under Accessibility and Spoken Content.",
)
WINDOWS = Engine(
    "The Windows voice",
    "powershell",
    lambda _: ("-NoProfile", "-NonInteractive", "-InputFormat", "None", "-Command", POWERSHELL_SCRIPT),
    "Add an English one in Settings, under Time & language and Speech.",
)
SYSTEM_ENGINE = {"darwin": MAC, "win32": WINDOWS}.get(sys.platform, ESPEAK)


class Recording:
    """An engine that has been started, and waits for its line. Starting is the slow part, so do it early."""

    def __init__(self, engine: Engine, path: Path) -> None:
        """Raises NoVoice."""
        if engine.lack:
            raise NoVoice(engine.lack)
        self._path, self._failed = path, NoVoice(f"This computer’s voice does not work. {engine.cure}")
        try:
            self._process = subprocess.Popen(
                [shutil.which(engine.program) or engine.program, *engine.arguments(path)],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=os.environ | {FILE_VARIABLE: str(path)},
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            raise self._failed from error

    def of(self, text: str) -> Path:
        """Waits for the file. Raises NoVoice."""
        with suppress(OSError, EOFError, wave.Error, subprocess.TimeoutExpired):
            self._process.communicate(text.encode(errors="replace"), PATIENCE_S)
            with wave.open(str(self._path)) as file:
                if file.getnframes():
                    return self._path
        self.abandon()
        raise self._failed

    def abandon(self) -> None:
        with suppress(OSError), self._process:
            self._process.kill()
