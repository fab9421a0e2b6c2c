"""Standard output and error may be missing, closed early or unable to show a letter."""

import errno
import io
import os
import sys


def prepare_streams() -> None:
    # pythonw on Windows starts with neither stream.
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_WRONLY), "w", encoding="utf-8"))
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A map's title may have letters that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")


def is_closed_pipe(error: Exception) -> bool:
    """Return whether the reader, such as `head`, has gone. Windows calls that an invalid argument."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def finish_output() -> None:
    """Drop what can no longer be written, or Python would try again on exit and complain."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
