"""Implements the navigator. Each scene is imported on first use, so that the title appears quickly."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from ..board.layout import Mode
from ..session import saves
from .app import App, Scene
from .leaving import leave
from .menus.title import TitleScene
from .navigator import CampaignOffer, MenuPage, Navigator

if TYPE_CHECKING:
    from ..session.replay import Replay
    from ..session.runs import StoredRun
    from ..session.session import Session


class SceneNavigator(Navigator):
    def __init__(self, app: App) -> None:
        self.app = app

    def title_scene(self) -> Scene:
        return TitleScene(self.app)

    def open_page(self, page: MenuPage) -> None:
        self.app.push(_scene_class(page)(self.app))

    def open_rules(self, mode: Mode = Mode.MISSION) -> None:
        from .menus.reference import ReferenceScene

        self.app.push(ReferenceScene(self.app, mode))

    def open_next_mission(self) -> None:
        from .menus.missions import brief_next_mission

        brief_next_mission(self.app)

    def open_file(self, path: Path) -> None:
        from .menus.dropped import open_dropped

        open_dropped(self.app, path)

    def play(self, session: "Session") -> None:
        self.app.announce("Boarding")
        from .game_scenes import play_scene

        self.app.home(play_scene(self.app, session))

    def play_tutorial(self, mode: Mode) -> None:
        self.app.announce("Boarding")
        from .game_scenes import tutorial_scene

        self.app.home(tutorial_scene(self.app, mode))

    def watch(self, replay: "Replay") -> None:
        from .play.replay import ReplayScene
        from .presenters import presenter_of

        self.app.push(ReplayScene(self.app, replay, presenter_of(replay.setup)))

    def resume(self, path: Path) -> None:
        from ..session.replay import Replay

        session = saves.load(path)
        if session.outcome is not None:
            self.watch(Replay(session))
        elif saves.table_path(session.terms.id).exists():
            from .online.start import offer_to_host

            offer_to_host(self.app, session)
        else:
            self.play(session)

    def offer_campaign(self, offer: CampaignOffer) -> None:
        from .campaign.new_run import NewRunScene

        self.app.push(NewRunScene(self.app, offer))

    def show_run(self, stored: "StoredRun") -> None:
        from .campaign.stages import show_run

        show_run(self.app, stored)

    def quit(self) -> None:
        leave(self.app, self.app.quit)


def _scene_class(page: MenuPage) -> Callable[[App], Scene]:
    if page is MenuPage.FRIENDS:
        from .online.friends import FriendsScene

        return FriendsScene
    if page is MenuPage.CAMPAIGN:
        from .campaign.runs import campaign_scene

        return campaign_scene
    return _menu_class(page)


def _menu_class(page: MenuPage) -> Callable[[App], Scene]:
    match page:
        case MenuPage.MISSIONS:
            from .menus.missions import MissionsScene

            return MissionsScene
        case MenuPage.RAIDS:
            from .menus.raids import RaidsScene

            return RaidsScene
        case MenuPage.CUSTOM_MAPS:
            from .menus.custom import CustomMapsScene

            return CustomMapsScene
        case MenuPage.RANDOM_HULK:
            from .menus.hulks import RandomHulkScene

            return RandomHulkScene
        case MenuPage.PACKS:
            from .menus.packs import PacksScene

            return PacksScene
        case MenuPage.CHARACTERS:
            from .menus.character_page import CharactersScene

            return CharactersScene
        case MenuPage.SAVES | MenuPage.REPLAYS:
            from .menus.saves import ReplaysScene, SavesScene

            return SavesScene if page is MenuPage.SAVES else ReplaysScene
        case MenuPage.LEAGUE:
            from .menus.league import LeagueScene

            return LeagueScene
        case MenuPage.SETTINGS:
            from .menus.settings import SettingsScene

            return SettingsScene
        case MenuPage.CREDITS:
            from .menus.credits import CreditsScene

            return CreditsScene
    raise LookupError(page)
