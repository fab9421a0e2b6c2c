"""Turns a raid's events into log entries, a recap and luck totals."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from ...core.game import Event, Seat
from ...core.triggers import TextShown
from ...raid import events as ev
from ...raid.commands import Gait
from ...raid.components import Fate, Phase, Result
from ...raid.model import Model
from ...raid.scenario_events import ConsoleUsed, Contaminated, DoorChanged, ObjectiveChanged
from ...raid.setup import is_gm
from ...raid.throws import AttackStep, Throw
from ..play.dice_luck import Luck
from ..play.event_log import RECAP_LINES, EventLog, ModelSummary
from ..play.log_panel import LogEntry
from ..text.phrases import counted
from ..text.raid_rules import score
from ..widgets import theme
from ..widgets.theme import Colour
from .formatting import STEPS, inches, lethal_hits

_CAUSES = {ev.Cause.HAZARD: "its own weapon", ev.Cause.DEMISE: "a bursting corpse", ev.Cause.ROT: "the rot"}
_SCORED = {
    AttackStep.HIT: "hit",
    AttackStep.HIT_REROLL: "hit",
    AttackStep.WOUND: "wound",
    AttackStep.WOUND_REROLL: "wound",
}


class _SideLuck(NamedTuple):
    attacks: Luck
    saves: Luck
    charges: Luck
    searches: Luck


class RaidEventLog(EventLog):
    def __init__(self, models: Mapping[int, Model], sides: Mapping[Seat, str], seat: Seat | None) -> None:
        """`models` holds every model that an event may name, and `sides` holds each seat's name."""
        super().__init__()
        self.models, self.seat = models, seat
        labels = ("Wounds past a save", "Own saves made", "Charges made", "Bodies with archeotech")
        self._side_luck = {side: _SideLuck(*map(Luck, labels)) for side in sides}
        first = sorted(sides, key=lambda side: side != seat)
        self.luck = {sides[side]: list(self._side_luck[side]) for side in first}
        self._news: list[tuple[str, Colour]] = []
        # A killing blow ends the turn at once, so a bonus won in one's own turn opens the next recap.
        self._bonuses: list[tuple[str, Colour]] = []
        self._own_turn = False
        self._results: tuple[Result, ...] = ()
        # These are the last attacker's name and the count of harmless attacks since this seat's turn.
        self._attacker, self._harmless = "", 0

    def recap(self) -> list[tuple[str, Colour]]:
        """Return the recap. When there are too many lines, bad news is the last to be left out."""
        news = [(f"{counted(self._harmless, 'attack')} did you no harm", theme.TEXT)] * bool(self._harmless)
        news += [
            (line if times == 1 else f"{line} ({times} times)", colour)
            for (line, colour), times in Counter(self._news).items()
        ]
        kept = sorted(range(len(news)), key=lambda place: (news[place][1] == theme.RED, place))[-RECAP_LINES:]
        return [news[place] for place in sorted(kept)]

    def model_summaries(self, seat: Seat | None) -> list[ModelSummary]:
        """Return each seat's last character, in the order of the result table."""
        newest = {model.seat: model for _, model in sorted(self.models.items()) if model.raider}
        # A seat's characters have a row each, and only the last of them places its portrait.
        rows = sorted(enumerate(self._results), key=lambda row: row[1].round)
        place = {result.seat: number for number, result in rows}
        extracted = {
            seat: model.archeotech
            for seat, model in newest.items()
            if model.gone and model.gone.fate is Fate.EXTRACTED
        }
        return [
            ModelSummary(
                model.name,
                model.profile.figure,
                f"{extracted[seat]} archeotech" if seat in extracted else "",
                seat not in extracted,
            )
            for seat, model in sorted(newest.items(), key=lambda pair: place.get(pair[0], 0))
        ]

    def add_event(self, event: Event) -> None:
        self._add_round(event)
        self._add_rot(event)
        self._add_move(event)
        self._add_combat(event)
        self._add_trait(event)
        self._add_loot(event)
        self._add_scenario(event)

    def _add_scenario(self, event: Event) -> None:
        match event:
            case TextShown(text):
                self.add_story(text)
            case ConsoleUsed(model):
                self._log(model, "uses a console", theme.CYAN, news=True)
            case DoorChanged(door):
                shut = "is sealed" if door.sealed else "is locked" if door.locked else "is unlocked"
                self._announce(f"A door {'opens' if door.open and not door.locked else shut}")
            case Contaminated(sections):
                self._announce(f"The rot takes {counted(len(sections), 'section')}")
            case ObjectiveChanged(met=met):
                self._announce("An objective is met" if met else "There is a new objective")

    def _announce(self, line: str) -> None:
        self.entries.append(LogEntry(line, colour=theme.AMBER))
        self._add_to_recap(line, theme.AMBER)

    def _name(self, model: int) -> str:
        return self.models[model].name

    def _log(self, model: int, action: str, colour: Colour = theme.MUTED, news: bool = False) -> None:
        self.entries.append(LogEntry(f"{self._name(model)} {action}", colour=colour))
        if news:
            self._add_to_recap(self.entries[-1].sentence, colour)

    def _add_to_recap(self, line: str, colour: Colour) -> None:
        if not self._own_turn:
            self._news.append((line, theme.TEXT if colour == theme.MUTED else colour))

    def _short_name(self, model: int) -> str:
        """Shorten a name for the dice log: a Plague Marine is a Marine, and a Beast of Nurgle a Beast."""
        name = self._name(model)
        return name if self.models[model].raider else name.split(" of ")[0].split()[-1]

    def _roll(self, model: int, action: str, dice: tuple[int, ...], verdict: str, good: bool) -> None:
        colour = theme.GREEN if good else theme.MUTED
        self.add_roll(f"{self._name(model)} {action}", self._short_name(model), dice, verdict, colour)

    def _start_turn(self, to_own: bool) -> None:
        if self._own_turn and not to_own:
            self._news, self._bonuses, self._harmless = self._bonuses, [], 0
        self._own_turn = to_own

    def _add_round(self, event: Event) -> None:
        match event:
            case ev.PhaseStarted(number, phase):
                self._start_turn(phase is Phase.NURGLE and is_gm(self.seat))
                # People who share the screen have watched each other, and need only what came after.
                if self.seat is None and phase is Phase.NURGLE:
                    self._news = []
                if phase in (Phase.ROT, Phase.NURGLE):
                    heading = f"Round {number}" + (": Nurgle" if phase is Phase.NURGLE else "")
                    self.entries.append(LogEntry(heading, heading=True))
            case ev.Ended(outcome):
                self._results = outcome.results
            case ev.TurnStarted(model):
                self._start_turn(self.models[model].seat == self.seat)
            case ev.CardsDealt(cards):
                for model, card in cards:
                    self._log(model, f"is dealt the {card}")
            case ev.Woke(models) if models:
                self.entries.append(LogEntry(f"{counted(len(models), 'Nurgle model')} heard a raider"))
            case ev.Arrived(model) if model in self.models and self.models[model].raider:
                raider = self.models[model].raider
                if raider and raider.prisoner:
                    self._log(model, "returns as a prisoner", news=True)
            case ev.Retired(model):
                self._log(model, "retires", news=True)

    def _add_rot(self, event: Event) -> None:
        match event:
            case ev.ExitRotted(left=left):
                line = f"An exit rots shut: {left or 'none'} left"
            case ev.RotChosen(exits):
                line = f"The GM sets the rot to {counted(exits, 'exit')} a round"
            case _:
                return
        self.entries.append(LogEntry(line, colour=theme.AMBER))
        # A GM needs no reminder of its own choice.
        if not (isinstance(event, ev.RotChosen) and is_gm(self.seat)):
            self._add_to_recap(line, theme.AMBER)

    def _add_move(self, event: Event) -> None:
        match event:
            case ev.Declared(model, Gait.SNEAK):
                self._log(model, "sneaks")
            case ev.AdvanceRolled(model, die) if not self.models[model].raider:
                self._log(model, f"advances {inches(die)} farther")
            case ev.AdvanceRolled(model, die):
                self._roll(model, "advances", (die,), f"runs +{inches(die)}", die > 3)
            case ev.ChargeRolled(model, target, dice, needed, chance):
                self._side_luck[self.models[model].seat].charges.chance(chance, event.made)
                action = f"charges {self._name(target)} on {needed}+"
                self._roll(model, action, dice, "charges" if event.made else "short", event.made)
            case ev.SoundChanged(model, before, level):
                self._log(model, f"grows {'louder' if level > before else 'quieter'}: sound {level}")
            case ev.DoorUsed(model, open=opened):
                self._log(model, "opens a door" if opened else "closes a door")
            case ev.GuardsReturned(guards):
                self.entries.append(
                    LogEntry(f"{counted(len(guards), 'guard')} lost the trail and turned back")
                )
            case ev.Wandered(drifts):
                self.entries.append(LogEntry(f"{counted(len(drifts), 'Nurgle model')} wandered"))

    def _throw(self, model: int, throw: Throw) -> None:
        passed = sum(die >= throw.needed for die in throw.dice)
        sentence = f"     {STEPS[throw.step]} {score(throw.needed)}: {passed} of {len(throw.dice)}"
        tally = counted(passed, _SCORED[throw.step]) if throw.step in _SCORED else f"{passed} saved"
        self.entries.append(LogEntry(sentence, self._short_name(model), throw.dice, tally))

    def _add_combat(self, event: Event) -> None:
        match event:
            case ev.Attacked():
                self._attack(event)
            case ev.Hurt(model, cause=cause, lost=lost, left=left):
                for throw in event.throws:
                    self._throw(model, throw)
                source = _CAUSES.get(cause, self._attacker)
                action = f"loses {counted(lost, 'wound')} to {source}" if lost else "shrugs it off"
                own = lost > 0 and (
                    self.models[model].seat == self.seat if self.seat else bool(self.models[model].raider)
                )
                self._log(model, action, theme.RED if own else theme.MUTED, own and left > 0)
            case ev.Killed(model, cause=cause, killer=killer):
                by = _CAUSES.get(cause) or (self._name(killer) if killer is not None else "misadventure")
                raider = self.models[model].raider is not None
                if raider and self.models[model].seat == self.seat:
                    # Dying ends one's own turn, so the recap begins with the killer.
                    self._start_turn(False)
                self._log(model, f"is killed by {by}", theme.RED if raider else theme.GREEN, raider)
            case ev.HazardRolled(model, die, failed=failed):
                self._roll(model, "tests its weapon", (die,), "bursts" if failed else "safe", not failed)
            case ev.DemiseRolled(model, die=die, burst=burst):
                self._roll(model, "may burst", (die,), "bursts" if burst else "sags", not burst)
            case ev.RevivalRolled(model, die, square):
                self._roll(model, "may rise", (die,), "rises" if square else "dead", not square)

    def _attack(self, attack: ev.Attacked) -> None:
        verb, cover = "strikes" if attack.melee else "shoots", ", in cover" if attack.cover else ""
        self._log(attack.model, f"{verb} {self._name(attack.target)}{cover}: {attack.weapon}")
        hitting = [throw for throw in attack.throws if _SCORED.get(throw.step) == "hit"]
        for throw in attack.throws:
            self._throw(attack.target if throw.step is AttackStep.SAVE else attack.model, throw)
            if throw in hitting[-1:] and (sixes := lethal_hits(self.models[attack.model], attack)):
                sentence = f"     Lethal Hits: {counted(sixes, 'wound')} without a roll"
                name = self._short_name(attack.model)
                best = sorted(die for each in hitting for die in each.dice)[-sixes:]
                self.entries.append(LogEntry(sentence, name, tuple(best), f"{sixes} lethal"))
        self._attacker = self._name(attack.model)
        self._harmless += not attack.unsaved and self.models[attack.target].seat == self.seat
        # The attacks are treated as equal trials, which is close enough for a luck meter.
        each = min(attack.expected / max(attack.attacks, 1), 0.9)
        luck = self._side_luck[self.models[attack.model].seat].attacks
        luck.add(attack.unsaved, attack.expected, attack.expected * (1 - each))
        saves = self._side_luck[self.models[attack.target].seat].saves
        for throw in attack.throws:
            for die in throw.dice if throw.step is AttackStep.SAVE else ():
                saves.chance((7 - throw.needed) / 6, die >= throw.needed)

    def _add_trait(self, event: Event) -> None:
        match event:
            case ev.Guided(model, target):
                self._log(model, f"guides its aim at {self._name(target)}")
            case ev.ShieldRaised(model, save):
                self._log(model, f"raises a {score(save)} invulnerable save")
            case ev.MortalWoundsRolled(model, target, die, needed):
                self._attacker, made = self._name(model), die >= needed
                words = f"tries for mortal wounds on {self._name(target)}"
                self._roll(model, words, (die,), "mortal" if made else "fails", made)
            case ev.Boosted(model):
                self._log(model, "spends its once-a-raid bonus")
            case ev.Reacted(model):
                self._log(model, "fires in reaction")
            case ev.DodgeRolled(model, distance):
                self._log(model, f"may slip {inches(distance)} away")
            case ev.Healed(model):
                self._log(model, "heals in full")
            case ev.Sickened(model, change):
                self._log(model, f"is sickened: {inches(change)} to its next move", theme.AMBER, True)

    def _add_loot(self, event: Event) -> None:
        match event:
            case ev.Searched(model, finds, found):
                if vaults := [find.archeotech for find in finds if find.vault]:
                    opened = "a vault of" if len(vaults) == 1 else f"{len(vaults)} vaults that hold"
                    self._log(model, f"opens {opened} {sum(vaults)}", theme.AMBER, True)
                for find in (find for find in finds if find.die):
                    lucky = find.die >= find.needed
                    self._side_luck[self.models[model].seat].searches.chance((7 - find.needed) / 6, lucky)
                    action = f"searches a body on {score(find.needed)}"
                    self._roll(model, action, (find.die,), "loot" if lucky else "no loot", lucky)
                self._log(
                    model,
                    f"finds {found or 'no'} archeotech",
                    theme.AMBER if found else theme.MUTED,
                    found > 0,
                )
            case ev.GearTaken(model, price):
                self._log(model, f"gives up {price} archeotech for its gear", news=True)
            case ev.Awarded(model, amount, garrison):
                source = "from the GM" if garrison is None else "for clearing a garrison"
                self._log(model, f"gains {amount} archeotech {source}", theme.AMBER, True)
                if self._own_turn and self.models[model].seat == self.seat:
                    self._bonuses.append((self.entries[-1].sentence, theme.AMBER))
            case ev.Extracted(model, archeotech=archeotech):
                self._log(model, f"extracts with {archeotech} archeotech", theme.GREEN, True)
