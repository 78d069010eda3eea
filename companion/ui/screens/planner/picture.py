"""Two drawings of a plan: the whole of it from above, and one camera from the side."""

from collections.abc import Sequence
from typing import Any

import shapely
from kivy.metrics import dp

from companion.games.view import Tone
from companion.geometry.lengths import Units
from companion.geometry.pose import Point, Pose, Transform
from companion.match.colours import SIDE_COLOURS
from companion.planning import wording
from companion.planning.plan import Plan, PlannedCamera
from companion.planning.starts import longest_start, wanted_start
from companion.planning.wish import DeviceKind, Mount, PlayArea
from companion.tracking.camera_limit import CAMERA_LETTERS
from companion.ui import theme
from companion.ui.table import pen
from companion.ui.table.viewport import Rectangle
from companion.ui.widgets.drawing import Drawing

WOOD = theme.mixed(theme.SURFACE, theme.TONES[Tone.COVER], 0.55)
GROUND = theme.mixed(theme.BACKGROUND, theme.TONES[Tone.COVER], 0.1)
PLAY_AREA = theme.mixed(theme.BACKGROUND, theme.TONES[Tone.COVER], 0.32)
CAMERA_COLOURS = (theme.ACCENT, theme.GOLD, theme.CLOTH, theme.GRASS)
DEVICE_ICONS = {DeviceKind.WEBCAM: "webcam", DeviceKind.PHONE: "cellphone"}


class PlanDrawing(Drawing):
    def fitted(self, extent: Rectangle, box: Rectangle) -> Transform:
        scale = min(max(box.width, 1) / extent.width, max(box.height, 1) / extent.height)
        return Transform(
            box.centre.x - scale * extent.centre.x, box.centre.y - scale * extent.centre.y, 0, scale
        )

    def inset(self, side_dp: float, bottom_dp: float, top_dp: float) -> Rectangle:
        return Rectangle(
            self.x + dp(side_dp), self.y + dp(bottom_dp), self.right - dp(side_dp), self.top - dp(top_dp)
        )


