"""Describes a mission's state: the roster's cards and the command points."""

from ...content.looks import gun_look
from ...mission.setup import MOST_CP, Recruit, Setup
from ...mission.view import MissionView, Model, Role
from ..board.board_state import Badge
from ..play.cards import Card
from ..play.hud import TOP
from ..text.abilities import ICONS, labels
from ..text.stealer_kinds import brood_text, traits
from ..widgets import theme
from ..widgets.theme import Colour
from ..widgets.ui import Ui
from . import board_state


def _status(view: MissionView, model: Model) -> tuple[str, Colour]:
    """Return the model's most important status and its colour."""
    weapons = [view.setup.weapons[weapon] for weapon in view.profile(model).weapons]
    ammo = [(weapon, left) for weapon, left in zip(weapons, model.ammo, strict=True) if left is not None]
    facts = (
        (model.jammed, "Jammed", theme.RED),
        (model.overwatch, "Overwatch", theme.AMBER),
        (model.guarding, "On guard", theme.CYAN),
        (view.free_shot == model.id and any(not w.heavy for w in weapons), "Free shot", theme.GREEN),
        (model.held, "Waits", theme.MUTED),
        (model.reserve, "Reserve", theme.MUTED),
        (view.probe and view.probe.carrier == model.id, "Probe", theme.GREEN),
        (model.charges, f"Charges {model.charges}", theme.GREEN),
        *(
            (True, f"{'Fuel' if gun_look(weapon.style).shape == 'fire' else 'Ammo'} {left}", theme.AMBER)
            for weapon, left in ammo
        ),
        (view.done(model), "Done", theme.FAINT),
    )
    return next(((words, colour) for true, words, colour in facts if true), ("", theme.MUTED))


def _key_model_tip(view: MissionView, model: Model) -> str:
    """Explain why the mission depends on a key model."""
    if view.probe and view.probe.carrier == model.id:
        return "It carries the probe."
    if len(view.key_models) == 1:
        return "Only it can destroy a target: the mission is lost if it dies."
    return "It can destroy a target: the mission is lost once nobody can."


def card(view: MissionView, model: Model, number: int) -> Card:
    profile = view.profile(model)
    detail = " and ".join(view.setup.weapons[weapon].name for weapon in profile.weapons)
    detail = detail or ", ".join(traits(profile)).capitalize() or "Close combat"
    name, tip = view.name(model), f"{profile.name}: {detail}"
    tip = ", ".join((tip, *labels(model.abilities).values()))
    gear = view.recruit(model.trooper).gear if model.trooper else ()
    if model.role is Role.BLIP:
        name, tip = f"Blip of {brood_text(view, model)}" if model.value else name, ""
        detail = "Has moved" if model.activated else "May be revealed"
    detail = "Behind an entry" if model.entry else detail
    ap, key = 0 if view.done(model) else model.ap, model in view.key_models
    return Card(
        name,
        profile.look,
        detail,
        (ap, max(ap, view.setup.rules.gaits[profile.gait].ap)),
        *_status(view, model),
        number=str(number),
        dimmed=not ap,
        tip=f"{tip}. {_key_model_tip(view, model)}" if key else tip,
        square=board_state.drawn_square(view, model),
        badge=board_state.KEY_BADGE if key else None,
        icons=[
            Badge(ICONS[it.effect], theme.AMBER if it.id in gear else theme.CYAN) for it in model.abilities
        ],
        portrait_seed=view.recruit(model.trooper).portrait if model.trooper else None,
    )


def absent_card(setup: Setup, recruit: Recruit, killed: bool) -> Card:
    fate = ("Killed", theme.RED) if killed else ("Got out", theme.GREEN)
    return Card(
        recruit.name,
        setup.profiles[recruit.profile].look,
        "",
        (0, 0),
        *fate,
        dimmed=True,
        portrait_seed=recruit.portrait,
    )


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
