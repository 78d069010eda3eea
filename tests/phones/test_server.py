"""What a phone's secret allows, and what becomes of bad updates."""

import socket
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import cv2
import numpy as np
import pytest

from companion.network.waiting_room import MOST_STRANGERS
from companion.phones.rate_limit import BURST_S, UPDATES_A_SECOND
from companion.phones.updates import MOST_SIDE_PX, MOST_UPDATE_BYTES
from tests.phones.page import body_of, picture, update_of

HEADER, JPEG = update_of(picture(9))
SHEET = cv2.imdecode(np.frombuffer(JPEG, np.uint8), cv2.IMREAD_COLOR)
BAD_BODIES = {
    "empty": b"",
    "not JSON": b"\xff\x00\n",
    "too wide": body_of(HEADER | {"size_px": [MOST_SIDE_PX + 1, 120]}, JPEG),
    "too small": body_of(HEADER | {"size_px": [8, 8]}, JPEG),
    "tiles outside": body_of(HEADER | {"runs": [[1, 28]]}, JPEG),
    "tiles twice": body_of(HEADER | {"runs": [[0, 14], [0, 14]]}, JPEG),
    "no gain": body_of(HEADER | {"gain": 0}, JPEG),
    "no JPEG": body_of(HEADER),
    "cut short": body_of(HEADER, JPEG[: len(JPEG) // 2]),
    "another size": body_of(HEADER, update_of(picture(size=(640, 480)))[1]),
    "PNG": body_of(HEADER, cv2.imencode(".png", SHEET)[1].tobytes()),
    "grey": body_of(HEADER, cv2.imencode(".jpg", SHEET[..., 0])[1].tobytes()),
    "progressive": body_of(
        HEADER, cv2.imencode(".jpg", SHEET, [cv2.IMWRITE_JPEG_PROGRESSIVE, 1])[1].tobytes()
    ),
}


def shows(rig, name, pixels):
    return np.allclose(next(rig.hub.phones[name].pictures()), pixels, atol=5)


@pytest.fixture
def pages(rig):
    pages = []
    for seed in range(2):
        pages.append(rig.open())
        pages[-1].send(picture(seed))
    return pages


def test_tiles_land_in_their_places_levelled_and_earlier_frames_stay_as_they_were(rig, pages):
    before = next(rig.hub.phones["Phone 1"].pictures())
    kept, expected, tiles = before.copy(), picture(0), [0, 3, 4, 6, 7, 12, 20, 21, 27]
    pages[0].send((picture(5) * 1.1).astype(np.uint8), tiles, gain=1.1)
    for row, column in (divmod(tile, 7) for tile in tiles):
        part = np.s_[32 * row : 32 * row + 32, 32 * column : 32 * column + 32]
        expected[part] = picture(5)[part]
    assert shows(rig, "Phone 1", expected) and np.array_equal(before, kept)


@pytest.mark.parametrize("change", [{"base": 7}, {"lens": "another"}])
def test_tiles_of_a_picture_that_the_table_lacks_bring_a_call_for_a_whole_one(rig, pages, change):
    assert pages[0].send(picture(5), [3], **change)["send_whole"]
    assert not rig.hub.phones["Phone 1"].is_sending
    assert not pages[0].send(picture(5, (120, 200)))["send_whole"]
    assert shows(rig, "Phone 1", picture(5, (120, 200)))


def test_a_bad_update_is_refused_and_changes_nothing(rig, pages):
    assert [name for name, body in BAD_BODIES.items() if pages[0].request(body)[0] != 400] == []
    assert shows(rig, "Phone 1", picture(0)) and shows(rig, "Phone 2", picture(1))
    assert not pages[0].send(picture(5), [3])["send_whole"]


def test_randomly_damaged_updates_are_taken_or_refused(rig, pages):
    rng, sound = np.random.default_rng(1), np.frombuffer(body_of(HEADER, JPEG), np.uint8)
    statuses = set()
    for _ in range(150):
        body = sound.copy()
        body[rng.integers(0, 800, 3)] = rng.integers(0, 256, 3)
        rig.now_s += 0.1
        statuses.add(pages[0].request(body.tobytes())[0])
    assert statuses == {200, 400}


def test_an_update_over_the_limit_is_refused_unread(pages):
    assert pages[0].request(b"", **{"Content-Length": str(MOST_UPDATE_BYTES + 1)})[0] == 413
    assert pages[1].say()[0] == 200


def test_a_phone_that_sends_too_fast_waits_alone(rig, pages):
    statuses = [pages[0].say()[0] for _ in range(round(UPDATES_A_SECOND * BURST_S))]
    assert statuses[-2:] == [200, 429] and pages[1].say()[0] == 200
    rig.now_s += 0.1
    assert pages[0].say()[0] == 200


def test_small_files_of_many_pixels_count_against_it_too(pages):
    huge = body_of(HEADER | {"size_px": [4096, 4096], "runs": [[0, 128 * 128]]}, JPEG)
    assert [pages[0].request(huge)[0] for _ in range(11)] == [400] * 10 + [429]


def test_the_secret_opens_nothing_but_the_way_in_for_pictures(rig, pages):
    page = pages[0]
    assert page.say()[1].keys() == {"name", "send_whole", "watched", "anchors", "advice", "good"}
    assert page.request(None, method="GET")[0] == 405
    assert {page.request(None, path, "GET")[0] for path in ("/link", "/page.js", "/phones.json")} == {404}
    stranger = rig.open(rig.hub.listen()[0])
    assert stranger.request(None, "/", "GET") == page.request(None, "/", "GET")
    assert {stranger.request(b"", **{"X-Secret": each})[0] for each in ("", "é", page.secret[:-1])} == {403}


def test_a_page_that_is_opened_again_replaces_the_old_one(rig, pages):
    again = rig.reopen(pages[0])
    assert again.say()[1]["send_whole"]
    pages[0].connection.close()
    assert pages[0].say()[0] == 409 and again.say()[0] == 200


def test_an_upload_that_lost_its_wifi_holds_up_nobody(rig, pages):
    stuck, pages[0].connection = pages[0].connection, rig.reopen(pages[0]).connection
    stuck.request("POST", "/picture", b"{", pages[0].headers | {"Content-Length": "5000"})
    assert pages[1].say()[0] == 200
    assert not pages[0].send(picture(5), [3])["send_whole"]


def test_connections_that_never_shake_hands_are_limited_and_keep_no_phone_out(rig, pages):
    address = "127.0.0.1", urlsplit(rig.hub.listen()[0]).port
    with ExitStack() as held:
        idle = [held.enter_context(socket.create_connection(address, 20)) for _ in range(MOST_STRANGERS + 2)]
        idle[-1].sendall(b"GET / HTTP/1.1\r\n\r\n")  # typed without the s
        assert pages[0].say()[0] == 200 and rig.open().say()[0] == 200
        with suppress(ConnectionResetError):
            assert idle[0].recv(1) == b""
