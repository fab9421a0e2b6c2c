"""The lessons of the raid tutorial."""

from collections.abc import Callable, Sequence

from ...board.geometry import Square
from ...core.game import Command, Event
from ...raid import commands as cmd
from ...raid import events as ev
from ...raid.setup import raider_seat
from ...raid.tasks import AskSearch
from ..play.tutorial import Lesson, Tutorial, TutorialGuide
from .controls import RaidControls
from .move_paths import safe_squares
from .tutorial_game import (
    GUNMAN,
    NEAR_VAULT,
    RETREAT,
    RIVAL,
    START,
    VANTAGE,
    WALKER,
    ScriptedOpponent,
    training_game,
)


def _only(*wanted: Command) -> Callable[[Sequence[Command]], bool]:
    return lambda commands: commands[0] in wanted


def _fighting(commands: Sequence[Command]) -> bool:
    return isinstance(commands[0], cmd.Fight)


class _Lessons:
    def __init__(self, controls: RaidControls) -> None:
        self.controls, self.flow = controls, controls.flow
        self.me = self.flow.view.at[START].id

    def guide(self) -> TutorialGuide:
        # The lessons take up the top of the window, so the camera leaves room above the ship.
        frame = [*self.flow.view.board.floor, (START[0], -2)]
        lessons = [*self._first_round(), *self._going_quiet(), *self._getting_out()]
        return TutorialGuide(lessons, "raid", self._automatic, camera_frame=frame)

    def _automatic(self, usual: Command | None) -> Command | None:
        # No lesson makes room for this question, whatever the settings say.
        return cmd.Accept() if isinstance(self.flow.view.question, AskSearch) else usual

    def _seen(self, kind: type[Event], times: int = 1) -> Callable[[], bool]:
        return lambda: sum(isinstance(event, kind) for event in self.flow.client.events()) >= times

    def _first_round(self) -> list[Lesson]:
        me, gunman, walker = (self.flow.view.at[square].id for square in (START, GUNMAN, WALKER))

        return [
            Lesson(
                "The raid",
                "Take archeotech from crates and bodies, and get out before the exits rot shut. "
                "Each round you may move, shoot, charge and fight, in that order.",
            ),
            Lesson(
                "Move",
                "The blue squares are within your move, and doors open as you pass. Click the marked one, "
                "or steer to it with the arrow keys and press {confirm}.",
                lambda: self.flow.view.models[me].square != START,
                VANTAGE,
                allows=_only(cmd.Move(me, VANTAGE)),
            ),
            Lesson(
                "Shoot",
                'The amber ring is how far you are heard: 6" for each pip on your sound die. Point at the '
                "cultist to see your odds, and who the shot would wake. Click it, and click again to fire.",
                self._seen(ev.Attacked),
                GUNMAN,
                allows=_only(cmd.Shoot(me, (cmd.Aim(0, gunman),))),
            ),
            Lesson(
                "Charge",
                "The poxwalker is a guard, and its death pays a bonus. Click it and charge: two dice "
                "must cover the walk.",
                self._seen(ev.ChargeRolled),
                WALKER,
                allows=_only(cmd.Charge(me, walker)),
            ),
            Lesson(
                "Fight",
                "Nobody strikes back, so it pays to strike first. Pick your blow; it ends your turn.",
                lambda: self.flow.view.round > 1,
                control="Fight",
                allows=_fighting,
            ),
        ]

    def _sneaking_to(self, square: Square) -> Callable[[Sequence[Command]], bool]:
        def allows(commands: Sequence[Command]) -> bool:
            there = self.flow.view.models[self.me].square == square
            return commands[0] == (
                cmd.Declare(self.me, cmd.Gait.SNEAK) if there else cmd.Move(self.me, square)
            )

        return allows

    def _going_quiet(self) -> list[Lesson]:
        return [
            Lesson(
                "Searching",
                'As the round ended you searched all within 6". You cannot while engaged, or after an '
                "advance, a jump or falling back. Then an exit rotted shut, as one does each round.",
            ),
            Lesson(
                "Sneak",
                "Your noise drew two guards from their posts, walls or no walls. They go back when they "
                "hear nobody. Move to the mark, then press Sneak ({raid_sneak}) to be two pips quieter.",
                lambda: self.flow.view.round > 2,
                RETREAT,
                "Sneak",
                self._sneaking_to(RETREAT),
            ),
            Lesson(
                "The vault",
                "A vault holds the best loot. It opens only if you sneaked this round and your sound "
                "is down to 1. Move to the mark, and sneak again.",
                lambda: self.flow.view.round > 3,
                NEAR_VAULT,
                "Sneak",
                self._sneaking_to(NEAR_VAULT),
            ),
        ]

    def _getting_out(self) -> list[Lesson]:
        rival = self.flow.view.at[RIVAL].id
        return [
            Lesson(
                "Robbery",
                "The cards on the left show what each raider carries. A rival's body holds all of that, "
                "and 1 more. You are near enough to hear this one: click it, and choose Charge.",
                self._seen(ev.ChargeRolled, 2),
                RIVAL,
                "Charge",
                allows=_only(cmd.Charge(self.me, rival)),
            ),
            Lesson(
                "Take it all",
                "Strike. Real rivals will do the same to you, and the dead may return as prisoners.",
                lambda: self.flow.view.round > 4,
                control="Fight",
                allows=_fighting,
            ),
            Lesson(
                "Get out",
                "Follow the dashed white line to a red or blue exit, end the turn, and choose Extract. "
                "Keep out of the rot. Only what you carry out counts.",
                self._seen(ev.Extracted),
                find_square=self._nearest_exit,
            ),
        ]

    def _nearest_exit(self) -> Square | None:
        me = self.controls.current.me if self.flow.settled else None
        route = self.flow.view.route(me.square, safe_squares(self.flow.view)) if me else None
        return route[1][-1] if route else None


TUTORIAL = Tutorial[RaidControls](
    training_game, raider_seat(0), ScriptedOpponent(), lambda controls: _Lessons(controls).guide()
)
