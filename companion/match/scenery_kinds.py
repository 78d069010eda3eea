"""The kinds of scenery that players start from. The rules know only the switches."""

from dataclasses import dataclass

from companion.geometry.scenery import Scenery


@dataclass(frozen=True)
class Kind:
    usual: Scenery  # with no outline
    icon: str
    detail: str

    @property
    def name(self) -> str:
        return self.usual.name


BOX = Kind(
    Scenery("Box", (), blocks_sight=True, cover=2, solid=True), "package-variant-closed", "Tall, solid"
)
CUSHION = Kind(Scenery("Cushion", (), cover=2), "sofa-single", "Only cover")
LOW_WALL = Kind(Scenery("Low wall", (), cover=3, solid=True), "wall", "Low, solid")
HILL = Kind(Scenery("Hill", (), hill=True), "image-filter-hdr", "Sees over")
KINDS = (BOX, CUSHION, LOW_WALL, HILL)


def kind_of(scenery: Scenery) -> Kind:
    """The kind that matches what the scenery does now, whatever it began as."""
    return HILL if scenery.hill else BOX if scenery.blocks_sight else LOW_WALL if scenery.solid else CUSHION


def effects_of(scenery: Scenery) -> str:
    """What it does, in words: "blocks sight, cover 2"."""
    effects = {
        "blocks sight": scenery.blocks_sight,
        f"cover {scenery.cover}": scenery.cover,
        "blocks movement": scenery.solid,
        "high ground": scenery.hill,
    }
    return ", ".join(words for words, holds in effects.items() if holds) or "no effect"
