"""The table's own certificate. A browser warns of each new one, so it is kept for as long as it will serve.

It meets Apple's rules (support.apple.com/103769): SHA-2, names as alternative names, the serverAuth usage,
and a life of at most 825 days.
"""

import ssl
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from ipaddress import ip_address
from pathlib import Path
from tempfile import TemporaryDirectory

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from companion.storage.disk import read_bytes, write_secret
from companion.storage.errors import FileProblem

LIFE = timedelta(days=820)
RENEWED_WITH = timedelta(days=7)  # left, so that it never runs out in a game
BACKDATED = timedelta(days=2)  # for a phone whose clock is behind
MOST_NAMES = 32


class Certificate:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._certificate: x509.Certificate | None = None
        self.context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.context.minimum_version = ssl.TLSVersion.TLSv1_2
        # One that is missing or damaged is made again.
        with suppress(FileProblem, ValueError, TypeError, UnsupportedAlgorithm, ssl.SSLError):
            self._use(read_bytes(path))

    def cover(self, hosts: Sequence[str], now: datetime) -> None:
        """Makes a new one unless this is in date and names the first host.

        A new one names the earlier hosts too, so a laptop that goes between two homes soon needs no more.
        Raises FileProblem if it cannot be kept, and uses it all the same.
        """
        wanted, old = [_alternative_name(host) for host in hosts], self._certificate
        named = _names_in(old) if old else []
        in_date = old and old.not_valid_before_utc <= now <= old.not_valid_after_utc - RENEWED_WITH
        if in_date and wanted[0] in named:
            return
        pem = _self_signed(list(dict.fromkeys([*wanted, *named]))[:MOST_NAMES], now)
        self._use(pem)
        write_secret(self._path, pem)

    def _use(self, pem: bytes) -> None:
        serialization.load_pem_private_key(pem, None)  # OpenSSL would ask the terminal for a password
        certificate = x509.load_pem_x509_certificate(pem)
        with TemporaryDirectory() as folder:  # ssl reads only files, and the data folder may be read-only
            copy = Path(folder, "certificate.pem")
            copy.write_bytes(pem)
            self.context.load_cert_chain(copy)
        self._certificate = certificate


def _alternative_name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(host.strip("[]")))
    except ValueError:
        return x509.DNSName(host)


def _names_in(certificate: x509.Certificate) -> list[x509.GeneralName]:
    values = (extension.value for extension in certificate.extensions)
    return [name for value in values if isinstance(value, x509.SubjectAlternativeName) for name in value]


def _self_signed(names: list[x509.GeneralName], now: datetime) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Tabletop Companion")])
    start = now - BACKDATED
    certificate = (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + LIFE)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        # It can vouch for no other site, even on a phone that has been told to trust it.
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem, pkcs8 = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    return key.private_bytes(pem, pkcs8, serialization.NoEncryption()) + certificate.public_bytes(pem)
