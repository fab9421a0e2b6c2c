"""The world keeps entities and their components in esper.

esper's state is global to the process, so worlds take turns through `_enter`, and no two threads may use
them. Entities go by ids of our own, which unlike esper's are the same after a restore or a load.
"""

import weakref
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from itertools import count
from operator import itemgetter
from typing import Any, TypeVar

import esper

from .cached import LazyTable
from .record import Record


class Component(Record):
    """A component is one fact about an entity, which has at most one of each kind."""


C = TypeVar("C", bound=Component)
# Each entity's components are ordered by tag. The mapping never changes once it is handed out.
Entities = dict[int, tuple[Component, ...]]
Kinds = frozenset[type[Component]]
_NOTHING: Kinds = frozenset()
_Sorter = Callable[[tuple[Component, ...]], tuple[Component, ...]]

_names = (f"world {n}" for n in count())
_abandoned: list[str] = []


def tag_of(component: Component | type[Component]) -> str:
    return str(component.__struct_config__.tag)


def by_kind(row: tuple[Component, ...]) -> dict[type, Any]:
    parts: dict[type, Any] = {}
    for component in row:
        parts[type(component)] = component
    return parts


def _sorter(kinds: tuple[type[Component], ...], hidden: Kinds) -> _Sorter:
    """Return a function that puts components of these kinds in order of their tags, without the hidden."""
    shown = [index for index, kind in enumerate(kinds) if kind not in hidden]
    order = sorted(shown, key=lambda index: tag_of(kinds[index]))
    return itemgetter(*order) if len(order) > 1 else lambda parts: tuple([parts[index] for index in order])


@lru_cache(1024)
def _sorters(*kinds: type[Component]) -> Mapping[Kinds, _Sorter]:
    return LazyTable(partial(_sorter, kinds))


class _Export:
    """The last export is kept with the entities changed since, so that the next costs only those."""

    def __init__(self, entities: Iterable[int]) -> None:
        self.rows: Entities = dict.fromkeys(entities, ())
        self.stale = set(self.rows)


class World:
    def __init__(self) -> None:
        self._name = next(_names)
        self._handles: dict[int, int] = {}
        self._ids: dict[int, int] = {}
        # The rules read far more often than they write, so reads are served from this index of the store.
        self._index: dict[int, dict[type, Any]] = {}
        # There is an export for each set of hidden kinds. None has heard of the `_changed` entities yet.
        self._exports = {_NOTHING: _Export(())}
        self._changed: set[int] = set()
        self._having: dict[type[Component], tuple[int, ...]] = {}
        # An entity keeps its sorters until it gains or loses a kind of component.
        self._sorters: dict[int, Mapping[Kinds, _Sorter]] = {}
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
        try:
            return self._index[entity].get(kind)
        except KeyError:
            return None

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
        if kind not in self._index.get(entity, ()):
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
            handles = map(itemgetter(0), esper.get_component(kind))
            self._having[kind] = tuple(sorted(map(self._ids.__getitem__, handles)))
        return self._having[kind]

    def export(self, hidden: Kinds = _NOTHING) -> Entities:
        """Return every entity without its hidden components. An unchanged one keeps the very same tuple."""
        self._mark_stale()
        if (export := self._exports.get(hidden)) is None:
            export = self._exports[hidden] = _Export(sorted(self._handles))
        if export.stale:
            if esper.current_world is not self._name:
                self._enter()
            export.rows = rows = export.rows.copy()
            for entity in sorted(export.stale):
                if entity in self._handles:
                    parts: tuple[Component, ...] = esper.components_for_entity(self._handles[entity])
                    if entity not in self._sorters:
                        self._sorters[entity] = _sorters(*map(type, parts))
                    rows[entity] = self._sorters[entity][hidden](parts)
                else:
                    rows.pop(entity, None)
            export.stale.clear()
        return export.rows

    def load(self, entities: Entities) -> None:
        """Become what `export` gave, in this world or another."""
        self._mark_stale()
        whole = self._exports[_NOTHING]
        for entity in [entity for entity in self._handles if entity not in entities]:
            self.remove(entity)
        for entity, row in entities.items():
            if entity in whole.stale or whole.rows.get(entity) != row:
                if entity in self._handles:
                    self.remove(entity)
                self.spawn(entity, *row)
        self._mark_stale()
        whole.rows = entities
        whole.stale.clear()
        for export in self._exports.values():
            # An entity that has come back takes its old place in the order.
            if export is not whole:
                export.rows = {entity: export.rows.get(entity, ()) for entity in entities}

    def _mark_stale(self) -> None:
        for export in self._exports.values():
            export.stale |= self._changed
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
