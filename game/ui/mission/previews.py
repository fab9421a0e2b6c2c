"""The marks and callouts that show what an order would do before it is given."""

from itertools import product

from ...board.geometry import ahead
from ...mission import commands as cmd
from ...mission.entries import outward
from ...mission.tasks import Ask
from ...mission.view import MissionView, Role
from ..board.board_state import BLIP
from ..board.marks import Area, Brackets, Ghost, Mark, Outlines
from ..play import hud
from ..play.flow import GameFlow
from ..play.hud import HudLayout
from ..widgets import theme
from ..widgets.ui import Ui
from . import board_state, objectives, overlays
from .forecast import Forecast
from .group_controls import GroupControls
from .kind_callout import kind_callout
from .overlays import Overlays
from .planner import PlannedOrder
from .selection import Selection


class Previews:
    def __init__(self, flow: GameFlow[MissionView], selection: Selection, groups: GroupControls) -> None:
        self.groups = groups
        self.flow, self.client, self.selection = flow, flow.client, selection
        self.overlays_on = {"show_cover"}
        self._overlays = Overlays(flow.shown)

    def pointed_at(self) -> tuple[PlannedOrder, Forecast] | None:
        """Return the order that a click would give now, on the board or on a button."""
        selection, square = self.selection, self.flow.pointer.square
        if not self.flow.settled or not selection.planner or self.groups.pointed_at():
            return None
        if square:
            planned = selection.order_at(square, self.flow.pointer.facing)
        else:
            name, _ = self.flow.ui.controls.attended or ("", 0)
            planned = next((option.first for option in selection.options if option.label == name), None)
        return (planned, selection.forecast(planned)) if planned else None

    def marks(self) -> list[Mark]:
        if self._overlays.view is not self.flow.shown:
            self._overlays = Overlays(self.flow.shown)
        selection = self.selection
        # A blip may not step into sight.
        stalking = self.flow.settled and selection.model and selection.model.role is Role.BLIP
        marks = self._overlays.marks(self.overlays_on | ({"show_sight"} if stalking else set()))
        entering = self.flow.settled and selection.asked == Ask.ENTRY and self.flow.view.turn
        if entering or objectives.blockade_counts(self.flow.shown):
            marks += overlays.guarded(self.flow.shown)
        if not (self.flow.settled or self.flow.handing_over):
            return marks
        subject = self.flow.view.model(self.flow.decision.subject or 0)
        if subject and (square := board_state.drawn_square(self.flow.view, subject)):
            marks.append(Brackets(square, theme.AMBER))
        return marks if self.flow.handing_over else marks + self._choice_marks() + self.groups.marks()

    def _choice_marks(self) -> list[Mark]:
        """Mark the selected model, where a click would count, and what it would do."""
        selection = self.selection
        marks: list[Mark] = []
        if (
            selection.model
            and (square := board_state.drawn_square(self.flow.view, selection.model))
            and selection.planner
        ):
            marks.append(Brackets(square, theme.CYAN))
        if planner := selection.planner:
            targets = frozenset(filter(None, selection.aimed.uses)) if selection.aimed else None
            if targets:
                marks.append(Area(targets, theme.AMBER, grid=True))
            elif not selection.grouped:
                marks += overlays.reach(planner)
            if selection.aimed and selection.aimed.by_section:
                marks.append(Outlines(self.flow.view.board.sections))
            if pointed := self.pointed_at():
                marks += overlays.preview(planner, *pointed)
        elif answers := selection.answers():
            marks.append(Area(frozenset(answers), theme.GREEN, grid=True))
            match answers.get(self.flow.pointer.square) if self.flow.pointer.square else None:
                case cmd.Deploy(model, square):
                    facing = dict(pose for start in self.client.layout.deployments for pose in start.squares)[
                        square
                    ]
                    marks.append(
                        Ghost(square, self.flow.view.profile(self.flow.view.models[model]).look, facing)
                    )
                case cmd.PlaceBlip(entry):
                    marks.append(Ghost(ahead(entry, outward(self.flow.view.board, entry)), BLIP))
                case cmd.Place(square) if first := self.flow.view.model(self.flow.decision.subject or 0):
                    marks.append(Ghost(square, self.flow.view.profile(first).look, None, theme.RED))
        return marks

    def draw_kind(self, ui: Ui, frame: HudLayout) -> None:
        """Describe the kind of stealer under the pointer."""
        view, square = self.flow.view, self.flow.pointer.square
        if (
            self.flow.settled
            and square
            and square in view.at
            and (told := kind_callout(view, view.at[square]))
        ):
            avoid = [self.flow.board.rect_of(at) for at in view.at]
            hud.callout(ui, frame.clear, self.flow.board.rect_of(square), avoid, told, theme.AMBER)

    def draw_forecast(self, ui: Ui, frame: HudLayout, planned: PlannedOrder, told: Forecast) -> None:
        model = self.selection.model
        assert model
        start = board_state.drawn_square(self.flow.view, model)
        end = planned.route.square if planned.route else start
        beside = planned.target or end
        # A square that is merely out of reach has its cross, and says why when it is clicked.
        if (
            beside is None
            or (told.chance is None and not told.notes)
            or (planned.refusal and planned.title == "Move")
        ):
            return
        if (
            beside == self.flow.pointer.square
            and (attacks := self.selection.attacks)
            and not self.selection.aimed
        ):
            told = attacks.listed(beside, told, self.flow.app.keys.label("next_attack"))
        steps = [command.to for command in planned.commands if isinstance(command, cmd.Step)]
        vital = [at for at in (start, end, *steps, *told.blast, *self.flow.view.at) if at]
        deck = self.flow.view.board.floor.intersection(product(*(range(n - 6, n + 7) for n in beside)))
        avoid = [(self.flow.board.rect_of(at), 1) for at in deck] + [
            (self.flow.board.rect_of(at), 6) for at in vital
        ]
        avoid.append((self.flow.board.rect_of(end or beside).inflate(30, 0).move(0, 24), 6))
        # Dice rise above their target.
        avoid.append((self.flow.board.rect_of(beside).inflate(50, 0).move(0, -50), 4))
        colour = theme.RED if told.chance is not None else theme.AMBER
        area = frame.clear.move_to(
            height=frame.clear.height - (72 if self.flow.view.question or self.selection.aimed else 0)
        )
        hud.callout(ui, area, self.flow.board.rect_of(beside), avoid, told, colour)
