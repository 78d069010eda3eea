"""The sheet that prints small markers, for trays, vehicles, flight stands and objectives."""

from companion.core.ruler.ruler import Ruler
from companion.geometry.bases import MM_PER_INCH
from companion.planning.sizes import MARKER_PX
from companion.printing.paper import PrintProblem
from companion.printing.small_markers import small_markers_pdf
from companion.ruler.close_up import least_pixels_an_inch
from companion.ruler.marked import free_small_markers
from companion.ui import theme
from companion.ui.screens.planner.printing import paper_in_use
from companion.ui.shell import Shell
from companion.ui.widgets.basics import PushButton, Text
from companion.ui.widgets.fields import Segments, Stepper

SIZES_MM = (12, 15, 20, 25, 30)
USUAL_SIZE_MM = 25
USUAL_COUNT = 8
HOW = "Fix one flat on a tray, a vehicle, a flight stand or an objective. Then tap it, and Edit."


class SmallMarkersSheet:
    def __init__(self, shell: Shell, ruler: Ruler) -> None:
        self.shell, self.ruler = shell, ruler

    def open(self, size_mm: int | None = None) -> None:
        sharpness = least_pixels_an_inch(self.ruler.ground.tracked)
        least_mm = MARKER_PX / sharpness * MM_PER_INCH if sharpness else None
        fitting = next((size for size in SIZES_MM if size >= (least_mm or USUAL_SIZE_MM)), SIZES_MM[-1])
        chosen = size_mm or fitting
        advice = f"This camera needs {least_mm:.0f} mm or more to be sure of them." if least_mm else ""
        sizes = Segments("Black square, in mm", [(size, str(size)) for size in SIZES_MM], chosen, advice)
        sizes.bind(value=lambda _, size: self.open(size))
        printed = [m for m, size in self.ruler.table.small_markers.items() if size == chosen / MM_PER_INCH]
        free = free_small_markers(self.ruler.table, self.shell.services.table)
        count = Stepper(
            label="New markers",
            detail=f"With the {len(printed)} of this size that you have" if printed else "",
            value=0 if printed else min(USUAL_COUNT, len(free)),
            most=len(free),
        )
        print_them = PushButton(
            "Print",
            lambda: self._print([*printed, *free[: count.value]], chosen),
            icon="printer",
            style="primary",
        )
        self.shell.open_sheet(
            "Small markers", Text(text=HOW, ink=theme.MUTED), sizes, count, footer=[print_them]
        )

    def _print(self, markers: list[int], size_mm: int) -> None:
        services, size = self.shell.services, size_mm / MM_PER_INCH
        try:
            pdf = small_markers_pdf(markers, size, services.table.dictionary, paper_in_use(services.settings))
        except PrintProblem as problem:
            self.shell.tell("That cannot be printed", str(problem))
            return
        self.shell.close_sheet()
        if self.shell.offer_file(f"small-markers-{size_mm}mm.pdf", pdf):
            self.ruler.note_printed(dict.fromkeys(markers, size))
