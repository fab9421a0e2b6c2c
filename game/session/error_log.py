"""Writes a log file for an unexpected error."""

import platform
import sys
import traceback
from collections.abc import Iterable
from datetime import datetime
from importlib.metadata import version

from ..content.folders import user_folder


def write_log(errors: Iterable[BaseException]) -> str:
    """Write the log, and return a sentence that tells the player where it went."""
    details = f"Derelict {version('derelict')}, Python {platform.python_version()}, {platform.platform()}\n"
    details += "".join(line for each in errors for line in traceback.format_exception(each))
    log = user_folder() / "logs" / f"error-{datetime.now():%Y%m%d-%H%M%S}.log"
    try:
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(details)
    except OSError as failure:
        print(details, file=sys.stderr)
        return f"The log could not be written ({failure.strerror}), so it went to the terminal."
    return f"Please send this log with a bug report:\n{log}"
