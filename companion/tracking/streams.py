"""A network camera, or a phone that acts as one."""

import re
from collections.abc import Generator
from typing import cast

import cv2

from companion.tracking.frames import Pixels, Properties, SourceError
from companion.tracking.live import STALL_S

SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp", "udp", "tcp")
CONNECTING_S = 5.0
# Cameras take a password before the host, in the query, or as key=value in the path.
SECRETS = re.compile(r"(?<=://).*@|\?.*|/[^/?]*=.*")


class Stream:
    cure = (
        "Check that the phone or camera is streaming, that it is on the same network, and that this is "
        "the address of the video itself, which often ends in /video."
    )

    def __init__(self, address: str, stall_s: float = STALL_S) -> None:
        scheme, _, rest = address.partition("://")
        self._address = f"{scheme.lower()}://{rest}"
        self._stall_s = stall_s
        self.name = SECRETS.sub("", self._address)
        self.camera_id = self.name
        self.properties: Properties = {}
        if scheme.lower() not in SCHEMES:
            raise SourceError(f"{self.name} is not a stream's address. One starts with http:// or rtsp://.")

    def pictures(self) -> Generator[Pixels, None, None]:
        patience = [
            *(cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, round(CONNECTING_S * 1000)),
            *(cv2.CAP_PROP_READ_TIMEOUT_MSEC, round(self._stall_s * 1000)),
        ]
        capture = cv2.VideoCapture(self._address, cv2.CAP_FFMPEG, patience)
        try:
            if not capture.isOpened():
                raise SourceError(f"No video comes from {self.name}. {self.cure}")
            while (result := capture.read())[0]:
                yield cast(Pixels, result[1])
        finally:
            capture.release()
