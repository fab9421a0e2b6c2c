"""Laying out a new game: the entities, reserves, starting squares, carriers and starting blips."""

from ...board.layout import Objective
from ...core.game import Refusal
from .. import components as parts
from ..agenda import AskCarrier, AskDeploy, AskHoldBack, DrawBlips, StartTurn
from ..commands import Choose, Deploy
from ..events import ChargesIssued, Deployed, HeldBack
from ..setup import ENEMY, SQUAD, Kind, Weapon
from ..table import Table
from . import objectives, probe, reinforcement


def _ammo(table: Table, weapon: Weapon) -> int | None:
    caps = [] if weapon.ammo is None else [weapon.ammo]
    if weapon.kind is Kind.TEMPLATE:
        if table.layout.max_ammo:
            caps.append(table.layout.max_ammo)
        elif table.layout.objective is Objective.DEFEND:
            caps.append(table.rules.defend_ammo)
    return min(caps, default=None)


def lay_out(table: Table) -> None:
    """Create every entity, with the squad still off the board."""
    world, layout = table.world, table.layout
    world.spawn(
        parts.GAME,
        parts.NextId(1),
        parts.Clock(0, parts.Phase.SETUP),
        parts.Initiative(),
        parts.CommandRoll(0),
        parts.CommandSpent(0),
        parts.Agenda(),
        parts.Flames(),
        parts.Progress(),
        reinforcement.full_bag(table.rules),
    )
    for squad, force in enumerate(table.setup.forces):
        for recruit in range(len(force.recruits)):
            model = table.spawn(parts.Trooper(squad, recruit))
            world.put(model, parts.Actions(table.gait(model).ap))
            world.put(model, parts.Ammo(tuple(_ammo(table, weapon) for weapon in table.weapons(model))))
    for door in layout.doors:
        state = parts.DoorState.OPEN if door.open else parts.DoorState.CLOSED
        table.spawn(parts.Door(door.square, state, door.bulkhead))
    for square in layout.ducts:
        table.spawn(parts.Duct(square))
    if layout.objective is Objective.ESCORT:
        table.spawn(parts.Probe(layout.probe))
    table.reindex()


def schedule_opening(table: Table) -> None:
    layout, forces = table.layout, list(enumerate(table.setup.forces))
    scattered = table.rules.exterminate_scattered if layout.objective is Objective.EXTERMINATE else 0
    needs_charges = layout.objective is Objective.BURN and not any(
        objectives.can_burn(table, model) for model in table.squad
    )
    needs_carrier = needs_charges or (layout.objective is Objective.ESCORT and layout.probe is None)
    table.schedule(
        *(AskHoldBack(SQUAD, None, squad) for squad, force in forces for _ in range(force.reserves)),
        *(
            AskDeploy(SQUAD, None, squad)
            for squad, force in forces
            for _ in range(len(force.recruits) - force.reserves - scattered)
        ),
        *(AskDeploy(ENEMY, None, squad) for squad, _ in forces for _ in range(scattered)),
        *([AskCarrier(SQUAD, None)] if needs_carrier else []),
        DrawBlips(layout.blips_start),
        StartTurn(),
    )


def _unavailable(table: Table, squad: int, model: int) -> Refusal | None:
    trooper = table.world.find(model, parts.Trooper)
    if trooper is None or trooper.squad != squad:
        return Refusal("Choose a model of the squad that is deploying.")
    if model in table.positions or table.world.find(model, parts.Reserve):
        return Refusal("That model already has its place.")
    return None


def refuse_hold_back(table: Table, question: AskHoldBack, choice: Choose) -> Refusal | None:
    return _unavailable(table, question.squad, choice.model)


def hold_back(table: Table, _: AskHoldBack, choice: Choose) -> None:
    table.world.put(choice.model, parts.Reserve())
    table.emit(HeldBack(choice.model))


def refuse_deploy(table: Table, question: AskDeploy, deploy: Deploy) -> Refusal | None:
    if deploy.square not in dict(table.layout.deployments[question.squad].squares):
        return Refusal("That is not one of this squad's starting squares.")
    if not table.is_free(deploy.square):
        return Refusal("That square is taken.")
    return _unavailable(table, question.squad, deploy.model)


def deploy_model(table: Table, question: AskDeploy, deploy: Deploy) -> None:
    facing = dict(table.layout.deployments[question.squad].squares)[deploy.square]
    table.place(deploy.model, deploy.square, facing)
    table.emit(Deployed(deploy.model, deploy.square, facing))


def refuse_carrier(table: Table, _: AskCarrier, choice: Choose) -> Refusal | None:
    return None if choice.model in table.squad else Refusal("Choose a squad model.")


def equip_carrier(table: Table, _: AskCarrier, choice: Choose) -> None:
    if table.layout.objective is Objective.ESCORT:
        probe.hand_to(table, choice.model)
    else:
        table.world.put(choice.model, parts.Charges(len(table.layout.targets)))
        table.emit(ChargesIssued(choice.model, len(table.layout.targets)))
