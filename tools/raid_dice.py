"""Dice for comparing players: two raids from one seed keep the same luck, even after their play parts."""

from collections import Counter

from derelict.core.dice import Dice, derive_seed
from derelict.raid.game import RaidGame
from derelict.raid.setup import Setup


class PairedDice(Dice):
    """Each round has its own stream of rolls for the rot, for the cards and for each seat or model's turn."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.game: RaidGame | None = None
        self._rolled = Counter[object]()

    def below(self, bound: int) -> int:
        assert self.game
        state = self.game.state
        if not state.entities:
            return super().below(bound)
        turn = state.active_turn
        model = turn and state.everyone[turn.model]
        stream = state.round, state.phase, bound, model and (model.seat if model.raider else model.id)
        self._rolled[stream] += 1
        return derive_seed(self.seed, (stream, self._rolled[stream])) % bound


def paired_game(setup: Setup, seed: int) -> RaidGame:
    dice = PairedDice(seed)
    dice.game = game = RaidGame(setup, dice)
    game.populate()
    return game