class TopView(PlanDrawing):
    """`anchors` are the kit's numbers, in the plan's order. With no plan it shows the bare space."""

    def __init__(
        self, space: PlayArea, plan: Plan | None, anchors: Sequence[int], units: Units, **properties: Any
    ) -> None:
        super().__init__(**properties)
        self.space, self.plan, self.anchors, self.units = space, plan, anchors, units

    def paint(self) -> None:
        self.plate(self.bounds, theme.SURFACE)
        space, plan = self.space, self.plan
        words = (
            f"{'Room' if space.walled else 'Table'} from above, {wording.say_sides(*space.sides, self.units)}"
        )
        title = pen.lettering(words, dp(theme.SMALL))
        pen.stamp(title, Point(self.x + dp(14) + title.width / 2, self.top - dp(18)), theme.MUTED)
        ground = Rectangle.centred(Point(0, 0), *space.sides)
        extent = Rectangle.around([*ground.corners, *(c.place for c in (plan.cameras if plan else ()))])
        self._screen = self.fitted(extent, self.inset(22, 20, 44))
        outline = self._screen.points(ground.corners)
        pen.fill([outline], GROUND)
        pen.stroke(outline, theme.MUTED if space.walled else WOOD, 4 if space.walled else 2, closed=True)
        if not plan:
            return
        pen.fill([self._screen.points(plan.area.corners)], PLAY_AREA)
        for camera, colour in zip(plan.cameras, CAMERA_COLOURS, strict=False):
            self._view(camera, ground, colour)
        pen.stroke(self._screen.points(plan.area.corners), theme.TEXT, 1, closed=True)
        self._start(plan)
        self._anchors(plan)
        for number in range(len(plan.cameras)):
            self._camera(plan, number)

    def _view(self, camera: PlannedCamera, ground: Rectangle, colour: theme.Colour) -> None:
        seen = shapely.get_coordinates(camera.view().intersection(shapely.box(*ground)))
        outline = self._screen.points(Point(x, y) for x, y in seen.tolist())
        pen.fill([outline], theme.faded(colour, 0.11))
        pen.dashes(outline, theme.faded(colour, 0.85), 1.5)

    def _start(self, plan: Plan) -> None:
        """Two toys as far apart as they can start, along a line that no camera is drawn over."""
        area = plan.area
        marks = [point for camera in plan.cameras for point in (camera.place, camera.aim)]
        rows = [
            area.centre.y + share * area.width for share in (-0.2, 0.2, 0) if share or len(plan.cameras) == 1
        ]
        y = max(rows, key=lambda row: round(min(abs(row - mark.y) for mark in marks), 3))
        half = min(longest_start(area.length), wanted_start()[1]) / 2
        left, right = (self._screen.point(Point(area.centre.x + way * half, y)) for way in (-1, 1))
        if right.x - left.x < dp(60):
            return
        toy_dp = min(max(7 * self._screen.scale / dp(1), 16), 28)
        pen.stroke([left, right], theme.TEXT, 1)
        for side, (end, way) in enumerate(((left, -1), (right, 1))):
            pen.stroke([Point(end.x, end.y - dp(4)), Point(end.x, end.y + dp(4))], theme.TEXT, 1)
            at = Point(end.x + way * dp(toy_dp / 2 + 1), end.y)
            self.symbol("robot", at, toy_dp, theme.side_colour(SIDE_COLOURS, side))
        ink = theme.TEXT if wording.long_enough(plan) else theme.WARNING
        middle = Point((left.x + right.x) / 2, left.y)
        if all(abs(self._screen.point(camera.place).y - middle.y) > dp(18) for camera in plan.cameras):
            self.caption(wording.say_start(plan, self.units), middle, ink)  # else a camera would hide it

    def _anchors(self, plan: Plan) -> None:
        side = max(plan.anchor_size * self._screen.scale, dp(7))
        roomy = plan.area.length * self._screen.scale > dp(150 if len(plan.cameras) == 1 else 260)
        for marker, anchor in zip(self.anchors, plan.anchors, strict=False):
            at = self._screen.point(anchor.place)
            for size, colour in (
                (4 / 3 * side, theme.TEXT),
                (side, theme.BACKGROUND),
                (side / 3, theme.TEXT),
            ):
                pen.fill([Rectangle.centred(at, size, size).corners], colour)
            if not roomy:
                continue
            letters = "".join(CAMERA_LETTERS[each] for each in sorted(anchor.seen_by))
            label = pen.lettering(
                f"{marker} {letters}" if len(plan.cameras) > 1 else str(marker), dp(theme.SMALL)
            )
            # Beside it, since a camera on a shelf is drawn just beyond the area's edge.
            way = 1 if anchor.place.x <= plan.area.centre.x + 1 else -1
            pen.stamp(label, Point(at.x + way * (2 / 3 * side + dp(4) + label.width / 2), at.y), theme.TEXT)

    def _camera(self, plan: Plan, number: int) -> None:
        camera, colour = plan.cameras[number], CAMERA_COLOURS[number]
        at, aim = self._screen.points((camera.place, camera.aim))
        if round(camera.tilt):
            pen.stroke([at, aim], theme.faded(colour, 0.6), 1)
            for bearing in (45, 135):
                pen.stroke([aim.stepped(bearing, dp(7)), aim.stepped(bearing, -dp(7))], colour, 2)
        if camera.mount in (Mount.SHELF, Mount.CORNER):
            back = at.stepped(camera.bearing, -dp(5))
            pen.stroke([back.stepped(camera.bearing + 90, way * dp(22)) for way in (-1, 1)], WOOD, 7)
        pen.dot(at, 14, theme.BACKGROUND)
        pen.dot(at, 12, colour)
        if len(plan.cameras) == 1:
            self.symbol(DEVICE_ICONS[camera.device.kind], at, 17, theme.ON_ACCENT)
        else:
            pen.stamp(pen.lettering(CAMERA_LETTERS[number], dp(theme.BODY)), at, theme.ON_ACCENT)


