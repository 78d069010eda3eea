"""The dice screens, by touch, with dice on ptys."""

from dataclasses import replace

import pytest

from companion.games.answers import Rolled
from companion.games.formula_x.game import FORMULA_X
from companion.games.transformers.game import TRANSFORMERS
from companion.storage.settings import load_settings
from companion.storage.tray_file import DieKind
from companion.ui.screens import playing
from companion.ui.screens.dice.screen import DiceScreen
from firmware_bridge import PairedDie, Port, TextPattern, link, plain_text
from tests.firmware_bridge.emulator import Board
from tests.firmware_bridge.fake_die import FakeDie, Pty, until
from tests.firmware_bridge.icosahedron import FACE_UP
from tests.match.rolling import play_to_a_roll, sample_match
from tests.ui.driver import LANDSCAPE, PORTRAIT, SMALL

PRINTER = Port("/nowhere/printer", "3D printer", 0x1A86, 0x7523, location="1-4")


@pytest.fixture
def ports(app):
    ports = [PRINTER]
    app.services.dice.list_ports = lambda: ports
    return ports


@pytest.fixture
def pty(tmp_path):
    with Pty(tmp_path, FakeDie([17, 4, 3, 5, 6, 2, 1] * 3, presses_itself=False)) as pty:
        yield pty


def wait_for(app, condition):
    """The die's thread runs in real time."""
    until(lambda: app.wait(0) or condition())


def see(app, text):
    wait_for(app, lambda: app.shows(text))


def open_dice(app, paired=None):
    app.services.change_settings(die=paired)
    app.shell.push(DiceScreen(app.shell))
    app.wait(0)


def at_a_roll(app, pty, game, least_dice=1):
    path = app.services.folder.matches / "waiting.match"
    match = sample_match(path, game)
    assert play_to_a_roll(match, least_dice)
    match.close()
    app.services.dice.use(PairedDie(Port(pty.device)))
    playing.resume(app.shell, path)
    return app.screen.match


def press_when_armed(app, pty):
    wait_for(app, lambda: pty.die.token and pty.die.token not in pty.die.sent)
    pty.write(*pty.die.press())


def test_plugging_in_pairs_the_die_and_its_state_follows_the_cable(app, ports, pty):
    open_dice(app)
    app.tap("Pair a die")
    app.wait(2)
    assert app.shows("Plug the die in now")
    assert app.services.dice.die is None
    ports.append(Port(pty.device, "Arduino Uno"))
    see(app, "Die ready")
    assert load_settings(app.services.folder.settings).die == PairedDie(ports[1])

    pty.write(*pty.die.press())
    see(app, "USB d20: 1 roll")
    assert app.shows("Too few rolls to tell. A d20 needs 100, so roll 99 more.")
    pty.unplug()
    see(app, "Plug it in, with a cable that carries data.")
    pty.plug()
    see(app, "Die ready")
    app.tap("Forget this die")
    assert app.services.settings.die
    app.tap("Forget it")
    assert app.shows("No USB die")
    assert load_settings(app.services.folder.settings).die is None


def test_when_two_ports_appear_the_player_picks(app, ports, pty):
    open_dice(app)
    app.tap("Pair a die")
    ports += [Port("/nowhere/other", "Other"), Port(pty.device, "Arduino Uno")]
    app.wait(2)
    assert app.shows("Which is the die?")
    assert (app.find("3D printer"), app.services.dice.die) == (None, None)
    app.tap("Arduino Uno")
    see(app, "Die ready")


def test_a_clone_in_another_socket_is_used_once_the_player_says_so(app, pty, monkeypatch):
    moved = replace(PRINTER, device=pty.device, description="USB Serial", location="2-1")
    machine = link.HostSystem(ports=lambda: [moved])
    monkeypatch.setattr(link, "HostSystem", lambda: machine)
    open_dice(app, PairedDie(replace(moved, location="1-1")))
    see(app, "Which port is the die?")
    assert pty.received == b""
    app.tap("USB Serial")
    see(app, "Die ready")
    assert app.services.settings.die.port == moved


