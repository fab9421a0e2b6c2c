"""A rollout plays the rest of a turn on a game whose secrets and dice are made up."""

from collections.abc import Hashable

from msgspec.structs import replace

from ....board.scenario import AddBlips, Burn, OpenEntry, SetBlipRate, Spawn
from ....core.game import Command, Refusal
from ....mission.commands import EndPhase
from ....mission.events import Shot
from ....mission.game import MissionGame
from ....mission.setup import ENEMY, SQUAD, Setup
from ....mission.tasks import Ask
from ....mission.view import MissionView
from .. import kill_odds
from ..base_player import MissionPlayer

_SURPRISES = AddBlips, Spawn, OpenEntry, SetBlipRate, Burn


def without_surprises(setup: Setup) -> Setup:
    """Leave out the ambushes and fires that triggers hold, as a person could not foresee them."""
    triggers = tuple(
        replace(trigger, actions=tuple(each for each in trigger.actions if not isinstance(each, _SURPRISES)))
        for trigger in setup.layout.triggers
    )
    same = triggers == setup.layout.triggers
    return setup if same else replace(setup, layout=replace(setup.layout, triggers=triggers))


class Rollout:
    def __init__(
        self, game: MissionGame, view: MissionView, squad: MissionPlayer, enemy: MissionPlayer, seed: int
    ) -> None:
        game.load_view(view, seed)
        self._game, self._start, self._seed = game, view, seed
        self._players = {SQUAD: squad, ENEMY: enemy}
        self._refused = False
        self.commands = 0
        # The guns have hit stealers this many times more than the odds would have it.
        self.luck = 0.0

    def play_phase(self) -> Hashable:
        """Play the squad's phase. Phases that end alike return equal values."""
        game = self._game
        while (decision := game.decision) and not self._refused:
            view = game.view(decision.seat)
            command = self._players[decision.seat].choose(view)
            if isinstance(command, EndPhase):
                # However many dice the squad has rolled, it meets the same blips.
                game.dice.reset(~self._seed)
                self._perform(command)
                models = tuple((m.id, m.square, m.facing, m.overwatch, m.ammo) for m in view.models.values())
                return view.cp, view.flames, tuple(door.state for door in view.doors.values()), models
            self._perform(command)
        return game.outcome

    def play_reply(self) -> MissionView:
        """Play up to the squad's next phase, and return its view of that."""
        game = self._game
        while (decision := game.decision) and not self._refused:
            if game.turn > self._start.turn and decision.seat == SQUAD and decision.kind == Ask.ACT:
                break
            self._perform(self._players[decision.seat].choose(game.view(decision.seat)))
        return game.view(SQUAD)

    def _perform(self, command: Command) -> None:
        verdict = self._game.check(command)
        if isinstance(verdict, Refusal):
            self._refused = True
            return
        self.commands += 1
        for event in self._game.perform(command, verdict):
            if isinstance(event, Shot) and event.target not in self._start.doors:
                self.luck += (max(event.dice) >= event.need) - kill_odds.hit(len(event.dice), event.need)
