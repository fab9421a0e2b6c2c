"""A view is what one seat knows of a mission: the world without the other seat's secrets."""

from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from ..board.board import Board, board_of
from ..board.geometry import Square
from ..board.objectives import targets_of
from ..board.scenario import AnyGoal, Console, Destroy, Hit
from ..core.cached import cached_property
from ..core.game import Command, Decision, Game, Refusal, Seat, View
from ..core.tasks import waiting
from ..core.triggers import TriggerLog
from ..core.world import Component, Entities
from . import components as parts
from . import entries, goals
from .commands import Cost
from .profiles import recruit_of
from .setup import ENEMY, SQUAD, Profile, Recruit, Setup
from .state import MissionState
from .systems import casualties, consoles, effects, judges
from .tasks import Ask, SeatQuestion
from .view_cache import Model as Model
from .view_cache import Role as Role
from .view_cache import Scenery, ViewCache

C = TypeVar("C", bound=Component)
_SQUAD_ACTS, _ENEMY_ACTS = Decision(SQUAD, Ask.ACT), Decision(ENEMY, Ask.ACT)


def decision_of(
    question: SeatQuestion | None, phase: parts.Phase, outcome: parts.Outcome | None
) -> Decision | None:
    if question:
        return Decision(question.seat, question.kind, question.subject)
    return None if outcome else _SQUAD_ACTS if phase is parts.Phase.SQUAD else _ENEMY_ACTS


