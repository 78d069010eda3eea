"""“TV and projector”, with its real server."""

import json

import pytest

from companion.link.displays import Displays
from companion.network.addresses import LOOPBACK
from tests.link.test_displays import urlopen


@pytest.mark.slow
def test_a_tv_is_let_in_and_given_the_voice_in_the_middle_of_a_match(app):
    def post(path):
        with urlopen(f"http://{displays.status.addresses[0]}{path}", b"", 30) as reply:
            return json.load(reply)

    app.services.displays = displays = Displays(app.services, LOOPBACK, [0])
    try:
        for label in (
            "Transformers D20",
            "Start",
            "More",
            "Devices and settings",
            "TV and projector",
            "Turn on",
        ):
            app.tap(label)
        asked = post("/join")
        app.wait(0.1)
        app.tap(f"Let in {asked['number']}")
        secret = post(f"/join?ticket={asked['ticket']}")["secret"]
        post(f"/voice?secret={secret}&page=den&able=true")
        assert app.services.speech is app.services.computer_voice
        app.tap("Voice from the TV")
        assert app.services.speech is displays.speech and app.shows("The TV is doing the talking")
        app.tap("Turn off")
        assert app.services.speech is app.services.computer_voice and app.shows("Turn on")
    finally:
        displays.close()
