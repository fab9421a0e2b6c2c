"""Starts a run: the campaign, the species, the opponent and ironman."""

from functools import partial

from pygame import Rect

from ...campaign.route import species_matters, species_of
from ...content.campaigns.campaign import Campaign
from ...content.campaigns.library import CampaignEntry, campaigns_folder, entry_at, list_campaigns
from ...content.data import Species
from ...content.packs.active import use_campaign
from ...content.squads import Squad
from ...mission.setup import SQUAD
from ...session import runs
from ..app import App
from ..menus.folders import reveal_folder
from ..menus.page import nothing_here, split, stack
from ..navigator import CampaignOffer
from ..text.mission_rules import rules
from ..text.phrases import LEVEL_TIPS, LEVELS, counted
from ..widgets import theme
from ..widgets.controls import Pane
from ..widgets.tables import caption, draw_prose
from ..widgets.ui import Ui
from .backdrop import covering, painting_of
from .page import PaintedPage
from .story import OpeningScene

IRONMAN = "One save, written after every roll. No loading, and no second try."


class NewRunScene(PaintedPage):
    title = "Campaign"
    subtitle = "A new run"

    def __init__(self, app: App, offer: CampaignOffer | None = None) -> None:
        super().__init__(app)
        self.entries = list_campaigns()
        self.seed = offer.seed if offer else None
        if offer:
            self.entries = [entry_at(offer.path), *(it for it in self.entries if it.path != offer.path)]
        self.paintings = {entry.path: painting_of(entry.campaign) for entry in self.entries}
        self.chosen: CampaignEntry | None = None
        self.painting = painting_of(None)
        self.options: list[Species] = []
        self.species_matters = True
        self.level: str = app.settings.ai_level
        self.species, self.ironman = "", False
        if offer:
            self.species, self.level = offer.species, offer.level or self.level
        if self.entries:
            self._choose(self.entries[0])

    def _choose(self, entry: CampaignEntry) -> None:
        self.chosen, self.painting = entry, self.paintings[entry.path]
        # A campaign may bring species and portraits of its own.
        use_campaign(entry.path if entry.campaign else None)
        self.options = species_of(entry.campaign) if entry.campaign else []
        self.species_matters = not entry.campaign or species_matters(entry.campaign)
        if self.options and self.species not in (each.id for each in self.options):
            self.species = self.options[0].id

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        if self.chosen is None:
            nothing_here(ui, rect, "flying-flag", "No campaign is installed.")
            return
        side, main = split(rect, rect.width * 0.5)
        height = min(max((side.height + 6) // len(self.entries) - 6, 150), 300)
        with ui.scroll("campaigns", side) as pane:
            for entry in self.entries:
                card = pane.row(height)
                ui.card(card, entry.title, partial(self._choose, entry), entry is self.chosen)
                if pane.shows(card) and not ui.layout_only:
                    self._draw_campaign(ui, card, entry)
        ui.panel(main)
        if campaign := self.chosen.campaign:
            self._draw_choices(ui, main.inflate(-32, -20), campaign)
        else:
            with ui.scroll("problems", main.inflate(-32, -24)) as pane:
                draw_prose(ui, pane, f"{self.chosen.path} cannot be played:", 16)
                draw_prose(ui, pane, "\n".join(map(str, self.chosen.problems)), 15, theme.AMBER)

    def _draw_campaign(self, ui: Ui, card: Rect, entry: CampaignEntry) -> None:
        picture = Rect(card.x + 6, card.y + 6, card.width - 12, card.height - 90)
        ui.surface.blit(covering(self.paintings[entry.path], ui.px(picture).size), ui.px(picture))
        if entry is not self.chosen:
            ui.dim(picture, 0.55)
        x, y, width = card.x + 16, picture.bottom + 20, card.width - 32
        title = ui.text(entry.title.upper(), (x, y), 20, face="head", width=width * 0.55)
        if campaign := entry.campaign:
            side = "Lead a squad" if campaign.side == SQUAD else "Lead the brood"
            facts = f"{side} · {counted(len(campaign.steps), 'mission')}"
            ui.text(
                facts, (x + width, y), 14, theme.AMBER, anchor="midright", width=x + width - title.right - 12
            )
            ui.paragraph(campaign.about, (x, y + 16), width, 14, theme.MUTED, lines=2)
        else:
            ui.text(counted(len(entry.problems), "problem"), (x, y + 26), 14, theme.RED)

    def _draw_choices(self, ui: Ui, rect: Rect, campaign: Campaign) -> None:
        species, rest = stack(rect, rect.height - 140)
        if self.species_matters:
            with ui.scroll("species", species) as pane:
                caption(ui, "Your squad" if campaign.side == SQUAD else "Your prey", pane.row(20, 4))
                for each in self.options:
                    self._draw_species(
                        ui, pane, each, min(max((species.height - 18) // len(self.options) - 6, 76), 130)
                    )
        else:
            ui.portrait(
                rules().stealer.look, (species.centerx, species.centery - 24), min(96, species.height / 3)
            )
            words, place = (
                "You lead the brood. Each mission brings its own prey.",
                (species.centerx, species.bottom - 30),
            )
            ui.text(words, place, 16, theme.MUTED, anchor="center", width=species.width)
        caption(ui, "Opponent", rest.move_to(height=20))
        levels = rest.move_to(y=rest.y + 24, height=36)
        ui.choice(levels, "Opponent", LEVELS, self.level, partial(setattr, self, "level"), LEVEL_TIPS)
        switch = levels.move_to(y=levels.bottom + 12, height=28)
        ui.toggle(switch, "Ironman", self.ironman, partial(setattr, self, "ironman"))
        ui.text(IRONMAN, (switch.x + 34, switch.bottom + 10), 14, theme.MUTED, width=switch.width - 34)

    def _draw_species(self, ui: Ui, pane: Pane, species: Species, height: int) -> None:
        card = pane.row(height)
        ui.card(card, species.name, partial(setattr, self, "species", species.id), species.id == self.species)
        radius = min(height / 2 - 8, 46)
        ui.portrait(Squad(species.id).figures()[0], (card.x + 10 + radius, card.centery), radius)
        x = card.x + 24 + 2 * radius
        width, lines = card.right - x - 12, (height - 34) // 19
        top = card.centery - (24 + min(ui.paragraph_height(species.about, width, 14), 19 * lines)) / 2
        ui.text(species.name, (x, top + 11), 18, face="bold", width=width)
        ui.paragraph(species.about, (x, top + 24), width, 14, theme.MUTED, lines=lines)

    def draw_foot(self, ui: Ui, rect: Rect) -> None:
        tip = "Put other players' campaigns here."
        show = partial(reveal_folder, self.app, campaigns_folder())
        ui.button(rect.move_to(width=200), "Campaigns folder", show, icon="open-folder", tip=tip)
        refusal = "" if self.chosen and self.chosen.campaign else "Choose a campaign that can be played."
        place = self.main_button_rect(rect)
        ui.button(place, "Begin", self._begin, note="Enter", refusal=refusal, primary=True, default=True)

    def _begin(self) -> None:
        if self.chosen and self.chosen.campaign:
            self.app.announce("Closing on the hulk")
            stored = runs.start(self.chosen.campaign, self.species, self.level, self.ironman, self.seed)
            self.app.change_settings(ai_level=self.level)
            self.app.home(OpeningScene(self.app, stored))
