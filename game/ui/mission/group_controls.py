"""Picking several models, ordering a march, and going on with it in later turns."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ...board.geometry import Facing, Square
from ...core.game import Command
from ...mission import commands as cmd
from ...mission.tasks import Ask
from ...mission.view import MissionView, Model
from ..board.marks import Brackets, Mark
from ..play.flow import GameFlow
from ..play.hud import Button
from ..widgets import theme
from .board_state import drawn_square, entry_square
from .march import March, MarchPlan, MarchPlanner, can_march, has_arrived, new_march
from .march_preview import march_marks
from .planner import OUT_OF_REACH
from .selection import Selection

WALK_ON = "Walk on"
# A pack is the blips and stealers within this many steps of the selected one.
PACK_STEPS = 6
# The models of a group move one after another, which would be slow to watch at the usual speed.
GROUP_SPEED = 2.5


class _Given(NamedTuple):
    """These marches stand once the history is longer than `start`, so undo and redo apply to them too."""

    start: int
    marches: tuple[March, ...]


class GroupControls:
    def __init__(
        self, flow: GameFlow[MissionView], selection: Selection, order: Callable[[Sequence[Command]], None]
    ) -> None:
        self.flow, self.selection, self._order = flow, selection, order
        self.in_file = False
        self._given: list[_Given] = []
        self._offered: MarchPlan | None = None
        # These are the commands still to come of the group's order that is being carried out.
        self._to_come: list[Command] = []
        self._hurrying = False
        self._planner: MarchPlanner | None = None
        self._plans: dict[tuple[March, ...], MarchPlan] = {}
        self._pointed: tuple[object, March] | None = None

    @property
    def available(self) -> bool:
        return self.selection.asked == Ask.ACT

    @property
    def speed(self) -> float:
        """This multiplies the speed at which the latest move is shown."""
        return GROUP_SPEED if self._hurrying else 1

    def act(self, action: str, numbered: Mapping[int, Model]) -> None:
        if not self.available:
            return
        if action.isdigit():
            if model := numbered.get(int(action)):
                self.toggle(model.id)
        elif action == "file":
            self.in_file = not self.in_file
        elif action == "walk_on":
            self._carry_out(self._walk_on(), "Nobody has a walk to go on with.")
        else:
            everyone = [model.id for model in self.selection.candidates]
            self._select(everyone if action == "all" else self._next_squad())
            self._show_members()

    def toggle(self, model: int) -> bool:
        """Add the model to the group or take it out, and return whether that is possible now."""
        if not self.available or model not in [each.id for each in self.selection.candidates]:
            return False
        members = [each.id for each in self.selection.members]
        self._select([each for each in members if each != model] if model in members else [*members, model])
        return True

    def plan_at(self, square: Square, facing: Facing | None) -> MarchPlan | None:
        """Return the march that a click there would order, or None if it would do something else."""
        selection, view = self.selection, self.selection.view
        if not self.available or selection.aiming or square not in view.board.floor or not selection.model:
            return None
        members, other = selection.members, view.at.get(square)
        if other and not (facing and other in members):
            return None
        if not selection.grouped:
            planned = selection.order_at(square, facing)
            too_far = planned and planned.title == "Move" and planned.refusal == OUT_OF_REACH
            if not too_far or selection.pay_cp:
                return None
        key = view, square, facing, self.in_file, members
        if self._pointed is None or self._pointed[0] != key:
            self._pointed = key, new_march(view, members, square, facing, self.in_file)
        plan = self._plan((self._pointed[1],))
        return plan if plan.walks or selection.grouped else None

    def drags(self, square: Square) -> bool:
        """A drag gives a group its facing. With one model selected, a drag from afar pans the board."""
        return self.selection.grouped and self.plan_at(square, None) is not None

    def click(self, square: Square, facing: Facing | None) -> bool:
        """Order the march that a click there means, and return whether it means one."""
        if plan := self.plan_at(square, facing):
            able = any(can_march(self.selection.view, model) for model in self.selection.members)
            self._carry_out(plan, "None of them can get any nearer." if able else "They have all acted.")
        return plan is not None

    def on_order(self, commands: Sequence[Command]) -> None:
        """Note any order. A model that is sent elsewhere leaves its march."""
        plan = self._offered if self._offered and self._offered.commands == tuple(commands) else None
        new = plan.marches if plan else ()
        leaving = {each.model for each in commands if isinstance(each, cmd.Step | cmd.Turn | cmd.Jump)}
        leaving.update(model for march in new for model in march.models)
        kept = _only(self.selection.view.models.keys() - leaving, self._unfinished())
        moves = self.flow.client.moves
        self._given = [*(each for each in self._given if each.start < moves), _Given(moves, (*kept, *new))]
        self._offered = None
        if plan or self.selection.asked == Ask.ACT:
            self._to_come = list(commands) if plan and len(plan.walks) > 1 else []

    def on_move(self, command: Command) -> None:
        """Stop a group as soon as it loses a model."""
        self._hurrying = command in self._to_come[:1]
        if self._hurrying:
            del self._to_come[0]
        client = self.flow.client
        before, after = client.previous_view(client.viewer), client.view(client.viewer)
        if self._to_come and before.models.keys() - after.models.keys():
            self._to_come = []
            self.flow.turn_driver.orders.clear()

    def pointed_at(self) -> MarchPlan | None:
        """Return the march that a click would order now, on the board or on the button."""
        pointer = self.flow.pointer
        if not self.flow.settled:
            return None
        if square := pointer.square:
            return self.plan_at(square, pointer.facing)
        name, _ = self.flow.ui.controls.attended or ("", 0)
        return self._walk_on() if name == WALK_ON else None

    def marks(self) -> list[Mark]:
        if not (self.flow.settled and self.available):
            return []
        view = self.selection.view
        squares = [drawn_square(view, model) for model in self.selection.members if self.selection.grouped]
        marks: list[Mark] = [Brackets(square, theme.CYAN) for square in squares if square]
        plan = self.pointed_at()
        return [*marks, *march_marks(view, plan)] if plan else marks

    def buttons(self) -> list[Button]:
        selection = self.selection
        if not (self.available and self.flow.listening):
            return []

        def button(label: str, icon: str, key: str, tip: str, selected: bool = False) -> Button:
            press = partial(self.flow.when_ready, partial(self.act, key, {}))
            return Button(label, press, icon, f"group_{key}", tip=tip, selected=selected)

        buttons = []
        if len(selection.candidates) > 1:
            name = "Squad" if selection.candidates[0].trooper else "Pack"
            tip = f"Select the whole {name.lower()}, and again for the next. Shift-click adds one model."
            buttons.append(button(name, "person", "squad", tip, selection.grouped))
        if selection.grouped:
            tip = "They follow the first model's path, and do not spread out in a room."
            buttons.append(button("In file", "footprint", "file", tip, self.in_file))
        if self._walk_on().walks:
            buttons.append(button(WALK_ON, "run", "walk_on", "Go on with every unfinished walk."))
        return buttons

    def _select(self, models: Sequence[int]) -> None:
        if models:
            self.selection.select_group(models)
            self.flow.refresh_board()
            self.flow.app.audio.play("select")

    def _show_members(self) -> None:
        view, board = self.selection.view, self.flow.board
        squares = [at for model in self.selection.members if (at := drawn_square(view, model))]
        if squares and not any(map(board.camera.shows, squares)):
            board.look_at(squares[0])

    def _next_squad(self) -> list[int]:
        """Return the selected model's squad or pack, or the next if that is selected already or has acted."""
        selection, view = self.selection, self.selection.view
        squads: list[list[Model]] = []
        left, idle = selection.candidates, selection.idle
        while left:
            first = selection.model if selection.model in left else left[0]
            assert first
            squads.append(_squad_of(view, first, left))
            left = [model for model in left if model not in squads[-1]]
        able = [squad for squad in squads if any(model in idle for model in squad)] or squads
        if len(able) > 1 and able[0] == selection.members:
            able = sorted(able[1:], key=lambda squad: squad[0].id < selection.members[0].id)
        return [model.id for model in able[0]] if able else []

    def _standing(self) -> tuple[March, ...]:
        moves = self.flow.client.moves
        return next((each.marches for each in reversed(self._given) if each.start < moves), ())

    def _unfinished(self) -> list[March]:
        """Drop the marches that are at their goal, and whose models are all fresh but have nowhere to go."""
        found = []
        for march in self._standing():
            models = [model for model in self.selection.candidates if model.id in march.models]
            there = has_arrived(march, [model.square for model in models])
            fresh = self.available and bool(models) and not any(model.activated for model in models)
            if not (there and fresh and not self._plan((march,)).walks):
                found.append(march)
        return found

    def _walk_on(self) -> MarchPlan:
        own = {model.id for model in self.selection.candidates} - self.selection.resting
        return self._plan(tuple(_only(own, self._standing())))

    def _plan(self, marches: tuple[March, ...]) -> MarchPlan:
        if not marches:
            return MarchPlan(())
        view = self.selection.view
        keep = view.setup.rules.costs.overwatch if self.selection.keep_ap else 0
        if self._planner is None or self._planner.view is not view or self._planner.keep != keep:
            self._planner, self._plans = MarchPlanner(view, keep), {}
        if marches not in self._plans:
            self._plans[marches] = self._planner.plan(marches)
        return self._plans[marches]

    def _carry_out(self, plan: MarchPlan, refusal: str) -> None:
        if plan.walks:
            self._offered = plan
            self._order(plan.commands)
        else:
            self.flow.refuse(refusal)


def _only(models: Collection[int], marches: Iterable[March]) -> list[March]:
    """Return the marches with only those models left in them."""
    left = (replace(march, models=tuple(filter(models.__contains__, march.models))) for march in marches)
    return [march for march in left if march.models]


def _squad_of(view: MissionView, first: Model, models: Sequence[Model]) -> list[Model]:
    if first.trooper:
        return [model for model in models if model.trooper and model.trooper.squad == first.trooper.squad]
    near = view.board.walk(filter(None, [first.square or entry_square(view, first)]), limit=PACK_STEPS)
    return [m for m in models if m == first or (m.square or entry_square(view, m)) in near]
