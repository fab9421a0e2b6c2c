"""Turns a mission's events into log entries, a recap and luck totals."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from statistics import mean, pvariance

from msgspec.structs import replace

from ...board.geometry import Square
from ...core.game import Event, Seat
from ...core.triggers import TextShown
from ...mission import events as ev
from ...mission.ability_events import AbilityUsed, Exploded
from ...mission.components import DoorState, Phase, Trooper
from ...mission.odds import assault_odds, break_chance, jam_chance, kill_chance
from ...mission.profiles import recruit_of, squad_number, starting_troopers
from ...mission.scenario_events import BlipSpawned, DoorSwitched, Ignited, PlaceHit
from ...mission.setup import ENEMY, SQUAD, Recruit, Setup, WeaponKind
from ...mission.systems.assault import breaks
from ...mission.systems.reinforcement import full_bag
from ..play.dice_luck import Luck
from ..play.event_log import EventLog, ModelSummary
from ..play.log_panel import LogEntry
from ..text.phrases import counted
from ..widgets import theme
from ..widgets.theme import Colour
from . import event_text
from .forecast import need_text
from .kind_log import KindLog
from .recap import Recap, news_colour

_SHOT_VERDICTS = ("miss", "hit", "kill")


def _short_name(name: str) -> str:
    last = name.split()[-1]
    return last[0].upper() + last[1:]


def in_display_order(events: Iterable[Event]) -> list[Event]:
    """Put each bomber's death after its blast. The rules remove the bomber first."""
    ordered = list(events)
    for number, pair in enumerate(pairwise(ordered.copy())):
        match pair:
            case ev.Killed(dead), ev.Blast(bomber) if dead == bomber:
                ordered[number : number + 2] = reversed(pair)
    return ordered


