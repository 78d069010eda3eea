"""The displays' server, as a page meets it."""

import json
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from PIL import Image

from companion.link.displays import Displays
from companion.network.addresses import LOOPBACK
from companion.storage.portraits import encoded
from companion.ui.link_control import LinkProblem
from tests.displays.parlour import Parlour, sample_match
from tests.link.test_audience import next_data

urlopen = build_opener(ProxyHandler({})).open


@pytest.fixture
def parlour(tmp_path):
    parlour = Parlour(tmp_path)
    yield parlour
    parlour.close()


def ask(parlour, path, method="GET"):
    return urlopen(Request(parlour.address + path, method=method), timeout=30)


def join(parlour, query=""):
    with ask(parlour, f"/join?{query}", "POST") as reply:
        return json.load(reply)


def test_it_is_off_until_asked_for_and_then_on_until_turned_off(parlour):
    def after_a_restart():
        parlour.displays.close()
        parlour.displays = Displays(parlour.core, LOOPBACK, [0])
        parlour.displays.resume()
        return parlour.displays.status

    assert not (after_a_restart().addresses or parlour.core.readers or parlour.core.folder.displays.exists())
    parlour.displays.start()
    on = parlour.displays.status
    assert on.addresses and after_a_restart() == on
    parlour.displays.stop()
    assert not (after_a_restart().addresses or parlour.core.readers)
    parlour.displays.start()
    parlour.core.folder.displays.write_text('{"on": true, "secret": "short"}')
    assert not after_a_restart().addresses


def test_a_screen_gets_the_secret_only_when_its_own_number_is_allowed(parlour):
    displays = parlour.displays
    displays.start()
    ours, neighbours = join(parlour), join(parlour, "secret=guess")
    assert displays.status.waiting == (ours["number"], neighbours["number"])
    with pytest.raises(HTTPError, match="429"):
        join(parlour)
    displays.allow(ours["number"])
    assert join(parlour, f"ticket={neighbours['ticket']}") == neighbours
    assert join(parlour, f"ticket={ours['ticket']}") == {"secret": displays.secret}
    assert "secret" not in join(parlour, f"ticket={ours['ticket']}")
    parlour.table.wait(10)
    assert not displays.status.waiting


@pytest.mark.parametrize("route", ["GET /showing", "GET /portrait", "GET /line", "POST /voice"])
def test_forgetting_the_screens_shuts_them_out(parlour, route):
    (method, path), displays = route.split(), parlour.displays
    displays.start()
    old = displays.secret
    with ask(parlour, f"/showing?secret={old}") as stream:
        assert json.loads(next_data(stream))["floor"] is None
        displays.revoke()
        assert next_data(stream) is None
    with pytest.raises(HTTPError, match="403"):
        ask(parlour, f"{path}?secret={old}", method)


def test_a_toys_own_portrait_is_served(parlour):
    entrant = sample_match(parlour.table, "transformers", tape_only=True).match.lineup.entrants[0]
    parlour.core.portraits.keep(entrant, jpeg := encoded(Image.new("RGB", (8, 8), "red")))
    parlour.displays.start()
    with ask(parlour, f"/showing?secret={parlour.displays.secret}") as stream:
        pieces = json.loads(next_data(stream))["scoreboard"]["pieces"]
    name = next(piece["portrait"] for piece in pieces if piece["id"] == entrant.id)
    with ask(parlour, f"/portrait?name={name}&secret={parlour.displays.secret}") as picture:
        assert picture.read() == jpeg


def test_with_every_port_taken_it_says_so(parlour):
    parlour.displays.start()
    taken = int(parlour.address.rpartition(":")[2])
    with pytest.raises(LinkProblem, match=str(taken)):
        Displays(parlour.core, LOOPBACK, [taken]).start()
