"""The voice and the sounds, in Chromium. Headless, it has no voices, so most tests lend it some."""

import pytest

from companion.link import audio
from companion.ui.sounds import TUNES
from tests.core.voice.listening import Ear
from tests.link.browser import Tablet, WiFi
from tests.match.rolling import sample_match
from tests.tools import chromium

# isort: split
from companion.games.transformers.game import TRANSFORMERS

pytestmark = pytest.mark.slow

# The sounds go through the real Web Audio.
LISTENING = """
window.played = [];
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function () { played.push(this.buffer.duration); start.call(this); };
"""
# As on iOS: silent until the first line has been asked for from inside a tap.
VOICES = """
window.voices = []; window.lines = []; window.failure = "";
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
let allowed = false;
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => voices,
  speak(line) {
    allowed ||= window.event?.type === "click";
    if (!allowed || (failure && line.text)) line.onerror?.({ error: failure || "not-allowed" });
    else if (line.text) lines.push((window.current = line));
  },
  cancel() { if (window.current) { current.cut = true; current.onerror({ error: "interrupted" }); } },
}});
"""
REMOTE = {"name": "Google US English", "lang": "en-US", "localService": False, "default": True}
FRENCH, JOKE, PLAIN = (
    {"name": name, "lang": lang, "localService": True, "default": True}
    for name, lang in (("Amélie", "fr-CA"), ("Bad News", "en-US"), ("Daniel", "en_GB"))
)
NOWHERE = (0.5, 0.005)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """A browser on a busy computer may stall, and is not to be given up on."""
    monkeypatch.setattr(audio, "OUT_OF_TOUCH_S", 60)
    monkeypatch.setattr(audio, "START_S", 60)


@pytest.fixture
def computer(rig):
    rig.app.services.computer_voice = ear = Ear(rig.app.services.clock)
    return ear


@pytest.fixture
def join(browser, rig):
    tablets = []

    def join(script=VOICES, url=None):
        tablets.append(tablet := Tablet(browser, url or rig.url, size=(800, 480), script=LISTENING + script))
        rig.until(lambda: not tablet.notice)
        return tablet

    yield join
    for tablet in tablets:
        tablet.context.close()
        assert not tablet.errors


def install(tablet, *voices):
    tablet.page.evaluate("(these) => voices.push(...these)", list(voices))


def lines(tablet):
    return tablet.page.evaluate("lines.map((line) => [line.text, line.voice.name, !!line.cut])")


def begin_a_match(rig):
    rig.app.services.enter(sample_match(rig.app.services.folder.root / "a.match", TRANSFORMERS))


def test_one_tablet_speaks_with_a_local_voice_once_it_is_tapped_and_its_voices_have_loaded(
    rig, join, computer
):
    services, first, second = rig.app.services, join(), join()
    install(second, PLAIN)
    install(first, REMOTE, FRENCH)
    first.tap(NOWHERE)
    rig.until(lambda: rig.link.speaker)
    assert services.speech is computer  # one has no English voice of its own, and the other has had no tap

    second.tap(NOWHERE)
    seconds = rig.until(lambda: rig.link.speech)
    install(first, JOKE, PLAIN)
    rig.until(lambda: rig.link.speech is not seconds)
    begin_a_match(rig)
    services.sound("critical")
    assert rig.until(lambda: lines(first)) == [["Take your places.", "Daniel", False]]
    [length_s] = rig.until(lambda: first.page.evaluate("played"))
    assert length_s == pytest.approx(sum(note.seconds for note in TUNES["critical"]), abs=0.02)

    services.announcer.hush()
    rig.until(lambda: lines(first)[0][2])
    services.announcer.repeat()
    rig.until(lambda: len(lines(first)) == 2)
    first.page.evaluate("current.onend({})")
    rig.until(lambda: services.speech.said == 2)
    assert not services.speech.speaking
    assert lines(second) == second.page.evaluate("played") == computer.started == rig.app.sounds == []


def test_the_computer_takes_over_a_line_that_the_tablet_fails_to_say(rig, join, computer):
    tablet = join()
    install(tablet, PLAIN)
    tablet.tap(NOWHERE)
    rig.until(lambda: rig.link.speech)
    tablet.page.evaluate("failure = 'synthesis-failed'")
    begin_a_match(rig)
    assert rig.until(lambda: computer.started) == ["Take your places."]


def test_the_computer_speaks_while_the_tablet_is_out_of_touch(rig, join, computer, monkeypatch):
    wifi = WiFi(rig.url)
    tablet = join(url=wifi.url)
    install(tablet, PLAIN)
    tablet.tap(NOWHERE)
    rig.until(lambda: rig.link.speech)
    wifi.flowing.clear()
    monkeypatch.setattr(audio, "OUT_OF_TOUCH_S", 1)
    rig.until(lambda: rig.app.services.speech is computer)
    assert rig.link.status.tablets == 1
    wifi.cut()
    wifi.flowing.set()
    rig.until(lambda: rig.link.speech)  # on a new connection, with no new tap
    wifi.close()


@pytest.mark.parametrize("script", ["", "delete window.speechSynthesis;"], ids=["no voices", "no speech"])
def test_a_tablet_that_cannot_speak_still_plays_the_sounds(rig, join, computer, script):
    tablet = join("speechSynthesis.getVoices = () => [];" + script)
    tablet.tap(NOWHERE)
    rig.until(lambda: rig.link.speaker)
    begin_a_match(rig)
    rig.app.services.sound("hit")
    rig.until(lambda: tablet.page.evaluate("played") and computer.started)
    assert (computer.started, rig.app.sounds) == (["Take your places."], [])


def test_a_page_from_before_the_voice_leaves_it_all_to_the_computer(rig, join, computer):
    tablet = join()
    install(tablet, PLAIN)
    tablet.page.evaluate("void (tellAudible = () => {})")
    tablet.tap(NOWHERE)
    rig.run(0.6)
    begin_a_match(rig)
    rig.app.services.sound("hit")
    assert (rig.until(lambda: computer.started), rig.app.sounds) == (["Take your places."], ["hit"])
