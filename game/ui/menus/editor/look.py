"""Draws the editor's tab for the figure, the colour and the picture."""

from functools import partial
from pathlib import Path

import pygame

from ....content.appearance import COLOURS, Appearance
from ....content.character_draft import PROFILE, CharacterDraft
from ....content.packs.active import figures
from ....content.pictures import own_pictures, pictures_folder
from ....session.character_files import add_picture
from ...app import App
from ...widgets import theme
from ...widgets.appearance import round_picture
from ...widgets.tables import caption, draw_prose
from ..folders import reveal_folder
from .form import Form
from .picker import Picker

_CELL = 52


def use_picture(draft: CharacterDraft, path: Path) -> None:
    draft.set(PROFILE, "picture", add_picture(path))
    # A picture that was missing may be back under the same name.
    round_picture.cache_clear()


def draw_look(form: Form) -> None:
    ui, pane, draft = form.ui, form.pane, form.draft
    picture = draft.text(PROFILE, "picture")
    caption(ui, "Your own miniature", pane.row(18, 2))
    draw_prose(ui, pane, "Drop a photo on the window, or pick one from the pictures folder.", 14, theme.MUTED)
    if picture and not round_picture(Appearance(picture=picture)):
        draw_prose(ui, pane, f"{picture} cannot be read, so the figure is shown.", 14, theme.AMBER)
    pick, folder, remove = form.columns(3, 32, 10)
    ui.button(pick, "Pick a picture", partial(_pick_picture, form.app, draft), size=15)
    ui.button(folder, "Open folder", partial(reveal_folder, form.app, pictures_folder()), size=15)
    forget = partial(draft.set, PROFILE, "picture", None)
    ui.button(remove, "No picture", forget, refusal="" if picture else "It has none.", size=15)
    _draw_colours(form)
    caption(ui, "Figure", pane.row(18, 2))
    across, chosen = pane.width // _CELL, draft.text(PROFILE, "figure") or figures()[0]
    cells = [cell for _ in figures()[::across] for cell in form.columns(across, _CELL - 4)]
    for figure, cell in zip(figures(), cells, strict=False):
        name = figure.replace("_", " ").title()
        ui.card(cell, name, partial(draft.set, PROFILE, "figure", figure), figure == chosen, tip=name)
        if pane.shows(cell):
            ui.portrait(figure, cell.center, 19)


def _draw_colours(form: Form) -> None:
    ui, chosen = form.ui, form.draft.text(PROFILE, "colour").casefold()
    caption(ui, "Colour", form.pane.row(18, 2))
    for name, cell in zip(("", *COLOURS), form.columns(len(COLOURS) + 1, 34, 10), strict=True):
        label, paint = name.title() or "As painted", partial(form.draft.set, PROFILE, "colour", name or None)
        ui.card(cell, label, paint, name == chosen, tip=label)
        if name:
            red, green, blue, _ = pygame.Color(COLOURS[name])
            ui.disc(cell.center, 10, (red, green, blue))
        else:
            ui.icon("cancel", cell.center, 18, theme.MUTED)


def _pick_picture(app: App, draft: CharacterDraft) -> None:
    options = {path.name: (path.name, "") for path in own_pictures()}
    text = "" if options else f"There are none yet. Put a JPEG, PNG or WebP file in {pictures_folder()}."
    portraits = {name: Appearance(picture=name).key for name in options}
    app.push(
        Picker(
            app,
            "Pick a picture",
            text,
            options,
            lambda name: use_picture(draft, pictures_folder() / name),
            portraits,
        )
    )
