"""Robots, about ten units tall. Each wears some of the vehicle that it turns into."""

from companion.virtual.figurines.livery import CHROME, FLAME, GLASS, GUNMETAL, LAMP, RUBBER, Livery
from companion.virtual.figurines.parts import Part, ball, hull, paired, plate, rod, shifted, slab, spine

NECK = (0.1, 0.0, 7.7)


def robot(livery: Livery) -> list[Part]:
    wheels = paired(
        rod(RUBBER, (-1.5, 1.2, 7.6), (-1.5, 2.1, 7.6), 1.05, sides=12),
        rod(CHROME, (-1.5, 1.2, 7.6), (-1.5, 2.16, 7.6), 0.5),
        rod(RUBBER, (-0.1, 1.9, 1.7), (-0.1, 2.45, 1.7), 0.75, sides=12),
        rod(CHROME, (-0.1, 1.9, 1.7), (-0.1, 2.5, 1.7), 0.34),
    )
    return [*_frame(livery), *wheels]


def winged_robot(livery: Livery) -> list[Part]:
    rise = livery.pick("sweep", 9.9, 8.6)
    wings = paired(
        plate(livery.main, (-1.2, 0.8, 7.9), (-1.2, 0.8, 5.2), (-1.7, 4.7, rise - 1.3), (-1.7, 4.9, rise)),
        rod(livery.trim, (-1.2, 0.8, 7.9), (-1.7, 4.9, rise), 0.26, 0.18, sides=4),
        rod(GUNMETAL, (-1.7, 0.7, 7.8), (-1.7, 0.7, 5.0), 0.5, 0.62),
        rod(FLAME, (-1.7, 0.7, 5.0), (-1.7, 0.7, 3.9), 0.42, 0.05),
    )
    return [*_frame(livery), *wings]


def _frame(livery: Livery) -> list[Part]:
    head = livery.pick("head", _visored, _one_eyed, _crested, _horned)
    return [*_legs(livery), *_torso(livery), *_arms(livery), *shifted(head(livery), NECK)]


def _legs(livery: Livery) -> list[Part]:
    return paired(
        slab(livery.dark, (-0.9, 1.7), (0.55, 2.15), (0, 0.8)),
        slab(livery.pick("shins", livery.main, livery.dark), (-0.8, 0.9), (0.55, 2.05), (0.7, 2.9)),
        slab(livery.trim, (0.6, 1.2), (0.8, 1.8), (2.1, 3.2)),
        rod(CHROME, (0, 1.3, 2.7), (0, 0.85, 4.5), 0.62),
    )


def _torso(livery: Livery) -> list[Part]:
    ribs = (1.0, 1.1, 5.3), (-0.9, 1.1, 5.3), (1.45, 1.6, 6.7), (0.95, 1.8, 7.7), (-1.2, 1.8, 7.7)
    badge = livery.pick(
        "chest",
        [
            rod(livery.trim, (1, 0, 6.6), (1.55, 0, 6.7), 0.85),
            rod(livery.light, (1, 0, 6.6), (1.65, 0, 6.7), 0.52),
        ],
        paired(
            plate(livery.trim, (1.5, 0, 5.8), (1.55, 0, 6.6), (1.2, 1.5, 7.5), (1.5, 1.5, 6.8), thickness=0.3)
        ),
        [slab(GLASS, (1, 1.6), (-0.6, 0.6), (5.7, 7.3)), *paired(ball(LAMP, (1.4, 1.1, 6.8), 0.33))],
    )
    return [
        slab(livery.dark, (-0.8, 0.9), (-1.35, 1.35), (3.9, 4.9)),
        slab(livery.trim, (0.6, 1.1), (-0.4, 0.4), (3.8, 4.8)),
        slab(GUNMETAL, (-0.7, 0.75), (-0.95, 0.95), (4.7, 5.6)),
        spine(livery.main, *ribs),
        *badge,
    ]


