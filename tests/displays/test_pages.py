"""Chromium as a TV, against a core with no screen."""

import io

import numpy as np
import pytest
from PIL import Image

from companion.core.commands import History
from companion.core.voice.engines import ESPEAK
from companion.games.answers import LifeSet, Rolled
from companion.games.lineup import Side
from companion.geometry.pose import Pose
from companion.link.displays import Displays
from companion.network.addresses import LOOPBACK
from tests.core.scripted import Scripted
from tests.displays.parlour import Parlour, sample_match
from tests.tools import chromium, require

pytestmark = pytest.mark.slow

HIT = Rolled((5,)), Rolled((19,))  # and no dodge
# Keeps each ribbon's kind, and counts frames.
WATCHFUL = """
window.ribbons = []; window.framesDrawn = 0;
new MutationObserver((changes) => changes.forEach(({ addedNodes }) => addedNodes.forEach((node) =>
  node.classList?.contains("ribbon") && ribbons.push(node.classList[1])
))).observe(document, { childList: true, subtree: true });
const askForFrame = requestAnimationFrame;
requestAnimationFrame = (draw) => (framesDrawn++, askForFrame(draw));
"""
TALKATIVE = """
window.spoken = [];
SpeechSynthesisUtterance = function (text) { this.text = text; };
Object.assign(speechSynthesis, {
  getVoices: () => [{ localService: true, lang: "en_GB", name: "Plain" }],
  speak: (line) => line.text && (spoken.push(`${line.text} ${line.lang}`), line.onend({})),
});
"""
# Draws the floor as light through a keystone and a lens, and says where table points fall.
BEAM = """async (points) => {
  const showing = await new Promise((done) => {
    new EventSource("/showing?secret=" + Watch.secret).onmessage = ({ data }) => done(JSON.parse(data));
  });
  const project = (x, y) => {
    const [u, v] = [(x - 20) / (1 + y / 150), y / (1 + y / 150)], bulge = 1 + (u * u + v * v) / 12000;
    return [640 + 13 * u * bulge, 500 - 13 * v * bulge];
  };
  const ctx = Object.assign(document.createElement("canvas"), { width: 1280, height: 720 }).getContext("2d");
  const pictures = [0, 5000].map((ms) => {
    ctx.clearRect(0, 0, 1280, 720);
    return Floor.draw(ctx, showing, project, ms, Floor.LIGHT) || ctx.canvas.toDataURL();
  });
  const lit = (x, y, side) =>
    ctx.getImageData(x, y, side, side).data.filter((v, n) => n % 4 === 3 && v).length;
  return {
    still: pictures[0] !== true && pictures[0] === pictures[1],
    share: lit(0, 0, 1280) / (1280 * 720),
    lit: points.map((point) => lit(...project(...point).map((px) => Math.round(px) - 1), 2) > 0),
  };
}"""
# Draws a line from a toy in each direction, and gives its distance from the middle of the toy's name.
NAME_TO_LINE = """async (directions) => {
  const showing = await new Promise((done) => {
    new EventSource("/showing?secret=" + Watch.secret).onmessage = ({ data }) => done(JSON.parse(data));
  });
  const ctx = Object.assign(document.createElement("canvas"), { width: 1280, height: 720 }).getContext("2d");
  const toy = showing.floor.pieces[0], written = {};
  Pen.prototype.text = (text, at) => (written[text] = at);
  return directions.map((degrees) => {
    const end = Pen.step(toy.at, degrees, 15);
    Object.assign(showing.floor, { zones: [], lines: [{ points: [toy.at, end], tone: "good" }] });
    Floor.draw(ctx, showing, (x, y) => [640 + 8 * x, 360 - 8 * y], 0, Floor.MAP);
    const along = [...Array(101).keys()].map((n) => Pen.between(toy.at, end, n / 100));
    return Math.min(...along.map((point) => Pen.distance(point, written[toy.name])));
  });
}"""


@pytest.fixture(scope="module")
def browser():
    with chromium("--mute-audio") as browser:
        yield browser


@pytest.fixture
def parlour(tmp_path, browser):
    parlour = Parlour(
        tmp_path, browser, Scripted(tmp_path, {"A": Pose(0, 0), "B": Pose(40, 20), "C": Pose(60, 20)})
    )
    parlour.table.begin()
    parlour.displays.start()
    yield parlour
    parlour.close()


