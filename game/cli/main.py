"""This is the entry point. A command's module is imported only when it runs, so that all start quickly."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence

from ..core.errors import InputError
from .arguments import parser
from .streams import finish_output, is_closed_pipe, prepare_streams

DONE, BAD_INPUT, INTERNAL_ERROR, INTERRUPTED = 0, 1, 70, 130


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
        _handler(options.command)(options)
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


def _handler(command: str | None) -> Callable[[Namespace], None]:
    match command:
        case "play":
            from .play import play

            return play
        case "serve":
            from .serve import serve

            return serve
        case "join":
            from .join import join

            return join
        case "replay":
            from .replay import replay

            return replay
        case "list" | "check":
            from . import maps

            return {"list": maps.list_, "check": maps.check}[command]
        case "new":
            from .new import new

            return new
        case "sim":
            from .sim import sim

            return sim
        case "import":
            from .import_roster import import_roster

            return import_roster
        case "odds":
            from .odds import odds

            return odds
        case "league":
            from .league import show_league

            return show_league
        case _:
            from .window import menu

            return menu
