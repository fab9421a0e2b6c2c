"""In a playout, Nurgle plays much as its `normal` level does, and nobody wanders."""

import numpy as np

from ..grid import Indexes
from .batch import CLEAR, Batch
from .luck import D6, Roll
from .ship import OUT_OF_REACH

# At most this many models hunt in a round.
_MOST_AWAKE = 6


def nurgle_phase(batch: Batch, rows: Indexes) -> None:
    """Each model that hears a raider hunts the nearest, and the nearest hunters go first."""
    scene, ship, count = batch.scene, batch.ship, batch.scene.raiders
    at = batch.at.take(rows, 1)
    pairs = ship.pair(at[None, count:], at[:count, None])
    heard = ship.lines.take(pairs) <= (batch.sound[:count].take(rows, 1) * scene.rules.earshot)[:, None]
    walks = np.where(heard, ship.walks.take(pairs), np.float32(OUT_OF_REACH))
    targets, nearest = walks.argmin(0), walks.min(0)
    models, columns = np.nonzero(nearest == OUT_OF_REACH)
    _walk_back(batch, models + count, rows[columns])
    for _ in range(_MOST_AWAKE):
        columns = np.flatnonzero(nearest.min(0) < OUT_OF_REACH)
        if not len(columns):
            break
        models = nearest[:, columns].argmin(0)
        nearest[models, columns] = OUT_OF_REACH
        prey, where = targets[models, columns], rows[columns]
        alive = batch.wounds[prey, where] > 0
        _hunt(batch, models[alive] + count, prey[alive], where[alive])


def _walk_back(batch: Batch, models: Indexes, rows: Indexes) -> None:
    """No way leads to or from nowhere, so the dead and those without a post stay where they are."""
    here, posts = batch.at[models, rows], batch.scene.post.take(models)
    batch.at[models, rows] = batch.ship.towards(
        here, posts, batch.scene.walk.take(models), batch.closed[rows]
    )


def _hunt(batch: Batch, models: Indexes, prey: Indexes, rows: Indexes) -> None:
    """Close in and attack, or advance if that would bring no attack."""
    scene, ship = batch.scene, batch.ship
    here, there, others = batch.at[models, rows], batch.at[prey, rows], batch.others(models, rows)
    limit, walk, closed = (
        batch.room(here, there, others, True)[0],
        scene.walk.take(models),
        batch.closed[rows],
    )
    batch.move(models, rows, ship.towards(here, there, np.minimum(walk, limit), closed))
    reach = np.maximum(scene.range.take(models), scene.rules.charge_range)
    attacks = batch.picks_out(models, prey, rows, reach)
    inches = np.minimum(walk + D6.take(batch.roll(Roll.ADVANCE, models, rows)), limit)
    batch.move(models[~attacks], rows[~attacks], ship.towards(here, there, inches, closed)[~attacks])
    moved = batch.at[models, rows] != here
    batch.provoke(models[moved], rows[moved])
    attacks &= batch.wounds[models, rows] > 0
    masked = ship.walk(there, others[scene.raiders :]).min(0) < CLEAR
    batch.attack(models[attacks], prey[attacks], rows[attacks], ~masked[attacks])
