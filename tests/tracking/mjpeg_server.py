"""A phone's camera app, as far as a client can tell: Motion JPEG over HTTP on loopback."""

import threading
from base64 import b64encode
from contextlib import suppress
from hashlib import md5
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.request import parse_http_list, parse_keqv_list

import cv2
import numpy as np


def flat(level, size=(160, 120)):
    return np.full((size[1], size[0], 3), level, np.uint8)


class MjpegServer(ThreadingHTTPServer):
    """Sends `picture` over and over. A stall or a drop hits the connections open at that moment."""

    def __init__(self, picture, port=0, frame_s=0.02, tls=None):
        super().__init__(("127.0.0.1", port), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.path = "/video"
        self.pages = {}  # from a path to its status, headers and body
        self.login, self.digest = None, False  # a user and a password, and how they are asked for
        self.picture, self.frame_s = picture, frame_s
        self.clients = []
        self.silent = False  # accepts connections and never answers
        self.closing = threading.Event()
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}/video"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def stall(self):
        for client in self.clients:
            client.stalled = True

    def drop(self):
        for client in self.clients:
            client.dropped = True


def _md5(*parts):
    return md5(":".join(parts).encode()).hexdigest()


class _Handler(BaseHTTPRequestHandler):
    stalled = dropped = gone = False

    def do_GET(self):
        self.server.clients.append(self)
        if self.server.silent:
            self.server.closing.wait()
        elif self.server.login and not self._logged_in():
            challenge = (
                'Digest realm="cam", nonce="n", qop="auth"' if self.server.digest else 'Basic realm="cam"'
            )
            self._page(401, {"WWW-Authenticate": challenge}, b"")
        elif self.path in self.server.pages:
            self._page(*self.server.pages[self.path])
        elif self.path != self.server.path:
            self.send_error(404)
        else:
            with suppress(OSError):
                self._stream()
        self.gone = True

    def _logged_in(self):
        (user, password), given = self.server.login, self.headers.get("Authorization", "")
        if not self.server.digest:
            return given == f"Basic {b64encode(f'{user}:{password}'.encode()).decode()}"
        said = parse_keqv_list(parse_http_list(given.removeprefix("Digest ")))
        secret, request = _md5(user, "cam", password), _md5("GET", self.path)
        return bool(said) and said["response"] == _md5(
            secret, "n", said["nc"], said["cnonce"], "auth", request
        )

    def _page(self, status, headers, body):
        self.send_response(status)
        for header in {**headers, "Content-Length": len(body)}.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    def _stream(self):
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        while not self.server.closing.wait(self.server.frame_s):
            jpeg = cv2.imencode(".jpg", self.server.picture)[1].tobytes()
            part = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%b\r\n" % (
                len(jpeg),
                jpeg,
            )
            if self.dropped:
                self.wfile.write(part[: len(part) // 2])
                return
            if not self.stalled:
                self.wfile.write(part)

    def log_message(self, *_):
        pass
