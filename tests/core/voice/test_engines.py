import sys
import wave
from dataclasses import replace

import numpy as np
import pytest

from companion.core.voice import engines
from companion.core.voice.engines import ESPEAK, MAC, WINDOWS, NoVoice, Recording
from companion.core.voice.wording import spoken
from tests.tools import require


def samples(path, text):
    with wave.open(str(Recording(ESPEAK, path).of(text))) as file:
        return np.frombuffer(file.readframes(file.getnframes()), np.int16), file.getframerate()


def stand_in(code):
    return replace(ESPEAK, program=sys.executable, arguments=lambda path: ("-S", "-c", code, str(path)))


def test_a_real_engine_speaks_to_a_file_and_the_usual_lines_are_brief(tmp_path):
    require("espeak-ng")
    lengths_s = []
    for text in ("Miss.", "Six or less.", "Starscream, nine actions."):
        sound, rate_hz = samples(tmp_path / "zoë’s line.wav", text)
        assert np.abs(sound).max() > 5000
        lengths_s.append(len(sound) / rate_hz)
    assert lengths_s == sorted(lengths_s) and 0.2 < lengths_s[0] < 0.7 and lengths_s[-1] < 2


@pytest.mark.parametrize("name", ["--version", "[[h@l'oU]]", "\x0150S Bob", "<b>Bob</b>", "Zoë 🤖"])
def test_a_name_is_read_out_and_never_obeyed(tmp_path, name):
    require("espeak-ng")
    plain = name.translate(dict.fromkeys(map(ord, "[]<>\x01"), " "))
    heard, expected = (samples(tmp_path / "a.wav", spoken(text))[0] for text in (name, plain))
    assert len(heard) > 4000 and np.array_equal(heard, expected)


@pytest.mark.parametrize("engine", [ESPEAK, MAC, WINDOWS], ids=lambda engine: engine.program)
def test_a_missing_engine_says_how_to_get_one(tmp_path, monkeypatch, engine):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(NoVoice, match="has no voice") as raised:
        Recording(engine, tmp_path / "a.wav")
    assert engine.cure in str(raised.value)


@pytest.mark.parametrize(
    "code",
    [
        "raise SystemExit(1)",
        "import sys; open(sys.argv[1], 'w').write('RIFF')",
        "import time; time.sleep(60)",
    ],
    ids=["fails", "writes nonsense", "hangs"],
)
def test_an_engine_that_does_not_work_says_so(tmp_path, monkeypatch, code):
    monkeypatch.setattr(engines, "PATIENCE_S", 0.2)
    with pytest.raises(NoVoice, match="does not work"):
        Recording(stand_in(code), tmp_path / "a.wav").of("Miss.")
