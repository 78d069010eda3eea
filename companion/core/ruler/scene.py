"""What the ruler draws."""

from collections.abc import Iterator
from dataclasses import replace

from companion.core.scene import Badge, Scene
from companion.games.view import Line, Piece, Prop, Tone, Zone
from companion.geometry.arcs import Arc
from companion.geometry.footprint import Footprint, Placed
from companion.geometry.pose import Inches, Point, Pose
from companion.geometry.scenery import Scenery
from companion.match.colours import SIDE_COLOURS
from companion.ruler import wording
from companion.ruler.figures import Figure, Group
from companion.ruler.focus import Tool
from companion.ruler.gauge import Verdict
from companion.ruler.measurements import Measurements
from companion.ruler.ranges import Range, ring_outlines
from companion.storage.ruler_file import MAX_SIDES

POINT_RING: Inches = 0.35
ROOM_TO_MOVE: Inches = 2.0  # round a move's limit, in its close-up

GONE = Badge("help", Tone.WARNING)
UNSNAPPED = Badge("tilde", Tone.PLAIN)
CLOSE_CALL = Badge("approximately-equal", Tone.WALL)
STRAGGLER = Badge("link-variant-off", Tone.WARNING)
TOO_FAR = Badge("exclamation-thick", Tone.WARNING)
OUT_OF_ZONE = Badge("exclamation-thick", Tone.WARNING)
WHOLLY_WITHIN = Badge("check-bold", Tone.GOOD)
PARTLY_WITHIN = Badge("circle-half-full", Tone.GOOD)


def scene_of(now: Measurements) -> Scene:
    """What to draw, apart from the camera's picture."""
    picked = {figure.id for group in now.picked for figure in group.members}
    points = [group.members[0].placed.pose.point for group in now.picked if not group.members[0].id]
    spots = [*points, *now.focus.taps]
    limits = list(_move_limits(now))
    return Scene(
        pieces=tuple(_pieces(now, picked)),
        badges=_badges(now),
        unseen=frozenset(figure.id for figure in now.figures if figure.stale),
        props=tuple(_objectives(now)),
        zones=(
            *_landmarks(now),
            *_rings(now),
            *limits,
            *(
                Zone(Placed(Footprint(), Pose(*spot)).outline(POINT_RING), Tone.GOOD, filled=True)
                for spot in spots
            ),
        ),
        lines=(*_ranges(now), *_paths(now), *(Line((at, at.stepped(0, 0.01)), Tone.GOOD) for at in spots)),
        scenery=tuple(_scenery(now)),
        handle_on=_handle_on(now),
        close_up=_close_up(limits),
    )


def _pieces(now: Measurements, picked: set[str]) -> Iterator[Piece]:
    """A name on each of an army's models would hide the table, so a unit has one, when it matters."""
    named = {group.members[0].id for group in now.picked}
    if now.focus.tool is Tool.MODELS or len(now.figures.units) <= MAX_SIDES:
        in_hand = {group.members[0].unit for group in now.picked}
        named |= {unit.members[0].id for key, unit in now.figures.units.items() if key not in in_hand}
    for each in now.figures:
        if each.unit or each.marker is not None:
            name = each.name if each.id in named or not (each.unit or each.objective) else ""
            spare_colour = MAX_SIDES + (each.marker or 0) % (len(SIDE_COLOURS) - MAX_SIDES)
            side = spare_colour if each.side is None else each.side
            active = each.id in picked or (bool(each.unit) and each.unit == now.focus.unit)
            yield Piece(each.id, name, side, each.placed, 1, 1, active=active)


def _badges(now: Measurements) -> dict[str, Badge]:
    """Each model has one at most. The later ones here matter more."""
    in_hand = {figure.id for group in now.picked for figure in group.members}
    unsnapped = (model.id for model in now.table.models if not model.snapped)
    badges = {key: UNSNAPPED for key in unsnapped if key in in_hand or now.focus.tool is Tool.MODELS}
    badges |= {key: STRAGGLER if sure is Verdict.YES else CLOSE_CALL for key, sure in now.stragglers.items()}
    badges |= {figure.id: OUT_OF_ZONE for figure in now.out_of_zone}
    for key, move in now.moves.items():
        if (verdict := now.move_verdict(move)) in (Verdict.NO, Verdict.CLOSE):
            badges[key] = TOO_FAR if verdict is Verdict.NO else CLOSE_CALL
    for each in now.within or ():
        surely = WHOLLY_WITHIN if each.wholly is Verdict.YES else PARTLY_WITHIN
        badges[each.figure.id] = CLOSE_CALL if each.partly is Verdict.CLOSE else surely
    return badges | {figure.id: GONE for figure in now.missing}


def _scenery(now: Measurements) -> Iterator[Scenery]:
    """Named only where it is the matter in hand."""
    in_the_way = now.sight.example.behind if now.sight else ""
    for each in now.table.scenery:
        yield each if now.focus.tool is Tool.TABLE or each.name == in_the_way else replace(each, name="")


def _objectives(now: Measurements) -> Iterator[Prop]:
    for control in now.controls:
        figure, holder = control.objective, control.holder
        held = wording.say_holder(control) if holder is None else SIDE_COLOURS[holder].name
        name = ": ".join(filter(None, (figure.name.removeprefix("Objective "), held)))
        yield Prop(figure.id, name, "flag-variant", figure.placed.pose.point)


