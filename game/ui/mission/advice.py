"""A hint in words, and on the board."""

from collections.abc import Sequence

from ...board.geometry import Square
from ...core.game import Command
from ...mission import commands as cmd
from ...mission.agenda import Ask
from ...mission.view import MissionView, Role
from ..board.marks import Beacon, Brackets, Ghost, Mark, Path
from ..board.stage import BLIP
from ..kit import theme
from . import staging

_DEEDS: dict[type[Command], str] = {
    cmd.Step: "moves",
    cmd.Turn: "turns",
    cmd.UseDoor: "uses the door",
    cmd.Bust: "busts the door",
    cmd.Assault: "assaults",
    cmd.Fire: "fires",
    cmd.SetOverwatch: "goes on overwatch",
    cmd.Unjam: "clears the jam",
    cmd.Jump: "jumps",
    cmd.Detonate: "blows up",
    cmd.PlantCharge: "sets off a charge",
    cmd.TakeProbe: "takes the probe",
    cmd.GiveProbe: "hands the probe on",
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


def joins(line: Sequence[Command], command: Command) -> bool:
    """A hint runs for as long as one model goes on acting."""
    return isinstance(line[-1], cmd.Action) and actor(command) == actor(line[0])


def place(command: Command) -> Square | None:
    match command:
        case cmd.Fire(target=square) | cmd.PlaceBlip(square) | cmd.Place(square):
            return square
        case cmd.UseDoor(square=square) | cmd.Bust(square=square) | cmd.Deploy(square=square):
            return square
    return None


def describe(view: MissionView, line: Sequence[Command]) -> tuple[str, list[Mark]]:
    first, model = line[0], view.model(actor(line[0]) or 0)
    marks: list[Mark] = [Brackets(square, theme.GREEN) for square in map(place, line) if square]
    if model is None:
        return f"Face {first.facing}." if isinstance(first, cmd.Face) else _ANSWERS[type(first)], marks
    start, name = staging.spot(view, model), view.name(model)
    if start:
        marks.append(Beacon(start))
    if isinstance(first, cmd.Choose):
        held = view.decision and view.decision.kind == Ask.HOLD_BACK
        return f"Keep {name} in reserve." if held else f"Let {name} carry it.", marks
    path = [command.to for command in line if isinstance(command, cmd.Step | cmd.Jump)]
    facings = [command.facing for command in line if isinstance(command, cmd.Turn | cmd.Jump)]
    if start and (path or facings):
        figure = BLIP if model.role is Role.BLIP else view.profile(model).id
        ghost = Ghost([start, *path][-1], figure, [model.facing, *facings][-1], theme.GREEN)
        marks += [Path((start, *path), theme.GREEN), ghost] if path else [ghost]
    kinds = dict.fromkeys(type(command) for command in line if not (path and isinstance(command, cmd.Turn)))
    *others, last = (_DEEDS[kind] for kind in kinds)
    return f"{name} {', '.join(others)}{' and ' * bool(others)}{last}.", marks
