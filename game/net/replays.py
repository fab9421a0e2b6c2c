"""Takes the replay that a host sends into a guest's own saves."""

from pathlib import Path, PureWindowsPath

from msgspec.structs import replace

from ..session import savefile
from ..session.session import Session
from .protocol import ProtocolError


def read_replay(data: bytes, setup: object) -> Session:
    """Read it as any save is read. It must be the end of the game that was played."""
    if not data:
        raise ProtocolError
    session = savefile.read(Path("replay"), data)
    if session.setup != setup or session.outcome is None:
        raise ProtocolError
    # A host names no file on this machine but a shipped map, and none of its runs.
    shipped = session.terms.map if PureWindowsPath(session.terms.map).name == session.terms.map else ""
    session.terms = replace(session.terms, map=shipped, run="", ironman=False)
    return session
