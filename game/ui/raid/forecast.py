"""Previews a raider's position after an action: who hears it, the loot in reach and the way out."""

from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile

from pygame import Rect

from ...raid.commands import Declare, Gait
from ...raid.model import Model
from ...raid.position import within
from ...raid.systems.loot import unsearched
from ...raid.systems.sound import level_after
from ...raid.view import Alarm, RaidView
from ..board.marks import Mark
from ..text.phrases import counted
from ..widgets import theme
from ..widgets.theme import Colour
from ..widgets.ui import Ui
from .formatting import inches
from .map_marks import Pin, Range
from .move_paths import safe_squares
from .search_preview import SearchPreview

HEIGHT = 32
# A fact is an icon, some words and their colour.
Fact = tuple[str, str, Colour]


class Forecast:
    def __init__(self, view: RaidView, me: Model, alarm: Alarm, gait: Gait | None = None) -> None:
        """`view` has the doors as they would be, and `me` is the raider as it is now."""
        self.view, self.me, self.alarm = view, me, alarm
        self.search = SearchPreview(view, me, alarm.square, alarm.level, gait)
        self.loot = self.search.covered
        level = level_after(view, me.sound, view.rules.noise.sneaking)
        quieter = level < me.sound == alarm.level and view.allows(Declare(me.id, Gait.SNEAK))
        self.sneaking = view.alarm(alarm.square, level) if quieter else None

    def marks(self) -> list[Mark]:
        view, alarm, things = self.view, self.alarm, unsearched(self.view)
        earshot = view.earshot(alarm.level)
        shown: list[Mark] = [
            Range(alarm.square, earshot, theme.AMBER, False, f"Heard {inches(earshot)}", view.at)
        ]
        if self.sneaking:
            shown.append(
                Range(alarm.square, view.earshot(self.sneaking.level), theme.CYAN, True, "Sneaking", view.at)
            )
        shown += [Pin(view.models[model].square, "sound-waves", theme.RED) for model in alarm.woken]
        shown += [
            Pin(things[thing], "padlock", theme.AMBER if thing in self.search.sneak_opens else theme.RED)
            for thing in self.search.missed
        ]
        return shown + [Pin(things[thing], "cut-diamond", theme.AMBER) for thing in self.loot]

    def _earlier_rival(self) -> Model | None:
        """Return a rival with a higher card who can reach some of the same loot."""
        view = self.view
        earlier = takewhile(lambda model: model != self.me.id, (model for model, _ in view.cards))
        rivals = (view.models[model] for model in earlier if model in view.models)
        return next((each for each in rivals if set(view.searchable(each.id)) & set(self.loot)), None)

    @cached_property
    def facts(self) -> list[Fact]:
        view, alarm = self.view, self.alarm
        earshot, others = view.earshot(alarm.level), (each for each in view.raiders if each.id != self.me.id)
        rivals = sum(within(alarm.square, rival.square, earshot) for rival in others)
        heard = (
            f"Heard by {len(alarm.hearers)}"
            if alarm.hearers
            else "Nurgle hears nothing"
            if rivals
            else "Unheard"
        )
        if alarm.woken:
            heard += f", wakes {len(alarm.woken)}"
        if self.sneaking and len(self.sneaking.hearers) < len(alarm.hearers):
            heard += f" ({len(self.sneaking.hearers) or 'none'} if you sneak)"
        facts = [("sound-waves", heard, theme.RED if alarm.hearers else theme.GREEN)]
        if rivals:
            facts.append(("person", f"{counted(rivals, 'rival')} in earshot", theme.RED))
        if self.loot:
            first = self._earlier_rival()
            words = f"{len(self.loot)} to search" + (f", after {first.name}" if first else "")
            facts.append(("cut-diamond", words, theme.RED if first else theme.AMBER))
        if why := self.search.why_missed:
            facts.append(("padlock", why, theme.AMBER if self.search.sneak_gain else theme.RED))
        elif not self.loot:
            facts.append(("cut-diamond", "No loot near", theme.MUTED))
        if view.board.section_of[alarm.square] in view.contaminated:
            facts.append(("biohazard", f"Rot: {view.rules.rot_wounds} wounds", theme.RED))
        if alarm.square in view.extraction_squares:
            return [*facts, ("exit-door", "Can extract", theme.GREEN)]
        route = view.route(alarm.square, safe_squares(view))
        words = f"Way out {inches(route[0])}" if route else "No way out"
        return [*facts, ("exit-door", words, theme.RED if view.last_round else theme.MUTED)]

    def draw(self, ui: Ui, area: Rect) -> None:
        level, box = self.alarm.level, strip(ui, area, self.facts, lead=80)
        ui.die(level, (box.x + 21, box.centery), 20, theme.RED if level > self.me.sound else theme.AMBER)
        ui.text(inches(self.view.earshot(level)), (box.x + 38, box.centery), 15, theme.AMBER, "head")


def above_strip(area: Rect) -> Rect:
    return area.move_to(height=area.height - HEIGHT - 6)


def strip(ui: Ui, area: Rect, facts: Sequence[Fact], lead: int = 12) -> Rect:
    """Draw the facts along the bottom of `area`, leaving `lead` units free at the left."""
    wanted = [ui.measure(words) + 38 for _, words, _ in facts]
    widths = [width * min(1, (area.width - lead) / sum(wanted)) for width in wanted]
    box = Rect(area.x, area.bottom - HEIGHT, sum(widths) + lead, HEIGHT)
    ui.plate(box, theme.EDGE, theme.BACK, 6)
    x = float(box.x + lead)
    for (icon, words, colour), width in zip(facts, widths, strict=True):
        ui.icon(icon, (x + 9, box.centery), 17, colour)
        ui.text(words, (x + 23, box.centery), 15, colour, width=width - 24)
        x += width
    return box
