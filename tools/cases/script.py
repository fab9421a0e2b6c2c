"""What the cases of both modes share: playing the lines, counting the dice and comparing the result."""

from abc import ABC, abstractmethod
from typing import Any

from derelict.board.geometry import AROUND, Square
from derelict.core.game import Command, Game, RefusedError

from .failure import CaseFailedError

DIRECTIONS = dict(zip(("n", "ne", "e", "se", "s", "sw", "w", "nw"), AROUND, strict=True))


def parse_square(text: str) -> Square:
    x, y = text.split(",")
    return int(x), int(y)


class Script(ABC):
    """A case under way. `names` gives each model's entity."""

    game: Game[Any, Any]
    names: dict[str, int]

    def run(self, case: dict[str, Any]) -> None:
        for line in case.get("play", []):
            self.line(line)
        self.finish()
        if unused := len(case.get("dice", [])) - self.game.dice.count:
            raise CaseFailedError(f"{unused} of the listed dice were not rolled")
        for key, expected in case.get("expect", {}).items():
            wanted = sorted(expected) if isinstance(expected, list) else expected
            if (found := self.observe(key, expected)) != wanted:
                raise CaseFailedError(f"{key} is {found}, not {wanted}")

    def line(self, line: str) -> None:
        refuse = line.startswith("!")
        command, before = self._command(line.removeprefix("!").split()), self.game.snapshot()
        try:
            self._apply(command)
        except RefusedError as refusal:
            if not refuse:
                raise CaseFailedError(f"'{line}' was refused: {refusal}") from None
            if self.game.snapshot() != before:
                raise CaseFailedError(f"'{line}' was refused but changed the game") from None
        else:
            if refuse:
                raise CaseFailedError(f"'{line}' was allowed")

    def observe(self, key: str, expected: Any) -> Any:
        facts = self._facts()
        if key not in facts:
            raise CaseFailedError(f"expect has an unknown key, '{key}'")
        found = facts[key]
        return {name: found.get(name) for name in expected} if isinstance(found, dict) else found

    def _entity(self, name: str) -> int:
        if name not in self.names:
            raise CaseFailedError(f"there is no model '{name}'")
        return self.names[name]

    @abstractmethod
    def finish(self) -> None:
        """Run this after the last line."""

    @abstractmethod
    def _command(self, words: list[str]) -> Command: ...

    @abstractmethod
    def _apply(self, command: Command) -> None: ...

    @abstractmethod
    def _facts(self) -> dict[str, Any]:
        """Return all that `expect` may ask about. Lists are sorted."""
