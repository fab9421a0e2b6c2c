"""Shows a mission's objectives and their progress: in the top bar, in the panel and on the board."""

from ...board.geometry import Square, distance
from ...board.scenario import AnyGoal, Carry, Destroy, Hold, Kill, Reach, Survive, Use
from ...mission.components import DoorState
from ...mission.entries import guard_zone
from ...mission.goals import GoalState, ObjectiveStatus
from ...mission.setup import ENEMY
from ...mission.view import MissionView
from ..board.marks import Area, Brackets, Link, Mark
from ..play.objective_panel import ObjectiveList, ObjectiveRow, RowState
from ..text.objectives import objective_text, wording
from ..text.phrases import counted
from ..widgets import theme

_ROW_STATES = {
    GoalState.WAITING: RowState.LATER,
    GoalState.ACTIVE: RowState.ACTIVE,
    GoalState.MET: RowState.MET,
    GoalState.FAILED: RowState.FAILED,
}
# What the squad meets, the stealers have failed to prevent.
_STEALER_ROW_STATES = _ROW_STATES | {GoalState.MET: RowState.FAILED, GoalState.FAILED: RowState.MET}


def blockaded(view: MissionView) -> list[Square]:
    held, steps = {model.square for model in view.troopers}, view.setup.rules.guard_range
    return [entry for entry in view.setup.layout.entries if held & guard_zone(view.board, entry, steps)]


def active(view: MissionView) -> list[ObjectiveStatus]:
    return [each for each in view.objectives if each.state is GoalState.ACTIVE]


def blockade_counts(view: MissionView) -> bool:
    return any(isinstance(each.goal, Kill) and each.goal.blockade for each in active(view))


def _current(view: MissionView) -> ObjectiveStatus | None:
    """Return the objective for the top bar: a required one that has failed or is in force, or the last."""
    required = [each for each in view.objectives if not each.goal.optional]
    pressing = (each for each in required if each.state in (GoalState.FAILED, GoalState.ACTIVE))
    return next(pressing, required[-1] if required else None)


def _short_text(goal: AnyGoal, view: MissionView) -> str:
    as_enemy = view.seat == ENEMY
    if as_enemy and goal.stealer_text:
        return goal.stealer_text
    match goal:
        case Destroy(text="", count=0):
            return f"{'Guard' if as_enemy else 'Burn'} the target{'s' * (len(goal.targets) > 1)}"
        case Kill(text="", blockade=True):
            return "Kill the squad" if as_enemy else "Kill, or blockade"
        case Carry(text="", leave=True) if not as_enemy:
            return "Carry the probe out"
        case Reach(text="", leave=True):
            return "Stop the escape" if as_enemy else "Get out"
        case Hold(text="", squares=()) if goal.ducts:
            return "Break a duct" if as_enemy else "Keep the ducts whole"
    return objective_text(goal, view.seat)


def _progress(status: ObjectiveStatus, view: MissionView) -> str:
    goal, count, as_enemy = status.goal, f"{status.done} / {status.needed}", view.seat == ENEMY
    match goal:
        case Destroy():
            return f"{count}{' BURNT' * as_enemy}"
        case Kill():
            entries = f" · {len(blockaded(view))} / {len(view.setup.layout.entries)} ENTRIES"
            return f"{count} {'LOST' if as_enemy else 'KILLS'}{entries * goal.blockade}"
        case Carry():
            probe = view.probe
            assert probe
            state = "DAMAGED" if probe.damaged else "LOOSE" if probe.square else "WHOLE"
            return "DESTROYED" if probe.destroyed else state
        case Reach():
            return f"{count}{' OUT' * (as_enemy and goal.leave)}"
        case Use():
            return count
        case Hold(squares=(), stage=1, hidden=False):
            return f"TO TURN {goal.turns}"
        case Hold() | Survive():
            return f"{count} TURNS"


def _terms(status: ObjectiveStatus, view: MissionView) -> str:
    """Say what meets the objective and what fails it, in words that follow "The squad wins"."""
    goal, needed = status.goal, status.needed
    match goal:
        case Destroy():
            rooms = "each marked room" if needed == len(goal.targets) else f"{needed} of the marked rooms"
            return f"by putting flames or a charge into {rooms}. It fails once nobody is left who can."
        case Kill(blockade=True):
            return (
                f"with {needed} kills, or by ending a turn with a model within "
                f"{view.setup.rules.guard_range} steps of every entry. "
                "A padlock marks each entry that is so held."
            )
        case Kill():
            return f"with {counted(needed, 'kill')}{' among the marked enemies' * bool(goal.subject)}."
        case Carry(leave=True):
            return (
                "when the probe leaves by an exit. "
                "If it is damaged that is a draw, and if it is destroyed the stealers win."
            )
        case Carry():
            return "when the probe is carried onto the marked squares. It fails if the probe is destroyed."
        case Reach():
            where = "left by an exit" if goal.leave else "come to stand on the marked squares"
            return f"when {counted(needed, 'model')} {'has' if needed == 1 else 'have'} {where}."
        case Hold():
            held = ["a model and no enemy on the marked squares"] * bool(goal.squares)
            whole = ["every duct whole. Flames destroy a duct too"] * bool(goal.ducts)
            return f"by ending {counted(needed, 'turn')} in a row with {' and '.join(held + whole)}."
        case Use():
            return f"by using {counted(needed, 'marked console')}, from the same square or one next to it."
        case Survive():
            return f"with at least {counted(goal.count, 'model')} alive after {counted(needed, 'turn')}."


