"""Following a property to the objects that it points at, by Tiled's object reference or by name."""

import re
from collections.abc import Collection, Iterable

from ...board.scenario import Squares
from ..problems import nearest, plain, quote
from ..tiled.document import Document
from ..tiled.limits import Limit
from ..tiled.schema import KINDS, Field
from .floor import FloorInfo, in_order
from .markers import Marker

DOORS = ("door", "bulkhead")
# A region or a section stands for all the things of the wanted kind that lie in it.
_GROUPS = ("region", "section")
_ID = re.compile(r"#?([0-9]{1,10})")
MOST_SQUARES = 50_000


class References:
    """Notes each reference that leads nowhere, or to the wrong kind of thing, as a problem."""

    def __init__(self, info: FloorInfo, document: Document) -> None:
        self.findings, self._objects = info.findings, {each.id: each for each in document.objects}
        self._by_id = {marker.id: marker for kind in KINDS for marker in info.of(kind)}
        self._by_name: dict[str, list[Marker]] = {}
        for marker in self._by_id.values():
            if marker.name:
                self._by_name.setdefault(plain(marker.name), []).append(marker)
        self._placed = {kind: info.at(kind).keys() for kind in (*DOORS, "entry", "console", "duct", "target")}
        self.budget = Limit(
            MOST_SQUARES, "squares in regions and references", "Make regions smaller, or refer to fewer."
        )

    def find(self, word: str) -> list[Marker]:
        """A number is an object's id, unless no object has it and one is so named."""
        number = _ID.fullmatch(word)
        if number and int(number[1]) in self._objects:
            return [self._by_id[int(number[1])]] if int(number[1]) in self._by_id else []
        return self._by_name.get(plain(word), [])

    def follow(self, owner: Marker, field: Field, word: str, kinds: Collection[str] = ()) -> list[Marker]:
        """Return the markers that one word points at. With `kinds`, they must be of those."""
        found = self.find(word)
        fitting = [marker for marker in found if not kinds or marker.kind in kinds]
        self.budget.spend(len(found))
        if not found:
            self._refuse_missing(owner, field, word)
        elif not fitting:
            wanted = " or ".join(kind for kind in kinds if kind not in _GROUPS)
            owner.reader.refuse(field, f"points at the {found[0].title}", f"point it at the right {wanted}")
        return fitting

    def markers(self, owner: Marker, field: Field, kinds: Collection[str] = ()) -> list[Marker]:
        return [each for word in owner.reader.items(field) for each in self.follow(owner, field, word, kinds)]

    def squares(self, owner: Marker, field: Field, kinds: Collection[str] = ()) -> Squares:
        """Return the squares of what a property points at: things of `kinds`, or without them anything."""
        return self.covered(owner, field, self.markers(owner, field, kinds and (*kinds, *_GROUPS)), kinds)

    def covered(
        self, owner: Marker, field: Field, markers: Iterable[Marker], kinds: Collection[str] = ()
    ) -> Squares:
        found: Squares = ()
        for marker in markers:
            self.budget.spend(len(marker.squares))
            squares = self.among(marker.squares, kinds) if kinds else marker.squares
            if not squares:
                fault = f"holds no {' or '.join(kinds)}" if marker.squares else "is not on the floor"
                owner.reader.refuse(
                    field, f"points at the {marker.title}, which {fault}", "point it elsewhere, or move that"
                )
            found += squares
        return in_order(found)

    def among(self, squares: Squares, kinds: Collection[str]) -> Squares:
        """Return those of the squares on which something of these kinds lies."""
        return tuple(at for at in squares if any(at in self._placed[kind] for kind in kinds))

    def _refuse_missing(self, owner: Marker, field: Field, word: str) -> None:
        number = _ID.fullmatch(word)
        if number and (other := self._objects.get(int(number[1]))):
            why = "is ignored in this map" if other.kind in KINDS else "has no class that the game knows"
            fault, remedy = f"points at object {other.id}, which {why}", "point it at another, or mend that"
        elif number:
            fault, remedy = f"points at object {number[1]}, which does not exist", "pick the object again"
        else:
            guess = nearest(word, list(self._by_name)[:200], 0.6)
            hint = f" (did you mean {quote(self._by_name[guess][0].name)}?)" if guess else ""
            fault = f"names {quote(word)}, but no object has that name{hint}"
            remedy = "correct it, or give the object that Name"
        owner.reader.refuse(field, fault, remedy)
