"""How the fuzzer spoils a file, and how it tries the game that comes of one."""

import random
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from derelict.session.session import Session

ODD_WORDS = [
    *(b"0", b"-1", b"1", b"7", b"255", b"0.5", b"1e308", b"nan", b"inf", b"99999999999", b"9" * 5000),
    *(b"", b"null", b"true", b"[]", b"{}", b'""', b"d6", b"99d99", b"\x00", b"\xff", b"../..", "Ω".encode()),
]
_WORD = re.compile(rb"[\w.+-]+")

Mutate = Callable[[bytes, random.Random], bytes]
# A target is a file, a function that mutates it, and one that uses it as the game would.
Target = tuple[Path, Mutate, Callable[[Path], object]]


def mutate_text(data: bytes, chance: random.Random) -> bytes:
    for _ in range(chance.choice((1, 1, 1, 2, 4))):
        words = list(_WORD.finditer(data))
        if not words:
            break
        start, end = chance.choice(words).span()
        line_start, line_end = data.rfind(b"\n", 0, start) + 1, data.find(b"\n", end) + 1 or len(data)
        edits = [
            *[(start, end, chance.choice(ODD_WORDS))] * 5,
            *[(start, end, chance.choice(words)[0])] * 3,
            (start, start + 1, chance.randbytes(1)),
            (start, len(data), b""),
            (line_start, line_end, b""),
            (line_start, line_start, data[line_start:line_end]),
        ]
        start, end, new = chance.choice(edits)
        data = data[:start] + new + data[end:]
    return data


def mutate_bytes(data: bytes, chance: random.Random) -> bytes:
    """Prefer the two ends, where a binary file keeps its header or its index."""
    near = chance.randrange(min(len(data), 200))
    start = chance.choice((near, len(data) - 1 - near, chance.randrange(len(data))))
    new = chance.choice((chance.randbytes(1), chance.randbytes(4), bytes(4), b"\xff" * 4))
    return data[:start] if chance.random() < 0.1 else data[:start] + new + data[start + len(new) :]


def any_leaf(parent: Any, chance: random.Random) -> tuple[Any, Any]:
    """Return the container and the key of a value that holds no others."""
    while True:
        key = chance.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
        if not (parent[key] and isinstance(parent[key], dict | list)):
            return parent, key
        parent = parent[key]


def play_on(session: Session) -> None:
    chance = random.Random(0)
    for _ in range(12):
        if session.decision:
            session.view(session.decision.seat)
            session.apply(chance.choice(session.legal()))
