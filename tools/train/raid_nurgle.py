"""Fits the chance that a raider gets away, as `expert` Nurgle judges it, by rounds of play and fitting."""

from collections import defaultdict

from derelict.ai.raid import player
from derelict.ai.raid.getaways import Getaway
from derelict.ai.raid.network import NURGLE_WEIGHTS, Network
from derelict.ai.raid.nurgle import HuntingNurgle
from derelict.raid.commands import EndPhase
from derelict.raid.components import Fate
from derelict.raid.game import RaidGame
from derelict.raid.setup import ENEMY
from tools.train.hulks import write_json
from tools.train.raid_fitting import Chain, Fitting, Sample, sample_of
from tools.train.raid_games import fitted

GAMES = 1100
FIRST_SEED = 600_000
# The seats of a table take these styles in turn.
TABLES = ("normal",), ("normal",), ("normal", "hard"), ("normal",), ("normal", "easy", "normal", "hard")
# These take turns to play Nurgle, to show what comes of other choices. None is the one in training.
NURGLE = None, "normal", None, "hard", None, None
FITTING = Fitting(hidden=12, epochs=12, trace=0.4, decay=1e-3)


def record(seed: int, game: RaidGame, network: Network | None) -> tuple[list[Chain], list[str]]:
    """Play the raid, and return a chain for each character with the names of the inputs."""
    styles, level = TABLES[seed % len(TABLES)], NURGLE[seed % len(NURGLE)]
    players = {
        seat: player(seat, styles[slot % len(styles)], seed) for slot, seat in enumerate(game.seats[:-1])
    }
    players[ENEMY] = player(ENEMY, level, seed) if level else HuntingNurgle(network)
    samples, names = defaultdict[int, list[Sample]](list), []
    while decision := game.decision:
        view = game.view(decision.seat)
        command = players[decision.seat].choose(view)
        for raider in view.raiders if isinstance(command, EndPhase) else ():
            description = Getaway(view, raider, None).describe()
            samples[raider.id].append(sample_of(description, None, 1))
            names = list(description.shared)
        game.apply(command)
    out = {one.id for one in game.state.characters if one.gone and one.gone.fate is Fate.EXTRACTED}
    return [Chain(chain, raider in out) for raider, chain in samples.items()], names


def train(raids: int) -> str:
    weights, samples = fitted(record, raids, FIRST_SEED, FITTING)
    write_json(NURGLE_WEIGHTS, weights, indent=0)
    return f"Fitted on {samples} positions of a raider."
