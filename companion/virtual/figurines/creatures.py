"""Marines, monsters and a plain pawn, up to ten units tall."""

from companion.virtual.figurines.livery import BONE, CHROME, FLAME, GUNMETAL, LAMP, RUBBER, Livery
from companion.virtual.figurines.parts import Part, Xyz, ball, paired, plate, rod, slab


def pawn(livery: Livery) -> list[Part]:
    return [
        rod(livery.dark, (0, 0, 0), (0, 0, 1), 3.2, 3, sides=16),
        rod(livery.main, (0, 0, 1), (0, 0, 5.6), 2.5, 0.9, sides=16),
        rod(livery.trim, (0, 0, 5.3), (0, 0, 5.9), 1.7, sides=16),
        ball(livery.main, (0, 0, 7.4), 1.8),
    ]


def marine(livery: Livery) -> list[Part]:
    barrels = livery.pick(
        "gun",
        [rod(CHROME, (3, -0.9, 5.2), (5.2, -0.9, 5.2), 0.24)],
        [rod(CHROME, (3, y, 5.2), (4.5, y, 5.2), 0.27) for y in (-0.62, -1.18)],
        [rod(GUNMETAL, (3, -0.9, 5.2), (4.6, -0.9, 5.2), 0.6), ball(livery.light, (4.6, -0.9, 5.2), 0.42)],
    )
    return [
        *paired(
            slab(RUBBER, (-0.7, 1.5), (0.5, 1.9), (0, 0.9), bevel=0.3),
            rod(livery.main, (0.1, 1.2, 0.8), (0.3, 1.1, 2.6), 0.8, 0.7),
            ball(livery.trim, (0.7, 1.1, 2.5), 0.55),
            rod(livery.dark, (0.3, 1.1, 2.5), (0, 0.7, 4.2), 0.7),
            ball(livery.main, (0, 2.15, 6.6), (1.15, 1.05, 1)),
            rod(livery.trim, (0, 2.15, 6.05), (0, 2.15, 6.4), 1.2, sides=10),
            rod(livery.dark, (0, 2.2, 6.2), (0.7, 2.1, 4.9), 0.55),
            rod(CHROME, (-1.7, 0.7, 5), (-1.7, 0.7, 7.9), 0.55),
        ),
        slab(GUNMETAL, (-0.9, 1), (-1.3, 1.3), (3.7, 4.6)),
        slab(livery.main, (-1.2, 1.3), (-1.6, 1.6), (4.4, 7.2), bevel=0.28),
        ball(livery.pale, (0.1, 0, 8.2), 1.4),
        ball(RUBBER, (0.75, 0, 8.2), (0.88, 1.1, 0.72)),
        ball(livery.light, (0.98, 0, 8.27), (0.72, 0.9, 0.45)),
        rod(livery.main, (0.7, 2.1, 4.9), (2.5, -0.3, 4.8), 0.55),
        rod(livery.main, (0.7, -2.1, 4.9), (1.7, -1.2, 4.8), 0.55),
        slab(RUBBER, (1, 3.4), (-1.35, -0.45), (4.6, 5.7)),
        *barrels,
    ]


def brute(livery: Livery) -> list[Part]:
    return [
        *paired(
            rod(RUBBER, (0.3, 1.5, 0), (0.2, 1.5, 0.9), 1, 0.75),
            rod(livery.dark, (0.2, 1.5, 0.8), (0, 1, 3.8), 0.7, 1.15),
            ball(livery.main, (0, 2.7, 6.7), 1.4),
            rod(BONE, (-0.2, 3, 7.5), (-0.5, 3.9, 9), 0.42, 0.04),
            rod(livery.main, (0, 3, 6.4), (0.5, 3.6, 4.6), 0.95, 0.75),
            rod(livery.main, (0.5, 3.6, 4.6), (1.9, 3.1, 3.9), 0.75, 1),
            *_claws((2, 3.1, 3.9), 0.55),
            rod(BONE, (1, 0.8, 8.4), (1.1, 2, 9), 0.5, 0.38),
            rod(BONE, (1.1, 1.95, 8.85), (1.8, 1.7, 10.4), 0.4, 0.04),
        ),
        ball(livery.main, (0, 0, 6), (1.9, 2.5, 2.1)),
        ball(livery.pale, (0.5, 0, 4.5), (1.3, 1.5, 1.4)),
        *_snarl(livery, (1.2, 0, 7.8), 1.3),
    ]


