"""Plays a mission case's lines and checks what it expects."""

from typing import Any

from derelict.board.geometry import Facing, Square
from derelict.core.game import Command
from derelict.mission import commands as cmd
from derelict.mission.events import BlipRevealed, Killed, StealerPlaced
from derelict.mission.setup import SQUAD
from derelict.mission.tasks import Ask
from derelict.mission.view import Model

from .failure import CaseFailedError
from .position import build
from .script import DIRECTIONS, Script, parse_square

_WORDS = {"end": cmd.EndPhase, "pass": cmd.Pass, "reroll": cmd.Reroll, "face": cmd.TurnToAttacker}
_PLAIN = {"assault": cmd.Assault, "overwatch": cmd.SetOverwatch, "unjam": cmd.Unjam, "detonate": cmd.Detonate}
_ANSWERED_BY = {
    Ask.REROLL: ("reroll", "pass"),
    Ask.TURN_TO_ATTACKER: ("face", "pass"),
    Ask.PLACE: ("place",),
    Ask.INTERRUPT: ("cp", "pass"),
    Ask.FREE_SHOT: ("pass",),
}


class Play(Script):
    def __init__(self, case: dict[str, Any], **layout_fields: Any) -> None:
        self.game, self.names = build(case, **layout_fields)
        self.dead: list[int] = []
        self._broods: dict[int, int] = {}
        # Where each model was last, so that a line about a dead one is still the game's to refuse.
        self._squares: dict[int, Square] = {}

    def line(self, line: str) -> None:
        self.answer_until(line.removeprefix("!").split())
        super().line(line)

    def finish(self) -> None:
        self.answer_until([])

    def answer_until(self, words: list[str]) -> None:
        """Give the default answer to each question that those words do not answer."""
        while (decision := self.game.decision) and decision.kind != Ask.ACT:
            kind = Ask(decision.kind)
            if words and words[0] in _ANSWERED_BY.get(kind, ()):
                return
            if kind is Ask.FREE_SHOT and "fire" in words:
                return
            # The first legal square is the first in reading order, and the first facing is north.
            legal = self.game.legal()
            self._apply(cmd.Pass() if cmd.Pass() in legal else legal[0])

    def _facts(self) -> dict[str, Any]:
        view = self.game.view(SQUAD)
        models = {name: view.models[entity] for name, entity in self.names.items() if entity in view.models}
        return {
            "dead": sorted(name for name, entity in self.names.items() if entity in self.dead),
            "jammed": sorted(name for name, model in models.items() if model.jammed),
            "overwatch": sorted(name for name, model in models.items() if model.overwatch),
            "blips": sorted(name for name, model in models.items() if model in view.blips),
            "at": {name: _pose(model) for name, model in models.items()},
            "ap": {name: model.ap for name, model in models.items()},
            "ammo": {
                name: next((n for n in model.ammo if n is not None), None) for name, model in models.items()
            },
            "cp": view.cp,
            "stealers": sum(model.square is not None for model in view.stealers),
            "doors": {f"{x},{y}": door.state.value for (x, y), door in view.doors.items()},
            "flames": len(view.flames),
        }

    def _apply(self, command: Command) -> None:
        for event in self.game.apply(command):
            if isinstance(event, Killed):
                self.dead.append(event.model)
            elif isinstance(event, BlipRevealed):
                self._broods[event.blip] = 1
            elif isinstance(event, StealerPlaced):
                self._broods[event.first] += 1
                first = next((name for name, entity in self.names.items() if entity == event.first), "")
                self.names[f"{first}{self._broods[event.first]}"] = event.stealer

    def _command(self, words: list[str]) -> Command:
        self._squares |= {model.id: square for square, model in self.game.view(SQUAD).at.items()}
        match words:
            case [word] if word in _WORDS:
                return _WORDS[word]()
            case ["place", square]:
                return cmd.Place(parse_square(square))
            case [name, "reveal"]:
                return cmd.Reveal(self._entity(name))
            case ["cp", name, *rest]:
                return self._action(self._entity(name), rest, cp=True)
        return self._action(self._entity(words[0]), words[1:], cp=False)

    def _action(self, model: int, words: list[str], cp: bool) -> Command:
        match words:
            case [verb] if verb in _PLAIN:
                return _PLAIN[verb](model, cp=cp)
            case ["step", direction]:
                (x, y), (dx, dy) = self._squares[model], DIRECTIONS[direction]
                return cmd.Step(model, (x + dx, y + dy), cp=cp)
            case ["turn", facing]:
                return cmd.Turn(model, Facing(facing), cp=cp)
            case ["door", square]:
                return cmd.UseDoor(model, parse_square(square), cp=cp)
            case ["console", square]:
                return cmd.UseConsole(model, parse_square(square), cp=cp)
            case ["bust", square]:
                return cmd.Bust(model, parse_square(square), cp=cp)
            case ["jump", square, facing]:
                return cmd.Jump(model, parse_square(square), Facing(facing), cp=cp)
            case ["fire", target, "with", weapon]:
                return cmd.Fire(model, self._target(target), weapon, cp=cp)
            case ["fire", target]:
                first = next(iter(self.game.state.profile(model).weapons), "")
                return cmd.Fire(model, self._target(target), first, cp=cp)
        raise CaseFailedError(f"'{' '.join(words)}' is no command")

    def _target(self, text: str) -> Square:
        return parse_square(text) if "," in text else self._squares[self._entity(text)]


def _pose(model: Model) -> str | None:
    return f"{model.square[0]},{model.square[1]} {model.facing or ''}".strip() if model.square else None
