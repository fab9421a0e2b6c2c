"""Fits what a raider expects to bring out, by rounds of play and fitting on generated ships."""

from random import Random

from derelict.ai.raid import player
from derelict.ai.raid.network import RAIDER_WEIGHTS, Network
from derelict.ai.raid.playouts.policy import PLAYOUT_WEIGHTS
from derelict.ai.raid.value.appraisal import LIFE
from derelict.ai.raid.value.endings import Ending, Search
from derelict.ai.raid.value.player import SKILLS, ValueRaider
from derelict.ai.raid.value.turns import Plan
from derelict.core.game import Player
from derelict.raid.components import Fate
from derelict.raid.game import RaidGame
from derelict.raid.model import Model
from derelict.raid.setup import ENEMY
from derelict.raid.view import RaidView
from tools.train.hulks import write_json
from tools.train.raid_fitting import Chain, Fitting, Sample, sample_of
from tools.train.raid_games import fitted
from tools.train.raid_playouts import MEMBERS, fitted_policy

GAMES = 3000
FIRST_SEED = 500_000
PLAYOUT_STEPS, PLAYOUT_SEED = 550, 600_000
# The seats of a table take these styles in turn. None is the raider in training.
TABLES = (
    (None,),
    (None, "hard", None),
    (None,),
    (None, None, "normal"),
    (None,),
    (None, "hard", None, "easy"),
    (None,),
    (None,),
    (None,),
)
NURGLE = "easy", "hard", "expert", *["normal"] * 8
FITTING = Fitting(hidden=48, epochs=24, trace=0.35, decay=3e-3)
# A sample keeps this many of its best goals.
GOALS = 4
# Each kind of turn seems better or worse by up to this share, so that near choices are tried too.
EXPLORING = 0.05


class Learner(ValueRaider):
    """This raider keeps a sample of the way in which each of its turns ends."""

    def __init__(self, network: Network | None, seed: int) -> None:
        super().__init__(network, SKILLS["expert"])
        self.samples, self.names, self._seed = list[Sample](), list[str](), seed
        self._expected: float | None = None
        self._last: tuple[RaidView, Model, Plan] | None = None

    def _pick(self, view: RaidView, me: Model, plans: list[tuple[float, Plan]]) -> Plan:
        def seeming(one: tuple[float, Plan]) -> float:
            ending = one[1].outcomes[0][1]
            dice = Random(f"{self._seed} {view.round} {ending.level} {ending.search} {ending.foe}")
            return one[0] * (1 + dice.uniform(-EXPLORING, EXPLORING))

        if not self._last:
            self._expected = max([value for value, _ in plans])
        self._last = view, me, max(plans, key=seeming)[1]
        return self._last[2]

    def _leaves(self, view: RaidView, me: Model) -> bool:
        if not (leaves := super()._leaves(view, me)):
            self._keep(view, me, Ending(me.square, me.sound, Search.NOTHING), None)
        return leaves

    def end_turn(self, game: RaidGame) -> None:
        """Keep the outcome of the last plan that has come about."""
        if self._last:
            (view, me, plan), self._last, models = self._last, None, game.state.models
            slain = {foe for foe in view.models if foe not in models}
            for _, ending in plan.outcomes if me.id in models else ():
                if ending.square == models[me.id].square and (not ending.left) == bool(slain):
                    self._keep(view, me, ending._replace(level=models[me.id].sound), self._expected)
                    return

    def _keep(self, view: RaidView, me: Model, ending: Ending, expected: float | None) -> None:
        description = self._appraisal(view, me).describe([ending])
        luck = 0 if expected is None else self._judged(view, description, [ending]).max() - expected
        self.samples.append(sample_of(description, self._network, GOALS, me.id, luck))
        self.names = [*description.shared, *description.own]


def _opponent(seat: str, level: str, seed: int, network: Network | None) -> Player[RaidView]:
    """A `hard` raider uses the network in training, so that the shipped one has no part in the next."""
    return (
        ValueRaider(network, SKILLS[level])
        if level == "hard" and seat != ENEMY
        else player(seat, level, seed)
    )


def record(seed: int, game: RaidGame, network: Network | None) -> tuple[list[Chain], list[str]]:
    """Play the raid, and return a chain for each seat in training with the names of the inputs."""
    styles, seats = TABLES[seed % len(TABLES)], [seat for seat in game.seats if seat != ENEMY]
    levels = {seat: styles[slot % len(styles)] for slot, seat in enumerate(seats)}
    levels[ENEMY] = NURGLE[seed % len(NURGLE)]
    learners = {
        seat: Learner(network, seed * 8 + slot) for slot, seat in enumerate(seats) if not levels[seat]
    }
    players = {
        seat: _opponent(seat, level, seed, network) if level else learners[seat]
        for seat, level in levels.items()
    }
    while decision := game.decision:
        turn = game.state.active_turn
        game.apply(players[decision.seat].choose(game.view(decision.seat)))
        after = game.state.active_turn
        if turn and not (after and after.model == turn.model):
            for learner in learners.values():
                learner.end_turn(game)
    out = {one.seat: one for one in game.state.characters if one.gone and one.gone.fate is Fate.EXTRACTED}
    chains = [
        Chain(learner.samples, out[seat].archeotech + LIFE, out[seat].id)
        if seat in out
        else Chain(learner.samples, 0, 0)
        for seat, learner in learners.items()
    ]
    return chains, max([learner.names for learner in learners.values()])


def train(raids: int) -> str:
    weights, samples = fitted(record, raids, FIRST_SEED, FITTING)
    write_json(RAIDER_WEIGHTS, weights, indent=0)
    steps = max(1, PLAYOUT_STEPS * raids // GAMES)
    write_json(PLAYOUT_WEIGHTS, fitted_policy(steps, PLAYOUT_SEED), indent=0)
    return f"Fitted on {samples} ends of a turn, and on {MEMBERS * steps} batches of playouts."
