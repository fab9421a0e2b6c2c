"""Holds a campaign as plain values, once its `campaign.toml` is read. All of it can be stored as JSON."""

from msgspec import Struct

from ...board.scenario import Condition, SetFlag
from ...mission.setup import SQUAD

# A value that may differ by species has this key for every species that it does not name.
OTHER = "other"
# In `recruits`, this stands for the species' plain soldier.
PLAIN_RECRUIT = "recruit"
# A step offers at most this many missions at once.
MOST_OFFERED = 2

Story = dict[str, str]


def told(story: Story, species: str) -> str:
    """Return a story text as it is told to a species."""
    return story.get(species, story.get(OTHER, ""))


class Step(Struct, frozen=True):
    """A step that names no act in the file has that of the step before it."""

    act: str
    missions: tuple[str, ...]
    text: Story = {}


class Mission(Struct, frozen=True):
    id: str
    # This is the map's whole path, which may lead into a zip. The file may be missing.
    map: str
    # This is the map's title.
    title: str
    # This is its place on the hulk map, in percent from the top left.
    at: tuple[int, int] = (50, 50)
    risk: str = ""
    reward: str = ""
    conditions: tuple[Condition, ...] = ()
    salvage: int = 0
    bonus: int = 0
    won: tuple[SetFlag, ...] = ()
    lost: tuple[SetFlag, ...] = ()
    keep: tuple[str, ...] = ()
    vital: bool = False
    # These are model ids by species. `library.recruits_for` says who really joins.
    recruits: dict[str, tuple[str, ...]] = {}


class Ending(Struct, frozen=True):
    title: str
    text: Story = {}
    won: bool = False
    conditions: tuple[Condition, ...] = ()


class Campaign(Struct, frozen=True):
    id: str
    # This is its folder or zip.
    path: str
    title: str
    steps: tuple[Step, ...]
    # These are in the order of the steps.
    missions: dict[str, Mission]
    endings: tuple[Ending, ...]
    about: str = ""
    side: str = SQUAD
    opening: Story = {}
    salvage: int = 0
    ground: int = 3
    # This names a file of the campaign's. `library.picture_of` reads it.
    picture: str = ""
    # These are prices in salvage, by model or gear id.
    shop: dict[str, int] = {}

    @property
    def acts(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(step.act for step in self.steps))

    def step_of(self, mission: str) -> int:
        """Return the place of a mission's step, counted from 0."""
        return next(index for index, step in enumerate(self.steps) if mission in step.missions)

    def act_of(self, mission: str) -> str:
        return self.steps[self.step_of(mission)].act
