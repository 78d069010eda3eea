"""What the panel should say and offer at this moment, as plain values."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Protocol

from companion.games.answers import Answer, Chose
from companion.games.questions import Arrange, Choice, Form, Option, Roll
from companion.geometry.grids import Cell
from companion.match.board import Arrangement, Move, Stray
from companion.match.play import Play
from companion.match.stages.stage import Search


@dataclass(frozen=True)
class Action:
    """Compared by its looks, so that a button stays under the finger while the camera refines a reading."""

    label: str
    do: Callable[[], object] = field(compare=False)
    detail: str = ""
    icon: str = ""
    style: str = "plain"
    barred: bool = False
    minor: bool = False


@dataclass(frozen=True)
class Prompt:
    side: int | None
    title: str
    why: str = ""
    actions: tuple[Action, ...] = ()
    roll: Roll | None = None
    form: Form | None = None


class Players(Protocol):
    """What a tap can set going."""

    def answer(self, answer: Answer) -> None: ...

    def type_length(self, move: Move) -> None: ...


def prompt_for(play: Play, players: Players, focus: str | Cell | None) -> Prompt:
    """`focus` is the piece or cell that was last tapped on the table."""
    question, situation = play.match.question, play.situation
    if search := play.stage.search:
        return _searching(play, search)
    if situation.strays and isinstance(question, Choice):
        return _stray(play, players, situation.strays[0])
    if isinstance(question, Arrange) and situation.arrangement:
        return _arranging(play, players, question, situation.arrangement)
    plain = Prompt(question.side, question.prompt, question.why)
    if play.apps_turn:
        return _apps_turn(play, players, plain)
    if isinstance(question, Roll):
        return replace(plain, roll=question)
    if isinstance(question, Form):
        return replace(plain, form=question)
    if not isinstance(question, Choice):
        return plain
    if situation.move and situation.move.binding:
        return _moving(play, players, situation.move)
    nudge = (_confirm(players, situation.move, "Count this as a move"),) if situation.move else ()
    return replace(plain, actions=(*nudge, *_options(players, question.options, focus)))


def _options(players: Players, options: tuple[Option, ...], focus: str | Cell | None) -> list[Action]:
    def focused(option: Option) -> bool:
        return focus is not None and focus in (option.target, option.cell)

    return [
        Action(
            option.label,
            partial(players.answer, Chose(option.key)),
            option.barred or option.detail,
            option.icon,
            "quiet" if option.minor else "chosen" if focused(option) else "plain",
            bool(option.barred),
            option.minor,
        )
        for option in sorted(options, key=lambda option: not focused(option))
    ]


def _apps_turn(play: Play, players: Players, plain: Prompt) -> Prompt:
    question = play.match.question
    if not play.paused:
        return replace(
            plain, why=plain.why if isinstance(question, Roll) else "The app is playing this side."
        )
    if isinstance(question, Roll):
        return replace(plain, roll=question)
    carry_on = Action(
        "Let the app play on", lambda: players.answer(play.apps_answer()), icon="play", style="primary"
    )
    return replace(plain, why="Paused by the undo.", actions=(carry_on,))


def _confirm(players: Players, move: Move, label: str) -> Action:
    detail = "" if move.binding else move.refusal or move.preview.summary
    style, barred = "primary" if move.binding else "chosen", bool(move.refusal) or not move.settled
    return Action(label, partial(players.answer, move.answer), detail, "check", style, barred)


def _put_back(play: Play, piece: str, label: str = "Put it back") -> Action:
    """A real toy is put back by hand, and the camera sees it happen."""
    put_back = partial(play.put_back, piece)
    if play.stage.virtual or play.board.where[piece].by_hand:
        return Action(label, put_back, icon="undo-variant")
    return Action("It is on its outline", put_back, "Tap if the camera has missed that", "eye-off", "quiet")


def _moving(play: Play, players: Players, move: Move) -> Prompt:
    piece, side = move.answer.piece, play.match.question.side
    why = f"Moving {play.name(piece)}. To cancel, put it back on its outline."
    actions = [_confirm(players, move, "Confirm the move")]
    if move.settled and move.preview.close_call:
        why = "It straddles two places. Which did you mean?"
        actions = [
            Action(label, partial(players.answer, reading), refusal or "", "map-marker", barred=bool(refusal))
            for label, reading in move.preview.close_call
            for refusal in [play.match.refusal(reading)]
        ]
    elif move.refusal:
        why = f"{move.refusal} Bring it nearer, or put it back on its outline."
        allow = partial(players.answer, replace(move.answer, overruled=True))
        actions = [Action("Allow it anyway", allow, "Overrule the referee", "gavel", barred=not move.settled)]
    if move.settled and len(move.answer.legs) > 1:
        actions.append(
            Action(
                "Go straight there", partial(play.reroute, piece, ()), "Forget the stops", "ray-start-arrow"
            )
        )
    actions.append(_put_back(play, piece))
    if not play.match.view.grid:
        typed = partial(players.type_length, move)
        actions.append(Action("Type the distance", typed, icon="tape-measure", style="quiet", minor=True))
    return Prompt(side, move.preview.summary, why, tuple(actions))


def _stray(play: Play, players: Players, stray: Stray) -> Prompt:
    piece = stray.piece
    if stray.guided:
        title, why = f"Move {play.name(piece.id)}", "Set it on its outline. Play goes on when it is there."
    else:
        title, why = (
            f"Put {play.name(piece.id)} back",
            "It is not its move. Play goes on when it is back on its outline.",
        )
    leave = Action(
        "Leave it where it is",
        lambda: players.answer(play.leave_where_it_is(piece.id)),
        "Overrule: it moves for free",
        "gavel",
        barred=not play.board.where[piece.id].settled,
    )
    return Prompt(piece.side, title, why, (_put_back(play, piece.id, "Move it for me"), leave))


def _arranging(play: Play, players: Players, question: Arrange, arrangement: Arrangement) -> Prompt:
    why, answer = question.why, arrangement.answer
    if arrangement.missing:
        fault = f"Waiting for {', '.join(play.name(piece) for piece in arrangement.missing)}."
    else:
        fault = play.match.refusal(answer) or ""
    done = Action(question.done, partial(players.answer, answer), icon="check", style="primary", minor=True)
    if fault and arrangement.settled:
        why = f"{fault} {why}"
        anyway = partial(players.answer, replace(answer, overruled=True))
        done = Action("Go on as they stand", anyway, icon="gavel", style="quiet", minor=True)
    actions = (*_options(players, question.options, None), replace(done, barred=not arrangement.settled))
    return Prompt(question.side, question.prompt, why, actions)


def _searching(play: Play, search: Search) -> Prompt:
    actions = (
        Action(search.accept, play.fix_board, icon="check", style="primary"),
        Action(search.restart, play.find_board_again, icon="restart", style="quiet", minor=True),
        Action(search.skip, play.fix_board, icon="eye-off", style="quiet", minor=True),
    )
    return Prompt(search.side, search.title, search.why, tuple(each for each in actions if each.label))
