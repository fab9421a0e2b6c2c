"""Draws the playing cards and the raiders' roster cards."""

from functools import partial

from pygame import Rect

from ...raid.components import RANKS, SUITS, Card, Fate
from ...raid.model import Model
from ...raid.view import RaidView
from ..app import App
from ..character_card import draw_card
from ..play import cards
from ..text.phrases import counted
from ..widgets import theme
from ..widgets.dialogs import Dialog
from ..widgets.ui import Ui
from .board_state import hue
from .formatting import inches

PAPER = (238, 234, 222)
_FATES = {
    Fate.EXTRACTED: ("Extracted", theme.GREEN),
    Fate.DEAD: ("Dead", theme.RED),
    Fate.LOST: ("Lost", theme.RED),
}


def playing_card(ui: Ui, card: Card, centre: tuple[float, float], height: float) -> None:
    suit, (x, y) = SUITS[card.suit], centre
    ink = (196, 30, 40) if suit in ("hearts", "diamonds") else theme.INK
    ui.plate((x - height * 0.36, y - height / 2, height * 0.72, height), PAPER, PAPER, cut=2)
    ui.text(RANKS[card.rank], (x, y - height * 0.22), height * 0.44, ink, "bold", "center")
    ui.icon(suit, (x, y + height * 0.24), height * 0.4, ink)


def character_name(model: Model) -> str:
    prisoner = model.raider is not None and model.raider.prisoner
    return f"{model.profile.name} (prisoner)" if prisoner else model.profile.name


def _draw_count(ui: Ui, icon: str, number: int, x: float, y: float, colour: theme.Colour) -> None:
    ui.icon(icon, (x + 7, y), 14, colour)
    ui.text(str(number), (x + 17, y), 14, colour, "head")


def _draw_face(model: Model, card: Card | None, ui: Ui, row: Rect) -> None:
    tall, y = row.height >= 58, float(row.centery)
    radius = min(27, row.height / 2 - 4)
    ui.portrait(model.profile.figure, (row.x + 7 + radius, y), radius)
    ui.disc((row.x + 7 + radius, y), radius + 1, hue(model), 2)
    x, right = row.x + 2 * radius + 15, row.right - 34
    if card and model.aboard:
        playing_card(ui, card, (row.right - 19, y), min(34, row.height - 4))
    ink = theme.TEXT if model.aboard else theme.MUTED
    pitch = min(20, row.height / 3 - 2) if tall else 9 if row.height >= 38 else 0
    # On one line, the name leaves room for the figures after it.
    start = x if pitch else right - 96
    ui.text(
        model.name, (x, y - pitch), 16 if tall else 14, ink, "bold", width=(right if pitch else start) - x - 2
    )
    if tall:
        ui.text(character_name(model), (x, y), 13, theme.MUTED, width=right - x)
    y += pitch
    if model.gone:
        words, colour = _FATES[model.gone.fate]
        ui.text(words.upper(), (start, y), 12, colour, "head")
        if model.gone.fate is Fate.EXTRACTED:
            _draw_count(ui, "cut-diamond", model.archeotech, right - 8, y, theme.AMBER)
        return
    step = 44 if pitch else 34
    _draw_count(
        ui, "hearts", model.wounds, start, y, theme.RED if model.wounds < model.profile.wounds else theme.TEXT
    )
    _draw_count(
        ui, "cut-diamond", model.archeotech, start + step, y, theme.AMBER if model.archeotech else theme.MUTED
    )
    if pitch:
        ui.icon("sound-waves", (start + 2 * step + 4, y), 14, theme.MUTED)
    ui.die(model.sound, (start + 2 * step + (23 if pitch else 13), y), 17, theme.AMBER)


def in_order(view: RaidView) -> list[Model]:
    """Return each seat's newest character, in the order of play, with those who have no card last."""
    newest = {model.seat: model for model in view.characters}
    places = {model: place for place, (model, _) in enumerate(view.cards)}
    return sorted(newest.values(), key=lambda model: (not model.aboard, places.get(model.id, len(places))))


def _status_lines(view: RaidView, model: Model) -> list[str]:
    """Describe what has changed about a model since it came aboard."""
    facts = (
        (True, f"{model.wounds} of {counted(model.profile.wounds, 'wound')}"),
        (model.raider, f"{model.archeotech} archeotech, {counted(model.kills, 'kill')}"),
        (model.raider, f"Sound {model.sound}: heard within {inches(view.earshot(model.sound))}"),
        (model.slowed, f"Sickened: {inches(model.slowed)} to its next move"),
        (model.spent.shield, "Special save spent"),
        (model.spent.boost, "Once-a-raid bonus spent"),
        (model.spent.weapons, f"Used up: {', '.join(model.spent.weapons)}"),
        (model.spent.revival, "Has had its chance to rise"),
        (model.spent.reacted == view.round > 0, "Has reacted this round"),
    )
    return [words for true, words in facts if true and model.aboard]


class CharacterCard(Dialog):
    def __init__(self, app: App, view: RaidView, model: Model) -> None:
        super().__init__(app, model.name, " · ".join(_status_lines(view, model)), {"Close": None})
        self.profile = model.profile

    def body_height(self, ui: Ui, width: int) -> int:
        return 400

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        used = ui.paragraph(self.text, (rect.x, rect.y - 8), rect.width, 15, theme.AMBER)
        draw_card(ui, Rect(rect.x - 12, rect.y + used, rect.width + 24, rect.height - used + 6), self.profile)


def roster_card(view: RaidView, model: Model) -> cards.Card:
    card = dict(view.cards).get(model.id)
    facts = [character_name(model), *_status_lines(view, model)] + [f"Dealt the {card}"] * bool(
        card and model.aboard
    )
    return cards.Card(
        model.name,
        model.profile.figure,
        selected=view.decision is not None and view.decision.subject == model.id,
        tip="\n".join(facts),
        face=partial(_draw_face, model, card),
        square=model.square if model.aboard else None,
    )
