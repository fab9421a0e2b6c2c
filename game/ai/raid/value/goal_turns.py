"""`expert` also lists the best move of each kind towards each of its best goals."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from ....raid.model import Model
from ....raid.view import RaidView
from ..forbidden import Forbidden
from ..grid import Array
from .endings import Ending
from .turns import Turns

_MOST_GOALS = 5


class GoalTurns(Turns):
    def __init__(
        self, view: RaidView, me: Model, by_goal: Callable[[Sequence[Ending]], Array], forbidden: Forbidden
    ) -> None:
        """`by_goal` values endings with a row for each goal."""
        super().__init__(view, me, self._best_goals, forbidden)
        self._by_goal, self._columns = by_goal, dict[Ending, Array]()

    def _best_goals(self, endings: Sequence[Ending]) -> list[float]:
        values = self._by_goal(endings)
        self._columns.update(zip(endings, values.T, strict=True))
        best: list[float] = values.max(0).tolist()
        return best

    def _rankings(self, endings: list[Ending]) -> Iterator[list[Ending]]:
        yield self._ranked(endings)
        if endings:
            values = np.array([self._columns[ending] for ending in endings]).T
            for goal in np.argsort(-values.max(1), kind="stable")[:_MOST_GOALS]:
                yield [endings[index] for index in np.argsort(-values[goal], kind="stable").tolist()]
