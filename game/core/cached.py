"""These caches serve values that cost less than the locks and keys of those in `functools` do."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

K = TypeVar("K")
T = TypeVar("T")


class cached_property(Generic[T]):  # noqa: N801
    """This works as the one in `functools` does from Python 3.12 on."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute, self._name, self.__doc__ = compute, compute.__name__, compute.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        value = self._compute(instance)
        setattr(instance, self._name, value)
        return value


class LazyTable(dict[K, T]):
    """A value is worked out when its key is first looked up. Nothing is dropped, so the keys must be few."""

    def __init__(self, compute: Callable[[K], T]) -> None:
        self._compute = compute

    def __missing__(self, key: K) -> T:
        value = self[key] = self._compute(key)
        return value
