"""What one stealer or blip might do, each with a score."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from ....board.geometry import Square, ahead, distance, front_squares
from ....mission.commands import Assault, UseDoor
from ....mission.view import Model, Role
from ..distance_maps import NO_WAY
from ..indexed_view import IndexedView
from ..plan import Option
from ..reach import MoveSearch, Stop
from .analysis import SquadAnalysis


class StealerTurn:
    """One model's turn. `life` is what it is worth to the swarm."""

    def __init__(self, indexed: IndexedView, hunt: SquadAnalysis, model: Model, life: float) -> None:
        self.indexed, self.hunt, self.model, self.life = indexed, hunt, model, life
        self._step = hunt.tactics.step
        self.start = indexed.whereabouts(model)
        self._scent = hunt.scent.get(self.start, NO_WAY) + (model.square is None)
        friends = (other.square for other in indexed.swarm if other.square and other is not model)
        sections = (indexed.board.section_of[at] for at in friends) if hunt.tactics.herd else ()
        self._herds = Counter(section for section in sections if section in hunt.flammable)

    def best(self) -> Option | None:
        """None if it stays behind its entry."""
        options = self._creep() if self.model.role is Role.BLIP else self._stalk()
        best = max(options, key=lambda option: option.value, default=None)
        return None if best and not self.model.square and best.value <= self.life else best

    def _gain(self, square: Square) -> float:
        steps = self._scent - self.hunt.scent.get(square, NO_WAY)
        if self._herds:
            steps -= self.hunt.tactics.herd * self._herds[self.indexed.board.section_of[square]]
        return self._step * steps

    def _is_near(self) -> bool:
        reach = self.model.ap + 1
        indexed = self.indexed
        quarry = (*indexed.troopers, *indexed.fixtures)
        return self.start in self.hunt.peril or any(distance(self.start, at) <= reach for at in quarry)

    def _creep(self) -> Iterator[Option]:
        """A blip closes in unseen, and leaves itself room to be revealed."""
        indexed, hunt, model = self.indexed, self.hunt, self.model
        gait = indexed.gait(model)
        for stop in MoveSearch(indexed, model, hunt.exposed, slope=hunt.scent).stops(gait, model.ap):
            room = sum(
                to == model.square or to not in indexed.at for to, _ in indexed.board.steps(stop.square)
            )
            cramped = max(0, (model.value or 1) - 1 - room)
            peril = self.life * hunt.peril.get(stop.square, 0)
            yield Option(self.life + self._gain(stop.square) - 1.5 * self._step * cramped - peril, stop)

    def _stalk(self) -> Iterator[Option]:
        indexed, hunt, model = self.indexed, self.hunt, self.model
        # Turning is free, so a stealer has no use for a step sideways or back.
        gait = indexed.gait(model)
        gait = replace(gait, sideways=None, back=gait.ap + 1)
        search = MoveSearch(indexed, model, hazard=hunt.hazard, slope=None if self._is_near() else hunt.scent)
        for stop in search.stops(gait, model.ap):
            alive = 1 / (1 + stop.risk)
            standing = self.life * (1 - hunt.peril.get(stop.square, 0)) + self._gain(stop.square)
            yield Option(alive * standing - 1e-5 * stop.spent + self._poise(stop), stop)
            if stop.spent < model.ap:
                yield from self._strike(stop, alive, standing)

    def _poise(self, stop: Stop) -> float:
        """A little for facing the way that it will go, or the prey."""
        assert stop.facing
        scent = self.hunt.scent
        if (stop.square, stop.facing) in self.hunt.prey:
            return 2e-4
        return 1e-4 * (scent.get(ahead(stop.square, stop.facing), NO_WAY) < scent.get(stop.square, NO_WAY))

    def _strike(self, stop: Stop, alive: float, standing: float) -> Iterator[Option]:
        """Assault what is ahead, or get the door there out of the way."""
        assert stop.facing
        indexed, hunt, model = self.indexed, self.hunt, self.model
        costs = indexed.rules.costs
        rounds = (model.ap - stop.spent) // costs.assault
        if rounds and (prey := hunt.prey.get((stop.square, stop.facing))):
            kills, dies = prey.rounds[min(rounds, len(prey.rounds) - 1)]
            value = alive * (kills * prey.worth + (1 - dies) * max(standing, 0))
            yield Option(value, stop, ((Assault(model.id), costs.assault),), more=True)
        for door in indexed.closed.intersection(front_squares(stop.square, stop.facing)):
            if hunt.scent.get(door, NO_WAY) >= hunt.scent.get(stop.square, NO_WAY):
                continue
            if door in indexed.sealed and door == ahead(stop.square, stop.facing) and rounds:
                yield Option(
                    alive * (standing + self._step), stop, ((Assault(model.id), costs.assault),), more=True
                )
            elif (
                door not in indexed.sealed
                and door not in hunt.exposed
                and model.ap - stop.spent >= costs.door
            ):
                yield Option(
                    alive * (standing + self._step / 2),
                    stop,
                    ((UseDoor(model.id, door), costs.door),),
                    more=True,
                )
