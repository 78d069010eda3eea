"""The ruler while it is open. Whatever it will not do raises Refused, in words for the player."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from companion.core.marker_size import kit_marker_size
from companion.core.player_files import PlayerFiles
from companion.core.ruler.history import RulerHistory
from companion.core.ruler.presentation import RulerPresentation, presentation_of
from companion.core.ruler.presets import Presets, SavedPreset
from companion.core.stored_file import StoredFile
from companion.games.referee import Refused
from companion.geometry.kit import SCENERY_MARKERS
from companion.geometry.pose import Inches, Point, Pose, Transform
from companion.geometry.table import Table, Toy
from companion.match.scenery_markers import RestingMarker, all_following, markers_at_rest, with_markers
from companion.ruler import edits, placing, taps, wording
from companion.ruler.figures import Figures, unmarked_figures
from companion.ruler.focus import Focus, Tool
from companion.ruler.grounds import FilmedGround, Ground, VirtualGround, practice_table
from companion.ruler.marked import MarkedFigures, marked_id, with_small_markers
from companion.ruler.measurements import Measurements
from companion.setup.enrolment import with_spares
from companion.storage.preset_file import Preset, usual_preset
from companion.storage.ruler_file import Model, Pin, RulerTable, load_ruler_table, save_ruler_table
from companion.tracking.output import TrackerOutput

Look = Callable[[Table], TrackerOutput]  # through the camera, for that table's markers


class _Watched(NamedTuple):
    made_from: object
    table: Table  # for the tracker
    toys: list[Toy]  # those of its toys that are figures, and not scenery


class Ruler:
    """If there is no camera to `look` through, it uses the virtual table, which has a file of its own."""

    def __init__(self, files: PlayerFiles, look: Look | None) -> None:
        self._files, self._look = files, look
        path, empty = files.folder.ruler_table(virtual=not look), RulerTable() if look else practice_table()
        self.history = RulerHistory(StoredFile(path, load_ruler_table, save_ruler_table, empty))
        self.presets, self.marked = Presets(files), MarkedFigures()
        self.ground: Ground = FilmedGround() if look else VirtualGround()
        self.focus = Focus()
        self._held: tuple[str, Pose] | None = None  # by a finger
        self._watched = _Watched(None, Table(), [])
        self._seen: object = None
        self.presentation = RulerPresentation()
        self._publish()

    @property
    def table(self) -> RulerTable:
        return self.history.table

    @property
    def preset(self) -> Preset:
        return self.table.preset or usual_preset(self._files.settings.units)

    @property
    def scenery_markers(self) -> dict[int, RestingMarker]:
        laid = None if self.ground.adrift else self.ground.board_from_table
        free = set(SCENERY_MARKERS) - self._files.table.markers
        return markers_at_rest(self.ground.tracked.snapshot, laid, free) if laid else {}

    def tick(self, now_s: float) -> None:
        ground = self.ground
        read_again = self.history.was_read_again()
        if isinstance(ground, FilmedGround) and self._look:
            if read_again:
                ground.start_afresh()
            before = ground.tracked.snapshot
            ground.see(self._look(self._table_to_watch()), self.table, now_s)
            if ground.tracked.snapshot is not before:
                self.marked.see(ground.tracked.snapshot, self._watched.toys)
                self._keep(
                    replace(self.table, scenery=all_following(self.table.scenery, self.scenery_markers))
                )
        if self._seen != self._what_is_seen():
            self._publish()

    def tap(self, point: Point, reach: Inches = 0.0, wobble: Inches = 0.0) -> None:
        """See `taps.Tap` for `reach` and `wobble`."""
        if isinstance(self.ground, FilmedGround) and self.ground.adrift:
            self._tap_landmark(self.ground, point, wobble)
            return
        outcome = taps.tapped(self.now, self.ground, taps.Tap(point, reach, wobble))
        self.focus = outcome.focus
        self.change(outcome.said, outcome.table or self.table)
        if outcome.refusal:
            raise Refused(outcome.refusal)

    def drag(self, figure: str, to: Pose) -> None:
        """Nothing is kept until it is dropped."""
        if figure in self.presentation.draggable or figure == self.presentation.scene.handle_on:
            self._held = figure, to
            self._publish()

    def drop(self) -> None:
        held, self._held = self._held, None
        try:
            if held and held[0] in self.now.figures.by_id:
                self.change(
                    f"Moved {self.now.figures.by_id[held[0]].name}", self._dragged(*held, set_down=True)
                )
        finally:
            self._publish()

    def attend(self, focus: Focus) -> None:
        """Changes to another tool, distance or arc."""
        self.focus = focus
        self._publish()

    def ask(self, distance: Inches | None) -> None:
        """A yes or no stays as given. If it followed a moving model, players could measure with it."""
        if not self.preset.yes_or_no:
            self.attend(replace(self.focus, distance=distance))
        elif distance and self.now.range:
            answers = dict.fromkeys((wording.answer(self.now, distance), *self.focus.answers))
            self.attend(replace(self.focus, answers=tuple(answers)))

    def change(self, said: str, table: RulerTable, undo_the_rest: Callable[[], object] | None = None) -> None:
        """One step of undo. `ruler.edits` makes new tables."""
        self.history.change(said, self._with_anchors(table) if table != self.table else table, undo_the_rest)
        self._publish()

    def pin(self) -> None:
        """The range, ring or arc in hand."""
        focus, now = self.focus, self.now
        if not (now.range or (now.picked and (now.distance or focus.arc))):
            raise Refused("Pick two things, or one and a distance, to pin.")
        pin = (
            Pin(focus.ends[0], focus.ends[1])
            if now.range
            else Pin(focus.ends[0], None, now.distance, focus.arc)
        )
        table = edits.with_pin(self.table, pin)
        self.focus = focus.picking() if now.range else focus.picking(focus.ends[0])
        self.change("Pinned it", table)

    def limit_move(self, limit: Inches | None) -> None:
        if unit := self.now.unit:
            self.change("Set a limit", edits.with_unit_changed(self.table, unit.id, move=limit))
        elif (one := self.now.one) and one.marker is not None:
            self.change("Set a limit", edits.with_marked_changed(self.table, one.marker, move=limit))

    def end_moves(self) -> None:
        """Ends the moves of what is picked, or of everything if nothing is. The next start from here."""
        unit, one, trails = self.now.unit, self.now.one, dict(self.marked.trails)
        markers = [
            each.marker for each in self.now.figures if not self.focus.ends or (each == one and not unit)
        ]
        self.marked.start_again([marker for marker in markers if marker is not None])
        ending = (m for m in self.table.models if not self.focus.ends or (unit and m.unit == unit.id))
        table = edits.with_models_changed(self.table, (replace(model, start=None) for model in ending))
        self.focus, restarted = self.focus.picking(), trails != self.marked.trails
        self.change("Ended the move", table, partial(self.marked.go_back_to, trails) if restarted else None)

    def take_off(self, marker: int) -> None:
        """The camera cannot tell a marked casualty from a marker that is only hidden, so the players say."""
        name = self.now.figures.by_id[marked_id(marker)].name
        self.marked.taken_off.add(marker)
        self.change(f"Removed {name}", self.table, partial(self.marked.taken_off.discard, marker))

    def note_printed(self, sizes: Mapping[int, Inches]) -> None:
        """Of small markers. It is no step of undo, since the paper stays printed."""
        printed = replace(self.table, small_markers={**self.table.small_markers, **sizes})
        self.history.follow(self._with_anchors(printed))
        self._publish()

    def clear(self, *, all_of_it: bool) -> None:
        table, ground = edits.cleared(self.table, all_of_it=all_of_it), self.ground
        self.focus = self.focus.with_tool(self.focus.tool)
        if isinstance(ground, VirtualGround):
            self.change("Cleared the table", replace(table, edges=self.table.edges))
        elif ground.adrift:
            ground.start_afresh()
            self.change("Cleared the table", replace(table, anchors={}), ground.start_afresh)
        else:
            self.change("Cleared the table", table)

    def change_preset(self, **changes: Any) -> None:
        self.use_preset(replace(self.preset, **changes), "Changed the preset")

    def use_preset(self, preset: Preset | None, said: str = "Changed to another preset") -> None:
        self.focus = self.focus.picking(*self.focus.ends)
        self.change(said, replace(self.table, preset=preset))

    def keep_preset(self, preset: Preset) -> None:
        """Saves a preset and puts it in use. Raises FileProblem."""
        self.change(f"Saved {preset.name}", replace(self.table, preset=preset), self.presets.keep(preset))

    def delete_preset(self, saved: SavedPreset) -> None:
        """The table keeps its own copy. Raises FileProblem."""
        self.change(f"Deleted {saved.name}", self.table, self.presets.delete(saved))

    def undo(self) -> None:
        """Raises FileProblem."""
        try:
            if self.focus.taps:
                self.focus = replace(self.focus, taps=self.focus.taps[:-1])
            elif self.history.to_undo:
                self.focus = replace(self.focus, answers=())
                self.history.undo()
                self._keep(self.table)
        finally:
            self._keep_the_secret()
            self._publish()

    def _keep_the_secret(self) -> None:
        """A stray undo of yes or no only must not give away the gap that is in question."""
        if self.now.secret and not self.preset.yes_or_no:
            self.focus = self.focus.picking()

    def _tap_landmark(self, ground: FilmedGround, point: Point, wobble: Inches) -> None:
        if not self.focus.taps:
            self.attend(replace(self.focus, taps=(point,)))
            return
        first = self.focus.taps[0]
        self.attend(replace(self.focus, taps=()))
        table = self.table if ground.lay(self.table, (first, point)) else edits.less_sure(self.table, wobble)
        self.change("Laid the table again", replace(table, anchors={}), ground.start_afresh)

    def _dragged(self, key: str, to: Pose, *, set_down: bool) -> RulerTable:
        table, laid = self.table, self.ground.board_from_table or Transform()
        marker = self.now.figures.by_id[key].marker
        if marker is not None and (at := self.marked.marker_pose(marker, laid)):
            return edits.with_marked_changed(
                table, marker, offset=Transform(at.x, at.y, at.heading).inverse().pose(to)
            )
        if (held := next((model for model in table.models if model.id == key), None)) is None:
            return table
        together = [
            m for m in table.models if m == held or (m.unit == held.unit and m.unit in self.focus.ends)
        ]
        models: list[Model] = placing.dragged(together, held, to)
        if set_down and to.point != held.pose.point:
            models = [self.ground.set_down(model, model.pose.point, table) for model in models]
        return (placing.moved if self.focus.tool is Tool.MOVE else edits.with_models_changed)(table, models)

    def _with_anchors(self, table: RulerTable) -> RulerTable:
        return edits.with_anchors(table, self.ground.anchors)

    def _keep(self, table: RulerTable) -> None:
        """Saves with no step of undo. An empty table is not saved just for its anchors."""
        if not self.history.file.is_empty and (table := self._with_anchors(table)) != self.table:
            self.history.follow(table)

    def _table_to_watch(self) -> Table:
        own, size = self._files.table, kit_marker_size(self._files)
        if (wanted := (own, size, self.table.small_markers)) != self._watched.made_from:
            table = with_small_markers(with_spares(own, size), own, self.table.small_markers)
            self._watched = _Watched(wanted, with_markers(table, size), list(table.toys))
        return self._watched.table

    def _what_is_seen(self) -> object:
        ground = self.ground
        return ground.tracked, ground.stale, ground.board_from_table, ground.adrift, self.table, self.preset

    def _publish(self) -> None:
        ground, preset = self.ground, self.preset
        ground.follow(self.table)
        held = self._held if self._held and self._held[0] in self.now.figures.by_id else None
        table = self._dragged(*held, set_down=False) if held else self.table
        laid = ground.board_from_table or Transform()
        marked = list(self.marked.figures(table, laid)) if ground.board_from_table else []
        unmarked = unmarked_figures(table, preset.objective_size, ground.stale, laid.inverse())
        figures = Figures([*unmarked, *marked], laid.inverse())
        self.focus = self.focus.among(figures)
        if ground.adrift and self.focus.task:  # the corners so far are not taps on landmarks
            self.focus = self.focus.with_tool(self.focus.tool)
        moves = {each.id: move for each in marked if (move := self.marked.move_of(each, table, laid))}
        self.now: Measurements = Measurements(table, preset, self.focus, figures, ground.gauge, moves)
        to_undo = "Tapped a corner" if self.focus.taps else self.history.to_undo
        self.presentation, self._seen = presentation_of(self.now, ground, to_undo), self._what_is_seen()
