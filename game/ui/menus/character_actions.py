"""Opens the editor on a new, copied or stored raid character."""

from collections.abc import Callable
from pathlib import Path

from ...content.character_draft import NEW_CHARACTER, PROFILE, CharacterDraft
from ...content.characters import Fields, load_character, parse_fields, read_text
from ...content.raid_data import read_raid_file
from ...raid.setup import Profile
from ...session.character_files import add_character, change_character
from ..app import App
from ..widgets import theme
from .editor.scene import EditorScene

OnSaved = Callable[[Profile], object]
_COPY = " (copy)"


def new_character(app: App, on_saved: OnSaved, fields: Fields = NEW_CHARACTER) -> None:
    app.push(EditorScene(app, fields, lambda edited: on_saved(load_character(add_character(edited)))))


def copy_character(app: App, profile: Profile, path: Path | None, on_saved: OnSaved) -> None:
    """A shipped character has no `path`."""
    if path:
        draft = CharacterDraft(parse_fields(read_text(path)))
    else:
        draft = CharacterDraft(read_raid_file("raiders")[profile.id] | {"figure": profile.figure})
    draft.set(PROFILE, "name", profile.name[: 48 - len(_COPY)] + _COPY)
    new_character(app, on_saved, draft.fields)


def edit_character(app: App, path: Path, on_saved: OnSaved = lambda profile: None) -> None:
    original = read_text(path)

    def save(fields: Fields) -> None:
        saved = change_character(path, fields, original)
        if saved != path:
            app.toast(f"{path.name} was changed meanwhile, so yours is saved as {saved.name}.", theme.AMBER)
        on_saved(load_character(saved))

    app.push(EditorScene(app, parse_fields(original), save))
