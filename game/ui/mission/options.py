"""Builds the action bar's buttons for one model, each with its targets or the reason it is disabled."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ...board.geometry import Square, ahead, distance, front_squares
from ...core.game import Command
from ...mission import commands as cmd
from ...mission.components import DoorState
from ...mission.setup import Special, Weapon, WeaponKind
from ...mission.systems import shooting
from ...mission.view import Role
from .ability_options import ABILITY_KEYS, ability_options
from .action_button import ActionButton, Aim, button
from .planner import OrderPlanner, PlannedOrder

OPTION_KEYS = (
    "fire",
    "fire_second",
    "overwatch",
    "assault",
    "door",
    "console",
    "bust",
    "special",
    "objective",
    "leave",
    "reveal",
    *ABILITY_KEYS,
)


def options(planner: OrderPlanner) -> list[ActionButton]:
    if planner.model.role is Role.BLIP:
        tip = "Turn the blip into the stealers that it hides."
        reveal = planner.here("Reveal", cmd.Reveal(planner.model.id))
        return [button("Reveal", "alien-skull", "reveal", tip, [reveal]), _door(planner)]
    if planner.model.role is Role.STEALER:
        return [_assault(planner), _door(planner)]
    keys = ("fire", "fire_second")
    found = [_fire(planner, weapon, keys[min(n, 1)]) for n, weapon in enumerate(planner.weapons)]
    if planner.can_watch:
        found.append(_overwatch(planner))
    return [
        *found,
        _assault(planner),
        _door(planner),
        *_console(planner),
        *_specials(planner),
        *_objective(planner),
        *ability_options(planner),
    ]


def _one_command(
    planner: OrderPlanner, label: str, icon: str, key: str, tip: str, command: Command
) -> ActionButton:
    return button(label, icon, key, tip, [planner.here(label, command)])


def _nearest(planner: OrderPlanner, squares: Iterable[Square]) -> list[Square]:
    origin = planner.model.square
    return sorted(squares, key=lambda square: (distance(origin, square), square)) if origin else []


def _fire(planner: OrderPlanner, weapon: Weapon, key: str) -> ActionButton:
    view, state, model = planner.view, planner.state, planner.model
    unready = shooting.unready(state, model.id, weapon)
    stealers = [stealer.square for stealer in view.stealers if stealer.square]
    in_sight = (
        state.board.sight.field(model.square, state.blockers(model.id)) if model.square else frozenset()
    )
    targets = _nearest(planner, in_sight.intersection(stealers))
    plans = [planner.fire(weapon, square, moving=False) for square in targets]
    # Pressing the same key again continues sustained fire.
    marked = view.model(model.sustain.target) if model.sustain else None
    plans.sort(key=lambda shot: (bool(shot.route), not marked or shot.target != marked.square))
    if weapon.kind is WeaponKind.GUN:
        no_target = "No stealer or door is in its line of fire."
        others = in_sight.intersection(state.closed)
    else:
        no_target = "No square of another section is in its line of fire."
        others = in_sight.difference(stealers)
    if weapon.kind is WeaponKind.TEMPLATE and model.square:
        # The nearest refusal explains a disabled button, and the player never means their own section.
        others = others.difference(state.board.sections[state.board.section_of[model.square]])
    shots = (
        planner.here("Fire", cmd.Fire(model.id, square, weapon.id, cp=planner.cp), square)
        for square in _nearest(planner, others)
        if state.covers(model.id, square)
    )
    plans += sorted(shots, key=lambda shot: not shot.refusal.startswith("Needs"))
    if weapon.kind is WeaponKind.TEMPLATE:
        section_of = state.board.section_of
        standing = {section_of[at] for at in view.standing_targets}
        plans.sort(key=lambda shot: shot.target is None or section_of[shot.target] not in standing)
    label = {WeaponKind.GUN: "Fire", WeaponKind.TEMPLATE: "Blast", WeaponKind.FRAG: "Launch"}[weapon.kind]
    icon = {WeaponKind.GUN: "crosshair", WeaponKind.TEMPLATE: "flame", WeaponKind.FRAG: "explosion-rays"}[
        weapon.kind
    ]
    aim: Aim = lambda square, _: planner.fire(weapon, square, moving=False)  # noqa: E731
    # Only a gun's shot at a stealer is simple enough to need no preview.
    plain = weapon.kind is WeaponKind.GUN and any(
        each.target in stealers and not each.refusal for each in plans
    )
    no_target = unready.reason if unready else no_target
    option = button(label, icon, key, f"Fire the {weapon.name}.", plans, no_target, None if plain else aim)
    refusal = option.refusal and (_blocked_reason(planner, weapon) or option.refusal)
    return replace(option, refusal=refusal, by_section=weapon.kind is not WeaponKind.GUN)


def _blocked_reason(planner: OrderPlanner, weapon: Weapon) -> str:
    """Name the friend in the way, if the weapon would otherwise have a target."""
    state, model = planner.state, planner.model

    def targets() -> list[Square]:
        shots = (shot for shot in shooting.candidates(state, model.id) if shot.weapon == weapon.id)
        return [shot.target for shot in shots if isinstance(shooting.price_fire(state, shot), int)]

    if model.square is None or targets():
        return ""
    friends = {each.square: each for each in planner.view.troopers if each.square and each.id != model.id}
    with planner.standing(None):
        for friend in friends.values():
            state.remove(friend.id)
        hidden = _nearest(planner, targets())
    for square in _nearest(planner, state.blockers(model.id).intersection(friends)):
        if any(not state.board.sight.clear(model.square, target, {square}) for target in hidden):
            return f"{planner.view.name(friends[square])} blocks the line of fire."
    return "Its own side blocks the line of fire." if hidden else ""


def _overwatch(planner: OrderPlanner) -> ActionButton:
    model = planner.model
    if model.jammed:
        unjam = cmd.Unjam(model.id, cp=planner.cp)
        return _one_command(planner, "Clear jam", "spanner", "overwatch", "Make the gun ready again.", unjam)
    tip = "Fire at each stealer action in its arc, until the turn ends or the gun jams."
    if all(weapon.kind is not WeaponKind.GUN for weapon in planner.weapons):
        tip = "Fire at each stealer action in its arc, unless the burst would catch it or a friend."
    order = cmd.SetOverwatch(model.id, cp=planner.cp)
    return _one_command(planner, "Overwatch", "eye-target", "overwatch", tip, order)


def _assault(planner: OrderPlanner) -> ActionButton:
    model, view = planner.model, planner.view
    strike = cmd.Assault(model.id, cp=planner.cp)
    front = ahead(model.square, model.facing) if model.square and model.facing else model.entry
    plans = [planner.here("Assault", strike, front)]
    enemies = view.stealers if planner.in_squad else view.troopers
    if plans[0].refusal:
        near = _nearest(planner, (enemy.square for enemy in enemies if enemy.square))[:4]
        plans += [planner.approach("Assault", square, strike) for square in near]
    # A move into combat is previewed first.
    aim: Aim = lambda square, _: planner.approach("Assault", square, strike)  # noqa: E731
    tip = "Fight the enemy or break the door straight ahead."
    return button("Assault", "crossed-swords", "assault", tip, plans, aim=aim if plans[0].refusal else None)


def _doors_near(planner: OrderPlanner) -> list[Square]:
    model = planner.model
    standing = [at for at, door in planner.view.doors.items() if door.state is not DoorState.DESTROYED]
    if model.square and model.facing:
        return [square for square in front_squares(model.square, model.facing) if square in standing]
    return [square for square in standing if model.square and distance(model.square, square) == 1]


def _door(planner: OrderPlanner) -> ActionButton:
    plans = [
        planner.here(
            "Open the door" if square in planner.state.closed else "Close the door",
            cmd.UseDoor(planner.model.id, square, cp=planner.cp),
            square,
        )
        for square in _doors_near(planner)
    ]
    where = "next to it" if planner.model.role is Role.BLIP else "in its front squares"
    return button("Door", "closed-doors", "door", "Open or close a door.", plans, f"No door is {where}.")


def _console(planner: OrderPlanner) -> Iterator[ActionButton]:
    """The button shows only while a console is within this turn's reach."""
    squares = _nearest(planner, (console.square for console in planner.view.working_consoles))
    near = [at for at in squares if any(distance(at, route.square) <= 1 for route in planner.routes)]
    if plans := [planner.use_console(square) for square in near]:
        aim: Aim = lambda square, _: planner.use_console(square)  # noqa: E731
        tip = "Use a console from its square or the next."
        # A walk to the console is previewed first.
        yield button("Console", "keyboard", "console", tip, plans, aim=aim if plans[0].route else None)


