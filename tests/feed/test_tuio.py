import math
from contextlib import closing
from types import SimpleNamespace
from uuid import uuid4

import pytest
from pythonosc.osc_bundle import OscBundle

from companion.feed.surface import Surface
from companion.feed.table_state import Figure, Space, TableState
from companion.feed.tuio import MOST_OBJECTS, MOST_PACKET_BYTES, Destination, TuioSender
from companion.geometry.footprint import Footprint, Placed
from companion.geometry.pose import Pose
from tests.feed.client import Client

SPACE = Space(uuid4(), surface=Surface(Pose(30, 20), 60, 40))


def table(poses, space=SPACE, seen=True):
    figures = (Figure(str(m), "", m, Placed(Footprint(), pose), seen) for m, pose in poses.items())
    return TableState(space, tuple(figures))


@pytest.fixture
def client():
    with closing(Client()) as client:
        yield client


@pytest.fixture
def sender(client, monkeypatch):
    monkeypatch.setattr("companion.feed.tuio.time", SimpleNamespace(time=lambda: 0))
    with closing(TuioSender(Destination.parse(client.address), pytest.fail)) as sender:
        client.packets()
        yield sender


def test_a_bundle_is_as_the_specification_has_it(sender, client):
    sender.send(table({7: Pose(15, 30, 90), None: Pose(1, 1)}), 0)
    first, refresh = client.packets()
    assert {message.address for message in OscBundle(first)} == {"/tuio/2Dobj"}
    assert [message.params for message in OscBundle(first)] == [
        ["source", "TabletopCompanion"],
        ["alive", 0],
        ["set", 0, 7, 0.25, 0.25, 0, 0, 0, 0, 0, 0],
        ["fseq", 1],
    ]
    assert b",siiffffffff\0" in first and first[8:16] == (1).to_bytes(8)  # "immediately"
    assert list(OscBundle(refresh))[-1].params == ["fseq", -1]


@pytest.mark.parametrize(("heading", "quarters"), [(90, 0), (0, 1), (270, 2), (180, 3)])
def test_angles_turn_clockwise_from_the_top_and_places_stay_on_the_table(sender, client, heading, quarters):
    sender.send(table({1: Pose(70, -5, heading)}), 0)
    seen = client.objects[1]
    assert seen.position == (1, 1) and seen.angle == pytest.approx(quarters * math.pi / 2)


def test_velocities_are_in_sides_and_turns_a_second_and_end_at_rest(sender, client):
    sender.send(table({1: Pose(0, 40, 108), 2: Pose(9, 9)}), 0)
    client.packets()
    moved = table({1: Pose(1.8, 38.4, 72), 2: Pose(9, 9)})  # clockwise, through an angle of 0
    sender.send(moved, 0.1)
    [[_, _, only_set, _]] = client.bundles()
    assert only_set[6:] == pytest.approx([0.3, 0.4, 1, 5, 10])
    sender.send(moved, 0.2)
    assert not client.packets()
    sender.send(moved, 0.4)
    assert client.bundles()[0][2][6:] == [0] * 5


def test_a_still_table_is_only_refreshed_and_frames_count_up(sender, client):
    still = table({1: Pose(5, 5)})
    for tick in range(25):
        sender.send(still, tick / 10)
    sender.send(table({}), 2.5)
    bundles = client.bundles()
    assert [bundle[-1][1] for bundle in bundles] == [1, -1, -1, -1, 2]
    assert [len(bundle) for bundle in bundles] == [4, 4, 4, 4, 3]


def test_a_session_outlives_a_passing_hand_but_not_an_absence_or_its_frame(sender, client):
    def session_id(state, now_s):
        sender.send(state, now_s)
        return [each.session_id for each in client.objects.values()]

    there, hidden = table({1: Pose(5, 5)}), table({1: Pose(5, 5)}, seen=False)
    anew = table({1: Pose(9, 5)}, Space(uuid4(), surface=SPACE.surface))
    story = [(there, 0), (hidden, 2), (there, 3), (hidden, 7), (there, 8), (anew, 8.1), (TableState(), 9)]
    assert [session_id(*each) for each in story] == [[0], [0], [0], [], [1], [2], []]


def test_a_crowd_goes_in_packets_that_each_fit_and_list_everyone(sender, monkeypatch):
    packets = []
    monkeypatch.setattr(sender, "_post", packets.append)  # more at once than a test's socket need hold
    sender.send(table({marker: Pose(marker / 5, 20) for marker in range(MOST_OBJECTS + 5)}), 0)
    assert max(map(len, packets)) <= MOST_PACKET_BYTES
    bundles = [[message.params for message in OscBundle(packet)] for packet in packets]
    assert {len(bundle[1]) - 1 for bundle in bundles} == {MOST_OBJECTS}
    sent = [each[2] for bundle in bundles if bundle[-1][1] > 0 for each in bundle[2:-1]]
    assert sent == list(range(MOST_OBJECTS))


def test_a_new_run_first_clears_the_last_ones_objects_and_counts_on_from_its_frames(
    sender, client, monkeypatch
):
    for tick in range(30):
        sender.send(table({1: Pose(tick, 5)}), tick / 30)
    last_frame = client.bundles()[-1][-1][1]
    monkeypatch.setattr("companion.feed.tuio.time", SimpleNamespace(time=lambda: 1))
    with closing(TuioSender(Destination.parse(client.address), pytest.fail)) as again:
        assert [bundle[1:] for bundle in client.bundles()] == [[["alive"], ["fseq", -1]]]
        again.send(table({2: Pose(5, 5)}), 0)
        assert client.bundles()[0][-1][1] > last_frame and list(client.objects) == [2]


def test_closing_takes_the_objects_away(sender, client):
    sender.send(table({1: Pose(5, 5)}), 0)
    assert client.objects
    sender.close()
    assert not client.objects


def test_a_client_that_reads_nothing_holds_nothing_up_and_catches_up_when_it_does(sender, client):
    for tick in range(1000):  # far more than its socket holds
        sender.send(last := table({1: Pose(tick * 0.03, 20)}), tick / 30)
    client.discard()
    sender.send(last, 40)
    assert client.objects[1].position == pytest.approx((0.5, 0.5), abs=0.001)


def test_a_refusal_to_send_is_told_once(client):
    complaints = []
    sender = TuioSender(Destination.parse(client.address), complaints.append)
    sender.close()  # as good as a network that has gone
    for now_s in range(3):
        sender.send(table({1: Pose(now_s, 5)}), now_s)
    assert len(complaints) == 1 and "cannot be sent to 127.0.0.1" in complaints[0]


@pytest.mark.parametrize("text", ["", "3333", "localhost", ":3333", "127.0.0.1:0", "127.0.0.1:65536", "a:²"])
def test_a_destination_needs_a_host_and_a_port(text):
    with pytest.raises(ValueError, match="Give a host and a port"):
        Destination.parse(text)


def test_a_destination_is_a_name_or_an_address():
    assert Destination.parse(" localhost:3333").address == ("127.0.0.1", 3333)
    assert Destination.parse("[::1]:3333").address[:2] == ("::1", 3333)
    with pytest.raises(ValueError, match="No computer called"):
        Destination.parse("a..b:3333")  # which is no name at all, so nobody is asked
