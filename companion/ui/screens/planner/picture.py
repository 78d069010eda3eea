"""Two drawings of a plan: the mount from the side, and from above what the camera will see."""

from typing import Any

import shapely
from kivy.metrics import dp

from companion.games.view import Tone
from companion.geometry.lengths import Units
from companion.geometry.pose import Point, Pose, Transform
from companion.match.colours import SIDE_COLOURS
from companion.printing.planner import Mount, Plan
from companion.ui import theme
from companion.ui.table import pen
from companion.ui.table.viewport import Rectangle
from companion.ui.widgets.drawing import Drawing, corners_of

WOOD = theme.mixed(theme.SURFACE, theme.TONES[Tone.COVER], 0.55)
BEAM = theme.faded(theme.ACCENT, 0.13)
SHOWN_BEYOND = 1.3  # a slanting camera sees a long way; only this much more than the space is drawn


class PlanDrawing(Drawing):
    title = ""

    def __init__(self, plan: Plan, units: Units, **properties: Any) -> None:
        super().__init__(**properties)
        self.plan, self.units = plan, units

    def backdrop(self, extent: Rectangle, margin_dp: tuple[float, float]) -> Transform:
        """Draws the card and its title, and gives the transform that fits an extent under them."""
        self.plate(self.bounds, theme.SURFACE)
        title = pen.lettering(self.title, dp(theme.SMALL))
        pen.stamp(title, Point(self.x + dp(14) + title.width / 2, self.top - dp(18)), theme.MUTED)
        room = (max(side - dp(margin), 1) for side, margin in zip(self.size, margin_dp, strict=True))
        scale = min(side / span for side, span in zip(room, (extent.width, extent.height), strict=True))
        x, y = self.bounds.centre
        return Transform(x - scale * extent.centre.x, y - dp(6) - scale * extent.centre.y, 0, scale)


class SideView(PlanDrawing):
    """Across the picture runs the table's depth, away from the camera."""

    title = "From the side"

    def paint(self) -> None:
        plan, half = self.plan, self.plan.wish.depth / 2
        back, height = min(plan.camera.y, -half), plan.camera_height
        transform = self.backdrop(Rectangle(back, 0, half, height), (130, 110))
        near, far, lens = (
            transform.point(Point(*p)) for p in ((-half, 0), (half, 0), (plan.camera.y, height))
        )
        reach = [min(max(edge.y, -half * SHOWN_BEYOND), half * SHOWN_BEYOND) for edge in plan.view[1:3]]
        beam = [lens, *(transform.point(Point(y, 0)) for y in reach)]
        pen.fill([beam], BEAM)
        pen.stroke([beam[1], lens, beam[2]], theme.faded(theme.ACCENT, 0.5), 1)
        floor = near.y - dp(30)
        for x in (near.x + dp(10), far.x - dp(10)):
            pen.stroke([Point(x, near.y - dp(4)), Point(x, floor)], WOOD, 5)
        pen.fill([corners_of(Rectangle(near.x - dp(4), near.y - dp(7), far.x + dp(4), near.y))], WOOD)
        toy_dp = min(max(plan.wish.toy_height * transform.scale / dp(1), 20), 44)
        for side, share in enumerate((-0.5, 0.5)):
            x = transform.point(Point(share * plan.depth / 2, 0)).x
            self.symbol(
                "robot", Point(x, near.y + dp(toy_dp * 0.42)), toy_dp, theme.side_colour(SIDE_COLOURS, side)
            )
        self._mount(lens, near, floor)
        self._camera(Pose(*lens, plan.tilt - 90))
        x = max(far.x, beam[2].x) + dp(14)
        pen.stroke([Point(x, near.y), Point(x, lens.y)], theme.TEXT, 1)
        pen.segments([(Point(x - dp(5), y), Point(x + dp(5), y)) for y in (near.y, lens.y)], theme.TEXT, 2)
        pen.dashes([Point(lens.x + dp(22), lens.y), Point(x, lens.y)], theme.EDGE, 1.5)
        self.caption(self.units.say(height), Point(x, (near.y + lens.y) / 2), points=theme.BODY)

    def _mount(self, lens: Point, near: Point, floor: float) -> None:
        x, y = lens
        match self.plan.wish.mount:
            case Mount.OVERHEAD:
                pole, top = near.x - dp(12), y + dp(16)
                pen.stroke([Point(pole, near.y - dp(14)), Point(pole, top)], theme.MUTED, 4)
                pen.stroke([Point(pole, top), Point(x, top)], theme.MUTED, 4)
                pen.stroke([Point(x, top), lens], theme.MUTED, 4)
                pen.stroke(
                    [Point(pole, near.y - dp(12)), Point(near.x + dp(4), near.y - dp(12))], theme.MUTED, 4
                )
            case Mount.SHELF:
                wall = x - dp(38)
                pen.stroke([Point(wall, floor), Point(wall, y + dp(10))], theme.EDGE, 6)
                pen.stroke([Point(wall, y - dp(15)), Point(x - dp(2), y - dp(15))], WOOD, 6)
                pen.stroke([Point(wall, y - dp(40)), Point(x - dp(14), y - dp(16))], WOOD, 3)
            case Mount.TRIPOD:
                hub = Point(x, floor + (y - floor) * 0.45)
                for end in (lens, *(Point(x + dp(spread), floor) for spread in (-28, 0, 28))):
                    pen.stroke([hub, end], theme.MUTED, 3)

    def _camera(self, aim: Pose) -> None:
        place = Transform(aim.x, aim.y, aim.heading, dp(1)).point
        for outline, colour in (
            (((-11, -12), (5, -12), (5, 12), (-11, 12)), theme.TEXT),
            (((5, -5), (14, -9), (14, 9), (5, 5)), theme.ACCENT),
        ):
            corners = [place(Point(*corner)) for corner in outline]
            pen.fill([corners], colour)
            pen.stroke(corners, colour, 1.5, closed=True)


