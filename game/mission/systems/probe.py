"""The probe of an escort: carried, handed on, dropped, wandering and harmed."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...board.geometry import Square, front_squares
from ...core.game import Refusal
from ..commands import AnyAction, GiveProbe, TakeProbe
from ..components import Probe
from ..events import ProbeHarmed, ProbeMoved, ProbeTaken
from ..table import Table


def find(table: Table) -> Probe | None:
    return next((table.world.get(entity, Probe) for entity in table.world.having(Probe)), None)


def _update(table: Table, **changes: object) -> None:
    [entity] = table.world.having(Probe)
    table.set_fixture(entity, replace(table.world.get(entity, Probe), **changes))


def carries(table: Table, model: int) -> bool:
    probe = find(table)
    return probe is not None and probe.carrier == model


def hand_to(table: Table, model: int) -> None:
    _update(table, square=None, carrier=model)
    table.emit(ProbeTaken(model))


def drop(table: Table, model: int, square: Square) -> None:
    """Leave the probe on `square` if that model carried it."""
    if carries(table, model):
        _update(table, square=square, carrier=None)
        table.emit(ProbeMoved(None, square))
        scorch(table)


def carry_out(table: Table, model: int) -> None:
    if carries(table, model):
        _update(table, carrier=None)


def harm(table: Table, outright: bool = False) -> None:
    probe = find(table)
    assert probe and probe.square
    destroyed = outright or probe.damaged
    _update(table, damaged=True, destroyed=destroyed)
    table.emit(ProbeHarmed(probe.square, destroyed))


def scorch(table: Table) -> None:
    """Destroy the probe if it lies loose in flames."""
    if (probe := find(table)) and probe.square in table.flames and not probe.destroyed:
        harm(table, outright=True)


def wander(table: Table) -> None:
    probe = find(table)
    if probe is None or probe.square is None or probe.damaged:
        return
    square = probe.square
    for _ in range(table.dice.d3()):
        if ways := [to for to in table.board.neighbours(square, table.solid) if to not in table.fixtures]:
            origin, square = square, table.dice.pick(ways)
            _update(table, square=square)
            table.emit(ProbeMoved(origin, square))


def price_take(table: Table, take: TakeProbe) -> int | Refusal:
    probe = find(table)
    if (
        take.model not in table.squad
        or not probe
        or probe.square not in front_squares(*table.pose(take.model))
    ):
        return Refusal("The probe must lie in a squad model's front square.")
    return table.rules.costs.probe


def take_probe(table: Table, take: TakeProbe) -> None:
    hand_to(table, take.model)


def price_give(table: Table, give: GiveProbe) -> int | Refusal:
    if not carries(table, give.model):
        return Refusal("It does not carry the probe.")
    taker = table.placed(give.to)
    if give.to not in table.squad or not taker or taker.square not in front_squares(*table.pose(give.model)):
        return Refusal("The probe goes to a squad model in a front square.")
    return table.rules.costs.probe


def give_probe(table: Table, give: GiveProbe) -> None:
    hand_to(table, give.to)


def candidates(table: Table, model: int) -> Iterator[AnyAction]:
    if find(table):
        yield TakeProbe(model)
        yield from (GiveProbe(model, other) for other in table.troopers())
