"""Chooses the presenter for a game's mode. Only that mode's screen code is imported."""

from typing import Any

from ..board.layout import Mode
from .play.presenter import Presenter


def presenter_of(setup: Any) -> Presenter[Any]:
    if setup.layout.mode is Mode.RAID:
        from .raid.presenter import RaidPresenter

        return RaidPresenter(setup)
    from .mission.presenter import MissionPresenter

    return MissionPresenter(setup)
