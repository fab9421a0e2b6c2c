"""Whether a scenario's locks, consoles, flags and triggers fit together, in either mode."""

from ...board import scenario as effects
from ...board.geometry import Square
from ...board.layout import Mode
from ...board.scenario import AnyGoal, When
from ..problems import listing, nearest, quote
from ..tiled.schema import IF, SET
from .floor import FloorInfo
from .loops import find_loop
from .progress import COUNTS, Progress
from .reach import way_in
from .scenario import Scenario

_MOST_NAMED = 6
_UNREACHED = {
    When.CONSOLE: "its console cannot be used",
    When.OBJECTIVE: "its objective cannot be met",
    When.DOOR: "its door is never opened",
}


class _ScenarioCheck:
    def __init__(self, scenario: Scenario, info: FloorInfo, progress: Progress) -> None:
        self.info, self.findings, self.progress = info, info.findings, progress
        self.layout, self.goals, self.zones = (
            progress.search.layout,
            progress.search.goals,
            progress.search.zones,
        )
        self.markers, self.goal_markers = scenario.triggers, scenario.goals
        self.in_campaign = scenario.in_campaign
        self.triggers = list(zip(self.layout.triggers, scenario.triggers, strict=True))
        self.actions = [action for trigger in self.layout.triggers for action in trigger.actions]

    def flags(self) -> None:
        counts = COUNTS if self.layout.mode is Mode.RAID else effects.COUNTS
        flags = {action.name for action in self.actions if isinstance(action, effects.SetFlag)}
        asked = {condition.name for trigger in self.layout.triggers for condition in trigger.conditions}
        known = {*counts, *flags, *self.goals, *dict(self.layout.inherits)}
        for trigger, marker in self.triggers:
            for name in (it.name for it in trigger.conditions if it.name not in known):
                hint = (
                    f" (did you mean {quote(guess)}?)" if (guess := nearest(name, sorted(known), 0.6)) else ""
                )
                marker.reader.refuse(
                    IF,
                    f"asks for the flag {quote(name)}, which nothing sets{hint}",
                    "correct it, or name the flag in another trigger's property set or the map's inherits",
                )
            for name in (it.name for it in trigger.actions if isinstance(it, effects.SetFlag)):
                if name in self.goals or name in counts:
                    fault = f"sets {quote(name)}, which the game keeps itself"
                    marker.reader.refuse(SET, fault, "choose another name")
                elif name not in asked and asked <= known and not self.in_campaign:
                    marker.reader.warn(SET, f"sets the flag {quote(name)}, which no if asks for", "remove it")

    def consoles(self) -> None:
        progress, zones, markers = self.progress, self.zones, self.info.at("console")
        for console in self.layout.consoles if progress.reached else ():
            if console.square in progress.used:
                continue
            beside, doors = zones.beside(console.square), zones.under(console.opens)
            if beside & zones.flood(progress.reached, progress.closed - doors):
                fault, remedy = "is behind the door that it opens", "Move it to the near side of that door."
            else:
                fault, remedy = "cannot be reached", way_in(self.info, progress, [console.square])
            self.findings.refuse(f"The {markers[console.square].title} {fault}.", remedy, [console.square])

    def locks(self) -> None:
        markers = self.info.at("door") | self.info.at("bulkhead")
        for door in self.layout.doors:
            if door.locked and not door.bulkhead and door.square not in self.progress.search.openable:
                self.findings.warn(
                    f"Nothing opens the locked {markers[door.square].title}.",
                    "Point a console's opens or a trigger's unlock at it, unless that is meant.",
                    [door.square],
                )

    def idle_triggers(self) -> None:
        progress, last = self.progress, self.progress.search.last_turn
        for index, (trigger, marker) in enumerate(self.triggers):
            if index in progress.fired:
                continue
            if trigger.turn > last:
                why = f"the mission is over after turn {last}"
            elif progress.can_happen(trigger, progress.search.places[index]):
                why = "its if never holds"
            else:
                why = _UNREACHED.get(trigger.when, "its place cannot be reached")
            self.findings.warn(
                f"The {marker.title} never fires: {why}.", "Mend that, or delete it.", [marker.centre]
            )

    def hidden_goals(self) -> None:
        added = {action.name for action in self.actions if isinstance(action, effects.AddObjective)}
        for name, marker in self.goal_markers.items():
            if self.goals[name].hidden and name not in added:
                self.findings.warn(
                    f"The {marker.title} is hidden, and no trigger adds it.",
                    "Point a trigger's add_objective at it, or clear hidden.",
                    [marker.centre],
                )

    def victory(self) -> None:
        fired = [self.layout.triggers[index] for index in self.progress.fired]
        required = [it for it in self.goals.values() if not it.optional]
        if not any(effects.End(win=True) in trigger.actions for trigger in fired) and not any(
            not goal.hidden or goal.name in self.progress.added for goal in required
        ):
            self.findings.refuse(
                "The squad cannot win: it never has a required objective, and no trigger wins for it.",
                "In Map > Map Properties set objective, or add an objective object, or a trigger with end.",
            )

    def loops(self) -> None:
        certain = find_loop(self.layout, self.info.board, conditional=False)
        if loop := certain or find_loop(self.layout, self.info.board, conditional=True):
            markers = [self.markers[index] for index in loop]
            names = " and the ".join(marker.title for marker in markers[:_MOST_NAMED])
            fire = "fire each other" if len(loop) > 1 else "fire itself" if not certain else "fires itself"
            (self.findings.refuse if certain else self.findings.warn)(
                f"The {names} {fire if certain else f'may {fire}'} without end.",
                "Clear repeat on one." if certain else "See that an if stops it, or clear repeat on one.",
                {marker.centre for marker in markers},
            )

    def traps(self) -> None:
        """Warn of a trigger that shuts the squad off, for good, from what it still has to do."""
        zones, progress = self.zones, self.progress
        for index in sorted(progress.fired):
            (trigger, marker), doors = self.triggers[index], set[Square]()
            for action in trigger.actions:
                if isinstance(action, effects.Seal):
                    doors.update(action.doors)
                elif isinstance(action, effects.Lock):
                    doors.update(set(action.doors) - progress.search.openable)
            origin, pending = self._aftermath(index) if doors and not trigger.conditions else (set(), [])
            left = zones.flood(origin & progress.reached, progress.closed | zones.under(doors))
            for goal in pending if left else ():
                places, needed = progress.search.needs[goal.name]
                if sum(not left.isdisjoint(place) for place in places) < needed:
                    self.findings.warn(
                        f"The {marker.title} may shut the squad off from the objective "
                        f"{quote(goal.name)}, as nothing opens {listing(doors)} again.",
                        "Leave another way, unless that is meant.",
                        doors,
                    )

    def _aftermath(self, index: int) -> tuple[set[int], list[AnyGoal]]:
        """Return where the squad is when a trigger fires, and the objectives that are likely to follow."""
        search, trigger = self.progress.search, self.layout.triggers[index]
        required = [goal for goal in self.goals.values() if not goal.optional]
        if trigger.when is When.OBJECTIVE:
            met = [self.goals[name] for name in trigger.subjects if name in self.goals]
            origin = {zone for goal in met for place in search.needs[goal.name][0] for zone in place}
            return origin, [goal for goal in required if all(goal.stage > it.stage for it in met)]
        last = [goal for goal in required if goal.stage == required[-1].stage]
        by_squad = trigger.when not in (When.DEATH, When.WOUND) and set(trigger.subjects) <= {
            effects.SQUAD_SIDE
        }
        return (set(search.places[index]), last) if by_squad else (set(), [])


def check_scenario(scenario: Scenario, info: FloorInfo, progress: Progress) -> None:
    check = _ScenarioCheck(scenario, info, progress)
    check.flags()
    check.consoles()
    check.loops()
    # These would only echo a fault that has been named already.
    if not info.findings.problems:
        check.locks()
        check.idle_triggers()
        check.hidden_goals()
        check.traps()
        if scenario.layout.mode is Mode.MISSION:
            check.victory()
