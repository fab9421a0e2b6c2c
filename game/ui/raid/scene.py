"""The raid as it is played."""

from collections.abc import Sequence
from functools import cached_property, partial

from pygame import Rect

from ...board.geometry import Facing, Square
from ...board.layout import Mode
from ...core.game import Command, Event
from ...raid import events as ev
from ...raid.commands import Action
from ...raid.components import Fate, Phase
from ...raid.model import Model
from ...raid.setup import ENEMY
from ...raid.tasks import Ask
from ...raid.view import RaidView
from ...session.session import SeenCommand, Session
from ..app import App
from ..board.marks import Mark
from ..board.view import OPENING_ZOOM
from ..play import hud
from ..play.hud import Button, HudLayout
from ..play.scene import PlayScene
from ..widgets import theme
from ..widgets.ui import Ui
from . import cards, hints
from .controls import DecisionControls, PendingChoices
from .gm import GarrisonControls, NurgleControls, PhaseControls, next_to_act
from .group_moves import PendingMoves, joins_group_move
from .overlays import OVERLAYS, SHOWN_AT_FIRST, overlay_marks
from .popups import TRAY_WIDTH, CardDeal, DiceTray
from .presenter import RaidPresenter
from .questions import DodgeControls, QuestionControls, ReactControls, prompt_for
from .turn import TurnControls

LESSON_ROOM = 124
# In squares beyond the hull.
VOID_SHOWN = 5
_MODEL_CONTROLS = {Ask.TURN: TurnControls, Ask.REACT: ReactControls, Ask.DODGE: DodgeControls}


