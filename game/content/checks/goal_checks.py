"""Each primitive objective brings its own check. An optional one that cannot be met is only a warning."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import TypeVar

from ...board import scenario
from ...board.geometry import Square
from ...board.layout import Layout
from ...board.objectives import objectives_of
from ...board.scenario import AnyGoal, Carry, Destroy, Hold, Kill, Reach, Squares, Survive, Use
from ..problems import listing, quote
from ..squad_fit import fewest_flames
from ..squads import mission_data
from .deployment import starting_models
from .markers import Marker
from .reach import Reachability, way_in

Effect = TypeVar("Effect")


def effects(reach: Reachability, kind: type[Effect]) -> Iterator[Effect]:
    """Yield each such action that can happen."""
    return (action for action, _ in _repeated(reach, kind))


def _repeated(reach: Reachability, kind: type[Effect]) -> Iterator[tuple[Effect, int]]:
    """Yield each such action with how often it may happen. One that repeats counts once a turn."""
    for index in sorted(reach.progress.fired):
        trigger = reach.layout.triggers[index]
        for action in trigger.actions:
            if isinstance(action, kind):
                yield action, 1 if trigger.once else reach.last_turn


def _spawned(reach: Reachability, ally: bool, subject: str = "") -> int:
    return sum(
        # Each ally comes only once.
        1 if ally else times
        for spawn, times in _repeated(reach, scenario.Spawn)
        for model in spawn.models
        if model.ally == ally and subject in ("", model.profile, model.name.lower())
    )


def _most_models(reach: Reachability) -> int:
    limits, species = reach.layout.limits, mission_data().species
    sizes = [sum(slot.count for slot in species[key].slots) for key in limits.species or species]
    each = len(limits.fixed) or min(max(sizes), limits.max_models or max(sizes))
    return each * len(reach.layout.deployments) + _spawned(reach, ally=True)


def stealers_expected(reach: Reachability, layout: Layout) -> int:
    bag = mission_data().rules.bag
    rate = max([layout.blips_per_turn, *(each.per_turn for each in effects(reach, scenario.SetBlipRate))])
    blips = layout.blips_start + rate * reach.last_turn
    blips += sum(action.count * times for action, times in _repeated(reach, scenario.AddBlips))
    return _spawned(reach, ally=False) + blips * sum(
        size * count for size, count in enumerate(bag, 1)
    ) // sum(bag)


class _GoalCheck:
    """`marker` is None for a classic objective, which the map's own properties describe."""

    def __init__(self, reach: Reachability, goal: AnyGoal, marker: Marker | None) -> None:
        self.reach, self.info, self.marker, self.optional = reach, reach.info, marker, goal.optional
        self.note: Callable[..., None] = reach.findings.warn if goal.optional else reach.findings.refuse
        self.what = f"the place of the {marker.label}" if marker else ""

    def _fault(self, fault: str, remedy: str) -> None:
        assert self.marker
        self.note(f"The {self.marker.title} {fault}.", remedy, [self.marker.centre])

    def _require_models(self, count: int) -> None:
        if self.marker and self.reach.starts and count > (most := _most_models(self.reach)):
            self._fault(f"needs {count} models, but the squad has {most} at most", "Lower its count.")

    def _require_place(self, squares: Squares) -> None:
        reach = self.reach
        if self.marker and squares:
            reach.require_path(self.what, squares, squares, self.optional)
        elif squares and reach.require_path("an exit", squares, squares):
            for square, marker in self.info.at("exit").items():
                if reach.start_regions and reach.regions.get(square) not in reach.start_regions:
                    reach.findings.warn(
                        f"The squad cannot reach the {marker.label} at {listing(marker.squares)}.",
                        way_in(self.info, reach.progress, marker.squares),
                        marker.squares,
                    )

    def reach_place(self, goal: Reach) -> None:
        self._require_place(goal.squares)
        self._require_models(goal.count)
        if not goal.leave and 0 < len(goal.squares) < goal.count:
            self._fault(
                f"needs {goal.count} models to stand on {len(goal.squares)} squares",
                "Lower its count, or make its place larger.",
            )

    def carry(self, goal: Carry) -> None:
        self._require_place(goal.squares)
        probes = self.info.at("probe")
        if len(probes) > 1:
            self.reach.findings.refuse(
                f"There is more than one probe square: {listing(probes)}.",
                "Keep one, or none to have it carried.",
                probes,
            )
        elif probes:
            self.reach.require_path("the probe", probes, probes, self.optional)

    def destroy(self, goal: Destroy) -> None:
        reach, board, markers = self.reach, self.info.board, self.info.at("target")
        if goal.count > len(goal.targets) > 0:
            self._fault(
                f"needs {goal.count} sections to burn, and has {len(goal.targets)}", "Lower its count."
            )
        targets = [at for at in goal.targets if board.section_of[at] not in reach.progress.burnt]
        spare = len(goal.targets) - (goal.count or len(goal.targets))
        needed = len(targets) - spare
        missed = sum(bool(reach.stranded(board.sections[board.section_of[at]])) for at in targets)
        for target in targets:
            what = self.what or f"the {markers[target].label}"
            self._check_target(what, target, self.optional or (0 < missed <= spare))
        shots = fewest_flames(reach.layout)
        shots += sum(action.shots * times for action, times in _repeated(reach, scenario.GiveAmmo))
        if needed > shots:
            more = ", or raise max_ammo in Map > Map Properties" * bool(reach.layout.max_ammo)
            reach.findings.warn(
                f"There are {needed} target sections, but some squads can burn only {shots:.0f}.",
                f"Delete some targets{more}.",
                targets,
            )

    def _check_target(self, what: str, target: Square, optional: bool) -> None:
        reach, board = self.reach, self.info.board
        section = board.sections[board.section_of[target]]
        if not reach.require_path(what, [target], section, optional):
            return
        # Flames are aimed from outside a section, so there must be somewhere outside to stand.
        outside = {
            reach.regions[near]
            for square in section
            for near in board.edges(square)
            if square in reach.regions
            and near in reach.regions
            and board.section_of[near] != board.section_of[square]
        }
        if not outside.issuperset(reach.start_regions):
            self.note(
                f"The squad cannot burn {what} at {listing([target])}: "
                "flames are aimed from another section, and it can reach none.",
                "Divide the floor into more sections, so that the target has one of its own.",
                [target],
            )
        elif not set(section).isdisjoint(reach.starts):
            reach.findings.warn(
                f"The squad starts in the section of {what} at {listing([target])}.",
                "Move one of them.",
                [target],
            )

    def kill(self, goal: Kill) -> None:
        reach, layout = self.reach, self.reach.layout
        if goal.blockade:
            _warn_unscattered(reach)
        called = _spawned(reach, ally=False, subject=goal.subject)
        by_blips = not goal.subject or goal.subject in (
            layout.blip_kinds or [mission_data().rules.stealer.id]
        )
        if not by_blips and called < goal.count:
            self._fault(
                f"needs {goal.count} of {quote(goal.subject)} to die, but triggers bring on {called}",
                "Lower its count, or add a trigger with spawn.",
            )
        elif by_blips and (expected := stealers_expected(reach, layout)) < goal.count:
            blockade = goal.blockade and len(layout.entries) <= starting_models() * len(layout.deployments)
            lower = f"Lower the count of the {self.marker.label}" if self.marker else ""
            (reach.findings.warn if blockade else self.note)(
                f"The squad needs {goal.count} kills, "
                f"but only about {expected} stealers come in {reach.last_turn} turns.",
                f"{lower or 'In Map > Map Properties, lower kills'} or raise blips_per_turn.",
            )

    def hold(self, goal: Hold) -> None:
        reach, info, ducts = self.reach, self.info, self.info.at("duct")
        self._require_place(goal.squares)
        entry_regions = {reach.regions[entry] for entry in reach.layout.entries if entry in reach.regions}
        for square in goal.ducts:
            duct = f"the {ducts[square].label} at {listing([square])}"
            sides, remedy = info.regions_touching(square, reach.regions), info.path_remedy()
            if entry_regions and sides.isdisjoint(entry_regions):
                self.note(f"Stealers cannot reach {duct} from any entry.", remedy, [square])
            elif reach.start_regions and sides.isdisjoint(reach.start_regions):
                remedy = way_in(info, reach.progress, info.board.edges(square))
                self.note(f"The squad cannot reach {duct} to defend it.", remedy, [square])
        self._require_time(goal.turns)

    def use(self, goal: Use) -> None:
        """A console that cannot be reached is refused for its own sake."""
        if goal.count > len(goal.squares) > 0:
            self._fault(f"needs {goal.count} consoles, and has {len(goal.squares)}", "Lower its count.")

    def survive(self, goal: Survive) -> None:
        self._require_models(goal.count)
        self._require_time(goal.turns)

    def _require_time(self, turns: int) -> None:
        limit = self.reach.last_turn
        if turns > limit and self.marker:
            self._fault(
                f"takes {turns} turns, but the mission is lost after turn {limit}", "Lower its turns."
            )
        elif turns > limit:
            which = "this" if self.reach.layout.turn_limit else "every"
            self.note(
                f"The property turns is {turns}, but {which} mission is lost after turn {limit}.",
                f"In Map > Map Properties, set it to {limit} or less.",
            )


