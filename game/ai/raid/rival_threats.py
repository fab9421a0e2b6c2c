"""This module estimates what rivals would do to a raider, given the order of the cards.

A rival moves before it must hear its victim, so going quiet does not hide a raider from it as from Nurgle.
"""

from functools import cache
from math import dist

from ...board.geometry import Square
from ...raid.model import Model
from ...raid.systems.charges import charge_chance
from ...raid.view import RaidView
from .distance_maps import FAR, DistanceMap, DistanceMaps
from .estimates import NO_DAMAGE, DamageEstimate, both, brawl, gunfire, melee

# A rival attacks with probability `_SPITE`, plus `_GREED` for each archeotech that it expects from it.
_SPITE, _GREED, _MOST_EAGER = 0.08, 0.5, 0.9
# Each archeotech that it holds makes it this much more careful.
_CAUTION = 0.25
# Wounds that do not kill count for this share of their part in a kill, since the fight goes on.
_WOUND_COST = 0.35
# With no line of sight from the end of its shortest walk, it finds another with this probability.
_FINDS_A_LINE = 0.3
# A rival that is in a fight with somebody else, or about to leave, attacks this much less often.
_BUSY = 0.25
# A rival threatens nobody who is this many inches beyond its move.
REACH = 12


def eagerness(rival_haul: float, kill: float, haul: float) -> float:
    """Return the probability that a rival attacks a raider with that haul, whom it would kill that often."""
    return min(_MOST_EAGER, _SPITE + _GREED * kill * (1 + haul) / (1 + _CAUTION * rival_haul))


def loss(damage: DamageEstimate, victim: Model) -> float:
    """Return the share of its value that the damage costs the victim."""
    return damage.kill + _WOUND_COST * max(0, damage.wounds / victim.wounds - damage.kill)


def assault(attacker: Model, victim: Model, gap: float) -> DamageEstimate:
    """Estimate a shot and a charge from that many inches."""
    charge = melee(attacker, victim).times(charge_chance(attacker, max(1, gap - 1)))
    return both(gunfire(attacker, victim, max(2, gap)), charge, victim)


class RivalThreats:
    def __init__(self, view: RaidView, me: Model, maps: DistanceMaps) -> None:
        self._view, self._me, self._maps = view, me, maps
        order = [model for model, _ in view.cards]
        self._rivals = [rival for rival in view.raiders if rival.id != me.id]
        later = order[order.index(me.id) :] if view.active_turn else []
        self.to_move = {rival.id for rival in self._rivals if rival.id in later}
        # Those who have moved hold the higher cards, so they search first.
        self.searchers = [rival for rival in self._rivals if rival.id not in self.to_move]
        self._walks, self._attack = cache(self._walks_of), cache(self._attack_on)

    def survival(self, square: Square, level: int, slain: int, haul: float, leaving: bool) -> float:
        """Return the share of its value that the raider keeps until its next turn, or until it is out.

        It has killed `slain`, and will hold `haul` once it has searched.
        """
        kept, me = 1.0, self._me
        for rival in self._rivals:
            if rival.id == slain:
                continue
            moves = rival.id in self.to_move
            if moves:
                # It sees what the raider is about to find, and may want that too.
                damage, odds = self._threat(rival, square, level, (me.archeotech + haul) / 2, 0)
                kept *= 1 - odds * loss(damage, me)
            if not leaving:
                damage, odds = self._threat(rival, square, level, haul, moves * rival.profile.move // 2)
                gone = rival.archeotech and not moves and rival.square in self._view.extraction_squares
                # It draws the higher card half the time.
                kept *= 1 - odds * loss(damage, me) * (_BUSY if gone else 1) / 2
        return kept

    def interruption(self, square: Square, level: int, slain: int, haul: float) -> float:
        """Return the probability that a rival engages the raider before it can search."""
        free = 1.0
        for rival in self._rivals:
            if rival.id in self.to_move and rival.id != slain:
                gap = self._walks(rival.id).get(square, FAR) - rival.profile.move
                odds = self._threat(rival, square, level, haul, 0)[1]
                free *= 1 - odds * charge_chance(rival, max(1, gap - 1)) / 2
        return 1 - free

    def _threat(
        self, rival: Model, square: Square, level: int, haul: float, head_start: int
    ) -> tuple[DamageEstimate, float]:
        """Return the rival's attack on that square, and its probability."""
        damage, odds, inches = self._attack(rival.id, square, head_start)
        if not odds or inches > self._view.earshot(level):
            return NO_DAMAGE, 0
        if dist(square, rival.square) <= self._view.rules.diagonal:
            return damage, max(odds / 2, odds * eagerness(rival.archeotech, damage.kill, haul + 1))
        return damage, odds * eagerness(rival.archeotech, damage.kill, haul)

    def _attack_on(self, model: int, square: Square, head_start: int) -> tuple[DamageEstimate, float, float]:
        """Return the attack, the probability that it can be made, and the range that it is made from."""
        view, me = self._view, self._me
        rival, walks = view.models[model], self._walks(model)
        if dist(square, rival.square) <= view.rules.diagonal:
            return brawl(rival, me), 1, 0
        move = rival.profile.move + head_start
        if (gap := walks.get(square, FAR) - move) > REACH:
            return NO_DAMAGE, 0, 0
        start = next((at for at in self._maps.descend(walks, square) if walks[at] <= move), rival.square)
        line = 1 if gap <= 2 or view.board.sight.clear(start, square, view.closed) else _FINDS_A_LINE
        busy = any(foe.id != me.id for foe in view.engaged(model))
        return assault(rival, me, gap), line * (_BUSY if busy else 1), dist(start, square)

    def _walks_of(self, model: int) -> DistanceMap:
        view, rival = self._view, self._view.models[model]
        doors = dict.fromkeys(view.openable, view.rules.door)
        return self._maps.search([rival.square], 1.5 * rival.profile.move + REACH, doors)
