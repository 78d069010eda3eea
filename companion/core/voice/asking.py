"""What the game waits for, in the words of a referee."""

from companion.core.commands import FinishArranging, LeaveInPlace
from companion.core.presentation import Presentation
from companion.core.voice.results import is_apps
from companion.core.voice.wording import first_sentence
from companion.games.answers import Chose
from companion.games.questions import Roll
from companion.games.view import Piece


def active_in(shown: Presentation) -> Piece | None:
    return next((piece for piece in shown.view.pieces if piece.active), None)


def waits_for_a_toy(shown: Presentation) -> bool:
    return any(isinstance(action.reply, LeaveInPlace) for action in shown.prompt.actions)


def ask_for_roll(shown: Presentation, roll: Roll) -> str:
    roller = _roller(shown, roll)
    name = roller.name if roller else ""
    # "Roll to move" says more than the number for full speed.
    about_more = "roll to " in roll.prompt and roll.attempt.lower() not in roll.prompt
    if roll.needed is None or about_more:
        words = roll.prompt
        for opening in (f"{name} rolls", f"{name}: roll", f"{name}, roll"):
            words = words.replace(opening, f"{name}, roll" if _needs_naming(shown, roller) else "roll")
        words = words if "roll" in words.lower() else f"Roll {words}"
        return words + f", {roll.count} dice" * (roll.count > 1)
    number, way = roll.needed
    if shown.prompt.target and roller and roller.active:
        words = f"{number} {way}" if way else f"only a {number}"
    else:
        words = f"{roll.attempt.lower() or 'succeed'} on {number}" + " or more" * (way == "or more")
    words = f"{roll.count} dice, " * (roll.count > 1) + words
    return f"{name}, {words}" if roller and _needs_naming(shown, roller) else words


def ask_for_anything_else(shown: Presentation) -> str:
    """Empty where it would only say again whose turn it is."""
    prompt, active, allowance = shown.prompt, active_in(shown), shown.view.allowance
    replies = [action.reply for action in prompt.actions]
    if waits_for_a_toy(shown):
        return prompt.title if prompt.title.endswith(" back") else f"{prompt.title} to its outline"
    if is_apps(shown, prompt.side):
        return first_sentence(prompt.why) if replies else ""
    if active and (prompt.title == f"{active.name}’s turn" or (allowance and allowance in prompt.title)):
        return _why_no_attack(shown)
    for_everyone = prompt.side is None and not any(isinstance(each, FinishArranging) for each in replies)
    if for_everyone and sum(isinstance(each, Chose) for each in replies) > 1:
        return prompt.title + "." * prompt.title[-1].isalnum() + " Choose on the screen."
    return prompt.title


def _why_no_attack(shown: Presentation) -> str:
    """Without the distances that would cure it. On a mat, having nothing to fire at is the usual thing."""
    first = next(iter(shown.prompt.actions), None)
    return (
        first.detail.partition(":")[0]
        if first and first.target and first.barred and not shown.view.grid
        else ""
    )


def _roller(shown: Presentation, roll: Roll) -> Piece | None:
    """A roll names only its side. The longest name wins, since one may be part of another."""
    named = (piece for piece in shown.pieces if piece.side == roll.side and piece.name in roll.prompt)
    return min(named, key=lambda piece: (roll.prompt.index(piece.name), -len(piece.name)), default=None)


def _needs_naming(shown: Presentation, roller: Piece | None) -> bool:
    """Not while the die stays with the figure whose turn it is, or goes to one that a player has hit."""
    if roller is None:
        return False
    news, active = shown.story.news, active_in(shown)
    if active is None:
        return True
    if roller.id != active.id:
        return not any(event.target == roller.id and not is_apps(shown, event.side) for event in news)
    if shown.move or any(event.kind == "turn" for event in news[-1:]):
        return False
    rolled = (event.piece for event in news if event.succeeded is not None)
    return any(piece != roller.id for piece in rolled)
