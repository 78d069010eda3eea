"""The live feed: an audience for the core's table and match, in JSON."""

from companion.core.core import Core
from companion.feed.document import as_json
from companion.feed.moment import MomentReader
from companion.link.audience import Audience
from companion.network.secret import new_secret
from companion.storage.errors import FileProblem
from companion.storage.feed_file import load_feed_secret, save_feed_secret


class Feed:
    """For one server. While it is off, it reads nothing. Its secret outlasts the app, as a TV's does."""

    def __init__(self, core: Core) -> None:
        self.audience = Audience("/feed", as_json)
        self._core, self._reader = core, MomentReader(core)

    def start(self) -> None:
        if not self.audience.secret:
            self._publish()
            self._core.readers.append(self._publish)
            if not (secret := load_feed_secret(self._core.folder.feed)):
                secret = new_secret()
                self._keep(secret, "The feed will have another address next time.")
            self.audience.open(secret)

    def stop(self) -> None:
        if self._publish in self._core.readers:
            self._core.readers.remove(self._publish)
        self.audience.close()

    def revoke(self) -> None:
        self.stop()
        self._keep("", "The feed has stopped, but will have the same address next time.")

    def _keep(self, secret: str, or_else: str) -> None:
        try:
            save_feed_secret(self._core.folder.feed, secret)
        except FileProblem as problem:
            self._core.problems.append(f"{problem}\n\n{or_else}")

    def _publish(self) -> None:
        self.audience.publish(self._reader.read())
