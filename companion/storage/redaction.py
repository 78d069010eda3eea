"""Takes passwords out of text that is kept, or that may be passed on."""

import re
from collections.abc import Iterable
from urllib.parse import quote, unquote

# Cameras put passwords before the host, in the path and in the query, so only the host is kept.
ADDRESS = re.compile(r"(?<=\w://)(?:\S*@)?([^\s/?#&=]*)\S*")
BARE_ADDRESS = re.compile(r"(?<![\w.-])(\d+(?:\.\d+){3}|[\w.-]+:\d+)[/?]\S*")
BARE_LOGIN = re.compile(r"(?<!\S)[^\s:]+:\S+@(?=[\w\[])")  # user:password@host, as phones show it
PASSWORD = re.compile(r"\b(pass\w*|pwd|token)=[^\s&]+", re.IGNORECASE)
# Not urlsplit, since people leave @, / and # unescaped in passwords, and leave the scheme out.
ADDRESS_PARTS = re.compile(
    r"(?:\w+://)?(?:(?P<login>[^:]*(?::(?P<password>.*))?)@)?(?P<host>[^/?#&=]*)(?P<rest>.*)", re.DOTALL
)
# Where the private part of an address may begin, however it has been mistyped.
PRIVATE_PART = re.compile(r"://|:(?=.*@)|:\d+[/?]|\.\d+\.\d+[/?]|\?(?=.*=)|\b(?i:pass\w*|pwd|token)=")
FILE_PATH = re.compile(r"[.~/\\]|[a-z]:[/\\](?!/)", re.IGNORECASE)
NETWORK_HOST = re.compile(r"\d+(\.\d+){3}|.+:\d+")
LEAST_KEY_CHARACTERS = 8  # shorter parts of a path are words, such as "video"


def without_secrets(text: str, secrets: Iterable[str]) -> str:
    # The longest first, so that one inside another leaves no ends behind.
    for secret in sorted(filter(None, secrets), key=len, reverse=True):
        text = text.replace(secret, "…")
    text = BARE_LOGIN.sub("", ADDRESS.sub(r"\1/…", text))
    return PASSWORD.sub(r"\1=…", BARE_ADDRESS.sub(r"\1/…", text))


def up_to_any_secret(text: str) -> str:
    """For text that could not be read, where nothing says how far a password runs."""
    return PRIVATE_PART.split(text, maxsplit=1)[0]


def secrets_in(source: str) -> list[str]:
    """The parts of an address that may let someone in, as typed and as sent. A file or a webcam has none."""
    source = source.strip().strip('"')
    parts = ADDRESS_PARTS.fullmatch(source)
    assert parts, "it matches any text"
    is_address = re.search(r"://|\?.*=", source) or parts["password"] or NETWORK_HOST.fullmatch(parts["host"])
    if FILE_PATH.match(source) or not is_address:
        return []
    keys = [word for word in re.split("[/?#&=;]", parts["rest"]) if len(word) >= LEAST_KEY_CHARACTERS]
    query = re.search("[?#=].+", parts["rest"])
    typed = [parts["password"] or parts["login"], query and query[0], *keys]
    return [
        form for each in typed if each for form in {each, unquote(each), quote(each, "", errors="replace")}
    ]
