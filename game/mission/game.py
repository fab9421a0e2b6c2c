"""A mission behind the `Game` interface: it routes commands to the systems and runs the agenda."""

from collections.abc import Iterable
from typing import Self, cast

from msgspec.structs import replace

from ..core.dice import Dice
from ..core.game import Command, Decision, Event, Game, Refusal, Seat
from .agenda import Ask, AskFreeShot, AskInterrupt, OfferFreeShot, Question, React, SpotBlips
from .commands import Action, AnyAction, Cost, EndPhase, Fire, Reveal
from .components import (
    GAME,
    SECRETS,
    Actions,
    Agenda,
    Bag,
    Blip,
    Brood,
    Clock,
    CommandRoll,
    CommandSpent,
    Outcome,
    Phase,
)
from .events import Trigger
from .rulebook import ACTIONS, ANSWERS, TASKS, action_candidates
from .setup import ENEMY, SQUAD, Setup
from .systems import deployment, objectives, payment, reinforcement, reveals, shooting, turns
from .table import Table
from .view import MissionView

_FREE = Cost()
_NOT_NOW = Refusal("That does not answer what is being asked.")


class MissionGame(Game[Setup, MissionView]):
    def __init__(self, setup: Setup, dice: Dice) -> None:
        super().__init__(setup, dice)
        self.table = Table(setup, self.world, dice)

    @classmethod
    def imagined(cls, view: MissionView, seed: int) -> Self:
        game = cls(view.setup, Dice(seed))
        game.adopt(view, seed)
        return game

    def adopt(self, view: MissionView, seed: int = 0) -> None:
        """Become a game that looks like the view, which is of the same setup. Its secrets are made up."""
        world, bag = self.world, reinforcement.full_bag(self.setup.rules)
        self.dice.reset(seed)
        world.load(view.entities)
        if world.find(GAME, CommandRoll) is None:
            least = max(1, world.get(GAME, CommandSpent).value)
            world.put(GAME, CommandRoll(self.dice.pick(range(least, 7))))
        if world.find(GAME, Bag) is None:
            world.put(GAME, bag)
            for blip in world.having(Blip):
                world.put(blip, Brood(self.dice.pick(bag.left)))
        self.reindex()

    @property
    def seats(self) -> tuple[Seat, ...]:
        return SQUAD, ENEMY

    @property
    def decision(self) -> Decision | None:
        if question := self.table.question:
            return Decision(question.seat, question.kind, question.subject)
        return None if self.outcome else Decision(self._mover(), Ask.ACT)

    @property
    def outcome(self) -> Outcome | None:
        return self.world.find(GAME, Outcome)

    @property
    def turn(self) -> int:
        return self.table.whole(Clock).turn

    def view(self, seat: Seat | None) -> MissionView:
        entities = self.world.export().copy()
        for kind, owner in SECRETS.items():
            if owner != seat:
                for entity in self.world.having(kind):
                    entities[entity] = tuple([part for part in entities[entity] if type(part) is not kind])
        return MissionView(seat, self.setup, entities, self.decision, self.world.having(Actions))

    def legal(self) -> list[Command]:
        actions = [action for model in self.world.having(Actions) for action in self.legal_for(model)]
        return [*actions, *self._allowed(self._answers())]

    def answerable(self) -> bool:
        return bool(self._allowed(self._answers())) or any(map(self.legal_for, self.world.having(Actions)))

    def _answers(self) -> list[Command]:
        """What might be legal apart from the models' actions."""
        if question := self.table.question:
            rules = ANSWERS[type(question)].values()
            return [option for rule in rules for option in rule.options(self.table, question)]
        return [EndPhase(), *map(Reveal, self.world.having(Blip))]

    def legal_for(self, model: int) -> list[Command]:
        """The legal actions of one model."""
        if self._barred(model, self.table.question):
            return []
        actions = list(action_candidates(self.table, model))
        if model in self.table.squad:
            actions += [replace(action, cp=True) for action in actions]
        return self._allowed(actions)

    def check(self, command: Command) -> Cost | Refusal:
        table, question = self.table, self.table.question
        if isinstance(command, Action):
            return self._check_action(cast(AnyAction, command), question)
        if question:
            rule = ANSWERS[type(question)].get(type(command))
            return (rule.refuse(table, question, command) or _FREE) if rule else _NOT_NOW
        if self.outcome:
            return Refusal("The mission is over.")
        if isinstance(command, Reveal) and self._mover() == ENEMY:
            return reveals.refuse_reveal(table, command) or _FREE
        return _FREE if isinstance(command, EndPhase) else _NOT_NOW

    def populate(self) -> None:
        deployment.lay_out(self.table)
        deployment.schedule_opening(self.table)
        self._settle()

    def reindex(self) -> None:
        self.table.reindex()

    def perform(self, command: Command, cost: Cost) -> list[Event]:
        table, question = self.table, self.table.question
        if question:
            table.agenda.pop()
        if isinstance(command, Action):
            self._act(cast(AnyAction, command), cost, question)
        elif question:
            ANSWERS[type(question)][type(command)].do(table, question, command)
        elif isinstance(command, Reveal):
            reveals.reveal_by_choice(table, command)
        else:
            turns.end_phase(table)
        return self._settle()

    def _mover(self) -> Seat:
        return SQUAD if self.table.whole(Clock).phase is Phase.SQUAD else ENEMY

    def _allowed(self, commands: Iterable[Command]) -> list[Command]:
        return [command for command in commands if not isinstance(self.check(command), Refusal)]

    def _barred(self, model: int, question: Question | None) -> Refusal | None:
        """Why the model can take no action at all just now."""
        if self.world.find(model, Actions) is None:
            return Refusal("There is no such model.")
        if isinstance(question, AskInterrupt):
            return None if model in question.witnesses else Refusal("It did not see the stealer act.")
        if isinstance(question, AskFreeShot) and model == question.subject:
            return None
        if question:
            return _NOT_NOW
        if self.outcome:
            return Refusal("The mission is over.")
        in_phase = (model in self.table.squad) == (self._mover() == SQUAD)
        return None if in_phase else Refusal("It is the other side's phase.")

    def _check_action(self, action: AnyAction, question: Question | None) -> Cost | Refusal:
        table, rule = self.table, ACTIONS[type(action)]
        if refusal := self._barred(action.model, question):
            return refusal
        if not rule.off_board and action.model not in table.positions:
            return Refusal("It is not on the board.")
        if isinstance(question, AskInterrupt) and not action.cp:
            return Refusal("An interrupt is paid wholly in CP.")
        price = rule.price(table, action)
        if isinstance(price, Refusal):
            return price
        cost = payment.bill(table, action, price)
        if isinstance(question, AskFreeShot) and cost is not payment.FREE_SHOT:
            return Refusal("Only the free shot may follow an interrupt.")
        return cost

    def _act(self, action: AnyAction, cost: Cost, question: Question | None) -> None:
        table = self.table
        payment.pay(table, action, cost)
        # Scheduled first, so that they wait beneath any question that the action itself asks.
        if isinstance(question, AskInterrupt):
            table.schedule(OfferFreeShot())
        table.schedule(React(action.model) if table.is_stealer(action.model) else SpotBlips())
        if cost.free_shot:
            shooting.fire_weapon(table, cast(Fire, action), Trigger.FREE)
        else:
            ACTIONS[type(action)].do(table, action)

    def _settle(self) -> list[Event]:
        """Run the agenda up to the next decision, and hand over what happened."""
        table = self.table
        while table.agenda and not isinstance(table.agenda[-1], Question):
            task = table.agenda.pop()
            TASKS[type(task)](table, task)
        objectives.judge(table)
        if table.agenda or table.whole(Agenda).tasks:
            self.world.put(GAME, Agenda(tuple(table.agenda)))
        events, table.events = table.events, []
        return events
