"""Shows the host's invitation: its line, the address in it, and who can reach that address."""

from functools import partial
from ipaddress import ip_address

import pygame
from pygame import Rect

from ...net.addresses import LOOPBACK
from ...net.online import HostedTable
from ..app import App
from ..play.hud import Button
from ..widgets import theme
from ..widgets.dialogs import Prompt
from ..widgets.ui import Ui
from .action_list import ActionList

HEIGHT = 94
LONGEST_ADDRESS = 100


def reach(address: str, port: int) -> str:
    """Say who can use an invitation to that address."""
    try:
        parsed = ip_address(address)
    except ValueError:
        parsed = None
    if parsed and parsed.is_loopback:
        return "Only another window on this machine can use it."
    if parsed and not parsed.is_global:
        return (
            f"It works on this network or VPN. For the internet, forward port {port} and change the address."
        )
    return f"It works from the internet, if your router and firewall pass TCP port {port} to this machine."


class InvitationPanel:
    def __init__(self, app: App, table: HostedTable) -> None:
        self.app, self.table = app, table

    def draw(self, ui: Ui, rect: Rect) -> None:
        table = self.table
        ui.panel(rect, theme.mix(theme.EDGE, theme.AMBER, 0.5))
        ui.text("INVITATION", (rect.x + 16, rect.y + 28), 14, theme.AMBER, "head")
        line = Rect(rect.x + 116, rect.y + 10, rect.width - 236, 36)
        ui.plate(line, theme.EDGE, theme.BACK, 5)
        ui.text(str(table.invitation), (line.x + 10, line.centery), 15, width=line.width - 20)
        ui.button((line.right + 8, line.y, 100, 36), "Copy", self._copy, primary=True)
        words = reach(table.address, table.listener.port)
        ui.text(words, (line.x, rect.y + 68), 14, theme.MUTED, width=line.width)
        refusal = "This game is hosted for this machine only." * (table.listener.bind == LOOPBACK)
        ui.button((line.right + 8, rect.y + 52, 100, 32), "Address", self._list, refusal=refusal, size=14)

    def _copy(self) -> None:
        pygame.scrap.put_text(str(self.table.invitation))
        self.app.toast("Copied. Anybody who has this line can join, so send it only to friends.", theme.GREEN)

    def _list(self) -> None:
        table = self.table
        actions = [
            Button(address, partial(self._use, address), selected=address == table.address)
            for address in table.listener.addresses()
        ]
        other = Button("Another address", self._ask, note="Your router's public address, or a name")
        self.app.push(ActionList(self.app, "The address in the invitation", [*actions, other]))

    def _ask(self) -> None:
        self.app.push(Prompt(self.app, "Address", self.table.address, self._use, LONGEST_ADDRESS))

    def _use(self, address: str) -> None:
        self.table.address = self.table.listener.invitation(address).host
