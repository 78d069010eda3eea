"""The scenery editor, on the ruler's table."""

from dataclasses import replace

from companion.core.ruler.ruler import Ruler
from companion.geometry.scenery import Scenery
from companion.ui.screens.scenery.screen import Backdrop, SceneryEditor
from companion.ui.shell import Shell


class RulerScenery(SceneryEditor):
    def __init__(self, shell: Shell, ruler: Ruler) -> None:
        self.ruler = ruler
        super().__init__(shell)

    def laid(self) -> tuple[Scenery, ...]:
        return self.ruler.table.scenery

    def published(self) -> object:
        return self.ruler.presentation

    def backdrop(self) -> Backdrop:
        ruler, shown = self.ruler, self.ruler.presentation
        scene = replace(shown.scene, badges={})
        return Backdrop(scene, shown.extent, ruler.now.gauge.survey_error, ruler.scenery_markers, shown.turn)

    def keep(self, layout: tuple[Scenery, ...]) -> None:
        self.ruler.change("Changed the scenery", replace(self.ruler.table, scenery=layout))