@dataclass
class MissionView(View[Setup]):
    """Everything beyond the fields is worked out from them, and most of it on first use."""

    game_type: type[Game[Setup, Any]]
    seat: Seat | None
    setup: Setup
    entities: Entities
    model_ids: tuple[int, ...]
    cache: ViewCache = field(compare=False, repr=False)

    def __post_init__(self) -> None:
        game: dict[type, Any] = {type(component): component for component in self.entities[parts.GAME]}
        self._game = game
        clock: parts.Clock = game[parts.Clock]
        initiative: parts.Initiative = game[parts.Initiative]
        self._turn, self.phase = clock.turn, clock.phase
        self.active, self.free_shot = initiative.active, initiative.free_shot
        self.cp_spent: int = game[parts.CommandSpent].value
        self.flames: frozenset[Square] = frozenset(game[parts.Flames].squares)
        # This has the details of any decision but `Ask.ACT`.
        self.question = waiting(game[parts.Agenda].tasks, SeatQuestion)
        self._decision = decision_of(self.question, self.phase, game.get(parts.Outcome))

    @property
    def decision(self) -> Decision | None:
        return self._decision

    def check(self, command: Command) -> Cost | Refusal:
        verdict: Cost | Refusal = self._determinized.check(command)
        return verdict

    def legal(self) -> list[Command]:
        return self._determinized.legal()

    def legal_for(self, model: int) -> list[Command]:
        return self._determinized.legal_for(model)

    @cached_property
    def _determinized(self) -> Game[Setup, Any]:
        # No command's legality depends on a secret that is kept from the seat that gives it.
        return self.determinize()

    @property
    def board(self) -> Board:
        return board_of(self.setup.layout)

    @cached_property
    def models(self) -> dict[int, Model]:
        """Return the models by id, ascending."""
        return self.cache.models(self.entities, self.model_ids)

    def find(self, entity: int, kind: type[C]) -> C | None:
        """Return one component of an entity, or None if it has none or is gone."""
        for component in self.entities.get(entity, ()):
            if type(component) is kind:
                return component
        return None

    def model(self, entity: int) -> Model | None:
        """Return one model without building the rest, or None if it is gone."""
        return self.cache.model(entity, self.entities[entity]) if entity in self.model_ids else None

    @cached_property
    def troopers(self) -> list[Model]:
        return [model for model in self.models.values() if model.trooper]

    @cached_property
    def stealers(self) -> list[Model]:
        return [model for model in self.models.values() if model.stealer]

    @cached_property
    def blips(self) -> list[Model]:
        return [model for model in self.models.values() if model.role is Role.BLIP]

    @cached_property
    def key_models(self) -> list[Model]:
        """Return the models that the objectives still need: those that can burn, and the probe's carrier."""
        burning = any(
            isinstance(goal, Destroy) and not goal.optional and state is not goals.GoalState.MET
            for goal, state in self.known_goals
        )
        carrier = self.probe.carrier if self.probe else None
        return [m for m in self.troopers if m.id == carrier or (burning and m.burns)]

    @property
    def known_goals(self) -> tuple[tuple[AnyGoal, goals.GoalState], ...]:
        """Return the objectives that are not hidden, by stage. This is quicker than `objectives`."""
        return goals.known(self.setup.layout, self._optional(parts.ObjectiveLog))

    @cached_property
    def objectives(self) -> list[goals.ObjectiveStatus]:
        """Return the objectives that are not hidden, by stage, with their progress."""
        return judges.statuses(self._state)

    @property
    def standing_targets(self) -> list[Square]:
        return [at for at in targets_of(self.setup.layout) if at not in self.progress.burnt]

    def undeployed(self, squad: int) -> list[Model]:
        """Return that squad's models that are neither on the board nor in reserve."""
        own = (model for model in self.troopers if model.trooper and model.trooper.squad == squad)
        return [model for model in own if not (model.square or model.reserve)]

    def turns_held(self, goal: AnyGoal) -> int:
        return goals.turns_held(self._optional(parts.ObjectiveLog), goal, self.turn)

    @cached_property
    def exits(self) -> set[Square]:
        """Return the squares by which a squad model may leave just now."""
        return goals.exits(self.setup.layout, self._optional(parts.ObjectiveLog))

    @cached_property
    def working_consoles(self) -> list[Console]:
        """Return the consoles that have a door to open or a trigger to fire."""
        return [console for console in self.setup.layout.consoles if consoles.works(self._state, console)]

    @cached_property
    def traps(self) -> list[tuple[Square, Hit]]:
        # The AI asks often, and making up a whole game to answer is slow.
        return list(consoles.traps(self._state)) if consoles.has_traps(self.setup.layout) else []

    @property
    def used_consoles(self) -> tuple[Square, ...]:
        return self._optional(parts.MapChanges).used_consoles

    @cached_property
    def closed_entries(self) -> frozenset[Square]:
        return self.closed_entries_in(self.turn)

    def closed_entries_in(self, turn: int) -> frozenset[Square]:
        return entries.closed_entries(self.setup.layout, self._optional(parts.MapChanges), turn)

    def count(self, name: str) -> int | None:
        """Return the public count that a trigger's condition calls so, or None for a flag."""
        return effects.ENGINE.count(self._state, name)

    def names(self, model: Model) -> tuple[str, ...]:
        return casualties.names(self._state, model.id)

    def reaches_console(self, origin: Square, console: Square) -> bool:
        return consoles.in_reach(self.board, self.scenery.closed, origin, console)

    @property
    def blip_rate(self) -> int:
        return entries.blip_rate(self.setup.layout, self._optional(parts.MapChanges))

    @property
    def trigger_log(self) -> TriggerLog:
        """Return the triggers that have fired, the flags, and the story so far."""
        return self._optional(TriggerLog)

    @cached_property
    def at(self) -> dict[Square, Model]:
        return {model.square: model for model in self.models.values() if model.square}

    @cached_property
    def scenery(self) -> Scenery:
        return self.cache.scenery(self.entities, self.model_ids)

    @property
    def doors(self) -> dict[Square, parts.Door]:
        return self.scenery.doors

    @property
    def ducts(self) -> list[parts.Duct]:
        return self.scenery.ducts

    @property
    def probe(self) -> parts.Probe | None:
        return self.scenery.probe

    @property
    def turn(self) -> int:
        return self._turn

    @property
    def cp(self) -> int | None:
        """Return the command points left, or None for a seat that may not know."""
        roll = self._game.get(parts.CommandRoll)
        return None if roll is None else roll.value - self.cp_spent

    @property
    def progress(self) -> parts.Progress:
        progress: parts.Progress = self._game[parts.Progress]
        return progress

    @property
    def outcome(self) -> parts.Outcome | None:
        return self._game.get(parts.Outcome)

    @property
    def clock_seconds(self) -> int:
        """Return how long the optional clock gives this squad phase."""
        leaders = sum(self.recruit(model.trooper).leader for model in self.troopers if model.trooper)
        return self.setup.rules.clock_seconds + leaders * self.setup.rules.clock_seconds_per_leader

    def done(self, model: Model) -> bool:
        return model.activated and model.id != self.active

    def recruit(self, trooper: parts.Trooper) -> Recruit:
        return recruit_of(self.setup, trooper)

    def profile(self, model: Model) -> Profile:
        return model.profile

    def wounds_left(self, model: Model) -> int:
        return model.profile.wounds - model.stealer.hits if model.stealer else 1

    def name(self, model: Model) -> str:
        return self.recruit(model.trooper).name if model.trooper else model.name or model.profile.name

    def _optional(self, kind: type[C]) -> C:
        component: C = self._game.get(kind) or kind()
        return component

    @property
    def _state(self) -> MissionState:
        return cast(MissionState, cast(Any, self._determinized).state)
