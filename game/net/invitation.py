"""Writes and reads the line that a host gives to friends: `derelict://HOST:PORT/CODE`."""

import base64
import ipaddress
import re
import unicodedata
import zlib
from contextlib import suppress
from dataclasses import dataclass, field

from ..core.errors import InputError

SECRET_BYTES = 20
HIGHEST_PORT = 65535
LONGEST_PASTE = 4000
_PREFIX = "derelict://"
_CHECK_BYTES = 3
# The secret, a SHA-256 fingerprint and the check make 55 bytes. Chat reads nothing in base 32 as markup.
_CODE_LENGTH = 88
_PARTS = re.compile(rf"{_PREFIX}([^/]*)/?([a-z0-9]*)", re.IGNORECASE | re.ASCII)
_NAME = re.compile(r"([a-z0-9_-]+\.)*[a-z0-9_-]*[a-z_][a-z0-9_-]*\.?", re.IGNORECASE)
_EXAMPLE = "such as 192.168.1.20:4000"


@dataclass(frozen=True)
class Invitation:
    """`str` gives the line, and `Invitation.parse` reads it."""

    host: str
    port: int
    secret: bytes = field(repr=False)
    fingerprint: bytes

    @property
    def address(self) -> str:
        return join_address(self.host, self.port)

    def __str__(self) -> str:
        return f"{_PREFIX}{self.address}/{_code(self.secret + self.fingerprint)}"

    @staticmethod
    def parse(text: str) -> "Invitation":
        """Find the invitation in pasted text, or raise an `InputError` that names the fault."""
        if len(text) > LONGEST_PASTE:
            raise InputError("That is too long to be an invitation. Paste only the host's one line.")
        # Mail and chat wrap long lines, quote them with ">" and slip in invisible characters.
        packed = "".join(
            char for char in text if not (char.isspace() or char == ">" or unicodedata.category(char) == "Cf")
        )
        if not packed:
            raise InputError("The invitation is empty. Paste the line that the host gave you.")
        starts = re.finditer(_PREFIX, packed, re.IGNORECASE | re.ASCII)
        parts = [match for start in starts if (match := _PARTS.match(packed, start.start()))]
        found = {_read(*match.groups()) for match in parts}
        if not found:
            raise InputError(f"That is not a whole invitation: it should start with {_PREFIX}")
        if len(found) > 1:
            raise InputError("That holds more than one invitation. Paste only one.")
        return found.pop()


def join_address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def checked_host(text: str) -> str:
    """Return an IP address without brackets, or a name in ASCII. Raise an `InputError` for anything else."""
    host = text.strip().removeprefix("[").removesuffix("]")
    with suppress(ValueError):
        if host.isprintable():
            return str(ipaddress.ip_address(host))
    with suppress(UnicodeError):
        if _NAME.fullmatch(name := host.encode("idna").decode()):
            return name
    raise InputError(f"{text[:60]!r} is not an IP address or a machine's name.")


def _code(keys: bytes) -> str:
    return base64.b32encode(keys + zlib.crc32(keys).to_bytes(4)[:_CHECK_BYTES]).decode().lower()


def _read(address: str, code: str) -> Invitation:
    if len(code) < _CODE_LENGTH:
        raise InputError(
            f"The invitation is cut short: the code after its address has {len(code)} of {_CODE_LENGTH}"
            " characters. Copy the whole line again."
        )
    # Words that followed the invitation have run into its code.
    code = code[:_CODE_LENGTH].lower()
    keys = b""
    with suppress(ValueError):
        keys = base64.b32decode(code, casefold=True)[:-_CHECK_BYTES]
    if _code(keys) != code:
        raise InputError("The invitation's code has a wrong or missing character. Copy the whole line again.")
    host, colon, port = address.rpartition(":")
    if not colon or not port or port.endswith("]") or host.endswith(":"):
        raise InputError(f"The invitation's address has no port. It should be HOST:PORT, {_EXAMPLE}.")
    if not (port.isdecimal() and 0 < int(port) <= HIGHEST_PORT):
        raise InputError(f"The invitation's port, {port[:20]!r}, is not a number from 1 to {HIGHEST_PORT}.")
    if not host:
        raise InputError(f"The invitation's address has no host. It should be HOST:PORT, {_EXAMPLE}.")
    return Invitation(checked_host(host), int(port), keys[:SECRET_BYTES], keys[SECRET_BYTES:])
