"""The raid as it is played."""

from collections.abc import Sequence
from functools import cached_property, partial

from pygame import Rect

from ...board.geometry import Facing, Square
from ...board.layout import Mode
from ...core.game import Command, Event
from ...raid import events as ev
from ...raid.agenda import Ask
from ...raid.commands import Action
from ...raid.components import Fate, Phase
from ...raid.model import Model
from ...raid.setup import ENEMY
from ...raid.view import RaidView
from ...session.session import Move, Session
from ..app import App
from ..board.marks import Mark
from ..board.view import OPENING_ZOOM
from ..kit import theme
from ..kit.widgets import Ui
from ..play import hud
from ..play.hud import Button, Frame
from ..play.scene import PlayScene
from . import cards, hints
from .desk import Desk, Intent
from .gm import GarrisonDesk, NurgleDesk, PhaseDesk, next_to_act
from .notices import TRAY_WIDTH, Deal, Tray
from .overlays import OVERLAYS, SHOWN_AT_FIRST, overlay_marks
from .portrayal import RaidPortrayal
from .procession import Procession, marches
from .questions import DodgeDesk, QuestionDesk, ReactDesk, wording
from .turn import TurnDesk

LESSON_ROOM = 124
# In squares beyond the hull.
VOID_SHOWN = 5
_MODEL_DESKS = {Ask.TURN: TurnDesk, Ask.REACT: ReactDesk, Ask.DODGE: DodgeDesk}


class RaidScene(PlayScene):
    keys = "Raids"
    turns = (Ask.TURN, Ask.NURGLE)
    placings = (Ask.GARRISON,)
    shown: RaidView
    portrayal: RaidPortrayal

    def __init__(self, app: App, session: Session) -> None:
        super().__init__(app, session, RaidPortrayal(session.setup, session.people))
        self.intent = Intent()
        self.overlays = SHOWN_AT_FIRST
        self._setting_up = self.shown.phase is Phase.SETUP
        self._procession: Procession | None = None
        # The model that the camera was last brought to for a person's decision.
        self._attending: int | None = None
        if self.view.cards and not session.moves:
            self.notice = Deal(self.view, app.settings.reduced_motion)

    @cached_property
    def desk(self) -> Desk:
        view: RaidView = self.view
        decision = view.decision
        if decision is None or self.session.computer_to_move:
            return Desk(self, view)
        if decision.kind == Ask.GARRISON:
            return GarrisonDesk(self, view)
        if decision.seat == ENEMY and decision.kind in (Ask.NURGLE, Ask.TURN):
            actor = next_to_act(view, self.intent.picked)
            return NurgleDesk(self, view, actor) if actor else PhaseDesk(self, view)
        if decision.kind in _MODEL_DESKS and decision.subject:
            return _MODEL_DESKS[Ask(decision.kind)](self, view, view.models[decision.subject])
        return QuestionDesk(self, view)

    def see(self) -> None:
        vars(self).pop("desk", None)

    def moved(self, move: Move) -> None:
        if any(isinstance(event, ev.TurnStarted | ev.PhaseStarted) for event in move.events):
            self.intent.jump, self.intent.goal, self._attending = False, None, None

    def animate(self, events: Sequence[Event], before: RaidView, after: RaidView, speed: float) -> None:
        if before.phase is after.phase is Phase.NURGLE and all(marches(event, after) for event in events):
            self._procession = self._procession or Procession(before, after, [])
            self._procession.after = after
            self._procession.events += events
            if self.director.listening:
                self._march(speed)
            return
        self._march(self.app.settings.enemy_speed)
        super().animate(events, before, after, speed)

    def _march(self, speed: float) -> None:
        if held := self._procession:
            self._procession = None
            super().animate(held.events, held.before, held.after, speed)

    def update(self, dt: float) -> None:
        if self.director.listening:
            self._march(self.app.settings.enemy_speed)
        super().update(dt)
        if self.listening:
            self.desk.go_on()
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

    def retraced(self, command: Command) -> None:
        self.intent.goal, self._attending = None, None

    def _subject(self) -> Model | None:
        """The model that a person is deciding for, or else watching."""
        view: RaidView = self.view
        if self.director.listening and view.decision:
            return self.desk.me or view.everyone.get(view.decision.subject or 0)
        return view.character(self.viewer) if self.viewer else None

    def subject(self) -> int | None:
        return self.desk.me.id if self.director.listening and self.desk.me else None

    def handover(self) -> tuple[str, str, str, list[Button]]:
        if isinstance(self.desk, QuestionDesk):
            return wording(self.view)[0], *super().handover()[1:]
        return super().handover()

    def home(self) -> Square | None:
        subject = self._subject()
        return subject.square if subject and (subject.aboard or subject.id in self.view.bodies) else None

    def automatic(self) -> Command | None:
        return self.desk.automatic()

    def click(self, square: Square, facing: Facing | None) -> None:
        self.desk.click(square)

    def right_click(self, square: Square) -> None:
        (self.desk if self.listening else Desk(self, self.shown)).right_click(square)

    def cancel(self) -> bool:
        return self.desk.cancel()

    def act(self, action: str) -> bool:
        menu = self.desk.menu if self.asked else None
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
            self.desk.cycle(1 if action == "next_model" else -1)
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
            Frame(self.ui.rect).clear.center
        ):
            self.board.look_at(model.square)
        else:
            self.inspect(model)

    def cards(self) -> list[hud.Card]:
        if isinstance(self.desk, GarrisonDesk):
            return self.desk.cards()
        listed = super().cards()
        for card, model in zip(listed, cards.in_order(self.shown), strict=True):
            card.on_click = partial(self._visit, model)
        return listed

    def buttons(self) -> list[Button]:
        return self.desk.buttons() if self.asked else []

    def finish(self) -> Button | None:
        return self.desk.finish() if self.asked else None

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
                *overlay_marks(self.overlays, self.view, self.desk.me and self.desk.me.id),
                *self.desk.marks(),
            ]
        return self.portrayal.marks(self.shown, self.overlays)

    def draw_over(self, ui: Ui, frame: Frame) -> None:
        if self.notice and not (self.coach or self.hint):
            self.notice.draw(ui, frame.clear)
        elif isinstance(self.notice, Tray):
            self.notice.draw(ui, Rect(frame.clear.x, frame.clear.y, TRAY_WIDTH, 0))
        if self.settled and self.asked:
            top = frame.clear.top + (LESSON_ROOM if self.coach else 0)
            self.desk.draw(ui, Rect(frame.clear.x, top, frame.clear.width, frame.clear.bottom - top))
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
