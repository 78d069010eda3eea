"""A made-up game gets a roster, forms, modes and maps from its hooks and one line in the catalogue."""

import runpy
import sys
from dataclasses import replace

import pytest
from click.testing import CliRunner
from pydantic import BaseModel

import companion.cli.print
from companion.games.catalogue import GAMES
from companion.games.distances import SmallTable
from companion.games.forms import Number
from companion.games.lineup import Entrant
from companion.games.printables import MapSet, Mat, MatTerrain
from companion.games.roster import OWN_SHAPE, RosterEntry, RosterSpec, StatColumn, ToyMode
from companion.games.rules import Game
from companion.geometry.footprint import Footprint
from companion.geometry.grids import Cell, SquareGrid
from companion.geometry.table import Shape, Table, Toy
from companion.storage.errors import FileProblem
from companion.storage.roster_file import load_roster
from companion.storage.roster_sheet import export_csv, import_roster
from companion.storage.table_file import load_table
from companion.ui.screens.planner.screen import PlannerScreen
from companion.ui.screens.setup.toy import ToyScreen
from companion.ui.screens.setup.workspace import Workspace
from companion.ui.screens.teams.screen import SidesScreen
from tests.printing.reading_back import words
from tests.ui.inspection import inspect


class House(BaseModel):
    shells: dict[str, int]


def enlist(snail):
    return Entrant(
        snail.id,
        snail.name,
        stats=snail.stats,
        footprint=Footprint(snail.stats["shell"], 1),
        mode_footprints={"hiding": Footprint(diameter=snail.stats["shell"])},
        summary=f"{snail.stats['top_speed']} in an hour",
    )


def presets(house):
    return tuple(RosterEntry("", name, {"shell": n, "top_speed": 0}) for name, n in house.shells.items())


def garden(number):
    return Mat(f"Garden {number}", SquareGrid(6, 6), {Cell(1, 1): MatTerrain("Salt", "Keep off", symbol="X")})


SCALE = Number("scale", "Scale", 1, 0.1, 1, 0.1)
SNAILS = Game(
    key="snails",
    title="Snails",
    blurb="",
    credit="",
    icon="snail",
    package="snail_game",
    state_type=int,
    house_type=House,
    rules=None,
    recruits=lambda house: tuple(replace(enlist(p), id=p.name, side=n) for n, p in enumerate(presets(house))),
    options=(SCALE,),
    roster=RosterSpec(
        noun="snail",
        columns=(StatColumn("shell", most=5), StatColumn("top_speed", 0, 9, ("pace",), ("mph",))),
        enlist=enlist,
        presets=presets,
        named_values=lambda house: {"shell": house.shells},
        totals=lambda stats: {"Weight": f"{10 * stats['shell']} g"},
        modes=(ToyMode(OWN_SHAPE, "Crawler"), ToyMode("hiding", "Ball")),
    ),
    maps=MapSet("garden", "gardens", 2, lambda house: (garden(1), garden(2))),
    small_table=SmallTable(SCALE, 1000),
)
GARY = Toy("gary", "Gary", Shape(7))


