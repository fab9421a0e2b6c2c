"""The entry point. Each command's module is imported only when it is run, so that all start quickly."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from ..core.errors import InputError
from .arguments import parser
from .streams import finish_output, is_closed_pipe, prepare_streams

DONE, BAD_INPUT, INTERNAL_ERROR, INTERRUPTED = 0, 1, 70, 130

_HANDLERS = {
    None: ("window", "menu"),
    "play": ("play", "play"),
    "replay": ("replay", "replay"),
    "list": ("maps", "list_"),
    "new": ("maps", "new"),
    "check": ("maps", "check"),
    "sim": ("sim", "sim"),
    "odds": ("odds", "odds"),
}


def main(arguments: Sequence[str] | None = None) -> int:
    # Reading a map imports pygame, whose greeting would spoil JSON.
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    prepare_streams()
    try:
        return _run(arguments)
    finally:
        finish_output()


def _run(arguments: Sequence[str] | None) -> int:
    try:
        options = parser().parse_args(arguments)
        module, handler = _HANDLERS[options.command]
        getattr(import_module(f".{module}", __package__), handler)(options)
        sys.stdout.flush()
    except InputError as error:
        print(error, file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        return INTERRUPTED
    except Exception as error:
        if is_closed_pipe(error):
            return DONE
        from ..session.error_log import write_log

        print(f"Derelict met an error of its own ({error!r}). {write_log([error])}", file=sys.stderr)
        return INTERNAL_ERROR
    return DONE
