"""The teams, facing each other in their colours."""

import math
from collections.abc import Sequence
from typing import Any

from kivy.clock import Clock
from kivy.metrics import dp
from kivy.properties import BooleanProperty, ColorProperty, ListProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from companion.geometry.pose import Point
from companion.ui import theme
from companion.ui.layouts import load_layout
from companion.ui.screens.teams.figure_tile import FLAT_DP, UPRIGHT_DP, FigureTile
from companion.ui.table import pen
from companion.ui.table.viewport import Rectangle
from companion.ui.widgets.basics import Scroll, Tappable

PAD_DP, GAP_DP = 8, 6
LEAST_PANEL_DP, ONE_ROW_HEADING_DP = 196, 244
VERSUS_DP = 44
LARGEST_TILE_DP = 300


class TeamName(Tappable, BoxLayout):
    title = StringProperty()
    details = ListProperty()  # as many are shown as fit
    ink = ColorProperty()


class TeamPanel(Tappable, Widget):
    title = StringProperty()
    details = ListProperty()
    ink = ColorProperty()
    picking = BooleanProperty(False)
    by_app = BooleanProperty(False)
    hint = StringProperty()  # in place of its figures, while it has none
    name_tapped = ObjectProperty()
    app_switched = ObjectProperty()

    def __init__(self, **properties: Any) -> None:
        super().__init__(size_hint=(None, None), **properties)
        self.tiles: Sequence[FigureTile] = ()

    def show(self, tiles: Sequence[FigureTile]) -> None:
        self.tiles = tiles
        self.ids.floor.clear_widgets()
        for tile in tiles:
            self.ids.floor.add_widget(tile)

    def least_height(self, width: float) -> float:
        across = max(int((width - dp(2 * PAD_DP - GAP_DP)) / dp(FLAT_DP[0] + GAP_DP)), 1)
        flat = max(math.ceil(len(self.tiles) / across), 1) * dp(FLAT_DP[1] + GAP_DP)
        across = max(int((width - dp(2 * PAD_DP - GAP_DP)) / dp(UPRIGHT_DP[0] + GAP_DP)), 1)
        upright = max(math.ceil(len(self.tiles) / across), 1) * dp(UPRIGHT_DP[1] + GAP_DP)
        return float(_heading_height(width) + min(flat, upright) + dp(2 * PAD_DP - GAP_DP))

    def place(self, box: Rectangle) -> None:
        self.pos, self.size = (box.left, box.bottom), (box.width, box.height)
        heading, floor, pad, gap = self.ids.heading, self.ids.floor, dp(PAD_DP), dp(GAP_DP)
        heading.orientation = "horizontal" if box.width >= dp(ONE_ROW_HEADING_DP) else "vertical"
        heading.size = box.width - 2 * pad, _heading_height(box.width) - gap
        heading.pos = box.left + pad, box.top - pad - heading.height
        floor.pos, floor.size = (
            (heading.x, box.bottom + pad),
            (heading.width, heading.y - gap - box.bottom - pad),
        )
        if not self.tiles:
            return
        columns, width, height = _best_grid(len(self.tiles), floor.width, floor.height)
        rows = math.ceil(len(self.tiles) / columns)
        top = floor.center_y + (rows * (height + gap) - gap) / 2
        for number, tile in enumerate(self.tiles):
            row, column = divmod(number, columns)
            in_row = min(columns, len(self.tiles) - row * columns)
            tile.size = width, height
            tile.x = round(floor.center_x + (column - in_row / 2) * (width + gap) + gap / 2)
            tile.top = round(top - row * (height + gap))


