"""Everything that the ruler shows, as plain values. A screen, a projector or a feed only reads it."""

from dataclasses import dataclass, field, replace

from companion.core.ruler.scene import scene_of
from companion.core.scene import Scene
from companion.games.view import Prop
from companion.geometry.pose import Degrees, Inches, Point, Transform
from companion.ruler import wording
from companion.ruler.focus import Finding, Task, Tool
from companion.ruler.grounds import VIRTUAL_EDGES, Ground, landmarks
from companion.ruler.measurements import Measurements

MARGIN: Inches = 1.5  # round the table's edges


@dataclass(frozen=True)
class RulerPresentation:
    """When the ruler answers only yes or no, this holds no distance, only the pieces' places."""

    scene: Scene = field(default_factory=Scene)
    extent: tuple[Point, ...] = ()  # what a view of the whole table takes in
    turn: Degrees = 0.0  # which squares the table's edges to a screen
    hint: str = ""  # what a tap would do
    findings: tuple[Finding, ...] = ()  # the one that matters most comes first
    pins: tuple[Finding, ...] = ()  # one for each of the table's
    draggable: frozenset[str] = frozenset()  # pieces
    to_undo: str = ""


def presentation_of(now: Measurements, ground: Ground, to_undo: str) -> RulerPresentation:
    board_from_table, edges = ground.board_from_table or Transform(), now.table.edges
    in_view = tuple(board_from_table.points(ground.tracked.snapshot.in_view))
    scene = replace(
        scene_of(now),
        top_down=ground.tracked.top_down if ground.board_from_table else None,
        board_from_table=board_from_table,
        in_view=in_view,
        filmed=not now.gauge.exact,
        surface=edges.corners() if edges and now.gauge.exact else (),
    )
    if ground.adrift:
        return _adrift(now, scene, in_view, to_undo)
    whole_picture = now.focus.task is Task.CORNERS
    return RulerPresentation(
        scene,
        (in_view or VIRTUAL_EDGES.corners()) if whole_picture or not edges else edges.corners(MARGIN),
        -((edges.centre.heading + 45) % 90 - 45) if edges else 0.0,
        wording.hint(now) if ground.board_from_table else "",
        wording.findings(now),
        tuple(wording.say_pin(now, pin) for pin in now.table.pins),
        _draggable(now),
        to_undo,
    )


def _adrift(now: Measurements, scene: Scene, in_view: tuple[Point, ...], to_undo: str) -> RulerPresentation:
    taps = now.focus.taps
    what = "corner of the table" if now.table.edges else "place"
    wanted = Prop("landmark", f"This {what.split()[0]}", "crosshairs", landmarks(now.table)[len(taps)])
    return RulerPresentation(
        replace(scene, props=(wanted,), badges={}),
        (*in_view, *landmarks(now.table)),
        hint=f"Tap where the ringed {what} really is{', to finish' if taps else ''}. Zoom in to be exact.",
        findings=(Finding("Lay the table again", "The anchors have moved since it was saved."),),
        to_undo=to_undo,
    )


def _draggable(now: Measurements) -> frozenset[str]:
    """Under a camera a drag is only a correction, so a finger that means to pan must not make one."""
    if now.gauge.exact:
        return frozenset(model.id for model in now.table.models)
    one = now.one
    fitting = (
        now.focus.tool is Tool.MODELS
        and one
        and any(m.marker == one.marker and m.base for m in now.table.marked)
    )
    return frozenset([one.id] if one and (one.unit or fitting) else [])
