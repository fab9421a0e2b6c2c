"""Chooses the presenter for a game's mode. Only that mode's screen code is imported."""

from typing import Any

from ..board.layout import Mode
from ..session.session import Session
from .play.presenter import Presenter


def presenter_of(session: Session) -> Presenter[Any]:
    if session.mode is Mode.RAID:
        from .raid.presenter import RaidPresenter

        return RaidPresenter(session.setup)
    from .mission.presenter import MissionPresenter

    return MissionPresenter(session.setup)
