"""The tutorial's raid: its ship, and the scripted players of the rival and Nurgle."""

from itertools import product

from ...board.geometry import Square
from ...board.layout import Crate, DoorSpot, Exit, Garrison, Layout, Mode
from ...content.raid_data import raid_data
from ...content.raids import raid_setup
from ...core.dice import Dice
from ...core.game import Command
from ...raid import commands as cmd
from ...raid.fixed_start import start_from
from ...raid.game import RaidGame
from ...raid.paths import shortest_paths
from ...raid.tasks import AskNurgle, AskSearch, AskTurn
from ...raid.view import RaidView

# With these dice the shot kills, both charges get there and both blows kill.
SEED = 2
# Each letter is a section; the digits are the airlocks.
PLAN = """
   nnnn
   nnnn          11 22 33
   nnnn          11 22 33
   p             h  h  h
pppp    bbbbbb  hhhhhhhhh
p aaaa  bbbbbb  hhhhhhhhh
paaaaaaabbbbbbhhhhhhhhhhh
  aaaa  bbbbbb  hhhhhhhhh
        bbbbbb   h  h  h
                 44 55 66
                 44 55 66
""".splitlines()
START, VANTAGE, GUNMAN, WALKER = (4, 7), (8, 7), (12, 5), (13, 8)
RETREAT, NEAR_VAULT, RIVAL = (15, 7), (19, 6), (23, 7)
POSTS = ((6, 1), (6, 2))
NURGLE = (("cultist", GUNMAN), ("poxwalker", WALKER), *(("plaguebearer", post) for post in POSTS))


def _section(name: str) -> tuple[Square, ...]:
    return tuple((x, y) for y, row in enumerate(PLAN) for x, letter in enumerate(row) if letter == name)


LAYOUT = Layout(
    "First raid",
    tuple(map(_section, "npabh123456")),
    Mode.RAID,
    doors=tuple(map(DoorSpot, ((7, 7), (14, 7), (3, 4), (1, 7), *product((17, 20, 23), (4, 9))))),
    exits=(
        *(Exit(_section(name)[:2], "red") for name in "123"),
        *(Exit(_section(name)[2:], "blue") for name in "456"),
    ),
    crates=(
        Crate((10, 9), "red"),
        Crate((12, 9), "green"),
        Crate((22, 5), "blue", vault=3),
        Crate((24, 7), "red"),
        Crate((24, 8), "green"),
    ),
    garrisons=(
        Garrison((WALKER,), ("poxwalker",), bonus=1, guard=True),
        Garrison(POSTS, ("plaguebearer",) * len(POSTS), guard=True),
    ),
)


def training_game(seed: int = SEED) -> RaidGame:
    raiders = raid_data().raiders
    setup = raid_setup(LAYOUT, [("Recruit", raiders["captain_terminator"]), ("Rival", raiders["commissar"])])
    return start_from(setup, Dice(seed), [START, RIVAL], NURGLE)


class ScriptedOpponent:
    """Nurgle walks towards the player and the rival only searches, so that each lesson finds its position."""

    def choose(self, view: RaidView) -> Command:
        if isinstance(view.question, AskTurn):
            return cmd.EndTurn(view.question.model)
        if not isinstance(view.question, AskNurgle):
            return cmd.Accept() if isinstance(view.question, AskSearch) else cmd.Pass()
        if not view.awake:
            return cmd.EndPhase()
        model, target = view.awake[0], view.raiders[0].square
        way = shortest_paths(view.steps, [target], solid=view.terrain, doors=view.openable).costs
        ends = view.reach(model).costs
        return cmd.Move(model, min(ends, key=way.__getitem__)) if ends else cmd.EndTurn(model)