def _specials(planner: OrderPlanner) -> Iterator[ActionButton]:
    model, profile, board = planner.model, planner.profile, planner.state.board
    if Special.DOORBUSTER in profile.specials:
        plans = [
            planner.here("Bust", cmd.Bust(model.id, square, cp=planner.cp), square)
            for square in _doors_near(planner)
        ]
        tip = "Destroy a closed door or bulkhead, with no roll."
        yield button("Bust", "punch", "bust", tip, plans, "No door is in its front squares.")
    if Special.WARP_JUMP in profile.specials:
        sections = board.adjacent_sections[board.section_of[model.square]] if model.square else frozenset()
        squares = _nearest(planner, (square for section in sections for square in board.sections[section]))
        plans = [planner.jump(square, None) for square in squares]
        tip = "Appear anywhere in an adjacent section, with a free shot. Drag to set the facing."
        jump = button("Jump", "teleport", "special", tip, plans, "It is not on the board.", planner.jump)
        yield replace(jump, asks="Click a marked square, drag on it for a facing", by_section=True)
    if profile.bomb or any(weapon.self_destruct for weapon in planner.weapons):
        label = planner.view.setup.weapons[profile.bomb].name if profile.bomb else "Self-destruct"
        blast = planner.here(label, cmd.Detonate(model.id, cp=planner.cp), model.square)
        elsewhere = PlannedOrder(label, refusal="Click the model itself to confirm.")
        aim: Aim = lambda square, _: blast if square == model.square else elsewhere  # noqa: E731
        bomb = button(label, "unlit-bomb", "special", "Blow itself up, and its section.", [blast], aim=aim)
        yield replace(bomb, asks="To confirm, click the model", by_section=True)


