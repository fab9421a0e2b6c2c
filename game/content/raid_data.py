"""The raid's data, with the packs laid over it."""

from typing import Any

from .data import RaidData
from .packs.active import content
from .shipped_file import shipped_file


def read_raid_file(name: str) -> dict[str, Any]:
    """Return the tables of a data file as they are written."""
    return content().tables.get(f"raid_{name}") or shipped_file(f"raid_{name}")


def raid_data() -> RaidData:
    return content().raid
