"""Builds the raid position that a case draws."""

from collections.abc import Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from derelict.board.geometry import AROUND, Square
from derelict.board.layout import Crate, Exit, Garrison, Layout, Mode
from derelict.content.profile_fields import ProfileFields, key_of
from derelict.content.profiles import PROFILE_FIELDS, read_profile
from derelict.content.raid_data import raid_data, read_raid_file
from derelict.core.dice import ScriptedDice
from derelict.raid import components as parts
from derelict.raid.fixed_start import start_from
from derelict.raid.game import RaidGame
from derelict.raid.setup import Entrant, Profile, Setup

from .failure import CaseFailedError
from .position import draw_layout, grid
from .script import DIRECTIONS

T = TypeVar("T")
_STARTS = {"wounds": parts.Health, "sound": parts.Sound, "archeotech": parts.Haul}


def _labels(option: Any) -> list[str]:
    """Return what a case may call one outcome of a draw. A list of squares goes by any of them."""
    if isinstance(option, parts.ExitState):
        return [f"exit {option.index + 1}"]
    if isinstance(option, parts.Card):
        return [str(option)]
    return [f"{x},{y}" for x, y in (option if isinstance(option, list) else [option])]


class NamedDraws(ScriptedDice):
    """Draws that are no d6 give the next of `draws` if they can, and else the first option or best card."""

    def __init__(self, script: Sequence[int], draws: Sequence[str]) -> None:
        super().__init__(script)
        self.draws = list(draws)

    def pick(self, options: Sequence[T]) -> T:
        labels = [[name] for name in DIRECTIONS] if options is AROUND else map(_labels, options)
        for option, names in zip(options, labels, strict=True):
            if self.draws and self.draws[0] in names:
                if not isinstance(option, list):
                    self.draws.pop(0)
                return option
        return options[-1 if isinstance(options[0], parts.Card) else 0]


def _profile(case: dict[str, Any], name: str) -> Profile:
    """The model's own copy of a shipped profile, so that a case can change it alone."""
    kind = case["models"][name]
    nurgle = kind in raid_data().nurgle
    if not nurgle and kind not in raid_data().raiders:
        raise CaseFailedError(f"there is no profile '{kind}'")
    state = read_raid_file("nurgle" if nurgle else "raiders")[kind] | case.get("figures", {}).get(name, {})
    changes = case.get("weapons", {})
    state["weapons"] = [weapon | changes.get(key_of(weapon["name"]), {}) for weapon in state["weapons"]]
    return read_profile(ProfileFields(state, PROFILE_FIELDS), name, raid_data().rules, nurgle)


def _layout(case: dict[str, Any], garrisons: Sequence[Garrison]) -> Layout:
    marks = grid(case["board"])
    # An exit is a section of its own, so that its rot does not take the whole board.
    apart = ["".join(mark if mark in "#123456789" else "." for mark in row) for row in case["board"]]
    exits = sorted({mark for mark in marks.values() if mark.isdigit()})
    return replace(
        draw_layout({"sections": apart, **case}),
        mode=Mode.RAID,
        crates=tuple(
            Crate(at, vault=case.get("vault", 3) * (mark == "$"))
            for at, mark in marks.items()
            if mark in "*$"
        ),
        exits=tuple(Exit(tuple(at for at in marks if marks[at] == digit)) for digit in exits),
        garrisons=tuple(garrisons),
        exits_closed_per_round=case.get("exits_closed_per_round", 1),
    )


def build(case: dict[str, Any]) -> tuple[RaidGame, dict[str, int]]:
    """Return the game, and each Nurgle model's entity by its letter.

    A raider's letter is its entrant's name.
    """
    profiles = {name: _profile(case, name) for name in case["models"]}
    raiders = [name for name, profile in profiles.items() if not profile.nurgle]
    squares: dict[str, Square] = {mark: square for square, mark in grid(case["board"]).items()}
    posts = {name: squares[name] for name in profiles if name not in raiders}
    garrison = Garrison(tuple(posts.values()), tuple(posts), case.get("bonus", 0), case.get("guard", False))
    staged = any(name in squares for name in raiders)
    garrisons = [garrison] if staged else [Garrison((at,), (name,)) for name, at in posts.items()]
    entrants = tuple(Entrant(name, name) for name in raiders)
    setup = Setup(
        _layout(case, garrisons),
        raid_data().rules,
        raid_data().nurgle | profiles,
        entrants,
        case.get("gm", False),
    )
    dice = NamedDraws(case.get("dice", []), case.get("draws", []))
    if staged:
        game = start_from(setup, dice, [squares[name] for name in raiders], list(posts.items()))
    else:
        game = RaidGame(setup, dice)
        game.populate()
    for key, component in _STARTS.items():
        for name, value in case.get(key, {}).items():
            game.state.put(game.state.at[squares[name]].id, component(value))
    return game, {name: game.state.at[at].id for name, at in posts.items()}
