"""Implements the `replay` command."""

from argparse import Namespace

from msgspec import to_builtins
from msgspec.structs import asdict

from ..session import saves
from ..session.modes import ruleset
from ..session.replay import Replay
from ..session.savefile import FORMAT
from ..session.session import Session
from .output import print_json
from .window import balance


def _summary(session: Session, version: int) -> dict[str, object]:
    outcome = None
    if session.outcome:
        outcome = to_builtins(asdict(session.outcome)) | {
            "text": ruleset(session.mode).result(session.view(None), ())
        }
    return {
        "format": version,
        "map": session.map_path.stem if session.map_path else session.layout.title,
        "title": session.layout.title,
        "mode": session.mode,
        "classic": session.layout.classic,
        "seats": session.seats,
        "turns": session.turn,
        "commands": session.moves,
        "outcome": outcome,
    }


def replay(options: Namespace) -> None:
    session = saves.load(options.save)
    if options.json:
        print_json(_summary(session, FORMAT.version_of(options.save)))
    else:
        from ..ui.launch import open_replay

        open_replay(Replay(session), balance)
