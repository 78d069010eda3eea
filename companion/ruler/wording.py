"""What the ruler's panel says."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from companion.games.view import Tone
from companion.games.wording import counted, listed
from companion.geometry.gaps import Gap
from companion.geometry.pose import Inches
from companion.match.colours import SIDE_COLOURS
from companion.ruler.figures import Figure
from companion.ruler.focus import Finding, Task, Tool
from companion.ruler.gauge import Verdict, tally
from companion.ruler.measurements import Measurements
from companion.ruler.moves import Move
from companion.ruler.objectives import Control
from companion.ruler.ranges import Within, bands_of
from companion.ruler.sightlines import GroupSight
from companion.storage.ruler_file import Pin

TOO_CLOSE = "Too close to call"
TONES = {Verdict.YES: Tone.GOOD, Verdict.CLOSE: Tone.WARNING, Verdict.NO: Tone.BAD}
SIGHTS = {
    "clear": ("In clear sight", Tone.GOOD),
    "partly": ("Partly hidden", Tone.COVER),
    "blocked": ("Out of sight", Tone.BAD),
}
LEAST_BAR: Inches = 0.01
MOST_LISTED = 8


def hint(now: Measurements) -> str:
    """What a tap would do now."""
    if now.one and now.one.is_missing:
        return "It has gone from there. Tap where it stands now."
    return {
        Tool.RANGE: _range_hint,
        Tool.MOVE: _move_hint,
        Tool.MODELS: _models_hint,
        Tool.TABLE: _table_hint,
    }[now.focus.tool](now)


def findings(now: Measurements) -> tuple[Finding, ...]:
    """The one that matters most comes first."""
    if now.focus.tool is Tool.MOVE:
        return (*_moves(now), *_coherency(now))
    if now.focus.tool is Tool.MODELS:
        return (*_coherency(now), *_deployment(now))
    if len(now.picked) == 2:
        return (*_pair(now), *_left_out(now))
    control = (_control(each) for each in now.controls if each.objective == now.one)
    return (*_within(now), *control, *_coherency(now), *_left_out(now))


def answer(now: Measurements, distance: Inches | None) -> Finding:
    """Whether the second pick is within that distance, and the arc in hand, of the first."""
    verdicts, arc = now.reaching(distance), now.focus.arc
    verdict, (surely, maybe) = max(verdicts, default=Verdict.NO), tally(verdicts)
    parts = [distance and f"within {say_distance(now, distance)}", arc and f"in the {arc.name} arc"]
    asked = listed([part for part in parts if part])
    detail = f"{asked[0].upper()}{asked[1:]}?"
    if len(verdicts) > 1 and verdict is Verdict.YES:
        detail += f" For {surely} of {len(verdicts)} models" + f", and maybe {maybe} more" * bool(maybe) + "."
    return Finding(
        {Verdict.YES: "Yes", Verdict.CLOSE: TOO_CLOSE, Verdict.NO: "No"}[verdict], detail, TONES[verdict]
    )


def say_distance(now: Measurements, distance: Inches | None) -> str:
    """One that the players chose: by its band's name, if it has one."""
    band = next((band for band in now.preset.bands if band.up_to == distance), None)
    return band.name if band else "" if distance is None else now.preset.lengths.say_exactly(distance)


def say_gap(now: Measurements, gap: Gap) -> str:
    preset = now.preset
    limits = [*(band.up_to for band in preset.bands), *preset.ranges, preset.coherency, preset.control_range]
    return preset.lengths.say_beside(gap.inches, filter(None, [*limits, now.distance]))


def say_move(now: Measurements, move: Move) -> str:
    limit = now.move_limit(now.figures.by_id[move.figure])
    return now.preset.lengths.say_beside(move.inches, [limit] if limit else [])


def say_pin(now: Measurements, pin: Pin) -> Finding:
    start, end = (None if each is None else now.figures.group(each) for each in (pin.start, pin.to))
    start_name, end_name = (group.name if group else "something out of view" for group in (start, end))
    if pin.to is None:
        what = ", ".join(
            filter(None, (say_distance(now, pin.distance), f"{pin.arc.name} arc" if pin.arc else ""))
        )
        return Finding(what, f"From {start_name}")
    measured = None if now.secret else now.pinned_range(pin)
    return Finding(say_gap(now, measured.gap) if measured else "A range", f"From {start_name} to {end_name}")


