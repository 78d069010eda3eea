"""Gives any answer by touch, as a player would, so that a test can play a whole match."""

from random import Random

from companion.games.answers import Arranged, Chose, Filled, Moved, Rolled
from companion.games.questions import Finished
from companion.geometry.pose import Pose
from companion.match.dice.app_die import roll_dice
from companion.match.flow.finished_moves import PAUSE_S
from companion.match.simulation import best_play
from companion.match.toys.tracks import AWAY_S
from companion.ui.screens.play.screen import PlayScreen


def on_the_pad(app, rng):
    for value in roll_dice(app.services.session.decision.roll, rng).values:
        app.tap(str(value))


def by_touch(app, answer, hand=None):
    """With as few taps as a player would need. An option that only takes a roll is left waiting for it."""
    session = app.services.session
    before = session.match.revision, session.presentation.prompt
    match answer:
        case Chose(key):
            if (aim := session.decision.aim) and aim.option.key == key:
                return
            app.tap(
                next(option.label for option in session.decision.board.question.options if option.key == key)
            )
        case Rolled(values):
            for value in values:
                app.tap(str(value))
        case Arranged() if hand and (spot := session.match.question.spots[0]).leaves_first:
            hand(spot.piece, None)
            app.wait(AWAY_S + 1)
            hand(spot.piece, spot.pose)
            app.wait_until(lambda: session.match.revision > before[0])
        case Arranged():
            app.tap(session.match.question.done)
        case Filled():
            app.tap("Done")
        case Moved(piece, legs):
            make_the_move(app, piece, legs[-1], hand)
    after = session.match.revision, session.presentation.prompt
    assert after != before, f"{answer} was not taken. The screen says: {app.texts()}"


def make_the_move(app, piece, pose, hand):
    session, play = app.services.session, app.play
    if hand:
        start = play.tracks[piece].pose
        hand(piece, pose)
        app.wait_until(
            lambda: play.tracks[piece].pose != start and play.situation.move and play.situation.settled
        )
    else:
        move_by_touch(app, piece, pose)
    if not play.situation.move.binding:
        app.tap("Count this")
        return
    revision = session.match.revision
    if not session.decision.after_move:
        app.wait(PAUSE_S + 0.2)
    if not session.decision.after_move and session.match.revision == revision:
        app.tap("Allow it anyway" if play.situation.move.refusal else "Confirm the move")


def move_by_touch(app, piece, pose: Pose):
    table, play = app.screen.table, app.play
    toy = play.situation.toys[piece]
    if toy.footprint.length and abs(toy.pose.turn_to(pose)) > 2:
        pointing = toy.pose.point.stepped(pose.heading, 60 / table.screen_from_board.scale)
        app.drag(table.painter.handle(toy), table.screen_from_board.point(pointing))
    app.drag_piece(piece, pose.point)
    if len(play.situation.move.answer.legs) > 1:
        correct_the_move(app, "Go straight there")


def correct_the_move(app, label):
    if app.services.session.presentation.prompt.after_move:
        app.tap("Correct the move")
    app.tap(label)


def follow_the_outlines(app, hand):
    play = app.play
    in_hand = play.situation.move and play.situation.move.answer.piece
    for piece in (each for each in play.match.view.pieces if each.id != in_hand):
        if piece.out or piece.id in play.situation.ghosts or (piece.pose is None and not play.board.spots):
            ghost = play.situation.ghosts.get(piece.id)
            hand(piece.id, ghost and ghost.pose)
    app.wait_until(lambda: not (play.situation.strays or getattr(play.situation.arrangement, "missing", ())))


def play_to_the_end(app, seed=0, after_each=lambda answer: None, hand=None, roll=on_the_pad):
    """The app’s tactics choose for every player, and `hand` moves real toys. Gives every event."""
    screen, rng = app.screen, Random(seed)
    assert isinstance(screen, PlayScreen)
    match, session = screen.match, screen.session
    while not isinstance(match.question, Finished):
        revision = match.revision
        if hand:
            follow_the_outlines(app, hand)
        app.wait_until(lambda: session.play.situation.settled)
        board = session.decision.board
        if board.by_app(board.question.side):
            app.wait_until(lambda: match.revision > revision)  # noqa: B023
        elif match.revision == revision:
            answer = (
                None
                if board.question == session.decision.roll
                else best_play(board.referee, board.position, rng)
            )
            if answer:
                by_touch(app, answer, hand)
            aim = session.decision.aim
            if answer is None or (
                aim and answer == Chose(aim.option.key) and session.decision.board is board
            ):
                roll(app, rng)
            after_each(answer)
    app.wait_until(lambda: app.screen is not screen)
    return [event for entry in match.journal.backwards() for event in reversed(entry.events)][::-1]
