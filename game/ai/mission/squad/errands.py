"""An errand opens the squad's way: a console to use, or whatever else sets off a trigger that unlocks.

A search tries errands in every order, on a forecast of the doors and flags, for the shortest walk to an aim.
"""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from ....board.geometry import Square
from ....board.scenario import (
    AddObjective,
    AnyEffect,
    Burn,
    End,
    Lock,
    Open,
    Seal,
    SetFlag,
    Squares,
    Trigger,
    Unlock,
    When,
)
from ....core import triggers
from ....core.tasks import Happening
from ....mission.systems.consoles import console_used
from ..aims import Aim
from ..distance_maps import LOCK_TOLL, UNREACHABLE, Field
from ..indexed_view import IndexedView

# The search looks at no more than this many forecasts.
_MOST_FORECASTS = 80
# An errand costs this many steps besides the walk.
_EFFORT = 2


class Errand(Struct, frozen=True):
    """Going to `squares` brings about `happening`, if the console is used or the aim is met there."""

    squares: Squares
    happening: Happening
    console: Square | None = None
    aim: Aim | None = None
    # The doors on these squares open without a trigger.
    opens: Squares = ()
    # Only these models can run it. With none, any can.
    runners: tuple[int, ...] = ()

    @property
    def region(self) -> bool:
        return self.happening.when is When.ENTER


class Route(Struct, frozen=True):
    """The aim is this many steps away, by way of the errand if there is one."""

    steps: float
    errand: Errand | None = None


class _Forecast(Struct, frozen=True):
    # Nobody opens the `shut` doors by hand, and nothing opens the `sealed` ones.
    shut: frozenset[Square]
    bulkheads: frozenset[Square]
    sealed: frozenset[Square]
    flags: frozenset[tuple[str, int]]
    fired: frozenset[int]
    # These say whether a trigger has ended the game, and how, or has announced an objective.
    won: bool | None = None
    announced: bool = False
    # The search for errands leaves this at None, as fire opens no way.
    burnt: Squares | None = None


def console_squares(indexed: IndexedView, console: Square) -> Squares:
    """Return the squares from which a console is used."""
    (x, y), board = console, indexed.board
    near = ((x + dx, y + dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1))
    free = (at for at in near if at in board.floor and at not in indexed.closed)
    return tuple(at for at in free if indexed.view.reaches_console(at, console))


def to_console(indexed: IndexedView, square: Square) -> Errand | None:
    """Return the errand of using the console on that square, if there is anywhere to use it from."""
    console = next(each for each in indexed.layout.consoles if each.square == square)
    squares = console_squares(indexed, square)
    return Errand(squares, console_used(console), square, opens=console.opens) if squares else None


def shut_after(indexed: IndexedView, happening: Happening) -> frozenset[Square]:
    """Return the doors that nobody could open by hand, if that happened now."""
    return _fire(indexed, _now(indexed), happening, indexed.view.turn).shut


def open_steps(indexed: IndexedView, origins: Sequence[Square], goals: Squares) -> float:
    """Return the steps between two places with every door open, or 0 if either is nowhere."""
    if not origins or not goals:
        return 0
    return _nearest(indexed.distances.field(goals, frozenset(), frozenset(), frozenset()), origins)


def set_burning(indexed: IndexedView, happening: Happening, turn: int) -> frozenset[Square]:
    """Return the squares that triggers would set burning, if that happened in that turn."""
    after = _fire(indexed, replace(_now(indexed), burnt=()), happening, turn)
    return indexed.distances.squares_of(frozenset(indexed.board.section_of[at] for at in after.burnt or ()))


def _now(indexed: IndexedView) -> _Forecast:
    view = indexed.view
    flags, fired = frozenset(view.trigger_log.flags), frozenset(view.trigger_log.fired)
    bulkheads = frozenset(at for at, door in view.doors.items() if door.bulkhead)
    sealed = frozenset(at for at, door in view.doors.items() if door.sealed)
    return _Forecast(indexed.armoured, bulkheads, sealed, flags, fired)


def route(indexed: IndexedView, aim: Aim) -> Route:
    """Return the shortest way to the aim. Without an aim, it leads to a trigger that wins or gives one."""
    squad, now = tuple(indexed.square_of(model) for model in indexed.view.troopers), _now(indexed)
    errands = list(_errands(indexed, aim))
    if not errands:
        return Route(open_steps(indexed, squad, aim.destination))
    tick = count()
    frontier: list[tuple[float, int, _Forecast, Squares, Errand | None]] = [(0, next(tick), now, squad, None)]
    best, least, seen = Route(0), UNREACHABLE, set[tuple[_Forecast, Squares]]()
    nearest: Route | None = None
    while frontier and frontier[0][0] < least:
        walked, _, forecast, here, first = heapq.heappop(frontier)
        if (forecast, here) in seen:
            continue
        if len(seen) == _MOST_FORECASTS:
            # With too many orders to try, the nearest errand at least brings the end nearer.
            return nearest if nearest and least >= LOCK_TOLL else best
        seen.add((forecast, here))
        nearest = nearest or (Route(walked, first) if first else None)
        if (total := walked + _remaining(indexed, aim, forecast, here, squad)) < least:
            best, least = Route(walked + open_steps(indexed, here, aim.destination), first), total
        for errand in errands:
            after = _after(indexed, forecast, errand)
            if after.won is not False and replace(after, fired=forecast.fired) != forecast:
                steps = walked + _EFFORT + _nearest(_field(indexed, errand.squares, forecast), here)
                heapq.heappush(frontier, (steps, next(tick), after, errand.squares, first or errand))
    return best