def _charge(planner: OrderPlanner) -> ActionButton:
    """The charge is set where the model stands if that is in a target, and is thrown otherwise."""
    view, reach = planner.view, planner.state.rules.charge_range
    plant = planner.here("Charge", cmd.PlantCharge(planner.model.id, cp=planner.cp))
    tip = "Destroy the target that it stands in" + (
        f", or one in sight within {reach} squares." if reach else "."
    )
    if not (reach and plant.refusal):
        return button("Charge", "grenade", "objective", tip, [plant])
    rooms = (
        square for at in view.standing_targets for square in view.board.sections[view.board.section_of[at]]
    )
    aim: Aim = lambda square, _: planner.throw(square, moving=False)  # noqa: E731
    plans = [aim(square, None) for square in _nearest(planner, rooms)]
    return button("Charge", "grenade", "objective", tip, plans, plant.refusal, aim)


def _objective(planner: OrderPlanner) -> Iterator[ActionButton]:
    model, view, cp = planner.model, planner.view, planner.cp
    if model.charges:
        yield _charge(planner)
    if view.probe and view.probe.carrier == model.id:
        front = front_squares(model.square, model.facing) if model.square and model.facing else ()
        plans = [
            planner.here("Hand over", cmd.GiveProbe(model.id, other.id, cp=cp), other.square)
            for other in view.troopers
            if other.square in front
        ]
        no_target = "No squad model is in its front squares."
        yield button("Hand over", "hand", "objective", "Pass the probe on.", plans, no_target)
    elif view.probe and view.probe.square:
        take = cmd.TakeProbe(model.id, cp=cp)
        yield _one_command(planner, "Take", "hand", "objective", "Pick up the probe.", take)
    if model.square in view.exits:
        leave = cmd.Leave(model.id, cp=cp)
        yield _one_command(planner, "Leave", "exit-door", "leave", "Leave the ship by this exit.", leave)
