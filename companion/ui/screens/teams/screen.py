"""Picking sides."""

import textwrap
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from kivy.metrics import dp
from kivy.properties import BooleanProperty
from kivy.uix.widget import Widget

from companion.games.lineup import Entrant, Lineup
from companion.games.names import name_key
from companion.games.rules import Game
from companion.match import picking_sides
from companion.match.colours import NO_SIDE, SideColour
from companion.match.house_rules import departures, under_rules
from companion.match.picks import Picks
from companion.setup.enrolment import known_toys
from companion.storage.players_file import Players, Venue
from companion.ui import theme
from companion.ui.file_trouble import trouble_buttons
from companion.ui.layouts import load_layout
from companion.ui.screens import playing
from companion.ui.screens.house_rules.for_the_match import open_rules, warnings
from companion.ui.screens.setup.workspace import Workspace
from companion.ui.screens.teams.arena import TeamPanel
from companion.ui.screens.teams.figure_tile import FLAT_DP, FigureTile
from companion.ui.screens.teams.gallery import open_gallery
from companion.ui.screens.teams.who_plays import WhoPlays
from companion.ui.shell import Page, Shell
from companion.ui.table.labels import shortened
from companion.ui.widgets.basics import IconButton, Note, PushButton, Text
from companion.ui.widgets.fields import TextField
from companion.ui.widgets.portrait import Portrait

BENCH_PAGE = 18
MOST_WARNING_CHARACTERS = 80
VENUES = {
    Venue.CAMERA: ("Camera", "webcam", "It follows your toys, and measures for you"),
    Venue.VIRTUAL: ("Virtual table", "table-furniture", "Drag figures on this screen"),
    Venue.TAPE: ("Tape only", "tape-measure", "Your own toys, and you measure"),
}


