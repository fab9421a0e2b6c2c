"""This module tells which kind a stealer is, from a seat's view or from the events that it saw."""

from collections.abc import Iterable

from ..core.game import Event
from .events import BlipRevealed, StealerArrived, StealerPlaced
from .profiles import hidden_kinds, kind_of
from .setup import Profile
from .view import MissionView, Model


def possible_kinds(view: MissionView, model: Model) -> list[Profile]:
    """Return a stealer's kind, or each that a blip may hide as far as the seat knows."""
    if model.stealer:
        return [view.profile(model)]
    return hidden_kinds(view.setup) if model.hides is None else [kind_of(view.setup, model.hides)]


def note_kind(kinds: dict[int, str], event: Event) -> None:
    """Enter the kind of any stealer that the event brings into the open, by entity."""
    match event:
        case BlipRevealed(stealer, kind=kind) | StealerArrived(stealer, kind=kind):
            kinds[stealer] = kind
        case StealerPlaced(stealer, first):
            kinds[stealer] = kinds.get(first, "")


def stealer_kinds(events: Iterable[Event]) -> dict[int, str]:
    kinds: dict[int, str] = {}
    for event in events:
        note_kind(kinds, event)
    return kinds
