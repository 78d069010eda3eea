"""Jets, cars, trucks, tanks and racers, about ten units long."""

from companion.virtual.figurines.livery import CHROME, FLAME, GLASS, GUNMETAL, LAMP, RUBBER, Livery
from companion.virtual.figurines.parts import Part, ball, paired, plate, rod, slab, spine


def jet(livery: Livery) -> list[Part]:
    front, back = livery.pick("wing", (-2.4, -3.4), (-0.9, -2.1), (0.9, -0.2))
    return [
        spine(
            livery.main,
            (3, 0.5, 1),
            (3, 0.4, 1.7),
            (0, 0.95, 0.7),
            (0, 0.7, 2),
            (-4, 0.9, 0.8),
            (-4, 0.7, 1.7),
        ),
        rod(livery.trim, (3, 0, 1.35), (5.3, 0, 1.15), 0.55, 0.04),
        ball(GLASS, (1.6, 0, 1.9), (1.4, 0.52, 0.6)),
        *paired(
            plate(livery.main, (1.3, 0.8, 1.2), (-2.9, 0.8, 1.2), (back, 4, 1.1), (front, 4, 1.1)),
            rod(livery.trim, (1.3, 0.9, 1.25), (front, 4, 1.15), 0.26, 0.2, sides=4),
            rod(CHROME, (back, 4, 1.1), (front + 1.3, 4, 1.1), 0.2, 0.1),
            slab(livery.dark, (-3.6, 0.6), (0.5, 1.5), (0.6, 1.7)),
            plate(livery.main, (-3.2, 1.2, 1.3), (-4.5, 1.2, 1.3), (-5.1, 2.6, 1.3), (-4.5, 2.6, 1.3)),
            plate(livery.trim, (-2.2, 0.9, 1.7), (-4, 0.9, 1.7), (-4.7, 1.5, 3.6), (-3.9, 1.5, 3.6)),
            rod(GUNMETAL, (-3.5, 0.6, 1.2), (-4.6, 0.6, 1.2), 0.6, 0.48),
            rod(FLAME, (-4.6, 0.6, 1.2), (-5.5, 0.6, 1.2), 0.36, 0.06),
        ),
    ]


def car(livery: Livery) -> list[Part]:
    bonnet = [(4.9, 1.5, 0.5), (4.9, 1.4, 1.25), (3.8, 2.05, 0.5), (3.6, 1.9, 1.75)]
    boot = [(-4.7, 2, 0.6), (-4.6, 1.85, 2), (1.6, 1.9, 2)]
    extra = livery.pick(
        "extra",
        [
            slab(livery.trim, (-5, -3.9), (-2.2, 2.2), (2.8, 3.05)),
            *paired(rod(RUBBER, (-4.1, 1.2, 2), (-4.4, 1.2, 2.9), 0.16)),
        ],
        [
            slab(CHROME, (2.3, 3.6), (-0.6, 0.6), (1.6, 2.5)),
            *paired(rod(CHROME, (-3.6, 1.2, 2), (-5, 1.2, 2.6), 0.3)),
        ],
        paired(plate(livery.trim, (-2.4, 1.7, 2), (-4.6, 1.7, 2), (-5, 1.9, 3.3), thickness=0.3)),
    )
    inner, outer = livery.pick("stripe", (0.0, 0.45), (0.25, 0.65))
    return [
        spine(livery.main, *bonnet, *boot),
        spine(GLASS, (2, 1.6, 1.95), (-3.3, 1.6, 1.95), (0.5, 1.25, 3.1), (-1.7, 1.25, 3.1)),
        slab(livery.main, (-1.9, 0.6), (-1.35, 1.35), (3, 3.25)),
        slab(RUBBER, (4.6, 5.05), (-1.5, 1.5), (0.35, 0.85)),
        *paired(
            plate(
                livery.trim,
                *((x, y, z) for x, z in ((2, 1.97), (3.6, 1.76), (4.85, 1.3)) for y in (inner, outer)),
                thickness=0.08,
            ),
            slab(livery.trim, (-1.85, 0.55), (inner, outer), (3.2, 3.3)),
            ball(LAMP, (4.5, 1.2, 1.3), (0.45, 0.42, 0.26)),
            *_wheel(2.9, 1.05),
            *_wheel(-2.9, 1.15),
        ),
        *extra,
    ]


def truck(livery: Livery) -> list[Part]:
    load = livery.pick(
        "load",
        [
            rod(GUNMETAL, (-2.8, 0, 2.4), (-2.8, 0, 4.3), 0.9),
            *paired(rod(CHROME, (-3.6, 0.45, 4.4), (0.2, 0.45, 5), 0.28)),
        ],
        [
            rod(CHROME, (-4.8, 0, 3), (-1, 0, 3), 1.35, sides=12),
            rod(livery.trim, (-3.3, 0, 3), (-2.5, 0, 3), 1.42, sides=12),
        ],
    )
    return [
        slab(livery.main, (1.8, 4.8), (-1.8, 1.8), (1, 2.8)),
        slab(livery.main, (-4.9, 2.2), (-2, 2), (1.1, 2.7)),
        spine(GLASS, (2.4, 1.8, 2.6), (1.6, 1.6, 4), (-0.7, 1.8, 2.6), (-0.7, 1.6, 4)),
        slab(livery.main, (-0.9, 1.75), (-1.75, 1.75), (3.9, 4.3)),
        slab(livery.trim, (2.3, 4.85), (-0.5, 0.5), (2.5, 2.92)),
        slab(GUNMETAL, (4.5, 4.95), (-0.9, 0.9), (1.4, 2.4)),
        slab(CHROME, (4.6, 5.3), (-2.1, 2.1), (0.7, 1.4)),
        *paired(
            ball(LAMP, (4.75, 1.3, 2.1), 0.38),
            ball(FLAME, (1.3, 0.8, 4.35), 0.28),
            *_wheel(3.1, 1.25),
            *_wheel(-1.2, 1.2),
            *_wheel(-3.7, 1.2),
        ),
        *load,
    ]


