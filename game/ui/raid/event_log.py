"""A raid's events as log entries, a recap and a tally of luck."""

from collections.abc import Mapping
from typing import NamedTuple

from ...core.game import Event, Seat
from ...raid import events as ev
from ...raid.commands import Gait
from ...raid.components import Fate, Phase
from ...raid.model import Model
from ...raid.setup import ENEMY
from ..play.dice_luck import Luck
from ..play.event_log import EventLog, ModelSummary
from ..play.log_panel import LogEntry
from ..text.phrases import counted
from ..text.raid_rules import score
from ..widgets import theme
from ..widgets.theme import Colour
from .formatting import STEPS, inches

RECAP_LINES = 6
_CAUSES = {ev.Cause.HAZARD: "its own weapon", ev.Cause.DEMISE: "a bursting corpse", ev.Cause.ROT: "the rot"}
_SCORED = {ev.AttackStep.HIT: "hit", ev.AttackStep.WOUND: "wound", ev.AttackStep.REROLL: "wound"}


class _Fortunes(NamedTuple):
    attacks: Luck
    saves: Luck
    charges: Luck
    searches: Luck


class RaidEventLog(EventLog):
    def __init__(self, cast: Mapping[int, Model], sides: Mapping[Seat, str], seat: Seat | None) -> None:
        """`cast` has every model that an event may name, and `sides` each seat's name."""
        super().__init__()
        self.cast, self.seat = cast, seat
        labels = ("Wounds past a save", "Own saves made", "Charges made", "Bodies with archeotech")
        self._fortunes = {side: _Fortunes(*map(Luck, labels)) for side in sides}
        first = sorted(sides, key=lambda side: side != seat)
        self.luck = {sides[side]: list(self._fortunes[side]) for side in first}
        self._news: list[tuple[str, Colour]] = []
        self._own_turn = False
        # Who attacked last, and how many attacks on this seat have come to nothing since its turn.
        self._attacker, self._withstood = "", 0

    def recap(self) -> list[tuple[str, Colour]]:
        """Where there is too much news, bad news is the last to be left out."""
        news = [(f"{counted(self._withstood, 'attack')} did you no harm", theme.TEXT)] * bool(self._withstood)
        news += self._news
        kept = sorted(range(len(news)), key=lambda place: (news[place][1] == theme.RED, place))[-RECAP_LINES:]
        return [news[place] for place in sorted(kept)]

    def model_summaries(self) -> list[ModelSummary]:
        """Each seat's last character, the richest first."""
        newest = {model.seat: model for _, model in sorted(self.cast.items()) if model.raider}
        hauls = {
            seat: model.archeotech
            for seat, model in newest.items()
            if model.gone and model.gone.fate is Fate.EXTRACTED
        }
        return [
            ModelSummary(
                model.name,
                model.profile.figure,
                f"{hauls[seat]} archeotech" if seat in hauls else "",
                seat not in hauls,
            )
            for seat, model in sorted(newest.items(), key=lambda pair: -hauls.get(pair[0], -1))
        ]

    def note(self, event: Event) -> None:
        self._note_round(event)
        self._note_move(event)
        self._note_combat(event)
        self._note_trait(event)
        self._note_loot(event)

    def _name(self, model: int) -> str:
        return self.cast[model].name

    def _say(self, model: int, deed: str, colour: Colour = theme.MUTED, news: bool = False) -> None:
        self.entries.append(LogEntry(f"{self._name(model)} {deed}", colour=colour))
        if news:
            self._report(self.entries[-1].sentence, colour)

    def _report(self, line: str, colour: Colour) -> None:
        if not self._own_turn:
            self._news.append((line, theme.TEXT if colour == theme.MUTED else colour))

    def _roller(self, model: int) -> str:
        """A name short enough for the dice log: a Plague Marine is a Marine, a Beast of Nurgle a Beast."""
        name = self._name(model)
        return name if self.cast[model].raider else name.split(" of ")[0].split()[-1]

    def _roll(self, model: int, deed: str, dice: tuple[int, ...], verdict: str, good: bool) -> None:
        sentence, colour = f"{self._name(model)} {deed}: {verdict}", theme.GREEN if good else theme.MUTED
        self.entries.append(LogEntry(sentence, self._roller(model), dice, verdict, colour))

    def _turn_passes(self, to_own: bool) -> None:
        if self._own_turn and not to_own:
            self._news, self._withstood = [], 0
        self._own_turn = to_own

    def _note_round(self, event: Event) -> None:
        match event:
            case ev.PhaseStarted(number, phase):
                self._turn_passes(phase is Phase.NURGLE and self.seat == ENEMY)
                # People who share the screen have watched each other, and need only what came after.
                if self.seat is None and phase is Phase.NURGLE:
                    self._news = []
                if phase in (Phase.ROT, Phase.NURGLE):
                    heading = f"Round {number}" + (": Nurgle" if phase is Phase.NURGLE else "")
                    self.entries.append(LogEntry(heading, heading=True))
            case ev.TurnStarted(model):
                self._turn_passes(self.cast[model].seat == self.seat)
            case ev.ExitRotted(left=left):
                self.entries.append(LogEntry(f"An exit rots shut: {left or 'none'} left", colour=theme.AMBER))
                self._report(self.entries[-1].sentence, theme.AMBER)
            case ev.CardsDealt(cards):
                for model, card in cards:
                    self._say(model, f"is dealt the {card}")
            case ev.Woke(models) if models:
                self.entries.append(LogEntry(f"{counted(len(models), 'Nurgle model')} heard a raider"))
            case ev.Arrived(model) if model in self.cast and self.cast[model].raider:
                raider = self.cast[model].raider
                if raider and raider.prisoner:
                    self._say(model, "returns as a prisoner", news=True)
            case ev.Retired(model):
                self._say(model, "retires", news=True)

    def _note_move(self, event: Event) -> None:
        match event:
            case ev.Declared(model, Gait.SNEAK):
                self._say(model, "sneaks")
            case ev.AdvanceRolled(model, die) if not self.cast[model].raider:
                self._say(model, f"advances {inches(die)} farther")
            case ev.AdvanceRolled(model, die):
                self._roll(model, "advances", (die,), f"runs +{inches(die)}", die > 3)
            case ev.ChargeRolled(model, target, dice, needed, chance):
                self._fortunes[self.cast[model].seat].charges.chance(chance, event.made)
                deed = f"charges {self._name(target)} on {needed}+"
                self._roll(model, deed, dice, "charges" if event.made else "short", event.made)
            case ev.SoundChanged(model, before, level):
                self._say(model, f"grows {'louder' if level > before else 'quieter'}: sound {level}")
            case ev.DoorUsed(model, open=opened):
                self._say(model, "opens a door" if opened else "closes a door")
            case ev.Wandered(drifts):
                self.entries.append(LogEntry(f"{counted(len(drifts), 'Nurgle model')} wandered"))

    def _throw(self, model: int, throw: ev.Throw) -> None:
        passed = sum(die >= throw.needed for die in throw.dice)
        sentence = f"     {STEPS[throw.step]} {score(throw.needed)}: {passed} of {len(throw.dice)}"
        tally = counted(passed, _SCORED[throw.step]) if throw.step in _SCORED else f"{passed} saved"
        self.entries.append(LogEntry(sentence, self._roller(model), throw.dice, tally))

    def _note_combat(self, event: Event) -> None:
        match event:
            case ev.Attacked():
                self._attack(event)
            case ev.Hurt(model, cause=cause, lost=lost, left=left):
                for throw in event.throws:
                    self._throw(model, throw)
                source = _CAUSES.get(cause, self._attacker)
                deed = f"loses {counted(lost, 'wound')} to {source}" if lost else "shrugs it off"
                own = lost > 0 and (
                    self.cast[model].seat == self.seat if self.seat else bool(self.cast[model].raider)
                )
                self._say(model, deed, theme.RED if own else theme.MUTED, own and left > 0)
            case ev.Killed(model, cause=cause, killer=killer):
                by = _CAUSES.get(cause) or (self._name(killer) if killer is not None else "misadventure")
                raider = self.cast[model].raider is not None
                self._say(model, f"is killed by {by}", theme.RED if raider else theme.GREEN, raider)
            case ev.HazardRolled(model, die):
                self._roll(model, "tests its weapon", (die,), "safe" if die > 1 else "bursts", die > 1)
            case ev.DemiseRolled(model, die=die, burst=burst):
                self._roll(model, "may burst", (die,), "bursts" if burst else "sags", not burst)
            case ev.RevivalRolled(model, die, square):
                self._roll(model, "may rise", (die,), "rises" if square else "dead", not square)

    def _attack(self, attack: ev.Attacked) -> None:
        verb, cover = "strikes" if attack.melee else "shoots", ", in cover" if attack.cover else ""
        self._say(attack.model, f"{verb} {self._name(attack.target)}{cover}: {attack.weapon}")
        for throw in attack.throws:
            self._throw(attack.target if throw.step is ev.AttackStep.SAVE else attack.model, throw)
        self._attacker = self._name(attack.model)
        self._withstood += not attack.unsaved and self.cast[attack.target].seat == self.seat
        # Taken as so many like trials, which is near enough for a luck meter.
        each = min(attack.expected / max(attack.attacks, 1), 0.9)
        luck = self._fortunes[self.cast[attack.model].seat].attacks
        luck.add(attack.unsaved, attack.expected, attack.expected * (1 - each))
        saves = self._fortunes[self.cast[attack.target].seat].saves
        for throw in attack.throws:
            for die in throw.dice if throw.step is ev.AttackStep.SAVE else ():
                saves.chance((7 - throw.needed) / 6, die >= throw.needed)

    def _note_trait(self, event: Event) -> None:
        match event:
            case ev.Guided(model, target):
                self._say(model, f"guides its aim at {self._name(target)}")
            case ev.ShieldRaised(model, save):
                self._say(model, f"raises a {score(save)} invulnerable save")
            case ev.Boosted(model):
                self._say(model, "spends its melee bonus")
            case ev.Reacted(model):
                self._say(model, "fires in reaction")
            case ev.DodgeRolled(model, distance):
                self._say(model, f"may slip {inches(distance)} away")
            case ev.Healed(model):
                self._say(model, "heals in full")
            case ev.Sickened(model, change):
                self._say(model, f"is sickened: {inches(change)} to its next move", theme.AMBER, True)

    def _note_loot(self, event: Event) -> None:
        match event:
            case ev.Searched(model, finds, found):
                for find in (find for find in finds if find.die):
                    lucky = find.die >= find.needed
                    self._fortunes[self.cast[model].seat].searches.chance((7 - find.needed) / 6, lucky)
                    deed = f"searches a body on {score(find.needed)}"
                    self._roll(model, deed, (find.die,), "loot" if lucky else "no loot", lucky)
                self._say(
                    model,
                    f"finds {found or 'no'} archeotech",
                    theme.AMBER if found else theme.MUTED,
                    found > 0,
                )
            case ev.GearTaken(model, price):
                self._say(model, f"gives up {price} archeotech for its gear", news=True)
            case ev.Awarded(model, amount, garrison):
                source = "from the GM" if garrison is None else "for clearing a garrison"
                self._say(model, f"gains {amount} archeotech {source}", theme.AMBER, True)
            case ev.Extracted(model, archeotech=haul):
                self._say(model, f"extracts with {haul} archeotech", theme.GREEN, True)
