"""Describes a mission's state: the objective and the roster's cards."""

from ...board.geometry import Square
from ...board.layout import Objective
from ...mission.entries import guard_zone
from ...mission.setup import ENEMY, MOST_CP, Recruit
from ...mission.systems.objectives import escape_quota
from ...mission.view import MissionView, Model, Role
from ..play.hud import TOP, Card
from ..text import objectives
from ..widgets import theme
from ..widgets.theme import Colour
from ..widgets.ui import Ui
from . import board_state


def blockaded(view: MissionView) -> list[Square]:
    held, steps = {model.square for model in view.troopers}, view.setup.rules.guard_range
    return [entry for entry in view.setup.layout.entries if held & guard_zone(view.board, entry, steps)]


def objective(view: MissionView) -> tuple[str, str, str]:
    """Return an icon, the viewer's goal and the squad's progress."""
    layout, progress, as_enemy = view.setup.layout, view.progress, view.seat == ENEMY
    match layout.objective:
        case Objective.BURN:
            goal = f"{'Guard' if as_enemy else 'Burn'} the target{'s' * (len(layout.targets) > 1)}"
            return "flame", goal, f"{len(progress.burnt)} / {len(layout.targets)}{' BURNT' * as_enemy}"
        case Objective.EXTERMINATE:
            kills = f"{progress.kills} / {layout.kills} {'LOST' if as_enemy else 'KILLS'}"
            tally = f"{kills} · {len(blockaded(view))} / {len(layout.entries)} ENTRIES"
            return "death-skull", "Kill the squad" if as_enemy else "Kill, or blockade", tally
        case Objective.ESCORT:
            assert view.probe
            state = "DAMAGED" if view.probe.damaged else "LOOSE" if view.probe.square else "WHOLE"
            goal = "Destroy the probe" if as_enemy else "Carry the probe out"
            return "exit-door", goal, "DESTROYED" if view.probe.destroyed else state
        case Objective.ESCAPE:
            tally = f"{progress.escaped} / {escape_quota(view.setup)}{' OUT' * as_enemy}"
            return "exit-door", "Stop the escape" if as_enemy else "Get out", tally
        case Objective.DEFEND:
            goal = "Break a duct" if as_enemy else "Keep the ducts whole"
            return "shield", goal, f"TO TURN {layout.turns}"
    return "crosshair", "Survive", ""


def objective_tip(view: MissionView) -> str:
    """Explain how the mission is won and lost."""
    layout, rules = view.setup.layout, view.setup.rules
    aim = f"{objectives.goal(layout, ENEMY)}. " if view.seat == ENEMY and layout.objective else ""
    terms = {
        Objective.BURN: "The squad wins by putting flames or a charge into each marked room. "
        "It loses once nobody is left who can.",
        Objective.EXTERMINATE: f"The squad wins with {layout.kills} kills, or by ending a turn with a model "
        f"within {rules.guard_range} steps of every entry. A padlock marks each entry that is so held.",
        Objective.ESCORT: "The squad wins when the probe leaves by an exit. "
        "If it is damaged that is a draw, and if it is destroyed the stealers win.",
        Objective.ESCAPE: f"The squad wins when {escape_quota(view.setup)} models have left by an exit.",
        Objective.DEFEND: f"The squad wins if every duct is whole after turn {layout.turns}. "
        "Flames destroy a duct too.",
        None: "",
    }[layout.objective]
    return aim + terms


def objective_squares(view: MissionView) -> list[tuple[Square, str]]:
    """Return the objective's squares, each with an icon."""
    layout, probe = view.setup.layout, view.probe
    found = [(square, "flame") for square in layout.targets if square not in view.progress.burnt]
    found += [(duct.square, "shield") for duct in view.ducts]
    found += [(probe.square, "robot-golem")] if probe and probe.square else []
    leaving = layout.objective in (Objective.ESCAPE, Objective.ESCORT)
    return found + [(exit_.squares[0], "exit-door") for exit_ in layout.exits if leaving]


