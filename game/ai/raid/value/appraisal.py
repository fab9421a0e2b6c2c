"""An appraisal estimates the haul after each ending and for each goal, and describes both to the network."""

from collections.abc import Sequence

import numpy as np

from ....raid.components import Phase
from ....raid.model import Model
from ....raid.systems.loot import move_this_round
from ....raid.view import RaidView
from ..answers import rounds_left
from ..exit_odds import ExitOdds
from ..forbidden import Forbidden
from ..grid import Array, grid_of
from ..network import Description, Estimate, capped
from ..prey import body_worth, garrison_of
from ..scoring import move_bars_search
from .endings import Ending, Endings
from .enemies import Enemies
from .inputs import about_enemies, about_goals, about_me
from .loot import TAKEN_FIRST, Loot
from .routes import Router
from .stops import stops_of

# Getting out alive is itself worth this much archeotech.
LIFE = 0.2
# This is the probability that loot is fetched later, if it cannot be searched in this round.
_FETCHED = 0.3
# Losing all its wounds but living would cost a raider this share of what dying does.
_WOUND_COST = 0.25
# Each sound level costs this share of the value.
_SOUND_COST = 0.02
# For each round that is left, chance brings `_LUCK` to a raider who is aboard, and `PRISONER` to a prisoner.
_LUCK, PRISONER = 0.06, 0.16
# A raider who lives through this round dies in a later one with this probability.
_DIES_LATER = 0.3
_LEAST = 0.01


class Appraisal:
    def __init__(self, view: RaidView, me: Model, forbidden: Forbidden) -> None:
        self._view, self._me, self._grid = view, me, grid_of(view)
        self.enemies, self.loot = Enemies(view, me), Loot(view, me, forbidden)
        self._odds = odds = ExitOdds(view, me)
        stops = stops_of(view, me, self.loot, self.enemies, odds, forbidden)
        self._router = Router(view, me, self.loot, self.enemies, odds, stops)
        self._about_me = about_me(view, me, self.enemies)
        # At the end of a round, the question is what staying aboard is worth.
        self._leaving = np.zeros(len(self._grid.squares))
        self._leaving[self._grid.numbers(view.extraction_squares)] = view.phase is not Phase.END
        models = self.enemies.models
        self._bodies = np.array([*[self._body(foe) for foe in models], 0])
        self._bonuses = np.array([*[self._bonus(foe) for foe in models], 0])

    def describe(self, listed: Sequence[Ending]) -> Description:
        view, me, enemies = self._view, self._me, self.enemies
        endings = Endings(self._grid, enemies.models, listed)
        threats, things = enemies.threats(endings), self.loot.found(endings)
        free = (1 - threats.caught) / (1 + 0.15 * threats.interrupted)
        near = ((threats.walk <= view.rules.loot_range) & ~endings.alive).any(0) & (endings.search > 0)
        body, searched = self._bodies[endings.foe] * endings.slain, things.sum(0)
        found = (searched + body * near) * (free + (1 - free) * _FETCHED) + body * ~near * _FETCHED
        held = me.archeotech + self._bonuses[endings.foe] * endings.slain
        leaving = self._leaving[endings.squares]
        routes = self._router.routes(endings, threats, held + found + LIFE, things, leaving)
        now, later = enemies.robbed(threats, held + found)
        aboard = np.ones_like(routes.out)
        aboard[0] -= leaving
        lives = (1 - threats.death) * (1 - now) * (1 - later * aboard)
        fit = 1 - aboard * (_WOUND_COST * capped(threats.harm, 1) + _SOUND_COST * (endings.level - 1))
        spare = min(8, max(0, rounds_left(view) - 2))
        estimate = Estimate(
            lives * fit * routes.out,
            held + found + LIFE,
            routes.gain + _LUCK * spare * aboard,
            PRISONER * spare * (1 - lives * (1 - _DIES_LATER * aboard)) + _LEAST,
        )
        prospects = routes.gain * routes.out
        inputs: dict[str, Array | float] = {
            "held": capped(held + found, 10),
            "some_held": capped(held + found, 3),
            "empty_handed": np.maximum(1 - held - found, 0),
            "found": capped(found, 6),
            "found_share": found / (held + found + 1),
            "unsure_share": (1 - free) * (searched + body) / (held + searched + body + 1),
            "unsearched_body": capped(body * ~near, 4),
            "robbed_now": now,
            "robbed_later": later,
            "escape": routes.escape[0],
            "escape_later": self._odds.chance(endings.squares, np.full(len(listed), 2.0)),
            "exit_rounds": capped(routes.arrival[0], 4),
            "exit_blocked": capped(routes.blocked[0], 2),
            "best_gain": capped(prospects.max(0), 4),
            "all_gains": capped((routes.first_gain * routes.out).sum(0), 8),
            "loot_aboard": min(1, float(self.loot.worth.sum()) / 20),
        }
        inputs |= self._about_me | about_enemies(view, me, enemies, endings, threats)
        return Description(
            estimate, inputs, about_goals(self._router, routes, estimate, aboard, endings.level)
        )

    def _bonus(self, foe: Model) -> int:
        garrison, bonus = garrison_of(self._view, foe)
        return bonus if len(garrison) == 1 else 0

    def _body(self, foe: Model) -> float:
        """Return the body's worth, which is little if a rival with a higher card is ready to search it."""
        view = self._view
        for rival in map(view.models.__getitem__, self.loot.claims):
            if rival.id != foe.id and view.within_walk(rival.square, foe.square, view.rules.loot_range):
                move = move_this_round(view, rival)
                fighting = any(other.id != foe.id for other in view.engaged(rival.id))
                if not fighting and not move_bars_search(view, rival, move.gait, move.jump):
                    return body_worth(view, foe) * TAKEN_FIRST
        return body_worth(view, foe)
