"""Fetches a stream over HTTP for FFmpeg, which would follow a redirect, a playlist or a proxy to any host."""

import io
import ssl
import urllib.request
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit

from companion.tracking.sources.addresses import StreamAddress


class OtherHost(Exception):
    """The camera pointed to a host that the user did not choose."""

    def __init__(self, url: str) -> None:
        self.host = urlsplit(url).hostname or "another place"


class LoginRefused(Exception):
    """The camera wants a password, or another one."""


class Untrusted(Exception):
    """Nobody that this computer trusts vouches for the certificate."""


class NotEncrypted(Exception):
    """The port does not speak TLS."""


class NoAnswer(Exception):
    """Nothing is listening, or it is too slow."""


class NoSuchPage(Exception):
    """The camera answered, with an error."""


FAILURES = (OtherHost, LoginRefused, Untrusted, NotEncrypted, NoAnswer, NoSuchPage)


class ResponseBody(io.RawIOBase):
    """Gives bytes as they come. A failure is an end of file, since FFmpeg cannot pass exceptions on."""

    def __init__(self, response: HTTPResponse) -> None:
        self._response = response
        self.name = response.url  # against which FFmpeg resolves a playlist's entries
        self.content_type = response.headers.get_content_type()

    def readable(self) -> bool:
        return True

    def read(self, size: int = -1) -> bytes:
        try:
            return b"" if self.closed else self._response.read1(size)
        except (OSError, HTTPException, ValueError):
            self.close()
            return b""

    def close(self) -> None:
        self._response.close()
        super().close()


def fetch(url: str, address: StreamAddress, timeout_s: float) -> ResponseBody:
    """Raises one of FAILURES, none of which holds the address, so that no log can show its password."""
    try:
        _check_host(url, address)
        return ResponseBody(_opener(address).open(url, timeout=timeout_s))
    except HTTPError as error:
        refused = error.code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)
        raise (LoginRefused if refused else NoSuchPage) from None
    except URLError as error:
        if isinstance(error.reason, ssl.SSLCertVerificationError):
            raise Untrusted from None
        raise (NotEncrypted if isinstance(error.reason, ssl.SSLError) else NoAnswer) from None
    except TimeoutError:
        raise NoAnswer from None
    except (OSError, HTTPException, ValueError):
        raise NoSuchPage from None


def _check_host(url: str, address: StreamAddress) -> None:
    # Once encrypted, it stays so, or the password would travel in the clear.
    asked, chosen = urlsplit(url), urlsplit(address.url)
    if asked.scheme not in (chosen.scheme, "https") or asked.hostname != chosen.hostname:
        raise OtherHost(url)


def _opener(address: StreamAddress) -> urllib.request.OpenerDirector:
    logins = _OneLogin(address)
    opener = urllib.request.OpenerDirector()
    for handler in (
        urllib.request.HTTPHandler(),
        urllib.request.HTTPSHandler(),
        urllib.request.HTTPErrorProcessor(),
        urllib.request.HTTPDefaultErrorHandler(),
        urllib.request.HTTPDigestAuthHandler(logins),
        urllib.request.HTTPBasicAuthHandler(logins),
        _SameHostRedirects(address),
    ):
        opener.add_handler(handler)
    return opener


class _OneLogin(urllib.request.HTTPPasswordMgr):
    """Offers the password once a page. urllib would try it six times, and cameras lock after about five."""

    def __init__(self, address: StreamAddress) -> None:
        self._address = address
        self._offered: set[str] = set()

    def find_user_password(self, realm: str, authuri: str) -> tuple[str, str]:
        if self._address.user is None or authuri in self._offered:
            raise LoginRefused
        self._offered.add(authuri)
        return self._address.user, self._address.password


class _SameHostRedirects(urllib.request.HTTPRedirectHandler):
    def __init__(self, address: StreamAddress) -> None:
        self._address = address

    def redirect_request(self, *request: Any) -> urllib.request.Request | None:
        _check_host(request[-1], self._address)
        return super().redirect_request(*request)
