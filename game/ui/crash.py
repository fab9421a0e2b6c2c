"""Rescues the game after an unexpected error, and tells the player."""

from ..session.error_log import write_log
from .widgets import theme
from .widgets.dialogs import Dialog
from .widgets.scene import BaseScene
from .widgets.ui import Ui


class CrashNotice(Dialog):
    """This dialog draws no scene below it, since any of them may be what failed."""

    overlay = False

    def draw(self, ui: Ui) -> None:
        ui.fill(ui.rect, theme.RAISED)
        super().draw(ui)


def report(error: Exception, scenes: list[BaseScene]) -> str:
    """Rescue and close the scenes, write a log, and return what to tell the player."""
    errors = [error]
    lines = ["The game met an error of its own and must go back to the title screen."]
    for scene in reversed(scenes):
        try:
            if save := scene.rescue():
                lines.append(f"Your game was saved, and is listed under Load game:\n{save}")
        except Exception as failure:
            errors.append(failure)
            lines.append(f"An emergency save could not be written: {failure}")
        try:
            scene.close()
        except Exception as failure:
            errors.append(failure)
    return "\n\n".join([*lines, write_log(errors)])