class SidesScreen(Page):
    short = BooleanProperty(False)  # the bench goes beside the teams, for want of height
    picks: Picks

    def __init__(self, shell: Shell, game: Game[Any, Any]) -> None:
        self.game = game
        super().__init__(shell)
        self.services.catch_up_with_toys()
        self.services.players_file.catch_up()
        self._search = TextField(hint_text="Find on the bench")
        self._search.bind(text=lambda *_: self.refresh())
        self._bench_shown = BENCH_PAGE
        self._portraits_seen = self.services.portraits.revision
        self._begin()

    @property
    def entrants(self) -> tuple[Entrant, ...]:
        return self.picks.entrants

    @property
    def venue(self) -> Venue:
        offered = self._venues()
        return self.picks.venue if self.picks.venue in offered else offered[0]

    def refresh(self) -> None:
        services, ids = self.services, self.ids
        if self._toys != (services.table, services.rosters):  # a file has been put right
            self._begin()
        self.picks = replace(self.picks, rule_lists=self._lineup().rule_lists)
        files = [*(services.toy_files if self.game.roster else ()), services.players_file]
        troubles, extras = trouble_buttons(self.shell, files), list(self._extras())
        if (warning := self._rules_warning()) and self.short:
            extras[-1:] = warning  # in place of Options, which it opens
        else:
            troubles += warning
        ids.troubles.show(troubles)
        self._show_figures()
        ids.extras.show(extras)
        ids.tools.show(self._tools())
        ids.venue.show(self._venue_choice())
        self._show_start()
        ids.undo.disabled = not self._undo_steps

    def tick(self, now_s: float) -> None:
        if self._portraits_seen != self.services.portraits.revision:
            self._portraits_seen = self.services.portraits.revision
            for tile in self._tiles.values():
                tile.portrait.look_again()

    def unsaved(self) -> str:
        return "The sides that you have picked are not kept." if self.entrants != self._opened_with else ""

    def start(self) -> None:
        services = self.services
        services.change_players(self.picks.remembered_in(services.players))
        playing.begin(self.shell, self.game, self._lineup())

    def change(self, picks: Picks, players: Players | None = None) -> None:
        """As one step that can be undone."""
        before = self.picks, self.services.players
        if (picks, players or before[1]) != before:
            self._undo_steps.append(partial(self._take, *before))
            self._take(picks, players or before[1])
            self.refresh()

    def undo(self) -> None:
        self._undo_steps.pop()()
        self.refresh()

    def open_options(self) -> None:
        open_rules(self.shell, self.game, self._lineup(), self._show_start)

    def _lineup(self) -> Lineup:
        lineup = self.picks.line_up(self.venue, self.services.settings.options.get(self.game.key))
        return under_rules(self.game, lineup, self.services.rule_sets(self.game).in_use())

    def _show_start(self) -> None:
        start, objection = self.ids.start, self.picks.objection(self.venue)
        where = ["On the virtual table"] * (self._venues() == [Venue.VIRTUAL])
        lineup = self._lineup()
        terms = " · ".join(
            [*where, *departures(self.game, replace(lineup, rules_name=shortened(lineup.rules_name)))]
        )
        start.disabled, start.detail = bool(objection), objection or terms

    def _rules_warning(self) -> list[Widget]:
        """One button, as the teams need the room. A tap shows every warning."""
        if not (found := warnings(self.shell, self.game, self._lineup())):
            return []
        button = partial(PushButton, action=self.open_options, icon="alert-outline", tint=theme.WARNING)
        if self.short:
            return [button("Check the rules", style="chosen", size_hint_x=None, width=dp(210))]
        label = textwrap.shorten(found[0], MOST_WARNING_CHARACTERS, placeholder="…")
        return [button(label, note=f"{len(found) - 1} more" * (len(found) > 1), small=True)]

    def _open_portraits(self) -> None:
        """Those on screen, so that the bench's search finds any toy here too."""
        own = self._own_toys()
        shown = [(own[toy_id], colour) for toy_id, colour in self._tiles if toy_id in own]
        open_gallery(self.shell, self.game, shown, self._change_portrait)

    def _own_toys(self) -> dict[str, Entrant]:
        """The samples are nobody's toys, and keep their figurines."""
        known = {toy.id for toy in known_toys(*self._toys)} if self.game.roster else set()
        return {entrant.id: entrant for entrant in self.entrants if entrant.id in known}

    def _change_portrait(self, toy: Entrant, jpeg: bytes | None) -> None:
        if jpeg != self.services.portraits.of(toy):
            workspace = Workspace(self.services)
            workspace.change_toys(f"Changed {toy.name}’s portrait", *self._toys, {toy.id: jpeg})
            self._undo_steps.append(workspace.undo)
            self.refresh()

    def _extras(self) -> Iterator[Widget]:
        for label, icon, action, offered in (
            ("Portraits", "camera-outline", self._open_portraits, self._own_toys()),
            ("Options", "tune-variant", self.open_options, self.game.options),
        ):
            if offered and self.compact and self.portrait:
                yield IconButton(label=label, icon=icon, action=action)
            elif offered:
                yield PushButton(label, action, icon=icon, style="quiet", size_hint_x=None, width=dp(144))

    def _begin(self) -> None:
        services = self.services
        table, rosters = self._toys = services.table, services.rosters
        bench = picking_sides.bench(
            self.game, services.house(self.game), rosters.get(self.game.key, ()), table
        )
        self.picks = Picks.opening(self.game, bench, services.players)
        self._opened_with = self.picks.entrants
        self._undo_steps: list[Callable[[], None]] = []
        self._picker: int | None = None  # until the players say, the weakest side picks
        self._tiles: dict[tuple[str, SideColour], FigureTile] = {}

    def _take(self, picks: Picks, players: Players) -> None:
        if len(picks.seats) != len(self.picks.seats):
            self._picker = None
        self.picks = picks
        before = self.services.players
        self.services.change_players(players)
        if len(before.known) == len(players.known):  # a step adds, forgets or renames, and keeps the order
            self.services.follow_renames([p.name for p in before.known], [p.name for p in players.known])

    @property
    def _next_to_pick(self) -> int | None:
        """None where the figure itself settles which side it joins."""
        if self.game.solo or not (bench := self.picks.team(None)):
            return None
        if self._picker is None and all(entrant.fights_for is None for entrant in bench):
            return self.picks.neediest
        return self._picker

    def _pick_for(self, side: int) -> None:
        self._picker = side
        self.refresh()

    def _tapped(self, entrant_id: str) -> None:
        picks = self.picks
        entrant = next(each for each in picks.entrants if each.id == entrant_id)
        if entrant.side is not None:
            self.change(
                picks.without_side(entrant.side) if self.game.solo else picks.joined(entrant_id, None)
            )
        elif not self.game.solo:
            sides = self._picker, entrant.fights_for, picks.neediest
            self.change(picks.joined(entrant_id, next(side for side in sides if side is not None)))
        elif picks.has_room_for_a_side:
            self.change(picks.with_new_side().joined(entrant_id, len(picks.seats)))
        else:
            self.shell.toast(f"{self.game.title} takes at most {self.game.most_sides}.")

    def _show_figures(self) -> None:
        """A tile is slow to build, so those that have not changed are kept."""
        picks, old, made = self.picks, self._tiles, 0
        self._tiles = {}

        def tile(entrant: Entrant) -> FigureTile:
            nonlocal made
            colour = NO_SIDE if entrant.side is None else picks.colour(entrant.side)
            if (found := old.get((entrant.id, colour))) is None:
                portrait = Portrait.of(self.services.portraits, self.game, entrant, colour, queued=made)
                found, made = (
                    FigureTile(entrant, portrait, action=partial(self._tapped, entrant.id)),
                    made + 1,
                )
            if found.parent:
                found.parent.remove_widget(found)
            found.note = NO_SIDE.name if entrant.side is None else picks.name(entrant.side)
            found.summary = picks.as_fielded(entrant, entrant.side).summary
            self._tiles[entrant.id, colour] = found
            return found

        for side, panel in enumerate(self.ids.arena.keep_panels(len(picks.seats))):
            self._describe(panel, side)
            panel.show([tile(entrant) for entrant in picks.team(side)])
        wanted = name_key(self._search.text)
        waiting = [entrant for entrant in picks.team(None) if wanted in name_key(entrant.name)]
        self._show_bench([tile(entrant) for entrant in waiting[: self._bench_shown]], len(waiting))
        self.ids.balance.shares = [
            (picks.worth(side), theme.ink_of(picks.colour(side)))
            for side in range(len(picks.seats) * self._weighed)
        ]

    @property
    def _weighed(self) -> bool:
        """One a side needs no weighing."""
        return not self.game.solo and any(entrant.worth for entrant in self.entrants)

    def _describe(self, panel: TeamPanel, side: int) -> None:
        picks, name, player = self.picks, self.picks.name(side), self.picks.player(side)
        by_app, given = picks.seats[side].by_app, self.game.side_names[side : side + 1]
        who = ["The app"] if by_app else ["Tap to name"] if not player else [player, *given]
        value = [f"Value {picks.worth(side):g}"] * self._weighed
        panel.title, panel.details = name, value + [each for each in who if each != name]
        panel.ink, panel.by_app = theme.ink_of(picks.colour(side)), by_app
        panel.picking = side == self._next_to_pick
        panel.hint = "" if picks.team(side) else "Nobody yet"
        panel.action = partial(self._pick_for, side)
        panel.name_tapped = lambda: WhoPlays(self.shell, self.picks, side, self.change).open()
        panel.app_switched = lambda to_app: self.change(self.picks.handed_over(side, to_app))

    def _show_bench(self, tiles: list[FigureTile], waiting: int) -> None:
        def show_more() -> None:
            self._bench_shown += BENCH_PAGE
            self.refresh()

        for tile in tiles:
            tile.height = dp(FLAT_DP[1] if self.compact else 72)
        shown: list[Widget] = [*tiles]
        if waiting > len(tiles):
            more = f"{waiting - len(tiles)} more"
            shown.append(PushButton("Show more", show_more, icon="chevron-down", detail=more, style="quiet"))
        self.ids.bench.show(shown)
        hint = "Bench · Tap a figure to bring it in, or to sit it out."
        if not shown:
            hint = "Nobody has that in their name." if self._search.text else "Tap a figure to sit it out."
        self.ids.bench_hint.text = hint

    def _tools(self) -> list[Widget]:
        picks, side, tools = self.picks, self._next_to_pick, []
        if side is not None:
            pass_on = partial(self._pick_for, (side + 1) % len(picks.seats))
            ink = theme.ink_of(picks.colour(side))
            tools.append(
                PushButton(
                    f"Next: {shortened(picks.name(side))}",
                    pass_on,
                    icon="hand-pointing-down",
                    style="chosen",
                    tint=ink,
                )
            )
        if len(picks.team(None)) > BENCH_PAGE or self._search.text:
            tools.append(self._search)
        if not self.game.solo:
            tools.append(
                PushButton(
                    "Shuffle", lambda: self.change(picks.dealt(self.services.rng)), icon="shuffle-variant"
                )
            )
            if picks.has_room_for_a_side and len(picks.entrants) > len(picks.seats):
                tools.append(
                    PushButton("Add a side", partial(self.change, picks.with_new_side()), icon="plus")
                )
        last = picks.as_last_time(self.services.players)
        if last and last.entrants not in (picks.entrants, self._opened_with):
            tools.append(PushButton("As last time", partial(self.change, last), icon="history"))
        return [*tools, self._verdict()] if self._weighed else tools

    def _verdict(self) -> Widget:
        picks, tall = self.picks, {"height": dp(theme.TOUCH + 4)}
        if picks.is_fair:
            return Note(text="A fair fight", icon="scale-balance", ink=theme.GOOD, **tall)
        if (evened := picks.evened()) == picks:
            return Note(text="Lopsided", icon="scale-unbalanced", **tall)
        return PushButton(
            "Even it out", partial(self.change, evened), icon="scale-unbalanced", tint=theme.WARNING
        )

    def _venues(self) -> list[Venue]:
        filmed = self.services.can_film(self.game, picking_sides.line_up(self.game, self.entrants))
        return [Venue.CAMERA] * filmed + [Venue.VIRTUAL] + [Venue.TAPE] * self.game.offers_tape_only

    def _ask_venue(self) -> None:
        def button(venue: Venue) -> Widget:
            name, icon, detail = VENUES[venue]
            take = self.shell.closing_sheet(partial(self.change, replace(self.picks, venue=venue)))
            style = "chosen" if venue is self.venue else "plain"
            return PushButton(
                name, take, icon=icon, detail=detail, note="In use" * (venue is self.venue), style=style
            )

        self.shell.open_sheet("Where do you play?", *map(button, self._venues()))

    def _venue_choice(self) -> list[Widget]:
        offered = self._venues()
        name, icon, _ = VENUES[self.venue]
        where = PushButton(f"Where: {name}", self._ask_venue, icon=icon, style="quiet")
        choice = [where] if len(offered) > 1 else []
        if self.services.camera and Venue.CAMERA not in offered:
            why = "None of these has a marker yet, so the camera cannot follow them."
            return [Text(text=why, points=theme.SMALL, ink=theme.WARNING), *choice]
        return choice


load_layout(__file__)
