"""Encodes and reads a run's file, which holds the mission under way too. docs/files.md describes it."""

from datetime import UTC, datetime
from functools import partial
from pathlib import Path, PurePath
from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from ..ai.players import LEVELS
from ..campaign.state import Run, Stage
from ..content.campaigns.library import SHIPPED_CAMPAIGNS
from .places import local_key, public_key
from .savefile import check_date, verify_checksum
from .store import MEGABYTE, Format

NO_MISSION = Raw(b"null")


class About(Struct, frozen=True):
    """The list of runs shows these facts. `step` counts from 1, and `ending` is a title or empty."""

    title: str
    # This is the species' name, or empty in a campaign of the enemy's side.
    species: str
    level: str
    ironman: bool
    saved: Annotated[datetime, Meta(tz=True)]
    stage: Stage
    act: str
    step: int
    steps: int
    # This is the title of the mission that is chosen or under way.
    mission: str
    soldiers: int
    fallen: int
    ending: str

    def __post_init__(self) -> None:
        check_date(self.saved)

    @property
    def finished(self) -> bool:
        return self.stage is Stage.ENDED


class Envelope(Struct):
    """`revision` grows with each write. `mission` is a whole save file, or null."""

    id: Annotated[str, Meta(pattern="^[0-9a-f]{1,32}$")]
    revision: int
    about: About
    checksum: int
    run: Raw
    mission: Raw


FORMAT = Format("run", Envelope, limit=64 * MEGABYTE, indent=-1)


def about(run: Run) -> About:
    return About(
        title=run.campaign.title,
        species=run.faction.name if run.has_roster else "",
        level=run.level,
        ironman=run.ironman,
        saved=datetime.now(UTC),
        stage=run.stage,
        act=run.campaign.steps[run.step].act,
        step=run.step + 1,
        steps=len(run.campaign.steps),
        mission=run.chosen.title if run.mission else "",
        soldiers=len(run.soldiers),
        fallen=len(run.fallen),
        ending=run.ending.title if run.ending else "",
    )


def _moved(run: Run, path: str, maps: dict[str, str]) -> Run:
    missions = {key: replace(mission, map=maps[key]) for key, mission in run.campaign.missions.items()}
    campaign = replace(run.campaign, id=PurePath(run.campaign.id).name, path=path, missions=missions)
    return replace(run, campaign=campaign, before=run.before and replace(run.before, campaign=campaign))


def encode(run: Run) -> Raw:
    """Name no folder, since the game may be moved and a run may be shared."""
    root = Path(run.campaign.path)
    key = root.name if root.parent == SHIPPED_CAMPAIGNS else public_key(str(root))
    maps = {name: Path(it.map).relative_to(root).as_posix() for name, it in run.campaign.missions.items()}
    return Raw(msgspec.json.encode(_moved(run, key, maps)))


def read(path: Path) -> tuple[Envelope, Run]:
    envelope = FORMAT.read(path, partial(verify_checksum, "run"))
    try:
        run = msgspec.json.decode(envelope.run, type=Run)
    except (ValueError, RecursionError) as error:
        raise FORMAT.damaged(path, str(error)) from error
    if run.level not in LEVELS:
        raise FORMAT.damaged(path, "its level is unknown")
    # Joining an absolute path discards the folder.
    root = SHIPPED_CAMPAIGNS / local_key(run.campaign.path)
    maps = {name: str(root / it.map) for name, it in run.campaign.missions.items()}
    return envelope, _moved(run, str(root), maps)
