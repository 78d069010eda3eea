"""Pairing, and a phone as a source."""

import socket
from urllib.parse import urlsplit

import numpy as np
import pytest

from companion.network.addresses import LOOPBACK, Address
from companion.phones import hub
from companion.phones.names import phone_named
from companion.phones.phone import GONE_AFTER_S
from companion.tracking.frames import SourceError
from companion.tracking.output import TrackerOutput
from tests.phones.page import picture


def camera_id(rig, page, name="Phone 1", **header):
    page.send(picture(), **header)
    return rig.source(name).read().camera_id


def test_only_a_phones_name_is_taken_for_one():
    typed = [" phone", "PHONE 2", "phone-4", "Phone 5", "iPhone", "phone.jpg", "0"]
    assert list(map(phone_named, typed)) == ["Phone 1", "Phone 2", "Phone 4", None, None, None, None]
    assert phone_named("Phone\N{NO-BREAK SPACE}3") == "Phone 3"


def test_nothing_listens_or_is_written_until_a_phone_is_wanted(rig):
    rig.hub.follow(["0", "Phone 2"], TrackerOutput(), ())
    with pytest.raises(SourceError, match=r"Phone 2 has not joined .* Use a phone"):
        rig.source("Phone 2").read()
    assert not rig.hub.is_listening and not rig.folder.root.exists()


def test_a_code_that_nobody_used_is_withdrawn_with_the_server(rig):
    url = rig.code()
    rig.hub.withdraw_invitation()
    assert not rig.hub.is_listening
    assert rig.open(f"{rig.hub.listen()[0]}#{urlsplit(url).fragment}").say()[0] == 403


def test_next_week_the_same_page_is_the_same_camera(rig):
    page = rig.open()
    before = camera_id(rig, page)
    rig.restart()
    rig.hub.follow(["Phone 1"], TrackerOutput(), ())
    assert rig.hub.is_listening
    assert camera_id(rig, rig.reopen(page)) == before
    assert camera_id(rig, rig.reopen(page), lens="Ultra wide") != before
    assert page.secret not in "".join(path.read_text() for path in rig.folder.root.iterdir())


def test_a_phone_that_scans_a_new_code_keeps_its_name_and_loses_its_old_secret(rig):
    old = rig.open()
    before = camera_id(rig, old)
    assert camera_id(rig, rig.open(earlier_secret=old.secret)) == before
    assert list(rig.hub.pairing.paired) == ["Phone 1"] and rig.reopen(old).say()[0] == 403


def test_its_code_can_be_shown_again_for_a_new_address(rig):
    old = rig.open()
    before = camera_id(rig, old)
    url = rig.code("Phone 1", same_phone=True)
    assert old.say()[0] == 200
    assert camera_id(rig, rig.open(url)) == before


def test_four_phones_each_have_their_own_picture_and_a_fifth_takes_only_an_idle_ones_place(rig):
    pages = []
    for seed in range(4):
        pages.append(rig.open())
        pages[-1].send(picture(seed))
    frames = [rig.source(f"Phone {n}").read() for n in (1, 2, 3, 4)]
    assert len({frame.camera_id for frame in frames}) == 4
    assert all(np.allclose(frame.pixels, picture(seed), atol=5) for seed, frame in enumerate(frames))
    assert rig.hub.spare_name() is None
    rig.now_s += 2 * GONE_AFTER_S
    pages[2].say()
    rig.hub.follow(["Phone 4"], TrackerOutput(), ())
    assert camera_id(rig, rig.open(), "Phone 2") != frames[1].camera_id
    assert rig.reopen(pages[1]).say()[0] == 403


def test_a_forgotten_phone_is_refused_now_and_next_week(rig):
    page = rig.open()
    page.send(picture())
    rig.hub.forget("Phone 1")
    assert page.say()[0] == 403 and not rig.hub.phones["Phone 1"].is_sending
    rig.restart()
    assert rig.reopen(page).say()[0] == 403


@pytest.mark.parametrize("text", ["", "[]", '{"format": 1, "phones": {"Phone 1": {"id": "é"}}}'])
def test_a_damaged_file_costs_one_scan(rig, text):
    rig.folder.root.mkdir()
    rig.folder.phones.write_text(text, "utf-8")
    rig.restart()
    assert rig.open().say()[1]["name"] == "Phone 1"


@pytest.mark.parametrize(
    ("last_words", "silence_s", "cure"),
    [
        ({}, GONE_AFTER_S + 0.1, "has stopped. Check that it is awake"),
        ({"battery": {"level": 0.02, "charging": False}}, 9, "battery at 2%. Plug it in"),
        ({"state": "hidden"}, 0, "Unlock it"),
        ({"state": "hidden"}, 600, "Unlock it"),
        ({"state": "no_camera"}, 0, "End any call"),
    ],
)
def test_a_phone_that_goes_is_reported_with_a_cure_and_comes_back(rig, last_words, silence_s, cure):
    page, source = rig.open(), rig.source()
    page.send(picture())
    source.read()
    page.say(**last_words)
    rig.now_s += silence_s
    with pytest.raises(SourceError, match=f"Phone 1 .*{cure}"):
        for _ in range(3):  # one may have been waiting
            source.read()
    page.send(picture(1))
    assert np.allclose(source.read().pixels, picture(1), atol=5)


def test_time_passes_at_rest_with_no_new_pixels(rig):
    rig.open().send(picture())
    source = rig.source()
    first, second = source.read(), source.read()
    assert second.pixels is first.pixels and second.time_s > first.time_s


def test_time_does_not_pass_while_a_move_is_held_up(rig):
    page, phone = rig.open(), rig.hub.phones["Phone 1"]
    page.send(picture())
    pictures = phone.pictures()
    next(pictures)
    page.send(picture(1), state="moving")
    next(pictures)
    page.say("behind")
    ticks = iter(range(99))
    phone._clock = lambda: next(ticks)  # a second at each look, so that it waits thrice and then gives up
    with pytest.raises(SourceError):
        next(pictures)


def test_the_next_port_serves_when_the_usual_one_is_taken(rig, monkeypatch):
    with socket.create_server((LOOPBACK, 0)) as taken:
        with socket.create_server((LOOPBACK, 0)) as free:
            ports = [each.getsockname()[1] for each in (taken, free)]
        monkeypatch.setattr(hub, "USUAL_PORTS", ports)
        rig.hub.address = Address(LOOPBACK, ports[0])
        with pytest.raises(SourceError, match="will not listen for phones"):
            rig.hub.listen()
        rig.hub.address = Address(LOOPBACK)
        assert rig.hub.listen() == [f"https://{LOOPBACK}:{ports[1]}/"]
