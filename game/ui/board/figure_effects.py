"""Says how each figure sounds and bleeds."""

from functools import cache

import msgspec

from ...content.appearance import Appearance
from ...content.folders import ASSETS


class FigureEffects(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    gore: str
    step: str
    blow: str
    death: str
    figures: frozenset[str]


@cache
def all_figure_effects() -> list[FigureEffects]:
    source = (ASSETS / "data" / "figure_effects.toml").read_bytes()
    return msgspec.toml.decode(source, type=dict[str, list[FigureEffects]])["build"]


def effects_of(key: str) -> FigureEffects:
    figure = Appearance.of(key).figure
    return next(
        (effects for effects in all_figure_effects() if figure in effects.figures), all_figure_effects()[0]
    )
