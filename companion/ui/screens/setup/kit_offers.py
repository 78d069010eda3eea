"""Where set-up offers the players' other kits: over every step when one is likely, and in a list."""

from functools import partial

from kivy.uix.widget import Widget

from companion.geometry.kit import Kit
from companion.geometry.snapshot import TableSnapshot
from companion.geometry.table import Table
from companion.printing.kit_wording import say_kit
from companion.printing.known_kits import kit_in_use, waiting_kit
from companion.setup.tape_check import kit_by_tape
from companion.ui import theme
from companion.ui.screens.setup.kit_changes import KitChanges
from companion.ui.widgets.basics import Note, PushButton, Text

IS_IT_THERE = "Is the new kit on the table?"


def likely_kit(table: Table, snapshot: TableSnapshot) -> tuple[str, Kit] | None:
    """Another kit that the markers may be from, with the reason to think so."""
    if (kit := snapshot.likelier_kit) and kit in table.other_kits:  # the snapshot may be from before a change
        return "This looks like your other kit", kit
    if table.fresh_tapes and (kit := kit_by_tape(table, table.print_scale or 1.0)):
        return "The tape fits your other kit", kit
    return (IS_IT_THERE, kit) if (kit := waiting_kit(table)) else None


def kit_banners(changes: KitChanges, likely: tuple[str, Kit] | None) -> list[Widget]:
    banners: list[Widget] = []
    if likely:
        why, kit = likely
        ask, detail = partial(changes.ask_to_switch, kit), say_kit(kit, changes.units)
        icon = "qrcode" if why == IS_IT_THERE else "alert"
        banners.append(PushButton(why, ask, detail=detail, icon=icon, tint=theme.WARNING, style="chosen"))
    if changes.undoable:
        banners.append(PushButton("Undo", changes.undo, detail=changes.undoable, icon="undo"))
    return banners


def kit_button(changes: KitChanges) -> list[Widget]:
    others = len(changes.workspace.table.other_kits)
    button = PushButton(
        "Kit", partial(_list_kits, changes), note=f"{others} more to pick from", style="quiet"
    )
    return [button] if others else []


def _list_kits(changes: KitChanges) -> None:
    table, units = changes.workspace.table, changes.units
    in_use = kit_in_use(table, changes.workspace.marker_size)
    others = (
        PushButton(
            say_kit(kit, units), partial(changes.ask_to_switch, kit), detail=_story(kit), icon="qrcode"
        )
        for kit in table.other_kits
    )
    changes.shell.open_sheet(
        "Which kit is on the table?",
        Note(text=f"{say_kit(in_use, units)}\nIn use. {_story(in_use)}", icon="check-circle", ink=theme.GOOD),
        *others,
        Text(text="A size is the side of the black square.", ink=theme.MUTED),
    )


def _story(kit: Kit) -> str:
    if kit.new:
        return "Downloaded, and not used yet"
    return f"Printed at {kit.print_scale:.1%}, by the tape" if kit.print_scale else "No tape check"
