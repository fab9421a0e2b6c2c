"""The command line opens the window in these ways. Each returns when the window closes."""

from collections.abc import Callable
from contextlib import closing
from typing import TYPE_CHECKING

import pygame

from ..core.errors import InputError
from ..session.saves import clear_stale_files
from ..session.settings import settings_path
from . import main_loop
from .app import App, Balance
from .leaving import quitting_on_signals
from .navigation import SceneNavigator
from .navigator import CampaignOffer
from .widgets.dialogs import Dialog

if TYPE_CHECKING:
    from ..net.invitation import Invitation
    from ..net.lobby import Side
    from ..session.replay import Replay
    from ..session.runs import StoredRun
    from ..session.session import Session

# More would not fit in a dialog.
MOST_FAULTS = 6


def open_menu(balance: Balance) -> None:
    _run(balance, lambda app: None)


def open_session(session: "Session", balance: Balance) -> None:
    _run(balance, lambda app: app.navigator.play(session))


def open_campaign(offer: CampaignOffer, balance: Balance) -> None:
    _run(balance, lambda app: app.navigator.offer_campaign(offer))


def open_run(stored: "StoredRun", balance: Balance) -> None:
    _run(balance, lambda app: app.navigator.show_run(stored))


def open_replay(replay: "Replay", balance: Balance) -> None:
    _run(balance, lambda app: app.navigator.watch(replay))


def open_invitation(invitation: "Invitation", name: str, side: "Side | None", balance: Balance) -> None:
    from .online.start import join_table

    _run(balance, lambda app: join_table(app, invitation, name, side))


def _run(balance: Balance, begin: Callable[[App], None]) -> None:
    try:
        app = App(SceneNavigator, balance=balance)
    except pygame.error as error:
        raise InputError(f"The window could not be opened: {error}.") from error
    with quitting_on_signals(app), closing(app):
        clear_stale_files()
        app.home()
        begin(app)
        if app.settings_fault:
            text = (
                f"{app.settings_fault}\n\nThe game uses its default settings, and leaves that file as it is."
            )
            app.push(Dialog(app, "Settings not read", text))
        if app.keys.faults:
            lines = [f"In {settings_path()}:", *app.keys.faults[:MOST_FAULTS], "The defaults are kept."]
            app.push(Dialog(app, "Keys not understood", "\n".join(lines)))
        main_loop.run(app)
