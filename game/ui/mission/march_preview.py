"""The marks that show a whole march before it is ordered."""

from collections.abc import Iterator

from ...mission.view import MissionView, Role
from ..board.board_state import BLIP
from ..board.marks import Brackets, Ghost, Icon, Label, Mark, Path
from ..text.phrases import percent
from ..widgets import theme
from .board_state import drawn_square
from .march import MarchPlan


def march_marks(view: MissionView, plan: MarchPlan) -> Iterator[Mark]:
    if not plan.walks:
        yield from (Icon(march.goal, "cancel", theme.FAINT) for march in plan.marches)
        return
    for route in plan.remainders:
        if len(route) > 1:
            yield Path(route, theme.TEXT, dashed=True)
            yield Icon(route[-1], "flying-flag", theme.CYAN)
    for walk in plan.walks:
        model, path = walk.model, walk.path
        yield Path([at for at in (drawn_square(view, model), *walk.squares) if at])
        yield Ghost(path.square, BLIP if model.role is Role.BLIP else view.profile(model).look, path.facing)
        if path.opens:
            yield Brackets(path.opens, theme.CYAN)
    yield from _warnings(view, plan)


def _warnings(view: MissionView, plan: MarchPlan) -> Iterator[Mark]:
    for walk in plan.walks:
        if walk.risk:
            yield Label(walk.path.square, percent(walk.risk), theme.RED)
    if risky := next((walk for walk in plan.walks if walk.risk), None):
        yield Label(risky.path.square, "Chance of dying to overwatch", theme.RED, below=True)
    if spotter := next((walk for walk in plan.walks if walk.reveals_blip), None):
        yield Label(spotter.path.square, "Reveals a blip, and all stop", below=True)
    active = view.models.get(view.active or 0)
    if active and active.ap and active.square and active != plan.walks[0].model:
        yield Label(active.square, f"Gives up {active.ap} AP", below=True)