def say_holder(control: Control) -> str:
    if control.holder is not None:
        return f"{SIDE_COLOURS[control.holder].name} holds it"
    return TOO_CLOSE if control.too_close_to_call else "Contested" if control.counts else ""


def _range_hint(now: Measurements) -> str:
    if not now.picked:
        if now.table.models:
            return "Tap two models or points."
        return "Tap two toys or points. Models that have no markers are added under Models."
    if len(now.picked) == 2:
        return (
            "Pick a distance for a yes or no." if now.secret and now.range and not now.focus.answers else ""
        )
    alone = " Tap it again for one model." if len(now.picked[0].members) > 1 else ""
    return f"From {now.picked[0].name}. Now tap another.{alone}"


def _move_hint(now: Measurements) -> str:
    if now.unit:
        how = (
            "Drag the whole unit, or tap a new place for each model."
            if now.gauge.exact
            else "Move the unit, then tap each model."
        )
        waiting = sum(each.unit == now.unit.id for each in now.missing)
        return f"{now.unit.name}. " + (f"Tap where they stand now: {waiting} to go." if waiting else how)
    if now.one:
        return f"Move {now.one.name}. Set it down at each corner to add up the legs."
    return "Tap what is to move."


def _models_hint(now: Measurements) -> str:
    if now.one and now.one.marker is not None:
        has_base = any(each.marker == now.one.marker and each.base for each in now.table.marked)
        return "Drag its outline if the marker is off centre." if has_base else "Say what this marker is on."
    if unit := now.figures.units.get(now.focus.unit):
        return f"{unit.name} has {counted(len(unit.members), 'model')}. Tap to add another."
    return "Tap where each model of a new unit stands."


def _table_hint(now: Measurements) -> str:
    if now.focus.task is Task.CORNERS:
        return f"Tap the table’s four corners: {4 - len(now.focus.taps)} to go. Zoom in to be exact."
    return "Tap the middle of each objective. Drag one to move it." if now.focus.task else ""


def _pair(now: Measurements) -> Iterator[Finding]:
    if now.range is None:
        return
    gap, between = now.range.gap, f"From {now.picked[0].name} to {now.picked[1].name}"
    if now.secret:
        yield from now.focus.answers or (Finding("In range?", between),)
    else:
        bar = f", ± {now.preset.lengths.units.say_finely(max(gap.uncertainty, LEAST_BAR))}" * bool(
            gap.uncertainty
        )
        yield Finding(say_gap(now, gap), between + bar)
        if now.preset.bands:
            names = [band.name if band else "Out of range" for band in bands_of(gap, now.preset.bands)]
            close = len(names) > 1
            yield Finding(" or ".join(names), TOO_CLOSE * close, Tone.WARNING if close else Tone.PLAIN)
    if now.distance or now.focus.arc:
        yield answer(now, now.distance)
    if now.sight:
        yield _sight(now.sight, *(len(group.standing) for group in now.picked))


def _sight(sight: GroupSight, lookers: int, targets: int) -> Finding:
    headline, tone = SIGHTS[sight.seen]
    detail = [f"By {sight.example.behind}."] * bool(sight.example.behind)
    if sight.lookers and lookers > 1:
        detail.append(f"Seen by {sight.lookers} of {lookers}.")
    if 0 < sight.targets < targets:
        detail.append(f"{targets - sight.targets} of its {targets} cannot be seen.")
    detail += [f"{TOO_CLOSE}."] * sight.close
    return Finding(headline, " ".join(detail), Tone.WARNING if sight.close else tone)


def _within(now: Measurements) -> Iterator[Finding]:
    if now.within is None:
        return
    where = f"within {say_distance(now, now.distance)}" if now.distance else "in the arc"
    surely, maybe = tally(each.partly for each in now.within)
    yield Finding(f"{surely or 'None'} {where}", f"From {now.picked[0].name}" + _or_more(maybe))
    by_unit: dict[str, list[Within]] = defaultdict(list)
    for each in now.within:
        by_unit[each.figure.unit or each.figure.id].append(each)
    for key, members in by_unit.items():
        size = len(now.figures.units[key].standing) if key in now.figures.units else 1
        yield Finding(members[0].figure.name, _how_far_in(members, size))


