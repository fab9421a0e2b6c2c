"""A session is a game in progress: its seats, what each may see of it, its past, and undo."""

import secrets
from collections.abc import Mapping
from enum import Enum
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from ..ai.players import DEFAULT_LEVEL, parse_level
from ..board.layout import Layout, Mode
from ..content.decor import Decor
from ..content.packs.changes import changed_numbers
from ..core.dice import Seed, dice_key
from ..core.errors import InputError
from ..core.game import Command, Decision, Event, Game, RefusedError, Seat, Snapshot, seen_by
from .history import History, HistoryStep, differences
from .map_source import MapSource, decor_from_file, map_key, map_path
from .messages import AnySeenCommand, SeenCommand
from .modes import ruleset
from .seats import PERSON, Seats

__all__ = ["PERSON", "GameOptions", "Session"]

Notes = dict[str, str | float | bool]


class _Viewer(Enum):
    MOVER = "the seat that gave the command"


class GameOptions(Struct, frozen=True):
    """What was settled before the game began. `id` is the same in all of its saves."""

    id: str
    seats: Seats
    map: str = ""
    clock: bool = False
    # This is a digest of the numbers played with, if packs had changed them.
    changed_numbers: str = ""
    # A campaign's mission has the id of its run.
    run: str = ""
    ironman: bool = False


class Claim(Struct, frozen=True):
    """An autosave and its checksum, or a run's file and its revision, as this session last knew them."""

    path: Path
    checksum: int


def fresh_seed() -> int:
    return secrets.randbits(48)


