"""One button of the action bar, with its targets or the reason it is disabled."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ...board.geometry import Facing, Square
from .planner import PlannedOrder

Aim = Callable[[Square, Facing | None], PlannedOrder]


@dataclass(frozen=True)
class ActionButton:
    label: str
    icon: str
    # This names the action in the keymap.
    key: str
    tip: str
    # These are the possible orders by target, with the best first.
    uses: dict[Square | None, PlannedOrder]
    refusal: str = ""
    # This plans the order for any square. A button that has it always shows a preview first.
    aim: Aim | None = None
    asks: str = "Click a marked square"
    # Where sections decide the action's reach, they are outlined while it is aimed.
    by_section: bool = False

    @property
    def first(self) -> PlannedOrder | None:
        return next(iter(self.uses.values()), None)


def button(
    label: str,
    icon: str,
    key: str,
    tip: str,
    plans: Iterable[PlannedOrder],
    no_target: str = "",
    aim: Aim | None = None,
) -> ActionButton:
    tried = list(plans)
    uses = {
        planned.target or (planned.route.square if planned.route else None): planned
        for planned in tried
        if not planned.refusal
    }
    refusal = "" if uses else tried[0].refusal if tried else no_target
    return ActionButton(label, icon, key, tip, uses, refusal, aim)
