"""The presenter for raids."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil, dist

from ...board.geometry import Square
from ...core.game import Event, Seat
from ...core.triggers import TextShown
from ...raid import components as parts
from ...raid import events as ev
from ...raid.components import Fate, Phase
from ...raid.model import Model
from ...raid.setup import Setup, raider_seat
from ...raid.view import RaidView
from ..board.board_state import BoardState, Stain, gore_of
from ..board.clips import Clip
from ..board.marks import Mark
from ..navigator import MenuPage
from ..play.cards import Card
from ..play.hud import Headline
from ..play.objective_panel import ObjectiveList
from ..play.offscreen_markers import OffscreenMarker
from ..play.presenter import Presenter, ResultSummary
from ..text.phrases import counted
from ..widgets import theme
from ..widgets.ui import Ui
from . import board_state, cards, scenario
from .animation import RaidAnimator
from .event_log import RaidEventLog
from .overlays import SHOWN_AT_FIRST, overlay_marks
from .popups import CardDeal, DiceTray

_PHASES = {
    Phase.SETUP: ("Garrison", theme.GREEN),
    Phase.ROT: ("Rot", theme.GREEN),
    Phase.NURGLE: ("Nurgle stirs", theme.RED),
    Phase.LOOT: ("Loot", theme.AMBER),
    Phase.END: ("Extraction", theme.GREEN),
}
_ENDINGS = {
    parts.Ending.SEALED: "The last exit has rotted shut.",
    parts.Ending.DESERTED: "No raider is left aboard.",
    parts.Ending.WON: "The raid has done what it came for.",
    parts.Ending.FAILED: "The ship has claimed all who were aboard.",
}
_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
# More exits than this are only counted.
MOST_EXIT_ICONS = 10


def _place(own: parts.Result, results: Sequence[parts.Result]) -> int:
    """Rank a raider among those who got out. Equal hauls share a place."""
    return 1 + sum(one.fate is Fate.EXTRACTED and one.archeotech > own.archeotech for one in results)


class RaidPresenter(Presenter[RaidView]):
    ambience = "ambience_plague"

    def __init__(self, setup: Setup, people: Sequence[Seat] = ()) -> None:
        """When there are several `people`, a banner tells each when their turn comes."""
        self.setup = setup
        self.people = people
        # Events name models by id alone, so the event log needs every model that has been shown.
        self.models: dict[int, Model] = {}
        shared = setup.gm_count > 1
        gms = {seat: f"GM {number}" if shared else "Nurgle" for number, seat in enumerate(setup.gm_seats, 1)}
        names = Counter([entrant.name for entrant in setup.entrants] + [*gms.values()])
        self.sides = {
            raider_seat(slot): entrant.name + (f" ({slot + 1})" if names[entrant.name] > 1 else "")
            for slot, entrant in enumerate(setup.entrants)
        } | gms

    def board_state(self, view: RaidView) -> BoardState:
        self.models |= view.everyone
        return board_state.build(view)

    def clips(self, events: Sequence[Event], before: RaidView, after: RaidView) -> Iterator[Clip]:
        self.models |= after.everyone
        return RaidAnimator(before, after).clips(events)

    def popups(
        self, events: Sequence[Event], after: RaidView, reduced_motion: bool, speed: float
    ) -> tuple[DiceTray | None, CardDeal | None]:
        kinds = set(map(type, events))
        return (
            DiceTray(events, after, reduced_motion, speed) if ev.Attacked in kinds else None,
            CardDeal(after, reduced_motion) if ev.CardsDealt in kinds else None,
        )

    def event_log(self, seat: Seat | None) -> RaidEventLog:
        return RaidEventLog(self.models, self.sides, seat)

    def headline(self, view: RaidView) -> Headline:
        status, colour = _PHASES.get(view.phase, ("", theme.TEXT))
        if view.phase is Phase.RAIDERS and view.active_turn:
            actor = view.everyone[view.active_turn.model]
            status, colour = actor.name[:16], board_state.hue(actor)
        if self.setup.gm_count > 1 and view.phase in (Phase.SETUP, Phase.NURGLE):
            status = self.sides[self.setup.gm_seats[view.acting_gm]]
        own = view.character(view.seat) if view.seat else None
        icon, goal = "cut-diamond", "Take archeotech and get out"
        progress = f"{own.archeotech} carried" if own and own.aboard else ""
        if view.last_round and view.round:
            icon, goal = "hazard-sign", "LAST ROUND: get out or be lost"
        shared_screen = view.seat is None and self.setup.gm and view.phase is Phase.NURGLE
        if shared_screen or view.seat in self.setup.gm_seats:
            icon, goal, progress = "biohazard", "Hunt the raiders", "LAST ROUND" if view.last_round else ""
        if view.phase is Phase.SETUP:
            icon, goal, progress = "biohazard", "Place the garrison", ""
        number = view.outcome.rounds if view.outcome else view.round
        last = number + max(0, ceil(len(view.open_exits) / view.rot_rate) - 1)
        turn = f"Round {number} of {last}" if number else ""
        return Headline(
            self.setup.layout.title, icon, goal, progress, turn, "Over" if view.outcome else status, colour
        )

    def objectives(self, view: RaidView) -> ObjectiveList:
        return scenario.objective_list(view)

    def opening_story(self, view: RaidView, past: Sequence[Event]) -> list[str]:
        later = {event.text for event in past if isinstance(event, TextShown)}
        return [text for _, text in view.story if text not in later]

    def scenario_marks(self, view: RaidView, pointed: Square | None) -> list[Mark]:
        return scenario.scenario_marks(view, pointed)

    def gauges(self, ui: Ui, view: RaidView, right: float) -> float:
        exits, left = len(view.exits), sum(exit_.open for exit_ in view.exits)
        colour = theme.RED if view.last_round or not left else theme.TEXT
        icons = [("exit-door", board_state.exit_hue(view, each.index)) for each in view.exits if each.open]
        x = right
        for number in reversed(range(exits if exits <= MOST_EXIT_ICONS and ui.rect.width >= 1200 else 0)):
            x -= 19
            icon, ink = icons[number] if number < left else ("biohazard", theme.FAINT)
            ui.icon(icon, (x + 9, 22), 17, ink)
        x = ui.text(f"{left} / {exits}", (x - 6, 22), 16, colour, "head", "midright").x
        x = ui.text("Exits open", (x - 8, 22), 15, theme.MUTED, anchor="midright").x
        closing = counted(view.rot_rate, "exit")
        ui.hotspot(
            (x, 0, right - x, 44),
            "Exits",
            tip=f"From round 2, the rot shuts {closing} at random as each round begins.",
        )
        return x - 26

    def banner(self, events: Sequence[Event], after: RaidView) -> tuple[str, theme.Colour] | None:
        for event in events:
            if isinstance(event, ev.Killed) and (dead := after.everyone[event.model]).raider:
                return f"{dead.name} is dead", theme.RED
            if isinstance(event, ev.CardsDealt) and after.last_round:
                return "Last round", theme.RED
            if isinstance(event, ev.RotChosen) and after.last_round and after.round:
                return "Last round", theme.RED
        for event in reversed(events) if len(self.people) > 1 else ():
            if (
                isinstance(event, ev.Woke)
                and self.setup.gm_count == 1
                and self.setup.gm_seats[0] in self.people
            ):
                return "The GM to play", theme.RED
            if isinstance(event, ev.TurnStarted) and (actor := after.everyone[event.model]).raider:
                return (
                    (f"{actor.name} to play", board_state.hue(actor)) if actor.seat in self.people else None
                )
        return None

    def marks(self, view: RaidView, overlays: frozenset[str] = SHOWN_AT_FIRST) -> list[Mark]:
        """Return a spectator's marks. Sound rings are hidden while raiders move, since they would lag."""
        return overlay_marks(
            overlays if view.phase is Phase.NURGLE else overlays - {"raid_sound"}, view, None
        )

    def offscreen_markers(self, view: RaidView) -> list[OffscreenMarker]:
        """Point at the viewer's raider and its nearest exit or, for a spectator, at every raider."""
        own = [raider for raider in view.raiders if raider.seat == view.seat]
        found = [
            OffscreenMarker(raider.square, "person", board_state.hue(raider))
            for raider in own or view.raiders
        ]
        exits = {square: exit_.index for exit_ in view.exits if exit_.open for square in exit_.squares}
        if own and (route := view.route(own[0].square, list(exits))):
            end = route[1][-1]
            found.append(OffscreenMarker(end, "exit-door", board_state.exit_hue(view, exits[end])))
        return found

    def cards(self, view: RaidView) -> list[Card]:
        return [cards.roster_card(view, model) for model in cards.in_order(view)]

    def seat_name(self, seat: Seat) -> str:
        return self.sides[seat]

    def focus(self, view: RaidView) -> list[Square]:
        own = [raider for raider in view.raiders if raider.seat == view.seat]
        acting = [
            model for model in view.models.values() if view.active_turn and view.active_turn.model == model.id
        ]
        return [model.square for model in (own or acting or view.raiders)[:1]]

    def nearest_threat(self, view: RaidView) -> float | None:
        own = view.character(view.seat) if view.seat else None
        if own is None or not own.aboard:
            return None
        return min((dist(own.square, foe.square) for foe in view.enemies(own)), default=None)

    def stains(self, events: Sequence[Event]) -> list[Stain]:
        deaths = (event for event in events if isinstance(event, ev.Killed))
        return [Stain(death.square, gore_of(self.models[death.model].profile.figure)) for death in deaths]

    def speed_up(self, events: Sequence[Event], after: RaidView) -> float:
        """Go faster the more models are still to act. A raider's death is never sped up."""
        if after.phase is not Phase.NURGLE or any(
            isinstance(event, ev.Wandered)
            or (isinstance(event, ev.Killed) and self.models[event.model].raider)
            for event in events
        ):
            return 1
        attacked = any(isinstance(event, ev.Attacked) for event in events)
        return 1.3 + len(after.awake) / 10 if attacked else 1.5 + len(after.awake) / 4

    def result_summary(self, view: RaidView, seat: Seat | None) -> ResultSummary:
        assert view.outcome
        results = view.outcome.results
        table = [("Raider", "Fate", "Archeotech", "Kills")] + [
            (
                (f"{_place(result, results)}. " if result.fate is Fate.EXTRACTED else "")
                + f"{result.name}{' (prisoner)' if result.prisoner else ''}",
                f"{result.fate.capitalize()}, round {result.round}",
                str(result.archeotech),
                str(result.kills),
            )
            for result in results
        ]
        title, colour, text = self._verdict(view.outcome, seat)
        sound = "defeat" if colour == theme.RED else "victory"
        # The map's endings speak to the raiders.
        out = any(one.fate is Fate.EXTRACTED and seat in (None, one.seat) for one in view.outcome.results)
        story = self.setup.layout.victory_text if out else self.setup.layout.defeat_text
        story = "" if seat in self.setup.gm_seats else story
        return ResultSummary(title, colour, text, table, sound, ("League", MenuPage.LEAGUE), story)

    def _verdict(self, outcome: parts.Outcome, seat: Seat | None) -> tuple[str, theme.Colour, str]:
        out, why = [one for one in outcome.results if one.fate is Fate.EXTRACTED], _ENDINGS[outcome.ending]
        if own := next((result for result in out if result.seat == seat), None):
            place, field = _place(own, out), len(self.setup.entrants)
            rank = f" Of {field} raiders, you are {_PLACES[place - 1]}." if field > 1 else ""
            return "Extracted", theme.GREEN, f"You got out with {own.archeotech} archeotech.{rank}"
        if seat not in (None, *self.setup.gm_seats):
            last = max((one for one in outcome.results if one.seat == seat), key=lambda one: one.round)
            if last.fate is Fate.DEAD:
                return "Killed", theme.RED, f"You died in round {last.round}, and carried nothing out."
            return "Lost with the ship", theme.RED, why
        if not out:
            return "Nobody got out", theme.GREEN if seat in self.setup.gm_seats else theme.RED, why
        best = " and ".join(one.name for one in out if one.archeotech == out[0].archeotech)
        text = f"{best} carried out the most: {out[0].archeotech} archeotech. {why}"
        return f"{counted(len(out), 'raider')} got out", theme.AMBER, text
