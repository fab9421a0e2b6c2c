"""These are the network's inputs. Each lies roughly between 0 and 1."""

import numpy as np

from ....raid.components import Phase
from ....raid.model import Model
from ....raid.view import RaidView
from ..answers import rounds_left
from ..distance_maps import FAR
from ..grid import Array, grid_of
from ..network import Estimate, capped
from .endings import Endings
from .enemies import Enemies, Threats
from .routes import Router, Routes
from .stops import Kind


def about_me(view: RaidView, me: Model, enemies: Enemies) -> dict[str, float]:
    count, rivals, left = max(1, len(enemies.models)), max(1, enemies.rival.sum()), rounds_left(view)
    return {
        "staying": view.phase is Phase.END,
        "rounds_left": min(1, left / 8),
        "last_rounds": 1 / left,
        "two_rounds_left": left == 2,
        "wounds": me.wounds / 6,
        "last_wounds": 1 / me.wounds,
        "move": min(me.profile.move, 8) - 6,
        "jump_pack": me.profile.jump_pack,
        "reacts": me.profile.traits.reaction_shot_range > 0,
        "prisoner": bool(me.raider and not me.raider.geared),
        "deadliness": float((1 / enemies.rounds).sum()) / count,
        "frailty": float(enemies.assault.sum()) / count / me.wounds,
        "rivals": min(1, float(enemies.rival.sum()) / 5),
        "rivals_to_move": float(enemies.to_move.sum() / rivals),
        "nurgle": min(1, float(enemies.nurgle.sum()) / 8),
    }


def about_enemies(
    view: RaidView, me: Model, enemies: Enemies, endings: Endings, threats: Threats
) -> dict[str, Array]:
    hunting, catching = threats.hunting, threats.catching
    close = np.maximum(1 - threats.walk / 20, 0) * endings.alive
    rivals, rounds = close * enemies.rival, 1 + (enemies.rounds - 1) * endings.health
    nurgle, levels = close * enemies.nurgle, threats.line / view.rules.earshot - endings.level
    striking = enemies.rival * endings.alive * np.minimum(np.maximum(3 - threats.walk / 6, 0), 1)
    return {
        "level": (endings.level - 1) / 5,
        "quiet": 1.0 * (endings.level == 1),
        "loud": 1.0 * (endings.level > 3),
        "narrow": grid_of(view).narrow[endings.squares],
        "caught": threats.caught,
        "caught_rounds": capped((catching * rounds).sum(0), 5),
        "caught_blows": capped((catching * (rounds - 1) * enemies.blow).sum(0) / me.wounds, 1),
        "caught_prize": capped((catching * enemies.prize / rounds).sum(0), 4),
        "harm": capped(threats.harm, 1),
        "death": threats.death,
        "hunters": capped(hunting.sum(0), 5),
        "near_hunters": capped((hunting * close).sum(0), 3),
        "hunter_rounds": capped((hunting * close * rounds).sum(0), 8),
        "hunter_harm": capped((hunting * close * enemies.assault).sum(0) / me.wounds, 1),
        "hunters_if_louder": capped((nurgle * (levels <= 1)).sum(0), 3),
        "hunters_if_quieter": capped((nurgle * (levels <= -1)).sum(0), 3),
        "near_nurgle": capped(nurgle.sum(0), 3),
        "near_lured": capped((nurgle * (enemies.lure < FAR)).sum(0), 3),
        "near_nurgle_harm": capped((nurgle * close * enemies.assault).sum(0) / me.wounds, 1),
        "beside_nurgle": capped((threats.beside * enemies.nurgle).sum(0), 2),
        "beside_rival": capped((threats.beside * enemies.rival).sum(0), 1),
        "beside_rounds": capped((threats.beside * rounds).sum(0), 5),
        "beside_harm": capped((threats.beside * enemies.blow).sum(0) / me.wounds, 1),
        "near_prey": capped((striking * enemies.my_kill).sum(0), 1),
        "near_hauls": capped((striking * enemies.haul / rounds).sum(0), 4),
        "interrupted": capped(threats.interrupted, 2),
        "near_rivals": capped(rivals.sum(0), 2),
        "near_killers": capped((rivals * enemies.assault_kill).sum(0), 1),
        "exposed_now": capped(threats.exposed[0].sum(0), 1),
        "exposed": capped(threats.exposed[1].sum(0), 1),
    }


def about_goals(
    router: Router, routes: Routes, estimate: Estimate, aboard: Array, level: Array
) -> dict[str, Array]:
    kinds, values = np.concatenate([[[-1]], router.kind]), estimate.value
    return {
        "leave": 1.0 * (kinds < 0),
        "leave_now": 1 - aboard,
        **{kind.name.lower(): 1.0 * (kinds == kind) for kind in Kind},
        **router.surroundings,
        "out": estimate.out,
        "best_estimate": values / values.max(0),
        "inches": capped(routes.inches, FAR / 2),
        "arrival": capped(routes.arrival, 4),
        "next_turn": np.minimum(np.maximum(2 - routes.arrival, 0), 1),
        "blocked": capped(routes.blocked, 2),
        "noise_for_vault": (kinds == Kind.VAULT) * (level - 1) / 5,
        "ambush": capped(routes.ambush, 1),
        "first_gain": capped(routes.first_gain, 5),
        "gain": routes.gain / (3 + routes.gain),
        "gain_share": routes.gain / (routes.gain + estimate.stake),
        "later_share": np.maximum(routes.gain - routes.first_gain, 0) / (routes.gain + 0.1),
        "uncontested": routes.share,
        "fight": capped(routes.fight, 4),
        "safety": routes.safety,
        "watched": capped(routes.watch, 1),
        "drawn": capped(routes.drawn, 1),
        "escape_after": routes.escape,
    }
