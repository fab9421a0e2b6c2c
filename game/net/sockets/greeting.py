"""Every release must keep these headers of the opening request and its answer, to tell others apart."""

import re
from functools import cache
from importlib.metadata import version

from websockets.datastructures import Headers

RELEASE_HEADER = "Derelict-Release"
SECRET_HEADER = "Authorization"


@cache
def release() -> str:
    return version("derelict")


def credentials(secret: bytes) -> str:
    return f"Bearer {secret.hex()}"


def header(headers: Headers, name: str) -> str:
    return ",".join(headers.get_all(name))


def release_in(headers: Headers) -> str:
    """Return the other end's release, if it is fit to show."""
    text = header(headers, RELEASE_HEADER)
    return text if re.fullmatch(r"[0-9A-Za-z.+!-]{1,40}", text) else "(unknown)"


def different_releases(who: str, theirs: str, ours: str) -> str:
    return f"{who} has Derelict {theirs}, and you have {ours}. You both need the same release."
