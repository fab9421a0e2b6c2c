"""A view is what one seat knows of a mission: the world without the other seat's secrets."""

from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from ..board.board import Board, board_of
from ..board.geometry import Square
from ..board.objectives import targets_of
from ..board.scenario import AnyGoal, Console, Destroy, Hit
from ..core.cached import cached_property
from ..core.game import Command, Decision, Game, Refusal, Seat, View
from ..core.world import Component, Entities
from . import components as parts
from . import entries, goals
from .commands import Cost
from .profiles import recruit_of
from .setup import Profile, Recruit, Setup
from .state import MissionState
from .systems import casualties, consoles, effects, judges
from .view_cache import Model as Model
from .view_cache import Role as Role
from .view_cache import Roster, Scenery, ViewCache

C = TypeVar("C", bound=Component)


@dataclass(init=False, slots=True)
class MissionView(View[Setup]):
    """Everything beyond the fields is worked out from them, and most of it on first use."""

    game_type: type[Game[Setup, Any]]
    seat: Seat | None
    setup: Setup
    entities: Entities
    model_ids: tuple[int, ...]
    cache: ViewCache = field(compare=False, repr=False)
    turn: int = field(compare=False)
    decision: Decision | None = field(compare=False)

    def __init__(
        self,
        game_type: type[Game[Setup, Any]],
        seat: Seat | None,
        setup: Setup,
        entities: Entities,
        model_ids: tuple[int, ...],
        cache: ViewCache,
    ) -> None:
        self.game_type, self.seat, self.setup = game_type, seat, setup
        self.entities, self.model_ids, self.cache = entities, model_ids, cache
        self._status = status = cache.status(entities[parts.GAME])
        self.turn, self.phase, self.decision = status.turn, status.phase, status.decision
        self.active, self.free_shot, self.cp_spent = status.active, status.free_shot, status.cp_spent
        self.flames, self.trigger_log = status.flames, status.trigger_log
        # These are the objectives that are not hidden, by stage. They are quicker to get than `objectives`.
        self.known_goals = status.known_goals
        # This has the details of any decision but `Ask.ACT`.
        self.question = status.question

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
    def roster(self) -> Roster:
        return self.cache.roster(self.entities, self.model_ids)

    @cached_property
    def models(self) -> dict[int, Model]:
        """Return the models by id, ascending."""
        squad, swarm = self.roster.squad, self.roster.swarm
        return dict(sorted(zip(squad.ids + swarm.ids, squad.models + swarm.models, strict=True)))

    def find(self, entity: int, kind: type[C]) -> C | None:
        """Return one component of an entity, or None if it has none or is gone."""
        for component in self.entities.get(entity, ()):
            if type(component) is kind:
                return component
        return None

    def model(self, entity: int) -> Model | None:
        """Return one model without building the rest, or None if it is gone."""
        return self.cache.model(entity, self.entities[entity]) if entity in self.model_ids else None

    @property
    def troopers(self) -> list[Model]:
        return self.roster.squad.models

    @property
    def stealers(self) -> list[Model]:
        return self.roster.swarm.stealers

    @cached_property
    def blips(self) -> list[Model]:
        return [model for model in self.roster.swarm.models if not model.stealer]

    @cached_property
    def key_models(self) -> list[Model]:
        """Return the models that the objectives still need: those that can burn, and the probe's carrier."""
        burning = False
        for goal, state in self.known_goals:
            burning |= isinstance(goal, Destroy) and not goal.optional and state is not goals.GoalState.MET
        carrier = probe.carrier if (probe := self.scenery.probe) else None
        if not (burning or carrier):
            return []
        return [m for m in self.troopers if m.id == carrier or (burning and m.burns)]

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
        return goals.turns_held(self.objective_log, goal, self.turn)

    @cached_property
    def exits(self) -> set[Square]:
        """Return the squares by which a squad model may leave just now."""
        return goals.exits(self.setup.layout, self.objective_log)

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
        return self._status.map_changes.used_consoles

    @cached_property
    def closed_entries(self) -> frozenset[Square]:
        return self.closed_entries_in(self.turn)

    def closed_entries_in(self, turn: int) -> frozenset[Square]:
        return entries.closed_entries(self.setup.layout, self._status.map_changes, turn)

    def count(self, name: str) -> int | None:
        """Return the public count that a trigger's condition calls so, or None for a flag."""
        return effects.ENGINE.count(self._state, name)

    def names(self, model: Model) -> tuple[str, ...]:
        return casualties.names(self._state, model.id)

    def reaches_console(self, origin: Square, console: Square) -> bool:
        return consoles.in_reach(self.board, self.scenery.closed, origin, console)

    @property
    def blip_rate(self) -> int:
        return entries.blip_rate(self.setup.layout, self._status.map_changes)

    @cached_property
    def at(self) -> dict[Square, Model]:
        """Return the models on the board, the squad first."""
        roster = self.roster
        return roster.squad.at | roster.swarm.at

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
    def cp(self) -> int | None:
        """Return the command points left, or None for a seat that may not know."""
        return self._status.cp

    @property
    def progress(self) -> parts.Progress:
        return self._status.progress

    @property
    def outcome(self) -> parts.Outcome | None:
        return self._status.outcome

    @property
    def objective_log(self) -> parts.ObjectiveLog:
        return self._status.objective_log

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

    @property
    def _state(self) -> MissionState:
        return cast(MissionState, cast(Any, self._determinized).state)
