"""Each seat is taken by a person, or by the computer at some level."""

import logging
from typing import Any

from ..ai.players import make_player
from ..board.layout import Mode
from ..core.dice import Seed, derive_seed
from ..core.game import Command, Game, Player, Refusal, RefusedError, Seat, View
from .error_log import write_log

PERSON = "person"
# Each seat has `PERSON` or a level.
Seats = dict[Seat, str]
# In both modes, these are the tags of the commands that give up a move and risk nothing.
_PASSIVE = ("pass", "end_turn", "end")


class AiPlayers(dict[tuple[Seat, str], Player[Any]]):
    """This holds one game's computer players by seat and level, each made when first wanted."""

    def __init__(self, mode: Mode, seed: Seed) -> None:
        self._mode, self._seed = mode, seed
        self._logged: set[Refusal] = set()

    def __missing__(self, key: tuple[Seat, str]) -> Player[Any]:
        seat, level = key
        self[key] = make_player(self._mode, seat, level, derive_seed(self._seed, seat))
        return self[key]

    def command(self, game: Game[Any, Any], seat: Seat, level: str) -> Command:
        return self.answer(game.view(seat), game, seat, level)

    def answer(self, view: View[Any], rules: Game[Any, Any] | View[Any], seat: Seat, level: str) -> Command:
        """Return the player's choice. If the rules refuse it, log that and return a legal command."""
        choice = self[seat, level].choose(view)
        verdict = rules.check(choice)
        if not isinstance(verdict, Refusal):
            return choice
        # A faulty player may repeat itself every turn, and one report of each reason is enough.
        if verdict not in self._logged:
            self._logged.add(verdict)
            report = (
                f"The computer ({seat}, {level}) was refused {choice} in turn {view.turn}: {verdict.reason}"
            )
            logging.getLogger(__name__).warning("%s %s", report, write_log([RefusedError(report)]))
        return min(rules.legal(), key=lambda command: command.__struct_config__.tag not in _PASSIVE)
