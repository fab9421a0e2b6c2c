"""An appraisal estimates the haul after each ending and for each goal, and describes both to the network."""

from collections.abc import Sequence

import numpy as np

from ....raid.components import Phase
from ....raid.model import Model
from ....raid.systems.loot import move_this_round
from ....raid.view import RaidView
from ..answers import rounds_left
from ..distance_maps import FAR
from ..forbidden import Forbidden
from ..grid import Array, grid_of
from ..network import Description, capped
from ..prey import body_worth, garrison_of
from ..scoring import move_bars_search
from .endings import Ending, Endings
from .enemies import Enemies, Threats
from .loot import TAKEN_FIRST, Loot
from .routes import Router, Routes
from .stops import Kind, stops_of

# Getting out alive is itself worth this much archeotech.
LIFE = 0.2
# This is the probability that loot is fetched later, if it cannot be searched in this round.
_FETCHED = 0.3
# Losing all its wounds but living would cost a raider this share of what dying does.
_WOUND_COST = 0.25
# Each sound level costs this share of the value.
_SOUND_COST = 0.02
# For each round that is left, chance brings this much to a seat that is aboard, even as a prisoner.
_WINDFALL = 0.06
_LEAST = 0.02


class Appraisal:
    def __init__(self, view: RaidView, me: Model, forbidden: Forbidden) -> None:
        self._view, self._me, self._grid = view, me, grid_of(view)
        self.enemies, self.loot = Enemies(view, me), Loot(view, me, forbidden)
        self._router = Router(
            view, me, self.loot, self.enemies, stops_of(view, me, self.loot, self.enemies, forbidden)
        )
        # At the end of a round, the question is what staying aboard is worth.
        self._staying = view.phase is Phase.END
        self._leaving = np.zeros(len(self._grid.squares))
        self._leaving[self._grid.numbers(view.extraction_squares)] = not self._staying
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
        aboard = np.ones_like(routes.value)
        aboard[0] -= leaving
        lives = (1 - threats.death) * (1 - now) * (1 - later * aboard)
        fit = 1 - aboard * (_WOUND_COST * capped(threats.harm, 1) + _SOUND_COST * (endings.level - 1))
        spare = min(8, max(0, rounds_left(view) - 2))
        estimates = lives * fit * (routes.value + _WINDFALL * spare * aboard) + _LEAST
        estimates += (1 - lives) * _WINDFALL * spare
        features: dict[str, Array | float] = {
            "held": capped(held, 8),
            "found": capped(found, 6),
            "found_share": found / (held + found + 1),
            "unsure_share": (1 - free) * (searched + body) / (held + searched + body + 1),
            "unsearched_body": capped(body * ~near, 4),
            "empty_handed": np.maximum(1 - held - found, 0),
            "robbed_now": now,
            "robbed_later": later,
            "escape": routes.escape[0],
            "exit_rounds": capped(routes.arrival[0], 4),
            "best_gain": capped((routes.gain * routes.escape * routes.safety).max(0), 4),
            "all_gains": capped((routes.gain * routes.escape * routes.safety).sum(0), 8),
        }
        features |= self._about_me() | self._about_enemies(endings, threats)
        return Description(estimates, features, self._about_goals(routes, estimates, aboard, endings.level))

    def _about_me(self) -> dict[str, float]:
        view, me, enemies = self._view, self._me, self.enemies
        count, rivals = max(1, len(enemies.models)), max(1, enemies.rival.sum())
        return {
            "staying": self._staying,
            "rounds_left": min(1, rounds_left(view) / 8),
            "last_rounds": 1 / rounds_left(view),
            "wounds": me.wounds / 6,
            "move": min(me.profile.move, 8) - 6,
            "jump_pack": me.profile.jump_pack,
            "prisoner": bool(me.raider and not me.raider.geared),
            "deadliness": float((1 / enemies.rounds).sum()) / count,
            "frailty": float(enemies.assault.sum()) / count / me.wounds,
            "rivals": min(1, float(enemies.rival.sum()) / 5),
            "rivals_to_move": float(enemies.to_move.sum() / rivals),
            "loot_aboard": min(1, float(self.loot.worth.sum()) / 20),
        }

    def _about_enemies(self, endings: Endings, threats: Threats) -> dict[str, Array]:
        enemies, hunting = self.enemies, threats.hunting
        close = np.maximum(1 - threats.walk / 20, 0) * endings.alive
        rivals, rounds = close * enemies.rival, 1 + (enemies.rounds - 1) * endings.health
        return {
            "level": (endings.level - 1) / 5,
            "quiet": 1.0 * (endings.level == 1),
            "loud": 1.0 * (endings.level > 3),
            "narrow": self._grid.narrow[endings.squares],
            "caught": threats.caught,
            "harm": capped(threats.harm, 1),
            "death": threats.death,
            "hunters": capped(hunting.sum(0), 5),
            "near_hunters": capped((hunting * close).sum(0), 3),
            "hunter_rounds": capped((hunting * close * rounds).sum(0), 8),
            "hunter_harm": capped((hunting * close * enemies.assault).sum(0) / self._me.wounds, 1),
            "near_nurgle": capped((close * enemies.nurgle).sum(0), 3),
            "beside_nurgle": capped((threats.beside * enemies.nurgle).sum(0), 2),
            "beside_rival": capped((threats.beside * enemies.rival).sum(0), 1),
            "beside_rounds": capped((threats.beside * rounds).sum(0), 5),
            "beside_harm": capped((threats.beside * enemies.blow).sum(0) / self._me.wounds, 1),
            "near_prey": capped((rivals * rivals / rounds).sum(0), 1),
            "interrupted": capped(threats.interrupted, 2),
            "near_rivals": capped(rivals.sum(0), 2),
            "near_killers": capped((rivals * enemies.assault_kill).sum(0), 1),
            "near_hauls": capped((rivals * enemies.haul / rounds).sum(0), 4),
            "exposed": capped(threats.exposed[1].sum(0), 1),
        }

    def _about_goals(self, routes: Routes, estimates: Array, aboard: Array, level: Array) -> dict[str, Array]:
        kinds = np.concatenate([[[-1]], self._router.kind])
        return {
            "leave": 1.0 * (kinds < 0),
            "leave_now": 1 - aboard,
            **{kind.name.lower(): 1.0 * (kinds == kind) for kind in Kind},
            "estimate": estimates / (2 + estimates),
            "inches": capped(routes.inches, FAR / 2),
            "arrival": capped(routes.arrival, 4),
            "next_turn": np.maximum(1 - np.abs(routes.arrival - 1), 0),
            "blocked": capped(routes.blocked, 2),
            "noise_for_vault": (kinds == Kind.VAULT) * (level - 1) / 5,
            "best_estimate": estimates / estimates.max(0),
            "ambush": capped(routes.ambush, 1),
            "killers": capped(self._router.killers, 1),
            "crowd": capped(self._router.crowd, 8),
            "gain": capped(routes.gain, 5),
            "gain_share": np.minimum(routes.gain * routes.escape * routes.safety / (routes.value + 0.1), 1),
            "later_share": routes.later_gain / (routes.value + 0.1),
            "uncontested": routes.share,
            "fight": capped(routes.fight, 4),
            "safety": routes.safety,
            "watched": capped(routes.watch, 1),
            "escape_after": routes.escape,
        }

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
