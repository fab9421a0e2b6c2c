"""Follows every path of choices, wins, losses and kept flags through a campaign.

Paths that can no longer differ are followed as one. A flag is forgotten once no `if` that may hold reads
it. Once no later step changes it, only the `if`s that it rules out are remembered.
"""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from ...board.layout import Layout
from ...board.objectives import objectives_of
from ...board.scenario import Condition, End, SetFlag
from ...core.errors import InputError
from .campaign import MOST_OFFERED, Campaign, Mission
from .flags import Flags, flags_after, holds

MOST_OUTCOMES = 20_000
# An `if` belongs to a mission, given by its id, or to an ending, given by its place.
Owner = str | int
# A path is its missions' ids, each with whether it was won and the flags that it kept.
Path = tuple[tuple[str, bool, Flags], ...]


class _State(NamedTuple):
    ground: int
    flags: tuple[tuple[str, int], ...] = ()
    ruled_out: frozenset[Owner] = frozenset()


def map_changes(layout: Layout) -> list[tuple[SetFlag, bool]]:
    """Return each change that a map's triggers make to a flag, and whether it happens only once."""
    return [(it, each.once) for each in layout.triggers for it in each.actions if isinstance(it, SetFlag)]


def changed_by(mission: Mission) -> set[str]:
    return {*mission.keep, *(change.name for change in (*mission.won, *mission.lost))}


def _objective_values(layout: Layout, name: str, won: bool) -> set[int]:
    """Return what an objective may be at the end, or nothing if the name is no objective's."""
    goal = next((goal for goal in objectives_of(layout) if goal.name == name), None)
    if goal is None:
        return set()
    short_cut = any(End(win=True) in trigger.actions for trigger in layout.triggers)
    return {1} if won and not (goal.optional or goal.hidden or short_cut) else {0, 1}


class Paths:
    """The search raises `InputError` past `MOST_OUTCOMES`. Each fault keeps the first path that shows it."""

    def __init__(self, campaign: Campaign, layouts: Mapping[str, Layout]) -> None:
        self._campaign, self._layouts, self._outcomes = campaign, layouts, 0
        self._ifs: dict[Owner, tuple[Condition, ...]] = {
            **{key: mission.conditions for key, mission in campaign.missions.items()},
            **{number: ending.conditions for number, ending in enumerate(campaign.endings)},
        }
        self._last_change = {
            name: campaign.step_of(key)
            for key, mission in campaign.missions.items()
            for name in changed_by(mission)
        }
        self.reached: set[Owner] = set()
        self.empty_steps: dict[int, Path] = {}
        self.crowded_steps: dict[int, Path] = {}
        self.endless: Path | None = None
        states: dict[_State, Path] = {_State(campaign.ground): ()}
        for step in range(len(campaign.steps)):
            states = self._play_step(step, self._merged(step, states))
        for state, path in states.items():
            self._end(state, path)

    def _holds(self, owner: Owner, state: _State) -> bool:
        return owner not in state.ruled_out and holds(self._ifs[owner], dict(state.flags))

    def _merged(self, step: int, states: dict[_State, Path]) -> dict[_State, Path]:
        """Return the states before a step, without what makes no difference from there on."""
        campaign = self._campaign
        ifs = {
            owner: conditions
            for owner, conditions in self._ifs.items()
            if isinstance(owner, int) or campaign.step_of(owner) >= step
        }
        settled = {
            owner: [it for it in conditions if self._last_change.get(it.name, -1) < step]
            for owner, conditions in ifs.items()
        }
        self._ifs = {owner: tuple(it for it in ifs[owner] if it not in settled[owner]) for owner in ifs}
        merged: dict[_State, Path] = {}
        for state, path in states.items():
            flags = dict(state.flags)
            out = frozenset(it for it in ifs if it in state.ruled_out or not holds(settled[it], flags))
            read = {it.name for owner in ifs.keys() - out for it in self._ifs[owner]}
            ground = min(state.ground, len(campaign.steps) - step + 1)
            merged.setdefault(_State(ground, tuple(it for it in state.flags if it[0] in read), out), path)
        return merged

    def _play_step(self, step: int, states: dict[_State, Path]) -> dict[_State, Path]:
        following: dict[_State, Path] = {}
        for state, path in states.items():
            offered = [key for key in self._campaign.steps[step].missions if self._holds(key, state)]
            self.reached.update(offered)
            if not 0 < len(offered) <= MOST_OFFERED:
                (self.crowded_steps if offered else self.empty_steps).setdefault(step, path)
            for key, won in product(offered, (True, False)):
                mission = self._campaign.missions[key]
                for final in self._finals(mission, state, won):
                    flags = flags_after(mission, self._layouts[key], dict(state.flags), won, final)
                    after = _State(state.ground - (not won), tuple(flags.items()), state.ruled_out)
                    if after.ground and (won or not mission.vital):
                        following.setdefault(after, (*path, (key, won, final)))
                    else:
                        self._end(after, (*path, (key, won, final)))
        return following

    def _end(self, state: _State, path: Path) -> None:
        ending = next((it for it in range(len(self._campaign.endings)) if self._holds(it, state)), None)
        if ending is not None:
            self.reached.add(ending)
        elif self.endless is None:
            self.endless = path

    def _finals(self, mission: Mission, state: _State, won: bool) -> Iterator[Flags]:
        """Yield each way in which the kept flags that matter may stand when a mission ends."""
        asked = [it for owner in self._ifs.keys() - state.ruled_out for it in self._ifs[owner]]
        names = [name for name in mission.keep if any(it.name == name for it in asked)]
        layout = self._layouts[mission.id].inheriting(dict(state.flags))
        choices = (
            _objective_values(layout, name, won) or self._values(layout, name, asked) for name in names
        )
        for values in product(*map(sorted, choices)):
            self._outcomes += 1
            if self._outcomes > MOST_OUTCOMES:
                raise InputError(
                    f"Its flags make more than {MOST_OUTCOMES:,} outcomes, which is too many to check."
                    " Let fewer ifs read flags that several steps change, or keep fewer flags."
                )
            yield dict(zip(names, values, strict=True))

    def _values(self, layout: Layout, name: str, asked: list[Condition]) -> set[int]:
        """Return the values that a map may leave in a flag. Of a counter's, only those near a tested one."""
        changes = [(change, once) for change, once in map_changes(layout) if change.name == name]
        values = {dict(layout.inherits).get(name, 0), *(it.value for it, _ in changes if not it.add)}
        values.update(*(range(1, it.value) for it, _ in changes if it.rolled))
        missions = self._campaign.missions.values()
        slack = 1 + sum(
            abs(it.value) for m in missions for it in (*m.won, *m.lost) if it.add and it.name == name
        )
        tested = {it.value for it in asked if it.name == name}
        far = max(map(abs, tested | values)) + slack
        steps = [it.value * (1 if once else 2 * far) for it, once in changes if it.add]
        if not steps:
            return values
        least = min(values) + sum(step for step in steps if step < 0)
        most = max(values) + sum(step for step in steps if step > 0)
        near = (range(max(least, at - slack), min(most, at + slack) + 1) for at in tested)
        return values.union(*near, (min(most, far), max(least, -far)))
