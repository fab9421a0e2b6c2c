"""What is done about an error that nothing expected."""

import platform
import sys
import traceback
from datetime import datetime
from importlib.metadata import version

from ..content.folders import user_folder
from .kit.scene import Scene


def report(error: Exception, scenes: list[Scene]) -> str:
    """Rescue and close the scenes, write a log, and return what to tell the player."""
    errors = [error]
    lines = ["The game met an error of its own and has gone back to the title screen."]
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
    details = f"Derelict {version('derelict')}, Python {platform.python_version()}, {platform.platform()}\n"
    details += "".join(line for each in errors for line in traceback.format_exception(each))
    log = user_folder() / "logs" / f"error-{datetime.now():%Y%m%d-%H%M%S}.log"
    try:
        log.parent.mkdir(parents=True, exist_ok=True)
        log.write_text(details, encoding="utf-8", errors="backslashreplace")
        lines.append(f"Please send this log with a bug report:\n{log}")
    except OSError as failure:
        print(details, file=sys.stderr)
        lines.append(f"The log could not be written ({failure.strerror}), so it went to the terminal.")
    return "\n\n".join(lines)
