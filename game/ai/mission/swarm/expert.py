"""The `expert` stealers end their turns where they are likely to live, and then to kill."""

from msgspec.structs import replace

from ....board.geometry import Square, distance
from ....core.game import Command
from ....mission.commands import Assault
from ....mission.view import Model
from ..distance_maps import UNREACHABLE
from ..indexed_view import IndexedView
from ..levels import SWARM_LEVELS
from ..plan import Option, Plan
from . import answers
from .analysis import SquadAnalysis
from .behaviours import StealerTurn
from .forecast import Forecast, chance, square_values
from .player import SwarmPlayer

# A stealer is worth this much apart from its later kills, which count this much in a charge.
_LIFE, _CHARGING_PATIENCE = 0.1, 0.6
# A blip is revealed once it is this many steps from a target.
_REVEAL_STEPS = 12


class ForecastTurn(StealerTurn):
    """`patience` is the weight of the kills that the model may make in later turns."""

    def __init__(
        self,
        indexed: IndexedView,
        analysis: SquadAnalysis,
        model: Model,
        life: float,
        forecast: Forecast,
        patience: float,
    ) -> None:
        super().__init__(indexed, analysis, model, life)
        self._forecast, self._patience = forecast, patience
        self._friends = {other.square for other in indexed.swarm if other.square and other is not model}
        self._chances: dict[Square, tuple[float, float]] = {}

    def _value_outside(self) -> float:
        features = self._forecast.features(self.start, self._friends, outside=True)
        return self.life + self._patience * chance(square_values().kills, features)

    def _death_chance(self, square: Square) -> float:
        return self._dies_and_kills(square)[0]

    def _gain(self, square: Square) -> float:
        return super()._gain(square) + self._patience * self._dies_and_kills(square)[1]

    def _dies_and_kills(self, square: Square) -> tuple[float, float]:
        if square not in self._chances:
            features, values = self._forecast.features(square, self._friends), square_values()
            self._chances[square] = chance(values.dies, features), chance(values.kills, features)
        return self._chances[square]


class ExpertSwarmPlayer(SwarmPlayer):
    def __init__(self, seed: int) -> None:
        super().__init__(replace(SWARM_LEVELS["hard"], life=_LIFE), seed)
        self._forecast: tuple[SquadAnalysis, Forecast] | None = None
        # These stealers had no assault worth making, as the squad now stands.
        self._passive: set[int] = set()

    def act(self, indexed: IndexedView) -> Plan | Command:
        """Make the best assault first. It ends its victim's overwatch, which lets the others in."""
        view, analysis = indexed.view, self.analyse(indexed)
        self._forecast_of(indexed, analysis)
        ready = self._ready(indexed)
        if any(model.id == view.active for model in ready):
            return super().act(indexed)
        assaults: list[tuple[Option, Model]] = []
        for model in (each for each in ready if each.stealer):
            here = indexed.square_of(model)
            if model.id in self._passive or all(distance(here, at) > model.ap for at in indexed.troopers):
                continue
            option = self._turn_of(indexed, analysis, model, self._life(indexed, model)).best()
            if option and any(isinstance(action, Assault) for action, _ in option.actions):
                assaults.append((option, model))
            else:
                self._passive.add(model.id)
        if not assaults:
            return super().act(indexed)
        option, model = max(assaults, key=lambda assault: assault[0].value)
        return Plan(view, model, option)

    def _forecast_of(self, indexed: IndexedView, analysis: SquadAnalysis) -> Forecast:
        if self._forecast is None or self._forecast[0] is not analysis:
            self._forecast, self._passive = (analysis, Forecast(indexed)), set()
        return self._forecast[1]

    def _turn_of(
        self, indexed: IndexedView, analysis: SquadAnalysis, model: Model, life: float
    ) -> StealerTurn:
        patience = _CHARGING_PATIENCE if self._is_charging(indexed, model) else 1
        if indexed.aims.clock_runs and indexed.aims.main.turns_left == 1:
            patience = 0
        return ForecastTurn(indexed, analysis, model, life, self._forecast_of(indexed, analysis), patience)

    def _reveals(self, indexed: IndexedView, analysis: SquadAnalysis, blip: Model, charging: bool) -> bool:
        """Reveal before the squad can see the blip, place its stealers, or burn them all with one roll."""
        if super()._reveals(indexed, analysis, blip, charging):
            return True
        assert blip.value
        here, spare = indexed.square_of(blip), indexed.rules.stealer_limit - len(indexed.view.stealers)
        if (
            blip.activated
            or blip.value > spare
            or analysis.attack_field.get(here, UNREACHABLE) > _REVEAL_STEPS
        ):
            return False
        return blip.square is None or blip.value <= len(answers.hidden_spaces(indexed, here)) + 1
