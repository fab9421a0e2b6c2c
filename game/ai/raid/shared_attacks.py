"""The AI shares a weapon's attacks among its engaged enemies where that is worth more."""

from collections.abc import Callable
from operator import itemgetter

from msgspec.structs import replace

from ...raid.commands import Aim, Fight
from ...raid.systems.fights import shareable
from ...raid.view import RaidView

# Sharing must gain this many kills.
_LEAST_GAIN = 0.02


def shared_out(view: RaidView, fight: Fight, foes: list[int], value: Callable[[Fight], float]) -> Fight:
    """Return the fight with its first weapon best shared among `foes`. `value` rates a fight with one foe."""
    weapon, others = fight.aims[0].weapon, fight.aims[1:]
    me = view.models[fight.model]
    count = shareable(me, weapon, fight.boost)
    if len(foes) < 2 or count < 2:
        return fight
    # This is a knapsack: `best[n]` is the most that n attacks are worth on the enemies so far.
    best: list[tuple[float, tuple[Aim, ...]]] = [(0, ())] * (count + 1)
    for foe in foes:
        shares = [(Aim(weapon, foe, share),) * bool(share) for share in range(count + 1)]
        extra = tuple(aim for aim in others if aim.target == foe)
        worths = [value(replace(fight, aims=aims + extra)) if aims or extra else 0.0 for aims in shares]
        best = [
            max(
                [(best[n - k][0] + worths[k], best[n - k][1] + shares[k]) for k in range(n + 1)],
                key=itemgetter(0),
            )
            for n in range(count + 1)
        ]
    worth, aims = best[count]
    return (
        replace(fight, aims=aims + others) if len(aims) > 1 and worth > value(fight) + _LEAST_GAIN else fight
    )