def _landmarks(now: Measurements) -> Iterator[Zone]:
    if now.table.edges and not now.gauge.exact:
        yield Zone(now.table.edges.corners(), Tone.WALL, extra=True, landmark=True)
    for side, outline in enumerate(now.deployment_zones):
        yield Zone(
            outline, Tone.GOOD, f"{SIDE_COLOURS[side].name} zone", filled=True, landmark=True, side=side
        )
    for control in () if now.secret else now.controls:
        outline, held = control.objective.placed.outline(now.preset.control_range), control.holder is not None
        yield Zone(outline, Tone.COVER, filled=held, landmark=True, side=control.holder)


def _rings(now: Measurements) -> Iterator[Zone]:
    for pin in now.table.pins:
        if pin.to is None and not (now.secret and pin.distance) and (group := now.figures.group(pin.start)):
            yield from _ring(now, group, pin.distance, pin.arc, group.members[0].side)
    if now.focus.tool is Tool.RANGE and now.picked and (now.distance or now.focus.arc):
        yield from _ring(now, now.picked[0], now.distance, now.focus.arc, None)


def _ring(
    now: Measurements, group: Group, distance: Inches | None, arc: Arc | None, side: int | None
) -> list[Zone]:
    label = wording.say_distance(now, distance)
    convex = len(group.standing) == 1 and (arc is None or arc.width <= 180)
    return [
        Zone(outline, Tone.GOOD, "" if index else label, filled=convex and bool(arc), side=side)
        for index, outline in enumerate(ring_outlines(group.standing, distance, arc))
    ]


def _move_limits(now: Measurements) -> Iterator[Zone]:
    """The rings round where a unit's models began are drawn as one. A model that is picked has its own."""
    if now.focus.tool is not Tool.MOVE or now.secret or not now.picked:
        return
    if (limit := now.move_limit(now.picked[0].members[0])) is None:
        return
    starts = _starts(now)
    if len(starts) > 1:
        yield from (
            Zone(each.placed.outline(), Tone.REACH, extra=True) for each in starts if each.id in now.moves
        )
        own = (each for each in starts if now.one and each.id == now.one.id)
        yield from (Zone(each.placed.outline(limit), Tone.REACH, extra=True) for each in own)
    for index, outline in enumerate(ring_outlines(starts, limit, None)):
        yield Zone(outline, Tone.REACH, "" if index else wording.say_distance(now, limit))


def _starts(now: Measurements) -> tuple[Figure, ...]:
    """The figures that are moving, as they stood."""
    members = now.figures.units[now.unit.id].members if now.unit else now.picked[0].members
    began = {
        key: replace(now.figures.by_id[key].placed.pose, x=m.way[0].x, y=m.way[0].y)
        for key, m in now.moves.items()
    }
    began |= {model.id: model.start for model in now.table.models if model.start}
    return tuple(
        replace(each, placed=replace(each.placed, pose=began[each.id])) if each.id in began else each
        for each in members
    )


def _close_up(limits: list[Zone]) -> tuple[Point, ...]:
    if not limits:
        return ()
    xs, ys = zip(*(corner for zone in limits if not zone.extra for corner in zone.outline), strict=True)
    across, up = (
        (min(xs) - ROOM_TO_MOVE, max(xs) + ROOM_TO_MOVE),
        (min(ys) - ROOM_TO_MOVE, max(ys) + ROOM_TO_MOVE),
    )
    return tuple(Point(x, y) for x in across for y in up)


def _ranges(now: Measurements) -> Iterator[Line]:
    def line(measured: Range, tone: Tone) -> Line:
        label = "" if now.secret else wording.say_gap(now, measured.gap)
        return Line(measured.start.placed.nearest_points(measured.end.placed), tone, label)

    if now.range:
        yield line(now.range, Tone.GOOD)
    for each in now.sight.example.lines if now.sight else ():
        yield Line((each.start, each.end), Tone.GOOD if each.clear else Tone.BAD, faint=True)
    pinned = () if now.secret else filter(None, map(now.pinned_range, now.table.pins))
    yield from (line(each, Tone.PLAIN) for each in pinned if each != now.range)


def _paths(now: Measurements) -> Iterator[Line]:
    """Of a unit's paths, only the picked model's has a label, and the longest if that is too long."""
    by_length = sorted(now.moves.values(), key=lambda move: move.inches)
    longest = {now.figures.by_id[move.figure].unit: move.figure for move in by_length}
    for key, move in now.moves.items():
        figure, too_far = now.figures.by_id[key], now.move_verdict(move) is Verdict.NO
        singled_out = not figure.unit or len(now.moves) == 1 or figure == now.one
        labelled = not now.secret and (singled_out or (too_far and longest[figure.unit] == key))
        label = wording.say_move(now, move) if labelled else ""
        yield Line(move.way, Tone.BAD if too_far else Tone.REACH, label, faint=not (singled_out or too_far))


def _handle_on(now: Measurements) -> str | None:
    """Only where facing matters, and where a finger has the say in it."""
    if len(now.picked) != 1 or not now.picked[0].standing:
        return None
    first = now.picked[0].standing[0]
    if first.unit:
        return first.id if now.focus.arc or (now.one and first.placed.footprint.length) else None
    fitting = now.focus.tool is Tool.MODELS and first.placed.footprint.length
    return (
        first.id if fitting and any(m.marker == first.marker and m.base for m in now.table.marked) else None
    )
