"""A scene opens another through this protocol, without importing it. `navigation.py` implements it."""

from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from ..board.layout import Mode
from .widgets.scene import BaseScene

if TYPE_CHECKING:
    from ..session.replay import Replay
    from ..session.runs import StoredRun
    from ..session.session import Session


class MenuPage(Enum):
    CAMPAIGN = auto()
    MISSIONS = auto()
    RAIDS = auto()
    CUSTOM_MAPS = auto()
    RANDOM_HULK = auto()
    FRIENDS = auto()
    PACKS = auto()
    CHARACTERS = auto()
    SAVES = auto()
    REPLAYS = auto()
    LEAGUE = auto()
    SETTINGS = auto()
    CREDITS = auto()


class CampaignOffer(NamedTuple):
    """This is a campaign from anywhere, and the choices that its new run starts from."""

    path: Path
    species: str = ""
    level: str = ""
    seed: int | None = None


class Navigator(Protocol):
    def title_scene(self) -> BaseScene:
        """Return a new title screen, for the bottom of the stack."""

    def open_page(self, page: MenuPage) -> None: ...

    def open_rules(self, mode: Mode = Mode.MISSION) -> None: ...

    def open_next_mission(self) -> None:
        """Show the briefing of the first mission that the player has not won."""

    def open_file(self, path: Path) -> None:
        """Open a map, a pack, a save or a character that was dropped on the window."""

    def play(self, session: "Session") -> None: ...

    def play_tutorial(self, mode: Mode) -> None: ...

    def watch(self, replay: "Replay") -> None:
        """Show a replay on top of the current scene."""

    def resume(self, path: Path) -> None:
        """Play on from a save, watch it if its game is over, or offer to host it again."""

    def offer_campaign(self, offer: CampaignOffer) -> None:
        """Open the page that starts a run, with that campaign chosen."""

    def show_run(self, stored: "StoredRun") -> None:
        """Show whatever a campaign's run is waiting for, which may be its mission."""

    def quit(self) -> None:
        """Save the game in play and quit. If it cannot be saved, ask the player first."""
