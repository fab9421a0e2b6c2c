"""This system lays out a new game, deploys the squad, and brings latecomers in."""

from msgspec.structs import replace

from ...board.objectives import targets_of
from ...board.scenario import Carry, Destroy, Hold, Kill
from ...core.game import Refusal
from ...core.triggers import TriggerLog
from ...core.world import Component
from .. import components as parts
from ..commands import Choose, Deploy
from ..events import ChargesIssued, Deployed, HeldBack, Joined
from ..goals import goals_of
from ..profiles import profile_of, starting_troopers
from ..setup import ENEMY, SQUAD, Weapon, WeaponKind
from ..state import MissionState
from ..tasks import AskCarrier, AskDeploy, AskHoldBack, DrawBlips, StartTurn
from . import objectives, probe, reinforcement


def _ammo(state: MissionState, weapon: Weapon) -> int | None:
    caps = [] if weapon.ammo is None else [weapon.ammo]
    if weapon.kind is WeaponKind.TEMPLATE:
        if state.layout.max_ammo:
            caps.append(state.layout.max_ammo)
        elif any(goal.ducts for goal in goals_of(state.layout, Hold)):
            caps.append(state.rules.defend_ammo)
    return min(caps, default=None)


def _trooper_components(state: MissionState, trooper: parts.Trooper) -> tuple[Component, ...]:
    profile = profile_of(state.setup, trooper)
    shots = tuple(_ammo(state, state.setup.weapons[weapon]) for weapon in profile.weapons)
    return trooper, parts.Actions(state.rules.gaits[profile.gait].ap), parts.Ammo(shots)


def join(state: MissionState, squad: int, latecomer: int) -> int:
    """Bring one of a squad's latecomers into the game as a reserve, and return its entity."""
    trooper = parts.Trooper(squad, len(state.setup.forces[squad].recruits) + latecomer)
    model = state.spawn(*_trooper_components(state, trooper), parts.Reserve())
    progress = state.singleton(parts.Progress)
    state.world.put(parts.GAME, replace(progress, joined=progress.joined + 1))
    state.emit(Joined(model, trooper.squad, trooper.recruit))
    return model


def lay_out(state: MissionState) -> None:
    """Create every entity, with the squad still off the board."""
    world, layout, troopers = state.world, state.layout, starting_troopers(state.setup)
    world.spawn(
        parts.GAME,
        parts.NextId(len(troopers) + 1),
        parts.Clock(0, parts.Phase.SETUP),
        parts.Initiative(),
        parts.CommandRoll(0),
        parts.CommandSpent(0),
        parts.Agenda(),
        parts.Flames(),
        parts.Progress(),
        reinforcement.full_bag(state.rules),
    )
    if layout.inherits:
        world.put(parts.GAME, TriggerLog(flags=tuple(sorted(layout.inherits))))
    for model, trooper in troopers.items():
        world.spawn(model, *_trooper_components(state, trooper))
    for door in layout.doors:
        door_state = parts.DoorState.OPEN if door.open else parts.DoorState.CLOSED
        state.spawn(parts.Door(door.square, door_state, door.bulkhead, door.locked))
    for square in layout.ducts:
        state.spawn(parts.Duct(square))
    if goals_of(layout, Carry):
        state.spawn(parts.Probe(layout.probe))
    state.reindex()


def schedule_opening(state: MissionState) -> None:
    layout, forces = state.layout, list(enumerate(state.setup.forces))
    surprised = any(goal.blockade and goal.stage == 1 for goal in goals_of(layout, Kill))
    scattered = state.rules.exterminate_scattered if surprised else 0
    can_burn = any(objectives.can_burn(state, model) for model in state.squad)
    needs_charges = bool(goals_of(layout, Destroy)) and (not can_burn or state.setup.forces[0].charges)
    charge_carriers = min(len(state.squad), state.rules.charge_carriers)
    carriers = probe.awaits_carrier(state) + needs_charges * charge_carriers
    state.schedule(
        *(AskHoldBack(SQUAD, None, squad) for squad, force in forces for _ in range(force.reserves)),
        *(
            AskDeploy(SQUAD, None, squad)
            for squad, force in forces
            for _ in range(len(force.recruits) - force.reserves - scattered)
        ),
        *(
            AskDeploy(ENEMY, None, squad)
            for squad, force in forces
            for _ in range(min(scattered, len(force.recruits) - force.reserves))
        ),
        *[AskCarrier(SQUAD, None)] * carriers,
        DrawBlips(layout.blips_start),
        StartTurn(),
    )


def _unavailable(state: MissionState, squad: int, model: int) -> Refusal | None:
    trooper = state.world.find(model, parts.Trooper)
    if trooper is None or trooper.squad != squad:
        return Refusal("Choose a model of the squad that is deploying.")
    if model in state.positions or state.world.find(model, parts.Reserve):
        return Refusal("That model already has its place.")
    return None


def refuse_hold_back(state: MissionState, question: AskHoldBack, choice: Choose) -> Refusal | None:
    return _unavailable(state, question.squad, choice.model)


def hold_back(state: MissionState, _: AskHoldBack, choice: Choose) -> None:
    state.world.put(choice.model, parts.Reserve())
    state.emit(HeldBack(choice.model))


def refuse_deploy(state: MissionState, question: AskDeploy, deploy: Deploy) -> Refusal | None:
    if deploy.square not in dict(state.layout.deployments[question.squad].squares):
        return Refusal("That is not one of this squad's starting squares.")
    if not state.is_free(deploy.square):
        return Refusal("That square is taken.")
    return _unavailable(state, question.squad, deploy.model)


def deploy_model(state: MissionState, question: AskDeploy, deploy: Deploy) -> None:
    facing = dict(state.layout.deployments[question.squad].squares)[deploy.square]
    state.place(deploy.model, deploy.square, facing)
    state.emit(Deployed(deploy.model, deploy.square, facing))


def refuse_carrier(state: MissionState, _: AskCarrier, choice: Choose) -> Refusal | None:
    if choice.model not in state.squad:
        return Refusal("Choose a squad model.")
    return Refusal("It already carries charges.") if state.world.find(choice.model, parts.Charges) else None


def equip_carrier(state: MissionState, _: AskCarrier, choice: Choose) -> None:
    if probe.awaits_carrier(state):
        probe.hand_to(state, choice.model)
    else:
        count = len(targets_of(state.layout))
        state.world.put(choice.model, parts.Charges(count))
        state.emit(ChargesIssued(choice.model, count))
