"""How far a squad can get, if it uses every console and sets off every trigger that it can come to.

The search is hopeful: a door that has been opened stays open, and a condition that might hold does.
"""

from collections.abc import Iterable, Iterator, Set

from ...board import scenario
from ...board.geometry import Square
from ...board.layout import Layout
from ...board.objectives import objectives_of
from ...board.scenario import AnyGoal, Carry, Compare, Condition, Destroy, Hold, Reach, Trigger, Use, When
from .floor import FloorInfo, in_order

COUNTS = (*scenario.COUNTS, *scenario.RAID_COUNTS)


class Zones:
    """The floor, cut at each door that is or may become impassable. Such a door is a zone of its own."""

    def __init__(self, info: FloorInfo, layout: Layout) -> None:
        actions = [action for trigger in layout.triggers for action in trigger.actions]
        closable = [at for it in actions if isinstance(it, scenario.Lock | scenario.Seal) for at in it.doors]
        self.board, self.shut, gates = info.board, info.sealed, in_order((*info.sealed, *closable))
        self.of = info.regions({*gates, *layout.ducts, *(crate.square for crate in layout.crates)})
        self.of |= {square: -number for number, square in enumerate(gates, 1)}
        self._links: dict[int, set[int]] = {zone: set() for zone in self.of.values()}
        for gate in gates:
            for zone in self.under(self.board.edges(gate)):
                self._links[zone].add(self.of[gate])
                self._links[self.of[gate]].add(zone)

    def under(self, squares: Iterable[Square]) -> frozenset[int]:
        return frozenset(self.of[square] for square in squares if square in self.of)

    def beside(self, square: Square) -> frozenset[int]:
        return self.under((square, *self.board.edges(square)))

    def around(self, zones: Iterable[int]) -> set[int]:
        return {near for zone in zones for near in self._links[zone]}

    def flood(self, starts: Iterable[int], closed: Set[int]) -> set[int]:
        reached = set(starts)
        queue = list(reached)
        for zone in queue:
            fresh = self._links[zone] - reached - closed
            reached |= fresh
            queue += fresh
        return reached

    def needs(self, goal: AnyGoal, probe: Square | None) -> tuple[list[frozenset[int]], int]:
        """Return the places of an objective, and how many of them the squad must come to."""
        match goal:
            case Destroy(targets=targets):
                places = [self.under(self.board.sections[self.board.section_of[at]]) for at in targets]
                return places, min(goal.count or len(places), len(places))
            case Use(squares=squares):
                return [self.beside(at) for at in squares], min(goal.count or len(squares), len(squares))
            case Carry(squares=squares):
                return (
                    ([self.under(squares), self.under([probe])], 2) if probe else ([self.under(squares)], 1)
                )
            case Reach(squares=squares) | Hold(squares=squares) if squares:
                return [self.under(squares)], 1
        return [], 0


def _freed(trigger: Trigger, bulkheads: Set[Square]) -> Iterator[Square]:
    for action in trigger.actions:
        if isinstance(action, scenario.Open):
            yield from action.doors
        elif isinstance(action, scenario.Unlock):
            # No model can open a bulkhead, locked or not.
            yield from set(action.doors) - bulkheads


class Search:
    """Holds what every search of one layout shares."""

    def __init__(self, zones: Zones, layout: Layout, last_turn: int) -> None:
        self.zones, self.layout, self.last_turn = zones, layout, last_turn
        self.goals = {goal.name: goal for goal in objectives_of(layout)}
        self.needs = {name: zones.needs(goal, layout.probe) for name, goal in self.goals.items()}
        self.consoles = {console: zones.beside(console.square) for console in layout.consoles}
        self.places = [zones.under(trigger.squares) for trigger in layout.triggers]
        self.entries = zones.under(layout.entries)
        bulkheads = {door.square for door in layout.doors if door.bulkhead}
        self.frees = [set(_freed(trigger, bulkheads)) for trigger in layout.triggers]
        # Something is meant to open each of these doors.
        self.openable = set[Square]().union(*self.frees, *(console.opens for console in layout.consoles))


