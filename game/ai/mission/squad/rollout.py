"""A rollout plays on from a view, in a game whose secrets and dice are made up."""

from collections.abc import Hashable

from msgspec import Struct
from msgspec.structs import replace

from ....board.scenario import AddObjective, End, Hit, Lock, Open, Seal, SetFlag, Unlock
from ....core.dice import Dice, derive_seed
from ....core.game import Command, Refusal
from ....mission.commands import EndPhase
from ....mission.components import Phase
from ....mission.game import MissionGame
from ....mission.setup import ENEMY, SQUAD, Setup
from ....mission.view import MissionView
from ..levels import SWARM_LEVELS
from ..swarm.player import SwarmPlayer
from .luck import Luck, count, no_luck
from .styled_player import StyledPlayer

# A command in the stealers' phase takes about this share of the time of one in the squad's.
_STEALER_WORK = 0.5
# Setting a game up and judging it takes as long as this many of the squad's commands.
_OVERHEAD = 6
# Of all that a trigger can do, a rollout knows only what the squad needs to find its way and use a trap.
_FORESEEN = Lock, Unlock, Open, Seal, SetFlag, AddObjective, End, Hit


def _without_surprises(setup: Setup) -> Setup:
    """Leave out the ambushes and fires that triggers hold, as a person could not foresee them."""
    triggers = tuple(
        replace(trigger, actions=tuple(each for each in trigger.actions if isinstance(each, _FORESEEN)))
        for trigger in setup.layout.triggers
    )
    same = triggers == setup.layout.triggers
    return setup if same else replace(setup, layout=replace(setup.layout, triggers=triggers))


class Rollout(Struct, frozen=True):
    """The squad was about to end a phase, or the game was over. A `sure` rollout left nothing to chance."""

    end: MissionView
    squad: StyledPlayer
    work: float
    luck: Luck
    sure: bool

    @property
    def position(self) -> Hashable:
        """Phases that end alike give equal values."""
        view = self.end
        models = tuple((m.id, m.square, m.facing, m.overwatch, m.ammo) for m in view.models.values())
        return view.cp, view.flames, view.scenery.closed, view.outcome, models


class Simulator:
    """Rollouts from one seed meet the same blips and, as far as they can, the same dice."""

    def __init__(self, setup: Setup) -> None:
        self._game = MissionGame(_without_surprises(setup), Dice(0))

    def rest_of_phase(self, view: MissionView, squad: StyledPlayer, seed: int) -> Rollout:
        return self._play(view, squad, seed, view.turn)

    def next_turn(self, rollout: Rollout, seed: int) -> Rollout:
        """Play the stealers' reply as `hard` would, and then the squad's next phase in its usual style."""
        return self._play(rollout.end, rollout.squad.clone(), seed, rollout.end.turn + 1)

    def _play(self, view: MissionView, squad: StyledPlayer, seed: int, last_turn: int) -> Rollout:
        game, lucky, work = self._game, no_luck(), float(_OVERHEAD)
        game.load_view(view, seed)
        players, rolled = {SQUAD: squad, ENEMY: SwarmPlayer(SWARM_LEVELS["hard"], seed)}, game.dice.count
        # The squad has already finished the phase that a later turn starts from.
        command: Command | None = EndPhase() if view.turn < last_turn else None
        while decision := game.decision:
            seen = game.view(decision.seat)
            command = command or players[decision.seat].choose(seen)
            if isinstance(command, EndPhase):
                if seen.turn == last_turn:
                    break
                # Each phase has dice of its own, however many the last one rolled.
                game.dice.reset(derive_seed(seed, decision.seat))
            if isinstance(verdict := game.check(command), Refusal):
                break
            count(lucky, game.perform(command, verdict), seen, game)
            command, work = None, work + (1 if seen.phase is Phase.SQUAD else _STEALER_WORK)
        end = game.view(SQUAD)
        sure = game.dice.count == rolled and len(end.blips) == len(view.blips)
        return Rollout(end, squad, work, lucky, sure)
