"""Draws the editor's tabs for the profile, the weapons and the traits."""

import re
from functools import partial

from pygame import Rect

from ....content.character_draft import PROFILE, TRAITS, CharacterDraft
from ....content.profiles import MOST_WEAPONS, weapon_styles
from ....content.trait_table import trait_table
from ....content.traits import glossary
from ...app import App
from ...widgets import theme
from ...widgets.tables import caption, draw_heading, draw_prose
from .form import Form
from .picker import Picker

_STATS = {"M": "Move", "T": "Tough", "W": "Wounds", "Sv": "Save", "invuln": "Invuln", "fnp": "FNP"}
_WEAPON_STATS = {"range": "Range", "A": "A", "skill": "Hit", "S": "S", "AP": "AP", "D": "D"}


def draw_profile(form: Form) -> None:
    form.fields(PROFILE, {"name": "Name", "faction": "Faction"})
    form.fields(PROFILE, _STATS)
    form.fields(PROFILE, {"keywords": "Keywords"})
    form.fields(PROFILE, {"about": "About"})
    form.fields(
        PROFILE, {"points": "Points"} | ({"loot_on": "Body has loot on"} if form.draft.nurgle else {})
    )
    advice = 'Type figures as the card has them: 6", 3+ or D6+1. Leave a save empty if it has none.'
    draw_prose(form.ui, form.pane, advice, 14, theme.MUTED)


def draw_weapons(form: Form) -> None:
    ui, draft = form.ui, form.draft
    full = f"A model has {MOST_WEAPONS} weapons and modes at most." * (len(draft.weapons) >= MOST_WEAPONS)
    last = "A model needs a weapon." * (len(draft.weapons) == 1)
    for index in range(len(draft.weapons)):
        form.fields(index, {"name": "Weapon", "mode": "Mode"})
        form.fields(index, _WEAPON_STATS)
        form.fields(index, {"keywords": "Keywords"})
        keyword, style, mode, remove = form.columns(4, 30, 10)
        ui.button(keyword, "Add keyword", partial(_pick_keyword, form.app, draft, index), size=14)
        label = f"Style: {draft.text(index, 'style') or 'usual'}"
        ui.button(style, label, partial(_pick_style, form.app, draft, index), size=14)
        ui.button(mode, "Add a mode", partial(_add_mode, form, index), refusal=full, size=14)
        ui.button(remove, "Remove", partial(draft.remove_weapon, index), refusal=last, size=14)
        ui.fill(form.pane.row(1, 8), theme.EDGE)
    ui.button(form.pane.row(36), "Add a weapon", draft.add_weapon, icon="broadsword", refusal=full)


def _pick_style(app: App, draft: CharacterDraft, index: int) -> None:
    styles = {each: (each.title(), "") for each in weapon_styles()}
    app.push(Picker(app, "Look and sound", "", styles, partial(draft.set, index, "style")))


def _add_mode(form: Form, mode_of: int) -> None:
    form.draft.add_weapon(mode_of)
    # The new mode comes last, which may be out of sight.
    form.pane.offset = form.pane.used


def _pick_keyword(app: App, draft: CharacterDraft, index: int) -> None:
    def add(keyword: str) -> None:
        example = "Anti-Infantry 4+" if keyword.startswith("Anti") else re.sub(r" X$", " 1", keyword)
        draft.type_in(index, "keywords", ", ".join(filter(None, (draft.text(index, "keywords"), example))))

    has = draft.text(index, "keywords").split(", ")
    options = {name: (name, effect) for name, effect in glossary().items() if name not in has}
    app.push(Picker(app, "Add a keyword", "", options, add))


def draw_traits(form: Form) -> None:
    ui, pane, draft = form.ui, form.pane, form.draft
    if draft.left_out:
        draw_heading(ui, pane, "Left out")
        caption(ui, "These have no effect until given a trait", pane.row(16))
    for ability in draft.left_out:
        row = pane.row(max(32, ui.paragraph_height(ability, pane.width - 140, 14) + 6))
        ui.paragraph(ability, (row.x, row.y + 6), row.width - 140, 14, theme.AMBER)
        give = partial(_pick_trait, form.app, draft, ability)
        ui.button((row.right - 128, row.y, 128, 32), "Give a trait", give, size=15)
    draw_heading(ui, pane, "Traits")
    for name in draft.traits:
        _draw_trait(form, name)
    ui.button(pane.row(36, 10), "Add a trait", partial(_pick_trait, form.app, draft), icon="laurels")


def _draw_trait(form: Form, name: str) -> None:
    ui, draft, spec = form.ui, form.draft, trait_table()[name]
    row = form.pane.row(34)
    value = Rect(row.right - 280, row.y, 240, row.height)
    ui.text(spec.label, row.midleft, 16, face="bold", width=value.x - row.x - 8)
    remove = partial(draft.remove_trait, name)
    ui.button((row.right - 34, row.y, 34, 34), f"Remove {spec.label}", remove, icon="trash-can")
    if spec.kind == "choice":
        labels, chosen = {each: each.title() for each in spec.choices}, draft.text(TRAITS, name).casefold()
        ui.choice(value, spec.label, labels, chosen, partial(draft.set, TRAITS, name))
    elif spec.kind == "choices":
        said = draft.text(TRAITS, name).casefold()
        has = [each for each in spec.choices if each.casefold() in said]
        cells = [cell for _ in spec.choices[::3] for cell in form.columns(3, 26)]
        for each, cell in zip(spec.choices, cells, strict=False):
            toggled = [other for other in spec.choices if (other in has) != (other == each)]
            change = partial(draft.set, TRAITS, name, toggled)
            ui.button(cell, each, change, selected=each in has, size=14)
    elif spec.kind != "flag":
        form.entry(Rect(value.right - 90, row.y, 90, row.height), TRAITS, name)
    form.mistake(TRAITS, name, spec.label)


def _pick_trait(app: App, draft: CharacterDraft, instead_of: str | None = None) -> None:
    options = {
        name: (spec.label, re.sub(r"\{.*?\}", "X", spec.sentence))
        for name, spec in trait_table().items()
        if instead_of or name not in draft.traits
    }
    title = "Pick the nearest trait" if instead_of else "Add a trait"
    app.push(Picker(app, title, instead_of or "", options, partial(draft.add_trait, instead_of=instead_of)))
