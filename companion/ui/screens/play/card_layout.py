"""Where things go on a card of any size, and how many cards go across. All lengths are in dp."""

import math
from typing import NamedTuple

from companion.ui import theme

ALWAYS_IN_SIGHT = 12  # more cards than this may scroll
DIGIT_EM, LINE_EM = 0.68, 1.25  # the room that the font takes
WIDE_CARD = 104  # from here there is room for a whole name
WIDEST_CARD = 260
SCROLLING_CARD = 128


class Slot(NamedTuple):
    """From the card's bottom left."""

    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0

    @property
    def points(self) -> float:
        """The size of a line of text that fills it."""
        return self.height / LINE_EM


class CardLayout(NamedTuple):
    portrait: Slot
    name: Slot
    life: Slot
    tags: Slot  # empty if there is no room
    bar: Slot
    name_align: str = "center"
    tags_align: str = "center"


class StripLayout(NamedTuple):
    columns: int
    rows: int
    card_width: float
    card_height: float
    gap: float
    margin: float  # above and below

    @property
    def width(self) -> float:
        return self.columns * (self.card_width + self.gap) + self.gap

    @property
    def height(self) -> float:
        return self.rows * (self.card_height + self.gap) - self.gap + 2 * self.margin


def card_layout(width: float, height: float, digits: int, *, tagged: bool) -> CardLayout:
    """The life comes first: it gets the room that its digits need, and the rest make do."""
    if height >= 90 and width < 1.5 * height:
        return _upright(width, height, digits and max(digits, 2))  # so that a 6 is no larger than an 11
    if width >= WIDE_CARD + height:
        return _wide(width, height, digits)
    if width >= WIDE_CARD:
        return _headed(width, height, digits, tagged=tagged)
    return _narrow(width, height, digits)


def lean_strip(count: int, width: float, screen_height: float, *, compact: bool) -> StripLayout:
    gap, margin = (2, 1) if compact else (6, 6)
    least_width = WIDE_CARD if not compact else 38 if screen_height < 600 else 60
    one_row_width = (width - gap) / max(count, 1) - gap
    rows = 1 if count <= 6 or one_row_width >= least_width or (compact and screen_height < 600) else 2
    columns = max(math.ceil(count / rows), 1)
    card_width = min((width - gap) / columns - gap, WIDEST_CARD)
    if count > ALWAYS_IN_SIGHT:
        card_width = max(card_width, SCROLLING_CARD)
    height = (theme.TOUCH + 2 * (rows == 1)) if compact else 76 if rows == 1 else 60
    return StripLayout(columns, rows, card_width, height, gap, margin)


def large_strip(count: int, width: float, height: float) -> StripLayout:
    """The grid whose cards are largest. If none can hold them all, it runs on to the right."""
    gap = theme.GAP if min(width, height) > 300 else 4

    def grid(rows: int) -> StripLayout:
        columns = max(math.ceil(count / rows), 1)
        across, up = (width - gap) / columns - gap, (height - gap) / rows - gap
        across = max(across, SCROLLING_CARD if count > ALWAYS_IN_SIGHT else 1)
        return StripLayout(columns, rows, min(across, 4 * up, 420), min(up, 1.5 * across, 420), gap, gap)

    def merit(layout: StripLayout) -> tuple[float, float]:
        across, up = layout.card_width, layout.card_height
        overflow = max(round(layout.width - width), 0)
        return -overflow, min(across, 1.7 * up) * min(up, 1.2 * across)

    most_rows = max(min(int((height - gap) / (theme.TOUCH + gap)), count), 1)
    return max(map(grid, range(1, most_rows + 1)), key=merit)


def _life(digits: int, most_width: float, most_height: float) -> tuple[float, float]:
    points = min(most_height / LINE_EM, most_width / (max(digits, 1) * DIGIT_EM))
    return digits * DIGIT_EM * points, points * LINE_EM


