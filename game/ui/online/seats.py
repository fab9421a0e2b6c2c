"""Lists the seats and spectators, with what this player may do to each."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from pygame import Rect

from ...board.layout import Mode
from ...content.armies import load_army
from ...content.raids import fixed_character
from ...content.squads import fixed_squad
from ...core.game import Seat
from ...mission.setup import SQUAD
from ...net.forces import Forces
from ...net.lobby import SEATS, Member, SeatState, Stage, seat_label
from ...net.table import Table
from ...net.text import LONGEST_NAME
from ...raid.setup import is_gm
from ..board.board_state import SEAT_HUES
from ..menus.armies import ArmiesScene
from ..play.hud import Button
from ..text.phrases import LEVEL_TIPS, LEVELS, level_name
from ..widgets import theme
from ..widgets.dialogs import Dialog, Prompt
from ..widgets.tables import caption
from ..widgets.theme import Colour
from ..widgets.ui import Ui
from .action_list import ActionList
from .force_pickers import CharacterPicker, SquadPicker
from .visit import Visit

TALLEST = 68


def seat_colour(seat: Seat | None) -> Colour:
    if seat is None:
        return theme.TEXT
    return theme.GREEN if is_gm(seat) else SEAT_HUES[max(SEATS.index(seat) - 1, 0)]


class SeatList:
    def __init__(self, visit: Visit) -> None:
        self.visit, self.app, self.guest = visit, visit.app, visit.guest
        self._armies: dict[Seat, Path | None] = {}

    def wanted_height(self) -> int:
        lobby = self.visit.lobby
        return (TALLEST + 5) * len(lobby.seats) + 47 * len(lobby.spectators) + 24 * bool(lobby.spectators) - 5

    def draw(self, ui: Ui, rect: Rect) -> None:
        lobby, spare = self.visit.lobby, rect.height - self.wanted_height()
        height = min(max(TALLEST + spare // max(len(lobby.seats), 1), 52), TALLEST)
        with ui.scroll("seats", rect) as pane:
            for state in lobby.seats:
                self._draw_seat(ui, pane.row(height, 5), state)
            if lobby.spectators:
                caption(ui, "Watching", pane.row(22, 2))
            for member in lobby.spectators:
                self._draw_spectator(ui, pane.row(42, 5), member)

    def _draw_seat(self, ui: Ui, row: Rect, state: SeatState) -> None:
        lobby, mine = self.visit.lobby, state.seat in self.guest.seats
        ui.panel(row, theme.CYAN if mine else theme.EDGE)
        radius = row.height / 2 - 7
        centre, x = (row.x + 10 + radius, row.centery), row.x + 20 + 2 * radius
        if state.figure:
            ui.portrait(state.figure, centre, radius)
        else:
            icon = (
                "crosshair"
                if state.seat == SQUAD
                else "biohazard"
                if lobby.mode is Mode.RAID
                else "alien-skull"
            )
            ui.icon(icon, centre, radius * 1.3, seat_colour(state.seat))
        ui.disc(centre, radius + 1, seat_colour(state.seat), 2)
        room = _draw_buttons(ui, row, self._buttons(state)) - x
        name, note, colour = self._words(state)
        note_width = ui.measure(note, 13, "bold") + 12 if note else 0
        ink = theme.TEXT if state.holder else theme.MUTED
        drawn = ui.text(name, (x, row.centery - 10), 17, ink, "bold", width=max(room - note_width, 60))
        ui.text(
            note, (drawn.right + 8, row.centery - 9), 13, colour, "bold", width=x + room - drawn.right - 8
        )
        detail = " · ".join(filter(None, (seat_label(lobby.mode, state.seat), state.force)))
        ui.text(detail, (x, row.centery + 11), 14, theme.MUTED, width=room)

    def _words(self, state: SeatState) -> tuple[str, str, Colour]:
        lobby, computer = self.visit.lobby, f"{level_name(state.level)} AI"
        member = lobby.member(state.holder)
        if state.lent:
            return state.name or "Open", f"Lent to {computer}", theme.AMBER
        if member is None and state.open:
            return (
                "Open",
                f"or {computer}" * (lobby.stage is Stage.LOBBY and not lobby.begins_itself),
                theme.FAINT,
            )
        if member is None:
            return state.name or "Computer", computer, theme.MUTED
        if member.away:
            return state.name, "Away", theme.RED
        if member.host:
            return state.name, "Host", theme.AMBER
        if lobby.stage is not Stage.LOBBY:
            return state.name, "", theme.MUTED
        return (state.name, "Ready", theme.GREEN) if member.ready else (state.name, "Not ready", theme.MUTED)

    def _draw_spectator(self, ui: Ui, row: Rect, member: Member) -> None:
        ui.panel(row, theme.CYAN if member.id == self.guest.member else theme.EDGE)
        ui.icon("all-seeing-eye", (row.x + 26, row.centery), 24, theme.MUTED)
        table = None if member.host else self.visit.table
        buttons = [Button("Remove", partial(self._ask_to_remove, table, member))] if table else []
        room = _draw_buttons(ui, row, buttons) - row.x - 50
        ui.text(member.name + " (host)" * member.host, (row.x + 50, row.centery), 16, width=room)

    def _buttons(self, state: SeatState) -> list[Button]:
        guest, stage, buttons = self.guest, self.visit.lobby.stage, []
        if state.seat in guest.seats and stage is Stage.LOBBY:
            buttons = [
                *self._force_button(state),
                Button("Leave seat", partial(guest.leave_seat, state.seat)),
            ]
        elif state.open and (stage is Stage.LOBBY or (stage is Stage.PLAYING and not guest.seats)):
            buttons = [Button("Take seat", partial(self._take, state.seat))]
        if (table := self.visit.table) and (actions := self._host_actions(table, state)):
            title = state.name or seat_label(self.visit.lobby.mode, state.seat)
            buttons.append(Button("Manage", lambda: self.app.push(ActionList(self.app, title, actions))))
        return buttons

    def _force_button(self, state: SeatState) -> list[Button]:
        visit, layout, push = self.visit, self.guest.layout, self.app.push
        if layout is None or layout.mode is not visit.lobby.mode:
            return []
        if is_gm(state.seat):
            forces = visit.forces if layout.mode is Mode.RAID else None
            return [Button("Army", partial(self._pick_army, forces, state.seat))] if forces else []
        if layout.mode is Mode.MISSION:
            return [] if fixed_squad(layout) else [Button("Squad", lambda: push(SquadPicker(visit, layout)))]
        if fixed_character(layout, SEATS.index(state.seat) - 1):
            return []
        return [Button("Character", lambda: push(CharacterPicker(visit, layout, state)))]

    def _host_actions(self, table: Table, state: SeatState) -> list[Button]:
        lobby, seat, actions = self.visit.lobby, state.seat, []
        member = lobby.member(state.holder)
        if lobby.stage is Stage.OVER or (member and member.host):
            return []
        if state.lent:
            actions.append(Button("Wait for the player", partial(table.wait_for, seat), "hourglass"))
        elif state.away and table.host:
            note = "The player takes over on coming back."
            actions.append(
                Button("Lend to the computer", partial(table.lend, seat), "robot-golem", note=note)
            )
        if member:
            note = "The player stays to watch, and anybody may take the seat."
            actions.append(Button("Free the seat", partial(table.free, seat), "exit-door", note=note))
            remove = partial(self._ask_to_remove, table, member)
            actions.append(Button("Remove the player", remove, "cancel"))
        elif forces := table.forces:
            actions += self._force_button(state)
            if not state.open:
                actions.append(Button("Open to players", partial(forces.set_computer, seat, None), "person"))
            for level, label in LEVELS.items():
                keep = partial(forces.set_computer, seat, level)
                actions.append(Button(f"Keep for {label} AI", keep, "robot-golem", tip=LEVEL_TIPS[level]))
        return actions

    def _take(self, seat: Seat) -> None:
        if self.guest.seats:
            take = partial(self.guest.take_seat, seat)
            self.app.push(Prompt(self.app, "Who shares this machine?", "Player 2", take, LONGEST_NAME))
        else:
            self.guest.take_seat(seat)

    def _pick_army(self, forces: Forces, seat: Seat) -> None:
        def pick(path: Path | None) -> None:
            forces.armies[seat] = load_army(path).models if path else ()
            self._armies[seat] = path

        self.app.push(ArmiesScene(self.app, self._armies.get(seat), pick))

    def _ask_to_remove(self, table: Table, member: Member) -> None:
        answers = {"Remove": partial(table.remove, member.id), "Cancel": None}
        self.app.push(Dialog(self.app, "Remove?", f"{member.name} is sent away from this game.", answers))


def _draw_buttons(ui: Ui, row: Rect, buttons: Sequence[Button]) -> int:
    """Draw them at the row's right end, and return where the rest of the row ends."""
    right = row.right - 8
    for button in reversed(buttons):
        width = round(ui.measure(button.label, 14, "bold")) + 26
        ui.button((right - width, row.centery - 16, width, 32), button.label, button.on_click, size=14)
        right -= width + 5
    return right - 4
