"""Formats what the commands print."""

import json


def print_json(value: object) -> None:
    print(json.dumps(value))


def printable(text: str) -> str:
    """Return text from a file on one line, with nothing that a terminal would obey."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
