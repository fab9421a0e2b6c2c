"""This module estimates what the stealers' coming phase does to the whole squad, with no dice.

The stealers come one after another. Each spreads its chance over the victims in its reach, and leaves them
less likely to be alive, or on overwatch, for the next (a mean-field estimate).
"""

from msgspec import Struct
from msgspec.structs import replace

from ....board.geometry import Square
from ....mission.setup import WeaponKind
from .. import kill_odds, model_values
from ..distance_maps import Approach
from ..indexed_view import IndexedView
from .blasts import spare_shots
from .threats import Threat, attack_path

# A stealer goes this many AP farther for a victim that is worth one model more.
_DETOUR = 0.6
# This share of the stealers that reach a square stay there, in the way of the rest.
_STAYS = 0.3
# A stealer with less of a chance than this waits for a better one.
_LEAST_CHANCE = 0.08
# Each victim has its square, and the way there.
_Ways = list[tuple[Square, Approach]]


class Losses(Struct, frozen=True):
    """Each squad model, duct and loose probe has its chance to last. `kills` stealers die on the way."""

    alive: dict[Square, float]
    kills: float


class _Watcher(Struct, gc=False):
    square: Square
    lane: frozenset[Square]
    deadly: tuple[float, ...]
    jams_per_kill: float
    # This is the chance that it is still on overwatch.
    ready: float = 1


def expected_losses(indexed: IndexedView, swarm: list[Threat]) -> Losses:
    worth = {at: value for at, value in model_values.fixture_values(indexed).items() if value}
    values = model_values.values(indexed)
    worth |= {at: values[model.id] for at, model in indexed.troopers.items()}
    attackers: list[tuple[Threat, int, _Ways]] = []
    for threat in swarm:
        most = indexed.rules.gaits[threat.kind.gait].ap - threat.delay
        for count, ap in (threat.head_start, most + 1), (threat.count - threat.head_start, most):
            ways = [(at, way) for at in worth if (way := threat.approaches.get(at)) and way.ap < ap]
            if count and ways:
                ways.sort(key=lambda each: each[1].ap - _DETOUR * worth[each[0]])
                attackers.append((replace(threat, count=count), ap, ways))
    phase = _Phase(indexed, dict.fromkeys(worth, 1.0), _watchers(indexed) if attackers else [])
    # Those with the most AP to spare come first.
    attackers.sort(key=lambda each: min(way.ap for _, way in each[2]) - each[1])
    for threat, most, ways in attackers:
        left = threat.count
        while left > 0:
            phase.attack(threat, min(1, left), most, ways)
            left -= 1
    return Losses(phase.alive, phase.kills)


def _watchers(indexed: IndexedView) -> list[_Watcher]:
    found, reach = [], indexed.rules.overwatch_range
    for at, model in indexed.troopers.items():
        if model.overwatch and model.facing and (gun := indexed.watch_weapon(model)):
            lane = indexed.distances.lane(at, model.facing, reach, indexed.lasting_blockers(model))
            lane = indexed.watched(model, at, gun, lane)
            found.append(_Watcher(at, lane, kill_odds.overwatch_chances(gun), kill_odds.jams_per_kill(gun)))
    return found


class _Phase:
    def __init__(self, indexed: IndexedView, alive: dict[Square, float], watchers: list[_Watcher]) -> None:
        self._indexed, self.alive, self._watchers = indexed, alive, watchers
        self.kills, self._cp = 0.0, float(indexed.view.cp or 0)
        # This is the chance that a square beside a victim has no stealer left standing on it.
        self._free: dict[Square, float] = {}

    def attack(self, threat: Threat, share: float, ap: int, ways: _Ways) -> None:
        alive = self.alive
        for victim, way in ways:
            path = attack_path(threat, way, victim)
            comes = share * alive[victim]
            for at in path:
                comes *= (1 - alive.get(at, 0)) * self._free.get(at, 1)
            if comes < _LEAST_CHANCE:
                continue
            shots = [
                (watcher, watcher.deadly[int(len(watcher.lane.intersection(path)) / threat.toughness)])
                for watcher in self._watchers
            ]
            arrives = comes
            for watcher, deadly in shots:
                shot_down = arrives * watcher.ready * deadly
                watcher.ready -= min(watcher.ready, shot_down * watcher.jams_per_kill)
                arrives -= shot_down
            arrives *= 1 - self._interrupt(threat, victim, path, arrives)
            kills, dies = self._assaults(threat, victim, way)[ap - way.ap]
            for watcher in self._watchers:
                if watcher.square == victim:
                    watcher.ready *= 1 - arrives / alive[victim]
            alive[victim] -= arrives * kills
            self.kills += comes - arrives * (1 - dies)
            for at in path[-1:]:
                self._free[at] = self._free.get(at, 1) * (1 - _STAYS * arrives)
            share -= comes

    def _interrupt(self, threat: Threat, victim: Square, path: tuple[Square, ...], share: float) -> float:
        """Spend CP on the victim's own defence, and return the chance that this stops the stealer."""
        indexed, model = self._indexed, self._indexed.troopers.get(victim)
        if self._cp <= 0 or not (model and model.facing and path):
            return 0
        section_of, gun = indexed.board.section_of, None if model.jammed else model.gun
        lane = indexed.distances.arc(victim, model.facing, indexed.rules.overwatch_range).intersection(path)
        for weapon, shots in indexed.loaded(model, WeaponKind.TEMPLATE):
            aims = [at for at in lane if section_of[at] != section_of[victim]]
            price = indexed.fire_cost(weapon)
            if aims and self._cp >= price and spare_shots(indexed, shots) > 0 and not threat.kind.fireproof:
                self._cp -= price * share
                for at in aims:
                    self._free[at] = self._free.get(at, 1) * (1 - share)
                return kill_odds.shot(weapon)
        if not (gun and lane):
            return 0
        # A model on overwatch would lose it by firing, so it waits for the last step.
        tries = min(self._cp / indexed.fire_cost(gun), 1 if model.overwatch else len(lane))
        stopped = 1 - 1 / (1 + tries * kill_odds.shot(gun) * (1 + tries / 4))
        self._cp -= share * indexed.fire_cost(gun) * stopped / kill_odds.shot(gun)
        return stopped

    def _assaults(self, threat: Threat, victim: Square, way: Approach) -> kill_odds.Rounds:
        if model := self._indexed.troopers.get(victim):
            return kill_odds.assault_chances(threat.kind, model.profile, way.side is model.facing)
        return kill_odds.duct_chances(self._indexed.rules, threat.kind)
