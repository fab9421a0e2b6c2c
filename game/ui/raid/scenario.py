"""A raid's objectives, consoles and triggers, as the panel, the board and the animations show them."""

from collections.abc import Iterator

from ...board.geometry import Square
from ...board.scenario import Kill, Reach
from ...core.game import Event
from ...raid import objectives
from ...raid.objectives import RaidGoal
from ...raid.scenario_events import ConsoleUsed, Contaminated, DoorChanged, ObjectiveChanged
from ...raid.view import RaidView
from ..board import clips, marks
from ..board.board_state import Prop, PropKind
from ..board.marks import Mark
from ..play.objective_panel import ObjectiveList, ObjectiveRow, RowState
from ..text.objectives import raid_objective_text, wording
from ..widgets import theme
from .board_state import door_state
from .map_marks import Border


def _row(view: RaidView, goal: RaidGoal) -> ObjectiveRow:
    state, (done, needed) = RowState.LATER, objectives.tally(view, goal)
    if goal.name in view.progress.met:
        state = RowState.MET
    elif objectives.in_force(view, goal):
        state = RowState.ACTIVE
    progress = f"{done} / {needed}" if state is RowState.ACTIVE and needed > 1 else ""
    return ObjectiveRow(raid_objective_text(goal), progress, state, goal.optional, wording(goal).icon)


def objective_list(view: RaidView) -> ObjectiveList:
    return ObjectiveList([_row(view, goal) for goal in sorted(objectives.known(view), key=lambda g: g.stage)])


def scenario_marks(view: RaidView, pointed: Square | None) -> list[Mark]:
    shown: list[Mark] = [
        marks.Link(console.square, door, pointed in (console.square, door))
        for console in view.setup.layout.consoles
        for door in console.opens
        if door in view.barred and not view.doors[door].sealed
    ]
    for goal in objectives.known(view):
        if goal.name in view.progress.met or not objectives.in_force(view, goal):
            continue
        if isinstance(goal, Reach) and not goal.leave:
            shown.append(Border(frozenset(goal.squares), theme.GREEN))
        elif isinstance(goal, Kill) and goal.subject:
            prey = (model for model in view.nurgle if goal.subject in model.subjects)
            shown += [marks.Brackets(model.square, theme.GREEN) for model in prey]
    return shown


def scenario_clips(event: Event, after: RaidView) -> Iterator[clips.Clip]:
    match event:
        case ConsoleUsed(square=square):
            yield clips.SetProp(Prop(PropKind.CONSOLE_USED, square))
        case DoorChanged(door):
            yield clips.SetDoor(door.square, door_state(door))
        case Contaminated(sections):
            squares = [square for section in sections for square in after.board.sections[section]]
            yield clips.Rot(squares, squares[0])
        case ObjectiveChanged():
            yield clips.PlaySound("notice")