class Arena(Scroll):
    """Its panels share the room, and scroll only when their figures would be too small."""

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        self.panels: list[TeamPanel] = []
        self._ground = Widget(size_hint_y=None)
        self.add_widget(self._ground)
        self._rearrange = Clock.create_trigger(self._arrange, -1)
        self.bind(height=self._rearrange)
        self._ground.bind(width=self._rearrange)

    def keep_panels(self, count: int) -> list[TeamPanel]:
        """Leaves that many panels, for the caller to fill in."""
        while len(self.panels) > count:
            self._ground.remove_widget(self.panels.pop())
        while len(self.panels) < count:
            self.panels.append(TeamPanel())
            self._ground.add_widget(self.panels[-1])
        self._rearrange()
        return self.panels

    def _arrange(self, *_: object) -> None:
        ground, count, gap = self._ground, len(self.panels), dp(theme.GAP)
        # By the whole width, so that the scroll bar's coming and going cannot change the plan.
        usable = self.width - dp(10)
        versus = count == 2 and usable >= dp(2 * ONE_ROW_HEADING_DP + VERSUS_DP)
        most_across = max(int((usable + gap) / (dp(LEAST_PANEL_DP) + gap)), 2)
        if count > 3 and usable > dp(700):
            most_across = int((usable + gap) / (dp(ONE_ROW_HEADING_DP) + gap))
        rows = max(math.ceil(count / most_across), 1)
        columns, between = max(math.ceil(count / rows), 1), dp(VERSUS_DP) if versus else gap
        lines = [self.panels[start : start + columns] for start in range(0, count, columns)]
        planned, width = ((whole + between) / columns - between for whole in (usable, ground.width))
        least = [max(panel.least_height(planned) for panel in line) for line in lines]
        spare = max(self.height - sum(least) - gap * (len(lines) - 1), 0) / rows
        top = ground.height = max(int(sum(least) + gap * (len(lines) - 1)), self.height)
        for line, height in zip(lines, least, strict=True):
            for column, panel in enumerate(line):
                left = column * (width + between)
                panel.place(Rectangle(left, top - height - spare, left + width, top))
            top -= height + spare + gap
        ground.canvas.after.clear()
        if versus:
            with ground.canvas.after:
                middle = Point(ground.width / 2, ground.height - self.height / 2)
                pen.stamp(pen.lettering("VS", dp(theme.HEADING)), middle, theme.TEXT)


class BalanceBar(Widget):
    """A tug of war: each side's share of the whole, with a tick where equal shares would meet."""

    shares = ListProperty()  # of (worth, colour)

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        redraw = self._redraw = Clock.create_trigger(self._draw, -1)
        self.bind(pos=redraw, size=redraw, shares=redraw)

    def _draw(self, *_: object) -> None:
        self.canvas.clear()
        total, left, inset = sum(worth for worth, _ in self.shares), self.x, self.height / 5
        with self.canvas:
            for worth, colour in (share for share in self.shares if share[0]):
                right = left + self.width * worth / total
                pen.pill(
                    Rectangle(left + 1, self.y + inset, max(right - 1, left + 2), self.top - inset), colour
                )
                left = right
            for number in range(1, len(self.shares)):
                x = self.x + self.width * number / len(self.shares)
                pen.segments([(Point(x, self.y), Point(x, self.top))], theme.TEXT, 2)


def _heading_height(width: float) -> float:
    return float(dp(GAP_DP + theme.TOUCH * (1 if width >= dp(ONE_ROW_HEADING_DP) else 2)))


def _best_grid(count: int, width: float, height: float) -> tuple[int, float, float]:
    """The columns, and a tile's width and height, that show the portraits largest."""
    gap, grids = dp(GAP_DP), []
    for columns in range(1, count + 1):
        across = (width + gap) / columns - gap
        up = min((height + gap) / math.ceil(count / columns) - gap, dp(LARGEST_TILE_DP))
        for (least_across, least_up), size, portrait in (
            (UPRIGHT_DP, (min(across, up * 1.1), min(up, across + dp(58))), min(across, up - dp(48))),
            (FLAT_DP, (min(across, dp(360)), min(up, across * 0.4, dp(120))), min(up, across * 0.4, dp(120))),
        ):
            fits = across >= dp(least_across) - 1 and up >= dp(least_up) - 1
            grids.append((fits, portrait, columns, size))
    _, _, columns, size = max(grids)
    return columns, *size


load_layout(__file__)
