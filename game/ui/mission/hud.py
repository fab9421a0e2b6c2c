"""A mission's cards, buttons, prompts and previews."""

from collections.abc import Iterable
from functools import partial

from pygame import Rect

from ...board.geometry import Square
from ...mission import commands as cmd
from ...mission.components import Phase
from ...mission.setup import ENEMY, SQUAD
from ...mission.tasks import Ask
from ...mission.view import Model
from ..board.marks import Mark
from ..play import hud
from ..play.cards import Card
from ..play.hud import Button, Headline, HudLayout
from ..play.mode import HandoverPrompt, ModeHud
from ..widgets import theme
from ..widgets.actions import MODEL_KEYS
from ..widgets.chords import adding
from ..widgets.ui import Ui
from . import questions, status
from .ability_options import ABILITY_KEYS
from .action_button import ActionButton
from .clock import draw_clock
from .controls import MissionControls
from .end_turn import EndTurn
from .event_log import MissionEventLog
from .presenter import SEAT_COLOURS, SEAT_NAMES
from .previews import Previews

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


class MissionHud(ModeHud):
    def __init__(self, controls: MissionControls) -> None:
        self.controls, self.selection, self.flow = controls, controls.selection, controls.flow
        self.app, self.client = controls.app, controls.client
        self.previews = Previews(self.flow, self.selection, controls.groups)
        self.end_turn = EndTurn(controls)

    def marks(self) -> list[Mark]:
        return self.previews.marks() + self.end_turn.marks() + self.controls.hold_orders.marks()

    def gauges(self, ui: Ui, right: float) -> float:
        if self.client.clock_left is not None and self.flow.shown.phase is Phase.SQUAD:
            right = draw_clock(ui, self.client.clock_left, right)
        pointed = None if ui.layout_only else self.previews.pointed_at()
        return status.draw_command_points(ui, self.flow.shown, right, pointed[0].cost.cp if pointed else 0)

    def headline(self, usual: Headline) -> Headline:
        asked = self.flow.settled and self.flow.decision.seat != self.controls.owner() and self._prompt
        return usual._replace(status=asked.title, status_colour=theme.AMBER) if asked else usual

    def cards(self) -> list[Card]:
        selection, cards = self.selection, {}
        asked = self.flow.settled and selection.asked != Ask.ACT
        able = {model.id for model in selection.candidates} if asked else None
        for number, model in self.controls.numbered(self.flow.shown, self.controls.roster).items():
            card = cards[number] = status.card(self.flow.shown, model, number)
            if key := self.app.keys.label(f"model_{number}") if number <= MODEL_KEYS else "":
                card.tip = " · ".join(filter(None, (card.tip, key)))
            self.controls.hold_orders.mark_card(card, model)
            card.selected = model.id == selection.selected or model.id in selection.group
            card.dimmed = model.id not in able if able else card.dimmed
            card.on_click = partial(self.flow.when_ready, partial(self._click_card, model))
        log = self.flow.display.event_log
        assert isinstance(log, MissionEventLog)
        if self.controls.roster == SQUAD and len(log.recruits) <= MOST_REMEMBERED:
            for entity, number in log.numbers.items():
                if number not in cards:
                    cards[number] = status.absent_card(log.setup, log.recruits[entity], entity in log.fallen)
        return [cards[number] for number in sorted(cards)]

    def _click_card(self, model: Model) -> None:
        if not (adding() and self.controls.groups.toggle(model.id)):
            self.controls.pick(model)

    def _button(self, option: ActionButton) -> Button:
        return Button(
            option.label,
            partial(self.flow.when_ready, partial(self.controls.use, option.key)),
            option.icon,
            option.key,
            option.first.price if option.first else "",
            option.tip,
            option.refusal,
            selected=option.key == self.selection.aiming,
            usual_note="2 AP",
        )

    def upper_buttons(self) -> list[Button]:
        return [self._button(each) for each in self.controls.bar_options if each.key in ABILITY_KEYS]

    def buttons(self) -> list[Button]:
        if self.flow.listening:
            self.controls.bar_options = self.selection.options
        buttons = [self._button(each) for each in self.controls.bar_options if each.key not in ABILITY_KEYS]
        buttons += self.controls.groups.buttons()
        buttons += self.controls.hold_orders.buttons()
        if (
            self.controls.owner() == ENEMY
            and self.flow.view.turn
            and SQUAD in self.client.local
            and not self._interrupting
        ):
            buttons.append(self.controls.interrupts.break_in_button())
        return buttons

    @property
    def _interrupting(self) -> bool:
        return self.flow.listening and self.selection.asked in (Ask.INTERRUPT, Ask.FREE_SHOT)

    def finish(self) -> Button | None:
        if (
            not self.controls.has_initiative()
            or self.flow.handing_over
            or not self.flow.view.turn
            or (self.flow.listening and self.selection.asked != Ask.ACT)
        ):
            return None
        idle = len(self.selection.idle) if self.flow.listening else 0
        note = f"{idle} yet to act" if idle else ""
        return Button(
            "End turn", partial(self.flow.when_ready, self.end_turn.ask), None, "end_turn", note, primary=True
        )

    def _declining(self) -> list[Button]:
        """Return the buttons that turn down an interrupt or a free shot."""
        buttons = [Button("Pass", partial(self.controls.order, [cmd.Pass()]), key="end_turn")]
        if self.selection.asked == Ask.INTERRUPT:
            buttons += self.controls.interrupts.pass_buttons()
        return buttons

    def handover(self) -> HandoverPrompt:
        asked = self._prompt
        if asked and self.selection.asked == Ask.INTERRUPT:
            return HandoverPrompt(asked.title, asked.text, "Act", self._declining())
        return HandoverPrompt(asked.title) if asked else HandoverPrompt()

    def tools(self) -> list[Button]:
        shown = self.previews.overlays_on
        toggles = [
            Button(
                label, partial(shown.symmetric_difference_update, {key}), icon, key, "", tip, "", key in shown
            )
            for key, (label, icon, tip) in OVERLAYS.items()
        ]
        return [*toggles, *self._switches()]

    def _switches(self) -> list[Button]:
        selection = self.selection
        return [
            Button(
                label, partial(selection.switch, key), icon, key, tip=tip, selected=getattr(selection, key)
            )
            for key, (label, icon, tip) in SWITCHES.items()
            if SQUAD in self.client.local
        ]

    def draw_over(self, ui: Ui, frame: HudLayout) -> None:
        if not self.flow.asked:
            return
        self._steer_story(self._draw_question(ui, frame))
        if ui.layout_only:
            return
        if pointed := self.previews.pointed_at():
            self.previews.draw_forecast(ui, frame, *pointed)
        else:
            self.previews.draw_kind(ui, frame)

    @property
    def _prompt(self) -> questions.Prompt | None:
        concern = self.controls.interrupts.concern if self.selection.asked == Ask.INTERRUPT else None
        return questions.prompt_for(self.flow.view, self.selection.model, concern)

    def _steer_story(self, question: Rect | None) -> None:
        """Have the story card keep clear of the question, then the models, then the whole map's floor."""
        story, board = self.flow.display.story, self.flow.board
        if not story.texts:
            return
        sections = self.client.layout.sections if board.camera.overview else ()
        avoid = [(board.rect_of(square), 1) for section in sections for square in section]
        weight = len(avoid) + 1
        avoid += [(rect, weight) for rect in self._piece_rects(self.selection.answers())]
        if question:
            avoid.append((question, weight * (len(avoid) + 1)))
        if avoid != story.avoid:
            story.avoid = avoid
            self.app.redraw()

    def _draw_question(self, ui: Ui, frame: HudLayout) -> Rect | None:
        selection, seat = self.selection, self.flow.decision.seat
        if option := selection.aimed:
            text = f"{option.asks}, or press {self.app.keys.label(option.key)} again."
            cancel, avoid = Button("Cancel", self.controls.cancel), self._rects(filter(None, option.uses))
            return hud.prompt(ui, frame.clear, option.label, text, [cancel], theme.AMBER, avoid=avoid)
        asked = self._prompt
        if asked is None:
            return None
        buttons = [
            Button(
                label,
                partial(self.controls.order, [answer]),
                key="end_turn" if number else "confirm",
                primary=not number,
            )
            for number, (label, answer) in enumerate(asked.answers.items())
        ]
        if asked.delegate:
            kinds = SET_UP if selection.asked in SET_UP else (selection.asked or "",)
            buttons.append(Button(asked.delegate, partial(self.flow.delegate, kinds), key="delegate"))
        if selection.asked == Ask.INTERRUPT:
            buttons += self.controls.interrupts.shoot_buttons()
        if self._interrupting:
            buttons += self._declining()
        title = f"{SEAT_NAMES[seat]}: {asked.title}" if self.client.hotseat else asked.title
        # Entries lie all round the map's edge, and the bar has no orders in it while a blip is placed.
        area = frame.clear_and_bar if selection.asked == Ask.ENTRY else frame.clear
        return hud.prompt(ui, area, title, asked.text, buttons, SEAT_COLOURS[seat], avoid=self.in_play())

    def in_play(self) -> list[Rect]:
        return self._rects(self.selection.answers())

    def _rects(self, marked: Iterable[Square]) -> list[Rect]:
        return [*self._piece_rects(marked), self.flow.display.covered]

    def _piece_rects(self, marked: Iterable[Square]) -> list[Rect]:
        """Return where those squares and every model will be once the camera has come to rest."""
        camera = self.flow.board.camera
        glide = (camera.centre - camera.goal) * camera.size / camera.scale
        squares = (*marked, *self.flow.view.at)
        return [self.flow.board.rect_of(square).move(glide).inflate(-8, -8) for square in squares]
