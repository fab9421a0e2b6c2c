"""The bare `derelict` command opens the menu."""

from argparse import Namespace

from ..board.layout import Layout


def balance(layout: Layout, games: int) -> str:
    """Run a balance test for the screen, which may not import the simulator itself."""
    from ..sim.balance import balance

    return balance(layout, games)


def menu(options: Namespace) -> None:
    from ..ui.launch import open_menu

    open_menu(balance)
