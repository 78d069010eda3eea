"""A match on its table: follows the toys, and gives the answers that need no player. No screen, no clock."""

from dataclasses import replace
from random import Random

from companion.games.answers import Answer, Chose, Moved
from companion.games.events import Event
from companion.games.questions import Arrange, Choice, Finished, Roll
from companion.games.view import Piece
from companion.geometry.grids import Cell
from companion.geometry.pose import Point, Pose, Transform
from companion.match.board import Board, Situation
from companion.match.match import Match
from companion.match.photos import keep_photo
from companion.match.simulation import best_play, roll_for
from companion.match.stages.stage import Stage
from companion.storage.settings import Settings
from companion.tracking.sight import Sight

# Slow enough for the players to follow what the app does.
PACE_S = 1.1


class Play:
    def __init__(self, match: Match, stage: Stage, settings: Settings, rng: Random) -> None:
        self.match, self.stage, self.settings, self.rng = match, stage, settings, rng
        self.board = Board(match, stage.table)
        self.sight = Sight()
        self.board_from_table: Transform | None = None
        self.situation = Situation()
        self.news: list[Event] = []  # for the screen to take, and announce
        self.version = 0  # grows whenever there is something new to draw
        self._now_s = 0.0
        self._answered_s = 0.0
        self._staged: dict[str, tuple[Pose | None, str]] = {}
        self._set_stage(everything=True)
        self._look()

    @property
    def aligned(self) -> bool:
        return self.stage.search is None

    @property
    def apps_turn(self) -> bool:
        side = self.match.question.side
        return side is not None and self.match.lineup.sides[side].by_app

    @property
    def paused(self) -> bool:
        """After an undo nothing answers by itself, or the undo would never hold."""
        return self.match.journal.can_redo

    def tick(self, now_s: float) -> None:
        self._now_s = now_s
        overdue = [where.wait(now_s) for where in self.board.where.values()]
        sight = self.stage.watcher.latest()
        if sight is not self.sight or any(overdue):
            self.sight = sight
            self._observe()
        if not self.paused and now_s - self._answered_s >= PACE_S and (answer := self._unasked_answer()):
            self.answer(answer)

    def answer(self, answer: Answer) -> None:
        """Raises Refused if the rules bar it."""
        self.news += self.match.answer(answer)
        keep_photo(self.match, self.sight, self.board_from_table, self.settings)
        self._follow_match()

    def undo(self, answers: int = 1) -> None:
        for _ in range(answers):
            self.match.undo()
        self._follow_match(everything=True)

    def redo(self) -> None:
        self.match.redo()
        self._follow_match(everything=True)

    def apps_answer(self) -> Answer:
        question = self.match.question
        if isinstance(question, Roll):
            return roll_for(question, self.rng)
        if isinstance(question, Arrange) and self.situation.arrangement:
            return self.situation.arrangement.answer
        return best_play(self.match.referee, self.match.entry.position, self.rng)

    def fix_board(self) -> None:
        self.stage.fix()
        self._board_shifted()

    def find_board_again(self) -> None:
        self.stage.start_again()
        self._board_shifted()

    def tap_board(self, point: Point) -> None:
        self.stage.tap(point)
        self._board_shifted()

    def name(self, piece: str) -> str:
        name, toy = self._piece(piece).name, self.board.toys.get(piece)
        return self.stage.label(toy, name) if toy else name

    def drag(self, piece: str, pose: Pose) -> None:
        pose = self.stage.on_table(pose)
        self.board.hold(piece, pose)
        self._put(self._piece(piece), pose)
        self._look()

    def drop(self, piece: str) -> None:
        if pose := self.board.where[piece].pose:
            self.board.where[piece].put_down(pose, self._now_s, filmed=self.stage.virtual)
            self._observe()

    def put_back(self, piece: str) -> None:
        """For a toy that a finger moved; a real one has to be put back by hand."""
        ghost = self.situation.ghosts.get(piece)
        if home := ghost.pose if ghost else self.stage.wings(self._piece(piece)):
            self._carry(self._piece(piece), home)
        self.board.where[piece].legs = []
        self._observe()

    def reroute(self, piece: str, via: tuple[Pose, ...]) -> None:
        """Changes the way that a move is charged, but not where it ends."""
        where = self.board.where[piece]
        where.legs = [*via, *where.legs[-1:]]
        self._look()

    def route_via(self, cell: Cell) -> None:
        """Sends the move in hand through a cell, if it can go that way."""
        grid, move = self.match.view.grid, self.situation.move
        if grid is None or move is None or not move.settled:
            return
        piece, (*stops, end) = move.answer.piece, move.answer.legs
        behind = (
            max(self.board.entrants[piece].footprint.length - 1, 0) / 2
        )  # a long piece's centre is off its cell
        for facing in range(grid.sides if behind else 1):
            via = (*stops, Pose(*grid.centre(cell), grid.heading(facing)).ahead(behind))
            trial = replace(move.answer, legs=(*via, end))
            path = self.match.referee.rules.preview(self.match.entry.position.state, trial).lines[:1]
            if not self.match.refusal(trial) and any(cell in map(grid.cell_at, line.points) for line in path):
                self.reroute(piece, via)
                return

    def leave_where_it_is(self, piece: str) -> Moved:
        """The overrule that takes a toy's present place as its piece's, for nothing."""
        pose = self.situation.toys[piece].pose
        return Moved(piece, (pose,), self.board.error_bars([piece]), length=0, overruled=True)

    def close(self) -> None:
        self.stage.close()
        self.match.close()

    def _follow_match(self, *, everything: bool = False) -> None:
        self._answered_s = self._now_s
        self.board.follow_match()
        self._set_stage(everything=everything)
        self._observe()

    def _board_shifted(self) -> None:
        self.board = Board(self.match, self.stage.table)
        self._observe()

    def _observe(self) -> None:
        self.board_from_table = self.stage.board_from_table(self.sight.snapshot)
        if self.sight.trouble or any(advice.blocking for advice in self.sight.snapshot.advice):
            for where in self.board.where.values():
                where.lost()
        elif self.board_from_table and (self.aligned or self.stage.follows_toys_unfixed):
            self.board.observe(self.sight.snapshot, self.board_from_table, self._now_s)
        self._look()

    def _look(self) -> None:
        situation = self.board.situation()
        self.situation = situation if self.aligned else replace(situation, move=None, arrangement=None)
        self.version += 1

    def _unasked_answer(self) -> Answer | None:
        question, situation = self.match.question, self.situation
        if isinstance(question, Finished) or not self.aligned:
            return None
        if isinstance(question, Roll):
            return self.apps_answer() if self.apps_turn or self.settings.auto_roll else None
        if situation.strays or not self.board.settled:
            return None
        if isinstance(question, Arrange):
            return self._finished_arrangement(question)
        if self.apps_turn:
            return self.apps_answer()
        if isinstance(question, Choice) and self.settings.auto_dodge:
            return next((Chose(option.key) for option in question.options if option.obvious), None)
        return None

    def _finished_arrangement(self, question: Arrange) -> Answer | None:
        """A toy that went away and is back needs no tap; nor do the app's own toys, once they are set out."""
        arrangement = self.situation.arrangement
        if arrangement is None or arrangement.missing or self.match.refusal(arrangement.answer):
            return None
        leaving = [self.board.where[spot.piece] for spot in question.spots if spot.leaves_first]
        done = all(where.returned for where in leaving) if leaving else self.apps_turn
        return arrangement.answer if done else None

    def _set_stage(self, *, everything: bool) -> None:
        """On the virtual table, toys go by themselves wherever the game has put their pieces."""
        if not self.stage.virtual:
            return
        spots = self.board.spots
        for piece in self.match.view.pieces:
            home = spots[piece.id].pose if piece.id in spots else piece.pose
            wanted = (None if piece.out else home or self.stage.wings(piece), self.board.mode(piece))
            before = self._staged.get(piece.id)
            self._staged[piece.id] = wanted
            if wanted == before:
                continue
            pose, stands = wanted[0], self.board.where[piece.id].pose
            by_app = self.match.lineup.sides[piece.side].by_app
            only_reshaped = before is not None and before[0] == pose and piece.id in spots
            left_to_players = by_app and not (self.settings.auto_move or everything or piece.id in spots)
            if pose is None:
                self._put(piece, None)
            else:
                self._carry(piece, stands if stands and (only_reshaped or left_to_players) else pose)

    def _carry(self, piece: Piece, pose: Pose) -> None:
        self._put(piece, pose)
        self.board.where[piece.id].put_down(pose, self._now_s, filmed=self.stage.virtual)

    def _put(self, piece: Piece, pose: Pose | None) -> None:
        self.stage.put(piece, pose, self.board.mode(piece))

    def _piece(self, piece: str) -> Piece:
        return next(each for each in self.match.view.pieces if each.id == piece)
