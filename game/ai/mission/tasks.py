"""The `expert` players have their own numbers for each task, which is the kind of objective in force."""

from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec

from ...board.scenario import Carry, Destroy, Hold, Kill, Reach, Survive, Use
from .indexed_view import IndexedView

T = TypeVar("T")
TASK_OF = {
    Reach: "reach",
    Destroy: "destroy",
    Carry: "carry",
    Kill: "kill",
    Hold: "hold",
    Survive: "hold",
    Use: "reach",
}
TASKS = tuple(dict.fromkeys(TASK_OF.values()))


def task_of(indexed: IndexedView) -> str:
    goal = indexed.aims.main.goal
    # Named prey does not come to a patient squad, which must go to it.
    return TASK_OF[Reach if goal is None or (isinstance(goal, Kill) and goal.subject) else type(goal)]


@cache
def read_by_task(path: Path, kind: type[T]) -> dict[str, T]:
    """Read a file that `tools/train` wrote."""
    return {task: msgspec.convert(row, kind) for task, row in msgspec.json.decode(path.read_bytes()).items()}