def imp(livery: Livery) -> list[Part]:
    horn = livery.pick("horn", (0.6, 1.2, 9.6), (-0.6, 1.9, 9), (1.2, 1.9, 8.9))
    return [
        *paired(
            rod(livery.dark, (0.9, 1.2, 0), (-0.2, 1.1, 1.3), 0.5, 0.32),
            rod(livery.main, (-0.2, 1.1, 1.2), (0.6, 1, 2.4), 0.32, 0.5),
            rod(livery.main, (0.6, 1, 2.3), (0, 0.5, 3.6), 0.5, 0.6),
            rod(livery.main, (0, 1, 5.4), (0.6, 2.2, 4.4), 0.42, 0.32),
            rod(livery.main, (0.6, 2.2, 4.4), (1.8, 2.2, 4.8), 0.32, 0.42),
            plate(livery.dark, (-0.7, 0.4, 5.6), (-1.3, 2.8, 8.2), (-1.5, 4.4, 5.4), (-0.9, 1.2, 4.2)),
            rod(livery.pale, (-0.7, 0.4, 5.6), (-1.3, 2.8, 8.3), 0.2),
            rod(livery.pale, (-1.3, 2.8, 8.2), (-1.5, 4.5, 5.2), 0.2, 0.06),
            rod(BONE, (0.4, 0.7, 7.7), horn, 0.4, 0.04),
        ),
        ball(livery.main, (0, 0, 4.6), (1, 1.25, 1.6)),
        rod(livery.dark, (-0.5, 0, 3.5), (-3.2, 0.8, 2), 0.35, 0.08),
        *_claws((1.7, 2.2, 4.8), 0.3),
        ball(FLAME, (2.3, -2.2, 5.5), 0.85),
        *_snarl(livery, (0.5, 0, 7), 1.4),
    ]


def hound(livery: Livery) -> list[Part]:
    return [
        *paired(
            rod(livery.main, (1.2, 1.3, 3.6), (1.8, 1.8, 0.4), 0.9, 0.5),
            rod(livery.main, (-2.4, 1, 3.2), (-3.2, 1.7, 0.4), 0.95, 0.45),
            *_claws((1.9, 1.8, 0.4), 0.34),
            *_claws((-3.1, 1.7, 0.4), 0.3),
            rod(livery.dark, (2.7, 0.9, 5.4), (2, 1.7, 7.2), 0.55, 0.04),
        ),
        ball(livery.main, (0.7, 0, 3.7), (2.1, 1.8, 1.8)),
        ball(livery.dark, (-1.9, 0, 3.4), (1.9, 1.35, 1.3)),
        *(rod(BONE, (x, 0, 4), (x - 0.7, 0, 6.6 + 0.35 * x), 0.55, 0.04) for x in (0.8, -0.4, -1.6, -2.6)),
        rod(livery.main, (-3.4, 0, 3.6), (-5, 0, 5), 0.4, 0.06),
        *_snarl(livery, (3, 0, 4.6), 1.55),
    ]


def blob(livery: Livery) -> list[Part]:
    return [
        ball(livery.main, (0, 0, 3), (3.2, 3.4, 3)),
        ball(RUBBER, (2.2, 0, 2.8), (1.1, 2, 0.85)),
        *(rod(BONE, (3.05, y, 3.5), (3.3, y, 2.6), 0.3, 0.04) for y in (-1.1, -0.37, 0.37, 1.1)),
        *paired(
            ball(livery.dark, (1.6, 2.4, 0.6), (1.3, 1, 0.7)),
            ball(livery.pale, (-0.6, 2.5, 4.6), 0.8),
            ball(livery.pale, (0.9, 2.8, 3.6), 0.5),
        ),
        *(
            part
            for y, z in ((-1.6, 6.8), (0, 7.7), (1.6, 6.8))
            for part in (
                rod(livery.dark, (0.6, y / 2, 5), (1.2, y, z), 0.4, 0.3),
                ball(LAMP, (1.2, y, z), 0.78),
                ball(RUBBER, (1.8, y, z + 0.2), 0.36),
            )
        ),
    ]


def _snarl(livery: Livery, centre: Xyz, radius: float) -> list[Part]:
    """A head with glowing eyes and fangs."""
    face = [
        ball(livery.main, (0, 0, 0), 1),
        ball(RUBBER, (0.62, 0, -0.35), (0.42, 0.6, 0.3)),
        *paired(
            ball(LAMP, (0.78, 0.38, 0.25), (0.2, 0.24, 0.18)),
            rod(livery.dark, (0.95, 0.08, 0.34), (0.62, 0.68, 0.6), 0.11),
            rod(BONE, (0.98, 0.28, -0.12), (1.08, 0.26, -0.62), 0.13, 0.02),
        ),
    ]
    return [Part(part.points * radius + centre, part.paint) for part in face]


def _claws(wrist: Xyz, spread: float) -> list[Part]:
    x, y, z = wrist
    return [
        rod(
            BONE,
            (x, y + n * spread, z),
            (x + 1.1, y + 1.3 * n * spread, z - 0.3),
            0.6 * spread,
            0.03,
            sides=5,
        )
        for n in (-1, 0, 1)
    ]
