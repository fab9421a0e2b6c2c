"""Opens a file dropped on the window: a map or its folder, a save, or a character."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from ...content.maps import find_map
from ...session import saves
from ..app import App
from ..leaving import leave
from ..widgets.dialogs import Dialog
from .custom import show_map
from .page import Page
from .title import TitleScene


def open_dropped(app: App, path: Path) -> None:
    if path.suffix.lower() == ".toml":
        _offer_character(app, path)
    elif saves.is_save(path):
        _leave_for(app, path, partial(app.navigator.resume, path))
    else:
        _leave_for(app, path, partial(show_map, app, find_map(path).absolute()))


def _leave_for(app: App, path: Path, opening: Callable[[], None]) -> None:
    def go() -> None:
        app.home()
        opening()

    if not all(scene.overlay or isinstance(scene, Page | TitleScene) for scene in app.scenes):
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