def _narrow(width: float, height: float, digits: int) -> CardLayout:
    pad, name_height = 3, 13 if width < 60 else 15
    inner, floor = width - 2 * pad, 6 + name_height
    room = height - floor - pad
    life_width, life_height = _life(digits, inner * (0.58 if digits <= 2 else 0.72), room + 2)
    side = min(room, inner - life_width)
    life_x = pad + (side + inner - life_width) / 2
    return CardLayout(
        portrait=Slot(pad, floor + (room - side) / 2, side, side),
        name=Slot(pad, 6, inner, name_height),
        life=Slot(life_x, floor + (room - life_height) / 2, life_width, life_height),
        tags=Slot(),
        bar=Slot(2 * pad, 3, inner - 2 * pad, 3),
    )


def _headed(width: float, height: float, digits: int, *, tagged: bool) -> CardLayout:
    """The name runs across the top."""
    pad, name_height = 4.0, max(height * 0.24, 15)
    ceiling = height - name_height - 2
    side = min(ceiling - pad, width * 0.4)
    left = side + 2 * pad
    inner, floor = width - left - 1.5 * pad, pad + 3
    tags = Slot(left, floor, inner, 13) if tagged and (height >= 56 or not digits) else Slot(y=floor)
    floor += tags.height
    life_width, life_height = _life(digits, inner, ceiling - floor)
    return CardLayout(
        portrait=Slot(pad, pad, side, side),
        name=Slot(1.5 * pad, ceiling, width - 3 * pad, name_height),
        life=Slot(
            left + (inner - life_width) / 2, (floor + ceiling - life_height) / 2, life_width, life_height
        ),
        tags=tags,
        bar=Slot(left, pad, inner, 3),
        name_align="left",
    )


def _wide(width: float, height: float, digits: int) -> CardLayout:
    pad = max(height * 0.07, 4)
    side = min(height - 2 * pad, width * 0.36)
    left = side + 2 * pad
    inner, bar = width - left - 1.5 * pad, max(height * 0.05, 3)
    name_height = max(min(height * 0.25, inner * 0.17), 15)
    floor, ceiling = pad + bar, height - pad * 0.75 - name_height
    life_width, life_height = _life(digits, inner * 0.8, ceiling - floor)
    tags_left, tags_height = left + life_width + pad * bool(digits), max(name_height * 0.7, 14)
    tags = Slot(tags_left, (floor + ceiling - tags_height) / 2, left + inner - tags_left, tags_height)
    return CardLayout(
        portrait=Slot(pad, (height - side) / 2, side, side),
        name=Slot(left, ceiling, inner, name_height),
        life=Slot(left, (floor + ceiling - life_height) / 2, life_width, life_height),
        tags=tags if tags.width >= 36 else Slot(),
        bar=Slot(left, pad, inner, bar),
        name_align="left",
        tags_align="left",
    )


def _upright(width: float, height: float, digits: int) -> CardLayout:
    pad = min(width, height) * 0.05
    inner, bar = width - 2 * pad, max(height * 0.025, 4)
    name_height = max(min(height * 0.12, width * 0.15), 16)
    tags = Slot(pad, pad + bar + 2, inner, max(name_height * 0.68, 14))
    name = Slot(pad, tags.y + tags.height, inner, name_height)
    floor = name.y + name.height
    room = height - pad - floor
    if room > 0.8 * inner:  # the life goes under the portrait, and not beside it
        life_width, life_height = _life(digits, inner, room * 0.36 * bool(digits))
        side = min(room - life_height, inner)
        portrait = Slot((width - side) / 2, height - pad - side, side, side)
        life = Slot((width - life_width) / 2, (floor + portrait.y - life_height) / 2, life_width, life_height)
    else:
        life_width, life_height = _life(digits, inner * 0.48, room)
        side = min(room, inner - life_width - pad)
        portrait = Slot(pad, floor + (room - side) / 2, side, side)
        life = Slot(width - pad - life_width, floor + (room - life_height) / 2, life_width, life_height)
    return CardLayout(portrait, name, life, tags, Slot(pad, pad, inner, bar))
