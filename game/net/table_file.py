"""Stores what a host needs to offer a saved game again under the same invitation. See docs/files.md."""

from typing import Annotated

from msgspec import Meta, Struct

from ..session.store import Format
from .certificate import Identity
from .invitation import HIGHEST_PORT
from .lobby import Terms
from .seating import Seating


class StoredTable(Struct, frozen=True):
    identity: Identity
    bind: str
    port: Annotated[int, Meta(ge=1, le=HIGHEST_PORT)]
    # The invitation names this host.
    address: str
    terms: Terms
    seating: Seating


FORMAT = Format("table", StoredTable, private=True)
