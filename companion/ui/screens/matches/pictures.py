"""Small pictures: a saved match's board, a ruling's photo."""

from typing import Any

from kivy.graphics import Color, RoundedRectangle, SmoothRoundedRectangle
from kivy.graphics.texture import Texture
from kivy.metrics import dp
from kivy.properties import ObjectProperty

from companion.games.view import Tone, View
from companion.geometry.lengths import INCHES_PER_FOOT
from companion.geometry.pose import Point
from companion.match.colours import SIDE_COLOURS
from companion.match.history.photos import decoded
from companion.ui import theme
from companion.ui.table import pen
from companion.ui.table.viewport import Rectangle, Viewport
from companion.ui.textures import image_texture
from companion.ui.widgets.drawing import Drawing

OPEN_MARGIN_INCHES = 12


class SubjectDrawing(Drawing):
    """It is blank until it is given a subject."""

    subject = ObjectProperty(None, allownone=True)

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        self.bind(subject=self.redraw)
        self.redraw()

    def paint(self) -> None:
        if self.subject is not None:
            self.draw(self.bounds)

    def draw(self, box: Rectangle) -> None:
        raise NotImplementedError

    def backdrop(self, colour: theme.Colour) -> None:
        Color(*colour)
        SmoothRoundedRectangle(pos=self.pos, size=self.size, radius=[dp(theme.RADIUS)])


class BoardThumbnail(SubjectDrawing):
    """A view's board and pieces, too small for lettering."""

    palette = ObjectProperty(SIDE_COLOURS)

    def draw(self, box: Rectangle) -> None:
        view: View = self.subject
        self.backdrop(theme.BACKGROUND)
        inner = Rectangle.centred(box.centre, box.width - dp(10), box.height - dp(10))
        on_screen = Viewport(extent_of_view(view, OPEN_MARGIN_INCHES)).screen_from_board(inner)
        if grid := view.grid:
            tones = {mark.cell: mark.tone for mark in view.marks if mark.tone is not Tone.REACH}
            pen.fill([on_screen.points(Rectangle(0, 0, *grid.size).corners)], theme.RAISED)
            for tone in dict.fromkeys(tones.values()):
                cells = [list(map(on_screen.point, grid.corners(c))) for c in tones if tones[c] is tone]
                pen.fill(cells, theme.faded(theme.TONES[tone], 0.6 if tone is Tone.WALL else 0.25))
        else:
            self._foot_squares(inner, on_screen.scale * INCHES_PER_FOOT)
        for line in (line for line in view.lines if line.points):
            pen.segments(
                [(on_screen.point(line.points[0]), on_screen.point(line.points[-1]))], theme.EDGE, 1.5
            )
        for piece in view.pieces:
            if piece.pose:
                pen.dot(on_screen.point(piece.pose.point), 5.5, theme.BACKGROUND)
                pen.dot(on_screen.point(piece.pose.point), 4, theme.side_colour(self.palette, piece.side))

    def _foot_squares(self, box: Rectangle, foot_px: float) -> None:
        steps = [n * max(foot_px, dp(8)) for n in range(-12, 13)]
        xs = [box.centre.x + step for step in steps if abs(step) < box.width / 2]
        ys = [box.centre.y + step for step in steps if abs(step) < box.height / 2]
        pen.segments([(Point(x, box.bottom), Point(x, box.top)) for x in xs], theme.RAISED, 1)
        pen.segments([(Point(box.left, y), Point(box.right, y)) for y in ys], theme.RAISED, 1)


class PhotoView(SubjectDrawing):
    """Its subject is a texture, shown whole."""

    def draw(self, box: Rectangle) -> None:
        scale = min(box.width / self.subject.width, box.height / self.subject.height)
        fitted = Rectangle.centred(box.centre, self.subject.width * scale, self.subject.height * scale)
        Color(1, 1, 1)
        RoundedRectangle(
            texture=self.subject,
            pos=fitted[:2],
            size=(fitted.width, fitted.height),
            radius=[dp(theme.RADIUS)],
        )


def photo_texture(jpeg: bytes | None, *, shrink: int = 1) -> Texture | None:
    if (picture := decoded(jpeg)) is None:
        return None
    picture = picture.reduce(shrink)  # top row first, which is how a rounded rectangle reads a texture
    return image_texture(picture)


def extent_of_view(view: View, margin: float, also: tuple[Point, ...] = ()) -> tuple[Point, ...]:
    """The corners of the mat or, on an open table, of everything on it with a margin."""
    if view.grid:
        box = Rectangle(-0.3, -0.3, view.grid.size.x + 0.3, view.grid.size.y + 0.3)
    else:
        box = Rectangle.around([*also, *(p.pose.point for p in view.pieces if p.pose)] or [Point(0, 0)])
        box = Rectangle.centred(box.centre, box.width + 2 * margin, box.height + 2 * margin)
    return tuple(box.corners)