def _status(view: MissionView, model: Model) -> tuple[str, Colour]:
    """Return the model's most important status and its colour."""
    weapons = [view.setup.weapons[weapon] for weapon in view.profile(model).weapons]
    ammo = [(weapon, left) for weapon, left in zip(weapons, model.ammo, strict=True) if left is not None]
    facts = (
        (model.jammed, "Jammed", theme.RED),
        (model.overwatch, "Overwatch", theme.AMBER),
        (view.free_shot == model.id and any(not w.heavy for w in weapons), "Free shot", theme.GREEN),
        (model.held, "Waits", theme.MUTED),
        (model.reserve, "Reserve", theme.MUTED),
        (view.probe and view.probe.carrier == model.id, "Probe", theme.GREEN),
        (model.charges, f"Charges {model.charges}", theme.GREEN),
        *(
            (True, f"{'Fuel' if weapon.style == 'flame' else 'Ammo'} {left}", theme.AMBER)
            for weapon, left in ammo
        ),
        (view.done(model), "Done", theme.FAINT),
    )
    return next(((words, colour) for true, words, colour in facts if true), ("", theme.MUTED))


def _key_model_tip(view: MissionView) -> str:
    """Explain why the mission depends on a key model."""
    if view.probe:
        return "It carries the probe."
    if len(view.key_models) == 1:
        return "Only it can destroy a target: the mission is lost if it dies."
    return "It can destroy a target: the mission is lost once nobody can."


def card(view: MissionView, model: Model, number: int) -> Card:
    profile = view.profile(model)
    detail = " and ".join(view.setup.weapons[weapon].name for weapon in profile.weapons) or "Close combat"
    name, tip = view.name(model), f"{profile.name}: {detail}"
    if model.role is Role.BLIP:
        name, tip = f"Blip of {model.value}" if model.value else name, ""
        detail = "Has moved" if model.activated else "May be revealed"
    detail = "Behind an entry" if model.entry else detail
    ap, key = 0 if view.done(model) else model.ap, model in view.key_models
    return Card(
        name,
        profile.id,
        detail,
        (ap, view.setup.rules.gaits[profile.gait].ap),
        *_status(view, model),
        number=str(number),
        dimmed=not ap,
        tip=f"{tip}. {_key_model_tip(view)}" if key else tip,
        square=board_state.drawn_square(view, model),
        badge=board_state.KEY_BADGE if key else None,
    )


def absent_card(recruit: Recruit, killed: bool) -> Card:
    fate = ("Killed", theme.RED) if killed else ("Got out", theme.GREEN)
    return Card(recruit.name, recruit.profile, "", (0, 0), *fate, dimmed=True)


def draw_command_points(ui: Ui, view: MissionView, right: float, wanted: int = 0) -> float:
    """Draw the CP gauge with the `wanted` points hollow, and return its left edge."""
    if not view.turn:
        return right
    y, x = TOP / 2, right - 19 * MOST_CP + 10
    for number in range(MOST_CP):
        centre = x + 19 * number
        points = ((centre, y - 8), (centre + 7, y), (centre, y + 8), (centre - 7, y))
        if view.cp is None:
            unspent = number < MOST_CP - view.cp_spent
            colour = theme.AMBER if unspent else theme.FAINT
            ui.text("?" if unspent else "×", (centre, y), 17, colour, "head", "center")
        else:
            solid = number < view.cp - wanted
            ui.polygon(points, theme.AMBER if number < view.cp else theme.FAINT, 0 if solid else 1.5)
    label = "Command points" if ui.rect.width >= 1240 else "CP"
    left = ui.text(label, (x - 16, y), 15, theme.MUTED, anchor="midright").x
    known = "The roll is secret" if view.cp is None else f"{view.cp} left"
    tip = f"{known}; {view.cp_spent} spent. CP stand in for AP, and pay for interrupts."
    ui.hotspot((left, 4, right - left, TOP - 8), "Command points", tip=tip)
    return left - 24
