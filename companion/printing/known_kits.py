"""The kit in use, the others that the players have, and what becomes of the table when they change."""

from dataclasses import replace

from companion.geometry.kit import Kit, KitCard
from companion.geometry.pose import Inches
from companion.geometry.table import MAX_OTHER_KITS, Shape, Table
from companion.printing.base_cards import base_card_offset, is_on_base_card, with_marker_size
from companion.printing.pen import marker_count


def kit_in_use(table: Table, marker_size: Inches) -> Kit:
    """`marker_size` is that of markers which belong to no toy yet."""
    cards = {
        shape.marker: KitCard(shape.marker, shape.size, shape.offset if is_on_base_card(shape) else None)
        for toy in table.toys
        for shape in reversed(toy.shapes)  # where modes share a marker, the first one's card counts
    }
    return Kit(table.anchor_size, marker_size, table.print_scale, tuple(cards.values()))


def reprinted(table: Table, anchor_size: Inches, marker_size: Inches) -> Table:
    """The table as it would be with every marker printed afresh at these sizes, and not yet taped."""
    return with_toy_markers(with_anchor_size(table, anchor_size), marker_size)


def with_anchor_size(table: Table, size: Inches) -> Table:
    """A tape check compared the anchors with their old size, so it goes."""
    return replace(table.with_print_scale(None), anchor_size=size)


def with_anchors(table: Table, markers: tuple[int, ...]) -> Table:
    """Leaves out a number that a toy has taken since, or that no such marker has. Other kits keep theirs."""
    taken, count = table.markers - set(table.anchors), marker_count(table.dictionary)
    anchors = tuple(m for m in dict.fromkeys(markers) if m not in taken and m < count) or table.anchors
    kits = tuple(beside(kit, table.anchors, anchors) for kit in table.other_kits)
    return replace(table, anchors=anchors, other_kits=kits)


def beside(kit: Kit, was_in_use: tuple[int, ...], in_use: tuple[int, ...]) -> Kit:
    """The same kit, as it is listed once the anchors in use have changed."""
    own = kit.anchors or was_in_use
    return replace(kit, anchors=() if own == in_use else own)


def with_toy_markers(table: Table, size: Inches) -> Table:
    return table.with_shapes(lambda shape: with_marker_size(shape, size, table.print_scale or 1.0))


def with_kit(table: Table, kit: Kit) -> Table:
    """A toy that the kit has no card for takes the spare with its number."""
    table = with_anchors(table, kit.anchors or table.anchors)
    rescaled = with_anchor_size(table, kit.anchor_size).with_print_scale(kit.print_scale)
    old, scale = kit_in_use(table, kit.marker_size), kit.print_scale or 1.0

    def on_its_card(shape: Shape) -> Shape:
        card, was = kit.card(shape.marker), old.card(shape.marker)
        if shape.sled or not is_on_base_card(shape):
            return replace(shape, size=card.size).seated(scale)
        offset = base_card_offset(card.size) * scale if card.offset is None else card.offset
        slid = 0 if was.offset is None else shape.offset - was.offset  # from where the first mode stands
        return replace(shape, size=card.size, offset=round(offset + slid, 3))

    return replace(rescaled, toys=table.with_shapes(on_its_card).toys)


def remembering(table: Table, kit: Kit) -> Table:
    """The newest comes first. When there are too many, downloads that were never used go first."""
    kits = [kit, *(other for other in table.other_kits if not same_print(kit, other))]
    if len(kits) > MAX_OTHER_KITS:
        kits.remove(next((other for other in reversed(kits[1:]) if other.new), kits[-1]))
    return replace(table, other_kits=tuple(kits))


def after_a_change(table: Table, marker_size: Inches, old: Kit, *, switched: bool) -> Table:
    """Lists the kit that was in use in place of the one that now is. A switch answers for every download."""
    now = kit_in_use(table, marker_size)
    others = (replace(kit, new=kit.new and not switched) for kit in table.other_kits)
    left = tuple(kit for kit in others if not same_print(replace(kit, new=False), now))
    return remembering(replace(table, other_kits=left), old)


def waiting_kit(table: Table) -> Kit | None:
    """The latest download that the players have not yet said is on the table."""
    return next((kit for kit in table.other_kits if kit.new), None)


def first_kit(table: Table) -> Kit | None:
    """A waiting kit of players who have set up no toy, and so probably have no other."""
    return None if table.toys else waiting_kit(table)


def forgetting(table: Table, kit: Kit) -> Table:
    return replace(table, other_kits=tuple(other for other in table.other_kits if other != kit))


def same_print(one: Kit, other: Kit) -> bool:
    def facts(kit: Kit) -> object:
        odd = {(card.marker, card.size) for card in kit.cards if card.size != kit.marker_size}
        return kit.anchor_size, kit.marker_size, kit.print_scale, kit.new, kit.anchors, odd

    return facts(one) == facts(other)
