"""Turns the kinds of stealer in the data files into the profiles and gaits that the rules use."""

from collections.abc import Container, Iterable

from msgspec import convert
from msgspec.structs import asdict, replace

from ..mission.setup import Profile, Rules
from .appearance import Appearance
from .data import StealerKind


def _gait(kind: StealerKind) -> str:
    return f"{kind.gait}, {kind.ap} AP" if kind.ap else kind.gait


def stealer_profile(kind: StealerKind, ordinary: StealerKind, figures: Container[str]) -> Profile:
    """A kind with no art of its own has the ordinary kind's figure."""
    figure = kind.figure or (kind.id if kind.id in figures else ordinary.figure or ordinary.id)
    look = Appearance(figure, kind.colour).key
    fields = {key: value for key, value in asdict(kind).items() if key not in ("ap", "colour")}
    return convert(fields | {"gait": _gait(kind), "figure": "" if look == kind.id else look}, Profile)


def with_gaits(rules: Rules, kinds: Iterable[StealerKind]) -> Rules:
    """Return the rules with a gait for each kind that has its own AP."""
    own = {_gait(kind): replace(rules.gaits[kind.gait], ap=kind.ap) for kind in kinds if kind.ap}
    return replace(rules, gaits=rules.gaits | own)
