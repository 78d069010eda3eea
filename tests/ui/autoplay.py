"""Gives any answer by touch, as a player would, so that a test can play a whole match."""

from random import Random

from companion.games.answers import Arranged, Chose, Filled, Moved, Rolled
from companion.games.questions import Finished
from companion.geometry.pose import Pose
from companion.match.simulation import best_play, next_answer
from companion.ui.play.screen import PlayScreen


def by_touch(app, answer, hand=None):
    screen = app.screen
    match, revision = screen.match, screen.match.revision
    match answer:
        case Chose(key):
            app.tap(next(option.label for option in match.question.options if option.key == key))
        case Rolled(values):
            for value in values:
                app.tap(str(value))
        case Arranged():
            app.tap(match.question.done)
        case Filled():
            app.tap("Done")
        case Moved(piece, legs):
            if hand:
                hand(piece, legs[-1])
                app.wait_until(lambda: (move := screen.session.play.situation.move) and move.settled)
            else:
                move_by_touch(app, piece, legs[-1])
            app.tap("Confirm the move" if screen.session.play.situation.move.binding else "Count this")
    assert match.revision > revision, f"{answer} was not taken. The screen says: {app.texts()}"


def move_by_touch(app, piece, pose: Pose):
    table, play = app.screen.table, app.play
    toy = play.situation.toys[piece]
    if toy.footprint.length and abs(toy.pose.turn_to(pose)) > 2:
        pointing = toy.pose.point.stepped(pose.heading, 60 / table.screen_from_board.scale)
        app.drag(table.painter.handle(toy), table.screen_from_board.point(pointing))
    app.drag_piece(piece, pose.point)
    if app.find("Go straight there"):
        app.tap("Go straight there")


def follow_the_outlines(app, hand):
    play = app.play
    for piece in play.match.view.pieces:
        if piece.out or piece.id in play.situation.ghosts or (piece.pose is None and not play.board.spots):
            ghost = play.situation.ghosts.get(piece.id)
            hand(piece.id, ghost and ghost.pose)
    app.wait_until(lambda: not (play.situation.strays or getattr(play.situation.arrangement, "missing", ())))


def play_to_the_end(app, seed=0, after_each=lambda answer: None, hand=None):
    """The app’s tactics choose for every player, and `hand` moves real toys. Gives every event."""
    screen, rng = app.screen, Random(seed)
    assert isinstance(screen, PlayScreen)
    match, play = screen.match, screen.session.play
    policies = [best_play] * len(match.lineup.sides)
    while not isinstance(match.question, Finished):
        revision = match.revision
        if hand:
            follow_the_outlines(app, hand)
        app.wait_until(lambda: play.situation.settled)
        if play.board.by_app(match.question.side) or any(
            option.obvious for option in getattr(match.question, "options", ())
        ):
            app.wait_until(lambda: match.revision > revision)  # noqa: B023
        elif match.revision == revision:
            answer = next_answer(match.referee, match.entry.position, policies, rng)
            by_touch(app, answer, hand)
            after_each(answer)
    app.wait_until(lambda: app.screen is not screen)
    return [event for entry in match.journal.backwards() for event in reversed(entry.events)][::-1]
