"""Previews a raider's search from a square: what it would cover, or why it would not."""

from ...board.geometry import Square
from ...raid.commands import Declare, Gait
from ...raid.model import Model
from ...raid.systems.loot import SearchBar, is_vault, move_this_round
from ...raid.systems.sound import level_after
from ...raid.view import RaidView
from ..text.phrases import counted

_BARS = {
    SearchBar.ENGAGED: "No search while engaged",
    SearchBar.FELL_BACK: "No search after falling back",
    SearchBar.ADVANCED: "No search after an advance",
    SearchBar.JUMPED: "No search after a jump",
}


class SearchPreview:
    def __init__(
        self, view: RaidView, me: Model, square: Square, sound: int, gait: Gait | None = None
    ) -> None:
        """`gait` is a move that is yet to be declared. Without it, the raider's move so far counts."""
        self._view, move = view, move_this_round(view, me)
        gait = gait or move.gait
        self._bar = view.search_bar(me.id, square, gait, move.jump)
        clear = [] if self._bar else view.lootable(me.id, square, vaults=True)
        self._shut = [] if view.opens_vaults(gait, sound) else [one for one in clear if is_vault(view, one)]
        self.covered = [thing for thing in clear if thing not in self._shut]
        self.missed = [thing for thing in view.loot_in_reach(square) if thing not in self.covered]
        quiet = view.opens_vaults(Gait.SNEAK, level_after(view, sound, view.rules.noise.sneaking))
        # A sneak is no answer once an attack has made the raider louder.
        sneaks = quiet and sound == me.sound and view.allows(Declare(me.id, Gait.SNEAK))
        # These vaults would open if the move became a sneak.
        self.sneak_opens = self._shut if sneaks else []

    @property
    def sneak_gain(self) -> str:
        """This names the vaults that a sneak would open and what they hold, and is empty if none would."""
        held = sum(self._view.crates[vault].vault for vault in self.sneak_opens)
        return f"{counted(len(self.sneak_opens), 'vault')} ({held} archeotech)" if held else ""

    @property
    def why_missed(self) -> str:
        """This is the reason why loot in reach would not be searched, and empty if all would be."""
        if not self.missed:
            return ""
        if self._bar:
            return _BARS[self._bar]
        if self.sneak_gain:
            return f"Sneak: {self.sneak_gain}"
        if self._shut:
            return f"Vaults need a sneak to sound {self._view.rules.vault_sound}"
        return "An enemy bars the way to loot"
