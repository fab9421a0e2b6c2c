"""A raid behind the `Game` interface: it routes commands to the systems and runs the agenda."""

from typing import cast

from ..core.dice import Dice
from ..core.game import Command, Decision, Event, Game, Refusal, Seat
from . import options, rulebook
from .agenda import AskGarrison, BeginRound, BeginTurn, PlaceRaiders, Question, Resume
from .commands import AnyAction, Award, Cost
from .components import GAME, Agenda, Outcome
from .rulebook import ACTIONS, ANSWERS, TASKS, WORTH_ASKING
from .setup import ENEMY, Setup, raider_seat
from .systems import arrivals, nurgle, turns
from .table import Table
from .view import RaidView


class RaidGame(Game[Setup, RaidView]):
    def __init__(self, setup: Setup, dice: Dice) -> None:
        super().__init__(setup, dice)
        self.table = Table(setup, self.world, dice)

    @property
    def seats(self) -> tuple[Seat, ...]:
        return *map(raider_seat, range(len(self.setup.entrants))), ENEMY

    @property
    def decision(self) -> Decision | None:
        return self.table.decision

    @property
    def outcome(self) -> Outcome | None:
        return self.table.outcome

    @property
    def turn(self) -> int:
        """The round; once it is over, the last that was played."""
        return self.outcome.rounds if self.outcome else self.table.round

    def view(self, seat: Seat | None) -> RaidView:
        return RaidView.of(seat, self.table)

    def legal(self) -> list[Command]:
        return options.legal(self.table)

    def answerable(self) -> bool:
        return options.answerable(self.table)

    def check(self, command: Command) -> Cost | Refusal:
        return rulebook.check(self.table, command)

    def populate(self) -> None:
        arrivals.lay_out(self.table)
        arrivals.post_garrisons(self.table)
        self.table.schedule(*[AskGarrison()] * self.setup.gm, PlaceRaiders(), BeginRound())
        self.settle()

    def reindex(self) -> None:
        self.table.reindex(self.world.export())

    def perform(self, command: Command, cost: Cost) -> list[Event]:
        table, question = self.table, self.table.question
        assert question
        if isinstance(command, Award):
            nurgle.award(table, command)
        elif type(command) in ACTIONS and rulebook.in_turn(question):
            self._act(cast(AnyAction, command), cost)
        else:
            table.agenda.pop()
            ANSWERS[type(question)][type(command)].do(table, question, command, cost)
        return self.settle()

    def settle(self) -> list[Event]:
        """Run the agenda up to the next decision, and hand over what happened."""
        table = self.table
        while table.agenda:
            task = table.agenda[-1]
            if not isinstance(task, Question):
                TASKS[type(task)](table, table.agenda.pop())
            elif type(task) in WORTH_ASKING and not WORTH_ASKING[type(task)](table, task):
                table.agenda.pop()
            else:
                break
        table.put(GAME, Agenda(tuple(table.agenda)))
        events, table.events = table.events, []
        return events

    def _act(self, action: AnyAction, cost: Cost) -> None:
        table, rule = self.table, ACTIONS[type(action)]
        if table.turn is None:
            turns.begin_turn(table, BeginTurn(action.model))
        if not rule.part_of_move and (reactions := turns.end_move(table, action.model)):
            table.schedule(*reactions, Resume(action))
        else:
            rule.do(table, action, cost)
