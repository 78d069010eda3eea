"""Which secret is which phone's."""

import hashlib
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from companion.network.secret import is_secret, new_secret
from companion.phones.names import PHONE_NAMES
from companion.storage.errors import FileProblem
from companion.storage.phones_file import PairedPhone, load_phones, save_phones

ID_BYTES = 4


@dataclass
class Invitation:
    """A code on show. The first phone to use it keeps its secret."""

    name: str  # that a new phone would be given
    same_phone: bool  # as had that name before, so its lens is kept
    secret: str = field(default_factory=new_secret, repr=False)
    taken_as: str | None = None


class Pairing:
    """Any thread may use it."""

    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        self._path, self._report = path, report
        self._lock = threading.Lock()
        self.paired = {name: phone for name, phone in load_phones(path).items() if name in PHONE_NAMES}
        self.invitation: Invitation | None = None

    def admit(self, secret: str, earlier_secret: str = "") -> str | None:
        """The phone's name. One that scans a new code, and still has its earlier secret, keeps its name."""
        with self._lock:
            invitation = self.invitation
            if invitation and not invitation.taken_as and is_secret(secret, invitation.secret):
                known = self._owner_of(earlier_secret)
                name = known or invitation.name
                before = self.paired.get(name) if known or invitation.same_phone else None
                phone_id = before.id if before else secrets.token_hex(ID_BYTES)
                self._keep(self.paired | {name: PairedPhone(id=phone_id, secret_sha256=_digest(secret))})
                invitation.taken_as = name
            return self._owner_of(secret)

    def forget(self, name: str) -> None:
        with self._lock:
            self._keep({other: phone for other, phone in self.paired.items() if other != name})

    def _owner_of(self, secret: str) -> str | None:
        digest = _digest(secret)
        return next(
            (name for name, phone in self.paired.items() if is_secret(digest, phone.secret_sha256)), None
        )

    def _keep(self, paired: dict[str, PairedPhone]) -> None:
        self.paired = dict(sorted(paired.items()))
        try:
            save_phones(self._path, self.paired)
        except FileProblem as problem:
            self._report(f"{problem}\n\nThis change to your phones holds only until the app closes.")


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
