"""What the game waits for, in the words of a referee."""

from companion.core.commands import LeaveInPlace
from companion.core.presentation import Presentation
from companion.core.voice.results import is_apps
from companion.core.voice.wording import first_sentence
from companion.games.questions import Roll
from companion.games.view import Piece

USUAL_ATTEMPT = "Hit"  # which goes without saying


def active_in(shown: Presentation) -> Piece | None:
    return next((piece for piece in shown.view.pieces if piece.active), None)


def waits_for_a_toy(shown: Presentation) -> bool:
    return any(isinstance(action.reply, LeaveInPlace) for action in shown.prompt.actions)


def offers_the_turn(shown: Presentation) -> bool:
    """Whether the prompt says no more than whose turn it is, and what they have to spend."""
    title, active, allowance = shown.prompt.title, active_in(shown), shown.view.allowance
    return bool(active and (title == f"{active.name}’s turn" or (allowance and allowance in title)))


def ask_for_roll(shown: Presentation, roll: Roll) -> str:
    roller = _roller(shown, roll)
    # "Roll to move" says more than the number for full speed.
    about_more = "roll to " in roll.prompt and roll.attempt.lower() not in roll.prompt
    if roll.needed is None or about_more:
        return _ask_in_its_own_words(shown, roll, roller)
    number, way = roll.needed
    if shown.prompt.target and roller and roller.active and roll.attempt == USUAL_ATTEMPT:
        words = f"{number} {way}" if way else f"only a {number}"
    else:
        words = f"{roll.attempt.lower() or 'succeed'} on {number}" + " or more" * (way == "or more")
    words = f"{roll.count} dice, " * (roll.count > 1) + words
    return f"{roller.name}, {words}" if roller and _needs_naming(shown, roller) else words


def ask_for_anything_else(shown: Presentation) -> str:
    """Empty where it would only say again whose turn it is."""
    prompt = shown.prompt
    if waits_for_a_toy(shown):
        return prompt.title if prompt.title.endswith(" back") else f"{prompt.title} to its outline"
    if is_apps(shown, prompt.side):
        return first_sentence(prompt.why) if prompt.actions else ""
    if offers_the_turn(shown):
        return _why_no_attack(shown)
    if prompt.side is None and prompt.actions and not any(action.minor for action in prompt.actions):
        return prompt.title + "." * prompt.title[-1].isalnum() + " Choose on the screen."
    return prompt.title


def _ask_in_its_own_words(shown: Presentation, roll: Roll, roller: Piece | None) -> str:
    words = roll.prompt
    if roller:
        follows_on = any(event.succeeded and event.piece == roller.id for event in shown.story.news)
        named = _needs_naming(shown, roller) or not (shown.view.allowance or follows_on)
        for opening in (" rolls", ": roll", ", roll"):
            words = words.replace(roller.name + opening, f"{roller.name}, " * named + "roll")
    words = words if "roll" in words.lower() else f"Roll {words}"
    return words + f", {roll.count} dice" * (roll.count > 1)


def _why_no_attack(shown: Presentation) -> str:
    """The reason, without any distances. On a mat it is usual to have nothing to fire at."""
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
