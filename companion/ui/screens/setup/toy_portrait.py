"""The portrait on a toy's form."""

from kivy.uix.widget import Widget
from PIL import Image

from companion.games.roster import OWN_SHAPE, RosterEntry
from companion.match.colours import NO_SIDE
from companion.match.likeness import stand_in
from companion.setup.portrait_crop import Crop, crop_of_toy
from companion.setup.toy_draft import ToyDraft
from companion.storage.portraits import decoded
from companion.tracking.output import TrackerOutput
from companion.ui.layouts import load_layout
from companion.ui.screens.setup.workspace import Workspace
from companion.ui.screens.teams.portrait_screen import PortraitScreen
from companion.ui.shell import Shell
from companion.ui.widgets.basics import Tappable
from companion.ui.widgets.portrait import Portrait


class ToyPortrait(Tappable, Widget):
    """One that the player chose comes first, then one that the toy has, and then the camera's cut."""

    def __init__(self, shell: Shell, workspace: Workspace, draft: ToyDraft) -> None:
        super().__init__(label="Portrait", action=self._retake)
        self._shell, self._workspace, self._draft = shell, workspace, draft
        self._kept = workspace.toys.portraits
        self.edited = False
        self._chosen: bytes | None = None
        self._cut: Crop | None = None
        self._cut_from: object = None
        self.ids.portrait.source = self._likeness
        self.enlarged = Portrait(source=self._likeness)  # for a form that has no camera's picture to show

    def see(self, tracked: TrackerOutput) -> None:
        """Only a new toy is cut out unasked, so that one whose portrait was removed stays without."""
        shape = self._draft.shapes[OWN_SHAPE]
        frame = tracked.showing(shape.marker).frame
        if self._draft.entry.id or self.edited or self._cut_from == (frame, shape):
            return
        if cut := crop_of_toy(tracked, shape):
            self._cut, self._cut_from = cut, (frame, shape)
            self.look_again()

    def look_again(self) -> None:
        self.ids.portrait.look_again()
        self.enlarged.look_again()

    def saved_as(self, into: RosterEntry | None) -> bytes | None:
        """For the toy as itself or, with `into`, as that one."""
        return self._settled(into) or (self._cut.jpeg() if self._cut else None)

    def replaces_that_of(self, other: RosterEntry) -> bool:
        return self.edited and self._kept.get(other.id, self._chosen) != self._chosen

    def _settled(self, into: RosterEntry | None) -> bytes | None:
        if self.edited:
            return self._chosen
        return self._kept.get(into.id if into else "") or self._kept.get(self._draft.entry.id)

    def _likeness(self) -> Image.Image | None:
        if jpeg := self._settled(self._draft.adopted):
            return decoded(jpeg)
        return self._cut.image() if self._cut else self._figurine()

    def _figurine(self) -> Image.Image | None:
        draft = self._draft
        if not (draft.game and draft.spec):
            return None
        return stand_in(draft.game, draft.spec.enlist(draft.entry), NO_SIDE.rgb)

    def _retake(self) -> None:
        draft, workspace = self._draft, self._workspace
        screen = PortraitScreen(
            self._shell,
            draft.entry.name.strip() or draft.spare_name,
            present=self.saved_as(draft.adopted),
            figurine=self._figurine,
            shape=draft.shapes.get(OWN_SHAPE),
            camera=workspace.tracked if workspace.practice or workspace.services.camera else None,
            chosen=self._choose,
        )
        self._shell.push(screen)

    def _choose(self, jpeg: bytes | None) -> None:
        self.edited, self._chosen, self._cut = True, jpeg, None
        self.look_again()


load_layout(__file__)