def _arms(livery: Livery) -> list[Part]:
    """The left one holds out a fist, and the right one a weapon."""
    shoulder = livery.pick(
        "shoulder",
        [
            slab(livery.main, (-1, 1), (1.8, 3.5), (6.5, 8.2)),
            slab(livery.trim, (-1.08, 1.08), (2.45, 2.9), (6.9, 8.3)),
        ],
        [ball(livery.main, (0, 2.6, 7.3), 1.15), rod(livery.trim, (0, 2.8, 7.9), (0, 3.5, 9.1), 0.42, 0.05)],
        [
            hull(
                livery.trim,
                (1, 1.7, 6.7),
                (-1, 1.7, 6.7),
                (0.9, 1.7, 8),
                (-0.9, 1.7, 8),
                (0.7, 3.9, 8.3),
                (-0.7, 3.9, 8.3),
                (0.9, 3.2, 6.6),
                (-0.9, 3.2, 6.6),
            )
        ],
    )
    weapon = livery.pick(
        "weapon",
        [
            rod(GUNMETAL, (1.4, -2.8, 5.3), (3.7, -2.8, 5.4), 0.5, 0.66),
            rod(livery.light, (3, -2.8, 5.4), (3.76, -2.8, 5.4), 0.42),
        ],
        [rod(GUNMETAL, (1.4, y, 5.4), (4, y, 5.4), 0.3) for y in (-2.45, -3.15)],
        [
            slab(GUNMETAL, (1.5, 2.4), (-3.4, -2.2), (4.7, 5.9)),
            rod(livery.light, (2.2, -2.8, 5.5), (4.1, -2.8, 8.4), 0.42, 0.1, sides=4),
        ],
    )
    forearm = livery.pick("forearms", livery.main, livery.dark, livery.pale)
    return [
        *paired(
            *shoulder,
            rod(CHROME, (0, 2.6, 6.8), (-0.1, 2.8, 5.3), 0.5),
            slab(forearm, (-0.6, 1.7), (2.15, 3.45), (4.65, 5.95)),
        ),
        slab(GUNMETAL, (1.6, 2.6), (2.25, 3.35), (4.75, 5.85)),
        *weapon,
    ]


def _visored(livery: Livery) -> list[Part]:
    return [
        slab(livery.main, (-0.9, 0.95), (-1, 1), (0, 2)),
        slab(CHROME, (0.5, 1.1), (-0.6, 0.6), (0.05, 0.9)),
        slab(livery.light, (0.5, 1.12), (-0.82, 0.82), (0.9, 1.45)),
        rod(livery.trim, (0, -1.25, 1), (0, 1.25, 1), 0.45),
        rod(CHROME, (0, 1.15, 1), (-0.3, 1.3, 2.9), 0.12),
    ]


def _one_eyed(livery: Livery) -> list[Part]:
    return [
        ball(livery.pale, (0, 0, 0.95), (1.15, 1.2, 1.15)),
        rod(RUBBER, (0, 0, 0.9), (1.2, 0, 1.1), 0.72, sides=10),
        rod(livery.light, (0, 0, 0.9), (1.3, 0, 1.12), 0.44, sides=10),
        *paired(plate(livery.trim, (0.3, 1.1, 0.6), (-0.5, 1.1, 0.6), (-0.7, 1.5, 2.3))),
    ]


def _crested(livery: Livery) -> list[Part]:
    crest = plate(livery.trim, (1, 0, 1.6), (0.6, 0, 2.5), (-1.2, 0, 2.7), (-0.9, 0, 1.2), thickness=0.45)
    return [*_face(livery), crest]


def _horned(livery: Livery) -> list[Part]:
    return [*_face(livery), *paired(rod(livery.trim, (0.2, 0.8, 1.3), (0.5, 1.65, 2.6), 0.38, 0.06))]


def _face(livery: Livery) -> list[Part]:
    return [
        slab(livery.dark, (-0.9, 0.85), (-1, 1), (0, 1.95), bevel=0.26),
        slab(RUBBER, (0.4, 0.98), (-0.75, 0.75), (0.6, 1.45)),
        slab(CHROME, (0.4, 1.1), (-0.55, 0.55), (0, 0.75)),
        *paired(slab(livery.light, (0.7, 1.08), (0.12, 0.66), (0.9, 1.3))),
    ]
