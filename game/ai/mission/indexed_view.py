"""This module indexes a view for planning."""

from collections.abc import Iterable, Set

from ...board.geometry import Facing, Square, in_fire_arc
from ...core.cached import cached_property
from ...mission import combat_rules, move_rules
from ...mission.components import Placed
from ...mission.setup import Gait, Weapon, WeaponKind
from ...mission.view import MissionView, Model
from . import kill_odds
from .aims import Aims
from .distance_maps import Field, distance_maps_of


class IndexedView:
    # Slots keep these quick to read, whichever of the cached properties have been filled in.
    __slots__ = (
        "__dict__", "_earlier", "_swarm", "armoured", "at", "board", "closed", "distances", "ducts",
        "fixtures", "flames", "layout", "locked", "open_doors", "probe", "rules", "squad", "swarm",
        "troopers", "view",
    )  # fmt: skip

    def __init__(self, view: MissionView, earlier: Aims | None = None) -> None:
        """The `earlier` aims are kept if they still hold."""
        self._earlier, roster, scenery = earlier, view.roster, view.scenery
        self.view, self.layout, self.rules = view, view.setup.layout, view.setup.rules
        self.distances = distance_maps_of(self.layout)
        self.board, self.flames = self.distances.board, view.flames
        self.squad, self.troopers = roster.squad.models, roster.squad.at
        # The swarm is the stealers and blips that are on the board or behind an entry.
        self._swarm, self.swarm = roster.swarm, roster.swarm.arrived
        self.at = view.at
        self.closed, self.armoured, self.locked = scenery.closed, scenery.armoured, scenery.locked
        self.open_doors, self.ducts = scenery.open_doors, scenery.whole_ducts
        probe = scenery.probe if self.layout.exits or self.layout.objectives else None
        self.probe = probe if probe and not probe.destroyed and (probe.square or probe.carrier) else None
        self.fixtures = self.ducts | {self.probe.square} if self.probe and self.probe.square else self.ducts

    @property
    def stealers(self) -> dict[Square, Model]:
        return self._swarm.stealers_at

    @property
    def stealer_squares(self) -> frozenset[Square]:
        return self._swarm.stealer_squares

    @property
    def enemy_squares(self) -> frozenset[Square]:
        return self._swarm.squares

    @cached_property
    def short_squares(self) -> frozenset[Square]:
        return frozenset([at for at, model in self.troopers.items() if model.short])

    @cached_property
    def facing_stealers(self) -> frozenset[Square]:
        """Return the squares from which a stealer could be seen if only walls blocked sight."""
        return self.distances.in_view_of_any(self.stealer_squares)

    @cached_property
    def facing_enemies(self) -> frozenset[Square]:
        return self.distances.in_view_of_any(self.enemy_squares)

    @cached_property
    def facing_targets(self) -> frozenset[Square]:
        return self.distances.in_view_of_any(self.target_squares)

    @cached_property
    def target_squares(self) -> frozenset[Square]:
        return self.distances.squares_of(frozenset(self.targets))

    def field(self, goals: Iterable[Square]) -> Field:
        """Return the steps to the nearest goal, whatever models and ordinary doors are in the way."""
        return self.distances.field(tuple(goals), self.armoured, self.locked, self.ducts)

    @cached_property
    def aims(self) -> Aims:
        return self._earlier if self._earlier and self._earlier.hold(self.view) else Aims(self)

    @cached_property
    def entries(self) -> tuple[Square, ...]:
        """Return the entries that stealers wait behind, or may use by the next turn."""
        if not (closed := self.view.closed_entries_in(self.view.turn + 1)):
            return self.layout.entries
        closed -= {model.entry for model in self.swarm}
        return tuple(at for at in self.layout.entries if at not in closed)

    def square_of(self, model: Model) -> Square:
        """Return where the model stands, or would come on."""
        return model.square or model.entry or self.arrival(model).square

    def arrival(self, model: Model) -> Placed:
        if model.trooper:
            return move_rules.reserve_arrival(self.layout.deployments[model.trooper.squad])
        assert model.entry
        return move_rules.entry_arrival(self.board, model.entry, model.stealer is not None)

    def free_starts(self, squad: int) -> list[Square]:
        taken = self.closed.union(self.at, self.fixtures)
        return [at for at, _ in self.layout.deployments[squad].squares if at not in taken]

    def obstacles(self, mover: Model | None = None) -> move_rules.Obstacles:
        """Return what is in the way of a step, once the mover has left its square."""
        solid = {*self.closed, *self.at}
        if mover and mover.square:
            solid.remove(mover.square)
        obstacles = move_rules.Obstacles(
            self.board, self.view.doors, solid, self.closed, self.fixtures, self.flames
        )
        return move_rules.obstacles_for(obstacles, mover.profile) if mover else obstacles

    def spaces(self, origin: Square) -> list[Square]:
        """Return the free squares that a model there could step to."""
        return move_rules.free_steps(self.obstacles(), origin)

    def lasting_blockers(self, viewer: Model) -> frozenset[Square]:
        """Return what blocks a squad model's sight once the swarm has moved."""
        return self._blockers(viewer, self.troopers)

    def blockers(self, viewer: Model) -> frozenset[Square]:
        """Return what blocks a squad model's sight now, wherever it moves to."""
        return self._blockers(viewer, self.at)

    def _blockers(self, viewer: Model, models: Iterable[Square]) -> frozenset[Square]:
        others, short = set(models), self.short_squares
        if viewer.square:
            others.discard(viewer.square)
        return frozenset(combat_rules.sight_blockers(self.closed, self.flames, others, short, viewer.short))

    def squad_blockers(self, short_viewer: bool) -> Set[Square]:
        """Return `lasting_blockers` for any model that stays where it is, whose own square blocks nothing."""
        models, short = self.troopers.keys(), self.short_squares
        return combat_rules.sight_blockers(self.closed, self.flames, models, short, short_viewer)

    def can_hit(
        self, origin: Square, facing: Facing, target: Square, weapon: Weapon, blockers: frozenset[Square]
    ) -> bool:
        return (
            in_fire_arc(origin, facing, target)
            and combat_rules.in_range(weapon, origin, target)
            and self.board.sight.clear(origin, target, blockers)
        )

    def loaded(self, model: Model, kind: WeaponKind) -> list[tuple[Weapon, int | None]]:
        """Return the model's weapons of that kind that are not empty, with the shots left."""
        return [each for each in model.loaded if each[0].kind is kind]

    def watch_weapon(self, model: Model) -> Weapon | None:
        """Return what the model would fire on overwatch."""
        if model.gun:
            return model.gun
        profile = model.profile
        for weapon, _ in self.loaded(model, WeaponKind.FRAG):
            if combat_rules.allows_overwatch(profile, weapon):
                return kill_odds.with_rerolls(weapon, profile)
        return None

    def watched(
        self, model: Model, square: Square, weapon: Weapon, lane: frozenset[Square]
    ) -> frozenset[Square]:
        """Return the part of its lane that the model would fire into, on overwatch on that square."""
        if weapon is model.gun:
            return lane
        squad = (at for at, other in self.troopers.items() if other.id != model.id)
        return lane.difference(*map(self.blast, (square, *squad)))

    def gait(self, model: Model) -> Gait:
        return self.rules.gaits[model.profile.gait]

    def fire_cost(self, weapon: Weapon) -> int:
        return combat_rules.fire_cost(self.rules.costs, weapon)

    def has_enemy(self, squares: frozenset[Square]) -> bool:
        return not squares.isdisjoint(self._swarm.squares)

    def can_burn(self, model: Model) -> bool:
        return model.burns > 0

    def blast(self, square: Square) -> frozenset[Square]:
        """Return the squares that a blast there would cover."""
        return self.distances.blast(square, self.closed)

    @cached_property
    def targets(self) -> dict[int, Square]:
        """Return the targets that the squad has still to destroy, by section."""
        return self.aims.targets_by_section
