import pytest

from companion.ui.screens.play.highlights import WORDS
from companion.ui.sounds import TUNES, Speaker


@pytest.mark.parametrize("kind", [*WORDS, "end"])
def test_every_moment_has_a_sound_that_kivy_can_play(kind):
    speaker = Speaker()
    speaker.play(kind)
    sound = speaker._sounds[kind]
    assert sound.state == "play"
    assert sound.length == pytest.approx(sum(note.seconds for note in TUNES[kind]), abs=0.02)
    sound.stop()


def test_sound_can_be_switched_off(app):
    app.services.sound("hit")
    app.services.change_settings(sound=False)
    app.services.sound("miss")
    assert app.sounds == ["hit"]
