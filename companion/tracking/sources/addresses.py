"""A stream's address, split into what may be shown and what may not."""

import re
from dataclasses import dataclass
from urllib.parse import quote, unquote

from companion.tracking.frames import SourceError

SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp", "udp", "tcp")
HOW_TO_WRITE = "One starts with http:// or rtsp://, as in http://192.168.1.20:8080/video."
MOST_PORT = 65535
HOST = re.compile(r"(?P<host>\[[\w:.%]+\]|[\w.-]+)(?::(?P<port>[0-9]{1,9}))?(?=[/?#]|\Z)")
# Cameras take a password before the host, in the query, or as key=value in the path.
SECRET_TAIL = re.compile(r"[?#].*|/[^/?]*=.*", re.DOTALL)
# One recorder or relay serves several cameras, and these say which.
SELECTOR = re.compile(r"[?&/_;]((?:channel|chn?|cam|camera|src|stream|subtype|profile|action)=[\w-]+)", re.I)
URL_PUNCTUATION = "%/:?=&@+,;$!*'()[]~"


@dataclass(frozen=True, repr=False)
class StreamAddress:
    scheme: str
    host: str  # with its port, if one was given
    path: str  # with its query
    user: str | None = None
    password: str = ""

    @classmethod
    def parse(cls, text: str) -> "StreamAddress":
        scheme, _, rest = text.partition("://")
        start = _start_of_host(rest)
        host = HOST.match(rest, start)
        if scheme.lower() not in SCHEMES or not host or int(host["port"] or 0) > MOST_PORT:
            # Where it cannot be parsed, there is no telling which part is a password.
            shown = f"{scheme}://{host[0]}" if host else "That"
            raise SourceError(f"{shown} is not a stream's address. {HOW_TO_WRITE}")
        user, _, password = rest[: start - 1].partition(":") if start else ("", "", "")
        return cls(scheme.lower(), host[0], rest[host.end() :], unquote(user) or None, unquote(password))

    @property
    def shown(self) -> str:
        return f"{self.scheme}://{self.host}{SECRET_TAIL.sub('', self.path)}"

    @property
    def camera_id(self) -> str:
        selectors = [each for each in SELECTOR.findall(self.path) if "pass" not in each.lower()]
        return "?".join(filter(None, [self.shown, "&".join(selectors)]))

    @property
    def url(self) -> str:
        """The address without its user and password. It keeps the query, which may hold them too."""
        return f"{self.scheme}://{self.host}{quote(self.path.partition('#')[0], URL_PUNCTUATION)}"

    @property
    def url_with_password(self) -> str:
        login = f"{quote(self.user, '')}:{quote(self.password, '')}@" if self.user else ""
        return self.url.replace("://", f"://{login}", 1)


def _start_of_host(rest: str) -> int:
    """People type a password as it is, with @ or / in it, and a query can hold an @ too."""
    first = HOST.match(rest)
    if first and ("." in first["host"] or first["host"] == "localhost" or not first["port"]):
        return 0
    starts = [at.end() for at in re.finditer("@", rest) if HOST.match(rest, at.end())]
    return max((start for start in starts if "=" not in rest[starts[0] : start]), default=0)
