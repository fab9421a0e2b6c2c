"""How a raider would stand after an action: who would hear, what is in reach, and the way out."""

from pygame import Rect

from ...raid.commands import Declare, Gait
from ...raid.model import Model
from ...raid.systems.loot import unsearched
from ...raid.systems.sound import level_after
from ...raid.view import Alarm, RaidView
from ..board import marks
from ..board.marks import Mark
from ..kit import theme
from ..kit.theme import Colour
from ..kit.widgets import Ui
from .ways import ways_out
from .words import counted, inches

HEIGHT = 32


def sneaking(view: RaidView, me: Model, alarm: Alarm) -> Alarm | None:
    """The same spot after a sneak, where the raider still may sneak and would be the quieter for it."""
    level = level_after(view, me, view.rules.noise.sneaking)
    if level < me.sound == alarm.level and view.allows(Declare(me.id, Gait.SNEAK)):
        return view.alarm(alarm.square, level)
    return None


def outlook_marks(view: RaidView, me: Model, alarm: Alarm) -> list[Mark]:
    shown: list[Mark] = [marks.Ring(alarm.square, view.earshot(alarm.level), theme.AMBER)]
    if quiet := sneaking(view, me, alarm):
        shown.append(marks.Ring(alarm.square, view.earshot(quiet.level), theme.CYAN, dashed=True))
    shown += [marks.Label(view.models[model].square, "WAKES", theme.RED, below=True) for model in alarm.woken]
    things = unsearched(view)
    shown += [
        marks.Icon(things[thing], "cut-diamond", theme.AMBER) for thing in view.loot_in_reach(alarm.square)
    ]
    return shown


def _facts(view: RaidView, me: Model, alarm: Alarm) -> list[tuple[str, str, Colour]]:
    heard = counted(len(alarm.hearers), "hears", "hear") if alarm.hearers else "Unheard"
    if alarm.woken:
        heard += f" ({len(alarm.woken)} newly)"
    if alarm.hearers and (quiet := sneaking(view, me, alarm)):
        heard += f", {len(quiet.hearers) or 'none'} if you sneak"
    facts = [("sound-waves", heard, theme.RED if alarm.hearers else theme.GREEN)]
    if things := view.loot_in_reach(alarm.square):
        facts.append(("cut-diamond", f"{len(things)} to search", theme.AMBER))
    if view.board.section_of[alarm.square] in view.contaminated:
        facts.append(("biohazard", f"Rot: {view.rules.rot_wounds} wounds", theme.RED))
    way = ways_out(view).costs.get(alarm.square)
    if alarm.square in view.extraction_squares:
        facts.append(("exit-door", "Can extract", theme.GREEN))
    else:
        colour = theme.RED if view.last_round else theme.MUTED
        facts.append(("exit-door", "No way out" if way is None else f"Way out {inches(way)}", colour))
    return facts


def draw_outlook(ui: Ui, area: Rect, view: RaidView, me: Model, alarm: Alarm) -> None:
    """A strip along the bottom of `area`."""
    facts, earshot = _facts(view, me, alarm), inches(view.earshot(alarm.level))
    widths = [ui.measure(words) + 38 for _, words, _ in facts]
    box = Rect(area.x, area.bottom - HEIGHT, sum(widths) + 82, HEIGHT)
    ui.plate(box, theme.EDGE, theme.BACK, 6)
    ui.die(alarm.level, (box.x + 21, box.centery), 20, theme.RED if alarm.level > me.sound else theme.AMBER)
    ui.text(earshot, (box.x + 38, box.centery), 15, theme.AMBER, "head")
    x = box.x + 80.0
    for (icon, words, colour), width in zip(facts, widths, strict=True):
        ui.icon(icon, (x + 9, box.centery), 17, colour)
        ui.text(words, (x + 23, box.centery), 15, colour)
        x += width