@pytest.fixture(autouse=True)
def in_the_catalogue(tmp_path, monkeypatch):
    (package := tmp_path / "snail_game").mkdir()
    (package / "__init__.py").touch()
    (package / "house.toml").write_text("format = 1\nshells = { Tiny = 1, Roman = 4 }\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "snail_game", raising=False)
    monkeypatch.setitem(GAMES, SNAILS.key, SNAILS)


def tap(app, *labels):
    for label in labels:
        app.tap(label)


def meet(app, game, marker):
    workspace = Workspace(app.services)
    workspace.use_game(game)
    app.shell.push(ToyScreen.meeting(app.shell, workspace, marker, height=2))
    app.wait(0.5)


def test_its_toys_get_its_form_its_modes_and_a_file_of_their_own(app):
    meet(app, SNAILS, 7)
    tap(app, "Ball", "Roman", "More Top speed")
    assert app.shows("40 g") and not app.shows("Strength") and not app.find("Vehicle")
    assert not inspect(app, "fifth-game-toy")
    app.tap("Save")
    folder = app.services.folder
    assert (folder.root / "rosters" / "snails.toml").read_text() == (
        'format = 1\n\n[[snail]]\nid = "roman"\nname = "Roman"\nshell = 4\ntop_speed = 1\n'
    )
    assert not (folder.root / "roster.toml").exists()
    (toy,) = load_table(folder.table).toys
    assert (toy.shape.footprint, toy.modes["hiding"].footprint) == (Footprint(4, 1), Footprint(diameter=4))
    app.shell.push(SidesScreen(app.shell, SNAILS))
    assert app.screen.entrants[0].summary == "1 in an hour"


def test_one_toy_has_stats_in_two_games_and_one_name(app):
    app.services.change_table(Table(toys=(GARY,)))
    tap(app, "Toys", "Gary", "Heavy", "Save", "Snails", "Gary", "More Top speed")
    app.screen.name.text = "Turbo"
    app.tap("Save")
    assert not inspect(app, "fifth-game-toys")
    saved = [load_roster(app.services.folder.roster(g), g.roster) for g in (GAMES["transformers"], SNAILS)]
    (robot,), (snail,) = saved
    assert (robot.stats["size"], snail.stats) == (8, {"shell": 1, "top_speed": 1})
    assert {robot.name, snail.name, app.services.table.toys[0].name} == {"Turbo"}
    tap(app, "Turbo", "Delete", "Delete it")
    assert app.services.rosters == {"transformers": (), "snails": ()}


def test_a_toy_may_have_no_stats_at_all(app):
    meet(app, None, 9)
    assert not app.shows("Pick a kind") and not app.find("Robot")
    assert not inspect(app, "toy-with-no-stats")
    app.tap("Save")
    (toy,) = load_table(app.services.folder.table).toys
    assert (toy.name, toy.shape.marker, toy.modes) == ("Toy", 9, {})
    assert not any(app.services.rosters.values())


def test_its_spreadsheets_have_its_columns(tmp_path):
    named, path = {"shell": {"Roman": 4}}, tmp_path / "snails.csv"
    gary = RosterEntry("gary", "Gary", {"shell": 4, "top_speed": 0}, (("Firepower", "none"),))
    for heading in ("Top speed", "Pace", "MPH"):
        path.write_text(f"Name,Shell,{heading},Firepower\nGary,roman,0,none\n")
        assert import_roster(path, path.read_bytes(), SNAILS.roster, named).entries == (gary,)
    exported = export_csv([gary], SNAILS.roster, named).decode("utf-8-sig")
    assert exported.splitlines() == ["Name,Shell,Top speed,ID,Firepower", "Gary,Roman,0,gary,none"]
    path.write_text("Name,Shell,Pace\nGary,6,1\n")
    with pytest.raises(FileProblem, match=r"line 2, shell: .* 5 or less"):
        import_roster(path, path.read_bytes(), SNAILS.roster, named)


def test_the_planner_shrinks_it_and_prints_its_maps(app):
    app.shell.push(PlannerScreen(app.shell))
    app.wait(0.5)
    tap(app, "Shrink the game to 10%", "Print", "Garden maps")
    assert app.services.settings.options["snails"] == {"scale": 0.1}
    guide = words(app.services.files.offered["garden-maps.pdf"])[0]
    assert "Garden 1" in guide and "Keep off" in guide


@pytest.mark.parametrize(("flags", "first"), [(["--garden", "2"], 2), (["--mat", "gardens"], 1)])
def test_the_command_line_prints_its_maps(tmp_path, flags, first):
    # Afresh, since the flags are made when the module is loaded.
    command = runpy.run_path(companion.cli.print.__file__)["command"]
    result = CliRunner().invoke(command, [*flags, "--out", str(out := tmp_path / "maps.pdf")])
    assert result.exit_code == 0, result.output
    assert f"Garden {first}" in words(out.read_bytes())[0]
