"""Builds the mission position that a case draws."""

from typing import Any

import msgspec
from msgspec.structs import replace

from derelict.board.geometry import Facing, Square
from derelict.board.layout import DoorSpot, Layout
from derelict.board.scenario import Console
from derelict.content.squads import mission_data
from derelict.core.dice import ScriptedDice
from derelict.mission import components as parts
from derelict.mission.game import MissionGame
from derelict.mission.setup import Force, Recruit, Setup, Weapon
from derelict.mission.systems import deployment

from .failure import CaseFailedError
from .script import parse_square

_DOORS: dict[str, tuple[Any, ...]] = {
    "+": (False, False),
    "/": (False, True),
    "=": (True, False),
    "%": (False, False, True),
}


def grid(rows: list[str]) -> dict[Square, str]:
    """Return each character but wall, in reading order."""
    return {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "#"}


def draw_layout(case: dict[str, Any]) -> Layout:
    marks = grid(case["board"])
    labels = grid(case["sections"]) if "sections" in case else dict.fromkeys(marks, "")
    sections: dict[str, list[Square]] = {}
    for square in marks:
        if square not in labels:
            raise CaseFailedError(f"square {square[0]},{square[1]} is in no section")
        sections.setdefault(labels[square], []).append(square)
    doors = tuple(DoorSpot(square, *_DOORS[mark]) for square, mark in marks.items() if mark in _DOORS)
    consoles = tuple(
        Console(parse_square(at), tuple(map(parse_square, opens)))
        for at, opens in case.get("consoles", {}).items()
    )
    return Layout("Case", tuple(map(tuple, sections.values())), doors=doors, consoles=consoles)


def build(case: dict[str, Any], **layout_fields: Any) -> tuple[MissionGame, dict[str, int]]:
    """Return the game at the start of the case's phase, and each model's entity by its letter."""
    stock = mission_data()
    weapons = dict(stock.weapons)
    for weapon, figures in case.get("weapons", {}).items():
        weapons[weapon] = msgspec.convert({**msgspec.to_builtins(weapons[weapon]), **figures}, Weapon)
    models = {name: text.split() for name, text in case["models"].items()}
    squad = [name for name, (kind, _) in models.items() if kind not in ("stealer", "blip")]
    force = Force("", tuple(Recruit(models[name][0], name) for name in squad))
    layout = replace(draw_layout(case), **layout_fields)
    game = MissionGame(
        Setup(layout, stock.rules, stock.profiles, weapons, (force,)), ScriptedDice(case.get("dice", []))
    )

    state, world = game.state, game.world
    deployment.lay_out(state)
    names = dict(zip(squad, state.squad, strict=True))
    squares = {mark: square for square, mark in grid(case["board"]).items()}
    for name, (kind, detail) in models.items():
        if name not in names:
            nature = (parts.Blip(), parts.Brood(int(detail))) if kind == "blip" else (parts.Stealer(),)
            names[name] = state.spawn(*nature, parts.Actions(stock.rules.gaits[kind].ap))
        state.place(names[name], squares[name], None if kind == "blip" else Facing(detail))
    for name in case.get("overwatch", []):
        world.put(names[name], parts.Overwatch())
    world.put(parts.GAME, parts.Clock(1, parts.Phase(case.get("phase", "squad"))))
    world.put(parts.GAME, parts.CommandRoll(case.get("cp", 0)))
    return game, names