class Progress:
    def __init__(self, search: Search, starts: Iterable[Square]) -> None:
        self.search, zones = search, search.zones
        self.closed = set(zones.under(zones.shut))
        self.reached = set(zones.under(starts))
        self.used: set[Square] = set()
        self.fired: set[int] = set()
        self.met: set[str] = set()
        self.added: set[str] = set()
        self.burnt: set[int] = set()
        self._flags = {name for name, _ in search.layout.inherits}
        self.reached = zones.flood(self.reached, self.closed)
        while list(self._advance()):
            self.reached = zones.flood(self.reached, self.closed)

    def comes_to(self, squares: Iterable[Square]) -> bool:
        return not self.reached.isdisjoint(self.search.zones.under(squares))

    @property
    def still_shut(self) -> frozenset[Square]:
        zones = self.search.zones
        return frozenset(square for square in zones.shut if zones.of[square] in self.closed)

    def in_force(self, goal: AnyGoal) -> bool:
        earlier = (it for it in self.search.goals.values() if it.stage < goal.stage)
        return (not goal.hidden or goal.name in self.added) and all(
            it.optional or it.hidden or it.name in self.met for it in earlier
        )

    def may_hold(self, condition: Condition) -> bool:
        name, compare, value = condition.name, condition.compare, condition.value
        needs_more = {Compare.AT_LEAST: value, Compare.EQUAL: value, Compare.MORE: value + 1}.get(compare, 0)
        if name in COUNTS:
            return name != "turn" or needs_more <= self.search.last_turn
        at_start = needs_more <= 0 and (compare, value) != (Compare.UNEQUAL, 0)
        return at_start or name in self.met or name in self._flags

    def _advance(self) -> Iterator[object]:
        """Do all that can be done now, and yield each such thing."""
        search = self.search
        for console, zones in search.consoles.items():
            if console.square not in self.used and not self.reached.isdisjoint(zones):
                self.used.add(console.square)
                self.closed -= search.zones.under(console.opens)
                yield console
        for name, goal in search.goals.items():
            if name not in self.met and self.in_force(goal) and self._can_meet(goal):
                self.met.add(name)
                yield goal
        for index, trigger in enumerate(search.layout.triggers):
            if index not in self.fired and self._can_fire(trigger, search.places[index]):
                self.fired.add(index)
                self.closed -= search.zones.under(search.frees[index])
                self._carry_out(trigger)
                yield trigger

    def _can_meet(self, goal: AnyGoal) -> bool:
        places, needed = self.search.needs[goal.name]
        done = [not self.reached.isdisjoint(zones) for zones in places]
        if isinstance(goal, Destroy):
            section_of = self.search.zones.board.section_of
            done = [
                there or section_of[at] in self.burnt for there, at in zip(done, goal.targets, strict=True)
            ]
        return sum(done) >= needed

    def can_happen(self, trigger: Trigger, zones: frozenset[int]) -> bool:
        there = not trigger.squares or not self.reached.isdisjoint(zones)
        match trigger.when:
            case When.CONSOLE:
                return not self.used.isdisjoint(trigger.squares) if trigger.squares else bool(self.used)
            case When.OBJECTIVE:
                return not self.met.isdisjoint(trigger.subjects) if trigger.subjects else bool(self.met)
            case When.DOOR:
                opened = any(zone < 0 and zone not in self.closed for zone in zones)
                return there or opened or not self.search.entries.isdisjoint(zones)
            case When.ENTER | When.SNEAK:
                # The search does not follow the other side, which may get anywhere.
                return there or bool(set(trigger.subjects) - {scenario.SQUAD_SIDE})
        return True

    def _can_fire(self, trigger: Trigger, zones: frozenset[int]) -> bool:
        timely = trigger.turn <= self.search.last_turn
        return timely and self.can_happen(trigger, zones) and all(map(self.may_hold, trigger.conditions))

    def _carry_out(self, trigger: Trigger) -> None:
        zones = self.search.zones
        for action in trigger.actions:
            match action:
                case scenario.SetFlag(name=name, value=value) if value:
                    self._flags.add(name)
                case scenario.AddObjective(name=name):
                    self.added.add(name)
                case scenario.Burn(squares=squares):
                    self.burnt.update(zones.board.section_of[square] for square in squares)
                case scenario.Spawn(models=models, at=at) if any(model.ally for model in models):
                    self.reached |= zones.under(at)
