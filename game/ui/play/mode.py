"""What the play screen needs from each mode, and from whoever hosts the game."""

from collections.abc import Collection, Hashable, Sequence
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Protocol

from pygame import Rect

from ...board.geometry import Facing, Square
from ...core.game import Command, Event, Game, Seat, ViewT_contra
from ...session.messages import AnySeenCommand
from ..board.board_state import BoardState
from ..board.marks import Mark
from ..widgets.ui import Ui
from .cards import Card
from .hud import Button, Headline, HudLayout
from .presenter import ResultSummary


class HandoverPrompt(NamedTuple):
    """The words that call the next person to the controls, and any answers besides taking them."""

    title: str = "Your move"
    text: str = "Take the controls."
    label: str = "Ready"
    others: Sequence[Button] = ()


class ModeControls(Protocol[ViewT_contra]):
    """What a person's clicks and keys mean in one mode."""

    # This is the mode's group in the table of actions.
    keys: ClassVar[str]
    # These kinds of decision make up a turn, and those place one piece after another.
    turns: ClassVar[Collection[str]]
    placings: ClassVar[Collection[str]]

    def update(self) -> None: ...

    def order(self, commands: Sequence[Command]) -> None:
        """Give the order, after any warning that it deserves."""

    def click(self, square: Square, facing: Facing | None) -> None:
        """Give the order that the square stands for. With a `facing`, the click was a drag."""

    def right_click(self, square: Square) -> None: ...

    def cancel(self) -> bool:
        """Give up whatever is half chosen, and return whether there was anything."""

    def act(self, action: str) -> bool:
        """Take an action's key before the buttons are offered it, and return whether it was used."""

    def home(self) -> Square | None:
        """Return where the player's attention is."""

    def subject(self) -> int | None:
        """Return the model that the question is about, which may change while a turn goes on."""

    def automatic(self) -> Command | None:
        """Return the only possible answer, unless the screen has already put the question."""

    def has_initiative(self) -> bool:
        """Return whether play will come straight back to the person, so that early input is worth keeping."""

    def on_state_changed(self) -> None:
        """The position, or what may be seen of it, has changed."""

    def on_move(self, move: AnySeenCommand) -> None:
        """A command has just been applied."""

    def on_undo(self, command: Command) -> None:
        """The order that ended with that command has been undone or redone."""

    def board_state(self, view: ViewT_contra) -> BoardState: ...

    def animate(
        self, events: Sequence[Event], before: ViewT_contra, after: ViewT_contra, speed: float
    ) -> None: ...

    def look_at_focus(self) -> None: ...

    def determinize(self) -> Game[Any, Any]:
        """Return the game for a hint to plan on. It holds only what everyone at the screen may know."""

    def describe(self, commands: Sequence[Command]) -> tuple[str, Sequence[Mark]]:
        """Return a hint in words and as marks on the board."""

    def joins(self, line: Sequence[Command], command: Command) -> bool:
        """Return whether the command belongs in one hint with those before it."""

    def drags(self, square: Square) -> bool:
        """Return whether a drag from that square gives a facing, instead of panning."""
        return False

    def toggles(self) -> Hashable:
        """Return the state that gives a second press another meaning, as an opened door does."""
        return None

    def owner(self) -> Seat | None:
        """Return whose turn at the machine it is, in a mode that has secrets."""
        return None

    @property
    def recap_due(self) -> bool:
        """This is true if the question on show leaves room for a recap."""
        return True


class ModeHud(Protocol):
    """What one mode draws round and over the board while it is played."""

    def cards(self) -> list[Card]: ...

    def buttons(self) -> list[Button]: ...

    def upper_buttons(self) -> list[Button]:
        """Return the buttons for a second row above the action bar."""
        return []

    def finish(self) -> Button | None: ...

    def tools(self) -> list[Button]: ...

    def marks(self) -> list[Mark]: ...

    def handover(self) -> HandoverPrompt: ...

    def gauges(self, ui: Ui, right: float) -> float:
        """Draw at the right end of the top bar, and return where that drawing begins."""

    def draw_over(self, ui: Ui, frame: HudLayout) -> None:
        """Draw prompts and callouts."""

    def headline(self, usual: Headline) -> Headline:
        return usual

    def in_play(self) -> list[Rect]:
        """Return the parts of the board that a notice should leave showing."""
        return []


class Hosting(Protocol):
    """What is done with the game as a whole. These are no requests, as no client may use a host's disk."""

    can_save: bool

    def update(self, dt: float) -> None: ...

    def save(self, name: str = "") -> None: ...

    def autosave(self) -> None:
        """Raise an `InputError` if moves would be lost by leaving."""

    def leave(self) -> None:
        """Go back to the title, after asking if that would lose something."""

    def rescue(self) -> Path | None: ...

    def menu_buttons(self) -> list[Button]:
        """Return what the pause menu offers to do with the game, such as saving it."""

    def result_buttons(self, summary: ResultSummary) -> list[Button]:
        """Return the ways on from the result screen. The last is the one that Enter takes."""

    def close(self) -> None: ...
