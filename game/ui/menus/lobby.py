"""The lobby sets who raids, as which character, and who runs the ship."""

import random
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pygame import Rect

from ...content.armies import armies_folder, load_army, own_armies
from ...content.maps import LoadedMap
from ...content.raid_data import raid_data
from ...content.raids import fixed_character, raid_setup, random_rivals
from ...raid.setup import MOST_GMS, MOST_RAIDERS, Profile, raider_seat
from ...session.session import PERSON, Session
from ...session.settings import GmSeat, PartySeat
from ..app import App
from ..board.board_state import SEAT_HUES
from ..character_card import draw_card
from ..text.phrases import LEVEL_TIPS, LEVELS, counted
from ..text.raid_rules import typical_foes
from ..text.texts import texts
from ..widgets import theme
from ..widgets.ui import Ui
from .characters import CharacterList
from .folders import RESCAN_SECONDS
from .gm_seats import GM_PLAYERS, GM_TIPS, GmSeatsDialog
from .page import Page, split, stack

NAME_LIMIT = 24
PLAYERS = {PERSON: "Person", **{level: f"{label} AI" for level, label in LEVELS.items()}}


@dataclass
class LobbySlot:
    name: str
    profile: Profile
    # This is PERSON, or the computer's level.
    player: str


class LobbyScene(Page):
    title = "Raiders"

    def __init__(self, app: App, loaded: LoadedMap) -> None:
        super().__init__(app)
        self.loaded, self.subtitle = loaded, loaded.layout.title
        self.characters = CharacterList(app)
        self.gms: list[str] = [app.settings.ai_level]
        self.armies: list[Path | None] = [None] * MOST_GMS
        self._recall_gms()
        self._stored_gms = self._gm_seats()
        self.foes = self._typical_foes()
        self._recruits = random_rivals(MOST_RAIDERS, random.randrange(2**32))
        self.raiders = self._remembered_party()
        self._fit_rivals()
        self.editing = 0
        self._since_scan = 0.0

    @property
    def raider(self) -> LobbySlot:
        return self.raiders[self.editing]

    def update(self, dt: float) -> None:
        self._since_scan += dt
        if self._since_scan > RESCAN_SECONDS:
            self._rescan()

    def enter(self) -> None:
        self._remember_gms()
        self.foes = self._typical_foes()
        self._rescan()

    def _rescan(self) -> None:
        self._since_scan = 0
        if self.characters.rescan():
            profiles = self.characters.profiles()
            for raider in self.raiders:
                raider.profile = profiles.get(raider.profile.id, raider.profile)
            self.app.redraw()

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        party, main = split(rect, max(236, rect.width * 0.22))
        with ui.scroll("party", party) as pane:
            height = min((party.height + 5) // min(len(self.raiders) + 1, MOST_RAIDERS) - 5, 64)
            for number in range(len(self.raiders)):
                self._draw_raider(ui, pane.row(height, 5), number)
            if len(self.raiders) < MOST_RAIDERS:
                ui.button(pane.row(40), "Add a raider", self._add, icon="person")
        bar, main = stack(main, 38)
        listing, card = split(main, max(220, rect.width * 0.2))
        name, bar = split(bar, listing.width)
        player, remove = split(bar, bar.width - 122)
        raider = self.raider
        ui.entry(name, "Name", raider.name, partial(setattr, raider, "name"), NAME_LIMIT)
        ui.choice(player, "Played by", PLAYERS, raider.player, partial(setattr, raider, "player"), LEVEL_TIPS)
        alone = "A raid needs at least one raider." if len(self.raiders) == 1 else ""
        ui.button(remove, "Remove", self._remove, icon="cancel", refusal=alone, size=15)
        if fixed := fixed_character(self.loaded.layout, self.editing):
            ui.paragraph("This map chooses the seat's character.", listing.topleft, listing.width, 16)
        else:
            self.characters.draw(ui, listing, raider.profile, partial(setattr, raider, "profile"))
        draw_card(ui, card, fixed or raider.profile, self.foes)

    def draw_foot(self, ui: Ui, rect: Rect) -> None:
        side, button = texts().enemies["raid"], self.main_button_rect(rect)
        box = Rect(button.x - 24 - 420, rect.y + 4, 420, rect.height - 8)
        label = ui.text(side.upper(), (box.x - 12, box.centery), 15, theme.GREEN, "head", "midright")
        ui.choice(box, side, GM_PLAYERS, self.gms[0], self._set_first_gm, GM_TIPS)
        share = partial(self.app.push, GmSeatsDialog(self.app, self.gms, self.armies))
        brought = sum(path is not None for path in self.armies)
        words = f"{counted(len(self.gms), 'GM')}, {brought or 'no'} {'armies' if brought > 1 else 'army'}"
        words = words if brought or len(self.gms) > 1 else "GMs, armies"
        ui.button((label.x - 142, box.y, 130, box.height), words, share, size=15)
        ui.button(
            button, "Board", self._board, note="Enter", refusal=self._refusal(), primary=True, default=True
        )

    def _draw_raider(self, ui: Ui, row: Rect, number: int) -> None:
        raider, radius = self.raiders[number], row.height / 2 - 6
        ui.card(
            row, f"Raider {number + 1}", partial(setattr, self, "editing", number), number == self.editing
        )
        centre, x = (row.x + 9 + radius, row.centery), row.x + 18 + 2 * radius
        profile = fixed_character(self.loaded.layout, number) or raider.profile
        ui.portrait(profile.figure, centre, radius)
        ui.disc(centre, radius + 1, SEAT_HUES[number], 2)
        colour = theme.AMBER if raider.player == PERSON else theme.MUTED
        tag = ui.text(
            PLAYERS[raider.player], (row.right - 10, row.centery - 9), 12, colour, "bold", "midright"
        )
        ui.text(raider.name, (x, row.centery - 9), 16, face="bold", width=tag.x - x - 4)
        ui.text(profile.name, (x, row.centery + 10), 14, theme.MUTED, width=row.right - x - 8)

    def _remembered_party(self) -> list[LobbySlot]:
        settings, profiles = self.app.settings, self.characters.profiles()
        fallback, party = next(iter(raid_data().raiders.values())), []
        for seat in settings.party or [PartySeat(settings.player_name or "Player 1", settings.character)]:
            if seat.character and seat.character not in profiles:
                self.app.toast(f"{seat.name}'s last character is missing. Choose another.", theme.AMBER)
            player = seat.level if seat.level in PLAYERS else PERSON
            party.append(LobbySlot(seat.name[:NAME_LIMIT], profiles.get(seat.character, fallback), player))
        return party

    def _recall_gms(self) -> None:
        if not (seats := self.app.settings.gms[:MOST_GMS]):
            return
        self.gms = [seat.level if seat.level in LEVELS else PERSON for seat in seats]
        sound = {own.path.name for own in own_armies() if own.army}
        for gm, seat in enumerate(seats):
            if seat.army in sound:
                self.armies[gm] = armies_folder() / seat.army
            elif seat.army:
                self.app.toast(f"GM {gm + 1}'s last army is missing or faulty. Choose another.", theme.AMBER)

    def _gm_seats(self) -> tuple[GmSeat, ...]:
        return tuple(
            GmSeat("" if player == PERSON else player, path.name if path else "")
            for player, path in zip(self.gms, self.armies, strict=False)
        )

    def _remember_gms(self) -> None:
        """Seats that were never changed are not stored, so that they follow the usual AI level."""
        if (seats := self._gm_seats()) != self._stored_gms:
            self._stored_gms = seats
            self.app.change_settings(gms=seats)

    def _set_first_gm(self, player: str) -> None:
        self.gms[0] = player
        self._remember_gms()

    def _typical_foes(self) -> tuple[Profile, ...]:
        models = {own.path: own.army.models for own in own_armies() if own.army}
        armies = [models.get(path, ()) if path else () for path in self.armies[: len(self.gms)]]
        return typical_foes(self.loaded.layout, armies)

    def _fit_rivals(self) -> None:
        """On a ship of another size, computer rivals come or go. A table of people alone stays as it is."""
        settings, size = self.app.settings, self.loaded.layout.raiders
        rivals = [raider for raider in self.raiders if raider.player != PERSON]
        if settings.party and (not rivals or size == settings.party_ship_size):
            return
        while rivals and len(self.raiders) > size:
            self.raiders.remove(rivals.pop())
        while len(self.raiders) < size:
            self._add()

    def _remember_party(self) -> None:
        party = tuple(
            PartySeat(
                raider.name.strip(), raider.profile.id, "" if raider.player == PERSON else raider.player
            )
            for raider in self.raiders
        )
        self.app.change_settings(party=party, party_ship_size=self.loaded.layout.raiders)

    def _add(self) -> None:
        names, taken = {r.name for r in self.raiders}, {r.profile.id for r in self.raiders}
        name, profile = min(self._recruits, key=lambda recruit: (recruit[0] in names, recruit[1].id in taken))
        self.raiders.append(LobbySlot(name, profile, self.app.settings.ai_level))
        self.editing = len(self.raiders) - 1

    def _remove(self) -> None:
        del self.raiders[self.editing]
        self.editing = min(self.editing, len(self.raiders) - 1)

    def _refusal(self) -> str:
        nameless = [number for number, raider in enumerate(self.raiders, 1) if not raider.name.strip()]
        return f"Raider {nameless[0]} needs a name." if nameless else ""

    def _board(self) -> None:
        party = [(raider.name.strip(), raider.profile) for raider in self.raiders]
        armies = [load_army(path).models if path else () for path in self.armies[: len(self.gms)]]
        setup = raid_setup(self.loaded.layout, party, PERSON in self.gms, len(self.gms), armies)
        seats = {raider_seat(slot): raider.player for slot, raider in enumerate(self.raiders)}
        self._remember_party()
        self._remember_gms()
        if me := next((raider for raider in self.raiders if raider.player == PERSON), None):
            self.app.change_settings(player_name=me.name.strip(), character=me.profile.id)
        self.app.navigator.play(
            Session.start(setup, seats | dict(zip(setup.gm_seats, self.gms, strict=True)), source=self.loaded)
        )
