"""A view is what one seat knows of a mission: the world without the other seat's secrets."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import Any, TypeVar, cast

from msgspec import Struct

from ..board.board import Board, board_of
from ..board.geometry import Facing, Square
from ..board.scenario import AnyGoal, Console, Destroy
from ..core.game import Command, Decision, Game, Refusal, Seat, View
from ..core.tasks import waiting
from ..core.triggers import TriggerLog
from ..core.world import Component, Entities
from . import components as parts
from . import entries, goals
from .commands import Cost
from .profiles import profile_of, recruit_of
from .setup import ENEMY, SQUAD, Profile, Recruit, Setup
from .state import MissionState
from .systems import casualties, consoles, effects, judges
from .tasks import Ask, SeatQuestion

C = TypeVar("C", bound=Component)


class Role(StrEnum):
    TROOPER = "trooper"
    STEALER = "stealer"
    BLIP = "blip"


class Model(Struct, frozen=True, gc=False):
    """This is a living model.

    With no square it lurks behind `entry`, is a reserve, or is yet to be placed.
    """

    id: int
    role: Role
    square: Square | None
    facing: Facing | None
    ap: int
    activated: bool
    turned_free: bool
    entry: Square | None
    held: bool
    # Only the stealer side knows a blip's value.
    value: int | None
    trooper: parts.Trooper | None
    reserve: bool
    overwatch: bool
    jammed: bool
    ammo: tuple[int | None, ...]
    sustain: parts.Sustain | None
    charges: int
    # A scenario may give an enemy a name.
    name: str = ""
    stealer: parts.Stealer | None = None
    # Only the stealer side knows which kind a blip hides.
    hides: str | None = None


_ROLES = {parts.Trooper: Role.TROOPER, parts.Stealer: Role.STEALER, parts.Blip: Role.BLIP}


@lru_cache(1 << 12)
def _model(entity: int, row: tuple[Component, ...]) -> Model:
    has: dict[type, Any] = {type(component): component for component in row}
    placed, lurking, actions = has.get(parts.Placed), has.get(parts.Lurking), has[parts.Actions]
    return Model(
        id=entity,
        role=next(role for kind, role in _ROLES.items() if kind in has),
        square=placed.square if placed else None,
        facing=placed.facing if placed else None,
        ap=actions.ap,
        activated=actions.activated,
        turned_free=actions.turned_free,
        entry=lurking.entry if lurking else None,
        held=lurking.held if lurking else False,
        value=has[parts.Brood].value if parts.Brood in has else None,
        trooper=has.get(parts.Trooper),
        reserve=parts.Reserve in has,
        overwatch=parts.Overwatch in has,
        jammed=parts.Jammed in has,
        ammo=has[parts.Ammo].shots if parts.Ammo in has else (),
        sustain=has.get(parts.Sustain),
        charges=has[parts.Charges].count if parts.Charges in has else 0,
        name=has[parts.Named].name if parts.Named in has else "",
        stealer=has.get(parts.Stealer),
        hides=has[parts.Brood].kind if parts.Brood in has else None,
    )


def decision_of(
    question: SeatQuestion | None, phase: parts.Phase, outcome: parts.Outcome | None
) -> Decision | None:
    if question:
        return Decision(question.seat, question.kind, question.subject)
    return None if outcome else Decision(SQUAD if phase is parts.Phase.SQUAD else ENEMY, Ask.ACT)


@dataclass
class MissionView(View[Setup]):
    """Everything beyond the fields is worked out from them on first use."""

    game_type: type[Game[Setup, Any]]
    seat: Seat | None
    setup: Setup
    entities: Entities
    model_ids: tuple[int, ...]

    @cached_property
    def decision(self) -> Decision | None:
        return decision_of(self.question, self.phase, self.outcome)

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
        return {entity: _model(entity, self.entities[entity]) for entity in self.model_ids}

    def model(self, entity: int) -> Model | None:
        """Return one model without building the rest, or None if it is gone."""
        return _model(entity, self.entities[entity]) if entity in self.model_ids else None

    @cached_property
    def troopers(self) -> list[Model]:
        return [model for model in self.models.values() if model.role is Role.TROOPER]

    @cached_property
    def stealers(self) -> list[Model]:
        return [model for model in self.models.values() if model.role is Role.STEALER]

    @cached_property
    def blips(self) -> list[Model]:
        return [model for model in self.models.values() if model.role is Role.BLIP]

    @cached_property
    def key_models(self) -> list[Model]:
        """Return the models that the objectives still need: those that can burn, and the probe's carrier."""
        unmet = (goal for goal, state in self.known_goals if state is not goals.GoalState.MET)
        burning = any(isinstance(goal, Destroy) and not goal.optional for goal in unmet)
        carrier = self.probe.carrier if self.probe else None
        return [
            m
            for m in self.troopers
            if m.id == carrier or (burning and self.setup.burns(self.profile(m), m.ammo, m.charges))
        ]

    @property
    def known_goals(self) -> tuple[tuple[AnyGoal, goals.GoalState], ...]:
        """Return the objectives that are not hidden, by stage. This is quicker than `objectives`."""
        return goals.known(self.setup.layout, self._optional(parts.ObjectiveLog))

    @cached_property
    def objectives(self) -> list[goals.ObjectiveStatus]:
        """Return the objectives that are not hidden, by stage, with their progress."""
        return judges.statuses(self._state)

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
        return consoles.in_reach(self._state, origin, console)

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
    def doors(self) -> dict[Square, parts.Door]:
        return {door.square: door for door in self._components(parts.Door)}

    @cached_property
    def ducts(self) -> list[parts.Duct]:
        return self._components(parts.Duct)

    @cached_property
    def probe(self) -> parts.Probe | None:
        return next(iter(self._components(parts.Probe)), None)

    @cached_property
    def flames(self) -> frozenset[Square]:
        return frozenset(self._singleton(parts.Flames).squares)

    @property
    def turn(self) -> int:
        return self._singleton(parts.Clock).turn

    @property
    def phase(self) -> parts.Phase:
        return self._singleton(parts.Clock).phase

    @property
    def active(self) -> int | None:
        return self._singleton(parts.Initiative).active

    @property
    def free_shot(self) -> int | None:
        return self._singleton(parts.Initiative).free_shot

    @property
    def cp_spent(self) -> int:
        return self._singleton(parts.CommandSpent).value

    @property
    def cp(self) -> int | None:
        """Return the command points left, or None for a seat that may not know."""
        roll = self._game.get(parts.CommandRoll)
        return None if roll is None else roll.value - self.cp_spent

    @property
    def progress(self) -> parts.Progress:
        return self._singleton(parts.Progress)

    @property
    def outcome(self) -> parts.Outcome | None:
        return self._game.get(parts.Outcome)

    @property
    def question(self) -> SeatQuestion | None:
        """Return the details of any decision but `Ask.ACT`."""
        return waiting(self._singleton(parts.Agenda).tasks, SeatQuestion)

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
        return profile_of(self.setup, model.trooper, model.stealer)

    def wounds_left(self, model: Model) -> int:
        return self.profile(model).wounds - model.stealer.hits if model.stealer else 1

    def name(self, model: Model) -> str:
        return self.recruit(model.trooper).name if model.trooper else model.name or self.profile(model).name

    @cached_property
    def _game(self) -> dict[type, Any]:
        return {type(component): component for component in self.entities[parts.GAME]}

    def _singleton(self, kind: type[C]) -> C:
        component: C = self._game[kind]
        return component

    def _optional(self, kind: type[C]) -> C:
        component: C = self._game.get(kind) or kind()
        return component

    @property
    def _state(self) -> MissionState:
        return cast(MissionState, cast(Any, self._determinized).state)

    def _components(self, kind: type[C]) -> list[C]:
        """Return the components of that kind among the entities that are not models."""
        others = sorted(self.entities.keys() - {parts.GAME, *self.model_ids})
        return [part for entity in others for part in self.entities[entity] if type(part) is kind]
