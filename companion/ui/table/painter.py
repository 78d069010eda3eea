"""Draws a scene, layer by layer."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from kivy.graphics import Canvas
from kivy.metrics import dp

from companion.core.scene import Scene
from companion.games.view import Line, Mark, Piece, Prop, Tone, Zone
from companion.geometry.footprint import Footprint, Placed
from companion.geometry.grids import Cell, Grid
from companion.geometry.pose import Point, Pose, Transform
from companion.ui import theme
from companion.ui.table import labels, pen
from companion.ui.table.scenery import draw_scenery, label_scenery
from companion.ui.table.viewport import Rectangle
from companion.ui.theme import Colour, faded

HANDLE_DP = 30  # beyond the front of the piece
PROP_DP, CARRIED_PROP_DP = 14, 10  # radii
LEAST_WITH_A_NOSE_DP = 28  # across, of a model in an army
BADGE_DP = 12.5  # across
LABEL_BACKING = faded(theme.BACKGROUND, 0.94)


class Painter:
    def __init__(self, scene: Scene, screen_from_board: Transform) -> None:
        self.scene, self.transform = scene, screen_from_board
        self.line_labels: list[tuple[Rectangle, Line]] = []
        self.name_labels: list[tuple[Rectangle, Piece]] = []

    def on_screen(self, points: Iterable[Point]) -> list[Point]:
        return self.transform.points(points)

    def handle(self, placed: Placed) -> Point:
        front = max(placed.footprint.length, placed.footprint.diameter) / 2
        return self.transform.point(placed.pose.ahead(front + dp(HANDLE_DP) / self.transform.scale).point)

    def terrain_underfoot(self) -> frozenset[Cell]:
        """Its icon is left out, or it would be drawn over the picture of the toy that stands there."""
        if (grid := self.scene.grid) is None:
            return frozenset()
        stood_on = {grid.cell_at(piece.placed.pose.point) for piece in self.scene.pieces if piece.placed}
        return frozenset(stood_on & {mark.cell for mark in self.scene.marks if mark.tone is not Tone.REACH})

    def scenery_underfoot(self) -> tuple[bool, ...]:
        """For each piece of scenery, whether it is solid and has a toy on top, such as one that flies."""
        points = [piece.placed.pose.point for piece in self.scene.pieces if piece.placed]
        return tuple(each.solid and any(map(each.holds, points)) for each in self.scene.scenery)

    def ground(self) -> None:
        """What lies under the pieces, and stays put while one is dragged."""
        if surface := self.on_screen(self.scene.surface):
            pen.fill([surface], theme.mixed(theme.BACKGROUND, theme.GRASS, 0.07))
            pen.stroke(surface, theme.EDGE, 1.5, closed=True)
        if self.scene.in_view:
            pen.dashes(self.on_screen(self.scene.in_view), faded(theme.MUTED, 0.6), 1.2, closed=True)
        if self.scene.grid:
            self._grid(self.scene.grid, self.scene.marks)
        for scenery, stood_on in zip(self.scene.scenery, self.scenery_underfoot(), strict=True):
            draw_scenery(scenery, self.transform, filmed=self.scene.filmed, stood_on=stood_on)

    def zones(self) -> None:
        """Over the ground. A ring may follow a piece that is dragged."""
        for zone in self.scene.zones:
            self._zone(zone)
        for side, path in self.scene.trails:
            pen.stroke(self.on_screen(path), faded(theme.side_colour(self.scene.palette, side), 0.7), 2)

    def figures(self, screen: Rectangle, covered: Sequence[Rectangle]) -> None:
        for line in sorted(self.scene.lines, key=lambda line: not line.faint):
            self._line(line)
        for piece in self.scene.pieces:
            if ghost := self.scene.ghosts.get(piece.id):
                self._ghost(piece, ghost)
        bodies = self._pieces(screen)
        self._badges(bodies)
        handles = [
            self._handle(p.placed) for p in self.scene.pieces if p.placed and p.id == self.scene.handle_on
        ]
        grid = self.scene.grid
        callouts = [self._callout(grid, mark) for mark in self.scene.callouts] if grid else []
        props = [(prop, box) for prop in self.scene.props if (box := self._prop(prop, bodies))]
        taken = [*covered, *handles, *callouts, *(box for _, box in (*bodies, *props))]
        space = labels.LabelSpace(screen, taken, dp(4))
        self._leaders = Canvas()  # beneath every label, so that none is struck through
        for line in sorted(self.scene.lines, key=lambda line: not line.between):
            if line.label:
                self._line_label(space, line, bodies)
        for piece, body in sorted(
            (each for each in bodies if each[0].name), key=lambda each: not each[0].active
        ):
            self._name_label(space, piece, body, crowd=[box for other, box in bodies if other is not piece])
        for zone in self.scene.zones:
            if zone.label:
                self._zone_label(space, zone, screen)
        for prop, box in props:
            if not prop.carrier:
                self._prop_label(space, prop, box)
        for scenery in self.scene.scenery:
            label_scenery(space, scenery, self.transform)

    def _prop(self, prop: Prop, bodies: list[tuple[Piece, Rectangle]]) -> Rectangle | None:
        if carrier := next((body for piece, body in bodies if piece.id == prop.carrier), None):
            centre, radius_dp = Point(carrier.right, carrier.top), CARRIED_PROP_DP
        elif prop.point and not prop.carrier:
            centre, radius_dp = self.transform.point(prop.point), PROP_DP
        else:
            return None
        # Over a camera's picture the thing itself lies beneath.
        pen.dot(centre, radius_dp, faded(theme.BACKGROUND, 0.45 if self.scene.filmed else 0.85))
        pen.stroke([centre.stepped(15 * n, dp(radius_dp)) for n in range(24)], theme.GOLD, 1.4, closed=True)
        pen.stamp(
            pen.lettering(theme.glyph(prop.icon), dp(1.3 * radius_dp), theme.ICON_FONT), centre, theme.GOLD
        )
        return Rectangle.centred(centre, dp(2 * radius_dp), dp(2 * radius_dp))

    def _prop_label(self, space: labels.LabelSpace, prop: Prop, body: Rectangle) -> None:
        texture = pen.lettering(labels.shortened(prop.name[:1].upper() + prop.name[1:]), dp(theme.SMALL))
        size = texture.width + dp(14), texture.height + dp(4)
        if box := space.claim(*size, list(labels.beside(body, *size, dp(3)))[:8]):
            pen.pill(box, LABEL_BACKING)
            pen.stamp(texture, box.centre, theme.GOLD)

    def _callout(self, grid: Grid, mark: Mark) -> Rectangle:
        texture, centre = (
            pen.lettering(mark.label, dp(theme.SMALL)),
            self.transform.point(grid.centre(mark.cell)),
        )
        box = Rectangle.centred(centre, max(texture.width + dp(8), texture.height), texture.height)
        pen.pill(box, theme.TONES[mark.tone])
        pen.stamp(texture, centre, theme.ON_ACCENT)
        return box

    def _grid(self, grid: Grid, marks: Sequence[Mark]) -> None:
        by_tone = defaultdict(list)
        for mark in marks:
            by_tone[mark.tone].append(self.on_screen(grid.corners(mark.cell)))
        for tone, cells in by_tone.items():
            pen.fill(cells, faded(theme.TONES[tone], 0.8 if tone is Tone.WALL else 0.3))
        edges = [(self.transform.point(a), self.transform.point(b)) for a, b in _edges(grid)]
        pen.segments(edges, faded(theme.TEXT, 0.24), 1.2)
        hidden = self.terrain_underfoot()
        # Where marks share a cell, the last one with something to say is lettered.
        for mark in {mark.cell: mark for mark in marks if mark.icon or mark.label}.values():
            if mark.cell in hidden and not mark.label:
                continue
            cell_px = self.transform.scale
            if mark.label:
                texture = pen.lettering(mark.label, round(min(cell_px * 0.42, dp(theme.LARGE))))
            else:
                texture = pen.lettering(theme.glyph(mark.icon), round(cell_px * 0.58), theme.ICON_FONT)
            ink = (
                theme.BACKGROUND
                if mark.tone is Tone.WALL
                else theme.mixed(theme.TONES[mark.tone], theme.TEXT, 0.4)
            )
            pen.stamp(texture, self.transform.point(grid.centre(mark.cell)), ink)

    def _zone(self, zone: Zone) -> None:
        outline, colour = self.on_screen(zone.outline), self._colour_of(zone)
        if zone.filled:
            pen.fill([outline], faded(colour, 0.11))
        if zone.tone is Tone.PLAIN:
            pen.dashes(outline, faded(theme.TEXT, 0.28 if zone.extra else 0.6), 1.2, closed=True)
        elif self.scene.filmed and not zone.extra:  # a pale ring is lost on a sandy mat
            pen.stroke(outline, faded(theme.BACKGROUND, 0.55), 3.6, closed=True)
            pen.stroke(outline, colour, 1.4, closed=True)
        else:
            pen.stroke(outline, faded(colour, 0.4 if zone.extra else 0.7), 1.4, closed=True)

    def _colour_of(self, zone: Zone) -> Colour:
        return (
            theme.TONES[zone.tone] if zone.side is None else theme.side_colour(self.scene.palette, zone.side)
        )

    def _line(self, line: Line) -> None:
        points, colour = self.on_screen(line.points), theme.TONES[line.tone]
        draw = pen.dashes if line.tone in (Tone.WARNING, Tone.BAD) else pen.stroke
        if line.faint:
            draw(points, faded(colour, 0.5), 1)
            return
        draw(points, colour, 2.6)
        for end in (points[0], points[-1]):
            pen.dot(end, 3.5, colour)

    def _ghost(self, piece: Piece, ghost: Placed) -> None:
        outline = self.on_screen(ghost.outline())
        pen.fill([outline], faded(theme.side_colour(self.scene.palette, piece.side), 0.22))
        pen.dashes(outline, theme.TEXT, 2, closed=True)
        self._nose(ghost, faded(theme.TEXT, 0.7))

    def _pieces(self, screen: Rectangle) -> list[tuple[Piece, Rectangle]]:
        if not all(piece.name for piece in self.scene.pieces):
            return self._army(screen)
        return [(piece, self._piece(piece, piece.placed)) for piece in self.scene.pieces if piece.placed]

    def _army(self, screen: Rectangle) -> list[tuple[Piece, Rectangle]]:
        """Too many to name, so they are drawn a batch at a time, and not at all if they are out of sight."""
        scene, scale, bodies = self.scene, self.transform.scale, []
        batches: dict[tuple[Footprint, int, bool, bool], list[Pose]] = defaultdict(list)
        placed = [(piece, piece.placed) for piece in scene.pieces if piece.placed]
        least, margin = dp(3), dp(4)
        for (piece, at), centre in zip(placed, self.on_screen(p.pose.point for _, p in placed), strict=True):
            across = 2 * max(at.footprint.reach * scale, least) + margin
            box = Rectangle.centred(centre, across, across)
            if piece.name and scale * at.footprint.reach < least:
                bodies.append((piece, self._piece(piece, at)))
            elif box.overlaps(screen):
                pose = Pose(*centre, at.pose.heading + self.transform.turn)
                batches[at.footprint, piece.side, piece.active, piece.id in scene.unseen].append(pose)
                if piece.name and across > dp(LEAST_WITH_A_NOSE_DP):
                    self._nose(at, theme.side_colour(scene.palette, piece.side))
                bodies.append((piece, box))
        for (footprint, side, active, unseen), poses in batches.items():
            fill = 0.45 * (unseen or not scene.top_down)
            pen.footprints(footprint, poses, scale, theme.side_colour(scene.palette, side), fill=fill)
            if active:
                pen.footprints(footprint, poses, scale, theme.TEXT, fill=0, grown_dp=2)
        return bodies

    def _badges(self, bodies: list[tuple[Piece, Rectangle]]) -> None:
        places = defaultdict(list)
        for piece, body in bodies:
            if badge := self.scene.badges.get(piece.id):
                places[badge].append(Pose(*body.centre))
        for badge, poses in places.items():
            pen.footprints(Footprint(diameter=BADGE_DP), poses, dp(1), theme.TONES[badge.tone], fill=1)
            sign = pen.lettering(theme.glyph(badge.icon), dp(0.9 * BADGE_DP), theme.ICON_FONT)
            pen.stamps(sign, poses, theme.ON_ACCENT)

    def _piece(self, piece: Piece, placed: Placed) -> Rectangle:
        colour, least = theme.side_colour(self.scene.palette, piece.side), dp(6) / self.transform.scale
        outline = self.on_screen(placed.outline(max(least - placed.footprint.reach, 0)))
        if piece.active:
            halo = self.on_screen(placed.outline(dp(5) / self.transform.scale))
            pen.stroke(halo, faded(theme.TEXT, 0.9), 1.6, closed=True)
        if piece.id in self.scene.unseen or not self.scene.top_down:
            pen.fill([outline], faded(colour, 0.45))
        pen.stroke(outline, colour, 2, closed=True)
        self._nose(placed, colour)
        box = Rectangle.around(outline)
        return Rectangle.centred(box.centre, box.width + dp(8), box.height + dp(8))

    def _nose(self, placed: Placed, colour: Colour) -> None:
        """Which way it faces. A disc has no front to speak of."""
        if placed.footprint.length:
            front = self.transform.pose(placed.pose.ahead(placed.footprint.length / 2))
            corners = ((0, 8), (90, 5), (-90, 5))
            pen.fill(
                [[front.point.stepped(front.heading + turn, dp(size)) for turn, size in corners]], colour
            )

    def _handle(self, placed: Placed) -> Rectangle:
        centre = self.handle(placed)
        pen.dot(centre, 12, LABEL_BACKING)
        pen.stamp(pen.lettering(theme.glyph("rotate-right"), dp(17), theme.ICON_FONT), centre, theme.TEXT)
        return Rectangle.centred(centre, dp(24), dp(24))

    def _line_label(
        self, space: labels.LabelSpace, line: Line, bodies: list[tuple[Piece, Rectangle]]
    ) -> None:
        texture, colour = pen.lettering(line.label, dp(theme.LARGE)), theme.TONES[line.tone]
        size, points = (texture.width + dp(18), texture.height + dp(8)), self.on_screen(line.points)
        on_line = labels.along(points)
        # A line that its label would hide is pointed at.
        long_enough = points[0].distance_to(points[-1]) > 2 * size[1]
        box = space.claim(*size, on_line) if long_enough else None
        if box is None:
            ends = [Rectangle.centred(end, dp(2), dp(2)) for end in (points[0], points[-1])]
            pair = [body for piece, body in bodies if piece.id in (line.between or ())] or [
                body for _, body in bodies if any(map(body.overlaps, ends))
            ]
            start, end = (body.centre for body in (pair if len(pair) == 2 else ends))
            places = labels.off_line(on_line[0], start.bearing_to(end), *size)
            if (box := space.claim_with_leader(*size, places, on_line[0], pair)) is None:
                return
            self._leader(box.centre, on_line[0], colour)
        pen.pill(box, theme.BACKGROUND, edge=colour)
        pen.stamp(texture, box.centre, colour)
        self.line_labels.append((box, line))

    def _name_label(
        self, space: labels.LabelSpace, piece: Piece, body: Rectangle, crowd: Sequence[Rectangle]
    ) -> None:
        texture = pen.lettering(labels.shortened(piece.name), dp(theme.SMALL))
        size = texture.width + dp(16), texture.height + dp(6)
        if (box := space.claim(*size, labels.beside(body, *size, dp(3)))) is None:
            return
        colour = theme.side_colour(self.scene.palette, piece.side)
        surroundings = Rectangle.centred(box.centre, box.width + dp(24), box.height + dp(24))
        if not surroundings.overlaps(body) or any(map(surroundings.overlaps, crowd)):
            core = Rectangle.centred(body.centre, body.width / 3, body.height / 3)
            straight = Rectangle.centred(box.centre, box.width - box.height, 0).nearest(body.centre)
            self._leader(straight, core.nearest(straight), colour)
        pen.pill(box, colour if piece.active else LABEL_BACKING)
        pen.stamp(texture, box.centre, theme.ON_ACCENT if piece.active else colour)
        self.name_labels.append((box, piece))

    def _zone_label(self, space: labels.LabelSpace, zone: Zone, screen: Rectangle) -> None:
        texture = pen.lettering(zone.label, dp(theme.SMALL - 1 if zone.extra else theme.SMALL))
        size = max(texture.width + dp(10), texture.height + dp(3)), texture.height + dp(3)
        # Reach is numbered toward the top of the screen and range toward the bottom, so they never mix.
        toward = Point(screen.centre.x, screen.top if zone.tone is Tone.REACH else screen.bottom)
        corners = self.on_screen(zone.outline[:: len(zone.outline) // 48 + 1])
        strip = self.scene.grid and zone.filled
        inside = labels.along(self.on_screen(zone.outline[::2])) if strip else []
        if box := space.claim(*size, [*inside, *labels.on_ring(corners, toward)]):
            pen.pill(box, faded(theme.BACKGROUND, 0.75))
            pen.stamp(texture, box.centre, self._colour_of(zone))

    def _leader(self, label: Point, anchor: Point, colour: Colour) -> None:
        """Edged, so that it shows over any picture."""
        with self._leaders:
            pen.stroke((label, anchor), LABEL_BACKING, 3.5)
            pen.stroke((label, anchor), colour, 1.2)
            pen.dot(anchor, 2.5, colour)


@lru_cache(maxsize=8)
def _edges(grid: Grid) -> list[tuple[Point, Point]]:
    """Each once, or the edges that two cells share would be twice as bright."""
    edges = {}
    for cell in grid:
        corners = grid.corners(cell)
        for a, b in pairwise((*corners, corners[0])):
            edges[round(a.x + b.x, 3), round(a.y + b.y, 3)] = (a, b)
    return list(edges.values())