def _warn_unscattered(reach: Reachability) -> None:
    board = reach.info.board
    for number, squad in enumerate(reach.layout.deployments, 1):
        squares = dict(squad.squares)
        if len(set(board.rooms).intersection(board.section_of[at] for at in squares)) < starting_models():
            reach.findings.warn(
                f"An exterminate mission starts each model in a different room, but squad {number} does not.",
                f"Place {starting_models()} single deploy squares, each in a room of its own.",
                squares,
            )


def _stage_lengths(layout: Layout) -> list[int]:
    """Return the turns that each timed stage takes at the least."""
    timed = [it for it in objectives_of(layout) if isinstance(it, Hold | Survive)]
    stages = groupby((it for it in timed if not (it.optional or it.hidden)), lambda goal: goal.stage)
    return [max(goal.turns for goal in goals) for _, goals in stages]


def check_goals(reach: Reachability, markers: dict[str, Marker]) -> None:
    """`markers` has the object of each of the map's own objectives."""
    for goal in objectives_of(reach.layout):
        check = _GoalCheck(reach, goal, markers.get(goal.name))
        match goal:
            case Reach():
                check.reach_place(goal)
            case Destroy():
                check.destroy(goal)
            case Hold():
                check.hold(goal)
            case Kill():
                check.kill(goal)
            case Carry():
                check.carry(goal)
            case Survive():
                check.survive(goal)
            case Use():
                check.use(goal)
    lengths = _stage_lengths(reach.layout)
    if sum(lengths) > reach.last_turn >= max(lengths, default=0):
        reach.findings.refuse(
            f"The stages take {sum(lengths)} turns together, "
            f"but the mission is lost after turn {reach.last_turn}.",
            "Lower their turns, or in Map > Map Properties raise turn_limit.",
        )
