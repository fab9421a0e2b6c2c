"""Describes a hint in words and in marks on the board."""

from collections.abc import Sequence

from ...core.game import Command
from ...raid import commands as cmd
from ...raid.commands import Gait
from ...raid.tasks import AskDodge, AskReact
from ...raid.view import RaidView
from ..board import marks
from ..board.marks import Mark
from ..widgets import theme
from .attacks import weapon_names
from .hint_reasons import reason
from .questions import prompt_for

_GAITS = {Gait.ADVANCE: "advance", Gait.SNEAK: "sneak", Gait.FALL_BACK: "fall back", Gait.NORMAL: "move"}


def _phrase(view: RaidView, command: Command) -> str:
    match command:
        case cmd.Declare(gait=gait, jump=jump):
            return _GAITS[gait] + " by jump pack" * jump
        case cmd.Move():
            return "go to the marked square"
        case cmd.UseDoor():
            return "use the marked door"
        case cmd.UseConsole():
            return "use the marked console"
        case cmd.Shoot() | cmd.Fight():
            verb = "shoot" if isinstance(command, cmd.Shoot) else "fight"
            weapons = weapon_names(view.models[command.model], command.aims)
            return f"{verb} {view.models[command.aims[0].target].name} with {weapons}"
        case cmd.Charge() | cmd.Guide():
            return f"{type(command).__name__.lower()} at {view.models[command.target].name}"
        case cmd.Wander():
            return "let the idle models wander"
        case cmd.Accept() | cmd.Pass() if not isinstance(view.question, AskReact | AskDodge):
            _, _, yes, no, _ = prompt_for(view)
            return (yes if isinstance(command, cmd.Accept) else no).lower()
    return {cmd.EndTurn: "end the turn", cmd.EndPhase: "end the phase"}.get(type(command), "do nothing")


def _marks(view: RaidView, command: Command) -> list[Mark]:
    match command:
        case cmd.Move(model, to):
            ghost = marks.Ghost(to, view.models[model].profile.figure, colour=theme.GREEN)
            route = view.route(view.models[model].square, [to])
            return [marks.Path(route[1] if route else (), theme.GREEN), ghost, marks.Beacon(to)]
        case cmd.UseDoor(square=square) | cmd.UseConsole(square=square):
            return [marks.Beacon(square)]
        case cmd.Shoot() | cmd.Fight():
            return [marks.Brackets(view.models[aim.target].square, theme.GREEN) for aim in command.aims]
        case cmd.Charge() | cmd.Guide():
            return [marks.Brackets(view.models[command.target].square, theme.GREEN)]
    return []


def describe(view: RaidView, commands: Sequence[Command]) -> tuple[str, list[Mark]]:
    phrases = list(dict.fromkeys(_phrase(view, command) for command in commands))
    if [type(command) for command in commands[:2]] == [cmd.Declare, cmd.Move]:
        phrases[:2] = [phrases[0] + phrases[1].removeprefix("go")]
    words = ", then ".join(phrases)
    shown = [mark for command in commands for mark in _marks(view, command)]
    return f"{words[0].upper()}{words[1:]}. {reason(view, commands)}", shown
