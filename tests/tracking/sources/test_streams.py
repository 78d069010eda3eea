import socket
import ssl
import subprocess
import sys
import threading
import time
import traceback
from contextlib import closing

import cv2
import pytest

from companion.tracking.frames import SourceError
from companion.tracking.sources.live import LiveSource
from companion.tracking.sources.opening import open_source
from companion.tracking.sources.streams import Stream
from tests.tracking.encoding import encode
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
from companion.tracking.sources.opening import open_source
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
        ("me:s3cret@localhost", "http://localhost"),
        ("http://me:1234/s3cret@127.0.0.1/video", "http://127.0.0.1/video"),
        ("http://me@mail.org:s3 cret@127.0.0.1/video", "http://127.0.0.1/video"),
        ("http://127.0.0.1:8080/video?user=me@mail.org&pwd=s3cret", "http://127.0.0.1:8080/video"),
        ("http://me:s3cret@[::1]:8080/video?mail=me@mail.org", "http://[::1]:8080/video"),
    ],
)
def test_a_password_is_hidden_wherever_the_camera_takes_it(typed, shown):
    source = open_source(typed)  # naming it connects to nothing
    assert source.name == source.camera_id.removesuffix("?channel=1") == shown


def test_two_cameras_on_one_recorder_have_ids_of_their_own():
    ids = [open_source(f"rtsp://127.0.0.1/live?channel={n}&password=s3cret").camera_id for n in (1, 2)]
    assert ids == ["rtsp://127.0.0.1/live?channel=1", "rtsp://127.0.0.1/live?channel=2"]


def refusal(text):
    """Its words. Neither they nor the traceback that a log would keep may hold the password."""
    with pytest.raises(SourceError) as raised, closing(open_source(text)) as source:
        source.read()
    assert "s3cret" not in "".join(traceback.format_exception(raised.value))
    return str(raised.value)


def level_from(text):
    with closing(open_source(text)) as source:
        return pytest.approx(source.read().pixels.mean(), abs=3)


@pytest.mark.parametrize(
    "typed",
    [
        "http:/me:s3cret@127.0.0.1/video",
        "http//me:s3cret@127.0.0.1/a b",
        "http://me:s3cret",
        "http://me:s3cret@",
        "htp://me:s3cret@127.0.0.1",
        "http://me:s3cret@127.0.0.1:99999/video",
        "localhost/video?pwd=s3cret",
        "http://[::1",
    ],
)
def test_a_mistyped_address_is_refused_without_its_password(typed):
    with pytest.raises(SourceError, match="not a stream's address") as raised:
        open_source(typed)
    assert "s3cret" not in str(raised.value)


@pytest.mark.parametrize("size", [(320, 240), (640, 480), (180, 320)])
def test_a_stream_that_changes_shape_comes_at_its_new_size(size):
    with MjpegServer(flat(50, (320, 180))) as server, closing(open_source(server.url)) as source:
        assert source.read().pixels.shape == (180, 320, 3)
        server.picture = flat(200, size)
        assert read_until(source, 200).pixels.shape == (size[1], size[0], 3)
        assert source.properties.items() >= {"codec": "mjpeg", "width_px": size[0]}.items()
        assert len(server.clients) == 1


@pytest.mark.parametrize("front_page", [{}, {"/": (200, {"Content-Type": "text/html"}, b"<h1>Webcam</h1>")}])
@pytest.mark.parametrize("typed", ["127.0.0.1:{}", "http://127.0.0.1:{}/"])
def test_a_bare_host_and_port_leads_to_its_video(server, front_page, typed):
    server.pages = front_page
    assert level_from(typed.format(server.server_port)) == 50


def test_a_video_at_the_root_is_taken_as_it_is(server):
    server.path = "/"
    assert level_from(f"127.0.0.1:{server.server_port}") == 50


def test_an_address_that_gives_one_photo_at_a_time(server):
    server.pages["/shot.jpg"] = (
        200,
        {"Content-Type": "image/jpeg"},
        cv2.imencode(".jpg", flat(90))[1].tobytes(),
    )
    with closing(open_source(server.url.replace("video", "shot.jpg"))) as source:
        assert [round(source.read().pixels.mean(), -1) for _ in range(2)] == [90, 90]


@pytest.mark.parametrize("digest", [False, True])
def test_a_missing_password_and_a_wrong_one_are_told_apart(server, digest):
    server.login, server.digest = ("me", "p@ss/w#rd"), digest
    assert "wants a password" in refusal(server.url)
    assert "wants a password" in refusal(server.url.removesuffix("/video"))
    server.clients.clear()
    assert "refuses that user name or password" in refusal(server.url.replace("//", "//me:s3cret@"))
    assert sum("Authorization" in client.headers for client in server.clients) == 1
    for typed in ("p@ss/w#rd", "p%40ss%2Fw%23rd"):
        assert level_from(server.url.replace("//", f"//me:{typed}@")) == 50


