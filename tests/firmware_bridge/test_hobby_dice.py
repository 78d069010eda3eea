"""Each way that hobby sketches print a roll, taught from three rolls and then played."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware_bridge import ConnectionState, DieRolled, TextPattern
from firmware_bridge.learning import Example, learn
from firmware_bridge.lesson import ListeningProtocol
from firmware_bridge.plain_text import MAX_LINE_BYTES, LineSplitter, TextProtocol
from firmware_bridge.requests import Requests

COUNTDOWN = [1.5, "Ready in\r\n", "3\r\n", 1.0, "2\r\n", 1.0, "1\r\n", 1.0]

# What a sketch prints for its nth roll. A float is a pause in seconds.
SKETCHES = {
    "bare": lambda n, face: [f"{face}\r\n"],
    "no newline": lambda n, face: [f"{face}"],
    "words, no newline": lambda n, face: ["You rolled ", 0.1, f"{face}"],
    "you rolled": lambda n, face: ["Rolling 1 d20\n", f"You rolled : {face}\n"],
    "die number": lambda n, face: [f"roll 0 ={face}\n"],
    "counter": lambda n, face: [f"Roll #{n}: {face}\n"],
    "timestamp": lambda n, face: [f"{n * 4321} [DEBUG] genDice : {face}\n", f"{n * 4322} [DEBUG] led : 4\n"],
    "sentence": lambda n, face: [f"Dice rolled number {face}.\n"],
    "states": lambda n, face: [
        *["Roll state: ROLLING value: 3\n", 0.2, f"Roll state: ROLLING value: {n % 20 + 1}\n", 0.2],
        *[f"Roll state: ON_FACE value: {face}\n", *[0.1, "Battery level: 17%\n"] * 12],
    ],
    "from zero": lambda n, face: [f"Face {face - 1}\n"],
    "rolling as a frame": lambda n, face: [
        *["Rolling: 4\n", 0.1, "Rolling: 9\n", 0.7, f"Rolling: {face}\n", 0.6, f"Result: {face}\n"]
    ],
    "rolling as the result": lambda n, face: [f"Rolling: {face}\n"],
    "slowing animation": lambda n, face: ["4\n", 0.1, "19\n", 0.4, "2\n", 0.8, f"{face}\n"],
    "remarks": lambda n, face: [f"Rolled {face}{' - CRITICAL!' * (face in (1, 20))}\n"],
    "padded": lambda n, face: [f"d20={face:2}\n"],
}


class Wire:
    def __init__(self, protocol):
        self.protocol, self.now = protocol, 0.0

    def play(self, script):
        for step in script:
            if isinstance(step, str):
                for byte in step.encode():
                    self.now += 0.001
                    self.protocol.hear(bytes([byte]), self.now)
            else:
                for _ in range(round(step / 0.05)):
                    self.now += 0.05
                    self.protocol.hear(b"", self.now)


def taught(sketch, faces=(17, 4, 9)):
    wire, examples = Wire(ListeningProtocol()), []
    wire.play(COUNTDOWN)
    for number, face in enumerate(faces, start=1):
        wire.play([*sketch(number, face), 3.0])
        examples.append(Example(tuple(wire.protocol.lines), face))
        wire.protocol.lines.clear()
    return learn(examples, 20)


def playing(pattern):
    requests = Requests()
    wire = Wire(TextProtocol(requests, pattern))
    wire.play([3.1])
    return requests, wire


@pytest.mark.parametrize("name", SKETCHES)
def test_every_face_is_read_once_and_no_decoy_is(name):
    requests = Requests()
    wire = Wire(TextProtocol(requests, taught(SKETCHES[name])))
    request = requests.ask(20)
    wire.play([*COUNTDOWN, 3.0])
    assert (requests.events, wire.protocol.status.state) == ([], ConnectionState.READY)
    expected = []
    for number, face in enumerate(range(20, 0, -1), start=1):
        wire.play([*SKETCHES[name](number, face), 2.0])
        expected.append(DieRolled(20, face, request))
        request = requests.ask(20)
    assert requests.events == expected


@pytest.mark.parametrize("faces", [(1, 2, 3), (2, 3, 4), (7, 7, 9)])
def test_rolls_that_a_counter_or_a_constant_could_explain_are_not_enough(faces):
    assert taught(SKETCHES["counter"], faces) is None
    assert taught(SKETCHES["counter"], (*faces, 15)) == TextPattern("Roll #0: 0", place=1)


def test_half_a_line_is_waited_for_however_long_it_takes():
    requests, wire = playing(taught(SKETCHES["bare"]))
    request = requests.ask(20)
    wire.play(["1", 2.0, "7\n", 1.0])
    assert requests.events == [DieRolled(20, 17, request)]


def test_what_is_out_of_range_or_too_long_is_no_roll():
    requests, wire = playing(TextPattern("0"))
    requests.ask(20)
    wire.play(["21\n", 1.0, "0\n", 1.0, "-3\n", 1.0, "3 seconds\n", 1.0, "4.5\n", 1.0])
    wire.play(["7" + " " * 300 + "x\n", 1.0, "4\n", 0.1, "99\n", 1.0])
    assert requests.events == []


@pytest.mark.parametrize("name", ["slowing animation", "states", "bare"])
def test_a_roll_begun_before_the_request_is_only_shown(name):
    requests, wire = playing(taught(SKETCHES[name]))
    first, *rest = SKETCHES[name](1, 12)
    requests.ask(20)
    wire.play([first])
    requests.ask(20)
    wire.play([*rest, 2.0])
    assert requests.events == [DieRolled(20, 12)]


def test_a_die_that_never_stops_chattering_can_still_answer():
    requests, wire = playing(taught(SKETCHES["states"]))
    wire.play(["Battery level: 17%\n", 0.1] * 60)
    request = requests.ask(20)
    wire.play(SKETCHES["states"](1, 5))
    assert requests.events == [DieRolled(20, 5, request)]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.binary(max_size=300) | st.just(b"9" * 250)))
def test_any_bytes_are_held_in_bounded_memory(chunks):
    lines = LineSplitter(pause_ends_line=True)
    for now, chunk in enumerate(chunks):
        assert all(len(line.text) <= MAX_LINE_BYTES for line in lines.feed(chunk, now))
        assert len(lines.unfinished) <= MAX_LINE_BYTES + 1
