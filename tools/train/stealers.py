"""Tunes the `expert` stealers' tactics, and fits their network on the same games.

`hard` plays the first games. The network fitted so far plays the rest, and is fitted anew now and then.
"""

from collections.abc import Mapping

from msgspec.structs import asdict, replace

from derelict.ai.mission import model_values, player
from derelict.ai.mission.indexed_view import IndexedView
from derelict.ai.mission.levels import SQUAD_LEVELS, SWARM_LEVELS
from derelict.ai.mission.squad import luck
from derelict.ai.mission.squad.player import SquadPlayer
from derelict.ai.mission.squad.routes import likely_routes
from derelict.ai.mission.swarm.expert import ExpertSwarmPlayer
from derelict.ai.mission.swarm.expert_turn import TACTICS_FILE, ExpertTactics
from derelict.ai.mission.swarm.forecast import Forecaster, Outlook
from derelict.ai.mission.swarm.network import VALUES_FILE, Network
from derelict.core.game import Command, Event, Player
from derelict.mission import events
from derelict.mission.commands import Assault, EndPhase, PlaceBlip
from derelict.mission.setup import ENEMY, SQUAD
from derelict.mission.view import MissionView
from tools.train.hulks import TrainingGame, training_games, write_json
from tools.train.network import Sample, fit
from tools.train.tuning import Knob, Numbers, Result, Tuner, tune

GAMES = 4000
# `hard` plays one game for this many pairs, and the network is fitted after these shares of the pairs.
PAIRS_TO_A_FIRST_GAME = 20
FITS = (0.03, 0.08, 0.2, 0.4, 0.7, 1)
# Only this many of the latest samples are fitted.
MOST_SAMPLES = 300_000
MOST_TURNS = 24
SQUADS = {
    "hard": SQUAD_LEVELS["hard"],
    "normal": SQUAD_LEVELS["normal"],
    "hard, with foresight": replace(SQUAD_LEVELS["hard"], foresight=True),
}
OPPONENTS = ("hard", "normal", "hard", "hard, with foresight", "hard")
BASE = ExpertTactics(**asdict(replace(SWARM_LEVELS["hard"], charging=0.02, guarded=4, bluff=5, intercept=7)))
KNOBS = {
    "life": Knob(2, 0.14),
    "step": Knob(1.8, 0.024),
    "patience": Knob(1.4, 0.68, {"hold": 0.55, "kill": 0.9}),
    "pack": Knob(2.2, 0.08),
    "all_in_patience": Knob(1.35, 0.7),
    "entry_steps": Knob(2.2, 80),
    "reveal_steps": Knob(1.7, 6.5),
    "caution": Knob(1.5, 1.1),
    "rush": Knob(2.5, 0.06),
    "block": Knob(2, 0.11),
    "last_block": Knob(2, 0.4),
    "crowding": Knob(2.2, 1.7),
    "key_worth": Knob(1.8, 1.25),
    "ambush": Knob(2, 1.4),
    "front": Knob(2.5, 1.1, {"hold": 4}),
    "last_steps": Knob(1.4, 12),
    "last_turns": Knob(1.4, 6.5),
    "quota_value": Knob(1.6, 0.35),
}


def tactics_from(numbers: Mapping[str, Numbers]) -> dict[str, ExpertTactics]:
    return {task: replace(BASE, **own) for task, own in numbers.items()}


class Recorder:
    """This follows each stealer through one game."""

    def __init__(self, forecaster: Forecaster) -> None:
        self._forecaster = forecaster
        self.samples: list[Sample] = []
        # This holds each living model's last sample, by number.
        self.latest: dict[int, int] = {}
        self._squad_phase = False

    def before(self, view: MissionView, command: Command) -> None:
        indexed = IndexedView(view)
        if isinstance(command, EndPhase):
            self._squad_phase = view.seat == ENEMY
            for model in indexed.swarm if self._squad_phase else ():
                outlook = Outlook(indexed, self._forecaster.of(indexed), model)
                self._add(model.id, outlook.features(indexed.square_of(model), not model.square), model.value)
        elif isinstance(command, PlaceBlip):
            assert view.question and view.question.subject
            blip = view.models[view.question.subject]
            outlook = Outlook(indexed, self._forecaster.of(indexed), blip)
            self._add(blip.id, outlook.entry_features(indexed, command.entry), blip.value)

    def after(self, view: MissionView, command: Command, event: Event) -> None:
        if isinstance(event, events.StealerPlaced) and event.first in self.latest:
            self.latest[event.stealer] = self.latest[event.first]
        elif isinstance(event, events.Killed) and event.model in self.latest:
            self.samples[self.latest.pop(event.model)].dies |= self._squad_phase
        elif isinstance(event, events.Killed):
            self._credit(event.by, model_values.values(IndexedView(view)).get(event.model, 0))
        elif isinstance(event, events.DuctDestroyed | events.ProbeHarmed) and isinstance(command, Assault):
            self._credit(command.model, model_values.fixture_values(IndexedView(view)).get(event.square, 0))

    def _add(self, model: int, features: tuple[int, ...], size: int | None) -> None:
        if (last := self.latest.get(model)) is not None:
            self.samples[last].later.append(len(self.samples) - last)
        self.latest[model] = len(self.samples)
        self.samples.append(Sample(features, size or 1))

    def _credit(self, model: int, worth: float) -> None:
        if model in self.latest:
            sample = self.samples[self.latest[model]]
            sample.kills += worth / sample.size


def record(match: TrainingGame, stealers: Player[MissionView]) -> tuple[list[Sample], Result]:
    """Return a game's samples, and its result. A squad that has not won in good time has lost."""
    forecaster = stealers.forecaster if isinstance(stealers, ExpertSwarmPlayer) else Forecaster(likely_routes)
    game, recorder, lucky = match.start(), Recorder(forecaster), luck.no_luck()
    players = {SQUAD: SquadPlayer(SQUADS[match.opponent], match.seed), ENEMY: stealers}
    while (decision := game.decision) and game.turn <= MOST_TURNS:
        view = game.view(decision.seat)
        command = players[decision.seat].choose(view)
        if isinstance(command, EndPhase | PlaceBlip):
            recorder.before(view, command)
        luck.count(lucky, happened := game.apply(command), view, game)
        for event in happened:
            recorder.after(view, command, event)
    held_off = not game.outcome or game.outcome.winner != SQUAD
    for number in recorder.latest.values():
        recorder.samples[number].cut = held_off and not recorder.samples[number].kills
    return recorder.samples, Result(held_off, lucky)


def train(games: int) -> str:
    pairs = (games + 1) // 2
    samples, tuner, results = list[Sample](), Tuner(KNOBS), list[Result]()
    for match in training_games(1 + pairs // PAIRS_TO_A_FIRST_GAME, 1, OPPONENTS):
        samples += record(match, player(ENEMY, "hard", match.seed))[0]
    weights = fit(samples)

    def play_and_keep(match: TrainingGame, numbers: dict[str, Numbers]) -> Result:
        stealers = ExpertSwarmPlayer(match.seed, likely_routes, tactics_from(numbers), Network(weights))
        seen, result = record(match, stealers)
        samples.extend(seen)
        results.append(result)
        return result

    for played in tune(tuner, pairs, OPPONENTS, play_and_keep):
        if played in [round(share * pairs) for share in FITS]:
            weights = fit(samples[-MOST_SAMPLES:])
    write_json(VALUES_FILE, weights, indent=0)
    write_json(TACTICS_FILE, tactics_from(tuner.numbers()))
    return f"Fitted on {len(results)} games, {sum(each.score for each in results):.0f} of them won."
