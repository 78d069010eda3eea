"""The computer's voice, and the controls and advice on the screens."""

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from tests.core.voice.listening import Ear
from tests.firmware_bridge.fake_die import until
from tests.match.rolling import play_to_a_roll, sample_match
from tests.tools import require
from tests.ui.driver import LANDSCAPE, PORTRAIT, SMALL
from tests.ui.inspection import inspect

# isort: split
from companion.core.commands import Request
from companion.core.voice.engines import ESPEAK
from companion.games.transformers.game import TRANSFORMERS
from companion.storage.settings import load_settings
from companion.ui.computer_voice import ComputerVoice
from companion.ui.screens.play.voice_buttons import VoiceButtons

MISSING = replace(ESPEAK, program="no-such-engine")
CURE = "apt install espeak-ng"


def begin(app, name="a.match"):
    match = sample_match(app.services.folder.root / name, TRANSFORMERS)
    play_to_a_roll(match)
    return app.services.enter(match)


def roll(app):
    session = app.services.session
    session.reply(session.presentation.prompt.revision, Request.ROLL_FOR_ME)
    app.wait(0.1)


def playing(voice):
    voice.tick()
    return voice._playing


def test_the_computer_records_a_line_plays_it_and_can_be_cut_off():
    require("espeak-ng")
    voice = ComputerVoice(ESPEAK)
    voice.say("This line is replaced before it has been recorded, and so is never played at all.")
    voice.say("Six or less.")
    assert voice.speaking
    clip = until(lambda: playing(voice))
    assert clip.state == "play" and 0.5 < clip.length < 1.5
    voice.stop()
    assert clip.state == "stop" and not voice.speaking
    voice.say("Six or less.")
    assert voice._playing is clip and not voice.trouble
    until(lambda: not voice.speaking)
    folder = voice._recorder._folder.name
    voice.close()
    until(lambda: not Path(folder).exists())


@pytest.mark.slow
def test_with_no_sound_device_it_says_so_and_nothing_else(tmp_path):
    require("espeak-ng")
    code = (
        "from companion.ui.computer_voice import ComputerVoice; from companion.ui.sounds import Speaker\n"
        "from companion.core.voice.engines import ESPEAK\n"
        "Speaker().play('hit'); voice = ComputerVoice(ESPEAK); voice.say('Miss.')\n"
        "while voice.speaking: voice.tick()\n"
        "print(voice.trouble); voice.close()"
    )
    environment = os.environ | {"SDL_AUDIODRIVER": "none at all"}
    done = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True)
    assert "no loudspeaker" in done.stdout and done.stderr == ""


def test_the_buttons_hush_and_repeat_whichever_screen_is_showing(app):
    ear = app.services.computer_voice = Ear(app.services.clock)
    app.screen.add_widget(VoiceButtons(app.shell))
    begin(app)
    app.wait(0.2)
    app.tap("Hush")
    assert ear.cut == ear.started and len(ear.cut) == 1
    assert not load_settings(app.services.folder.settings).voice
    roll(app)
    assert len(ear.started) == 1
    app.tap("Repeat")
    assert len(ear.started) > 1 and not app.services.settings.voice
    app.tap("Speak")
    assert app.services.settings.voice and app.find("Hush")


def test_a_match_says_once_how_to_get_a_voice(start_app):
    app = start_app(computer_voice=ComputerVoice(MISSING))
    for name in ("a.match", "b.match"):
        begin(app, name)
        roll(app)
        assert app.shows(CURE)
        app.now_s += 60
        roll(app)
        roll(app)
        assert not app.shows(CURE)


def test_settings_tries_the_voice_and_says_why_it_failed(start_app):
    broken = replace(ESPEAK, program=sys.executable, arguments=lambda _: ("-S", "-c", ""))
    app = start_app(computer_voice=ComputerVoice(broken))
    app.tap("Settings")
    assert not app.shows(CURE)
    app.tap("Try the voice")
    until(lambda: app.wait(0.1) or app.shows("voice does not work"))
    assert app.shows(CURE)


@pytest.mark.slow
def test_the_advice_fits_in_settings(start_app):
    app = start_app(computer_voice=ComputerVoice(MISSING))
    app.tap("Settings")
    assert app.shows(CURE)
    assert not inspect(app, "settings-no-voice", (SMALL, PORTRAIT, (390, 844), LANDSCAPE))
