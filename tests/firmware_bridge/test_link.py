"""The protocol's timing and every reported fault, in simulated time."""

import errno
import random
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest
import serial

from firmware_bridge import ConnectionState, DieRolled, Replied, RollAgain
from firmware_bridge.die_protocol import NO_REPLY
from firmware_bridge.link import PORT_ERRORS
from firmware_bridge.requests import MAX_WAITING_EVENTS
from firmware_bridge.status import unopened
from tests.firmware_bridge.bench import CLONE, Bench
from tests.firmware_bridge.fake_die import FakeDie, line

UNPLUG_ERRORS = [serial.SerialException("gone"), *(kind(errno.EIO, "gone") for kind in PORT_ERRORS)]


def ready(faces=(), **die):
    bench = Bench(FakeDie(faces, presses_itself=False, **die))
    bench.run(3)
    assert bench.link.status.state is ConnectionState.READY
    return bench


def pauses(bench, word):
    times = [at for at, said in bench.said if said.startswith(word)]
    return [later - earlier for earlier, later in pairwise(times)]


def test_the_greeting_outlasts_the_boot_and_then_slows_to_a_heartbeat():
    bench = ready()
    bench.requests.ask(20)
    bench.run(6)
    assert pauses(bench, b"$HI")[:3] == pytest.approx([0.5] * 3, abs=0.06)
    assert pauses(bench, b"$HI")[-2:] == pytest.approx([2] * 2, abs=0.06)
    assert pauses(bench, b"$ASK")[:10] == pytest.approx([0.25] * 10, abs=0.06)


def test_only_the_first_valid_roll_with_the_open_token_counts():
    bench = ready()
    request = bench.requests.ask(6)
    bench.run(0.1)
    token = bench.die.token
    decoys = [f"ROLL {token} 6 7", f"ROLL {token} 6 0", f"ROLL {token} 8 3", "ROLL 0BADF00D 6 2", "PING"]
    bodies = [*decoys, "ROLL 00000000 20 9", f"COCKED {token}", f"ROLL {token} 6 4", f"ROLL {token} 6 5"]
    bench.send(map(line, bodies))
    assert bench.run(1) == [
        DieRolled(20, 9),
        RollAgain(request, "Roll again: the die landed on an edge."),
        DieRolled(6, 4, request),
    ]


def test_a_late_roll_never_answers_the_next_request():
    bench = ready([11, 12])
    bench.requests.ask(20)
    bench.run(0.1)
    bench.send(bench.die.press())
    second = bench.requests.ask(20)
    assert bench.run(1) == []
    bench.send(bench.die.press())
    assert bench.run(1) == [DieRolled(20, 12, second)]


def test_a_cancel_reaches_the_die_even_if_the_first_is_lost():
    bench = ready()
    bench.requests.ask(20)
    bench.run(0.1)
    whole, bench.damage = bench.damage, lambda data: []
    bench.requests.cancel()
    bench.run(0.1)
    bench.damage = whole
    assert bench.die.token
    bench.run(2.5)
    assert bench.die.token is None


def test_a_twenty_faced_die_is_asked_again_with_a_new_token():
    bench = ready([19, 16], twenty_only=True)
    request = bench.requests.ask(6)
    events = []
    for _ in range(2):
        bench.run(0.1)
        bench.send(bench.die.press())
        events += bench.run(0.1)
    assert events == [
        RollAgain(request, "Roll again: 19 has no fair match on a d6."),
        DieRolled(6, 4, request),
    ]
    assert list(bench.die.sent.values()) == [[19], [16]]


def test_another_version_is_refused_by_name_and_never_asked():
    bench = Bench(FakeDie(version=2))
    bench.requests.ask(20)
    assert bench.run(10) == []
    assert bench.link.status.state is ConnectionState.REFUSED
    assert "“fake” speaks protocol version 2" in bench.link.status.cause
    assert set(bench.die.heard) == {"HI"}


def test_six_seconds_of_silence_reopen_the_port():
    bench = ready()
    whole, bench.damage = bench.damage, lambda data: []
    bench.run(8)
    assert (bench.link.status.state, len(bench.opened)) == (ConnectionState.SILENT, 2)
    bench.damage = whole
    bench.run(3)
    assert bench.link.status.state is ConnectionState.READY


@pytest.mark.parametrize("error", UNPLUG_ERRORS, ids=repr)
def test_an_unplugged_die_is_let_go_at_once_and_found_under_its_new_name(error):
    bench = ready()
    bench.unplug(error)
    bench.step()
    assert (bench.link.status.state, bench.is_open) == (ConnectionState.MISSING, False)
    bench.ports = [replace(CLONE, device="/dev/ttyUSB1")]
    bench.run(3)
    assert (bench.link.status.state, bench.opened[-1]) == (ConnectionState.READY, "/dev/ttyUSB1")


@pytest.mark.parametrize("count", [1, 2])
def test_a_lookalike_in_another_socket_is_asked_about_and_never_opened(count):
    bench = Bench(FakeDie())
    printers = [replace(CLONE, device=f"/dev/ttyUSB{n}", location=f"3-{n}") for n in range(count)]
    bench.ports = [*printers, replace(CLONE, device="/dev/ttyACM0", vendor_id=0x2341)]
    bench.run(5)
    assert (bench.link.status.state, bench.link.status.candidates) == (
        ConnectionState.UNSURE,
        tuple(printers),
    )
    bench.ports.append(replace(CLONE, device="/dev/ttyUSB7"))
    bench.run(3)
    assert bench.opened == ["/dev/ttyUSB7"]


