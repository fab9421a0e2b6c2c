"""Tunes the `expert` squad's tactics, and fits its estimate of the chance to win on the same games.

The squad does not search in these games. Now and then it takes a random style for a turn, so that the
estimate also learns what comes of the plans that a search will try.
"""

from collections.abc import Mapping

from msgspec.structs import replace

from derelict.ai.mission import player
from derelict.ai.mission.indexed_view import IndexedView
from derelict.ai.mission.levels import SQUAD_LEVELS, SquadTactics
from derelict.ai.mission.squad.features import features
from derelict.ai.mission.squad.luck import KINDS, count, no_luck
from derelict.ai.mission.squad.styled_player import TACTICS_FILE, StyledPlayer
from derelict.ai.mission.squad.styles import styles_for
from derelict.ai.mission.squad.value import WEIGHTS_FILE, final_score, first_task
from derelict.mission.commands import EndPhase
from derelict.mission.setup import ENEMY, SQUAD
from tools.train import value
from tools.train.hulks import TrainingGame, write_json
from tools.train.tuning import Knob, Numbers, Result, Tuner, tune

GAMES = 4800
OPPONENTS = ("hard", "hard", "normal", "hard")
# The squad takes a random style in one turn of this many.
STYLE_TURNS = 4
BASE = replace(
    SQUAD_LEVELS["hard"],
    foresight=True,
    restraint=0.95,
    reach=6,
    shield=0.75,
    forfeit=0.95,
    back_turned=0.2,
    charge_haste=2,
    hunt_turn=12,
)
KNOBS = {
    "haste": Knob(1.4, 1.05, {"hold": 0.8, "kill": 0.6}),
    "dash": Knob(1.5, 0.8),
    "kill": Knob(1.5, 1, {"kill": 1.6}),
    "fuel": Knob(1.7, 0.38, {"kill": 1.2}),
    "tank": Knob(2, 0.06, {"kill": 0.45}),
    "shared_cp": Knob(1.7, 0.15),
    "reserve": Knob(1.8, 0.14),
    "later": Knob(2, 0.045),
    "overrun": Knob(2, 0.17),
    "impatience": Knob(2, 0.3),
    "key_worth": Knob(1.5, 1.6),
    "unmoved": Knob(1.6, 0.27),
    "fear": Knob(1.35, 0.84),
    "flame_interrupt": Knob(1.7, 1.2),
    "late_turn": Knob(1.6, 13, {"kill": 40}),
}


def tactics_from(numbers: Mapping[str, Numbers]) -> dict[str, SquadTactics]:
    return {task: replace(BASE, **own) for task, own in numbers.items()}


class ExploringPlayer(StyledPlayer):
    def begin(self, indexed: IndexedView) -> None:
        super().begin(indexed)
        if not self.dice.below(STYLE_TURNS):
            self.adopt(self.dice.pick(styles_for(indexed)), indexed, self.usual_orders)


def play(match: TrainingGame, by_task: Mapping[str, SquadTactics]) -> tuple[Result, value.Record]:
    game, squad = match.start(), ExploringPlayer(match.seed, by_task)
    players = {SQUAD: squad, ENEMY: player(ENEMY, match.opponent, match.seed)}
    record, luck = value.Record(first_task(game.view(SQUAD)), match.hulk), [no_luck()]
    while decision := game.decision:
        view = game.view(decision.seat)
        command = players[decision.seat].choose(view)
        if decision.seat == SQUAD and isinstance(command, EndPhase):
            record.positions.append(features(view, squad.usual_orders))
            luck.append(no_luck())
        count(luck[-1], game.apply(command), view, game)
    record.score, record.luck = final_score(game.view(SQUAD)), luck[1:]
    return Result(record.score, {kind: sum(turn[kind] for turn in luck) for kind in KINDS}), record


def train(games: int) -> str:
    tuner, records = Tuner(KNOBS), list[value.Record]()

    def play_and_keep(match: TrainingGame, numbers: dict[str, Numbers]) -> Result:
        result, record = play(match, tactics_from(numbers))
        records.append(record)
        return result

    for _ in tune(tuner, (games + 1) // 2, OPPONENTS, play_and_keep):
        pass
    write_json(TACTICS_FILE, tactics_from(tuner.numbers()))
    write_json(WEIGHTS_FILE, value.fit(records))
    return f"Fitted on {len(records)} games, {sum(each.score == 1 for each in records)} of them won."
