"""The public classes, with their threads, through pyserial and a pty."""

import threading

import pytest

from firmware_bridge import (
    ConnectionState,
    Die,
    DieRolled,
    Lesson,
    PairedDie,
    Port,
    Replied,
    TextPattern,
    plain_text,
)
from tests.firmware_bridge.emulator import Board
from tests.firmware_bridge.fake_die import FakeDie, Pty, until
from tests.firmware_bridge.icosahedron import FACE_UP


def reach(die, state):
    until(lambda: die.status.state is state)


def test_a_request_outlasts_a_replug(tmp_path):
    news = threading.Event()
    with Pty(tmp_path, FakeDie([13])) as pty, Die(PairedDie(Port(pty.device)), news.set) as die:
        reach(die, ConnectionState.READY)
        assert die.status.name == "fake"
        pty.unplug()
        reach(die, ConnectionState.MISSING)
        request = die.ask(20)
        pty.plug()
        assert die.events(wait_s=20) == [DieRolled(20, 13, request)]
        assert news.is_set()


def test_closing_disarms_the_die_and_frees_its_port_for_a_waiting_program(tmp_path):
    with Pty(tmp_path, FakeDie(presses_itself=False)) as pty:
        paired = PairedDie(Port(pty.device))
        with Die(paired) as first:
            first.ask(20)
            until(lambda: pty.die.token)
            with Die(paired) as second:
                reach(second, ConnectionState.BLOCKED)
                assert "Another program" in second.status.cause
                first.close()
                until(lambda: pty.die.token is None)
                reach(second, ConnectionState.READY)


def test_a_hobby_die_is_taught_and_played_and_never_written_to(tmp_path, monkeypatch):
    monkeypatch.setattr(plain_text, "START_QUIET_S", 0.1)
    with Pty(tmp_path) as pty:
        with Lesson(Port(pty.device)) as lesson:
            reach(lesson, ConnectionState.READY)
            with pytest.raises(ValueError, match="nothing yet"):
                lesson.confirm(3)
            pty.write(b"\xf0\x9e\x00\xfe\n")
            until(lambda: "garbled" in lesson.status.cause)
            for number, face in enumerate((17, 4, 9), start=1):
                pty.write(f"Roll #{number}: {face}\r\n".encode())
                until(lambda: any("Roll" in text for text in lesson.heard))
                with pytest.raises(ValueError, match="did not print 14"):
                    lesson.confirm(14)
                paired = lesson.confirm(face)
        assert paired == PairedDie(Port(pty.device), 9600, TextPattern("Roll #0: 0", place=1))
        with Die(paired) as die:
            reach(die, ConnectionState.READY)
            request = die.ask(10)
            pty.write(b"Roll #1: 13\r\n")
            assert die.events(wait_s=20) == [DieRolled(10, 3, request)]
            die.set_mode("faces")
            assert "no commands" in die.events()[0].problem
        assert pty.received == b""


@pytest.mark.slow
def test_the_real_firmware_takes_commands_and_is_asked_again_after_a_reset():
    with Board(pty=True) as board, Die(PairedDie(Port(board.device))) as die:
        reach(die, ConnectionState.READY)
        board.hold(FACE_UP[1], 500)
        die.teach_face(1)
        assert die.events(wait_s=20) == [Replied("TEACH 1")]
        die.set_mode("faces")
        assert die.events(wait_s=20) == [Replied("MODE faces", "The die has not been taught face 2.", 2)]
        request = die.ask(6)
        for command in ("run 1", "reset"):
            board.do(command, "run 50")
            until(lambda: board.do("run 0") or board.led)
        board.press()
        (roll,) = die.events(wait_s=20)
        assert (roll.request, roll.sides) == (request, 6)
