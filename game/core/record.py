"""Commands, events, components and tasks are all records, which a save stores compactly."""

from typing import dataclass_transform

from msgspec import Struct


# msgspec passes `frozen` on to subclasses; the decorator tells type checkers so.
@dataclass_transform(frozen_default=True)
class Record(Struct, frozen=True, array_like=True, gc=False):
    """Subclasses give an explicit `tag`. Fields are stored by position: add new ones last, with defaults."""
