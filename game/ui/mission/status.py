"""A mission's state in words: the objective, the roster's cards and how it ended."""

from ...board.layout import Objective
from ...core.game import Seat
from ...mission.components import Ending
from ...mission.entries import guard_zone
from ...mission.setup import SQUAD, Kind
from ...mission.systems.objectives import escape_quota
from ...mission.view import MissionView, Model, Role
from ..kit import theme
from ..kit.theme import Colour
from ..kit.widgets import Ui
from ..play.hud import TOP, Card
from .planner import MOST_CP

ENDINGS = {
    Ending.BURNT: "Every target has been destroyed.",
    Ending.NO_MEANS: "Nobody is left who can destroy the target.",
    Ending.KILLS: "The squad has reached its tally of kills.",
    Ending.BLOCKADE: "The squad has blockaded every entry.",
    Ending.PROBE_OUT: "The probe is out, and whole.",
    Ending.PROBE_DAMAGED: "The probe is out, but damaged.",
    Ending.PROBE_DESTROYED: "The probe has been destroyed.",
    Ending.ESCAPED: "Enough of the force has got out.",
    Ending.TOO_FEW: "Too few are left to make the escape.",
    Ending.HELD: "The ducts have held to the end.",
    Ending.DUCT_LOST: "A duct has been destroyed.",
    Ending.WIPED_OUT: "The squad has been wiped out.",
    Ending.TURN_LIMIT: "Time has run out for the squad.",
}


def objective(view: MissionView) -> tuple[str, str, str]:
    """An icon, what the squad must do, and how far it has got."""
    layout, progress = view.setup.layout, view.progress
    match layout.objective:
        case Objective.BURN:
            goal = "Burn the target" if len(layout.targets) == 1 else "Burn the targets"
            return "flame", goal, f"{len(progress.burnt)} / {len(layout.targets)}"
        case Objective.EXTERMINATE:
            held = {model.square for model in view.troopers}
            zones = (guard_zone(view.board, entry, view.setup.rules.guard_range) for entry in layout.entries)
            blocked = sum(not zone.isdisjoint(held) for zone in zones)
            tally = f"{progress.kills} / {layout.kills} · {blocked} / {len(layout.entries)}"
            return "death-skull", "Kills, or entries blockaded", tally
        case Objective.ESCORT:
            assert view.probe
            state = "DAMAGED" if view.probe.damaged else "LOOSE" if view.probe.square else "WHOLE"
            return "exit-door", "Carry the probe out", "DESTROYED" if view.probe.destroyed else state
        case Objective.ESCAPE:
            return "exit-door", "Get out", f"{progress.escaped} / {escape_quota(view.setup)}"
        case Objective.DEFEND:
            return "shield", "Keep the ducts whole", f"{view.turn} / {layout.turns}"
    return "crosshair", "Survive", ""


def _status(view: MissionView, model: Model) -> tuple[str, Colour]:
    """The one thing most worth knowing about the model."""
    weapons = [view.setup.weapons[weapon] for weapon in view.profile(model).weapons]
    tanks = [(weapon, left) for weapon, left in zip(weapons, model.ammo, strict=True) if left is not None]
    facts = (
        (model.jammed, "Jammed", theme.RED),
        (model.overwatch, "Overwatch", theme.AMBER),
        (view.free_shot == model.id and any(not w.heavy for w in weapons), "Free shot", theme.GREEN),
        (model.held, "Waits", theme.MUTED),
        (model.reserve, "Reserve", theme.MUTED),
        (view.probe and view.probe.carrier == model.id, "Probe", theme.GREEN),
        (model.charges, f"Charges {model.charges}", theme.GREEN),
        *(
            (True, f"{'Fuel' if weapon.kind is Kind.TEMPLATE else 'Ammo'} {left}", theme.AMBER)
            for weapon, left in tanks
        ),
        (view.done(model), "Done", theme.FAINT),
        (model.entry, "Outside", theme.MUTED),
    )
    return next(((words, colour) for true, words, colour in facts if true), ("", theme.MUTED))


def card(view: MissionView, model: Model) -> Card:
    profile = view.profile(model)
    arms = " and ".join(view.setup.weapons[weapon].name for weapon in profile.weapons) or "Close combat"
    name, tip = view.name(model), f"{profile.name}: {arms}"
    if model.role is Role.BLIP:
        name, tip = f"Blip of {model.value}" if model.value else name, ""
        arms = "Has moved" if model.activated else "May be revealed"
    ap = 0 if view.done(model) else model.ap
    return Card(
        name,
        profile.id,
        arms,
        (ap, view.setup.rules.gaits[profile.gait].ap),
        *_status(view, model),
        dimmed=not ap,
        tip=tip,
    )


def numbered(view: MissionView, seat: Seat) -> dict[int, Model]:
    """A side's models by the number on their cards. A squad model keeps its own all through the game."""
    if seat == SQUAD:
        return {model.id: model for model in view.troopers}
    return dict(enumerate((model for model in view.models.values() if model.trooper is None), 1))


def draw_command_points(ui: Ui, view: MissionView, right: float, wanted: int = 0) -> float:
    """`wanted` of those left are hollow: the order pointed at would spend them. Returns the left edge."""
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
