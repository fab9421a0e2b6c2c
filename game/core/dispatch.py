"""Dispatch tables say which system handles each action, answer and task of a mode."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .game import Command, Refusal
from .tasks import Question, State, Task

NOT_NOW = Refusal("That does not answer what is being asked.")


class ActionRule(NamedTuple):
    """`price(state, action)` gives a model's action a cost or a `Refusal`, and `do` carries it out."""

    price: Callable[[Any, Any], Any]
    do: Callable[..., object]


class AnswerRule(NamedTuple):
    """This says how one kind of command answers one kind of question.

    `do` and `check` take the state, the question and the command. `check` returns a `Refusal`, a cost, or
    None for a free answer. `options(state, question)` lists the commands that might be allowed.
    """

    do: Callable[[Any, Any, Any], None] = lambda *_: None
    check: Callable[[Any, Any, Any], Any] = lambda *_: None
    options: Callable[[Any, Any], Iterable[Command]] = lambda *_: ()


@dataclass(frozen=True)
class Dispatch:
    actions: Mapping[type[Command], ActionRule]
    answers: Mapping[type[Question], Mapping[type[Command], AnswerRule]]
    tasks: Mapping[type[Task], Callable[[Any, Any], None]]
    # A question listed here is dropped unasked unless its test holds.
    ask_if: Mapping[type[Question], Callable[[Any, Any], bool]] = field(default_factory=dict)
    # This may add to the agenda before each task, and once more before it rests.
    before_task: Callable[[Any], None] | None = None

    def options(self, state: object, question: Question) -> Iterator[Command]:
        """Yield the commands that might answer the question. Some may be refused."""
        for rule in self.answers[type(question)].values():
            yield from rule.options(state, question)

    def check_answer(self, state: object, question: Question, command: Command) -> Any:
        rule = self.answers[type(question)].get(type(command))
        return rule.check(state, question, command) if rule else NOT_NOW

    def answer(self, state: State[Any], command: Command) -> None:
        """Take the question off the agenda, and carry out its answer."""
        question = state.agenda.pop()
        self.answers[type(question)][type(command)].do(state, question, command)

    def settle(self, state: State[Any]) -> None:
        """Run the agenda until it is empty or a question waits."""
        before_task = self.before_task
        while True:
            if before_task:
                before_task(state)
            if not state.agenda:
                return
            task = state.agenda[-1]
            if run := self.tasks.get(type(task)):
                run(state, state.agenda.pop())
            elif type(task) in self.ask_if and not self.ask_if[type(task)](state, task):
                state.agenda.pop()
            else:
                assert isinstance(task, Question)
                return