def test_a_tv_is_let_in_once_and_rejoins_a_restarted_app_with_no_old_news(parlour):
    tv = parlour.tv(parlour.address, script=WATCHFUL)
    number = parlour.until(lambda: tv.inner_text("#code"))
    parlour.displays.allow(number)
    parlour.until_it_says(tv, "to hit B")
    parlour.displays.close()
    parlour.table.reply(*HIT)
    parlour.displays = Displays(parlour.core, LOOPBACK, [0])
    parlour.displays.resume()
    parlour.until_it_says(tv, "fails to dodge")
    assert tv.evaluate("ribbons") == []
    tv.reload()
    parlour.until_it_says(tv, "fails to dodge")
    parlour.displays.revoke()
    parlour.until_it_says(tv, "Let this screen in")
    assert "dodge" not in tv.inner_text("#stage")


def test_a_blow_is_acted_out_once_and_then_the_page_rests(parlour):
    table, tv = parlour.table, parlour.tv(script=WATCHFUL)
    parlour.until_it_says(tv, "to hit B")
    table.reply(LifeSet("B", 1), *HIT)
    parlour.until(lambda: tv.evaluate("ribbons") == ["hit", "out"])
    for gesture, out in ((History.UNDO, 0), (History.REDO, 1)):
        table.gesture(gesture)
        parlour.until(lambda out=out: tv.locator(".slot.out").count() == out)

    def at_rest():
        before = tv.evaluate("framesDrawn")
        tv.wait_for_timeout(500)
        return tv.evaluate("framesDrawn") == before

    parlour.until(at_rest)
    assert tv.evaluate("ribbons") == ["hit", "out"]
    table.reply(LifeSet("C", 0))
    parlour.until(lambda: tv.is_visible("#result.fresh") and tv.inner_text("#outcome") == "Red wins")


def test_the_overlay_is_clear_in_the_middle_and_names_stay_text(parlour):
    def alpha():
        return np.asarray(Image.open(io.BytesIO(tv.screenshot(omit_background=True))).convert("RGBA"))[..., 3]

    name = "<img src=x onerror=f()>&amp;"
    sample_match(parlour.table, "transformers", tape_only=True, sides=(Side(name), Side("Blue")))
    tv = parlour.tv(parlour.displays.status.url("overlay"))
    parlour.until_it_says(tv, name)
    assert not tv.locator("img").count() and alpha().any() and not alpha()[:560, 300:980].any()
    parlour.core.leave_match()
    parlour.until(lambda: not alpha().any())


def test_a_name_steps_aside_for_a_line_from_any_direction(parlour):
    tv = parlour.tv()
    parlour.until_it_says(tv, "to hit B")
    half_a_letter = 0.5
    assert min(tv.evaluate(NAME_TO_LINE, list(range(0, 360, 15)))) > half_a_letter


def test_only_one_tv_speaks_and_only_after_a_key_is_pressed(parlour):
    displays, tvs = parlour.displays, [parlour.tv(script=TALKATIVE) for _ in range(2)]
    displays.carry_voice(True)
    for tv in tvs:
        parlour.until_it_says(tv, "Press OK")
    assert displays.speech is None
    for tv in tvs:
        tv.keyboard.press("Enter")
        speech = parlour.until(lambda: displays.speech)
    for _ in range(2):
        speech.say("Hit!")
        parlour.until(lambda: not speech.speaking)
    assert [tv.evaluate("spoken") for tv in tvs] == [["Hit! en-GB"] * 2, []]


def test_a_tv_with_no_voice_plays_the_computers(parlour):
    require(ESPEAK.program)
    displays, tv = parlour.displays, parlour.tv(script="speechSynthesis.getVoices = () => [];")
    displays.carry_voice(True)
    parlour.until_it_says(tv, "Press OK")
    tv.mouse.click(9, 9)
    speech = parlour.until(lambda: displays.speech)
    with tv.expect_response("**/line?*") as fetched:
        speech.say("Hit!")
        parlour.until(lambda: not speech.speaking)
    assert fetched.value.json()["wav"].startswith("UklGR") and displays.speech


def test_light_follows_a_curved_projection_and_is_thin_and_still(parlour):
    tv, scene = parlour.tv(), parlour.table.session.presentation.scene
    start, end = np.array(scene.lines[0].points)
    on_the_line = np.linspace(start, end, 9).tolist()
    drawn = tv.evaluate(BEAM, [*on_the_line, [60, 20]])
    assert drawn["lit"] == [True] * 9 + [False]  # and a toy itself is not drawn
    assert drawn["still"] and 0 < drawn["share"] < 0.02
