"""A run is made of plain values. It is stored, so a field is only ever added, with a default."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from ..board.layout import Layout
from ..board.scenario import Value
from ..content.campaigns.campaign import Campaign, Ending, Mission
from ..content.data import MissionData, Species
from ..core.dice import Dice, derive_seed
from ..core.errors import InputError
from ..mission.events import Cause
from ..mission.setup import ENEMY, SQUAD


class Stage(StrEnum):
    """This is what a run waits for."""

    # The player chooses a mission.
    ROUTE = "route"
    # The player picks who goes, and may still choose the other mission.
    SQUAD = "squad"
    MISSION = "mission"
    DEBRIEF = "debrief"
    ENDED = "ended"


class Death(Value):
    """`mission` is a title. `killer` names a kind of enemy or a soldier, and is empty for the deck's fire."""

    mission: str
    turn: int
    cause: Cause
    killer: str = ""


class Soldier(Value):
    id: int
    name: str
    # This is the seed that the portrait is drawn from.
    portrait: int
    model: str
    missions: int = 0
    kills: int = 0
    traits: tuple[str, ...] = ()
    # The soldier has earned one of these traits, and the player has yet to choose.
    offered: tuple[str, ...] = ()
    gear: tuple[str, ...] = ()
    death: Death | None = None
    # The player sent this one to the bench, so it goes only when it is picked or nobody else can.
    benched: bool = False


class Result(Value):
    """A mission has been played in this step. `bonuses` names the optional objectives that were met."""

    step: int
    mission: str
    won: bool
    turns: int
    bonuses: tuple[str, ...] = ()
    # The rules' own limit on turns stopped it.
    stalled: bool = False
    given_up: bool = False


class Debrief(Struct, frozen=True, omit_defaults=True):
    """This is what the last mission changed. Soldiers are given by id."""

    result: Result
    salvage: int = 0
    ground_lost: int = 0
    # This has the kills in this mission of each soldier who took part, in squad order.
    kills: dict[int, int] = {}
    fallen: tuple[int, ...] = ()
    # These were rescued, or were the mission's reward.
    joined: tuple[int, ...] = ()
    # These fill the gaps for nothing.
    recruited: tuple[int, ...] = ()
    # These have earned a trait.
    promoted: tuple[int, ...] = ()
    # This gear was used up, or was left behind.
    gear_lost: tuple[str, ...] = ()
    # This has the new value of each flag that changed.
    flags: dict[str, int] = {}


class Run(Struct, frozen=True, omit_defaults=True):
    """`campaign`, `layouts` and `data` are copies, so that no change to a file can stop the run."""

    seed: int
    campaign: Campaign
    # The key is the mission's id.
    layouts: dict[str, Layout]
    data: MissionData
    # In a campaign of the enemy's side, this is the species that the computer plays.
    species: str
    level: str
    ironman: bool = False
    # This is a place in the campaign's steps.
    step: int = 0
    ground: int = 0
    salvage: int = 0
    flags: dict[str, int] = {}
    soldiers: tuple[Soldier, ...] = ()
    # The wall of the dead is in the order in which they fell.
    fallen: tuple[Soldier, ...] = ()
    # This gear has been bought, and nobody carries it.
    stores: tuple[str, ...] = ()
    # These soldiers go on the next mission, and the rest are the bench.
    squad: tuple[int, ...] = ()
    # This is the id of the mission that is chosen or under way.
    mission: str = ""
    launched: bool = False
    # Each retry has new dice.
    retries: int = 0
    results: tuple[Result, ...] = ()
    debrief: Debrief | None = None
    # Until the debrief is closed, a run that is not ironman can go back to this.
    before: "Run | None" = None
    ending: Ending | None = None

    @property
    def stage(self) -> Stage:
        if self.debrief:
            return Stage.DEBRIEF
        if self.ending:
            return Stage.ENDED
        return Stage.MISSION if self.launched else Stage.SQUAD if self.mission else Stage.ROUTE

    @property
    def seat(self) -> str:
        """Return the side that the player takes."""
        return ENEMY if self.campaign.side == ENEMY else SQUAD

    @property
    def has_roster(self) -> bool:
        return self.seat == SQUAD

    @property
    def faction(self) -> Species:
        return self.data.species[self.species]

    @property
    def chosen(self) -> Mission:
        return self.campaign.missions[self.mission]

    @property
    def layout(self) -> Layout:
        """Return the chosen mission's map, with the flags that it inherits."""
        return self.layouts[self.mission].inheriting(self.flags)

    @property
    def going(self) -> list[Soldier]:
        return [self.soldier(number) for number in self.squad]

    @property
    def bench(self) -> list[Soldier]:
        return [soldier for soldier in self.soldiers if soldier.id not in self.squad]

    def soldier(self, number: int) -> Soldier:
        """Return the soldier with that id, living or dead."""
        return next(soldier for soldier in (*self.soldiers, *self.fallen) if soldier.id == number)

    def dice(self, *purpose: object) -> Dice:
        """Return dice that depend only on the seed and the purpose, so that quitting re-rolls nothing."""
        return Dice(derive_seed(self.seed, " ".join(map(str, purpose))))

    def with_soldier(self, changed: Soldier) -> "Run":
        return replace(self, soldiers=tuple(changed if it.id == changed.id else it for it in self.soldiers))


def require(refusal: str) -> None:
    """Raise the refusal, if there is one."""
    if refusal:
        raise InputError(refusal)


def busy(run: Run) -> str:
    """Return why the roster cannot be changed just now, or nothing."""
    if run.launched:
        return "A mission is under way."
    return "The run is over." if run.ending else ""
