"""Stores the tokens by which this user folder is known at the tables that it has joined."""

import secrets
from pathlib import Path

from msgspec import Struct

from ..content.folders import user_folder
from ..session.store import Format, locked

KEPT_TOKENS = 100


class Tickets(Struct):
    # This gives the token for each host's fingerprint, with the latest used last.
    tokens: dict[str, str] = {}
    # The screen offers this again. It holds a secret, so it is not among the settings.
    last_invitation: str = ""


FORMAT = Format("tickets", Tickets, private=True)


def tickets_path() -> Path:
    return user_folder() / "tickets.json"


def new_token() -> str:
    return secrets.token_hex(16)


def has_token(fingerprint: str) -> bool:
    return fingerprint in FORMAT.read_or_default(tickets_path()).tokens


def token_for(fingerprint: str) -> str:
    """Return this folder's token for that table. A new one is on the disk before any host has seen it."""
    with locked():
        tickets = FORMAT.read_or_default(tickets_path())
        tokens = tickets.tokens
        token = tokens[fingerprint] = tokens.pop(fingerprint, "") or new_token()
        tickets.tokens = dict(list(tokens.items())[-KEPT_TOKENS:])
        FORMAT.write(tickets_path(), tickets)
    return token


def last_invitation() -> str:
    return FORMAT.read_or_default(tickets_path()).last_invitation


def remember_invitation(line: str) -> None:
    with locked():
        tickets = FORMAT.read_or_default(tickets_path())
        tickets.last_invitation = line
        FORMAT.write(tickets_path(), tickets)
