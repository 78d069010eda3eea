"""How files leave the app. A screen never knows whether they go to this computer or to a tablet."""

import webbrowser
from pathlib import Path
from typing import Protocol

import platformdirs

from companion.storage.disk import unused_name, write_atomically


class Files(Protocol):
    def offer(self, name: str, data: bytes) -> str:
        """Hands the player a file, and says where it went.

        Of a player's words, the name has only letters and digits. Raises FileProblem.
        """


class Downloads:
    """Saves beside the player's other downloads, over nothing, and opens what is meant to be read."""

    def __init__(self, folder: Path | None = None, *, open_them: bool = True) -> None:
        self.folder = folder or platformdirs.user_downloads_path()
        self.open_them = open_them

    def offer(self, name: str, data: bytes) -> str:
        path = unused_name(self.folder / name)
        write_atomically(path, data)
        if self.open_them and path.suffix in (".pdf", ".html"):
            webbrowser.open(path.resolve().as_uri())
        return f"Saved as {path}"
