"""How each figure sounds and bleeds."""

from functools import cache

import msgspec

from ...content.folders import ASSETS


class Build(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    gore: str
    step: str
    blow: str
    death: str
    figures: frozenset[str]


@cache
def builds() -> list[Build]:
    source = (ASSETS / "data" / "builds.toml").read_bytes()
    return msgspec.toml.decode(source, type=dict[str, list[Build]])["build"]


def build_of(figure: str) -> Build:
    return next((build for build in builds() if figure in build.figures), builds()[0])
