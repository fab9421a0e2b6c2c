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


def result_of(session: Session) -> str:
    return ruleset(session.mode).result(session.view(None), ())


def outcome_of(session: Session) -> dict[str, object] | None:
    if not session.outcome:
        return None
    return {**to_builtins(asdict(session.outcome)), "text": result_of(session)}


def summary(session: Session, version: int) -> dict[str, object]:
    return {
        "format": version,
        "map": session.map_path.stem if session.map_path else session.layout.title,
        "title": session.layout.title,
        "mode": session.mode,
        "classic": session.layout.classic,
        "seats": session.seats,
        "turns": session.turn,
        "commands": session.moves,
        "outcome": outcome_of(session),
    }


def replay(options: Namespace) -> None:
    session = saves.load(options.save)
    if options.json:
        print_json(summary(session, FORMAT.version_of(options.save)))
    else:
        from ..ui.launch import open_replay

        open_replay(Replay(session), balance)
