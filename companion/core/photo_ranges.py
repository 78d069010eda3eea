"""The ranges in one photo, with no set-up. Nothing of it is stored."""

from dataclasses import dataclass
from pathlib import Path

from companion.core.core import Core
from companion.core.marker_size import kit_marker_size
from companion.core.scene import Scene
from companion.games.view import Line, Piece, Tone
from companion.geometry.figures import MeasuredFigure, figures_in, neighbours
from companion.geometry.gaps import Gap, measure_gap
from companion.geometry.lengths import Units
from companion.geometry.pose import Point
from companion.setup.enrolment import with_spares
from companion.tracking.advice import listed
from companion.tracking.frames import Frame
from companion.tracking.output import TrackerOutput, Watcher
from companion.tracking.sources.photos import read_photo

EVERY_PAIR_UP_TO = 6  # toys; with more, only neighbours are listed
MOST_LISTED, MOST_DRAWN = 30, 8
MARGIN_SHARE = 0.06
NO_TOY = "The anchors are there, but no toy’s marker is. Put one on or beside each toy, facing up."
ONE_TOY = "Only one toy’s marker is in the photo, and a range takes two."
STOPPED = "Measuring stopped unexpectedly. Try again, or with a smaller photo."
_OTHER_SIZES = "If your kit was printed at other sizes, give them in Set up, under Kit."
_NOT_THE_KIT = (
    "The photo has markers, but not the kit’s anchors. Set up prints them: lay them round the toys."
)
# In place of advice that was worded for a webcam, or for someone who has typed a table file.
FOR_A_PHOTO = {
    "blur": "Some markers are blurred. Hold still, tap the table to focus on it, and take another.",
    "tiny": "Some markers are very small in the photo. Stand nearer, or send it at its full size.",
    "other_markers": _NOT_THE_KIT,
    "wrong_dictionary": _NOT_THE_KIT,
    "sizes_disagree": f"The toys’ markers or the anchors are not the size that was assumed. {_OTHER_SIZES}",
    "wrong_size": f"A marker that is not the size that was assumed is left out. {_OTHER_SIZES}",
}


@dataclass(frozen=True)
class PhotoRange:
    a: MeasuredFigure
    b: MeasuredFigure
    gap: Gap


class _PhotoInMemory:
    """A source of one frame, which is decoded by whichever thread watches it."""

    live = False

    def __init__(self, path: Path, data: bytes) -> None:
        self.name, self._data = path.name, data
        self.given = False

    def read(self) -> Frame | None:
        if self.given:
            return None
        frame = read_photo(Path(self.name), self._data)
        self.given = True
        return frame

    def close(self) -> None:
        """It holds nothing open."""


class PhotoRanges:
    """It is measured in the background. `poll` until it is `done`."""

    def __init__(self, core: Core, path: Path, data: bytes) -> None:
        self._table, self._marker_size = core.table, kit_marker_size(core)
        self._sought = with_spares(self._table, self._marker_size)
        self._source = _PhotoInMemory(path, data)
        self._watcher: Watcher | None = core.watch(self._source, self._sought)
        self.tracked = TrackerOutput()
        self.figures: dict[str, MeasuredFigure] = {}

    @property
    def done(self) -> bool:
        return self._watcher is None

    @property
    def surveyed(self) -> bool:
        """False if nothing in it can be trusted."""
        snapshot = self.tracked.snapshot
        return bool(snapshot.in_view) and not any(advice.blocking for advice in snapshot.advice)

    @property
    def advice(self) -> list[str]:
        """What is wrong and its cure, the worst first."""
        if trouble := self.tracked.trouble:
            return [STOPPED if self._source.given else trouble]
        worst_first = sorted(self.tracked.snapshot.advice, key=lambda each: not each.blocking)
        too_few = [NO_TOY, ONE_TOY][len(self.figures) :][:1] if self.surveyed else []
        return list(dict.fromkeys([*too_few, *(FOR_A_PHOTO.get(a.kind, a.message) for a in worst_first)]))

    def poll(self) -> bool:
        """Whether it has just finished."""
        if self._watcher is None or not ((tracked := self._watcher.latest()).frame or tracked.trouble):
            return False
        self.close()
        self.tracked = tracked
        self.figures = figures_in(tracked.snapshot, self._sought.toys) if self.surveyed else {}
        return True

    def close(self) -> None:
        if self._watcher:
            self._watcher.close()
        self._watcher = None

    def assumed(self, units: Units) -> str:
        table, own = self._table, {toy.id for toy in self._table.toys}
        strangers = [figure.name for toy, figure in self.figures.items() if toy not in own]
        sizes = f"black squares of {units.say(table.anchor_size)} on anchors"
        if strangers or not own:
            sizes += f" and {units.say(self._marker_size)} on toys"
        taped = table.print_scale is not None or self.tracked.snapshot.tapes
        sentences = [f"This assumes {sizes}, {'as checked by tape' if taped else 'printed at actual size'}."]
        if own.isdisjoint(self.figures):
            return f"{sentences[0]} Ranges run between the markers’ centres."
        sentences.append("Your own toys are measured edge to edge.")
        if strangers:
            sentences.append(f"With no outline for {listed(strangers)}, the marker’s centre is used.")
        return " ".join(sentences)

    def ranges(self, picked: str | None = None) -> list[PhotoRange]:
        """From one toy to the others, or else among them all. The shortest come first."""
        if picked:
            return self._measured([(picked, other) for other in self.figures if other != picked])
        return self._among_neighbours(EVERY_PAIR_UP_TO if len(self.figures) <= EVERY_PAIR_UP_TO else 2)

    def scene(self, picked: str | None, units: Units) -> Scene:
        """Every line between every two toys would hide the table."""
        drawn = (
            self.ranges(picked)[:MOST_DRAWN]
            if picked
            else self._among_neighbours(1 + (len(self.figures) <= 4))
        )
        return Scene(
            top_down=self.tracked.top_down,
            pieces=tuple(
                Piece(toy, each.name, 0, each.placed, 1, 1, active=toy == picked)
                for toy, each in self.figures.items()
            ),
            lines=tuple(
                Line(each.a.placed.nearest_points(each.b.placed), Tone.GOOD, units.say(each.gap.inches))
                for each in drawn
            ),
            filmed=True,
        )

    @property
    def extent(self) -> tuple[Point, ...]:
        """The anchors and toys, since a photo from the side takes in half the room."""
        anchors = [each.pose.point for each in self.tracked.snapshot.anchors.values()]
        span = max(a.distance_to(b) for a in anchors for b in anchors)
        margin = self._table.anchor_size / 2 + MARGIN_SHARE * span
        centres = [*anchors, *(each.placed.pose.point for each in self.figures.values())]
        return tuple(centre.stepped(bearing, margin) for centre in centres for bearing in (0, 90, 180, 270))

    def _among_neighbours(self, count: int) -> list[PhotoRange]:
        toys, centres = list(self.figures), [each.placed.pose.point for each in self.figures.values()]
        return self._measured([(toys[a], toys[b]) for a, b in neighbours(centres, count)])

    def _measured(self, pairs: list[tuple[str, str]]) -> list[PhotoRange]:
        figures = [(self.figures[a], self.figures[b]) for a, b in pairs]
        figures.sort(key=lambda pair: pair[0].placed.gap_to(pair[1].placed))
        snapshot = self.tracked.snapshot
        return [PhotoRange(a, b, measure_gap(snapshot, a.shape, b.shape)) for a, b in figures[:MOST_LISTED]]