class SideView(PlanDrawing):
    """Across the picture runs the way that the camera faces."""

    def __init__(self, plan: Plan, number: int, units: Units, **properties: Any) -> None:
        super().__init__(size_hint_y=None, height=dp(140), **properties)
        self.camera, self.colour, self.units = plan.cameras[number], CAMERA_COLOURS[number], units

    def paint(self) -> None:
        self.plate(self.bounds, theme.BACKGROUND)
        camera = self.camera
        ahead = Transform.carrying(Pose(*camera.place, camera.bearing), Pose(0, 0))
        reach = Rectangle.around(ahead.points(camera.part.corners))
        extent = Rectangle(min(reach.left, 0), 0, reach.right, camera.height)
        lens, foot, near, far = self.fitted(extent, self.inset(56, 16, 26)).points(
            (Point(0, camera.height), Point(0, 0), Point(reach.left, 0), Point(reach.right, 0))
        )
        pen.fill([[lens, near, far]], theme.faded(self.colour, 0.13))
        pen.stroke([near, lens, far], theme.faded(self.colour, 0.5), 1)
        pen.stroke([Point(self.x + dp(14), foot.y), Point(self.right - dp(14), foot.y)], WOOD, 3)
        self._mount(lens, foot, near)
        self._body(Pose(*lens, camera.tilt - 90))
        x = far.x + dp(14)
        pen.stroke([Point(x, foot.y), Point(x, lens.y)], theme.TEXT, 1)
        pen.segments([(Point(x - dp(5), y), Point(x + dp(5), y)) for y in (foot.y, lens.y)], theme.TEXT, 2)
        pen.dashes([Point(lens.x + dp(22), lens.y), Point(x, lens.y)], theme.EDGE, 1.5)
        self.caption(self.units.say_roughly(camera.height), Point(x, (foot.y + lens.y) / 2))

    def _mount(self, lens: Point, foot: Point, near: Point) -> None:
        x, y = lens
        match self.camera.mount:
            case Mount.OVERHEAD:
                top = y + dp(15)
                pen.stroke([Point(x - dp(40), top), Point(x + dp(40), top)], theme.EDGE, 4)
                pen.stroke([Point(x, top), lens], theme.MUTED, 3)
            case Mount.ARM:
                pole, top = min(near.x, x) - dp(14), y + dp(14)
                for start, end in (((pole, foot.y), (pole, top)), ((pole, top), (x, top)), ((x, top), lens)):
                    pen.stroke([Point(*start), Point(*end)], theme.MUTED, 3)
            case Mount.SHELF | Mount.CORNER:
                wall = x - dp(26)
                pen.stroke([Point(wall, foot.y), Point(wall, y + dp(12))], theme.EDGE, 4)
                pen.stroke([Point(wall, y - dp(12)), Point(x - dp(4), y - dp(12))], WOOD, 4)
            case Mount.TRIPOD:
                hub = Point(x, (foot.y + y) / 2)
                for end in (lens, *(Point(x + dp(spread), foot.y) for spread in (-16, 0, 16))):
                    pen.stroke([hub, end], theme.MUTED, 2)

    def _body(self, aim: Pose) -> None:
        place = Transform(aim.x, aim.y, aim.heading, dp(0.75)).points
        for outline, colour in (
            (((-11, -12), (5, -12), (5, 12), (-11, 12)), theme.TEXT),
            (((5, -5), (14, -9), (14, 9), (5, 5)), self.colour),
        ):
            corners = place(Point(*corner) for corner in outline)
            pen.fill([corners], colour)
            pen.stroke(corners, colour, 1.5, closed=True)
