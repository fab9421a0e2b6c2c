"""A seat knows all of a raid but the dice to come. Its view also gives the previews that it needs."""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeVar

from ..board.geometry import Square
from ..core.game import Command, Game, Refusal, Seat, View
from ..core.triggers import TriggerLog
from . import dispatch, legal
from .attack_profile import AttackConditions, AttackProfile, best_attacks
from .commands import Action, Aim, Charge, Cost, Fight, Gait, Move, Shoot
from .components import GAME, TurnStep
from .model import Model
from .odds import Odds, odds_of
from .paths import Reach, shortest_paths, step_graph
from .position import Position
from .setup import Setup
from .systems import attacks, charges, fights, loot, movement, shooting, sound
from .tasks import AskDodge

Attack = TypeVar("Attack", Shoot, Fight)


class Alarm(NamedTuple):
    """A raider on `square` at `level` would be heard by the `hearers`, of which the `woken` hear nobody
    now."""

    square: Square
    level: int
    hearers: list[int]
    woken: list[int]


class RaidView(Position, View[Setup]):
    def __init__(self, game_type: type[Game[Setup, Any]], seat: Seat | None, position: Position) -> None:
        self.game_type, self.seat = game_type, seat
        position.copy_into(self)

    def check(self, command: Command) -> Cost | Refusal:
        return dispatch.check(self, command)

    def legal(self) -> list[Command]:
        return legal.legal(self)

    def legal_for(self, model: int) -> list[Command]:
        return legal.legal_for(self, model)

    def character(self, seat: Seat) -> Model | None:
        """Return the seat's newest character, aboard or not."""
        return next((model for model in reversed(self.characters) if model.seat == seat), None)

    @property
    def story(self) -> tuple[tuple[int, str], ...]:
        """List what the triggers have said, each text with its round."""
        # The trigger engine writes to the world, so the index may not have its log.
        return next((one.story for one in self.entities[GAME] if isinstance(one, TriggerLog)), ())

    @property
    def awake(self) -> tuple[int, ...]:
        return tuple([model.id for model in self.models.values() if model.awake])

    @property
    def idle(self) -> tuple[int, ...]:
        return tuple([model.id for model in self.models.values() if model.idle])

    def move_left(self, model: int, gait: Gait | None = None, jump: bool = False) -> float:
        """Return the inches of move left now, or after declaring that gait, without any new die."""
        question, turn = self.question, movement.planned(self, model)
        if isinstance(question, AskDodge) and question.model == model:
            return question.inches
        if turn.stage is not TurnStep.MOVE:
            return 0
        if gait is None or (gait, jump) == (turn.gait, turn.jump):
            return turn.allowance - turn.spent
        return max(0, movement.speed(self, self.models[model], jump) - turn.spent)

    def reach(self, model: int, gait: Gait | None = None, jump: bool = False) -> Reach:
        """Find where a `Move` can go now, or after declaring that gait. A new advance counts as a 6."""
        turn, inches = movement.planned(self, model), self.move_left(model, gait, jump)
        if gait is None:
            gait, jump = turn.gait, turn.jump
        elif gait is Gait.ADVANCE and turn.gait is not Gait.ADVANCE and turn.stage is TurnStep.MOVE:
            inches += 6
        return movement.reach(self, model, inches, gait is Gait.FALL_BACK, jump)

    def route(
        self, start: Square, goals: Iterable[Square], backward: bool = False
    ) -> tuple[float, tuple[Square, ...]] | None:
        """Return the inches and the path to the nearest goal, however far, through doors and models.

        With `backward`, the path is one that can be walked from the goal to the start.
        """
        ends, steps = set(goals), step_graph(self.setup.layout, self.rules, True) if backward else self.steps
        found = shortest_paths(steps, [start], solid=self.terrain, doors=self.openable, goals=ends)
        end, inches = next(reversed(found.costs.items()))
        return (inches, found.path(end)) if end in ends else None

    def shots(self, model: int, target: int) -> list[Shoot]:
        """List the sensible ways to shoot only that target, the most harmful first and boosted ones last."""
        return self._ranked(shooting.sensible_shots(self, self.models[model], self.models[target]))

    def fights(self, model: int, target: int) -> list[Fight]:
        """List the sensible ways to fight only that target, the most harmful first and boosted ones last."""
        return self._ranked(fights.sensible_fights(self, self.models[model], self.models[target]))

    def why_not_shoot(self, model: int, target: int) -> str:
        """Return the reason why the model cannot shoot the target, which is empty if it can."""
        guns = [
            (weapon.range, i) for i, weapon in enumerate(self.models[model].profile.weapons) if weapon.range
        ]
        verdicts = [self.check(Shoot(model, (Aim(i, target),))) for _, i in sorted(guns, reverse=True)]
        reasons = [verdict.reason if isinstance(verdict, Refusal) else "" for verdict in verdicts]
        return "" if "" in reasons else next(iter(reasons), "It has no gun.")

    def attack_profile(self, attack: Shoot | Fight, aim: Aim) -> AttackProfile:
        """Return the scores that one weapon of the attack needs."""
        return attacks.profile_for(self, attack.model, aim, boosted=attack.boost)

    def harm(self, attack: Shoot | Fight) -> float:
        """Estimate the wounds that the attack takes. This is quicker than `odds`."""
        return sum(attacks.harm_of(self, attack.model, aim, attack.boost) for aim in attack.aims)

    def odds(self, attack: Shoot | Fight) -> dict[int, Odds]:
        """Return the attack's odds against each of its targets."""
        found = {}
        for target in dict.fromkeys(aim.target for aim in attack.aims):
            stats = attacks.profiles_against(self, attack, target)
            found[target] = odds_of(stats, self.models[target].wounds, self.models[target].profile.last_wound)
        return found

    def threat(self, model: int, target: int, charged: bool = False) -> tuple[Odds | None, Odds | None]:
        """Return the odds of the model's best shooting and best fighting against that target."""
        me, foe = self.models[model], self.models[target]
        shot, melee = (
            best_attacks(me.armed, foe.profile, melee, AttackConditions(charged=charged))
            for melee in (False, True)
        )
        wounds = foe.wounds, foe.profile.last_wound
        return odds_of(shot, *wounds) if shot else None, odds_of(melee, *wounds) if melee else None

    def charge_odds(self, model: int, target: int) -> charges.ChargePlan | Refusal:
        return charges.plan_charge(self, Charge(model, target))

    def hearers(self, square: Square, level: int) -> list[int]:
        """List the Nurgle models that would hear a raider of that level on that square."""
        models = self.nurgle
        return [models[i].id for i in self.in_earshot(square, level, [model.square for model in models])]

    def alarm(self, square: Square, level: int) -> Alarm:
        hearers = self.hearers(square, level)
        woken = [model for model in hearers if not sound.audible(self, self.models[model])]
        return Alarm(square, level, hearers, woken)

    def noise(self, action: Action) -> Alarm:
        """Return what a raider's action would do to its sound, if it succeeds."""
        me, cost = self.models[action.model], self.check(action)
        if isinstance(cost, Refusal):
            return self.alarm(me.square, me.sound)
        square = action.to if isinstance(action, Move) else me.square
        if isinstance(action, Charge):
            plan = self.charge_odds(me.id, action.target)
            square = square if isinstance(plan, Refusal) else plan.path[-1]
        return self.alarm(square, sound.level_after(self, me.sound, cost.noise))

    def loot_in_reach(self, square: Square) -> list[int]:
        """List the unsearched crates, vaults and bodies near enough, whoever is in the way."""
        return loot.in_reach(self, square)

    def search_bar(self, model: int, square: Square, gait: Gait, jump: bool = False) -> loot.SearchBar | None:
        """Return why the raider could not search from there after that move, or None if it could."""
        return loot.search_bar(self, self.models[model], square, gait, jump)

    def lootable(self, model: int, square: Square, vaults: bool = False) -> list[int]:
        """List what an eligible raider could search from there, with enemies barring the walk."""
        return loot.lootable(self, self.models[model], square, vaults)

    def opens_vaults(self, gait: Gait, sound: int) -> bool:
        """Tell whether vaults open to a raider who made that move and ends the round at that level."""
        return loot.opens_vaults(self, gait, sound)

    def searchable(self, model: int) -> list[int]:
        """List what the raider's search would cover as things stand."""
        return loot.searchable(self, self.models[model])

    def loot_value(self, entity: int) -> float:
        return loot.worth(self, entity)

    def _ranked(self, candidates: Iterable[Attack]) -> list[Attack]:
        return sorted(filter(self.allows, candidates), key=lambda attack: (attack.boost, -self.harm(attack)))