class Session:
    """The true state of one game. In play the host holds it, and the screen never does."""

    def __init__(self, game: Game[Any, Any], terms: GameOptions, timeline: History) -> None:
        self.terms, self.timeline = terms, timeline
        # These are the host's own, such as the time left on the squad clock. They are saved with the game.
        self.notes: Notes = {}
        self.revision = 0
        self.autosave: Claim | None = None
        # This revision was loaded, or last kept as an autosave or a replay.
        self.saved_revision: int | None = None
        self._game = game
        self._undone: list[Command] = []
        self._views: dict[Seat | None, Any] = {}

    @classmethod
    def start(
        cls,
        setup: Any,
        seats: Mapping[Seat, str],
        seed: Seed | None = None,
        source: MapSource | None = None,
        clock: bool = False,
    ) -> Self:
        """A seat that is left out goes to the computer's default level."""
        game = ruleset(setup.layout.mode).game.start(setup, fresh_seed() if seed is None else seed)
        session = cls.from_game(game, seats, map_key(source.path) if source else "", clock)
        if source:
            session.decor = source.decor
        return session

    @classmethod
    def from_game(
        cls, game: Game[Any, Any], seats: Mapping[Seat, str], key: str = "", clock: bool = False
    ) -> Self:
        """Make a session whose past begins at the game's present position. `key` names its map file."""
        wanted = {seat: seats.get(seat, DEFAULT_LEVEL) for seat in game.seats}
        filled = {seat: who if who == PERSON else parse_level(who) for seat, who in wanted.items()}
        terms = GameOptions(secrets.token_hex(4), filled, key, clock, changed_numbers(game.setup))
        return cls(game, terms, History(game.snapshot(), game.turn, []))

    def restart(self, source: MapSource | None = None) -> Self:
        """Start again with new dice for the same seats and forces, on this map or on `source`."""
        if source and source.layout:
            if source.layout.mode is not self.mode:
                raise InputError(f"{source.path.name} is no longer a {self.mode}. Open it from the menu.")
            setup = ruleset(self.mode).moved(self.setup, source.layout.played_as(self.layout.classic))
            return self.start(setup, self.seats, None, source, self.clock)
        again = self.start(self.setup, self.seats)
        again.terms, again.decor = replace(self.terms, id=again.terms.id, run="", ironman=False), self.decor
        return again

    def key_dice(self) -> None:
        """Make the dice still to come impossible to foretell. Dice that have a key keep it."""
        now, past = self.snapshot(), self.timeline
        if isinstance(now.seed, int):
            key = dice_key()
            self._game.restore(replace(now, seed=key))
            self.timeline = History(replace(past.first, seed=key), past.first_turn, past.steps)

    @property
    def setup(self) -> Any:
        return self._game.setup

    @property
    def layout(self) -> Layout:
        layout: Layout = self.setup.layout
        return layout

    @property
    def mode(self) -> Mode:
        return self.layout.mode

    @property
    def map_path(self) -> Path | None:
        return map_path(self.terms.map)

    @cached_property
    def decor(self) -> Decor:
        return decor_from_file(self.map_path, self.layout)

    @property
    def seats(self) -> Seats:
        return self.terms.seats

    @property
    def people(self) -> tuple[Seat, ...]:
        return tuple(seat for seat, who in self.seats.items() if who == PERSON)

    @property
    def hotseat(self) -> bool:
        return len(self.people) > 1

    @property
    def clock(self) -> bool:
        return self.terms.clock

    @property
    def decision(self) -> Decision | None:
        return self._game.decision

    @property
    def computer_to_move(self) -> bool:
        decision = self.decision
        return decision is not None and self.seats[decision.seat] != PERSON

    @property
    def outcome(self) -> Any:
        return self._game.outcome

    @property
    def turn(self) -> int:
        return self._game.turn

    @property
    def moves(self) -> int:
        return len(self.timeline.steps)

    def snapshot(self) -> Snapshot:
        """Return the position with every secret in it, for saves and the AI worker."""
        return self._game.snapshot()

    def view(self, seat: Seat | None) -> Any:
        if seat not in self._views:
            self._views[seat] = self._game.view(seat)
        return self._views[seat]

    def view_at(self, position: int, seat: Seat | None) -> Any:
        """Return what the seat knew after that many commands."""
        self._past.restore(self.timeline.snapshot(position))
        return self._past.view(seat)

    def move(self, index: int, viewer: Seat | None) -> AnySeenCommand:
        step = self.timeline.steps[index]
        return SeenCommand(
            step.seat, step.command, tuple(seen_by(viewer, step.events)), self.timeline.turn(index)
        )

    def history(self, viewer: Seat | None, start: int = 0) -> list[AnySeenCommand]:
        return [self.move(index, viewer) for index in range(start, self.moves)]

    def events(self, viewer: Seat | None, start: int = 0) -> list[Event]:
        return seen_by(viewer, [event for step in self.timeline.steps[start:] for event in step.events])

    def all_events(self) -> tuple[Event, ...]:
        """Return every seat's events, secret ones included."""
        return tuple(event for step in self.timeline.steps for event in step.events)

    def legal(self) -> list[Command]:
        return self._game.legal()

    def check(self, command: Command) -> Any:
        return self._game.check(command)

    def apply(self, command: Command, viewer: Seat | _Viewer | None = _Viewer.MOVER) -> list[Event]:
        """Answer the decision. If that fails in any way, the game stays as it was."""
        game, decision, before = self._game, self.decision, self.snapshot()
        if decision is None:
            raise RefusedError("The game is over.")
        try:
            events = game.apply(command)
        except BaseException:
            # An emergency save must hold a position that the rules have finished with.
            game.restore(before)
            raise
        after = game.snapshot()
        changes = differences(before.entities, after.entities)
        self.timeline.steps.append(
            HistoryStep(decision.seat, command, tuple(events), changes, after.rolled, game.turn)
        )
        if self._undone and self._undone.pop() != command:
            self._undone.clear()
        self._changed()
        return seen_by(decision.seat if isinstance(viewer, _Viewer) else viewer, events)

    @property
    def undo_refusal(self) -> str:
        """This says why the last command cannot be taken back, and is empty if it can."""
        if self.decision is None:
            return "The game is over."
        if not self.moves:
            return "There is nothing to undo."
        last = self.timeline.steps[-1]
        if last.seat != self.decision.seat or self.computer_to_move:
            return "Play has passed to another side since."
        if last.rolled != self.timeline.rolled(self.moves - 1):
            return "Dice have been rolled since."
        return "Something has been revealed since." if any(event.revealing for event in last.events) else ""

    @property
    def showed_something(self) -> bool:
        """Tell whether the last command rolled dice or revealed anything."""
        last = self.timeline.steps[-1]
        return last.rolled != self.timeline.rolled(self.moves - 1) or any(it.revealing for it in last.events)

    @property
    def can_undo(self) -> bool:
        return not self.undo_refusal

    def undo(self) -> None:
        if reason := self.undo_refusal:
            raise RefusedError(reason)
        self._undone.append(self.timeline.take_back().command)
        self._game.restore(self.timeline.snapshot(self.moves))
        self._changed()

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def redo(self, viewer: Seat | _Viewer | None = _Viewer.MOVER) -> list[Event]:
        if not self._undone:
            raise RefusedError("There is nothing to redo.")
        return self.apply(self._undone[-1], viewer)

    @cached_property
    def _past(self) -> Game[Any, Any]:
        return type(self._game).resume(self.setup, self.timeline.first)

    def _changed(self) -> None:
        self.revision += 1
        self._views.clear()
