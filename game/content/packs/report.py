"""What a pack holds, and what is wrong with it."""

from pathlib import Path

from msgspec import Struct


def printable(text: str, most: int = 80) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in text[:most])


class PackProblem(Struct, frozen=True):
    """`file` is empty for a fault of the whole pack, and `key` for one of a whole file."""

    file: str
    key: str
    message: str

    def __str__(self) -> str:
        return ": ".join([*(printable(part) for part in (self.file, self.key) if part), self.message])


class PackReport(Struct):
    """`adds` and `replaces` give ids under a word for their kind, such as "weapons"."""

    path: Path
    name: str
    on: bool = True
    about: str = ""
    adds: dict[str, list[str]] = {}
    replaces: dict[str, list[str]] = {}
    # A pack with a problem is left out whole. Warnings are of files that have no effect.
    problems: list[PackProblem] = []
    warnings: list[PackProblem] = []
    maps: list[Path] = []
    campaigns: list[Path] = []

    @property
    def in_use(self) -> bool:
        return self.on and not self.problems

    def note(self, kind: str, key: str, known: bool) -> None:
        (self.replaces if known else self.adds).setdefault(kind, []).append(key)

    def changes(self) -> list[str]:
        """Return a line for each kind of thing that the pack adds or replaces."""
        return [
            f"{verb} {kind}: {', '.join(map(printable, keys))}"
            for verb, kinds in (("Adds", self.adds), ("Replaces", self.replaces))
            for kind, keys in kinds.items()
        ]
