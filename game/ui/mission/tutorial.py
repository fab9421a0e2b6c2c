"""The first mission lesson: two models, one corridor and a stealer that does as it is told."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from ...board.geometry import Facing, Square, ahead, distance
from ...board.layout import Deployment, DoorSpot, Layout, Objective
from ...content.squads import mission_setup
from ...core.game import Command
from ...mission import commands as cmd
from ...mission.components import DoorState, Lurking
from ...mission.game import MissionGame
from ...mission.setup import SQUAD
from ...mission.tasks import Ask, AskInterrupt
from ...mission.view import MissionView
from ..play.tutorial import Lesson, Tutorial, TutorialGuide
from .controls import MissionControls
from .move_paths import cheapest

# With these dice the first shot misses, the second kills, and overwatch needs an interrupt's help.
SEED = 317
GUNNER, BURNER = 1, 2
STARTS = {GUNNER: (2, 8), BURNER: (1, 8)}
DOOR, AMBUSH, POST, ENTRY, TARGET = (5, 8), (9, 8), (7, 7), (7, 2), (9, 11)
# The stealer is this near when the lesson on interrupts begins.
CLOSE = 4


def _block(left: int, top: int, right: int, bottom: int) -> tuple[Square, ...]:
    return tuple((x, y) for y in range(top, bottom + 1) for x in range(left, right + 1))


LAYOUT = Layout(
    "First boarding",
    (_block(1, 8, 5, 8), _block(6, 8, 9, 8), _block(7, 2, 7, 7), _block(9, 9, 9, 9), _block(8, 10, 10, 12)),
    doors=(DoorSpot(DOOR),),
    objective=Objective.BURN,
    entries=(ENTRY,),
    deployments=(Deployment((((1, 8), Facing.EAST), ((2, 8), Facing.EAST)), (1, 8), Facing.EAST),),
    targets=(TARGET,),
    blips_start=2,
)


def training_game(seed: int = SEED) -> MissionGame:
    setup = mission_setup(LAYOUT)
    force = setup.forces[0]
    burner = next(each for each in force.recruits if each.profile == "flamer_marine")
    pair = replace(force, recruits=(force.recruits[0], burner))
    game = MissionGame.start(replace(setup, forces=(pair,), rules=replace(setup.rules, bag=(2,))), seed)
    for command in (*(cmd.Deploy(*start) for start in STARTS.items()), *[cmd.PlaceBlip(ENTRY)] * 2):
        game.apply(command)
    waiting = game.view(None).blips[0].id
    game.world.drop(waiting, Lurking)
    game.state.place(waiting, AMBUSH, None)
    return game


class ScriptedStealers:
    """The stealers wait a turn, and then run straight down the corridor."""

    def choose(self, view: MissionView) -> Command:
        if view.decision and view.decision.kind == Ask.FACING:
            return cmd.Face(Facing.WEST)
        if view.turn > 1 and view.blips:
            return cmd.Reveal(view.blips[0].id)
        for stealer in view.stealers:
            return cmd.Step(stealer.id, ahead(stealer.square, Facing.SOUTH) if stealer.square else ENTRY)
        return cmd.EndPhase()


def _only(kind: type[Command]) -> Callable[[Sequence[Command]], bool]:
    return lambda commands: [type(command) for command in commands] == [kind]


class _Lessons:
    def __init__(self, controls: MissionControls) -> None:
        self.flow, self.selection = controls.flow, controls.selection

    def guide(self) -> TutorialGuide:
        lessons = [*self._first_turn(), *self._second_turn(), *self._last_turn()]
        return TutorialGuide(lessons, "mission", self._automatic, on_left=True)

    def _automatic(self, usual: Command | None) -> Command | None:
        if not isinstance(self.flow.view.question, AskInterrupt):
            return None
        near = any(
            stealer.square and distance(stealer.square, POST) <= CLOSE for stealer in self.flow.view.stealers
        )
        return None if near else cmd.Pass()

    def _walk(self, title: str, text: str, model: int, square: Square, facing: Facing) -> Lesson:
        def arrives(commands: Sequence[Command]) -> bool:
            planner = self.selection.planner
            route = planner and planner.model.id == model and cheapest(planner.walks, square, facing)
            return bool(route and route.commands == tuple(commands))

        def arrived() -> bool:
            return (self.flow.view.models[model].square, self.flow.view.models[model].facing) == (
                square,
                facing,
            )

        return Lesson(title, text, arrived, square, allows=arrives)

    def _end_turn(self, text: str, done: Callable[[], bool]) -> Lesson:
        return Lesson("End the turn", text, done, control="End turn", allows=_only(cmd.EndPhase))

    def _first_turn(self) -> list[Lesson]:
        gunner, burner = (self.flow.view.name(self.flow.view.models[model]) for model in (GUNNER, BURNER))
        return [
            Lesson(
                "Board the hulk", "Burn the marked room, and stay alive. The green blips are hidden enemies."
            ),
            self._walk(
                "Walk",
                f"{gunner} has 4 action points (AP) a turn. "
                "Point at the marked square to see the cost, and click.",
                GUNNER,
                (4, 8),
                Facing.EAST,
            ),
            Lesson(
                "Open the door",
                "Click the door. A blip shows what it is as soon as you see it.",
                lambda: self.flow.view.doors[DOOR].state is DoorState.OPEN,
                DOOR,
                allows=_only(cmd.UseDoor),
            ),
            Lesson(
                "Fire",
                "Point at the stealer for the odds, and click to fire. "
                "If you miss, fire again: the odds improve. "
                "With no AP left you spend command points (CP), which the whole squad shares.",
                lambda: self.flow.view.progress.kills >= 1,
                AMBUSH,
                allows=lambda commands: _only(cmd.Fire)(commands) and self.selection.selected == GUNNER,
            ),
            self._walk(
                "One at a time",
                f"Click {burner}, or press {{model_2}}, then walk him up. "
                "Once the next model acts, the last is done.",
                BURNER,
                (3, 8),
                Facing.EAST,
            ),
            self._end_turn("Press End turn. The stealers move next.", lambda: self.flow.view.turn > 1),
        ]

    def _second_turn(self) -> list[Lesson]:
        gunner, burner = (self.flow.view.name(self.flow.view.models[model]) for model in (GUNNER, BURNER))
        return [
            self._walk(
                "Face the threat",
                f"With {gunner} selected, press on the marked square and drag upwards: "
                "he ends facing that way. "
                "By keys, take the cursor there with the arrows and press {face_north}.",
                GUNNER,
                POST,
                Facing.NORTH,
            ),
            Lesson(
                "Overwatch",
                "Press Overwatch. He will fire at every move that a stealer makes in front of him, "
                "unless his gun jams.",
                lambda: self.flow.view.models[GUNNER].overwatch,
                control="Overwatch",
                allows=lambda commands: (
                    _only(cmd.SetOverwatch)(commands) and self.selection.selected == GUNNER
                ),
            ),
            self._walk("Close up", f"Walk {burner} to the junction.", BURNER, (7, 8), Facing.EAST),
            self._end_turn(
                "Keep your last CP, and end the turn.",
                lambda: self.flow.listening and bool(self.flow.view.question),
            ),
            Lesson(
                "Interrupt",
                "It is still coming. Unspent CP let you act in the stealers' phase: click it to fire.",
                lambda: self.flow.view.progress.kills >= 2,
                control="Fire",
                allows=_only(cmd.Fire),
            ),
        ]

    def _last_turn(self) -> list[Lesson]:
        burner = self.flow.view.name(self.flow.view.models[BURNER])
        return [
            Lesson(
                "When in doubt",
                "{undo} takes back any move until dice roll. In a real mission {hint} suggests one, "
                "{show_threat} shows how far stealers reach, and {skip} skips animations.",
            ),
            self._walk(
                "To the target",
                f"Select {burner}, and drag downwards on the marked square.",
                BURNER,
                AMBUSH,
                Facing.SOUTH,
            ),
            Lesson(
                "Burn it",
                "Press Blast, then click in the room. Flames fill the whole section.",
                lambda: self.flow.view.outcome is not None,
                TARGET,
                "Blast",
                lambda commands: _only(cmd.Fire)(commands) and _falls_on_target(commands[0]),
            ),
        ]


def _falls_on_target(shot: Command) -> bool:
    return isinstance(shot, cmd.Fire) and shot.target in LAYOUT.sections[-1]


TUTORIAL = Tutorial[MissionControls](
    training_game, SQUAD, ScriptedStealers(), lambda controls: _Lessons(controls).guide()
)