def test_a_wrong_password_is_not_offered_again(server):
    server.login = ("me", "right")
    with closing(open_source(server.url.replace("//", "//me:wrong@"))) as source:
        for _ in range(3):
            with pytest.raises(SourceError, match="refuses that user"):
                source.read()
    assert sum("Authorization" in client.headers for client in server.clients) == 1


@pytest.mark.parametrize("login", ["", "me:right@"])
def test_a_refusal_that_may_pass_is_tried_again(server, login):
    with closing(open_source(server.url.replace("//", f"//{login}"))) as source:
        if login:
            source.read()
        server.login, server.picture = ("another", "login"), flat(200)
        server.drop()
        with pytest.raises(SourceError, match="password"):
            read_until(source, 0)
        server.login = None
        read_until(source, 200)


def serve_once(listener, answer):
    def serve():
        with listener.accept()[0] as client:
            answer(client)

    threading.Thread(target=serve, daemon=True).start()
    return f"127.0.0.1:{listener.getsockname()[1]}"


@pytest.mark.parametrize(("login", "words"), [("", "wants a password"), ("me:s3cret@", "refuses that user")])
def test_an_rtsp_camera_that_wants_a_password(login, words):
    def answer(client):
        for line in client.makefile("rb"):
            if line.startswith(b"CSeq"):
                client.sendall(
                    b'RTSP/1.0 401 Unauthorized\r\n%bWWW-Authenticate: Basic realm="c"\r\n\r\n' % line
                )

    with socket.create_server(("127.0.0.1", 0)) as listener:
        assert words in refusal(f"rtsp://{login}{serve_once(listener, answer)}/live")


def test_jpegs_over_tcp_as_a_pis_camera_module_sends_them():
    jpegs = cv2.imencode(".jpg", flat(90))[1].tobytes() * 50
    with socket.create_server(("127.0.0.1", 0)) as listener:
        assert level_from(f"tcp://{serve_once(listener, lambda client: client.sendall(jpegs))}") == 90


def test_a_self_signed_certificate_is_named_and_works_once_trusted(tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=phone -addext subjectAltName=IP:127.0.0.1"
    config = tmp_path / "openssl.cnf"  # Windows has none of its own
    config.write_text("[req]\ndistinguished_name = name\n[name]\n")
    files = ["-config", config, "-keyout", key, "-out", certificate]
    subprocess.run(["openssl", *request.split(), *files], check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with MjpegServer(flat(50), tls=tls) as server:
        assert "self-signed" in refusal(server.url.replace("//", "//me:s3cret@"))
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert level_from(server.url) == 50


def test_https_to_a_plain_port_is_named(server):
    assert "does not answer over HTTPS" in refusal(server.url.replace("http", "https"))


def playlist(*parts):
    entries = "".join(f"#EXTINF:1,\n{part}\n" for part in parts)
    return 200, {}, f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n{entries}#EXT-X-ENDLIST\n".encode()


def test_redirects_and_playlists_are_followed_on_the_same_host(server, tmp_path):
    part = encode(tmp_path / "part.ts", [flat(90)] * 30).read_bytes()
    server.pages = {
        "/old": (302, {"Location": "/video"}, b""),
        "/live.m3u8": playlist("1.ts", "2.ts"),
        "/1.ts": (200, {}, part),
        "/2.ts": (200, {}, part),
    }
    assert level_from(server.url.replace("video", "old")) == 50
    assert level_from(server.url.replace("video", "live.m3u8")) == 90


def test_no_other_host_is_contacted(server, tmp_path, monkeypatch):
    with MjpegServer(flat(200)) as other:
        elsewhere = other.url.replace("127.0.0.1", "localhost")
        script = f"ffconcat version 1.0\nfile {elsewhere}.ts\n".encode()
        server.pages = {
            "/old": (302, {"Location": elsewhere}, b""),
            "/live.m3u8": playlist(f"{elsewhere}.ts"),
            "/list.ffconcat": (200, {}, script),
        }
        assert "points to localhost" in refusal(server.url.replace("video", "old"))
        assert "points to localhost" in refusal(server.url.replace("video", "live.m3u8"))
        assert "No video comes" in refusal(server.url.replace("video", "list.ffconcat"))
        for name, text in [("saved.m3u8", playlist(f"{elsewhere}.ts")[2]), ("saved.mp4", script)]:
            (tmp_path / name).write_bytes(text)
            assert "not a picture or a video" in refusal(str(tmp_path / name))
        monkeypatch.setenv("http_proxy", elsewhere)
        monkeypatch.setenv("no_proxy", "")
        assert level_from(server.url) == 50
        assert other.clients == []
