"""What is wrong with a map, or merely odd, and what to do about it in Tiled."""

from collections.abc import Iterable
from difflib import get_close_matches

from msgspec import Struct

from ..board.geometry import Square, reading_order
from ..core.errors import InputError

_SQUARES_NAMED = 6
_LONGEST_QUOTE = 60


class Problem(Struct, frozen=True):
    message: str
    remedy: str
    squares: tuple[Square, ...] = ()

    def __str__(self) -> str:
        return f"{self.message} {self.remedy}"


class UnreadableError(InputError):
    """A fault that ends the reading of a file."""

    def __init__(self, message: str, remedy: str) -> None:
        super().__init__(message, remedy)
        self.problem = Problem(message, remedy)

    def __str__(self) -> str:
        return str(self.problem)


class Findings:
    """Problems stop a map from being played, and warnings do not. Each is kept once, in the order found."""

    def __init__(self) -> None:
        self.problems: dict[Problem, None] = {}
        self.warnings: dict[Problem, None] = {}

    def refuse(self, message: str, remedy: str, squares: Iterable[Square] = ()) -> None:
        self.problems[Problem(message, remedy, tuple(sorted(squares, key=reading_order)))] = None

    def warn(self, message: str, remedy: str, squares: Iterable[Square] = ()) -> None:
        self.warnings[Problem(message, remedy, tuple(sorted(squares, key=reading_order)))] = None


def plain(name: str) -> str:
    """Normalise a name's case and spacing. An underscore counts as a space."""
    return "_".join(name.casefold().replace("_", " ").split())


def quote(text: str) -> str:
    """Return a player's words for a message: short, on one line, and harmless to a terminal."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text.strip()[:_LONGEST_QUOTE])
    return f"'{shown}...'" if len(text.strip()) > _LONGEST_QUOTE else f"'{shown}'"


def nearest(word: str, known: Iterable[str], likeness: float = 0.0) -> str | None:
    return next(iter(get_close_matches(plain(word[:_LONGEST_QUOTE]), list(known), 1, likeness)), None)


def listing(squares: Iterable[Square]) -> str:
    ordered = sorted(squares, key=reading_order)
    named = ", ".join(f"({x}, {y})" for x, y in ordered[:_SQUARES_NAMED])
    return f"{named} and {len(ordered) - _SQUARES_NAMED} more" if len(ordered) > _SQUARES_NAMED else named
