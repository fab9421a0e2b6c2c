"""The first raid: one raider, two guards, some crates and a few exits."""

from collections.abc import Callable, Sequence

from ...board.geometry import Square
from ...board.layout import Crate, DoorSpot, Exit, Layout, Mode
from ...content.raid_data import raid_data
from ...content.raids import raid_setup
from ...core.dice import Dice
from ...core.game import Command, Event
from ...raid import commands as cmd
from ...raid import events as ev
from ...raid.fixed_start import start_from
from ...raid.game import RaidGame
from ...raid.paths import shortest_paths
from ...raid.setup import raider_seat
from ...raid.tasks import AskSearch
from ...raid.view import RaidView
from ..play.tutorial import Lesson, Tutorial, TutorialGuide
from .controls import RaidControls
from .move_paths import safe_squares

# With these dice the shot kills, the charge gets there and the blow kills.
SEED = 1
# Each letter is a section; the digits are the airlocks.
PLAN = """
   nnnn
   nnnn          11  22
   nnnn          11  22
   p             h   h
pppp    bbbbbb  hhhhhhh
p aaaa  bbbbbb  hhhhhhh
paaaaaaabbbbbbhhhhhhhhh
  aaaa  bbbbbb  hhhhhhh
        bbbbbb   h   h
                 33  44
                 33  44
""".splitlines()
START, VANTAGE, GUNMAN, WALKER, RETREAT = (4, 7), (8, 7), (12, 5), (13, 8), (16, 7)
GUARDS = (("cultist", GUNMAN), ("poxwalker", WALKER), ("plaguebearer", (6, 1)), ("plaguebearer", (6, 2)))


def _section(name: str) -> tuple[Square, ...]:
    return tuple((x, y) for y, row in enumerate(PLAN) for x, letter in enumerate(row) if letter == name)


LAYOUT = Layout(
    "First raid",
    tuple(map(_section, "npabh1234")),
    Mode.RAID,
    doors=tuple(map(DoorSpot, ((7, 7), (14, 7), (3, 4), (1, 7), (17, 4), (21, 4), (17, 9), (21, 9)))),
    exits=tuple(Exit(_section(name)[:2] if name in "12" else _section(name)[2:]) for name in "1234"),
    crates=(Crate((10, 9), "red"), Crate((12, 9), "green"), Crate((22, 7), "blue")),
)


def training_game(seed: int = SEED) -> RaidGame:
    setup = raid_setup(LAYOUT, [("Recruit", raid_data().raiders["captain_terminator"])])
    return start_from(setup, Dice(seed), [START], GUARDS)


class ScriptedNurgle:
    """Nurgle walks towards the raider and never attacks, so that each lesson finds its position."""

    def choose(self, view: RaidView) -> Command:
        if view.active_turn:
            return cmd.EndTurn(view.active_turn.model)
        if not view.awake:
            return cmd.EndPhase()
        model, target = view.awake[0], view.raiders[0].square
        way = shortest_paths(view.steps, [target], solid=view.terrain, doors=view.openable).costs
        ends = view.reach(model).costs
        return cmd.Move(model, min(ends, key=way.__getitem__)) if ends else cmd.EndTurn(model)


class _Lessons:
    def __init__(self, controls: RaidControls) -> None:
        self.controls, self.flow = controls, controls.flow

    def guide(self) -> TutorialGuide:
        # The lessons take up the top of the window, so the camera leaves room above the ship.
        frame = [*self.flow.view.board.floor, (START[0], -2)]
        lessons = [*self._first_round(), *self._getting_out()]
        return TutorialGuide(lessons, "raid", self._automatic, camera_frame=frame)

    def _automatic(self, usual: Command | None) -> Command | None:
        # No lesson makes room for this question, whatever the settings say.
        return cmd.Accept() if isinstance(self.flow.view.question, AskSearch) else usual

    def _seen(self, kind: type[Event]) -> Callable[[], bool]:
        return lambda: any(isinstance(event, kind) for event in self.flow.client.events())

    def _first_round(self) -> list[Lesson]:
        me, gunman, walker = (self.flow.view.at[square].id for square in (START, GUNMAN, WALKER))

        def only(*wanted: Command) -> Callable[[Sequence[Command]], bool]:
            return lambda commands: commands[0] in wanted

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
                allows=only(cmd.Move(me, VANTAGE)),
            ),
            Lesson(
                "Shoot",
                'The amber ring is how far you are heard: 6" for each pip on your sound die. Point at the '
                "cultist to see your odds, and who the shot would wake. Click it, and click again to fire.",
                self._seen(ev.Attacked),
                GUNMAN,
                allows=only(cmd.Shoot(me, (cmd.Aim(0, gunman),))),
            ),
            Lesson(
                "Charge",
                "Two dice must cover the walk to an enemy. Click the poxwalker, and charge it.",
                self._seen(ev.ChargeRolled),
                WALKER,
                allows=only(cmd.Charge(me, walker)),
            ),
            Lesson(
                "Fight",
                "Nobody strikes back, so it pays to strike first. Pick your blow; it ends your turn.",
                lambda: self.flow.view.round > 1,
                control="Fight",
                allows=lambda commands: isinstance(commands[0], cmd.Fight),
            ),
        ]

    def _getting_out(self) -> list[Lesson]:
        def quietly(commands: Sequence[Command]) -> bool:
            last = commands[-1]
            return isinstance(last, cmd.Move | cmd.UseDoor) or (
                len(commands) > 1 and isinstance(last, cmd.EndTurn)
            )

        return [
            Lesson(
                "They heard you",
                "Every Nurgle model inside your ring took a turn, walls or no walls. Then you searched the "
                'crates and bodies within 6", and an exit rotted shut. One more rots each round.',
            ),
            Lesson(
                "Sneak",
                "Nobody can shoot or charge you from outside your ring. Move east, then press Sneak "
                "({raid_sneak}): it ends your turn two pips quieter.",
                lambda: self.flow.view.round > 2,
                RETREAT,
                "Sneak",
                quietly,
            ),
            Lesson(
                "Rivals",
                "In a real raid, cards decide who goes first, and a rival's body holds all that it carried. "
                "If you die you may return as a prisoner, and trade a find for your gear.",
            ),
            Lesson(
                "Get out",
                "Follow the dashed green line to an open exit, end the turn, and choose Extract. "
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
    training_game, raider_seat(0), ScriptedNurgle(), lambda controls: _Lessons(controls).guide()
)