def tank(livery: Livery) -> list[Part]:
    turret = livery.pick(
        "turret",
        rod(livery.pale, (-0.7, 0, 2.3), (-0.7, 0, 3.7), 2, 1.5, sides=12),
        slab(livery.pale, (-2.9, 1.2), (-1.65, 1.65), (2.2, 3.7), bevel=0.3),
        spine(
            livery.pale, (1.7, 0.8, 2.4), (-0.6, 2, 2.4), (-3, 1.4, 2.4), (0.7, 0.7, 3.7), (-2.5, 1.1, 3.7)
        ),
    )
    guns = [
        part
        for y in livery.pick("guns", (0.0,), (0.0,), (-0.5, 0.5))
        for part in (
            rod(CHROME, (0, y, 3.1), (5, y, 3.3), 0.32),
            rod(GUNMETAL, (4.4, y, 3.28), (5.4, y, 3.32), 0.46),
        )
    ]
    return [
        spine(
            livery.main, (4.4, 1.7, 1.2), (2.8, 1.7, 2.4), (-4.4, 1.7, 2.4), (-4.6, 1.7, 0.7), (3.4, 1.7, 0.5)
        ),
        *paired(
            slab(RUBBER, (-4.8, 4.6), (1.5, 2.7), (0, 1.8), bevel=0.42),
            slab(livery.main, (-3.4, 3), (1.5, 2.8), (1.65, 2.15)),
            *(rod(GUNMETAL, (x, 2, 0.8), (x, 2.8, 0.8), 0.62) for x in (-3.7, -1.9, -0.1, 1.7, 3.5)),
            *(slab(GUNMETAL, (x, x + 0.25), (1.7, 2.5), (1.6, 1.87)) for x in (-4.25, -3.8, 3.2, 3.7)),
            slab(livery.dark, (-4.2, -3.1), (0.25, 1.35), (2.3, 2.6)),
            ball(LAMP, (3.7, 1.15, 1.8), 0.3),
        ),
        turret,
        rod(livery.trim, (-1.1, 0.3, 3.6), (-1.1, 0.3, 3.95), 0.7),
        *guns,
    ]


def racer(livery: Livery) -> list[Part]:
    """It hovers between two engines."""
    nose = livery.pick(
        "nose",
        [rod(livery.trim, (3, 0, 1.4), (5.2, 0, 1.1), 0.6, 0.05)],
        paired(plate(livery.trim, (1.6, 0.7, 1.3), (1.2, 1.5, 1.3), (5.1, 0.9, 1.1), thickness=0.45)),
        [plate(livery.trim, (4.6, 0, 1.1), (3.2, 2.2, 1), (3.2, -2.2, 1), thickness=0.35)],
    )
    reach = livery.pick("engines", 0.2, 1.6)
    return [
        spine(
            livery.main,
            (3.8, 0.45, 1),
            (3.6, 0.35, 1.6),
            (-1, 1.4, 0.8),
            (-1, 1.1, 2.1),
            (-3.6, 0.8, 1),
            (-3.6, 0.6, 1.9),
        ),
        ball(GLASS, (0, 0, 2.05), (1.6, 0.78, 0.75)),
        plate(livery.trim, (-1.6, 0, 2), (-3.5, 0, 1.9), (-4.4, 0, 3.9), (-3.6, 0, 3.9), thickness=0.3),
        *paired(
            plate(
                livery.dark, (0.6, 1, 1.4), (-2.8, 0.8, 1.4), (-2.8, 2.8, 1.4), (-1, 2.8, 1.4), thickness=0.3
            ),
            rod(livery.main, (-3.2, 2.8, 1.4), (reach, 2.8, 1.4), 0.9, 0.8),
            rod(livery.trim, (-1.9, 2.8, 1.4), (-1.2, 2.8, 1.4), 0.97),
            rod(CHROME, (reach, 2.8, 1.4), (reach + 1.2, 2.8, 1.4), 0.66, 0.1),
            rod(livery.light, (-3.2, 2.8, 1.4), (-5, 2.8, 1.4), 0.65, 0.08),
        ),
        *nose,
    ]


def _wheel(x: float, radius: float) -> list[Part]:
    return [
        rod(RUBBER, (x, 1.5, radius), (x, 2.5, radius), radius, sides=14),
        rod(CHROME, (x, 1.5, radius), (x, 2.56, radius), radius * 0.52),
    ]
