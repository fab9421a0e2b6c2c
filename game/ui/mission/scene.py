"""The mission screen: its buttons, prompts and previews."""

from collections.abc import Iterable
from functools import partial
from itertools import product

from pygame import Rect

from ...board.geometry import Square, ahead
from ...board.layout import Objective
from ...mission import commands as cmd
from ...mission.components import Phase
from ...mission.entries import outward
from ...mission.setup import ENEMY, SQUAD
from ...mission.tasks import Ask
from ...mission.view import Role
from ...session.session import Session
from ..app import App
from ..board.board_state import BLIP
from ..board.marks import Area, Brackets, Ghost, Mark, Outlines
from ..play import hud
from ..play.hud import Button, Card, Headline, HudLayout
from ..widgets import theme
from ..widgets.actions import MODEL_KEYS
from ..widgets.ui import Ui
from . import board_state, overlays, questions, status
from .clock import LAST_SECONDS, SquadClock
from .controls import MissionControls
from .event_log import MissionEventLog
from .forecast import Forecast
from .options import ActionButton
from .overlays import Overlays
from .planner import PlannedOrder
from .presenter import SEAT_COLOURS, SEAT_NAMES

OVERLAYS = {
    "show_sight": ("Sight", "all-seeing-eye", "What the squad sees"),
    "show_cover": ("Cover", "eye-target", "What overwatch covers"),
    "show_threat": ("Threat", "hazard-sign", "How far the stealers reach in a turn"),
}
SWITCHES = {
    "keep_ap": ("Keep AP", "padlock", "Walks leave enough for overwatch"),
    "pay_cp": ("Pay in CP", "cut-diamond", "Pay wholly in CP, so that no model's activation ends"),
}
# In a force no larger than this the dead keep their cards, so that the others stay where they were.
MOST_REMEMBERED = 7
SET_UP = (Ask.HOLD_BACK, Ask.DEPLOY, Ask.CARRIER)


