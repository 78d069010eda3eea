"""The words for a piece's attacks on one target."""

from collections import Counter
from collections.abc import Mapping, Sequence

from companion.report import phrases
from companion.report.attacks import Attack, AttackResult
from companion.report.phrases import Variety, number, times

LONG_ODDS = 0.25
HEAVY = 0.3  # of the target's full life


class Blows:
    """Give it the volleys in order: it remembers who hurt whom, and with what."""

    def __init__(self, names: Mapping[str, str]) -> None:
        self._names, self._any = names, Variety()
        self._grudges: dict[str, str] = {}  # whoever hurt each piece last, until it hits back
        self._weapons: dict[str, str] = {}  # the last that each was said to use

    def forget_grudges(self) -> None:
        self._grudges.clear()

    def volley(self, attacks: Sequence[Attack], full_life: int) -> str:
        last, damage = attacks[-1], sum(attack.damage for attack in attacks)
        target = "team-mate " * last.friendly + self._names[last.target]
        revenge = self._grudges.get(last.attacker) == last.target and any(a.landed for a in attacks)
        if revenge:
            del self._grudges[last.attacker]
        if damage:
            self._grudges[last.target] = last.attacker
        if last.result is AttackResult.TALLIED:
            return self._any(f"does {damage} damage to {target}", f"deals {target} {damage} damage")
        weapon = self._new_weapon(last) if any(attack.landed for attack in attacks) else ""
        if len(attacks) > 1:
            return self._flurry(attacks, target, weapon, revenge=revenge)
        if last.landed:
            return self._hit(last, target, weapon, revenge=revenge, heavy=damage >= HEAVY * full_life > 0)
        return self._miss(last, target)

    def means(self, attack: Attack) -> str:
        """A weapon's name, or else "punch" or "shot"."""
        said = phrases.predicate(attack.roll.text, self._names[attack.attacker])
        if weapon := phrases.WEAPON.match(said) or phrases.NAMED_ACTION.match(said):
            return weapon[1]
        return "punch" if phrases.PUNCH.match(said) else "shot"

    def _noun(self, attack: Attack, count: int = 1) -> str:
        nouns = {"punch": ("punch", "punches"), "shot": ("shot", "shots")}
        return nouns.get(self.means(attack), ("attack", "attacks"))[count > 1]

    def _new_weapon(self, attack: Attack) -> str:
        weapon = self.means(attack)
        if self._noun(attack) != "attack" or self._weapons.get(attack.attacker) == weapon:
            return ""
        self._weapons[attack.attacker] = weapon
        return " bare-handed" if weapon == phrases.UNARMED else f" with the {weapon}"

    def _hit(self, attack: Attack, target: str, weapon: str, *, revenge: bool, heavy: bool) -> str:
        harm, noun = f"{attack.damage} damage", self._noun(attack)
        if attack.result is AttackResult.CRITICAL:
            return self._any(
                f"lands a critical hit on {target}{weapon} for {harm}",
                f"finds {target}’s weak spot{weapon} for {harm}",
            )
        if attack.chance is not None and attack.chance <= LONG_ODDS:
            verb = self._any("beats the odds to hit", f"gets a lucky {noun} in on")
        elif revenge:
            verb = self._any(
                "hits back at", "strikes back at", "returns fire on" if noun == "shot" else "turns on"
            )
        elif heavy:
            verb = self._any("hammers", "batters", "blasts" if noun == "shot" else "tears into")
        else:
            verb = "punches" if noun == "punch" else self._any("hits", "catches", "strikes")
        return f"{verb} {target}{weapon} for {harm}"

    def _miss(self, attack: Attack, target: str) -> str:
        noun = self._noun(attack)
        tries = {"shot": "fires at", "punch": "swings at"}.get(noun, "goes for")
        match attack.result:
            case AttackResult.GRAZE:
                return f"{self._any('grazes', 'just clips')} {target} for {attack.damage} damage"
            case AttackResult.DODGED:
                return self._any(
                    f"is dead on target until {target} dodges", f"aims true, only for {target} to dodge"
                )
            case AttackResult.FUMBLE:
                return f"fumbles {'an' if noun == 'attack' else 'a'} {noun} at {target}"
        if noun == "shot":
            return self._any(
                f"{tries} {target} but misses", f"sends a shot wide of {target}", f"fails to hit {target}"
            )
        return self._any(f"{tries} {target} but misses", f"misses {target}")

    def _flurry(self, attacks: Sequence[Attack], target: str, weapon: str, *, revenge: bool) -> str:
        last, count, results = attacks[-1], len(attacks), Counter(attack.result for attack in attacks)
        hits, dodges, grazes = (
            sum(a.landed for a in attacks),
            results[AttackResult.DODGED],
            results[AttackResult.GRAZE],
        )
        harm, blows = f"{sum(attack.damage for attack in attacks)} damage", self._noun(last, count)
        verb = {"shots": "fires", "punches": "throws"}.get(blows, "launches")
        if hits == count:
            return f"{self._any('pounds', 'pummels')} {target} {times(count)}{weapon} for {harm}"
        if hits:
            landed = _some(hits, "critical hit" if results[AttackResult.CRITICAL] == hits else "hit")
            landed += f" and {_some(grazes, 'graze')}" * bool(grazes)
            if weapon or grazes:
                words = f"lands {landed} on {target}{weapon}"
            elif revenge:
                words = f"{self._any('answers', 'comes back at')} {target} with {landed}"
            else:
                words = self._any(
                    f"lands {landed} on {target}",
                    f"gets {number(hits)} of {number(count)} {blows} through to {target}",
                    f"{verb} {number(count)} {blows} at {target}, scoring {landed}",
                )
            dodged = "another" if dodges == 1 else f"{number(dodges)} more"
            return f"{words} for {harm}" + f", though {target} dodges {dodged}" * bool(dodges)
        if grazes:
            return f"can only graze {target} for {harm}"
        if dodges:
            on_target = "only one" if dodges == 1 else number(dodges)
            return f"{verb} {number(count)} {blows}, but {target} dodges the {on_target} on target"
        if last.result is AttackResult.FUMBLE:
            return self._any(
                f"misses {target} {times(count - 1)} before a fumble",
                f"goes after {target}, only to end on a fumble",
            )
        return self._any(
            f"misses {target} {times(count)}",
            f"{verb} {number(count)} {blows} at {target} without landing one",
            f"cannot {'get a shot on' if blows == 'shots' else 'lay a finger on'} {target}",
        )


def _some(count: int, thing: str) -> str:
    return f"a {thing}" if count == 1 else f"{number(count)} {thing}s"
