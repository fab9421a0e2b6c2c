"""The world keeps entities and their components in esper.

esper's state is global to the process, so worlds take turns through `_enter`, and no two threads may use
them. Entities go by ids of our own, which unlike esper's are the same after a restore or a load.
"""

import weakref
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import count
from operator import itemgetter
from typing import Any, TypeVar

import esper

from .record import Record


class Component(Record):
    """A component is one fact about an entity, which has at most one of each kind."""


C = TypeVar("C", bound=Component)
# Each entity's components are ordered by tag. The mapping never changes once it is handed out.
Entities = dict[int, tuple[Component, ...]]
_Sorter = Callable[[tuple[Component, ...]], tuple[Component, ...]]

_names = (f"world {n}" for n in count())
_abandoned: list[str] = []


def tag_of(component: Component | type[Component]) -> str:
    return str(component.__struct_config__.tag)


def by_kind(row: tuple[Component, ...]) -> dict[type, Any]:
    return {type(component): component for component in row}


@lru_cache(1024)
def _sorter(*kinds: type[Component]) -> _Sorter:
    """Return a function that puts components of these kinds in order of their tags."""
    order = sorted(range(len(kinds)), key=lambda index: tag_of(kinds[index]))
    return itemgetter(*order) if len(order) > 1 else tuple


class World:
    def __init__(self) -> None:
        self._name = next(_names)
        self._handles: dict[int, int] = {}
        self._ids: dict[int, int] = {}
        # The rules read far more often than they write, so reads are served from this index of the store.
        self._index: dict[int, dict[type, Any]] = {}
        # The last export is kept with the changes since, so that exports and restores cost only the
        # difference.
        self._rows: Entities = {}
        self._changed: set[int] = set()
        self._having: dict[type[Component], tuple[int, ...]] = {}
        # An entity keeps its sorter until it gains or loses a kind of component.
        self._sorters: dict[int, _Sorter] = {}
        self._enter()
        # The collector may run in the middle of another world's work, so it only leaves a note.
        weakref.finalize(self, _abandoned.append, self._name)
        while _abandoned:
            esper.delete_world(_abandoned.pop())

    def __contains__(self, entity: int) -> bool:
        return entity in self._handles

    def spawn(self, entity: int, *components: Component) -> None:
        self._enter()
        self._handles[entity] = handle = esper.create_entity(*components)
        self._ids[handle] = entity
        self._index[entity] = parts = by_kind(components)
        self._note_change(entity, parts)

    def remove(self, entity: int) -> None:
        self._enter()
        self._note_change(entity, self._index.pop(entity))
        handle = self._handles.pop(entity)
        esper.delete_entity(handle, immediate=True)
        del self._ids[handle]

    def get(self, entity: int, kind: type[C]) -> C:
        """Return the entity's component of that kind, which it must have."""
        component: C = self._index[entity][kind]
        return component

    def find(self, entity: int, kind: type[C]) -> C | None:
        """Return the entity's component of that kind, or None if it has none or is gone."""
        return self._index[entity].get(kind) if entity in self._index else None

    def components(self, entity: int) -> tuple[Any, ...]:
        """Return all the entity's components, in no set order."""
        if esper.current_world is not self._name:
            self._enter()
        return esper.components_for_entity(self._handles[entity])

    def put(self, entity: int, component: Component) -> None:
        """Add the component, or replace the one of its kind."""
        if esper.current_world is not self._name:
            self._enter()
        parts, kind = self._index[entity], type(component)
        if kind not in parts:
            self._note_change(entity, [kind])
        parts[kind] = component
        esper.add_component(self._handles[entity], component)
        self._changed.add(entity)

    def drop(self, entity: int, kind: type[Component]) -> bool:
        """Take away the component of that kind, and tell whether there was one."""
        if self.find(entity, kind) is None:
            return False
        self._enter()
        del self._index[entity][kind]
        esper.remove_component(self._handles[entity], kind)
        self._note_change(entity, [kind])
        return True

    def having(self, kind: type[Component]) -> tuple[int, ...]:
        """Return the entities with a component of that kind, in order of id."""
        if kind not in self._having:
            self._enter()
            self._having[kind] = tuple(sorted([self._ids[handle] for handle, _ in esper.get_component(kind)]))
        return self._having[kind]

    def export(self) -> Entities:
        """Return every entity. One that has not changed keeps the very same tuple."""
        if self._changed:
            self._enter()
            self._rows = rows = self._rows.copy()
            for entity in sorted(self._changed):
                if entity in self._handles:
                    parts: tuple[Component, ...] = esper.components_for_entity(self._handles[entity])
                    if entity not in self._sorters:
                        self._sorters[entity] = _sorter(*map(type, parts))
                    rows[entity] = self._sorters[entity](parts)
                else:
                    rows.pop(entity, None)
            self._changed.clear()
        return self._rows

    def load(self, entities: Entities) -> None:
        """Become what `export` gave, in this world or another."""
        for entity in [entity for entity in self._handles if entity not in entities]:
            self.remove(entity)
        for entity, row in entities.items():
            if entity in self._changed or self._rows.get(entity) is not row:
                if entity in self._handles:
                    self.remove(entity)
                self.spawn(entity, *row)
        self._rows = entities
        self._changed.clear()

    def _note_change(self, entity: int, kinds: Iterable[type[Component]]) -> None:
        """Note that the entity has gained or lost components of these kinds."""
        self._changed.add(entity)
        self._sorters.pop(entity, None)
        for kind in kinds:
            self._having.pop(kind, None)

    def _enter(self) -> None:
        if esper.current_world is not self._name:
            esper.switch_world(self._name)
