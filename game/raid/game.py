"""`RaidGame` routes commands to the systems and runs the agenda."""

from typing import cast

from ..core.dice import Dice
from ..core.game import Command, Decision, Event, Game, Refusal, Seat
from ..core.world import Entities
from . import dispatch, legal
from .commands import AnyAction, Cost
from .components import GAME, Agenda, Outcome
from .dispatch import ACTIONS, DISPATCH, PART_OF_MOVE
from .position import Position
from .setup import Setup, raider_seat
from .state import RaidState
from .systems import armies, arrivals, turns
from .tasks import AskGarrison, BeginRound, BeginTurn, PlaceRaiders, Resume
from .view import RaidView


class RaidGame(Game[Setup, RaidView]):
    def __init__(self, setup: Setup, dice: Dice) -> None:
        super().__init__(setup, dice)
        self.state = RaidState(setup, self.world, dice)

    @property
    def seats(self) -> tuple[Seat, ...]:
        return *map(raider_seat, range(len(self.setup.entrants))), *self.setup.gm_seats

    @property
    def decision(self) -> Decision | None:
        return self.state.decision

    @property
    def outcome(self) -> Outcome | None:
        return self.state.outcome

    @property
    def turn(self) -> int:
        return self.state.turn

    def view(self, seat: Seat | None) -> RaidView:
        return RaidView(type(self), seat, self.state)

    @classmethod
    def rebuild_view(cls, seat: Seat | None, setup: Setup, entities: Entities) -> RaidView:
        return RaidView(cls, seat, Position(setup, entities))

    def legal(self) -> list[Command]:
        return legal.legal(self.state)

    def legal_for(self, model: int) -> list[Command]:
        return legal.legal_for(self.state, model)

    def answerable(self) -> bool:
        return legal.answerable(self.state)

    def check(self, command: Command) -> Cost | Refusal:
        return dispatch.check(self.state, command)

    def populate(self) -> None:
        arrivals.lay_out(self.state)
        arrivals.post_garrisons(self.state)
        arrivals.share_garrisons(self.state)
        armies.post_armies(self.state)
        arranging = range(self.setup.gm_count if self.setup.gm else 0)
        self.state.schedule(*map(AskGarrison, arranging), PlaceRaiders(), BeginRound())
        self.settle()

    def reindex(self) -> None:
        self.state.reindex(self.world.export())

    def perform(self, command: Command, cost: Cost) -> list[Event]:
        state, question = self.state, self.state.question
        assert question
        if rule := dispatch.GM_ORDERS.get(type(command)):
            rule.do(state, command)
        elif type(command) in ACTIONS and dispatch.in_turn(question):
            self._act(cast(AnyAction, command), cost)
        else:
            DISPATCH.answer(state, command)
        return self.settle()

    def settle(self) -> list[Event]:
        """Run the agenda up to the next decision, and hand over what happened."""
        state = self.state
        DISPATCH.settle(state)
        if (tasks := tuple(state.agenda)) != state.singleton(Agenda).tasks:
            state.put(GAME, Agenda(tasks))
        return state.take_events()

    def _act(self, action: AnyAction, cost: Cost) -> None:
        state, rule = self.state, ACTIONS[type(action)]
        if state.active_turn is None:
            turns.begin_turn(state, BeginTurn(action.model))
        if not isinstance(action, PART_OF_MOVE) and (reactions := turns.end_move(state, action.model)):
            state.schedule(*reactions, Resume(action))
        else:
            rule.do(state, action, cost)