class MissionEventLog(EventLog):
    def __init__(self, setup: Setup, seat: Seat | None) -> None:
        super().__init__()
        self.setup, self.seat = setup, seat
        # These hold every squad model so far, living or dead, with the number on its card.
        self.recruits: dict[int, Recruit] = {}
        self.numbers: dict[int, int] = {}
        for model, trooper in starting_troopers(setup).items():
            self._add_trooper(model, trooper)
        # This gives the turn in which each squad model died.
        self.fallen: dict[int, int] = {}
        self._turn = 0
        self._kills: Counter[int] = Counter()
        self._closed = {door.square for door in setup.layout.doors if not door.open}
        self._blips: set[int] = set()
        self._kinds = KindLog(setup, seat)
        self._locked = {door.square for door in setup.layout.doors if door.locked}
        self._bulkheads = {door.square for door in setup.layout.doors if door.bulkhead}
        self._shots, self._jams = Luck("Shots that hit"), Luck("Overwatch shots without a jam")
        self._blasts, self._command_points = Luck("Blast rolls that went well"), Luck("Command points")
        self._squad_wins, self._stealer_wins = Luck("Assault rolls won"), Luck("Assault rolls won")
        self._blip_values = Luck("Stealers in revealed blips")
        self.luck = {
            "Squad": [self._command_points, self._shots, self._jams, self._blasts, self._squad_wins],
            "Stealers": [self._stealer_wins, self._blip_values],
        }
        # A re-roll may still change this fight. The number is the squad model's lead in it.
        self._fight: tuple[ev.Assaulted, int] | None = None
        # A rocket's roll is kept until its blast, and after that the square where it scored a direct hit.
        self._rocket: ev.Shot | None = None
        self._direct_hit: Square | None = None
        # This model was ordered to make the latest attack. It is None after an overwatch shot.
        self._attacker: int | None = None
        self._next_recap = Recap(SQUAD)
        self._recap: list[tuple[str, Colour]] = []

    def _add_trooper(self, model: int, trooper: Trooper) -> None:
        self.recruits[model] = recruit_of(self.setup, trooper)
        self.numbers[model] = squad_number(self.setup, trooper)

    def name(self, model: int) -> str:
        if model in self.recruits:
            return self.recruits[model].name
        return "A blip" if model in self._blips else self._kinds.name(model)

    def model_summaries(self, seat: Seat | None) -> list[ModelSummary]:
        if seat == ENEMY:
            prey = ((self.recruits[model], turn) for model, turn in self.fallen.items())
            return [
                ModelSummary(
                    _short_name(m.name), self.setup.profiles[m.profile].look, f"Slain, turn {turn}", True
                )
                for m, turn in prey
            ]
        return [
            ModelSummary(
                _short_name(m.name),
                self.setup.profiles[m.profile].look,
                counted(self._kills[key], "kill"),
                key in self.fallen,
                m.portrait,
            )
            for key, m in self.recruits.items()
        ]

    def recap(self) -> list[tuple[str, Colour]]:
        return self._recap

    def read(self, events: Iterable[Event]) -> None:
        super().read(in_display_order(events))

    def add_event(self, event: Event) -> None:
        self.entries += filter(None, [self._kinds.entry(event)])
        match event:
            case ev.PhaseStarted():
                self._phase(event)
            case ev.Deployed() if not self.entries:
                self.entries.append(LogEntry("Set-up", heading=True))
            case ev.CommandRolled(value):
                self._command_points.d6(value)
                self._roll("Command points are rolled", "Orders", (value,), f"{value} CP", theme.AMBER)
            case ev.Shot():
                self._shot(event)
            case ev.Blast():
                self._blast(event)
            case ev.BlastRolled():
                self._blast_roll(event)
            case ev.Assaulted():
                self._assault(event)
            case ev.Rerolled():
                self._reroll(event)
            case ev.Killed():
                self._death(event)
            case ev.WeaponJammed(model):
                self._jams.got -= 1
                self._jam(model)
            case _:
                self._count(event)
                self._ability(event)
                if sentence := event_text.sentence(event, self.setup.layout, self.name):
                    self.entries.append(LogEntry(sentence))

    def _ability(self, event: Event) -> None:
        match event:
            case AbilityUsed(model, ability):
                self._attacker, self._direct_hit = model, None
                self.entries.append(LogEntry(f"{self.name(model)} uses {self.setup.abilities[ability].name}"))
            case Exploded(_, ability):
                self._direct_hit = None
                self.entries.append(LogEntry(f"The {self.setup.abilities[ability].name} goes off"))

    def _roll(self, sentence: str, who: str, dice: tuple[int, ...], verdict: str, colour: Colour) -> None:
        self.add_roll(sentence, _short_name(who), dice, verdict, colour)

    def _phase(self, event: ev.PhaseStarted) -> None:
        self._turn = event.turn
        if event.phase is Phase.STEALER:
            return
        active_seat, waiting_seat = (SQUAD, ENEMY) if event.phase is Phase.SQUAD else (ENEMY, SQUAD)
        self._recap = self._next_recap.lines() if self.seat in (None, active_seat) else []
        self._next_recap = Recap(waiting_seat)
        side = "squad" if event.phase is Phase.SQUAD else "stealers"
        self.entries.append(LogEntry(f"Turn {event.turn}: {side}", heading=True))

    def _colour(self, good_for_squad: bool) -> Colour:
        return news_colour(self.seat, good_for_squad)

    def _is_waiting(self, model: int | None) -> bool:
        """Return whether the model's side is waiting. Its recap leaves out its own interrupts."""
        return model is not None and (model in self.recruits) == (self._next_recap.reader == SQUAD)

    def _shot(self, shot: ev.Shot) -> None:
        weapon, hit = self.setup.weapons[shot.weapon], max(shot.dice) >= shot.need
        self._attacker = None if shot.trigger is ev.ShotKind.OVERWATCH else shot.model
        self._shots.chance(kill_chance(len(shot.dice), shot.need), hit)
        if shot.trigger is ev.ShotKind.OVERWATCH and jam_chance(weapon):
            self._jams.chance(1 - jam_chance(weapon), True)
        how = " on overwatch" if shot.trigger is ev.ShotKind.OVERWATCH else ""
        if self._rocket:
            # A Rangefinder's second roll is for the same rocket.
            self.entries.pop()
            how = " and re-rolls a miss"
        self._rocket = None if weapon.kind is WeaponKind.GUN else shot
        who = self.name(shot.model)
        harm = "hit" if shot.target in self._closed or self._kinds.any_tough else "kill"
        verdict = (harm, self._colour(True)) if hit else ("miss", theme.MUTED)
        self._roll(f"{who} fires{how}, needing {need_text(shot.need)}", who, shot.dice, *verdict)

    def _jam(self, model: int) -> None:
        shot = next(
            n for n in reversed(range(len(self.entries))) if self.entries[n].verdict in _SHOT_VERDICTS
        )
        verdict = "jam" if self.entries[shot].verdict == "miss" else f"{self.entries[shot].verdict}, jam"
        self.entries[shot] = self.entries[shot]._replace(verdict=verdict, colour=self._colour(False))
        self.entries.append(LogEntry(f"{self.name(model)}'s gun jams", colour=self._colour(False)))
        self._next_recap.news.append((f"{self.name(model)} jammed", theme.AMBER))

    def _blast(self, blast: ev.Blast) -> None:
        rocket, self._rocket, self._attacker = self._rocket, None, blast.model
        self._direct_hit = rocket.target if rocket and max(rocket.dice) >= rocket.need else None
        what = f"uses the {self.setup.weapons[blast.weapon].name}" if blast.weapon else "self-destructs"
        if not rocket:
            self.entries.append(LogEntry(f"{self.name(blast.model)} {what}"))

    def _blast_roll(self, roll: ev.BlastRolled) -> None:
        if roll.square == self._direct_hit:
            # The direct hit has killed it, whatever this die shows.
            return
        hit, odds = max(roll.dice) >= roll.need, kill_chance(len(roll.dice), roll.need)
        friend = roll.victim in self.recruits
        self._blasts.chance(1 - odds if friend else odds, hit != friend)
        door = roll.square in self._closed
        who, lost, kept = (
            ("A door", "breaks", "holds") if door else (self.name(roll.victim), "dies", "survives")
        )
        lost = "hit" if self._kinds.profile(roll.victim).wounds > 1 else lost
        who = "Another stealer" if self._direct_hit and who == "A stealer" else who
        verdict = (lost, self._colour(not friend)) if hit else (kept, theme.MUTED)
        self._roll(f"{who} is caught in the blast, lost on {need_text(roll.need)}", who, roll.dice, *verdict)

    def _assault(self, fight: ev.Assaulted) -> None:
        who, rules = self.name(fight.attacker), self.setup.rules
        self._attacker = fight.attacker
        if not fight.defence:
            recruit = self.recruits.get(fight.attacker)
            profile = self.setup.profiles[recruit.profile] if recruit else self._kinds.profile(fight.attacker)
            if fight.attack:
                bulkhead = fight.square in self._bulkheads | self._locked
                broken = breaks(rules, profile, fight.attack, bulkhead)
                (self._squad_wins if recruit else self._stealer_wins).chance(
                    break_chance(profile, rules, bulkhead), broken
                )
                verdict = ("breaks", theme.AMBER) if broken else ("holds", theme.MUTED)
                self._roll(f"{who} batters what is in the way", who, fight.attack, *verdict)
            return
        trooper = fight.attacker if fight.attacker in self.recruits else fight.defender
        stealer = self._kinds.profile(fight.defender if trooper == fight.attacker else fight.attacker)
        # A model on guard has more dice than its profile.
        rolled = len(fight.attack if trooper == fight.attacker else fight.defence)
        fighter = replace(self.setup.profiles[self.recruits[trooper].profile], assault_dice=rolled)
        wins, loses = assault_odds(fighter, stealer)
        self._squad_wins.chance(wins, False)
        self._stealer_wins.chance(loses, False)
        self._log_fight(fight, fight.defence if trooper == fight.attacker else fight.attack)

    def _reroll(self, reroll: ev.Rerolled) -> None:
        assert self._fight
        fight, lead = self._fight
        self._squad_wins.got -= lead > 0
        self._stealer_wins.got -= lead < 0
        # It is still the same fight, and nothing is logged while the re-roll is being asked.
        self.entries.pop()
        self._log_fight(fight, reroll.dice, " (re-roll)")

    def _log_fight(self, fight: ev.Assaulted, stealer_dice: tuple[int, ...], how: str = "") -> None:
        attacking = fight.attacker in self.recruits
        recruit = self.recruits[fight.attacker if attacking else fight.defender]
        dice = fight.attack if attacking else fight.defence
        score = max(dice) + self.setup.profiles[recruit.profile].assault_bonus
        stealer = fight.defender if attacking else fight.attacker
        against = max(stealer_dice) + self._kinds.profile(stealer).assault_bonus
        lead = score - against
        self._fight = fight, lead
        self._squad_wins.got += lead > 0
        self._stealer_wins.got += lead < 0
        verdict = "wins" if lead > 0 else "loses" if lead else "ties"
        colour = self._colour(lead > 0) if lead else theme.MUTED
        who, victim = _short_name(recruit.name), self._kinds.name(stealer, "a") if attacking else recruit.name
        sentence = (
            f"{self.name(fight.attacker)} assaults {victim}: {who} {verdict}, {score} to {against}{how}"
        )
        self.entries.append(LogEntry(sentence, who, dice, verdict, colour, stealer_dice))

    def _death(self, death: ev.Killed) -> None:
        name, friend = self.name(death.model), death.model in self.recruits
        self.entries.append(LogEntry(f"{name} is killed", colour=self._colour(not friend)))
        recap = self._next_recap
        if friend:
            self.fallen[death.model] = self._turn
            recap.news.insert(0, (f"{name} was killed", news_colour(recap.reader, False)))
            return
        self._kills[death.by] += 1
        if not self._is_waiting(self._attacker):
            recap.counts["losses" if recap.reader == ENEMY else "kills"] += 1

    def _count(self, event: Event) -> None:
        match event:
            case ev.Joined(model, squad, recruit):
                self._add_trooper(model, Trooper(squad, recruit))
            case ev.BlipPlaced(blip) | BlipSpawned(blip):
                self._blips.add(blip)
                self._next_recap.counts["blips"] += 1
            case ev.BlipRevealed(blip, _, value):
                self._blips.discard(blip)
                self.entries.append(LogEntry(f"A blip is revealed as {self._kinds.revealed(blip, value)}"))
                self._next_recap.counts["revealed"] += value
                bag = full_bag(self.setup.rules).left
                self._blip_values.add(value, mean(bag), pvariance(bag))
            case ev.DoorChanged(model, square, state):
                self._next_recap.counts[state] += not self._is_waiting(model)
                (self._closed.add if state is DoorState.CLOSED else self._closed.discard)(square)
            case DoorSwitched(square, state, locked):
                (self._closed.add if state is DoorState.CLOSED else self._closed.discard)(square)
                (self._locked.add if locked else self._locked.discard)(square)
            case TextShown(text):
                self.add_story(text)
            case Ignited() | PlaceHit():
                self._attacker = self._direct_hit = None
            case ev.TargetDestroyed() | ev.ProbeHarmed() | ev.Left():
                self._next_recap.news.append((event_text.objective_news(event, self.name), theme.AMBER))
