"""The AI, a standing order and the screen all judge the re-roll of an assault here."""

from typing import NamedTuple

from .odds import should_reroll
from .tasks import AskReroll
from .view import MissionView


class RerollScores(NamedTuple):
    """`score` is the squad model's, with its bonus. The stealer adds `stealer_bonus` to its best die."""

    score: int
    stealer_dice: tuple[int, ...]
    stealer_bonus: int

    @property
    def reroll_pays(self) -> bool:
        return should_reroll(self.score - self.stealer_bonus, self.stealer_dice)


def reroll_scores(view: MissionView, melee: AskReroll) -> RerollScores:
    sides = (melee.attacker, melee.attack), (melee.defender, melee.defence)
    (model, own), (stealer, opposing) = sides if melee.subject == melee.attacker else reversed(sides)
    bonus, stealer_bonus = (view.profile(view.models[each]).assault_bonus for each in (model, stealer))
    return RerollScores(max(own) + bonus, opposing, stealer_bonus)
