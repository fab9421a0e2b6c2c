"""Shows the rules of both modes, with every figure and table taken from the game's data."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache, partial

import msgspec
from msgspec import Struct
from pygame import Rect

from ...board.layout import Mode
from ...content.folders import ASSETS
from ...content.packs.active import content
from ...content.packs.merge import Content
from ..app import App
from ..text import mission_rules, raid_rules
from ..widgets.tables import Table, draw_heading, draw_prose, draw_table
from ..widgets.ui import Ui
from .page import Page, split, stack


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    heading: str
    text: str = ""
    table: str = ""


class Chapter(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    sections: tuple[Section, ...]


_SOURCES: dict[Mode, tuple[Callable[[], object], Mapping[str, Callable[[], Table]]]] = {
    Mode.MISSION: (mission_rules.rules, mission_rules.TABLES),
    Mode.RAID: (raid_rules.rules, raid_rules.TABLES),
}


@cache
def chapters(mode: Mode) -> list[Chapter]:
    source = (ASSETS / "data" / "reference.toml").read_bytes()
    return msgspec.toml.decode(source, type=dict[Mode, list[Chapter]])[mode]


@lru_cache(64)
def _filled(mode: Mode, section: Section, _packs: Content) -> tuple[str, Table | None]:
    rules, tables = _SOURCES[mode]
    return section.text.format(rules=rules()), tables[section.table]() if section.table else None


class ReferenceScene(Page):
    title = "Rules"
    subtitle = "An asterisk marks this game's own design"

    def __init__(self, app: App, mode: Mode = Mode.MISSION) -> None:
        super().__init__(app)
        self.mode = mode
        self.open = dict.fromkeys(Mode, 0)

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        side, main = split(rect, 210)
        tabs, side = stack(side, 36)
        modes = {Mode.MISSION: "Missions", Mode.RAID: "Raid"}
        ui.choice(tabs, "Rules", modes, self.mode, partial(setattr, self, "mode"))
        with ui.scroll("chapters", side) as pane:
            for number, chapter in enumerate(chapters(self.mode)):
                turn_to = partial(self.open.update, {self.mode: number})
                ui.button(pane.row(36, 4), chapter.title, turn_to, selected=number == self.open[self.mode])
        ui.panel(main)
        chapter = chapters(self.mode)[self.open[self.mode]]
        with ui.scroll(f"{self.mode} {chapter.title}", main.inflate(-48, -28)) as pane:
            for section in chapter.sections:
                text, table = _filled(self.mode, section, content())
                draw_heading(ui, pane, section.heading)
                draw_prose(ui, pane, text)
                if table:
                    draw_table(ui, pane, table)
                pane.row(2)
