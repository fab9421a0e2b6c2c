"""Adapts the squad builder and the list of characters to a seat in a lobby."""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial

from pygame import Rect

from ...board.layout import Layout
from ...content.squad_fit import default_squad
from ...content.squads import Squad, mission_data, parse_squad
from ...core.errors import InputError
from ...core.game import Seat
from ...net.lobby import SeatState
from ...raid.setup import Profile
from ..character_card import draw_card
from ..menus.characters import CharacterList
from ..menus.editor.picker import Picker
from ..menus.page import Page, split
from ..menus.squad import SquadScene
from ..text.raid_rules import typical_foes
from ..widgets.ui import Ui
from .visit import Visit


def _offer_hosts_own(
    ui: Ui, foot: Rect, visit: Visit, known: Collection[str], choose: Callable[[str], object]
) -> bool:
    """Draw a button for what only the host's packs have, and return whether there is any."""

    def pick(choice: str) -> None:
        visit.app.pop()
        choose(choice)

    if options := {each.id: (each.name, "") for each in visit.lobby.choices if each.id not in known}:
        picker = partial(Picker, visit.app, "From the host's packs", "", options, pick)
        ui.button(
            foot.move_to(width=210), "Host's packs", lambda: visit.app.push(picker()), icon="cargo-crate"
        )
    return bool(options)


def _squads(visit: Visit, layout: Layout) -> list[Squad]:
    places, named = range(len(layout.deployments)), visit.lobby.squads
    with suppress(InputError):
        if named:
            return [parse_squad(named[place % len(named)]) for place in places]
    return [default_squad(layout) for _ in places]


class SquadPicker(SquadScene):
    def __init__(self, visit: Visit, layout: Layout) -> None:
        super().__init__(visit.app, layout, _squads(visit, layout))
        self.visit, self._before = visit, list(self.squads)

    def draw_foot(self, ui: Ui, rect: Rect) -> None:
        guest = self.visit.guest
        if _offer_hosts_own(
            ui, rect, self.visit, mission_data().species, lambda it: guest.choose_squads([it])
        ):
            rect = split(rect, 210)[1]
        super().draw_foot(ui, rect)

    def back(self) -> None:
        super().back()
        if self.squads != self._before:
            self.visit.choose_squads(self.squads)


class CharacterPicker(Page):
    title = "Choose a character"

    def __init__(self, visit: Visit, layout: Layout, state: SeatState) -> None:
        super().__init__(visit.app)
        self.visit, self.subtitle = visit, layout.title
        self.seat: Seat = state.seat
        self.characters, self.foes = CharacterList(visit.app), typical_foes(layout, [()])
        known = list(self.characters.profiles().values())
        self.chosen = next((each for each in known if each.name == state.force), known[0])

    def enter(self) -> None:
        self.characters.rescan()
        self.chosen = self.characters.profiles().get(self.chosen.id, self.chosen)

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        listing, card = split(rect, max(260, rect.width * 0.26))
        self.characters.draw(ui, listing, self.chosen, self._show)
        draw_card(ui, card, self.chosen, self.foes)

    def draw_foot(self, ui: Ui, rect: Rect) -> None:
        choose = partial(self.visit.guest.choose_character, self.seat)
        _offer_hosts_own(ui, rect, self.visit, self.characters.profiles(), choose)
        ui.button(
            self.main_button_rect(rect), "Choose", self._choose, note="Enter", primary=True, default=True
        )

    def _show(self, profile: Profile) -> None:
        self.chosen = profile

    def _choose(self) -> None:
        self.app.pop()
        self.visit.choose_character(self.seat, self.chosen)
