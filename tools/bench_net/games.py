"""Whole games between `derelict serve` and `derelict join --ai`, with kills and cuts at random."""

import random
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from derelict.net.invitation import Invitation
from derelict.session import saves

from .processes import Machine
from .proxy import LOOPBACK, Proxy

MOST_SECONDS = 240
# Another blow falls after this many seconds of play, on average.
BLOW_SECONDS = 0.25


class Match:
    """A served game behind a proxy, and the machines that join it."""

    def __init__(self, flags: Sequence[object], delay: float = 0, level: str = "easy") -> None:
        self._level = level
        self._flags, self._delay, self._folder = flags, delay, TemporaryDirectory()
        self.folder = Path(self._folder.name)
        self.host = Machine(self.folder / "host")
        self.guests: list[Machine] = []
        self._invite_file, self._began = self.folder / "invitation.txt", time.monotonic()

    def __enter__(self) -> Self:
        self._serve(*self._flags, "--port", 0)
        self.wait_for(lambda: self._invite_file.exists() or not self.host.running)
        if not self.host.running:
            raise RuntimeError(self.host.errors)
        self._direct = Invitation.parse(self._invite_file.read_text())
        self.proxy = Proxy(self._direct.port, self._delay)
        self.invitation = replace(self._direct, port=self.proxy.port)
        return self

    def __exit__(self, *_: object) -> None:
        for machine in self.machines:
            machine.kill()
        self.proxy.close()
        self._folder.cleanup()

    @property
    def machines(self) -> list[Machine]:
        return [self.host, *self.guests]

    @property
    def save(self) -> Path | None:
        """This is the host's autosave, or the replay that has taken its place."""
        found = (self.host.home / "saves").glob(f"*{saves.SUFFIX}")
        return max(found, key=lambda path: "-replay" in path.name, default=None)

    def add_guest(self, *flags: str) -> None:
        self.guests.append(Machine(self.folder / f"guest-{len(self.guests) + 1}"))
        self.start(self.guests[-1], *flags)

    def start(self, machine: Machine, *flags: str) -> None:
        if machine is self.host:
            self._serve(self.save)
        else:
            machine.start("join", self.invitation, "--ai", self._level, "--name", machine.home.name, *flags)

    def wait_for(self, condition: Callable[[], object]) -> None:
        while not condition():
            if time.monotonic() - self._began > MOST_SECONDS:
                raise TimeoutError("The game did not end.")
            time.sleep(0.01)

    def _serve(self, *flags: object) -> None:
        self.host.start("serve", *flags, "--bind", LOOPBACK, "--invite-file", self._invite_file)


class _Saboteur:
    """It strikes only after the game has moved on, so that every blow falls in play."""

    def __init__(self, match: Match, seed: int, blows: int) -> None:
        self.counts: Counter[str] = Counter()
        self._match, self._chance, self._left = match, random.Random(seed), blows
        self._due: float | None = None
        self._progress = self._stored_bytes()

    def _stored_bytes(self) -> int:
        try:
            return sum(path.stat().st_size for path in (self._match.host.home / "saves").glob("[!.]*"))
        except OSError:
            return 0

    def update(self) -> None:
        match = self._match
        if self._due is None and self._left and match.save and self._stored_bytes() != self._progress:
            self._due = time.monotonic() + self._chance.expovariate(1 / BLOW_SECONDS)
        if self._due is None or time.monotonic() < self._due:
            return
        kind = self._chance.choice(("hosts", "hosts", "guests", "guests", "cuts"))
        victim = match.host if kind == "hosts" else self._chance.choice(match.guests)
        if kind == "cuts":
            match.proxy.cut()
            self.counts[kind] += 1
        elif victim.running and not victim.printed:
            victim.kill()
            self.counts[kind] += 1
            if victim is match.host or not victim.printed:
                match.start(victim)
        self._due, self._left, self._progress = None, self._left - 1, self._stored_bytes()


def play(
    flags: Sequence[object], players: int, seed: int = 0, blows: int = 0, level: str = "easy"
) -> dict[str, Any]:
    """Return the game's counts, and its `fault`, which is empty if every seat agrees with the host."""
    with Match([*flags, "--seed", seed, "--ai", level], level=level) as match:
        for _ in range(players):
            match.add_guest()
        saboteur = _Saboteur(match, seed, blows)

        def ended() -> bool:
            saboteur.update()
            for machine in match.machines:
                if not machine.running and not machine.printed:
                    raise RuntimeError(f"{machine.home.name} stopped.")
            return all(machine.printed for machine in match.machines)

        try:
            match.wait_for(ended)
            fault = _disagreement(match)
        except (RuntimeError, TimeoutError) as error:
            fault = " ".join([str(error), *(f"{it.home.name}: {it.errors[-400:]}" for it in match.machines)])
        commands = (match.host.printed or {}).get("commands", 0)
        return {"seed": seed, "fault": fault, "commands": commands, **saboteur.counts}


def _disagreement(match: Match) -> str:
    told, answers = match.host.printed, [guest.printed for guest in match.guests]
    people = [seat for seat, who in told["seats"].items() if who == "person"]
    if sorted(answer["seat"] for answer in answers) != sorted(people):
        return f"The seats were {people}, but the guests say {answers}."
    if not told["outcome"] or any(answer["outcome"] != told["outcome"] for answer in answers):
        return f"The outcome was {told['outcome']}, but the guests say {answers}."
    return ""
