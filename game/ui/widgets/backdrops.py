"""Caches the menus' paintings, which are as large as the window, until a game begins."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar, cast

from pygame import Surface

Painter = TypeVar("Painter", bound=Callable[..., Surface])

_clearers: list[Callable[[], None]] = []


def cached_backdrop(count: int) -> Callable[[Painter], Painter]:
    """Keep a function's last `count` pictures."""

    def decorate(paint: Painter) -> Painter:
        kept = lru_cache(count)(paint)
        _clearers.append(kept.cache_clear)
        return cast(Painter, kept)

    return decorate


def forget_backdrops() -> None:
    for clear in _clearers:
        clear()
