"""What a toy's form asks before it replaces or deletes anything."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.games.roster import OWN_SHAPE, RosterEntry
from companion.setup import enrolment
from companion.setup.differences import differences
from companion.setup.toy_draft import ToyDraft
from companion.ui import theme
from companion.ui.screens.setup.safeguards import files_are_sound
from companion.ui.screens.setup.workspace import Workspace
from companion.ui.shell import Shell
from companion.ui.widgets.basics import Note, PushButton, Text


def ask_which_toy(
    shell: Shell,
    workspace: Workspace,
    draft: ToyDraft,
    namesake: RosterEntry,
    save: Callable[[RosterEntry | None], object],
    *,
    new_portrait: bool,
) -> None:
    """`save` gets the entry that the form turns out to be, or None for a toy of its own."""
    marker = _marker_of(workspace, namesake.id)
    effects = []
    if draft.shapes:
        new = f"marker {draft.shapes[OWN_SHAPE].marker}"
        effects.append(
            f"It gets {new}."
            if marker is None
            else f"It gets {new} and this outline, in place of marker {marker}."
        )
    if new_portrait:
        effects.append("Its portrait is replaced.")
    if draft.entry.id:
        effects.append(f"{draft.spare_name} is deleted.")
    choices = []
    if draft.shapes or new_portrait:
        detail = " ".join([*effects, *(["It keeps its stats."] if draft.spec else [])])
        choices.append(PushButton("It is that toy", partial(save, namesake), icon="check", detail=detail))
    restated = replace(namesake, stats=draft.entry.stats)
    if draft.spec and (changes := differences(draft.spec, namesake, restated)):
        choices.append(
            PushButton(
                "That toy, with these stats",
                partial(save, restated),
                detail=" ".join([*effects, " · ".join(changes)]),
                icon="swap-horizontal",
                tint=theme.WARNING,
            )
        )
    own_name = draft.own_name(workspace.table, workspace.rosters)
    another = PushButton("It is another toy", partial(save, None), icon="plus", detail=f"Saved as {own_name}")
    shell.open_sheet(f"You already have {namesake.name}", *choices, another)


def ask_to_delete(shell: Shell, workspace: Workspace, draft: ToyDraft) -> None:
    name, marker = draft.spare_name, _marker_of(workspace, draft.entry.id)

    def delete(said: str, *, stats_too: bool) -> None:
        if files_are_sound(shell, workspace):
            table, rosters = enrolment.without(workspace.table, workspace.rosters, draft.entry.id)
            workspace.change_toys(said, table, rosters if stats_too else workspace.rosters)
            shell.back()

    stats = "Its stats and notes go. " if draft.spec else ""
    portrait = "Its portrait goes. " if draft.entry.id in workspace.toys.portraits else ""
    outline = "" if marker is None else f"Its outline goes, and marker {marker} is free again. "
    choices = [
        PushButton(
            "Delete it",
            partial(delete, f"Deleted {name}", stats_too=True),
            detail=(stats + portrait + outline).strip(),
            icon="delete",
            tint=theme.BAD,
        )
    ]
    if marker is not None and any(each.id == draft.entry.id for each in workspace.roster):
        free = partial(delete, f"Freed {name}’s marker", stats_too=False)
        choices.append(
            PushButton("Only free its marker", free, icon="qrcode-remove", detail=f"{outline}Its stats stay.")
        )
    shell.open_sheet(
        f"Delete {name}?",
        *_unfinished_note(workspace.unfinished_matches(draft.entry.id), marked=marker is not None),
        *choices,
        Text(text="You can undo this until the app is closed.", ink=theme.MUTED, points=theme.SMALL + 1),
        footer=[PushButton("Keep it", shell.close_sheet, style="primary", centred=True)],
    )


def _unfinished_note(matches: int, *, marked: bool) -> list[Note]:
    which = "an unfinished match" if matches == 1 else f"{matches} unfinished matches"
    text = f"It is in {which}, where it will play on with its stats."
    if marked:
        text += " With no marker, you will move it on the screen by finger."
    return [Note(text=text, icon="alert-outline")] if matches else []


def _marker_of(workspace: Workspace, toy_id: str) -> int | None:
    return next((toy.shape.marker for toy in workspace.table.toys if toy.id == toy_id), None)
