import cv2
import numpy as np
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from companion.link.patches import (
    BUSY_AFTER,
    CRISP_QUALITY,
    NOISE,
    REST_S,
    TILE_PX,
    Patcher,
    Screenshot,
    padded,
)

WIDTH, HEIGHT = 1100, 70  # more tiles to a row than the JPEG has, and a ragged edge


def picture(rgba):
    return Screenshot(rgba.copy().view(np.uint32)[..., 0], (WIDTH, HEIGHT))


def blank():
    return np.full((padded(HEIGHT), padded(WIDTH), 4), 30, np.uint8)


def tiles_of(pixels):
    corners = np.ndindex(len(pixels) // TILE_PX, pixels.shape[1] // TILE_PX)
    return [pixels[y * TILE_PX :, x * TILE_PX :][:TILE_PX, :TILE_PX] for y, x in corners]


def draw(canvas, patches):
    """As the page does. Gives the number of tiles."""
    count = 0
    for patch in patches:
        sheet = cv2.imdecode(np.frombuffer(patch.jpeg, np.uint8), cv2.IMREAD_COLOR_RGB)
        chosen = np.flatnonzero(np.repeat(np.arange(len(patch.runs)) % 2, patch.runs))
        places = tiles_of(canvas)
        for number, tile in zip(chosen, tiles_of(sheet), strict=False):
            places[number][..., :3] = tile
        count += len(chosen)
    return count


words = st.tuples(
    st.integers(0, WIDTH), st.integers(0, HEIGHT), st.integers(31, 255), st.sampled_from([0.03, 0.03, 1.0])
)


@settings(max_examples=25, phases=[Phase.generate])
@given(st.lists(words, min_size=1, max_size=10))
def test_once_the_picture_rests_the_tablet_has_exactly_a_crisp_jpeg_of_it(script):
    patcher, app, tablet, now_s = Patcher(), blank(), blank() * 0, 0.0
    for x, y, ink, pause_s in script:
        cv2.putText(app, "Hit on 7 or less" * 3, (x - 300, y), 0, 1, (ink, 30, 200, 255), 2)
        draw(tablet, patcher.patches(picture(app), now_s := now_s + pause_s))
    draw(tablet, patcher.patches(picture(app), now_s + REST_S + 0.01))
    crisp = [cv2.IMWRITE_JPEG_QUALITY, CRISP_QUALITY]
    crisp += [cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444]
    whole = cv2.imencode(".jpg", cv2.cvtColor(app, cv2.COLOR_RGBA2BGR), crisp)[1]
    assert np.array_equal(tablet[..., :3], cv2.imdecode(whole, cv2.IMREAD_COLOR_RGB)) and not patcher.owes


def test_only_what_changed_is_sent():
    patcher, app = Patcher(), blank()
    patcher.patches(picture(app), 0)
    assert patcher.patches(picture(app), 1) == []
    app[20, 40, 0] += 1
    assert draw(blank(), patcher.patches(picture(app), 2)) == 1


def test_a_busy_tile_goes_as_a_draft_and_its_noise_waits():
    patcher, app, drafts = Patcher(), blank(), []
    for frame in range(BUSY_AFTER + 1):
        app[0, 0, 0] += 50
        drafts += [patch.draft for patch in patcher.patches(picture(app), frame / 30)]
    assert drafts == [False] * BUSY_AFTER + [True]
    app[0, 0, 0] += NOISE
    assert patcher.patches(picture(app), 0.2) == []
    assert [patch.draft for patch in patcher.patches(picture(app), 1)] == [False]
