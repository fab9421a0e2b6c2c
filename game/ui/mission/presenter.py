"""The presenter for missions."""

from collections.abc import Iterable, Sequence

from ...board.geometry import Square, distance
from ...core.game import Event, Seat
from ...mission import events as ev
from ...mission.components import Phase, Stealer
from ...mission.kinds import stealer_kinds
from ...mission.profiles import profile_of, roster
from ...mission.scenario_events import ObjectiveDecided
from ...mission.setup import ENEMY, SQUAD, Setup
from ...mission.view import MissionView
from ..board.board_state import BoardState, Stain, gore_of
from ..board.clips import Clip
from ..board.marks import Mark
from ..play.cards import Card
from ..play.hud import Headline
from ..play.objective_panel import ObjectiveList
from ..play.offscreen_markers import OffscreenMarker
from ..play.presenter import Presenter, ResultSummary
from ..widgets import theme
from ..widgets.theme import Colour
from ..widgets.ui import Ui
from . import board_state, objectives, results, status
from .animation import MissionAnimator
from .event_log import MissionEventLog
from .numbering import Numbering
from .overlays import Overlays
from .recap import news_colour

SEAT_NAMES = {SQUAD: "Squad", ENEMY: "Stealers"}
SEAT_COLOURS = {SQUAD: theme.CYAN, ENEMY: theme.RED}
# A stealer or blip this far from the squad moves faster on screen.
FAR, FAR_SPEED_UP = 7, 2.5
# An enemy within this many steps of the squad gets an off-screen marker.
MARKER_RANGE = 12
BLIP_MARKER = "radar-sweep", theme.GREEN


def active_seat(view: MissionView) -> Seat:
    """Return the seat whose phase it is or, during set-up, the one with something to place."""
    if view.phase is Phase.SETUP and view.decision:
        return view.decision.seat
    return SQUAD if view.phase is Phase.SQUAD else ENEMY


class MissionPresenter(Presenter[MissionView]):
    ambience = "ambience_hulk"

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.numbering = Numbering()

    def board_state(self, view: MissionView) -> BoardState:
        return board_state.build(view)

    def clips(self, events: Sequence[Event], before: MissionView, after: MissionView) -> Iterable[Clip]:
        return MissionAnimator(before, after).clips(events)

    def event_log(self, seat: Seat | None) -> MissionEventLog:
        return MissionEventLog(self.setup, seat)

    def headline(self, view: MissionView) -> Headline:
        side = active_seat(view)
        state = "Your move" if side == view.seat else f"{SEAT_NAMES[side]} to move"
        turn = f"Turn {view.turn}" if view.turn else "Set-up"
        goal, colour = objectives.headline(view), SEAT_COLOURS[side]
        return Headline(self.setup.layout.full_title, *goal, turn, state, colour, objectives.tip(view))

    def objectives(self, view: MissionView) -> ObjectiveList:
        return objectives.listed(view)

    def scenario_marks(self, view: MissionView, pointed: Square | None) -> list[Mark]:
        return objectives.marks(view, pointed)

    def marks(self, view: MissionView) -> list[Mark]:
        watching = any(model.overwatch for model in view.troopers)
        return Overlays(view).marks({"show_cover"}) if watching else []

    def offscreen_markers(self, view: MissionView) -> list[OffscreenMarker]:
        squad = [model.square for model in view.troopers if model.square]
        found = [OffscreenMarker(at, icon, theme.AMBER) for at, icon in objectives.pointers(view)]
        if view.seat == ENEMY:
            return found + [OffscreenMarker(square, "person", theme.CYAN) for square in squad]
        near = view.board.walk(squad, limit=MARKER_RANGE)
        for models, icon, colour in ((view.stealers, "alien-skull", theme.RED), (view.blips, *BLIP_MARKER)):
            threats = (board_state.drawn_square(view, m) for m in models if (m.square or m.entry) in near)
            found += [OffscreenMarker(square, icon, colour) for square in threats if square]
        return found

    def banner(self, events: Sequence[Event], after: MissionView) -> tuple[str, Colour] | None:
        if decided := [event for event in events if isinstance(event, ObjectiveDecided)]:
            met = decided[-1].met
            return f"Objective {'met' if met else 'failed'}", news_colour(after.seat, met)
        begun = [event.phase for event in events if isinstance(event, ev.PhaseStarted)]
        if Phase.SQUAD not in begun and Phase.REINFORCEMENT not in begun:
            return None
        side = active_seat(after)
        words = "Your move" if side == after.seat else SEAT_NAMES[side]
        return f"Turn {after.turn} · {words}", SEAT_COLOURS[side]

    def gauges(self, ui: Ui, view: MissionView, right: float) -> float:
        return status.draw_command_points(ui, view, right)

    def cards(self, view: MissionView) -> list[Card]:
        side = self.numbering.of(view, view.seat or SQUAD)
        return [status.card(view, model, number) for number, model in side.items()]

    def seat_name(self, seat: Seat) -> str:
        return SEAT_NAMES[seat]

    def focus(self, view: MissionView) -> list[Square]:
        squares = [model.square for model in view.troopers if model.square]
        return squares or [square for square, _ in self.setup.layout.deployments[0].squares]

    def result_summary(self, view: MissionView, seat: Seat | None) -> ResultSummary:
        return results.summary(view, seat)

    def nearest_threat(self, view: MissionView) -> float | None:
        squad = [model.square for model in view.troopers if model.square]
        threats = [at for model in (*view.stealers, *view.blips) if (at := model.square or model.entry)]
        gaps = (distance(one, other) for one in squad for other in threats)
        return None if view.outcome else min(gaps, default=None)

    def stains(self, events: Sequence[Event]) -> list[Stain]:
        troopers, kinds = roster(self.setup, events), stealer_kinds(events)
        return [
            Stain(
                event.square,
                gore_of(
                    profile_of(
                        self.setup, troopers.get(event.model), Stealer(kinds.get(event.model, ""))
                    ).look
                ),
            )
            for event in events
            if isinstance(event, ev.Killed) and event.square
        ]

    def speed_up(self, events: Sequence[Event], after: MissionView) -> float:
        match events:
            case [ev.Stepped(model) | ev.Turned(model) | ev.DoorChanged(model)]:
                walker = after.model(model)
                if walker and walker.square and not walker.trooper:
                    squad = (each.square for each in after.troopers if each.square)
                    return FAR_SPEED_UP if all(distance(at, walker.square) > FAR for at in squad) else 1
        return 1