def _nearest(field: Field, squares: Iterable[Square]) -> float:
    return min(field.get(at, UNREACHABLE) for at in squares)


def _field(indexed: IndexedView, goals: Squares, forecast: _Forecast) -> Field:
    # The search would rather find the console for a bulkhead than break it, as it would for a locked door.
    return indexed.distances.field(goals, frozenset(), forecast.shut, indexed.ducts)


def _remaining(indexed: IndexedView, aim: Aim, forecast: _Forecast, here: Squares, squad: Squares) -> float:
    """Return the steps that are left after the errands, with a toll for each door still to be broken."""
    if forecast.won or (aim.goal is None and forecast.announced):
        return 0
    if not aim.destination:
        return UNREACHABLE if aim.goal is None else 0
    field = _field(indexed, aim.destination, forecast)
    # A door that has shut between the models must be opened too.
    stranded = max(field.get(at, 0) // LOCK_TOLL for at in squad)
    return _nearest(field, here) + LOCK_TOLL * stranded


def _errands(indexed: IndexedView, aim: Aim) -> Iterator[Errand]:
    view = indexed.view
    for console in view.working_consoles:
        if errand := to_console(indexed, console.square):
            yield errand
    for index, trigger in enumerate(indexed.layout.triggers):
        if not (trigger.once and index in view.trigger_log.fired):
            yield from _causes(indexed, aim, trigger)


def _causes(indexed: IndexedView, pursued: Aim, trigger: Trigger) -> Iterator[Errand]:
    """Yield what the squad could do, besides using a console, to set the trigger off."""
    view, when = indexed.view, trigger.when
    if when is When.ENTER and trigger.squares:
        names = {name for model in view.troopers for name in view.names(model)}
        able = tuple(m.id for m in view.troopers if not set(trigger.subjects).isdisjoint(view.names(m)))
        entered = Happening(when, trigger.squares[0], tuple(sorted(names)))
        yield Errand(trigger.squares, entered, runners=able if len(able) < len(view.troopers) else ())
    elif when is When.DOOR:
        for door in trigger.squares:
            if door in indexed.closed:
                yield Errand((door,), Happening(when, door))
    elif when is When.DEATH and trigger.subjects:
        for square, model in indexed.stealers.items():
            if not set(trigger.subjects).isdisjoint(called := view.names(model)):
                yield Errand((square,), Happening(when, square, called))
    elif when is When.OBJECTIVE:
        for aim in indexed.aims.current:
            if aim.goal and aim is not pursued and aim.goal.name in trigger.subjects:
                place = aim.destination or (indexed.square_of(view.troopers[0]),)
                yield Errand(place, Happening(when, None, (aim.goal.name,)), aim=aim)


def _after(indexed: IndexedView, forecast: _Forecast, errand: Errand) -> _Forecast:
    """Return the forecast once the errand is run, and the next turn has begun."""
    turn, before = indexed.view.turn, forecast
    forecast = _apply(forecast, Open(errand.opens))
    forecast = _fire(indexed, forecast, errand.happening, turn)
    for door in sorted(before.shut - forecast.shut):
        forecast = _fire(indexed, forecast, Happening(When.DOOR, door), turn)
    if forecast.flags != before.flags:
        forecast = _fire(indexed, forecast, Happening(When.TURN), turn + 1)
    return forecast


def _fire(indexed: IndexedView, forecast: _Forecast, happening: Happening, turn: int) -> _Forecast:
    for index, trigger in enumerate(indexed.layout.triggers):
        if (trigger.once and index in forecast.fired) or not triggers.matches(trigger, happening, turn):
            continue
        if all(triggers.compare(each, _value(indexed, forecast, each.name)) for each in trigger.conditions):
            forecast = replace(forecast, fired=forecast.fired | {index})
            for action in trigger.actions:
                forecast = _apply(forecast, action)
    return forecast


def _value(indexed: IndexedView, forecast: _Forecast, name: str) -> int:
    value = indexed.view.count(name)
    return dict(forecast.flags).get(name, 0) if value is None else value


def _apply(forecast: _Forecast, action: AnyEffect) -> _Forecast:
    """Forecast only what opens, bars or burns the way, so that the squad foresees no ambush."""
    match action:
        case Open(doors) | Unlock(doors):
            freed = set(doors) - forecast.sealed
            opened = freed if isinstance(action, Open) else freed - forecast.bulkheads
            return replace(forecast, shut=forecast.shut - opened)
        case Lock(doors) | Seal(doors):
            sealed = forecast.sealed.union(doors if isinstance(action, Seal) else ())
            return replace(forecast, shut=forecast.shut.union(doors), sealed=sealed)
        case SetFlag(name, value, add):
            flags = dict(forecast.flags)
            flags[name] = value + add * flags.get(name, 0)
            return replace(forecast, flags=frozenset(flags.items()))
        case Burn(squares) if forecast.burnt is not None:
            return replace(forecast, burnt=forecast.burnt + squares)
        case AddObjective():
            return replace(forecast, announced=True)
        case End(win) if forecast.won is None:
            return replace(forecast, won=win)
    return forecast
