"""A network camera, or a phone that acts as one."""

import io
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace

import av
from av.container import InputContainer

from companion.tracking.frames import Pixels, Properties, SourceError
from companion.tracking.sources import http_client
from companion.tracking.sources.addresses import StreamAddress
from companion.tracking.sources.decoding import VIDEO_FORMATS, Decoder, NoVideo
from companion.tracking.sources.live import STALL_S

CONNECTING_S = 5.0
BUFFER_BYTES = 2**18  # about a frame, so that FFmpeg seldom has to call back into Python
PHONE_PATH = "/video"  # where IP Webcam and DroidCam serve the video; they show only the host and port
# Left alone, FFmpeg watches a stream for seconds to guess a frame rate that nothing here needs.
OPTIONS = {"fpsprobesize": "0"}
# FFmpeg may open nothing for itself, and so asks us for each part of a playlist.
HTTP_OPTIONS = {**OPTIONS, "protocol_whitelist": "none", "http_persistent": "0", "http_multiple": "0"}
RTSP_OPTIONS = {**OPTIONS, "rtsp_flags": "prefer_tcp", "protocol_whitelist": "tcp,tls,udp,rtp"}
OTHER_OPTIONS = {**OPTIONS, "format_whitelist": VIDEO_FORMATS}


class Stream:
    cure = (
        "Check that the phone or camera is streaming, that it is on the same network, and that this is "
        "the address of the video itself, which often ends in /video."
    )

    def __init__(self, address: str, stall_s: float = STALL_S) -> None:
        self._address = StreamAddress.parse(address)
        self._has_login = self._address.user is not None or "=" in self._address.path
        self._stall_s = stall_s
        self.name, self.camera_id = self._address.shown, self._address.camera_id
        self.properties: Properties = {}
        self._wrong_password = False

    def pictures(self) -> Generator[Pixels, None, None]:
        with ExitStack() as held:
            container, decoder = self._connect(held)
            with suppress(av.FFmpegError):  # the connection has failed
                for frame in filter(None, decoder.frames(container.demux(decoder.stream))):
                    self.properties = {
                        "backend": "FFmpeg",
                        "format": container.format.name,
                        "codec": decoder.stream.codec_context.name,
                        "width_px": frame.width,
                        "height_px": frame.height,
                    }
                    yield decoder.pixels(frame)

    def _connect(self, held: ExitStack) -> tuple[InputContainer, Decoder]:
        address = self._address
        if self._wrong_password:  # the app retries for ever, and cameras lock after a few wrong logins
            raise SourceError(self._explain(http_client.LoginRefused()))
        try:
            if address.scheme.startswith("http") and address.path in ("", "/"):
                with suppress(NoVideo, http_client.NoSuchPage):
                    return held.enter_context(self._opened(address))
                address = replace(address, path=PHONE_PATH)
            return held.enter_context(self._opened(address))
        except (NoVideo, *http_client.FAILURES) as failure:
            # One that has worked is not wrong: the camera may be starting up again.
            untried = self._has_login and not self.properties
            self._wrong_password = untried and isinstance(failure, http_client.LoginRefused)
            raise SourceError(self._explain(failure)) from None

    @contextmanager
    def _opened(self, address: StreamAddress) -> Iterator[tuple[InputContainer, Decoder]]:
        with ExitStack() as held:
            try:
                container = (
                    self._over_http(address, held) if address.scheme.startswith("http") else self._direct()
                )
            except (av.HTTPUnauthorizedError, av.HTTPForbiddenError):
                raise http_client.LoginRefused from None
            except av.FFmpegError:  # whose text holds the address, password and all
                raise NoVideo from None
            yield held.enter_context(container), Decoder(self.name, container, live=True)

    def _direct(self) -> InputContainer:
        scheme = self._address.scheme
        return av.open(
            self._address.url_with_password,
            container_options=RTSP_OPTIONS if scheme.startswith("rtsp") else OTHER_OPTIONS,
            timeout=(CONNECTING_S, self._stall_s),
            metadata_errors="replace",
        )

    def _over_http(self, address: StreamAddress, held: ExitStack) -> InputContainer:
        failures: list[Exception] = []

        def open_part(url: str, *_: object) -> io.IOBase:
            try:
                return http_client.fetch(url, address, CONNECTING_S)
            except http_client.FAILURES as failure:
                failures[:] = [failure]
                return io.BytesIO()

        body = held.enter_context(http_client.fetch(address.url, address, CONNECTING_S))
        if body.content_type == "text/html":
            raise NoVideo
        try:
            return av.open(
                body,
                "r",
                format="mpjpeg" if body.content_type.startswith("multipart/") else None,
                container_options=HTTP_OPTIONS,
                io_open=open_part,
                buffer_size=BUFFER_BYTES,
                timeout=(CONNECTING_S, self._stall_s),
                metadata_errors="replace",
            )
        except av.FFmpegError:
            raise (failures[0] if failures else NoVideo) from None

    def _explain(self, failure: Exception) -> str:
        address = self._address
        match failure:
            case http_client.LoginRefused() if not self._has_login:
                return (
                    f"{self.name} wants a password. Put it in the address, as in "
                    f"{address.scheme}://user:password@{address.host}, or switch it off in the camera's app."
                )
            case http_client.LoginRefused():
                return (
                    f"{self.name} refuses that user name or password. Check both in the camera's app, and "
                    "give the address again."
                )
            case http_client.Untrusted():
                return (
                    f"{self.name} has a certificate that this computer does not trust, such as the "
                    "self-signed one of a phone's app. Use the app's http:// address instead."
                )
            case http_client.NotEncrypted():
                return f"{self.name} does not answer over HTTPS. Start its address with http:// instead."
            case http_client.OtherHost():
                return (
                    f"{self.name} points to {failure.host} for its video, and only the address that you give "
                    "is contacted. If you trust that, give the video's own address."
                )
        return f"No video comes from {self.name}. {self.cure}"
