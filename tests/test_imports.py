"""import-linter orders the packages. This holds within them too, module by module."""

from graphlib import TopologicalSorter

import grimp


def test_no_modules_import_each_other_in_a_circle():
    # Imports inside a function or under TYPE_CHECKING count: they only hide a circle.
    graph = grimp.build_graph("companion", "calibration", "firmware_bridge", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "companion.ui.screens.setup.step" in imports["companion.ui.screens.setup.screen"]
    TopologicalSorter(imports).prepare()  # its CycleError names the circle
