import pytest

from companion.network.addresses import LOOPBACK, Address
from companion.phones.hub import PhoneHub
from companion.storage.folder import DataFolder
from tests.phones.page import ScriptedPage


class Rig:
    """A hub on loopback, with a clock that the test steps."""

    def __init__(self, root):
        self.folder, self.problems, self.now_s = DataFolder(root), [], 0.0
        self._held = []
        self.hub = self._start()

    def restart(self):
        self.close()
        self.hub = self._start()

    def code(self, name=None, **options):
        return f"{self.hub.listen()[0]}#{self.hub.invite(name or self.hub.spare_name(), **options).secret}"

    def open(self, url=None, **options):
        page = ScriptedPage(url or self.code(), **options)
        self._held.append(page.connection)
        return page

    def reopen(self, page):
        return self.open(f"{self.hub.listen()[0]}#{page.secret}")

    def source(self, name="Phone 1"):
        self._held.append(source := self.hub.source(name))
        return source

    def close(self):
        for each in (*self._held, self.hub):
            each.close()

    def _start(self):
        return PhoneHub(self.folder, self.problems.append, Address(LOOPBACK, 0), lambda: self.now_s)


@pytest.fixture
def rig(tmp_path, caplog):
    rig = Rig(tmp_path / "data")
    yield rig
    rig.close()
    assert not [record for record in caplog.get_records("call") if record.levelname == "ERROR"]
