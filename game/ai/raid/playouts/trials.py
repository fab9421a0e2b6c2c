"""This module plays a raider's plans out, each from the endings that it may have."""

from collections.abc import Sequence

import numpy as np

from ....raid.commands import Accept, Declare, Move
from ....raid.components import Phase
from ..grid import Array, Indexes
from ..value.turns import Plan
from .batch import Batch
from .luck import RANKS, Roll
from .policy import Policy
from .preferences import Preference, Preferences
from .rounds import Rounds
from .scene import Scene


def mean_hauls(scene: Scene, plans: Sequence[Plan], policy: Policy, samples: int, rounds_ahead: int) -> Array:
    """Return what each of the scene's raiders can expect, from each plan and with each preference."""
    view, batch = scene.view, Batch(scene, len(plans) * len(Preference), samples)
    if view.phase is Phase.END:
        leaves = np.array([isinstance(plan.command, Accept) for plan in plans])
        batch.extract(0, np.flatnonzero(leaves.repeat(batch.size // len(plans))))
    else:
        _carry_out(batch, plans)
    preferences = Preferences(batch)
    rounds = Rounds(
        batch, lambda options, inputs: policy.choose(options, inputs, preferences.bonuses(options))
    )
    rounds.play(scene.cards.index(0) + 1, rounds_ahead)
    hauls = rounds.hauls()
    if rounds.aboard().any():
        options, inputs = rounds.options_of_all()
        hauls[options.raiders, options.rows] = policy.value(options, inputs)
    # Whole numbers add up alike in any order.
    hundredths = np.rint(100 * hauls).reshape(scene.raiders, len(plans), len(Preference), samples)
    means: Array = hundredths.sum(3) / (100 * samples)
    means[0] *= [[plan.kept] for plan in plans]
    return means


def _outcomes(batch: Batch, plans: Sequence[Plan]) -> Indexes:
    """Return the outcome of each playout, as an index into those of all the plans."""
    ranks = batch.roll(Roll.OUTCOME, 0, np.arange(batch.size // len(plans)))
    picks, first = [], 0
    for plan in plans:
        bounds = np.cumsum([odds for odds, _ in plan.outcomes])
        picks.append(first + np.searchsorted(bounds, (ranks + 0.5) / RANKS * bounds[-1]))
        first += len(bounds)
    return np.concatenate(picks)


def _carry_out(batch: Batch, plans: Sequence[Plan]) -> None:
    """Bring about each playout's ending. A rival may react where the move ends, before any attack."""
    scene, number = batch.scene, batch.ship.grid.number
    listed = []
    for plan in plans:
        for _, ending in plan.outcomes:
            via = ending.square if isinstance(plan.command, Declare) else scene.models[0].square
            via = plan.command.to if isinstance(plan.command, Move) else via
            foe, percent_left = scene.index.get(ending.foe, 0), round(100 * ending.left)
            listed.append(
                (number[via], number[ending.square], ending.level, ending.search, foe, percent_left)
            )
    via, squares, levels, searches, foes, left = np.array(listed)[_outcomes(batch, plans)].T
    rows, me = np.arange(batch.size), np.zeros(batch.size, np.intp)
    moved = via != batch.at[0]
    batch.move(me, rows, via)
    batch.provoke(me[moved], rows[moved])
    rows = rows[batch.wounds[0] > 0]
    batch.move(me[rows], rows, squares[rows])
    batch.sound[0], batch.search[0] = levels, searches
    rows = rows[(foes[rows] > 0) & (batch.wounds[foes[rows], rows] > 0)]
    foes, left = foes[rows], left[rows]
    # An ending's kill is final, and the wounds that it leaves are rounded up or down by a roll.
    batch.revival[foes, rows] *= left > 0
    wounds = batch.wounds[foes, rows]
    kept = (wounds * left + 100 * batch.roll(Roll.REACTION, 0, rows) // RANKS) // 100
    batch.hurt(foes, rows, wounds - np.maximum(kept, left > 0), me[rows])
