import subprocess
import sys
import threading
import time
from contextlib import closing

import pytest

from companion.tracking.frames import SourceError
from companion.tracking.live import LiveSource
from companion.tracking.sources import open_source
from companion.tracking.streams import Stream
from tests.tracking.mjpeg_server import MjpegServer, flat


def impatient(server, opening_s=15):
    return closing(LiveSource(Stream(server.url, stall_s=1), stall_s=1, opening_s=opening_s))


def read_until(source, level):
    for _ in range(200):
        frame = source.read()
        if abs(frame.pixels.mean() - level) < 3:
            return frame
    pytest.fail(f"no frame of level {level} came")


def eventually(condition):
    for _ in range(1000):
        if condition():
            return True
        time.sleep(0.01)
    return False


@pytest.fixture
def server():
    with MjpegServer(flat(50)) as server:
        yield server


@pytest.mark.parametrize(
    "spelled", [str, lambda url: url.removeprefix("http://"), lambda url: f" {url.replace('http', 'Http')}\n"]
)
def test_a_stream_gives_frames_however_its_address_is_typed(server, spelled):
    with closing(open_source(spelled(server.url))) as source:
        assert source.live
        assert not server.clients
        first, second = source.read(), source.read()
    assert first.pixels.shape == (120, 160, 3)
    assert second.time_s > first.time_s


@pytest.mark.parametrize("fault", [MjpegServer.stall, MjpegServer.drop])
def test_it_reconnects_by_itself_and_takes_whatever_size_then_comes(server, fault):
    with impatient(server) as source:
        before = source.read()
        fault(server)
        time.sleep(0.1)
        server.picture = flat(200, (320, 240))
        after = read_until(source, 200)
    assert len(server.clients) >= 2
    assert after.pixels.shape == (240, 320, 3)
    assert after.time_s > before.time_s


def test_a_stream_that_goes_away_is_named_and_is_picked_up_when_it_returns():
    with MjpegServer(flat(50)) as server:
        source = open_source(server.url)
        source.read()
    with closing(source):
        with pytest.raises(SourceError, match=f"{server.url}.*same network"):
            read_until(source, 200)
        with MjpegServer(flat(200), server.server_port):
            assert source.read().pixels.mean() == pytest.approx(200, abs=2)


def test_a_server_that_never_answers_times_out(server):
    server.silent = True
    with impatient(server, opening_s=0.5) as source, pytest.raises(SourceError, match="sends no pictures"):
        source.read()


def test_a_wrong_page_is_explained_without_showing_the_password(server):
    source = open_source(server.url.replace("//", "//me:s3cret@").replace("video", "index.html"))
    with pytest.raises(SourceError, match="address of the video itself") as raised:
        source.read()
    assert "s3cret" not in f"{raised.value} {source.name}"


def test_closing_hangs_up(server):
    with closing(open_source(server.url)) as source:
        source.read()
    assert eventually(lambda: server.clients[0].gone)


def test_closing_from_another_thread_ends_a_waiting_read(server):
    server.silent = True
    source = open_source(server.url)
    threading.Thread(target=lambda: eventually(lambda: server.clients) and source.close()).start()
    assert source.read() is None


def test_a_slow_reader_gets_the_newest_frame():
    go_on, caught_up, done = threading.Event(), threading.Event(), threading.Event()

    class Burst:
        name = cure = camera_id = "burst"

        def pictures(self):
            yield flat(0)
            go_on.wait()
            yield from map(flat, range(1, 100))
            caught_up.set()
            done.wait()

    with closing(LiveSource(Burst())) as source:
        source.read()
        go_on.set()
        caught_up.wait()
        assert source.read().pixels.mean() == 99
        done.set()


def test_the_decoder_keeps_off_the_terminal_and_an_open_stream_lets_the_program_end(server, tmp_path):
    (tmp_path / "broken.mp4").write_bytes(b"\0\0\0\x18ftypmp42" + bytes(range(256)) * 9)
    script = """
import sys
from companion.tracking.frames import SourceError
from companion.tracking.sources import open_source
for text in sys.argv[1:]:
    try:
        print(open_source(text).read().pixels.shape[0])
    except SourceError:
        print("refused")
"""
    sources = [str(tmp_path / "broken.mp4"), f"{server.url}-not", server.url]
    run = subprocess.run([sys.executable, "-c", script, *sources], capture_output=True, text=True, timeout=60)
    assert (run.returncode, run.stdout.split(), run.stderr) == (0, ["refused", "refused", "120"], "")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("http://127.0.0.1/video?user=me&pwd=s3cret", "http://127.0.0.1/video"),
        ("rtsp://127.0.0.1:554/user=me&password=s3cret&channel=1.sdp", "rtsp://127.0.0.1:554"),
        ("rtsp://me:s3/cr@t@127.0.0.1/live", "rtsp://127.0.0.1/live"),
        ("me:s3cret@127.0.0.1:8080/video", "http://127.0.0.1:8080/video"),
    ],
)
def test_a_password_is_hidden_wherever_the_camera_takes_it(typed, shown):
    source = open_source(typed)  # naming it connects to nothing
    assert source.name == source.camera_id == shown
