"""What the commands print."""

import json


def print_json(value: object) -> None:
    print(json.dumps(value))


def printable(text: str) -> str:
    """Text from a file, on one line and with nothing that a terminal would obey."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
