"""Where each squad starts."""

from collections.abc import Iterable, Mapping

from ...board.board import Board
from ...board.geometry import AHEAD, FACINGS, Facing, Square, ahead, lead
from ...board.layout import Deployment
from ..packs.merge import shipped_content
from ..problems import Findings, listing, plain
from ..tiled.schema import AUTOMATIC, FACING, FROM_TURN, SQUAD
from .floor import FloorInfo, steps_from
from .markers import Marker


def starting_models() -> int:
    """Return the most models that a shipped squad puts on the board at the start. No pack changes it."""
    return max(each.starters for each in shipped_content().mission.species.values())


class _AutoFacing:
    """Faces a model along the shortest way to its goal, for a map that does not say."""

    def __init__(self, board: Board, goals: Iterable[Square], sealed: frozenset[Square]) -> None:
        self._board, self._goals, self._sealed = board, list(goals), sealed
        self._steps: dict[Square, int] | None = None

    def facing(self, square: Square) -> Facing:
        if self._steps is None:
            self._steps = steps_from(self._goals, self._board.floor - self._sealed)
        steps, far = self._steps, len(self._board.floor)
        return min(
            FACINGS,
            key=lambda to: (steps.get(ahead(square, to), far), ahead(square, to) not in self._board.floor),
        )


def _stated_facing(marker: Marker, findings: Findings) -> Facing | None:
    """An arrow points as Tiled draws it, unless the object's property says other than its tile's."""
    direction, tile = marker.reader.choice(FACING), marker.source.tile
    stated = None if direction == AUTOMATIC else Facing(direction)
    arrow = plain(tile.properties.get(FACING.name, ("",))[0]) if tile else ""
    if arrow not in FACINGS:
        return stated
    x, y = marker.source.as_drawn(AHEAD[Facing(arrow)])
    drawn = max(FACINGS, key=lambda each: AHEAD[each][0] * x + AHEAD[each][1] * y)
    where = f"The {marker.label} at {listing(marker.squares)}"
    if direction == arrow and abs(x) == abs(y):
        remedy = "Turn it by a whole number of quarter turns."
        findings.warn(f"{where} points along a diagonal, and counts as {drawn}.", remedy, marker.squares)
    elif direction != arrow and drawn not in (arrow, direction):
        message = f"{where} is turned to point {drawn}, but its property facing is {direction}, which counts."
        findings.warn(message, "Remove the property, or turn the arrow to match.", marker.squares)
    return drawn if direction == arrow else stated


def _rearmost(board: Board, facings: Mapping[Square, Facing]) -> Square:
    """Return the square with the most others ahead of it; among equals, the farthest from open floor."""
    # Along any one facing, the sum of leads over all squares is the lead of their middle, scaled.
    count, total = len(facings), (sum(x for x, _ in facings), sum(y for _, y in facings))
    doorways = [square for square in facings if any(near not in facings for near in board.edges(square))]
    depth = steps_from(doorways, facings.keys())

    def rearness(square: Square) -> tuple[int, int]:
        return lead((square[0] * count, square[1] * count), facings[square], total), depth.get(square, 0)

    return max(facings, key=rearness)


def _reserves(info: FloorInfo) -> dict[int, Square]:
    found: dict[int, Square] = {}
    for square, marker in info.at("reserve").items():
        squad = marker.reader.number(SQUAD)
        if found.setdefault(squad, square) != square:
            info.findings.refuse(
                f"Squad {squad} has a second reserve square: the {marker.label} at {listing([square])}.",
                "Keep one reserve, one square in size, for each squad.",
                [square],
            )
    return found


def _check_numbers(info: FloorInfo, squads: Mapping[int, Mapping[Square, Facing]], needed: int) -> None:
    for squad, facings in squads.items():
        if len(facings) < needed:
            info.findings.refuse(
                f"Squad {squad} needs {needed} deploy squares, and has {len(facings)}: {listing(facings)}.",
                f"Stretch its deploy object over {needed} floor squares, or add more.",
                facings,
            )
        if squad > 1 and squad - 1 not in squads:
            info.findings.refuse(
                f"Squad {squad} has deploy squares at {listing(facings)}, but squad {squad - 1} has none.",
                f"Set their property squad to {squad - 1}, or add deploy squares for that squad.",
                facings,
            )


def deployments(info: FloorInfo, goals: Iterable[Square], needed: int) -> tuple[Deployment, ...]:
    """Each squad needs at least `needed` squares."""
    info.require(
        "deploy",
        "so the squad has nowhere to start",
        f"Draw a rectangle over {starting_models()} floor squares",
    )
    auto_facing = _AutoFacing(info.board, goals, info.sealed)
    squads: dict[int, dict[Square, Facing]] = {}
    stated = {id(marker): _stated_facing(marker, info.findings) for marker in info.of("deploy")}
    for square, marker in info.at("deploy").items():
        facing = stated[id(marker)] or auto_facing.facing(square)
        squads.setdefault(marker.reader.number(SQUAD), {})[square] = facing
    _check_numbers(info, squads, needed)
    reserves, found = _reserves(info), []
    for squad, facings in sorted(squads.items()):
        reserve = reserves.pop(squad, None) or _rearmost(info.board, facings)
        directions = [direction for direction in FACINGS if ahead(reserve, direction) in facings]
        facing = facings.get(reserve) or next(iter(directions), None) or auto_facing.facing(reserve)
        timed = info.at("reserve").get(reserve)
        from_turn = timed.reader.number(FROM_TURN) if timed else 0
        found.append(Deployment(tuple(facings.items()), reserve, facing, from_turn))
    for squad, square in reserves.items():
        info.findings.warn(
            f"The reserve at {listing([square])} is for squad {squad}, which has no deploy squares.",
            "Change its property squad, or delete it.",
            [square],
        )
    return tuple(found)