def _how_far_in(members: Sequence[Within], size: int) -> str:
    wholly = sum(each.wholly is Verdict.YES for each in members)
    close = sum(Verdict.CLOSE in (each.partly, each.wholly) for each in members)
    if wholly == size:
        return "Wholly within"
    if size == 1:
        partly = members[0].partly is Verdict.YES
        return "Partly within" + ", and maybe wholly" * close if partly else TOO_CLOSE
    partly_in = sum(each.partly is Verdict.YES for each in members) - wholly
    return f"Of {size}: {wholly} wholly, {partly_in} partly" + f". {counted(close, 'close call')}" * bool(
        close
    )


def _control(control: Control) -> Finding:
    counts = (
        f"{SIDE_COLOURS[side].name} {surely}" + f" to {surely + maybe}" * bool(maybe)
        for side, (surely, maybe) in control.counts.items()
    )
    tone = Tone.WARNING if control.too_close_to_call else Tone.PLAIN
    hidden = f". Counted where last seen: {listed(control.hidden)}. Tap a casualty to remove it."
    return Finding(
        say_holder(control) or "Nobody holds it", ", ".join(counts) + hidden * bool(control.hidden), tone
    )


def _coherency(now: Measurements) -> Iterator[Finding]:
    members = now.figures.units[now.unit.id].members if now.unit else ()
    surely, maybe = tally(now.stragglers[each.id] for each in members if each.id in now.stragglers)
    rule = f"Coherency is {say_distance(now, now.preset.coherency)}"
    if surely:
        yield Finding(counted(surely, "straggler"), rule + _or_more(maybe), Tone.BAD)
    elif maybe:
        yield Finding(f"{counted(maybe, 'model')} may be straggling", f"{rule}. {TOO_CLOSE}.", Tone.WARNING)


def _moves(now: Measurements) -> Iterator[Finding]:
    by_unit: dict[str, list[Move]] = defaultdict(list)
    for move in now.moves.values():
        by_unit[now.figures.by_id[move.figure].unit or move.figure].append(move)
    for moves in by_unit.values():
        furthest = max(moves, key=lambda move: move.inches)
        figure = now.figures.by_id[furthest.figure]
        verdicts = [verdict for move in moves if (verdict := now.move_verdict(move)) is not None]
        said = _move_verdict(verdicts)
        tone = TONES[min(verdicts)] if verdicts else Tone.PLAIN
        if now.secret:
            yield Finding(said or "Moved", figure.name, tone)
        else:
            detail = _who_moved(now, figure, furthest, len(moves))
            yield Finding(say_move(now, furthest), f"{detail}. {said}." if said else detail, tone)


def _move_verdict(verdicts: Sequence[Verdict]) -> str:
    if over := verdicts.count(Verdict.NO):
        return f"{over} too far" if len(verdicts) > 1 else "Too far"
    return TOO_CLOSE if Verdict.CLOSE in verdicts else "Within the limit" * bool(verdicts)


def _who_moved(now: Measurements, figure: Figure, move: Move, count: int) -> str:
    if figure.marker is not None and len(move.way) > 2:
        straight = now.preset.lengths.say(move.way[0].distance_to(move.way[-1]))
        return f"{figure.name}, now {straight} from its start"
    return f"The furthest of {figure.name}" if count > 1 else figure.name


def _deployment(now: Measurements) -> Iterator[Finding]:
    if outside := now.out_of_zone:
        names = list(dict.fromkeys(each.name for each in outside))
        yield Finding(f"{len(outside)} outside the zone", listed(names[:MOST_LISTED]), Tone.WARNING)


def _left_out(now: Measurements) -> Iterator[Finding]:
    for group in now.picked:
        if gone := len(group.members) - len(group.standing):
            yield Finding(
                f"{counted(gone, 'model')} left out", f"Gone from {group.members[0].name}", Tone.WARNING
            )
        elif group.members[0].stale:
            yield Finding(f"{group.name} is hidden", "It is taken where it was last seen.", Tone.WARNING)


def _or_more(maybe: int) -> str:
    return f". {maybe} more too close to call." * bool(maybe)
