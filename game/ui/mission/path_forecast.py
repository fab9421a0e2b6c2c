"""Works out what an order meets on its way: doors, mines, overwatch and blips."""

from collections.abc import Iterator

from ...core.game import Command
from ...mission import combat_rules
from ...mission import commands as cmd
from ...mission.components import DoorState
from ...mission.odds import kill_chance, shot_chance
from ...mission.setup import WeaponKind
from ...mission.systems import movement, overwatch
from ...mission.view import Role
from ..text.phrases import percent
from ..widgets import theme
from ..widgets.theme import Colour
from .hit_odds import overwatch_kills
from .planner import OrderPlanner, PlannedOrder


def path_notes(planner: OrderPlanner, planned: PlannedOrder) -> Iterator[tuple[str, Colour]]:
    if planned.route and planned.route.opens:
        yield "Opens the door on the way", theme.TEXT
    steps = (each.to for each in planned.commands if isinstance(each, cmd.Step))
    if not planner.in_squad and (
        mine := next(filter(None, map(planner.view.scenery.mines.get, steps)), None)
    ):
        need = planner.view.setup.abilities[mine.ability].kill
        yield f"A mine on the way: {percent(kill_chance(1, need))} it hits you", theme.RED
    if planner.model.role is Role.STEALER and (risk := overwatch_risk(planner, planned)):
        yield f"Overwatch on the way: {percent(risk)} you die", theme.RED
    if planner.in_squad and _reveals_blip(planner, planned):
        yield "Reveals a blip, and stops there", theme.AMBER


def _simulate(planner: OrderPlanner, planned: PlannedOrder) -> Iterator[Command]:
    """Yield each command after moving the model and the doors as it would. Nobody reacts."""
    state, model = planner.state, planner.model.id
    with planner.standing(None):
        for command in planned.commands:
            placed = state.placed(model)
            match command:
                case cmd.Step(to=square):
                    pose = placed or movement.arrival(state, model)
                    state.place(model, square, pose.facing if pose else None)
                case cmd.Jump(to=square, facing=facing):
                    state.place(model, square, facing)
                case cmd.Turn(facing=facing) if placed:
                    state.place(model, placed.square, facing)
                case cmd.UseDoor(square=square) | cmd.Bust(square=square):
                    state.set_door(square, DoorState.OPEN if square in state.closed else DoorState.CLOSED)
            yield command


def _reveals_blip(planner: OrderPlanner, planned: PlannedOrder) -> bool:
    state, blips = planner.state, [blip.square for blip in planner.view.blips if blip.square]
    sightings = [
        any(state.sees(trooper, blip) for trooper in state.troopers() for blip in blips)
        for _ in _simulate(planner, planned)
    ]
    return any(sightings)


def overwatch_risk(planner: OrderPlanner, planned: PlannedOrder) -> float:
    """Return the chance that overwatch kills the stealer during the order, before any assault."""
    if planner.profile.evasive:
        return 0.0
    state = planner.state
    shots: dict[int, list[int | None]] = {model.id: [] for model in planner.view.troopers if model.overwatch}
    for command in _simulate(planner, planned) if shots else ():
        if (placed := state.placed(planner.model.id)) and not isinstance(command, cmd.Assault):
            for watcher, saves in shots.items():
                if overwatch.watches(state, watcher, placed.square):
                    firer = state.positions[watcher].square
                    saves.append(
                        combat_rules.front_save(planner.profile, placed.square, placed.facing, firer)
                    )
    guns, rockets = [], list[float]()
    for watcher, saves in shots.items():
        weapon = overwatch.gun_of(state, watcher)
        if weapon and weapon.kind is WeaponKind.GUN:
            guns.append((weapon, saves))
        elif weapon:
            rockets += [shot_chance(state.rules, state.profile(watcher), weapon)] * len(saves)
    return overwatch_kills(guns, planner.view.wounds_left(planner.model), rockets)
