"""Formats what the commands print."""

import json
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress


def print_json(value: object) -> None:
    print(json.dumps(value))


def note(text: str) -> None:
    """Tell the user something beside the result. A terminal that has gone must not stop a game."""
    with suppress(OSError):
        print(printable(text), file=sys.stderr, flush=True)


def print_table(rows: Iterable[Sequence[str]]) -> None:
    lines = [[*map(printable, row)] for row in rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(map(str.ljust, line, widths)).rstrip())


def printable(text: str) -> str:
    """Return text from a file on one line, with nothing that a terminal would obey."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
