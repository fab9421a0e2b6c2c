"""Opens a file dropped on the window: a map, pack, campaign, save, run, character, army or roster."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from ...content.campaigns.library import named_campaign
from ...content.maps import find_map
from ...content.packs.files import is_pack
from ...content.rosters.detect import is_roster
from ...session import runs, saves
from ..app import App
from ..leaving import leave
from ..navigator import CampaignOffer
from ..widgets.dialogs import Dialog
from .custom import show_map
from .packs import offer_pack
from .page import Page
from .title import TitleScene


def open_dropped(app: App, path: Path) -> None:
    if campaign := named_campaign(str(path)):
        _leave_for(app, campaign, partial(app.navigator.offer_campaign, CampaignOffer(campaign)))
    elif runs.is_run(path):
        _leave_for(app, path, lambda: app.navigator.show_run(runs.StoredRun.open(path)))
    elif path.suffix.lower() == ".toml":
        from ...content.armies import is_army

        (_offer_army if is_army(path) else _offer_character)(app, path)
    elif is_roster(path):
        from .roster_import import ImportScene

        scene = ImportScene(app, path)
        if _in_menus(app):
            app.push(scene)
        else:
            _leave_for(app, path, partial(app.push, scene))
    elif is_pack(path):
        _leave_for(app, path, partial(offer_pack, app, path))
    elif saves.is_save(path):
        _leave_for(app, path, partial(app.navigator.resume, path))
    else:
        _leave_for(app, path, partial(show_map, app, find_map(path).absolute()))


def _in_menus(app: App) -> bool:
    return all(scene.overlay or isinstance(scene, Page | TitleScene) for scene in app.scenes)


def _leave_for(app: App, path: Path, opening: Callable[[], None]) -> None:
    def go() -> None:
        app.home()
        opening()

    if not _in_menus(app) or any(scene.networked for scene in app.scenes):
        answers = {"Open": partial(leave, app, go), "Cancel": None}
        app.push(Dialog(app, "Leave this game?", f"Leave it to open {path.name}?", answers))
    else:
        go()


def _offer_character(app: App, path: Path) -> None:
    from ...content.characters import characters_folder, load_character
    from ...session.character_files import add_file

    name = load_character(path).name
    if path.resolve().parent == characters_folder().resolve():
        app.toast(f"{name} is already among your raid characters.")
        return
    answers = {"Add": partial(add_file, path.read_bytes(), path.stem), "Cancel": None}
    app.push(Dialog(app, "Add a character?", f"{name} will be listed in the raid lobby.", answers))


def _offer_army(app: App, path: Path) -> None:
    from ...content.armies import armies_folder, load_army
    from ...session.character_files import add_file

    name = load_army(path).name
    if path.resolve().parent == armies_folder().resolve():
        app.toast(f"{name} is already among your armies.")
        return
    answers = {"Add": partial(add_file, path.read_bytes(), path.stem, armies_folder()), "Cancel": None}
    app.push(Dialog(app, "Add an army?", f"A GM will be able to bring {name} to a raid.", answers))
