"""Finds, lists and loads campaigns and their maps."""

import os
from io import BytesIO
from pathlib import Path

import imagesize
from msgspec import Struct
from msgspec.structs import replace

from ...core.errors import InputError
from ...mission.setup import SQUAD
from ..archive import is_clutter
from ..folders import ASSETS, user_folder
from ..maps import LoadedMap, list_maps, load_map
from ..packs.active import content, normal
from ..packs.files import CAMPAIGN_FILE, PackFiles, is_campaign, is_zip
from ..packs.report import PackProblem
from ..problems import nearest, plain
from ..squads import mission_data
from .campaign import OTHER, PLAIN_RECRUIT, Campaign, Mission
from .flags import Flags
from .reader import campaign_id, read_campaign

SHIPPED_CAMPAIGNS = ASSETS / "campaigns"
MOST_PICTURE_KILOBYTES = 8192
MOST_PICTURE_SIDE = 4096


class CampaignEntry(Struct, frozen=True):
    """A faulty one has `problems` in place of a `campaign`."""

    id: str
    path: Path
    shipped: bool
    campaign: Campaign | None
    problems: tuple[PackProblem, ...] = ()

    @property
    def title(self) -> str:
        return self.campaign.title if self.campaign else self.id


def campaigns_folder() -> Path:
    """Return where the player's own campaigns are looked for. The folder may not exist yet."""
    return user_folder() / "campaigns"


def _inside(folder: Path) -> list[Path]:
    try:
        paths = sorted(path for path in folder.absolute().iterdir() if not is_clutter(path.name))
    except OSError:
        return []
    return [path for path in paths if os.path.isdir(path) or is_zip(path)]  # noqa: PTH112


def _paths() -> dict[str, Path]:
    """Return each campaign's path by its id. One whose name is taken has its path for an id."""
    in_packs = [path for pack in content().packs for path in pack.campaigns]
    found: dict[str, Path] = {}
    for path in (*_inside(SHIPPED_CAMPAIGNS), *in_packs, *_inside(campaigns_folder())):
        name = campaign_id(path)
        found[str(path) if plain(name) in map(plain, found) else name] = path
    return found


def _entry(name: str, path: Path) -> CampaignEntry:
    campaign, problems = read_campaign(path)
    shipped = path.parent == SHIPPED_CAMPAIGNS
    return CampaignEntry(name, path, shipped, campaign and replace(campaign, id=name), tuple(problems))


def list_campaigns() -> list[CampaignEntry]:
    """List the shipped campaigns, the squad's first, and then the packs' and the player's."""
    entries = [_entry(name, path) for name, path in _paths().items()]
    return sorted(
        entries,
        key=lambda it: (not it.shipped, it.shipped and not (it.campaign and it.campaign.side == SQUAD)),
    )


def campaign_path(id_or_path: str | Path) -> Path | None:
    """Return the folder or zip that an id or a path names, if it is a campaign's."""
    path = normal(Path(id_or_path))
    if path.name.lower() == CAMPAIGN_FILE and os.path.isfile(path):  # noqa: PTH113
        return path.parent
    if str(id_or_path) and is_campaign(path):
        return path
    return {plain(name): path for name, path in _paths().items()}.get(plain(str(id_or_path)))


def named_campaign(word: str) -> Path | None:
    """Return the campaign that a command's argument names. A map or a save of the same name comes first."""
    path = campaign_path(word)
    if path is None or normal(Path(word)) in (path, path / Path(word).name):
        return path
    taken = os.path.lexists(word) or plain(word) in (plain(entry.id) for entry in list_maps())
    return None if taken else path


def entry_at(path: Path) -> CampaignEntry:
    """Read the campaign at a `campaign_path`, whether or not it is listed."""
    return _entry(next((name for name, at in _paths().items() if at == path), campaign_id(path)), path)


def load_campaign(id_or_path: str | Path) -> Campaign:
    """Read a campaign by its id, folder or zip. Its maps are not checked."""
    if (path := campaign_path(id_or_path)) is None:
        guess = nearest(str(id_or_path), _paths(), 0.6)
        hint = f"Did you mean '{guess}'?" if guess else "`derelict list --campaigns` shows them."
        raise InputError(f"There is no campaign '{id_or_path}'. {hint}")
    entry = entry_at(path)
    if entry.campaign is None:
        raise InputError("\n".join([f"The campaign {entry.id} has problems:", *map(str, entry.problems)]))
    return entry.campaign


def load_mission(mission: Mission, flags: Flags | None = None) -> LoadedMap:
    """Return a mission's map, whose layout starts with the run's flags that it inherits."""
    loaded = load_map(Path(mission.map))
    return replace(loaded, layout=loaded.layout.inheriting(flags or {}))


def picture_of(campaign: Campaign) -> bytes | None:
    """Return the bytes of the hulk map's backdrop, if there is one within the limits."""
    try:
        files = PackFiles(Path(campaign.path))
        data = (
            files.read(campaign.picture, MOST_PICTURE_KILOBYTES) if campaign.picture in files.paths else b""
        )
    except InputError:
        return None
    # A small file can unpack to gigabytes, so it is measured before anything decodes it.
    sides = imagesize.get(BytesIO(data), exif_rotation=False)
    return data if all(0 < side <= MOST_PICTURE_SIDE for side in sides) else None


def recruits_for(mission: Mission, species: str) -> list[str]:
    """Return the models that a win adds to the roster. Those that only other species field are left out."""
    foreign, plain_soldier = mission_data().foreign_to(species), mission_data().species[species].plain_model
    listed = mission.recruits.get(species, mission.recruits.get(OTHER, ()))
    return [plain_soldier if model == PLAIN_RECRUIT else model for model in listed if model not in foreign]
