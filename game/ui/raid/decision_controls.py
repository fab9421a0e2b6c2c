"""The controls for one decision. New ones are made each time that the position changes."""

from dataclasses import dataclass, field

from pygame import Rect

from ...board.geometry import Square
from ...core.game import Command
from ...raid.model import Model
from ...raid.systems.loot import is_vault, unsearched, worth
from ...raid.tasks import INTERRUPTS, Ask
from ...raid.view import RaidView
from ..board.marks import Mark
from ..play import hud
from ..play.flow import GameFlow
from ..play.hud import Button, Callout
from ..text.raid_rules import score
from ..widgets import theme
from ..widgets.ui import Ui
from . import attacks
from .cards import CharacterCard, character_name
from .forecast import above_strip
from .menu import Menu


@dataclass
class PendingChoices:
    """These choices of the player's last from one decision to the next."""

    jump: bool = False
    # A model's last click fell short of its goal, and `advancing` says whether an advance was then ordered.
    goals: dict[int, Square | None] = field(default_factory=dict)
    advancing: bool = False
    # This enemy's menu opens by itself, as after a charge.
    target: int | None = None
    # The GM means to move `picked` next, and is placing guards of the kind `posting`.
    picked: int | None = None
    posting: str = ""
    # These models are to move in one order. It is None while the GM moves one at a time.
    group: tuple[int, ...] | None = None


class DecisionControls:
    """This base class gives no orders, and only says what is under the pointer."""

    me: Model | None = None

    def __init__(self, flow: GameFlow[RaidView], pending: PendingChoices, view: RaidView) -> None:
        self.flow, self.pending, self.view = flow, pending, view
        self.menu: Menu | None = None
        self._callouts: dict[Square, Callout | None] = {}

    def order(self, *commands: Command) -> None:
        self.menu = None
        self.flow.order(commands)

    def click(self, square: Square) -> None: ...

    def right_click(self, square: Square) -> None:
        if model := self.view.at.get(square):
            self.inspect(model)

    def inspect(self, model: Model) -> None:
        self.flow.app.push(CharacterCard(self.flow.app, self.flow.shown, model))

    def cancel(self) -> bool:
        menu, self.menu, self.pending.target = self.menu, None, None
        return menu is not None

    def cycle(self, step: int) -> None:
        """Go on to the next thing worth pointing at, or back to the last."""

    def go_on(self) -> None:
        """Give the rest of an order that had to wait for a die."""

    def buttons(self) -> list[Button]:
        return self.auto_buttons()

    def auto_buttons(self) -> list[Button]:
        """A GM can leave any decision, and the rest of its phase, to the computer."""
        if self.flow.decision.seat not in self.view.setup.gm_seats:
            return []
        tip = "Let the computer play the rest of this phase."
        return [Button("Auto", self._delegate, "robot-golem", "raid_delegate", tip=tip)]

    def _delegate(self) -> None:
        self.menu = self.pending.group = None
        self.flow.delegate(list(Ask), INTERRUPTS)

    def finish(self) -> Button | None:
        return None

    def marks(self) -> list[Mark]:
        return []

    def draw(self, ui: Ui, area: Rect) -> None:
        board, square = self.flow.board, self.flow.pointer.square
        area = above_strip(area)
        own = [board.rect_of(self.me.square)] if self.me else []
        if self.menu:
            beside = board.rect_of(self.menu.square)
            self.menu.draw(ui, area, beside, beside.unionall(own), self.flow.app.keys)
        elif square and not ui.layout_only:
            if square not in self._callouts:
                self._callouts[square] = self.tell(square)
            if told := self._callouts[square]:
                colour = theme.RED if told.chance is not None else theme.MUTED
                others = [*map(board.rect_of, self.worth_seeing()), self.flow.display.covered]
                hud.callout(
                    ui, area, board.rect_of(square), [*((each, 8) for each in own), *others], told, colour
                )

    def worth_seeing(self) -> list[Square]:
        """Return the squares that a callout should not hide."""
        return [*self.view.at]

    def tell(self, square: Square) -> Callout | None:
        view = self.view
        if model := view.at.get(square):
            if self.me and model.id == self.me.id:
                return None
            notes = [(character_name(model), theme.TEXT)] * bool(model.raider) + attacks.loot_notes(
                view, model
            )
            return Callout(model.name, attacks.target_summary(view, self.me, model), notes=notes)
        things = [thing for thing, at in unsearched(view).items() if at == square]
        if not things:
            return None
        dead = view.everyone.get(things[0])
        detail = f"{worth(view, things[0]):g} archeotech"
        if dead and not dead.raider:
            detail = f"Archeotech on {score(dead.profile.loot_on)}"
        if is_vault(view, things[0]):
            needs = (
                f'Sneak, and end the round within {view.rules.loot_range}" at sound {view.rules.vault_sound}.'
            )
            return Callout("Vault", detail, notes=[(needs, theme.AMBER)])
        reach = f'End the round within {view.rules.loot_range}" to search it.'
        return Callout(f"Body: {dead.name}" if dead else "Crate", detail, notes=[(reach, theme.MUTED)])
