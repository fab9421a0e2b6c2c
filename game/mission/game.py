"""A mission routes commands to the systems and runs the agenda."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from typing import cast

from msgspec.structs import replace

from ..core.dice import Dice
from ..core.dispatch import NOT_NOW
from ..core.game import Command, Decision, Event, Game, Refusal, Seat
from ..core.tasks import Question
from ..core.world import Entities, Kinds
from .commands import AnyAction, Cost, EndPhase, Fire, Reveal
from .components import (
    GAME,
    SECRETS,
    Actions,
    Agenda,
    Bag,
    Blip,
    Clock,
    CommandRoll,
    CommandSpent,
    Outcome,
    Stealer,
)
from .dispatch import ACTIONS, DISPATCH, OFF_BOARD, PLAIN_DISPATCH, action_candidates
from .events import ShotKind
from .setup import ENEMY, MOST_CP, SQUAD, Setup
from .state import MissionState
from .status import MOVERS, decision_of
from .systems import deployment, payment, reinforcement, reveals, shooting, turns, victory
from .tasks import AskFreeShot, AskInterrupt, OfferFreeShot, React, SpotBlips
from .view import MissionView
from .view_cache import ViewCache

_FREE = Cost()
# These kinds of component are kept from each seat.
_HIDDEN: dict[Seat | None, Kinds] = {
    seat: frozenset([kind for kind, owner in SECRETS.items() if owner != seat]) for seat in (SQUAD, ENEMY)
}
_ALL_SECRETS = frozenset(SECRETS)


class MissionGame(Game[Setup, MissionView]):
    def __init__(self, setup: Setup, dice: Dice) -> None:
        super().__init__(setup, dice)
        self.state = MissionState(setup, self.world, dice)
        self._caches: dict[Seat | None, ViewCache] = defaultdict(partial(ViewCache, setup))

    @classmethod
    def rebuild_view(cls, seat: Seat | None, setup: Setup, entities: Entities) -> MissionView:
        models = [entity for entity, row in entities.items() if Actions in map(type, row)]
        return MissionView(cls, seat, setup, entities, tuple(sorted(models)), ViewCache(setup))

    def load_view(self, view: MissionView, seed: int = 0) -> None:
        """Become a game that looks like the view, which is of the same setup. Its secrets are made up."""
        world = self.world
        self.dice.reset(seed)
        world.load(view.entities)
        if world.find(GAME, CommandRoll) is None:
            least = max(1, world.get(GAME, CommandSpent).value)
            world.put(GAME, CommandRoll(self.dice.pick(range(least, MOST_CP + 1))))
        if world.find(GAME, Bag) is None:
            reinforcement.invent_secrets(self.state)
        self.reindex()

    @property
    def seats(self) -> tuple[Seat, ...]:
        return SQUAD, ENEMY

    @property
    def decision(self) -> Decision | None:
        world = self.world
        return decision_of(self.state.question, world.get(GAME, Clock).phase, world.find(GAME, Outcome))

    @property
    def outcome(self) -> Outcome | None:
        return self.world.find(GAME, Outcome)

    @property
    def turn(self) -> int:
        return self.world.get(GAME, Clock).turn

    def view(self, seat: Seat | None) -> MissionView:
        world = self.world
        entities = world.export(_HIDDEN.get(seat, _ALL_SECRETS))
        return MissionView(type(self), seat, self.setup, entities, world.having(Actions), self._caches[seat])

    def legal(self) -> list[Command]:
        actions = [action for model in self.world.having(Actions) for action in self.legal_for(model)]
        return [*actions, *self._allowed(self._answers())]

    def answerable(self) -> bool:
        return bool(self._allowed(self._answers())) or any(map(self.legal_for, self.world.having(Actions)))

    def _answers(self) -> list[Command]:
        """Return what might be legal apart from the models' actions."""
        if question := self.state.question:
            return list(DISPATCH.options(self.state, question))
        return [EndPhase(), *map(Reveal, self.world.having(Blip))]

    def legal_for(self, model: int) -> list[Command]:
        """Return the legal actions of one model."""
        if self._barred(model, self.state.question):
            return []
        actions = list(action_candidates(self.state, model))
        if model in self.state.squad:
            actions += [replace(action, cp=True) for action in actions]
        return self._allowed(actions)

    def check(self, command: Command) -> Cost | Refusal:
        state, question = self.state, self.state.question
        if type(command) in ACTIONS:
            return self._check_action(cast(AnyAction, command), question)
        if question:
            return DISPATCH.check_answer(state, question, command) or _FREE
        if self.outcome:
            return Refusal("The mission is over.")
        if isinstance(command, Reveal) and MOVERS[state.singleton(Clock).phase] == ENEMY:
            return reveals.refuse_reveal(state, command) or _FREE
        return _FREE if isinstance(command, EndPhase) else NOT_NOW

    def populate(self) -> None:
        deployment.lay_out(self.state)
        deployment.schedule_opening(self.state)
        self._settle()

    def reindex(self) -> None:
        self.state.reindex()

    def perform(self, command: Command, cost: Cost) -> list[Event]:
        state, question = self.state, self.state.question
        if type(command) in ACTIONS:
            if question:
                state.agenda.pop()
            self._act(cast(AnyAction, command), cost, question)
        elif question:
            DISPATCH.answer(state, command)
        elif isinstance(command, Reveal):
            reveals.reveal_by_choice(state, command)
        else:
            turns.end_phase(state)
        return self._settle()

    def _allowed(self, commands: Iterable[Command]) -> list[Command]:
        return [command for command in commands if not isinstance(self.check(command), Refusal)]

    def _barred(self, model: int, question: Question | None) -> Refusal | None:
        """Return why the model can take no action at all just now."""
        world = self.world
        if model not in world.having(Actions):
            return Refusal("That model is no longer in play.")
        if question:
            if isinstance(question, AskInterrupt):
                return None if model in question.witnesses else Refusal("It did not see the stealer act.")
            return None if isinstance(question, AskFreeShot) and model == question.subject else NOT_NOW
        if world.find(GAME, Outcome):
            return Refusal("The mission is over.")
        in_phase = (model in self.state.squad) == (MOVERS[world.get(GAME, Clock).phase] == SQUAD)
        return None if in_phase else Refusal("It is the other side's phase.")

    def _check_action(self, action: AnyAction, question: Question | None) -> Cost | Refusal:
        state, rule = self.state, ACTIONS[type(action)]
        if refusal := self._barred(action.model, question):
            return refusal
        if action.model not in state.positions and not isinstance(action, OFF_BOARD):
            return Refusal("It is not on the board.")
        if question and isinstance(question, AskInterrupt) and not action.cp:
            return Refusal("An interrupt is paid wholly in CP.")
        price = rule.price(state, action)
        if isinstance(price, Refusal):
            return price
        cost = payment.bill(state, action, price)
        if question and isinstance(question, AskFreeShot) and cost is not payment.FREE_SHOT:
            return Refusal("Only the free shot may follow an interrupt.")
        return cost

    def _act(self, action: AnyAction, cost: Cost, question: Question | None) -> None:
        state = self.state
        payment.pay(state, action, cost)
        # These are scheduled first, so that they wait beneath any question that the action itself asks.
        if question and isinstance(question, AskInterrupt):
            state.schedule(OfferFreeShot())
        state.agenda.append(React(action.model) if self.world.find(action.model, Stealer) else SpotBlips())
        if cost.free_shot:
            shooting.fire_weapon(state, cast(Fire, action), ShotKind.FREE)
        else:
            ACTIONS[type(action)].do(state, action)

    def _settle(self) -> list[Event]:
        """Run the agenda up to the next decision, and hand over what happened."""
        state, dispatch = self.state, DISPATCH if self.setup.layout.triggers else PLAIN_DISPATCH
        dispatch.settle(state)
        if victory.is_affected(state):
            while victory.review(state):
                dispatch.settle(state)
            victory.judge(state)
        if state.agenda or self.world.get(GAME, Agenda).tasks:
            self.world.put(GAME, Agenda(tuple(state.agenda)))
        if dispatch is PLAIN_DISPATCH:
            state.happenings.clear()
        return state.take_events()