def test_a_board_with_a_serial_number_is_followed_to_any_socket():
    uno = replace(CLONE, serial_number="A1")
    bench = Bench(FakeDie(), uno)
    bench.ports = [replace(uno, serial_number="B2"), replace(uno, device="/dev/ttyUSB4", location="2-1")]
    bench.run(3)
    assert bench.opened == ["/dev/ttyUSB4"]


@pytest.mark.parametrize("shared", ["0001", "00000000", "A50285BI", "A50285BIA"])
def test_a_serial_number_that_many_chips_share_is_not_followed(shared):
    die = replace(CLONE, serial_number=shared)
    bench = Bench(FakeDie(), die)
    bench.ports = [replace(die, location="2-1")]
    bench.run(3)
    assert (bench.link.status.state, bench.opened) == (ConnectionState.UNSURE, [])
    bench.ports = [die]
    bench.run(3)
    assert bench.link.status.state is ConnectionState.READY


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ("could not open port 'COM4': PermissionError(13, 'Zugriff verweigert', None, 5)", "Another program"),
        ("could not open port 'COM4': FileNotFoundError(2, 'Nicht gefunden', None, 2)", "There is no die"),
        ("Cannot configure port. Original message: PermissionError(13, '', None, 31)", "not functioning"),
        ("could not open port 'COM4': OSError(22, 'Timeout', None, 121)", "does not work as a serial port"),
    ],
)
def test_windows_errors_are_told_apart_in_any_language(said, cause):
    assert cause in unopened(CLONE, serial.SerialException(said)).cause


@pytest.mark.parametrize(
    ("code", "cure"),
    [(errno.EACCES, "dialout"), (errno.EBUSY, "Arduino IDE"), (errno.EAGAIN, "ModemManager")],
)
def test_a_port_that_will_not_open_names_its_cure_and_is_retried(code, cure):
    bench = Bench(FakeDie())
    bench.refusal = code
    bench.run(30)
    assert bench.link.status.state is ConnectionState.BLOCKED
    assert cure in bench.link.status.cure
    bench.refusal = None
    bench.run(3)
    assert bench.link.status.state is ConnectionState.READY


def test_a_command_is_repeated_and_always_gets_one_reply():
    bench = ready()
    bench.protocol.command("TEACH 3")
    assert bench.run(3) == [Replied("TEACH 3", NO_REPLY)]
    assert bench.die.heard.count("TEACH 3") == 4
    bench.protocol.command("TEACH 4")
    bench.unplug(OSError())
    assert bench.run(1) == [Replied("TEACH 4", NO_REPLY)]


def test_a_flood_of_unasked_rolls_is_capped_and_loses_no_answer():
    bench = ready([7])
    request = bench.requests.ask(20)
    bench.run(0.1)
    bench.send([line("ROLL 00000000 20 1") * 1000, *bench.die.press()])
    events = bench.run(1)
    assert (len(events), events[-1]) == (MAX_WAITING_EVENTS + 1, DieRolled(20, 7, request))


def damaging(rng, tally):
    def damage(data):
        (fault,) = rng.choices(["none", "dropped", "doubled", "split", "corrupted"], [6, 1, 1, 1, 1])
        tally[fault] += 1
        at = rng.randrange(len(data))
        return {
            "none": [(0, data)],
            "dropped": [],
            "doubled": [(0, data), (rng.uniform(0, 0.6), data)],
            "split": [(0, data[:at]), (rng.uniform(0, 0.3), data[at:])],
            "corrupted": [(0, data[:at] + bytes([data[at] ^ 1 << rng.randrange(8)]) + data[at + 1 :])],
        }[fault]

    return damage


@pytest.mark.parametrize("twenty_only", [False, True])
def test_a_thousand_requests_through_every_fault_each_get_one_roll_of_their_own(twenty_only):
    rng, tally = random.Random(5), Counter()
    die = FakeDie(twenty_only=twenty_only, presses_itself=False)
    bench = Bench(die, damage=damaging(rng, tally))
    every_token = set()
    for _ in range(1000):
        request, began = bench.requests.ask(rng.choice([6, 10, 12, 20])), bench.now
        bench.said.clear()
        while bench.requests.open:
            assert bench.now - began < 300
            (mishap,) = rng.choices(["nothing", "press", "reset", "replug"], [80, 20, 0.5, 0.3])
            tally[mishap] += 1
            if mishap == "press":
                bench.send(die.press())
            elif mishap == "reset":
                bench.reset()
            elif mishap == "replug":
                bench.unplug(rng.choice(UNPLUG_ERRORS))
                bench.step()
                bench.ports = [replace(CLONE, device=f"/dev/ttyUSB{rng.randrange(4)}")]
            bench.step()
        tokens = [said.split()[1].decode() for _, said in bench.said if said.startswith(b"$ASK")]
        assert every_token.isdisjoint(tokens)
        every_token.update(tokens)
        (answer,) = [event for event in bench.run(0) if isinstance(event, DieRolled) and event.request]
        fair = [face for face in die.sent[tokens[-1]] if face <= 20 - 20 % request.sides]
        assert (answer.request, answer.sides) == (request, request.sides)
        assert answer.value in [(face - 1) % request.sides + 1 for face in fair]
    assert not [event for event in bench.run(10) if event.request]
    assert min(tally.values()) >= 25
    assert len(tally) == 9