def test_a_hobby_die_is_taught_in_three_rolls(app, ports, tmp_path, monkeypatch):
    monkeypatch.setattr(plain_text, "START_QUIET_S", 0.1)
    with Pty(tmp_path) as pty:
        open_dice(app)
        app.tap("Teach a hobby die")
        ports.append(Port(pty.device))
        see(app, "Roll the die")
        app.tap("d20, 9600 baud")
        app.tap("d12")
        app.tap("Close")
        wait_for(app, lambda: app.screen._lesson.status.state == "ready")
        for number, face in enumerate((11, 4, 9), start=1):
            pty.write(f"[b]Roll #{number}: {face}\r\n".encode())
            see(app, f"[b]Roll #{number}: {face}")
            app.tap("7")
            assert app.shows("The die did not print 7")
            app.tap(str(face))
            if number == 1:
                app.tap("d12, 9600 baud")
                assert app.shows("starts the lesson again")
                app.tap("Close")
                app.tap("Back")
                assert app.shows("your rolls so far are not kept")
                app.tap("Stay here")
        assert app.services.settings.die.pattern == TextPattern("[b]Roll #0: 0", place=1, sides=12)
        see(app, "Die ready")
        pty.write(b"[b]Roll #1: 12\r\n")
        see(app, "USB d12: 1 roll")
        assert pty.received == b""


@pytest.mark.slow
def test_the_real_firmware_is_taught_its_faces_and_then_reads_them(app):
    with Board(pty=True) as board:
        open_dice(app, PairedDie(Port(board.device)))
        see(app, "Die ready")
        app.tap("How it rolls")
        app.tap("Read the upper face")
        for face, up in FACE_UP.items():
            wait_for(app, lambda face=face: app.find(f"Face {face} is up"))
            if face == 2:
                app.tap("Face 2 is up")
                see(app, "has not been turned")
            board.hold(up, 450)
            app.tap(f"Face {face} is up")
        see(app, "now reads its upper face")
        board.tumble(FACE_UP[13])
        see(app, "USB d20: 1 roll")
        assert app.services.dice.tray.contents.faces(DieKind("usb", 20)) == [13]


def test_a_roll_lands_with_no_tap_and_the_pad_still_works(app, pty):
    match = at_a_roll(app, pty, TRANSFORMERS)
    see(app, "Roll the USB die")
    assert not app.find("Roll the d20").chosen
    revision = match.revision
    press_when_armed(app, pty)
    wait_for(app, lambda: match.revision > revision)
    assert match.entry.answer == Rolled((17,), "usb")
    app.wait(0.5)
    app.tap("12")
    assert match.entry.answer == Rolled((12,), "pad")
    app.tap("Undo")
    app.tap("Redo")
    assert [roll[:2] for roll in app.services.dice.tray.contents.rolls] == [
        (("usb", 20), 17),
        (("pad", 20), 12),
    ]


def test_a_pool_shows_its_progress_and_why_a_throw_did_not_count(app, pty):
    pty.die = FakeDie([4, 20, *[3] * 9], twenty_only=True, presses_itself=False)
    match = at_a_roll(app, pty, FORMULA_X, least_dice=2)
    count, revision = match.question.count, match.revision
    press_when_armed(app, pty)
    see(app, f"2 of {count} (so far 4)")
    press_when_armed(app, pty)
    see(app, "20 has no fair match on a d6")
    for _ in range(count - 1):
        press_when_armed(app, pty)
    wait_for(app, lambda: match.revision > revision)
    assert match.entry.answer == Rolled((4, *[3] * (count - 1)), "usb")


@pytest.mark.slow
def test_the_controls_stay_in_reach_as_the_screen_turns(app, ports):
    open_dice(app)
    for size in (SMALL, LANDSCAPE, PORTRAIT, LANDSCAPE):
        app.resize(size)
        app.wait(0.3)
        app.tap("Teach a hobby die")
        assert app.shows("Plug the die in now")
        app.tap("Back")


def test_the_die_is_remembered(start_app, pty):
    start_app().services.change_settings(die=PairedDie(Port(pty.device)))
    dice = start_app().services.dice
    until(lambda: dice.status == "Die ready")


def test_the_tray_judges_each_die_by_itself(app):
    for roll in range(120):
        app.services.dice.tray.add(DieKind("pad", 6), min(roll % 9 + 1, 6))
        app.services.dice.tray.add(DieKind("usb", 20), roll % 20 + 1)
    open_dice(app)
    assert app.shows("No sign of bias")
    app.tap("d20")
    app.tap("d6")
    assert app.shows("This die looks biased. Face 6: 52 of 120 rolls")