class MissionScene(MissionControls):
    def __init__(self, app: App, session: Session) -> None:
        super().__init__(app, session)
        self.clock = SquadClock(session) if session.clock and SQUAD in session.people else None
        self.overlays_on = {"show_cover"}
        self._overlays = Overlays(self.shown)
        # The last model's buttons stay up while the other side reacts to it.
        self._options: list[ActionButton] = []

    def on_state_changed(self) -> None:
        super().on_state_changed()
        self._options = self._options if self.has_initiative() else []

    def update(self, dt: float) -> None:
        super().update(dt)
        if not (self.settled or self.handing_over) or self.app.scene is not self:
            return
        if self.camera_focus.update(self.selection, self.app.settings.follow_camera):
            self.app.redraw()
        if self.clock and self.view.phase is Phase.SQUAD and self.selection.asked == Ask.ACT:
            self._run_clock(self.clock, dt)

    def _run_clock(self, clock: SquadClock, dt: float) -> None:
        if self.app.window.focused and clock.run(self.view, dt):
            self.app.redraw()
            if clock.left(self.view) <= LAST_SECONDS:
                self.app.audio.play("clock")
        if not clock.left(self.view):
            self.app.toast("Time is up.", theme.RED)
            self.order([cmd.EndPhase()])

    def _pointed_at(self) -> tuple[PlannedOrder, Forecast] | None:
        """The order that a click would give now, on the board or on a button."""
        selection, square = self.selection, self.pointer.square
        if not self.settled or not selection.planner:
            return None
        if square:
            planned = selection.order_at(square, self.pointer.facing)
        else:
            name, _ = self.ui.controls.attended or ("", 0)
            planned = next((option.first for option in selection.options if option.label == name), None)
        return (planned, selection.forecast(planned)) if planned else None

    def marks(self) -> list[Mark]:
        if self._overlays.view is not self.shown:
            self._overlays = Overlays(self.shown)
        selection = self.selection
        # A blip may not step into sight.
        stalking = self.settled and selection.model and selection.model.role is Role.BLIP
        marks = self._overlays.marks(self.overlays_on | ({"show_sight"} if stalking else set()))
        entering = self.settled and selection.asked == Ask.ENTRY and self.view.turn
        if entering or self.session.layout.objective is Objective.EXTERMINATE:
            marks += overlays.guarded(self.shown)
        if not (self.settled or self.handing_over):
            return marks
        subject = self.view.model(self.view.decision.subject or 0)
        if subject and (square := board_state.drawn_square(self.view, subject)):
            marks.append(Brackets(square, theme.AMBER))
        return marks if self.handing_over else marks + self._choice_marks()

    def _choice_marks(self) -> list[Mark]:
        """The selected model, where a click would count, and what it would do."""
        selection = self.selection
        marks: list[Mark] = []
        if (
            selection.model
            and (square := board_state.drawn_square(self.view, selection.model))
            and selection.planner
        ):
            marks.append(Brackets(square, theme.CYAN))
        if planner := selection.planner:
            targets = frozenset(filter(None, selection.aimed.uses)) if selection.aimed else None
            marks += [Area(targets, theme.AMBER, grid=True)] if targets else overlays.reach(planner)
            if selection.aimed and selection.aimed.by_section:
                marks.append(Outlines(self.view.board.sections))
            if pointed := self._pointed_at():
                marks += overlays.preview(planner, *pointed)
        elif answers := selection.answers():
            marks.append(Area(frozenset(answers), theme.GREEN, grid=True))
            match answers.get(self.pointer.square) if self.pointer.square else None:
                case cmd.Deploy(model, square):
                    facing = dict(
                        pose for start in self.session.layout.deployments for pose in start.squares
                    )[square]
                    marks.append(Ghost(square, self.view.profile(self.view.models[model]).id, facing))
                case cmd.PlaceBlip(entry):
                    marks.append(Ghost(ahead(entry, outward(self.view.board, entry)), BLIP))
                case cmd.Place(square):
                    marks.append(Ghost(square, self.session.setup.rules.stealer.id, None, theme.RED))
        return marks

    def gauges(self, ui: Ui, right: float) -> float:
        right = self.draw_peek(ui, right)
        if self.clock and self.shown.phase is Phase.SQUAD:
            right = self.clock.draw(ui, self.shown, right)
        pointed = None if ui.layout_only else self._pointed_at()
        return status.draw_command_points(ui, self.shown, right, pointed[0].cost.cp if pointed else 0)

    def headline(self) -> Headline:
        headline = super().headline()
        asked = self.settled and self.view.decision.seat != self.owner() and self._prompt
        return headline._replace(status=asked.title, status_colour=theme.AMBER) if asked else headline

    def cards(self) -> list[Card]:
        selection, cards = self.selection, {}
        asked = self.settled and selection.asked != Ask.ACT
        able = {model.id for model in selection.candidates} if asked else None
        for number, model in self.numbered(self.shown, self.roster).items():
            card = cards[number] = status.card(self.shown, model, number)
            if key := self.app.keys.label(f"model_{number}") if number <= MODEL_KEYS else "":
                card.tip = " · ".join(filter(None, (card.tip, key)))
            card.selected = model.id == selection.selected
            card.dimmed = model.id not in able if able else card.dimmed
            card.on_click = partial(self.when_ready, partial(self.pick, model))
        log = self.event_log
        assert isinstance(log, MissionEventLog)
        if self.roster == SQUAD and len(log.recruits) <= MOST_REMEMBERED:
            for entity, number in log.numbers.items():
                if number not in cards:
                    cards[number] = status.absent_card(log.recruits[entity], entity in log.fallen)
        return [cards[number] for number in sorted(cards)]

    def buttons(self) -> list[Button]:
        if self.listening:
            self._options = self.selection.options
        buttons = [
            Button(
                option.label,
                partial(self.when_ready, partial(self.use, option.key)),
                option.icon,
                option.key,
                option.first.price if option.first else "",
                option.tip,
                option.refusal,
                selected=option.key == self.selection.aiming,
                usual_note="2 AP",
            )
            for option in self._options
        ]
        if (
            self.owner() == ENEMY
            and self.view.turn
            and SQUAD in self.session.people
            and not (self._interrupting or self.handing_over)
        ):
            buttons += self._interrupt_buttons()
        return buttons

    @property
    def _interrupting(self) -> bool:
        return self.listening and self.selection.asked in (Ask.INTERRUPT, Ask.FREE_SHOT)

    def _interrupt_buttons(self) -> list[Button]:
        tip = "The squad is offered an interrupt at the next stealer action that it sees."
        spent = "No command points are left." if self.session.view(self.viewer).cp == 0 else ""
        return [Button("Break in", self.break_in, "hand", "break_in", "", tip, spent, self.breaking_in)]

    def finish(self) -> Button | None:
        if (
            not self.has_initiative()
            or self.handing_over
            or not self.view.turn
            or (self.listening and self.selection.asked != Ask.ACT)
        ):
            return None
        idle = len(self.selection.idle) if self.listening else 0
        note = f"{idle} yet to act" if idle else ""
        return Button(
            "End turn", partial(self.when_ready, self.end_turn), None, "end_turn", note, primary=True
        )

    def _declining(self) -> list[Button]:
        """The ways to turn down an interrupt or a free shot."""
        buttons = [Button("Pass", partial(self.order, [cmd.Pass()]), key="end_turn")]
        if self.selection.asked == Ask.INTERRUPT:
            tip = "No more offers this turn, unless you break in. Settings has when to be asked."
            buttons.append(Button("Stop asking", self.stop_asking, key="delegate", tip=tip))
        return buttons

    def handover(self) -> tuple[str, str, str, list[Button]]:
        asked = self._prompt
        if asked is None:
            return super().handover()
        if self.selection.asked == Ask.INTERRUPT:
            return asked.title, asked.text, "Act", self._declining()
        return asked.title, *super().handover()[1:]

    def tools(self) -> list[Button]:
        shown = self.overlays_on
        toggles = [
            Button(
                label, partial(shown.symmetric_difference_update, {key}), icon, key, "", tip, "", key in shown
            )
            for key, (label, icon, tip) in OVERLAYS.items()
        ]
        return [*toggles, *self.switches()]

    def switches(self) -> list[Button]:
        selection = self.selection
        return [
            Button(
                label, partial(selection.switch, key), icon, key, tip=tip, selected=getattr(selection, key)
            )
            for key, (label, icon, tip) in SWITCHES.items()
            if SQUAD in self.session.people
        ]

    def draw_over(self, ui: Ui, frame: HudLayout) -> None:
        if not self.asked:
            return
        self._draw_question(ui, frame)
        if not ui.layout_only and (pointed := self._pointed_at()):
            self._draw_forecast(ui, frame, *pointed)

    @property
    def _prompt(self) -> questions.Prompt | None:
        return questions.prompt_for(self.view, self.selection.model)

    def _draw_question(self, ui: Ui, frame: HudLayout) -> None:
        selection, seat = self.selection, self.view.decision.seat
        if option := selection.aimed:
            text = f"{option.asks}, or press {self.app.keys.label(option.key)} again."
            cancel, avoid = Button("Cancel", self.cancel), self._rects(filter(None, option.uses))
            hud.prompt(ui, frame.clear, option.label, text, [cancel], theme.AMBER, avoid=avoid)
            return
        asked = self._prompt
        if asked is None:
            return
        buttons = [
            Button(
                label,
                partial(self.order, [answer]),
                key="end_turn" if number else "confirm",
                primary=not number,
            )
            for number, (label, answer) in enumerate(asked.answers.items())
        ]
        if asked.delegate:
            kinds = SET_UP if selection.asked in SET_UP else (selection.asked or "",)
            buttons.append(Button(asked.delegate, partial(self.delegate, kinds), key="delegate"))
        if self._interrupting:
            buttons += self._declining()
        title = f"{SEAT_NAMES[seat]}: {asked.title}" if self.session.hotseat else asked.title
        hud.prompt(ui, frame.clear, title, asked.text, buttons, SEAT_COLOURS[seat], avoid=self.in_play())

    def in_play(self) -> list[Rect]:
        return self._rects(self.selection.answers())

    def _rects(self, marked: Iterable[Square]) -> list[Rect]:
        """Those squares and every model's, where they will be once the camera has come to rest."""
        camera = self.board.camera
        glide = (camera.centre - camera.goal) * camera.size / camera.scale
        return [self.board.rect_of(square).move(glide).inflate(-8, -8) for square in (*marked, *self.view.at)]

    def _draw_forecast(self, ui: Ui, frame: HudLayout, planned: PlannedOrder, told: Forecast) -> None:
        model = self.selection.model
        assert model
        start = board_state.drawn_square(self.view, model)
        end = planned.route.square if planned.route else start
        beside = planned.target or end
        # A square that is merely out of reach has its cross, and says why when it is clicked.
        if (
            beside is None
            or (told.chance is None and not told.notes)
            or (planned.refusal and planned.title == "Move")
        ):
            return
        steps = [command.to for command in planned.commands if isinstance(command, cmd.Step)]
        vital = [at for at in (start, end, *steps, *told.blast, *self.view.at) if at]
        deck = self.view.board.floor.intersection(product(*(range(n - 6, n + 7) for n in beside)))
        avoid = [(self.board.rect_of(at), 1) for at in deck] + [(self.board.rect_of(at), 6) for at in vital]
        avoid.append((self.board.rect_of(end or beside).inflate(30, 0).move(0, 24), 6))
        # Dice rise above their target.
        avoid.append((self.board.rect_of(beside).inflate(50, 0).move(0, -50), 4))
        colour = theme.RED if told.chance is not None else theme.AMBER
        area = frame.clear.move_to(
            height=frame.clear.height - (72 if self.view.question or self.selection.aimed else 0)
        )
        hud.callout(ui, area, self.board.rect_of(beside), avoid, told, colour)
