"""Describes a hint in words and in marks on the board."""

from collections.abc import Sequence

from ...board.geometry import Square
from ...core.game import Command
from ...mission import commands as cmd
from ...mission.components import DoorState
from ...mission.setup import WeaponKind
from ...mission.tasks import Ask
from ...mission.view import MissionView, Role
from ..board.board_state import BLIP
from ..board.marks import Beacon, Brackets, Ghost, Mark, Path
from ..widgets import theme
from . import board_state
from .hint_reasons import reason
from .planner import price_text

_ACTION_TEXTS: dict[type[Command], str] = {
    cmd.Step: "moves",
    cmd.Turn: "turns",
    cmd.Bust: "busts the door",
    cmd.Assault: "assaults",
    cmd.SetOverwatch: "goes on overwatch",
    cmd.Unjam: "clears the jam",
    cmd.Jump: "jumps",
    cmd.Detonate: "blows up",
    cmd.PlantCharge: "sets off a charge",
    cmd.TakeProbe: "takes the probe",
    cmd.GiveProbe: "hands the probe on",
    cmd.UseConsole: "uses the console",
    cmd.Leave: "leaves",
    cmd.Reveal: "is revealed",
    cmd.Deploy: "starts on the marked square",
}
_ANSWERS: dict[type[Command], str] = {
    cmd.EndPhase: "End the turn.",
    cmd.PlaceBlip: "Put the blip at the marked entry.",
    cmd.Place: "Put the stealer on the marked square.",
    cmd.Reroll: "Make it roll again.",
    cmd.TurnToAttacker: "Turn to face the attacker.",
    cmd.Pass: "Pass.",
}


def actor(command: Command) -> int | None:
    return command.blip if isinstance(command, cmd.Reveal) else getattr(command, "model", None)


def joins(commands: Sequence[Command], command: Command) -> bool:
    """Return whether the command continues the hint, which lasts while one model acts, up to a shot."""
    goes_on = isinstance(commands[-1], cmd.Action) and not isinstance(commands[-1], cmd.Fire | cmd.UseAbility)
    return goes_on and actor(command) == actor(commands[0])


def _target_square(command: Command) -> Square | None:
    match command:
        case cmd.Fire(target=square) | cmd.PlaceBlip(square) | cmd.Place(square):
            return square
        case cmd.UseDoor(square=square) | cmd.Bust(square=square) | cmd.Deploy(square=square):
            return square
        case cmd.UseConsole(square=square):
            return square
        case cmd.PlantCharge(target=target) | cmd.UseAbility(target=target):
            return target
    return None


def squares(commands: Sequence[Command]) -> list[Square]:
    """Return the squares that the commands move to or aim at."""
    found = (each.to if isinstance(each, cmd.Step | cmd.Jump) else _target_square(each) for each in commands)
    return [square for square in found if square]


def _action_text(view: MissionView, command: Command) -> str:
    match command:
        case cmd.UseDoor(square=square):
            return f"{'opens' if view.doors[square].state is DoorState.CLOSED else 'closes'} the door"
        case cmd.Fire(target=square, weapon=weapon) if view.setup.weapons[weapon].kind is WeaponKind.GUN:
            return f"fires at the {'stealer' if square in view.at else 'door'}"
        case cmd.PlantCharge(target=square) if square:
            return "throws a charge into the target"
        case cmd.UseAbility(ability=ability):
            return f"uses {view.setup.abilities[ability].name}"
        case cmd.Fire(weapon=weapon):
            return f"fires the {view.setup.weapons[weapon].name}"
    return _ACTION_TEXTS[type(command)]


def _price(view: MissionView, commands: Sequence[Command]) -> str:
    """Describe the total cost. A hint ends at its first roll, so earlier results are known."""
    game, ap, cp = view.determinize(), 0, 0
    for command in commands:
        cost = game.check(command)
        assert isinstance(cost, cmd.Cost)
        ap, cp = ap + cost.ap, cp + cost.cp
        game.apply(command)
    return f", for {price_text(cmd.Cost(ap, cp))}" if ap or cp else ""


def describe(view: MissionView, commands: Sequence[Command]) -> tuple[str, list[Mark]]:
    """Say what to do and why, and mark it on the board."""
    words, marks = _advice(view, commands)
    return f"{words} {reason(view, commands, view.model(actor(commands[0]) or 0))}", marks


def _advice(view: MissionView, commands: Sequence[Command]) -> tuple[str, list[Mark]]:
    first, model = commands[0], view.model(actor(commands[0]) or 0)
    marks: list[Mark] = [Brackets(square, theme.GREEN) for square in map(_target_square, commands) if square]
    if model is None:
        return f"Face {first.facing}." if isinstance(first, cmd.Face) else _ANSWERS[type(first)], marks
    start = board_state.drawn_square(view, model)
    name = view.name(model) if model.trooper else f"The marked {model.role}"
    if start:
        marks.append(Beacon(start))
    if isinstance(first, cmd.Choose):
        held = view.decision and view.decision.kind == Ask.HOLD_BACK
        return f"Keep {name} in reserve." if held else f"Let {name} carry it.", marks
    path = [command.to for command in commands if isinstance(command, cmd.Step | cmd.Jump)]
    facings = [command.facing for command in commands if isinstance(command, cmd.Turn | cmd.Jump)]
    if start and (path or facings):
        figure = BLIP if model.role is Role.BLIP else view.profile(model).look
        ghost = Ghost([start, *path][-1], figure, [model.facing, *facings][-1], theme.GREEN)
        marks += [Path((start, *path), theme.GREEN), ghost] if path else [ghost]
    described = (command for command in commands if not (path and isinstance(command, cmd.Turn)))
    *others, last = dict.fromkeys(_action_text(view, command) for command in described)
    return f"{name} {', '.join(others)}{' and ' * bool(others)}{last}{_price(view, commands)}.", marks