def headline(view: MissionView) -> tuple[str, str, str]:
    """Return an icon, the viewer's goal and the squad's progress."""
    if status := _current(view):
        return wording(status.goal).icon, _short_text(status.goal, view), _progress(status, view)
    return "crosshair", "Survive", ""


def tip(view: MissionView) -> str:
    """Explain how the objective in the top bar is won and lost."""
    status = _current(view)
    if status is None:
        return ""
    aim = f"{objective_text(status.goal, ENEMY)}. " if view.seat == ENEMY else ""
    return f"{aim}The squad {'wins' if len(view.objectives) == 1 else 'does this'} {_terms(status, view)}"


def listed(view: MissionView) -> ObjectiveList:
    """Return the panel's contents, which are empty where the top bar says it all."""
    limit, statuses = view.setup.layout.turn_limit, view.objectives
    if not limit and len(statuses) == 1 and not statuses[0].goal.optional:
        return ObjectiveList()
    states = _STEALER_ROW_STATES if view.seat == ENEMY else _ROW_STATES
    if view.seat == ENEMY and view.outcome:
        # What the squad has not met by the end, the stealers have prevented.
        states = states | dict.fromkeys((GoalState.ACTIVE, GoalState.WAITING), RowState.MET)
    rows = [
        ObjectiveRow(
            objective_text(each.goal, view.seat),
            f"{each.done} / {each.needed}" if each.state is GoalState.ACTIVE and each.needed > 1 else "",
            states[each.state],
            each.goal.optional,
            wording(each.goal).icon,
            f"The squad does this {_terms(each, view)}",
        )
        for each in statuses
    ]
    left = limit - max(view.turn, 1) + 1
    note = "" if not limit else "Last turn" if left <= 1 else f"{left} turns left"
    return ObjectiveList(rows, note, urgent=left <= 2)


def pointers(view: MissionView) -> list[tuple[Square, str]]:
    """Return the squares to point at while they are off screen, each with an icon."""
    probe, found = view.probe, [(console.square, "keyboard") for console in view.working_consoles]
    for status in active(view):
        icon, region = wording(status.goal).icon, _region(status.goal, view)
        found += [(region[len(region) // 2], icon)] if region else []
        if isinstance(status.goal, Reach | Carry):
            firsts = (way.squares[0] for way in view.setup.layout.exits)
            found += [(at, icon) for at in firsts if at in status.squares]
        elif not (isinstance(status.goal, Use) or (isinstance(status.goal, Kill) and status.goal.blockade)):
            found += [(at, icon) for at in status.squares if at not in region]
    return found + ([(probe.square, "robot-golem")] if probe and probe.square else [])


def _region(goal: AnyGoal, view: MissionView) -> list[Square]:
    """Return the squares that the objective names, less any exits, which have a look of their own."""
    exits = {square for way in view.setup.layout.exits for square in way.squares}
    return [at for at in goal.squares if at not in exits] if isinstance(goal, Reach | Carry | Hold) else []


def marks(view: MissionView, pointed: Square | None) -> list[Mark]:
    """Mark the regions and enemies that the objectives in force name, and what each console opens or hits."""
    found: list[Mark] = []
    # During set-up, a region would look like the squares to deploy on.
    for status in active(view) if view.turn else ():
        if region := _region(status.goal, view):
            found.append(Area(frozenset(region), theme.GREEN, "/" if status.goal.optional else "x"))
        elif isinstance(status.goal, Use):
            found.append(Area(frozenset(status.squares), theme.GREEN, "/" if status.goal.optional else "x"))
        elif isinstance(status.goal, Kill) and status.goal.subject:
            found += [Brackets(square, theme.AMBER) for square in status.squares]
    for console in view.working_consoles:
        doors = (at for at in console.opens if opens(view, at))
        found += [Link(console.square, at, pointed in (console.square, at)) for at in doors]
    for square, trap in view.traps:
        nearest = min(trap.squares, key=lambda at: distance(at, square))
        found.append(Area(frozenset(trap.squares), theme.RED, "x"))
        found.append(Link(square, nearest, pointed in (square, *trap.squares)))
    return found


def opens(view: MissionView, square: Square) -> bool:
    """Return whether a console that is wired to this door would open it now."""
    door = view.doors[square]
    return door.state is DoorState.CLOSED and not door.sealed