class TopView(PlanDrawing):
    title = "From above"

    def paint(self) -> None:
        plan, wish, origin = self.plan, self.plan.wish, Point(0, 0)
        shown = Rectangle.centred(origin, wish.width * SHOWN_BEYOND, wish.depth * SHOWN_BEYOND)
        transform = self.backdrop(Rectangle.around([*corners_of(shown), plan.camera]), (24, 56))

        def on_screen(points: list[Point]) -> list[Point]:
            return [transform.point(point) for point in points]

        seen = shapely.get_coordinates(shapely.Polygon(plan.view).intersection(shapely.box(*shown)))
        view = on_screen([Point(x, y) for x, y in seen.tolist()])
        pen.fill([view], BEAM)
        pen.fill([on_screen(corners_of(Rectangle.centred(origin, wish.width, wish.depth)))], WOOD)
        pen.dashes(view, theme.ACCENT, 1.5)
        area = Rectangle.around(on_screen(corners_of(Rectangle.centred(origin, plan.width, plan.depth))))
        pen.stroke(corners_of(area), theme.TEXT if plan.fits else theme.WARNING, 1.5, closed=True)
        side = min(max(plan.anchor_size * transform.scale, dp(7)), area.height / 5)
        for x in (area.left + side, area.centre.x, area.right - side):
            for y in (area.bottom + side, area.top - side):
                for size, colour in ((1.3 * side, theme.TEXT), (0.9 * side, theme.BACKGROUND)):
                    pen.fill([corners_of(Rectangle.centred(Point(x, y), size, size))], colour)
        camera = transform.point(plan.camera)
        pen.dot(camera, 13, theme.BACKGROUND)
        self.symbol("webcam", camera, 18, theme.ACCENT)
        words = f"{self.units.say(plan.width)} × {self.units.say(plan.depth)}"
        top = transform.point(Point(0, wish.depth / 2)).y + dp(15)
        self.caption(words, Point(area.centre.x, top), theme.TEXT if plan.fits else theme.WARNING)
