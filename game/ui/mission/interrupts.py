"""The squad player's standing order on interrupts, and the buttons that change it."""

from functools import partial

from msgspec.structs import replace

from ...core.game import Command
from ...mission.commands import Pass
from ...mission.setup import SQUAD
from ...mission.tasks import Ask
from ...mission.view import MissionView
from ...session import interrupts
from ...session.standing_order import Concern, StandingOrder
from ..play.flow import GameFlow
from ..play.hud import Button


class Interrupts:
    def __init__(self, flow: GameFlow[MissionView]) -> None:
        self._flow, self._client = flow, flow.client
        self._judged: tuple[int, Concern | None, bool] = -1, None, False

    def note_answer(self, command: Command) -> None:
        if self._flow.decision.kind == Ask.INTERRUPT:
            self._flow.standing_order = interrupts.answered(
                self._flow.common_view, self._flow.standing_order, command
            )

    @property
    def concern(self) -> Concern | None:
        """This is what matters most about the offer that is being asked."""
        return self._judge()[0]

    def break_in_button(self) -> Button:
        tip = "Interrupt the stealer move that is being shown, or else the next that the squad sees."
        spent = "No command points are left." if self._flow.common_view.cp == 0 else ""
        return Button(
            "Break in",
            self._break_in,
            "hand",
            "break_in",
            "",
            tip,
            spent,
            self._flow.standing_order.breaking_in,
        )

    def shoot_buttons(self) -> list[Button]:
        if not self._judge()[1]:
            return []
        tip = "Fire at every chance, until it is dead or the CP are gone. A shot ends overwatch."
        return [Button("Shoot it dead", self._shoot, key="keep_shooting", tip=tip)]

    def pass_buttons(self) -> list[Button]:
        stealer = self._flow.decision.subject
        finish = Button(
            "Let it finish",
            partial(self._pass, replace(self._flow.standing_order, ignored=stealer, target=None)),
            key="let_finish",
            tip="No more offers for this stealer in this turn, unless you break in.",
        )
        turn = Button(
            "Pass this turn",
            partial(self._pass, replace(self._flow.standing_order, passing_turn=True, target=None)),
            key="delegate",
            tip="No more offers in this turn, unless you break in. Settings has when to be asked.",
        )
        return [finish, turn] if stealer in self._flow.common_view.models else [turn]

    def _judge(self) -> tuple[Concern | None, bool]:
        """Return the chief concern, and whether a gun bears on the stealer."""
        if self._judged[0] != self._client.revision:
            view = self._flow.common_view
            concerns = sorted(
                interrupts.concerns(view, self._flow.standing_order),
                key=self._flow.standing_order.declined.__contains__,
            )
            self._judged = self._client.revision, next(iter(concerns), None), bool(interrupts.shots(view))
        return self._judged[1:]

    def _break_in(self) -> None:
        self._flow.standing_order = replace(
            self._flow.standing_order, breaking_in=not self._flow.standing_order.breaking_in
        )
        self._flow.reconsider()

    def _shoot(self) -> None:
        shot = interrupts.paid_shot(self._client.view(SQUAD))
        if shot == Pass():
            self._flow.refuse("Not enough command points.")
        else:
            self._answer(
                replace(self._flow.standing_order, target=self._flow.decision.subject, ignored=None), shot
            )

    def _pass(self, order: StandingOrder) -> None:
        self._answer(order, Pass())

    def _answer(self, order: StandingOrder, command: Command) -> None:
        self._flow.standing_order = order
        self.note_answer(command)
        self._flow.order([command])
