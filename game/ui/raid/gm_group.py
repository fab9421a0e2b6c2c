"""A GM's controls while several models are picked to move in one order."""

from functools import partial

from pygame import Rect

from ...board.geometry import Square
from ...raid.commands import EndTurn
from ...raid.view import RaidView
from ..board import marks
from ..board.marks import Mark
from ..play.flow import GameFlow
from ..play.hud import Button
from ..text.phrases import counted
from ..widgets import theme
from ..widgets.ui import Ui
from .decision_controls import PendingChoices
from .forecast import strip
from .gm import PhaseControls, can_act
from .group_order import GroupOrder, plan_group_order


class GroupControls(PhaseControls):
    def __init__(self, flow: GameFlow[RaidView], pending: PendingChoices, view: RaidView) -> None:
        super().__init__(flow, pending, view)
        self.group = [model for model in can_act(view) if model in (pending.group or ())]
        self._plans: dict[Square, GroupOrder] = {}

    def _plan(self, square: Square | None) -> GroupOrder | None:
        """Return the order that a click on the square would give."""
        model = self.view.at.get(square) if square else None
        if not square or self.menu or square not in self.view.board.floor or (model and not model.raider):
            return None
        if square not in self._plans:
            self._plans[square] = plan_group_order(self.view, self.group, square)
        return self._plans[square]

    def click(self, square: Square) -> None:
        if self.menu:
            self.click_with_menu(square)
        elif not self.pick_at(square) and (plan := self._plan(square)):
            if plan.commands:
                self.set_group(None)
                self.order(*plan.commands)
            else:
                self.flow.refuse("None of them can get nearer." if self.group else "Pick some models first.")

    def cancel(self) -> bool:
        if not super().cancel():
            self.set_group(None)
        return True

    def pick_all(self) -> None:
        self.set_group(can_act(self.view))

    def cycle(self, step: int) -> None:
        """Point at the next model that could join."""
        squares = [self.view.models[model].square for model in can_act(self.view)][::step]
        at = self.flow.pointer.square
        self.flow.pointer.jump(squares[(squares.index(at) + 1) % len(squares) if at in squares else 0])

    def buttons(self) -> list[Button]:
        alone = partial(self.set_group, None)
        return [
            Button("All awake", self.pick_all, "person", "raid_group_all"),
            Button(
                "Group", alone, "flying-flag", "raid_group", tip="Go back to one at a time.", selected=True
            ),
            *self.phase_buttons(),
        ]

    def _end_turns(self) -> None:
        self.set_group(None)
        self.order(*dict.fromkeys([*self._ending_turn(), *map(EndTurn, self.group)]))

    def finish(self) -> Button:
        note, refusal = counted(len(self.group), "model"), "" if self.group else "Pick some models first."
        return Button("End turns", self._end_turns, key="end_turn", note=note, refusal=refusal, primary=True)

    def marks(self) -> list[Mark]:
        models = self.view.models
        shown: list[Mark] = [marks.Brackets(models[model].square, theme.CYAN) for model in self.group]
        if plan := self._plan(self.flow.pointer.square):
            for model, path in plan.paths.items():
                shown += [marks.Path(path), marks.Ghost(path[-1], models[model].profile.figure)]
                shown += [marks.Brackets(path[-1], theme.RED)] * (model in plan.attackers)
        return shown

    def draw(self, ui: Ui, area: Rect) -> None:
        facts = [("flying-flag", f"{len(self.group)} of {len(can_act(self.view))} picked", theme.CYAN)]
        if self.group and (plan := self._plan(self.flow.pointer.square)):
            facts.append(("footprint", f"{len(plan.paths)} will move", theme.CYAN))
            facts.append(("crosshair", f"{len(plan.attackers)} can then attack", theme.AMBER))
        else:
            facts.append(("hand", "Pick models to add or drop them, then a square or a raider", theme.MUTED))
        strip(ui, area, facts)
        super().draw(ui, area)
