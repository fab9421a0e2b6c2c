"""The bare command, which opens the menu."""

from argparse import Namespace

from ..board.layout import Layout


def balance(layout: Layout, games: int) -> str:
    """The screen may not import the simulator, so it is handed this. The menu does not wait for the rules."""
    from ..sim.balance import balance

    return balance(layout, games)


def menu(options: Namespace) -> None:
    from ..ui.launch import open_menu

    open_menu(balance)
