"""Words a mission's objectives for the squad and for the stealers."""

from typing import NamedTuple

from ...board.layout import Counts, Layout, Mode
from ...board.objectives import objectives_of
from ...board.scenario import AnyGoal, Carry, Destroy, Hold, Kill, Reach, Survive, Use
from ...core.game import Seat
from ...mission.setup import ENEMY
from .phrases import counted
from .texts import texts


class Wording(NamedTuple):
    icon: str
    squad: str
    stealers: str
    # This names the stealers' usual briefing, and is empty where none suits.
    briefing: str = ""


def _destroy(goal: Destroy) -> Wording:
    if len(goal.targets) == 1:
        return Wording("flame", "Burn the target section", "Keep the target section from burning", "burn")
    wanted = goal.count or len(goal.targets)
    spared = len(goal.targets) - wanted + 1
    keep = f"Keep {'one target section' if spared == 1 else f'{spared} target sections'} from burning"
    return Wording("flame", f"Burn {counted(wanted, 'target section')}", keep, "burn")


def _kill(goal: Kill) -> Wording:
    count, name = goal.count, goal.subject.replace("_", " ").title()
    if goal.blockade:
        kill = f"Kill {count}, or blockade every entry"
        return Wording("death-skull", kill, f"Kill the squad before you lose {count}", "exterminate")
    prey = counted(count, "stealer") if not name else name if count == 1 else f"{count} × {name}"
    return Wording("death-skull", f"Kill {prey}", f"Kill the squad before you lose {prey}")


def _hold(goal: Hold) -> Wording:
    span = f"for {counted(goal.turns, 'turn')}"
    if goal.squares or not goal.ducts:
        return Wording("shield", f"Hold the marked place {span}", "Drive them from the marked place")
    keep = f"Keep {counted(len(goal.ducts), 'duct')} whole"
    if goal.stage > 1 or goal.hidden:
        return Wording("shield", f"{keep} {span}", "Break a duct", "defend")
    return Wording("shield", f"{keep} to turn {goal.turns}", f"Break a duct by turn {goal.turns}", "defend")


def wording(goal: AnyGoal) -> Wording:
    """Return the rules' own words for an objective."""
    match goal:
        case Destroy():
            return _destroy(goal)
        case Kill():
            return _kill(goal)
        case Hold():
            return _hold(goal)
        case Use(squares=squares, count=count):
            which = (
                f"{count} of the marked consoles"
                if count
                else f"the marked console{'s' * (len(squares) > 1)}"
            )
            return Wording("keyboard", f"Use {which}", f"Stop them from using {which}")
        case Carry(leave=True):
            return Wording("exit-door", "Carry the probe out undamaged", "Destroy the probe", "escort")
        case Carry():
            return Wording("robot-golem", "Carry the probe to the marked place", "Destroy the probe")
        case Reach(count=count, leave=leave):
            who = counted(count, "model") if count else "half of the force"
            if leave:
                return Wording("exit-door", f"Get {who} out", f"Stop {who} from getting out", "escape")
            return Wording("footprint", f"Get {who} to the marked place", "Keep them from the marked place")
        case Survive(turns=turns, count=count):
            span = counted(turns, "turn")
            live = f"Survive for {span}" if count == 1 else f"Keep {count} alive for {span}"
            kill = "Kill the squad" if count == 1 else f"Leave fewer than {count} alive"
            return Wording("hearts", live, f"{kill} within {span}")


def objective_text(goal: AnyGoal, seat: Seat | None) -> str:
    """A map's `text` is an order to the squad. With no words of their own, the stealers must prevent it."""
    if seat == ENEMY:
        return goal.stealer_text or (f"Prevent: {goal.text}" if goal.text else wording(goal).stealers)
    return goal.text or wording(goal).squad


def raid_objective_text(goal: AnyGoal) -> str:
    """A raid has raiders, Nurgle models and rounds where a mission has a squad, stealers and turns."""
    match goal:
        case _ if goal.text:
            return goal.text
        case Kill(count=count, subject=""):
            return f"Kill {counted(count, 'Nurgle model')}"
        case Survive(turns=turns, count=count):
            return f"{'Survive' if count == 1 else f'Keep {count} alive'} for {counted(turns, 'round')}"
        case Reach(count=count, leave=leave):
            who = counted(count, "raider") if count else "half of the raiders"
            return f"Get {who} {'out' if leave else 'to the marked place'}"
    return wording(goal).squad


def announced(layout: Layout) -> list[AnyGoal]:
    """Return the objectives that are known before play begins."""
    return [each for each in objectives_of(layout) if not each.hidden]


def _first(layout: Layout) -> AnyGoal | None:
    return next((each for each in announced(layout) if not each.optional), None)


def goal(layout: Layout, seat: Seat | None = None) -> str:
    """Return the map's aim in one line."""
    if layout.mode is Mode.RAID:
        return "Loot the ship and get out alive"
    if first := _first(layout):
        return objective_text(first, seat)
    return "Kill the squad" if seat == ENEMY else "Await orders"


def orders(layout: Layout, seat: Seat | None) -> list[str]:
    """Return a line for each objective and for any turn limit, or none where `goal` says it all."""
    goals, lines = announced(layout), []
    stages = sorted({each.stage for each in goals})
    for each in goals:
        mark = f"{stages.index(each.stage) + 1}." if len(stages) > 1 else "•"
        lines.append(f"{mark} {objective_text(each, seat)}{' (optional)' * each.optional}")
    if layout.turn_limit:
        lines.append(f"The squad must win by the end of turn {layout.turn_limit}.")
    return lines if len(lines) > 1 or _first(layout) is None else []


def briefing(layout: Layout, seat: Seat | None) -> str:
    """A briefing may name a count in braces, so that it is true of a standard game and a classic one."""
    text = layout.briefing if seat != ENEMY or layout.mode is Mode.RAID else _stealer_briefing(layout)
    for name in Counts.__struct_fields__:
        text = text.replace(f"{{{name}}}", str(getattr(layout, name)))
    return text


def _stealer_briefing(layout: Layout) -> str:
    first = _first(layout)
    usual = wording(first).briefing if first else ""
    return layout.stealer_briefing or texts().stealer_briefings[usual or "other"]
