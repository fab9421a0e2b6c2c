"""All that is known about a map file once it has been checked."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ...board.geometry import Square, reading_order
from ...board.layout import Layout, Mode
from ...board.objectives import objectives_of
from ..decor import Decor
from ..problems import Problem
from ..tiled.files import Sources
from ..tiled.schema import NONE
from .header import classic_objectives

# A map drawn wrongly all over can have thousands of one problem.
_MOST_LISTED = 200


class PartialMap(Struct, frozen=True):
    """As much of a map as could be understood, faulty or not."""

    floor: frozenset[Square] = frozenset()
    sections: tuple[tuple[Square, ...], ...] = ()
    # Each kind's squares.
    markers: dict[str, tuple[Square, ...]] = {}
    # This layout may be faulty. Only a report's own layout is fit to play.
    draft: Layout | None = None
    # Each of the layout's triggers lies on this square in Tiled.
    triggers: tuple[Square, ...] = ()


def _optional_keys(layout: Layout) -> dict[str, object]:
    """Each key is there only if the map uses it."""
    staged = layout.later_objectives or layout.objectives
    goals = [
        {
            "name": it.name,
            "kind": it.__struct_config__.tag,
            "stage": it.stage,
            "optional": it.optional,
            "hidden": it.hidden,
        }
        for it in (objectives_of(layout) if staged else ())
    ]
    triggers = [
        {"name": it.name, "when": it.when.value, "actions": [act.__struct_config__.tag for act in it.actions]}
        for it in layout.triggers
    ]
    found: dict[str, object] = {
        "kills": layout.kills,
        "turns": layout.turns,
        "classic": layout.classic,
        "objectives": goals,
        "turn_limit": layout.turn_limit,
        "locked": [list(door.square) for door in layout.doors if door.locked],
        "consoles": [{"square": list(it.square), "opens": [*map(list, it.opens)]} for it in layout.consoles],
        "triggers": triggers,
    }
    return {key: value for key, value in found.items() if value}


def first_objective(layout: Layout) -> str | None:
    """Return a mission's classic objective or, without one, the kind of its own first."""
    if layout.objective or layout.mode is Mode.RAID:
        return layout.objective and layout.objective.value
    kinds = (str(goal.__struct_config__.tag) for goal in objectives_of(layout) if not goal.optional)
    return next(kinds, NONE)


class Report(Struct, frozen=True):
    path: Path
    problems: tuple[Problem, ...]
    warnings: tuple[Problem, ...]
    sources: Sources
    partial: PartialMap = PartialMap()
    decor: Decor = Decor()

    @property
    def ok(self) -> bool:
        return not self.problems

    @property
    def layout(self) -> Layout | None:
        return self.partial.draft if self.ok else None

    def played_as(self, classic: bool) -> "Report":
        if self.layout is None:
            return self
        return replace(self, partial=replace(self.partial, draft=self.layout.played_as(classic)))

    def lines(self, problems: tuple[Problem, ...], prefix: str = "") -> list[str]:
        lines = [f"{self.path.name}: {prefix}{problem}" for problem in problems[:_MOST_LISTED]]
        if len(problems) > _MOST_LISTED:
            lines.append(f"{self.path.name}: {prefix}And {len(problems) - _MOST_LISTED} more.")
        return lines

    def verdict(self) -> str:
        if layout := self.layout:
            what = (
                "raid"
                if layout.mode is Mode.RAID
                else f"{' then '.join(classic_objectives(layout)) or 'scenario'} mission"
            )
            size = f"{len(self.partial.floor)} squares in {len(layout.sections)} sections"
            return f"{self.path.name}: {layout.full_title} is ready to play ({what}, {size})."
        count = f"{len(self.problems)} problem{'s' * (len(self.problems) > 1)}"
        return f"{self.path.name} cannot be played: {count}."

    def text(self) -> str:
        """Return every problem and warning, then the verdict, for a person to read."""
        return "\n".join(
            [*self.lines(self.problems), *self.lines(self.warnings, "Warning: "), self.verdict()]
        )

    def summary(self) -> dict[str, object]:
        """Return the report for a script. `warnings` is there only if there are some."""
        warnings = {"warnings": self.lines(self.warnings)} if self.warnings else {}
        layout = self.layout
        if layout is None:
            return {"ok": False, "problems": self.lines(self.problems), **warnings}
        facings = {square: facing.value for squad in layout.deployments for square, facing in squad.squares}
        return {
            "ok": True,
            "mode": layout.mode.value,
            "title": layout.title,
            "objective": first_objective(layout),
            "blips_start": layout.blips_start,
            "blips_per_turn": layout.blips_per_turn,
            "sections": sorted(len(section) for section in layout.sections),
            "squares": {
                kind: [list(square) for square in sorted(squares, key=reading_order)]
                for kind, squares in self.partial.markers.items()
            },
            "facings": [facings[square] for square in sorted(facings, key=reading_order)],
            **_optional_keys(layout),
            **warnings,
        }
