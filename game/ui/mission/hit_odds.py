"""Works out the exact chance that a run of shots takes all of a stealer's wounds."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import product

from ...mission import combat_rules
from ...mission.odds import kill_chance, throws, unsaved_chance
from ...mission.setup import Weapon
from ...mission.systems.overwatch import jams


def volley_kills(gun: Weapon, shots: int, misses: int, free: bool, wounds: int, save: int | None) -> float:
    """Return the chance that the shots kill, after `misses` paid misses. With `free`, the first is free."""
    # A state is the wounds left and the run of paid misses, which any hit ends.
    states, through = {(wounds, misses): 1.0}, unsaved_chance(save)
    for number in range(shots):
        following: dict[tuple[int, int], float] = defaultdict(float)
        for (left, run), chance in states.items():
            hit = kill_chance(gun.dice, combat_rules.kill_score(gun, run))
            following[left, run + (number > 0 or not free)] += chance * (1 - hit)
            following[left, 0] += chance * hit * (1 - through)
            following[left - 1, 0] += chance * hit * through
        states = {state: chance for state, chance in following.items() if state[0]}
    return 1 - sum(states.values())


@cache
def _overwatch_shot(gun: Weapon) -> dict[tuple[bool, bool], float]:
    """Return the chance of each pair of whether the shot hits and whether it jams."""
    found: dict[tuple[bool, bool], float] = defaultdict(float)
    for dice, chance in throws(gun.dice):
        found[max(dice) >= gun.kill, jams(gun, dice)] += chance
    return found


def overwatch_kills(
    watchers: Iterable[tuple[Weapon, Sequence[int | None]]], wounds: int, rockets: Iterable[float] = ()
) -> float:
    """Return the chance that overwatch kills.

    Each gun comes with the stealer's save against each shot. `rockets` has each rocket's chance to hit.
    """
    alive = {wounds: 1.0}
    for hit in rockets:
        alive = {
            left: alive.get(left, 0) * (1 - hit) + alive.get(left + 1, 0) * hit
            for left in range(1, wounds + 1)
        }
    for gun, saves in watchers:
        jammed: dict[int, float] = defaultdict(float)
        for save in saves:
            firing: dict[int, float] = defaultdict(float)
            for (left, chance), ((hits, jam), odds) in product(alive.items(), _overwatch_shot(gun).items()):
                harm, into = hits * unsaved_chance(save), jammed if jam else firing
                into[left] += chance * odds * (1 - harm)
                if left > 1:
                    into[left - 1] += chance * odds * harm
            alive = firing
        alive = {left: alive.get(left, 0) + jammed[left] for left in {*alive, *jammed}}
    return 1 - sum(alive.values())
