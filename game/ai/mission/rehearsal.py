"""The search of the hard level: play the phase out in several ways on sampled worlds, then in the best way.

A sampled world is the view with made-up secrets and dice, so a rehearsal knows no more than the view does.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeVar

from ...core.dice import Dice
from ...core.game import Command, Player, Seat
from ...mission.agenda import Ask
from ...mission.commands import EndPhase
from ...mission.components import Phase
from ...mission.game import MissionGame
from ...mission.setup import ENEMY, SQUAD
from ...mission.view import MissionView
from . import stakes
from .chart import NO_WAY
from .commander import Commander
from .situation import Situation
from .squad import siege
from .squad.orders import orders
from .squad.player import SquadPlayer
from .swarm.hunt import Hunt
from .swarm.player import SwarmPlayer
from .tactics import SQUAD_LEVELS, SWARM_LEVELS, SquadTactics, SwarmTactics

T = TypeVar("T")
# No rehearsal is begun once those of a phase have taken this many commands.
_WORK = 700
# Luck alone should not turn the player from its usual way.
_MARGIN = 0.1
# What winning and losing add to the models that were lost on the way.
_WIN, _LOSS = 8.0, 2.0
_TARGET = 4.0
_SHOT = 0.25
# A stealer this many steps from every prey has no part in the phase's fighting.
_OFFSTAGE = 10


class Rehearser(ABC, Generic[T]):
    """`ways` are the tactics to choose among, the usual first."""

    samples = 1

    def __init__(self, make: Callable[[T, int], Commander[T]], ways: Sequence[T], seed: int) -> None:
        self._make, self._ways, self._dice = make, ways, Dice(seed)
        self._player = make(ways[0], self._dice.below(1 << 32))
        self._work = 0

    def choose(self, view: MissionView) -> Command:
        assert view.decision
        if view.decision.kind == Ask.ACT and self._player.is_new_phase(view):
            self._player.adopt(self._best_way(Situation(view)))
        return self._player.choose(view)

    def _best_way(self, situation: Situation) -> T:
        if not self.is_critical(situation):
            return self._ways[0]
        game, self._work = situation.view.imagine(), 0
        totals = [0.0] * len(self._ways)
        for sample in range(self.samples):
            seed, before = self._dice.below(1 << 62), self._work
            for number, way in enumerate(self._ways):
                # Every way meets the same secrets and dice.
                game.adopt(situation.view, seed)
                affordable = sample or self._work < _WORK
                totals[number] += self.rehearse(situation, game, self._make(way, seed), seed) if affordable else -NO_WAY
            totals[0] += _MARGIN
            if 2 * self._work - before > _WORK:
                break
        return self._ways[totals.index(max(totals))]

    def play(self, game: MissionGame, players: Mapping[Seat, Player[MissionView]]) -> None:
        """Up to the end of the phase under way, or of the game."""
        while decision := game.decision:
            command = players[decision.seat].choose(game.view(decision.seat))
            if isinstance(command, EndPhase):
                return
            game.apply(command)
            self._work += 1

    @abstractmethod
    def is_critical(self, situation: Situation) -> bool:
        """Whether the ways could turn out differently."""

    @abstractmethod
    def rehearse(self, situation: Situation, game: MissionGame, player: Commander[T], seed: int) -> float:
        """What the side gains by the phase."""


def _squad_losses(before: Situation, after: MissionView) -> float:
    """The worth of what the squad has lost, less that of a win."""
    lost = sum(worth for model, worth in stakes.worths(before).items() if model not in after.models)
    lost -= after.progress.escaped - before.view.progress.escaped
    lost += stakes.DUCT * sum(not duct.whole for duct in after.ducts)
    if before.probe and after.probe:
        lost += stakes.LOOSE_PROBE * (after.probe.damaged - before.probe.damaged)
        # Another model can take the probe up.
        lost -= stakes.LOOSE_PROBE * (before.probe.carrier is not None and before.probe.carrier not in after.models) / 2
    if after.outcome and after.outcome.winner:
        lost += _LOSS if after.outcome.winner == ENEMY else -_WIN
    return lost


def _shots(view: MissionView) -> int:
    return sum(shots or 0 for model in view.troopers for shots in model.ammo)


class SquadRehearser(Rehearser[SquadTactics]):
    """It judges a phase by the ground gained, the danger that it ends in, and how the stealers then fare."""

    def __init__(self, ways: Sequence[SquadTactics], seed: int) -> None:
        super().__init__(SquadPlayer, ways, seed)
        # Positions already judged: ways often agree.
        self._judged: list[tuple[object, float]] = []

    def is_critical(self, situation: Situation) -> bool:
        self._judged.clear()
        return siege.is_within(situation, siege.threats(situation), siege.HORIZON)

    def rehearse(self, situation: Situation, game: MissionGame, player: Commander[SquadTactics], seed: int) -> float:
        players: dict[Seat, Player[MissionView]] = {SQUAD: player, ENEMY: SwarmPlayer(SWARM_LEVELS["normal"], seed)}
        self.play(game, players)
        view = game.view(SQUAD)
        position = view.models, view.flames, view.doors, view.cp
        known = next((value for other, value in self._judged if other == position), None)
        if known is not None:
            return known
        value = self._ground(situation, view) - _squad_losses(situation, view)
        value += _SHOT * (_shots(view) - _shots(situation.view))
        kill = self._ways[0].kill
        value += kill * (view.progress.kills - situation.view.progress.kills)
        if view.phase is Phase.SQUAD and not view.outcome:
            now = Situation(view)
            game.apply(EndPhase())
            self.play(game, players)
            after = game.view(SQUAD)
            # One sample of the reply is noisy, and the reckoning is rough: each mends the other.
            reply = _squad_losses(now, after) - kill * (after.progress.kills - view.progress.kills)
            reckoned = siege.expected_loss(now) * (1 - 0.07 * (view.cp or 0))
            value -= 0.4 * reply + 0.6 * reckoned
        self._judged.append((position, value))
        return value

    def _ground(self, situation: Situation, view: MissionView) -> float:
        gain = _TARGET * (len(view.progress.burnt) - len(situation.view.progress.burnt))
        gain += 2 * (view.progress.escaped - situation.view.progress.escaped)
        for model, order in orders(situation).items():
            if (moved := view.model(model)) and moved.square:
                start = order.field.get(situation.whereabouts(situation.view.models[model]), NO_WAY)
                steps = start - order.field.get(moved.square, NO_WAY)
                gain += order.pace * stakes.impatience(situation) * steps - order.avoid.get(moved.square, 0)
        return gain


class SwarmRehearser(Rehearser[SwarmTactics]):
    """It judges a phase by the exchange, counting the stealers that it leaves under the squad's guns."""

    samples = 4

    def __init__(self, ways: Sequence[SwarmTactics], seed: int) -> None:
        super().__init__(SwarmPlayer, ways, seed)
        self._offstage: list[int] = []

    def is_critical(self, situation: Situation) -> bool:
        steps = situation.board.walk([*situation.troopers, *situation.fixtures], situation.sealed, _OFFSTAGE)
        near = {model.id: steps.get(situation.whereabouts(model)) for model in situation.swarm}
        self._offstage = [model for model, count in near.items() if count is None]
        return any(count is not None and count <= 7 for count in near.values())

    def rehearse(self, situation: Situation, game: MissionGame, player: Commander[SwarmTactics], seed: int) -> float:
        for model in self._offstage:
            game.table.remove(model)
        self.play(game, {SQUAD: SquadPlayer(SQUAD_LEVELS["normal"], seed), ENEMY: player})
        view, tactics = game.view(ENEMY), self._ways[0]
        value = _squad_losses(situation, view)
        if view.outcome:
            return value
        now = Situation(view)
        peril = Hunt(now, tactics).peril
        alive = sum((model.value or 1) * (1 - peril.get(model.square, 0) if model.square else 1) for model in now.swarm)
        return value + alive * tactics.life * (0.3 if stakes.is_last_chance(situation, tactics.last_steps) else 1)
