"""Draws a run's way through the hulk: what was won, lost or passed by, and what is on offer."""

from collections.abc import Callable, Sequence
from enum import Enum
from functools import partial
from itertools import pairwise, product

from pygame import Rect, Surface, Vector2

from ...campaign.state import Run
from ...content.campaigns.campaign import Mission
from ..widgets import theme
from ..widgets.theme import Colour
from ..widgets.ui import Ui
from .backdrop import blurred, draw_painting, fitted

# The marks and their names need this much room above and below.
MARGIN = 40
DOT_PITCH = 9
VITAL: Colour = (220, 150, 255)
LONGEST_TAG = 32


class Standing(Enum):
    """Each has a colour, an icon and a radius."""

    WON = theme.GREEN, "check-mark", 13
    LOST = theme.RED, "death-skull", 13
    PASSED_BY = theme.FAINT, "cancel", 9
    ON_OFFER = theme.AMBER, "crosshair", 17
    AHEAD = theme.TEXT, "", 8


def standing_of(run: Run, mission: Mission, offers: Sequence[Mission]) -> Standing:
    if result := next((each for each in run.results if each.mission == mission.id), None):
        return Standing.WON if result.won else Standing.LOST
    if mission in offers:
        return Standing.ON_OFFER
    step = run.campaign.step_of(mission.id)
    decided = any(result.step == step for result in run.results) or (offers and step == run.step)
    return Standing.PASSED_BY if decided or step < run.step else Standing.AHEAD


def draw_chart_panel(ui: Ui, rect: Rect, painting: Surface, run: Run) -> None:
    ui.panel(rect, fill=theme.BACK)
    inner = rect.inflate(-10, -10)
    if not ui.layout_only:
        ui.surface.blit(blurred(painting, ui.px(inner).size, (110, 115, 130)), ui.px(inner))
    with ui.clipped(inner):
        draw_chart(ui, inner.inflate(0, -12), painting, run)


def draw_chart(
    ui: Ui,
    rect: Rect,
    painting: Surface,
    run: Run,
    offers: Sequence[Mission] = (),
    chosen: str = "",
    on_choose: Callable[[str], object] | None = None,
) -> None:
    missions = run.campaign.missions
    heights = [25, 75, *(mission.at[1] for mission in missions.values())]
    frame = fitted(painting, rect.inflate(0, -2 * MARGIN), min(heights), max(heights))
    draw_painting(ui, painting, frame, (190, 190, 195))
    inside = rect.inflate(-MARGIN, 0)
    places = {
        key: Vector2(
            min(max(frame.x + frame.width * x / 100, inside.left), inside.right),
            frame.y + frame.height * y / 100,
        )
        for key, (x, y) in ((key, mission.at) for key, mission in missions.items())
    }
    _draw_routes(ui, run, places, offers, chosen)
    _draw_acts(ui, rect, run, places)
    for key, mission in missions.items():
        standing = standing_of(run, mission, offers)
        choose = partial(on_choose, key) if on_choose and standing is Standing.ON_OFFER else None
        _draw_mark(ui, places[key], mission, standing, key == chosen, choose)
    for mission in offers:
        x, y = places[mission.id]
        # Of two offers, the upper has its name above it and the lower below.
        below = any(places[other.id].y < y for other in offers)
        words = mission.title.upper()[:LONGEST_TAG]
        half = ui.measure(words, 12, "head") / 2 + 12
        centre = min(max(x, rect.x + half), rect.right - half), y + (34 if below else -34)
        ui.tag(words, centre, theme.AMBER if mission.id == chosen else theme.TEXT)


def _dotted(ui: Ui, start: Vector2, end: Vector2, colour: Colour, radius: float) -> None:
    dots = max(1, round(start.distance_to(end) / DOT_PITCH))
    for number in range(1, dots):
        ui.disc(start.lerp(end, number / dots), radius + 1, theme.BACK)
        ui.disc(start.lerp(end, number / dots), radius, colour)


def _draw_routes(
    ui: Ui, run: Run, places: dict[str, Vector2], offers: Sequence[Mission], chosen: str
) -> None:
    if offers:
        ahead = [
            [each.id for each in offers],
            *(step.missions for step in run.campaign.steps[run.step + 1 :]),
        ]
        for before, after in pairwise(ahead):
            for one, other in product(before, after):
                _dotted(ui, places[one], places[other], theme.TEXT, 1)
    taken = [places[result.mission] for result in run.results]
    for start, end in pairwise(taken):
        across = (end - start).rotate(90).normalize() if start != end else Vector2()
        for colour, half in ((theme.BACK, 3.5), (theme.CYAN, 1.5)):
            side = across * half
            ui.polygon([start + side, end + side, end - side, start - side], colour)
    for start, mission in product(taken[-1:], offers):
        _dotted(ui, start, places[mission.id], theme.AMBER if mission.id == chosen else theme.TEXT, 2)


def _draw_acts(ui: Ui, rect: Rect, run: Run, places: dict[str, Vector2]) -> None:
    campaign, y = run.campaign, rect.y + 12
    now = campaign.steps[min(run.step, len(campaign.steps) - 1)].act
    for act in filter(None, campaign.acts):
        spread = [place.x for key, place in places.items() if campaign.act_of(key) == act]
        left, right = min(spread) - 24, max(spread) + 24
        colour = theme.AMBER if act == now else theme.MUTED
        ui.fill((left, y - 1, right - left, 3), theme.BACK)
        ui.fill((left, y, right - left, 1), colour)
        ui.tag(act.upper()[:LONGEST_TAG], ((left + right) / 2, y), colour)


def _draw_mark(
    ui: Ui,
    at: Vector2,
    mission: Mission,
    standing: Standing,
    chosen: bool,
    choose: Callable[[], object] | None,
) -> None:
    colour, icon, radius = standing.value
    if mission.vital and standing is Standing.AHEAD:
        colour, icon, radius = VITAL, "alien-skull", 15
    box = Rect(0, 0, 2 * radius + 4, 2 * radius + 4).move_to(center=at)
    tip = f"{mission.title} · {standing.name.replace('_', ' ').lower()}"
    # The cards take the keys, so a mark answers only to the mouse.
    lit = ui.hotspot(box, f"Place: {mission.title}", tip=tip, on_drag=choose and (lambda _: choose()))
    ui.disc(at, radius + 2, theme.BACK)
    if chosen:
        ui.disc(at, radius, colour)
        ui.disc(at, radius + 6, colour, 1.5)
    else:
        ui.disc(at, radius, theme.TEXT if lit else colour, 2)
    if icon:
        ui.icon(icon, at, radius * 1.25, theme.INK if chosen else colour)
