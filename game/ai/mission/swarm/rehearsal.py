"""The search of the hard swarm: try waiting and charging on sampled worlds, then do what went best.

A sampled world is the view with a made-up CP roll and made-up dice, so it knows no more than the view does.
"""

from math import fsum

from msgspec.structs import replace

from ....core.dice import Dice
from ....core.game import Player, Seat
from ....mission.commands import EndPhase
from ....mission.game import MissionGame
from ....mission.setup import ENEMY, SQUAD
from ....mission.view import MissionView
from .. import stakes
from ..situation import Situation
from ..squad.player import SquadPlayer
from ..tactics import SQUAD_LEVELS, SwarmTactics
from .hunt import Hunt
from .player import SwarmPlayer, is_last_chance

# No further world is sampled once a phase's rehearsals have taken this many commands.
_WORK = 300
# Models farther than this from every prey have no part in the phase's fighting.
_ONSTAGE = 8
# What a stealer is worth in an exchange, and what winning adds to the models killed.
_LIFE = 0.2
_WIN = 3.0


class RehearsingSwarm(SwarmPlayer):
    def __init__(self, tactics: SwarmTactics, seed: int) -> None:
        super().__init__(tactics, seed)
        self._work = 0

    def begin(self, situation: Situation) -> None:
        super().begin(situation)
        gait = situation.rules.gaits[situation.rules.stealer.gait]
        quarry = [*situation.troopers, *situation.fixtures]
        steps = situation.board.walk(quarry, situation.sealed | situation.flames, _ONSTAGE)
        near = {model.id: steps.get(situation.whereabouts(model), _ONSTAGE + 1) for model in situation.swarm}
        if self.all_in or min(near.values(), default=gait.ap + 1) > gait.ap:
            return
        offstage = [model for model, count in near.items() if count > _ONSTAGE]
        game, self._work = situation.view.imagine(), 0
        gain = 0.0
        for _ in range(self.tactics.rehearsals):
            # Both ways meet the same secrets and dice.
            seed = self.dice.below(1 << 62)
            gain += self._rehearse(situation, game, offstage, 0, seed)
            gain -= self._rehearse(situation, game, offstage, 99, seed)
            if self._work > _WORK:
                break
        self.charging = {model for model, count in near.items() if count <= _ONSTAGE} if gain > 0 else set()
        self.decided = {model for model, count in near.items() if count <= _ONSTAGE}

    def _rehearse(
        self, situation: Situation, game: MissionGame, offstage: list[int], mass: int, seed: int
    ) -> float:
        """What the swarm gains by the phase, less the stealers that it leaves under the squad's guns."""
        game.adopt(situation.view, seed)
        for model in offstage:
            game.table.remove(model)
        swarm = SwarmPlayer(replace(self.tactics, mass=mass), seed)
        swarm._hunt, swarm._turn = self.hunt(situation), situation.view.turn
        players: dict[Seat, Player[MissionView]] = {
            SQUAD: SquadPlayer(SQUAD_LEVELS["normal"], seed),
            ENEMY: swarm,
        }
        while decision := game.decision:
            command = players[decision.seat].choose(game.view(decision.seat))
            if isinstance(command, EndPhase):
                break
            game.apply(command)
            self._work += 1
        view = game.view(ENEMY)
        gain = fsum(worth for model, worth in stakes.worths(situation).items() if model not in view.models)
        after = Situation(view)
        peril = swarm.hunt(after).peril
        alive = fsum((m.value or 1) * (1 - peril.get(m.square, 0) if m.square else 1) for m in after.swarm)
        return gain + _LIFE * alive + (_WIN if view.outcome else 0)
