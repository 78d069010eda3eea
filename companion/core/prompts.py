"""What the players should be told and offered at this moment, as plain values."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from companion.core.commands import (
    ConfirmMove,
    FinishArranging,
    GoStraight,
    LeaveInPlace,
    PickOption,
    PutBack,
    Reply,
    Request,
)
from companion.games.answers import Chose, Moved
from companion.games.questions import Arrange, Choice, Form, Option, Roll, Tally
from companion.games.view import ReferenceCard
from companion.geometry.grids import Cell
from companion.geometry.pose import Inches, path_length
from companion.match.backends.backend import BoardSearch
from companion.match.flow.decision import Decision
from companion.match.play import Play
from companion.match.toys.situation import Arrangement, MoveInHand, Stray
from companion.match.toys.tracks import TrackState


class OpenSheet(Enum):
    """Asks a screen to gather more from the players, and then to send the reply."""

    LENGTH = auto()  # a move's, typed, for a `ConfirmMove`
    ACTIONS = auto()  # the prompt's own, where a screen has no room for them
    MOVE = auto()  # the prompt's `move_actions`
    TALLY = auto()
    SCENERY = auto()  # the editor, for a `SceneryLaid`


@dataclass(frozen=True)
class Action:
    """Its reply holds no measurement, so that a button stays under the finger while a reading is refined."""

    label: str
    reply: Reply | OpenSheet
    detail: str = ""
    icon: str = ""
    style: str = "plain"
    barred: bool = False
    minor: bool = False
    target: str | None = None  # the piece that it is aimed at
    brief: bool = False


@dataclass(frozen=True)
class Prompt:
    side: int | None
    title: str
    why: str = ""
    actions: tuple[Action, ...] = ()
    roll: Roll | None = None  # beside other actions, it is what a roll would be taken for
    form: Form | None = None
    card: ReferenceCard | None = None
    target: str | None = None  # the piece that the roll is aimed at
    tally: Tally | None = None
    after_move: str = ""  # the move in hand, if this looks past it. Any answer confirms that move.
    move_actions: tuple[Action, ...] = ()  # to correct that move
    rolling_on: bool = False  # the app is rolling them all
    revision: int = 0  # names it. A reply to any other is late, and is dropped.


def prompt_for(play: Play, decision: Decision, focus: str | Cell | None) -> Prompt:
    """`focus` is the piece or cell that was last tapped on the table."""
    question, situation = decision.board.question, play.situation
    if search := play.backend.search:
        return _searching(search)
    if decision.strays and isinstance(question, Choice) and not question.card:
        return _stray(play, decision.strays[0])
    if isinstance(question, Arrange) and situation.arrangement:
        return _arranging(play, question, situation.arrangement)
    if decision.board.by_app(question.side):
        return _apps_turn(play, Prompt(question.side, question.prompt, question.why))
    asked, move = _asking(decision, focus), situation.move
    if move is None or asked.card:
        return asked
    if decision.after_move:
        moved, corrections = move.preview.summary, _moving(play, move).actions
        correct = Action("Correct the move", OpenSheet.MOVE, moved, "map-marker-path", "quiet")
        return replace(asked, actions=(*asked.actions, correct), after_move=moved, move_actions=corrections)
    if move.binding:
        return _moving(play, move)
    return replace(asked, actions=(*asked.actions, _confirm(move, "Count this as a move")))


def measured_length(play: Play) -> Inches | None:
    """The length of the move in hand."""
    move = play.situation.move
    start = move and play.board.pieces[move.answer.piece].pose
    return path_length([start, *move.answer.legs]) if move and start else None


def _asking(decision: Decision, focus: str | Cell | None) -> Prompt:
    question, aim = decision.board.question, decision.aim
    plain = Prompt(question.side, question.prompt, question.why, roll=decision.roll)
    if isinstance(question, Form):
        return replace(plain, form=question)
    if not isinstance(question, Choice):
        return plain
    if question.card:  # the buttons go below it, and stay in sight however long it is
        actions = (replace(each, style="primary", minor=True) for each in _options(question.options))
        return replace(plain, actions=tuple(actions), card=question.card)
    options = _options(question.options, focus, aim.option if aim else None)
    if question.tally:
        tally = Action("We rolled it ourselves", OpenSheet.TALLY, style="quiet", minor=True)
        options = sorted((tally, *options), key=lambda action: action.minor)
    return replace(
        plain, actions=tuple(options), target=aim.option.target if aim else None, tally=question.tally
    )


def _options(
    options: tuple[Option, ...], focus: str | Cell | None = None, aimed: Option | None = None
) -> list[Action]:
    def focused(option: Option) -> bool:
        return focus is not None and focus in (option.target, option.cell)

    def style(option: Option) -> str:
        chosen = option == aimed if aimed else focused(option)
        return "quiet" if option.minor else "chosen" if chosen else "plain"

    return [
        Action(
            option.label,
            PickOption(option.key) if option.repeats or option.retries else Chose(option.key),
            option.barred or option.detail,
            option.icon,
            style(option),
            bool(option.barred),
            option.minor,
            option.target,
            option.brief,
        )
        for option in sorted(options, key=lambda option: not focused(option) or option == aimed)
    ]


def _apps_turn(play: Play, plain: Prompt) -> Prompt:
    question = play.board.question
    if not play.match.journal.can_redo:
        return plain if isinstance(question, Roll) else replace(plain, why="The app is playing this side.")
    if isinstance(question, Roll):
        return replace(plain, roll=question)
    play_on = Action("Let the app play on", Request.PLAY_ON, icon="play", style="primary")
    return replace(plain, why="Paused by the undo.", actions=(play_on,))


def _confirm(move: MoveInHand, label: str) -> Action:
    detail = "" if move.binding else move.refusal or move.preview.summary
    style, barred = "primary" if move.binding else "chosen", bool(move.refusal) or not move.settled
    return Action(label, ConfirmMove(), detail, "check", style, barred)


def _put_back(play: Play, piece: str, label: str = "Put it back") -> Action:
    """A real toy is put back by hand, and the camera sees it happen."""
    if play.tracks[piece].by_finger:
        return Action(label, PutBack(piece), icon="undo-variant")
    return Action(
        "It is on its outline", PutBack(piece), "Tap if the camera has missed that", "eye-off", "quiet"
    )


def _moving(play: Play, move: MoveInHand) -> Prompt:
    piece, board = move.answer.piece, play.board
    name = play.backend.label(board.pieces[piece])
    why = f"Moving {name}. To cancel, put it back on its outline."
    if play.tracks[piece].state is TrackState.LOST:
        why = f"The camera lost {name} on the way. If it went further, drag it to where it stands."
    actions = [_confirm(move, "Confirm the move")]
    if move.settled and move.preview.close_call:
        why = "It straddles two places. Which did you mean?"
        actions = [
            Action(label, reading, refusal or "", "map-marker", barred=bool(refusal))
            for label, reading in move.preview.close_call
            for refusal in [board.referee.refusal(board.position, reading)]
        ]
    elif move.refusal:
        why = f"{move.refusal} Bring it nearer, or put it back on its outline."
        if move.settled and board.could_end(Moved(piece, move.answer.legs[-1:])):
            why = f"{move.refusal} That is by way of its stops: it can go straight there."
        allow = ConfirmMove(overruled=True)
        actions = [Action("Allow it anyway", allow, "Overrule the referee", "gavel", barred=not move.settled)]
    if move.settled and len(move.answer.legs) > 1:
        actions.append(Action("Go straight there", GoStraight(piece), "Forget the stops", "ray-start-arrow"))
    actions.append(_put_back(play, piece))
    if not board.view.grid:
        actions.append(
            Action("Type the distance", OpenSheet.LENGTH, icon="tape-measure", style="quiet", minor=True)
        )
    return Prompt(board.question.side, move.preview.summary, why, tuple(actions))


def _stray(play: Play, stray: Stray) -> Prompt:
    piece, name = stray.piece, play.backend.label(stray.piece)
    if stray.guided:
        title, why = f"Move {name}", "Set it on its outline. Play goes on when it is there."
    else:
        title, why = f"Put {name} back", "It is not its move. Play goes on when it is back on its outline."
    in_the_air = not play.tracks[piece.id].settled
    leave = Action(
        "Leave it where it is",
        LeaveInPlace(piece.id),
        "Overrule: it moves for free",
        "gavel",
        barred=in_the_air,
    )
    return Prompt(piece.side, title, why, (_put_back(play, piece.id, "Move it for me"), leave))


def _arranging(play: Play, question: Arrange, arrangement: Arrangement) -> Prompt:
    why, board = question.why, play.board
    if arrangement.missing:
        fault = f"Waiting for {', '.join(play.backend.label(board.pieces[p]) for p in arrangement.missing)}."
    else:
        fault = board.referee.refusal(board.position, arrangement.answer) or ""
    done = Action(question.done, FinishArranging(), icon="check", style="primary", minor=True)
    if fault and arrangement.settled:
        why = f"{fault} {why}"
        anyway = FinishArranging(overruled=True)
        done = Action("Go on as they stand", anyway, icon="gavel", style="quiet", minor=True)
    scenery = Action(
        "Scenery",
        OpenSheet.SCENERY,
        "A house rule: boxes, cushions, hills",
        "package-variant-closed",
        "quiet",
    )
    offered = [scenery] * (board.view.scenery is not None and board.turn == 0)
    actions = (*_options(question.options), *offered, replace(done, barred=not arrangement.settled))
    return Prompt(question.side, question.prompt, why, actions)


def _searching(search: BoardSearch) -> Prompt:
    actions = (
        Action(search.accept, Request.ACCEPT_BOARD, icon="check", style="primary"),
        Action(search.restart, Request.FIND_BOARD_AGAIN, icon="restart", style="quiet", minor=True),
        Action(search.skip, Request.WITHOUT_CAMERA, icon="eye-off", style="quiet", minor=True),
    )
    return Prompt(search.side, search.title, search.why, tuple(each for each in actions if each.label))
