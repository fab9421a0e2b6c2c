"""A rollout plays the rest of the squad's phase on a game whose secrets and dice are made up."""

from collections.abc import Hashable

from msgspec import Struct
from msgspec.structs import replace

from ....board.scenario import AddObjective, End, Hit, Lock, Open, Seal, SetFlag, Unlock
from ....core.game import Refusal
from ....mission.commands import EndPhase
from ....mission.events import BlastRolled, Shot
from ....mission.game import MissionGame
from ....mission.setup import ENEMY, SQUAD, Setup
from ....mission.view import MissionView
from .. import kill_odds
from ..base_player import MissionPlayer
from ..levels import SWARM_LEVELS
from ..swarm.player import SwarmPlayer

# Of all that a trigger can do, a rollout knows only what the squad needs to find its way and use a trap.
_FORESEEN = Lock, Unlock, Open, Seal, SetFlag, AddObjective, End, Hit


def without_surprises(setup: Setup) -> Setup:
    """Leave out the ambushes and fires that triggers hold, as a person could not foresee them."""
    triggers = tuple(
        replace(trigger, actions=tuple(each for each in trigger.actions if isinstance(each, _FORESEEN)))
        for trigger in setup.layout.triggers
    )
    same = triggers == setup.layout.triggers
    return setup if same else replace(setup, layout=replace(setup.layout, triggers=triggers))


class Rollout(Struct, frozen=True):
    """The squad made `luck` more hits than the odds promised. A `sure` phase left nothing to chance."""

    end: MissionView
    commands: int
    luck: float
    sure: bool

    @property
    def position(self) -> Hashable:
        """Phases that end alike give equal values."""
        view = self.end
        models = tuple((m.id, m.square, m.facing, m.overwatch, m.ammo) for m in view.models.values())
        return view.cp, view.flames, view.scenery.closed, view.outcome, models


def play_phase(game: MissionGame, view: MissionView, squad: MissionPlayer, seed: int) -> Rollout:
    game.load_view(view, seed)
    players = {SQUAD: squad, ENEMY: SwarmPlayer(SWARM_LEVELS["easy"], seed)}
    commands, luck, rolled = 0, 0.0, game.dice.count
    while decision := game.decision:
        command = players[decision.seat].choose(game.view(decision.seat))
        if isinstance(command, EndPhase) or isinstance(verdict := game.check(command), Refusal):
            break
        commands += 1
        for event in game.perform(command, verdict):
            at_stealer = isinstance(event, Shot) and event.target not in view.scenery.closed
            if (
                isinstance(event, Shot | BlastRolled)
                and event.dice
                and (at_stealer or _burns_enemy(event, view))
            ):
                luck += (max(event.dice) >= event.need) - kill_odds.hit(len(event.dice), event.need)
    end = game.view(SQUAD)
    return Rollout(end, commands, luck, game.dice.count == rolled and len(end.blips) == len(view.blips))


def _burns_enemy(event: Shot | BlastRolled, view: MissionView) -> bool:
    return isinstance(event, BlastRolled) and all(model.id != event.victim for model in view.troopers)