class RaidScene(PlayScene):
    keys = "Raids"
    turns = (Ask.TURN, Ask.NURGLE)
    placings = (Ask.GARRISON,)
    shown: RaidView
    presenter: RaidPresenter

    def __init__(self, app: App, session: Session) -> None:
        super().__init__(app, session, RaidPresenter(session.setup, session.people))
        self.intent = PendingChoices()
        self.overlays = SHOWN_AT_FIRST
        self._setting_up = self.shown.phase is Phase.SETUP
        self._pending_moves: PendingMoves | None = None
        # The model that the camera was last brought to for a person's decision.
        self._attending: int | None = None
        if self.view.cards and not session.moves:
            self.popup = CardDeal(self.view, app.settings.reduced_motion)

    @cached_property
    def controls(self) -> DecisionControls:
        view: RaidView = self.view
        decision = view.decision
        if decision is None or self.session.computer_to_move:
            return DecisionControls(self, view)
        if decision.kind == Ask.GARRISON:
            return GarrisonControls(self, view)
        if decision.seat == ENEMY and decision.kind in (Ask.NURGLE, Ask.TURN):
            actor = next_to_act(view, self.intent.picked)
            return NurgleControls(self, view, actor) if actor else PhaseControls(self, view)
        if decision.kind in _MODEL_CONTROLS and decision.subject:
            return _MODEL_CONTROLS[Ask(decision.kind)](self, view, view.models[decision.subject])
        return QuestionControls(self, view)

    def on_state_changed(self) -> None:
        vars(self).pop("controls", None)

    def moved(self, move: SeenCommand) -> None:
        if any(isinstance(event, ev.TurnStarted | ev.PhaseStarted) for event in move.events):
            self.intent.jump, self.intent.goal, self._attending = False, None, None

    def animate(self, events: Sequence[Event], before: RaidView, after: RaidView, speed: float) -> None:
        if before.phase is after.phase is Phase.NURGLE and all(
            joins_group_move(event, after) for event in events
        ):
            self._pending_moves = self._pending_moves or PendingMoves(before, after, [])
            self._pending_moves.after = after
            self._pending_moves.events += events
            if self.turn_driver.listening:
                self._march(speed)
            return
        self._march(self.app.settings.enemy_speed)
        super().animate(events, before, after, speed)

    def _march(self, speed: float) -> None:
        if held := self._pending_moves:
            self._pending_moves = None
            super().animate(held.events, held.before, held.after, speed)

    def update(self, dt: float) -> None:
        if self.turn_driver.listening:
            self._march(self.app.settings.enemy_speed)
        super().update(dt)
        if self.listening:
            self.controls.go_on()
        if self._setting_up != (self.shown.phase is Phase.SETUP):
            self._setting_up, self._attending = not self._setting_up, None
            self.board.camera.zoom_to(OPENING_ZOOM[Mode.RAID])
            self.look_at_focus()
        subject = self._subject() if self.settled or self.handing_over else None
        if subject and subject.id != self._attending:
            self._attending, self.pointer.cursor = subject.id, None
            self.attend(subject)

    def look_at_focus(self) -> None:
        if self.shown.phase is Phase.SETUP:
            self.board.fit()
        else:
            super().look_at_focus()

    def attend(self, model: Model) -> None:
        """Show the model that a person must now decide for, and little of the void."""
        camera = self.board.camera
        if camera.overview:
            return
        across, down = (max(0, side // camera.size - 2 * VOID_SHOWN) for side in camera.clear.size)
        shot = Rect(0, 0, across, down).move_to(center=model.square).clamp(camera.limits)
        self.board.look_at(shot.center)

    def on_undo(self, command: Command) -> None:
        self.intent.goal, self._attending = None, None

    def _subject(self) -> Model | None:
        """The model that a person is deciding for, or else watching."""
        view: RaidView = self.view
        if self.turn_driver.listening and view.decision:
            return self.controls.me or view.everyone.get(view.decision.subject or 0)
        return view.character(self.viewer) if self.viewer else None

    def subject(self) -> int | None:
        return self.controls.me.id if self.turn_driver.listening and self.controls.me else None

    def handover(self) -> tuple[str, str, str, list[Button]]:
        if isinstance(self.controls, QuestionControls):
            return prompt_for(self.view)[0], *super().handover()[1:]
        return super().handover()

    def home(self) -> Square | None:
        subject = self._subject()
        return subject.square if subject and (subject.aboard or subject.id in self.view.bodies) else None

    def automatic(self) -> Command | None:
        return self.controls.automatic()

    def click(self, square: Square, facing: Facing | None) -> None:
        self.controls.click(square)

    def right_click(self, square: Square) -> None:
        (self.controls if self.listening else DecisionControls(self, self.shown)).right_click(square)

    def cancel(self) -> bool:
        return self.controls.cancel()

    def act(self, action: str) -> bool:
        menu = self.controls.menu if self.asked else None
        if action.startswith("model_"):
            index = int(action.removeprefix("model_")) - 1
            if menu and index < len(menu.choices):
                menu.choices[index].pick()
            elif not menu:
                self._look_at_raider(index)
        elif action in ("cursor_up", "cursor_down") and menu:
            menu.step(1 if action == "cursor_down" else -1)
        elif action == "confirm" and menu and not self.hint:
            self.press(menu.square, None)
        elif action in ("next_model", "previous_model") and self.listening:
            self.controls.cycle(1 if action == "next_model" else -1)
        else:
            return False
        return True

    def _look_at_raider(self, place: int) -> None:
        for raider in cards.in_order(self.shown)[place : place + 1]:
            if raider.aboard:
                self.pointer.jump(raider.square)

    def inspect(self, model: Model) -> None:
        self.app.push(cards.CharacterCard(self.app, self.shown, model))

    def _inspect_pointed(self) -> None:
        if model := self.shown.at.get(self.pointer.square or (0, 0)) or self._subject():
            self.inspect(model)

    def _visit(self, model: Model) -> None:
        """A second click, with the raider already in the middle, opens its card."""
        if model.aboard and not self.board.rect_of(model.square).inflate(120, 120).collidepoint(
            HudLayout(self.ui.rect).clear.center
        ):
            self.board.look_at(model.square)
        else:
            self.inspect(model)

    def cards(self) -> list[hud.Card]:
        if isinstance(self.controls, GarrisonControls):
            return self.controls.cards()
        listed = super().cards()
        for card, model in zip(listed, cards.in_order(self.shown), strict=True):
            card.on_click = partial(self._visit, model)
        return listed

    def buttons(self) -> list[Button]:
        return self.controls.buttons() if self.asked else []

    def finish(self) -> Button | None:
        return self.controls.finish() if self.asked else None

    def tools(self) -> list[Button]:
        asks = self.app.settings.raid_asks_all
        return [
            *(
                Button(
                    each.label,
                    partial(self._toggle, action),
                    each.icon,
                    action,
                    selected=action in self.overlays,
                )
                for action, each in OVERLAYS.items()
            ),
            Button(
                "Character card",
                self._inspect_pointed,
                "scroll-unfurled",
                "raid_card",
                tip="Character card, or right-click a model",
            ),
            Button(
                "Ask before every search and special save",
                partial(self.app.change_settings, raid_asks_all=not asks),
                "hand",
                "raid_asking",
                selected=asks,
            ),
        ]

    def _toggle(self, overlay: str) -> None:
        self.overlays ^= {overlay}

    def marks(self) -> list[Mark]:
        if self.settled:
            return [
                *overlay_marks(self.overlays, self.view, self.controls.me and self.controls.me.id),
                *self.controls.marks(),
            ]
        return self.presenter.marks(self.shown, self.overlays)

    def draw_over(self, ui: Ui, frame: HudLayout) -> None:
        if self.popup and not (self.tutorial or self.hint):
            self.popup.draw(ui, frame.clear)
        elif isinstance(self.popup, DiceTray):
            self.popup.draw(ui, Rect(frame.clear.x, frame.clear.y, TRAY_WIDTH, 0))
        if self.settled and self.asked:
            top = frame.clear.top + (LESSON_ROOM if self.tutorial else 0)
            self.controls.draw(ui, Rect(frame.clear.x, top, frame.clear.width, frame.clear.bottom - top))
        elif self._people_are_out() and self.session.decision:
            text = "The others raid on. Watch them, or go straight to the standings."
            hud.prompt(
                ui,
                frame.clear,
                "Your raid is over",
                text,
                [Button("Standings", self.skip, key="skip", primary=True)],
                theme.CYAN,
            )

    def _people_are_out(self) -> bool:
        own = [self.shown.character(seat) for seat in self.session.people]
        return bool(own) and all(
            model and model.gone and (model.gone.fate is not Fate.DEAD or not model.gone.waiting)
            for model in own
        )

    def describe(self, commands: Sequence[Command]) -> tuple[str, Sequence[Mark]]:
        return hints.describe(self.view, commands)

    def joins(self, line: Sequence[Command], command: Command) -> bool:
        return isinstance(line[0], Action) and isinstance(command, Action) and command.model == line[0].model
