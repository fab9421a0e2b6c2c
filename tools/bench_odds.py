"""How long odds take for characters at the limits of the format, with nothing kept from an earlier call."""

from collections.abc import Callable, Iterator
from functools import partial
from time import process_time
from typing import Any

from derelict.ai.raid import answers, estimates
from derelict.board.layout import Layout, Mode
from derelict.content.profile_fields import ProfileFields
from derelict.content.profiles import PROFILE_FIELDS, read_profile
from derelict.content.raid_data import raid_data
from derelict.core.dice import Dice
from derelict.raid import attack_profile, odds
from derelict.raid.fixed_start import start_from
from derelict.raid.setup import Entrant, Profile, Setup
from derelict.raid.view import RaidView
from derelict.ui.raid import attacks
from tools.doc_blocks import argument_parser, heading, publish, row

Table = dict[str, Any]

KEYWORDS = ["Sustained Hits 2D6", "Rapid Fire 2D6", "Melta 4D3", "Twin-linked", "Lethal Hits"]
GUN = {"range": 120, "A": "4D6", "BS": 2, "S": 30, "AP": -1, "D": "2D6+3", "keywords": KEYWORDS}
HAZARDOUS = {"keywords": [*KEYWORDS, "Hazardous"]}
EXTRA = {"range": "Melee", "keywords": [*KEYWORDS, "Hazardous", "Extra Attacks"]}
MODES = [{"name": f"Weapon {number // 2}", "mode": "ab"[number % 2]} for number in range(10)]
CHARACTERS: dict[str, list[Table]] = {
    "Ten guns": [{}] * 10,
    "Ten Hazardous guns": [HAZARDOUS] * 10,
    "Five guns of two modes": MODES,
    "The same, all Hazardous": [mode | HAZARDOUS for mode in MODES],
    "The same, as Extra Attacks": [mode | EXTRA for mode in MODES],
}


def made(weapons: list[Table], **figures: Any) -> Profile:
    """Build a character whose weapons are the largest allowed, but for the fields given."""
    # No two are alike, or one answer would serve for them all.
    tables = [GUN | {"name": f"Gun {n}", "A": f"2D6+{12 - n}"} | each for n, each in enumerate(weapons)]
    card = {"name": "Giant", "M": 6, "T": 14, "W": 6, "Sv": 2, "fnp": 2, "weapons": tables}
    card |= {"traits": {"once_per_game_melee_bonus": 3}, **figures}
    return read_profile(ProfileFields(card, PROFILE_FIELDS), "giant", raid_data().rules)


def duel(me: Profile, foe: Profile, gap: int = 3) -> RaidView:
    """Return the first turn of `me`, in a corridor with `foe`."""
    layout = Layout("Duel", (tuple((x, 0) for x in range(gap + 1)),), Mode.RAID)
    raiders = {"me": me} if foe.nurgle else {"me": me, "foe": foe}
    setup = Setup(
        layout,
        raid_data().rules,
        raid_data().nurgle | raiders,
        tuple(Entrant(name, name) for name in raiders),
    )
    squares = [(0, 0), (gap, 0)][: len(raiders)]
    return start_from(setup, Dice(0), squares, [(foe.id, (gap, 0))] * foe.nurgle).view(None)


def milliseconds(work: Callable[[], object]) -> float:
    for module in (odds, attack_profile, estimates):
        for function in vars(module).values():
            if hasattr(function, "cache_clear"):
                function.cache_clear()
    start = process_time()
    work()
    return 1000 * (process_time() - start)


def timings(me: Profile, foe: Profile) -> list[float]:
    melee = me.weapons[0].melee
    view = duel(me, foe, 1 if melee else 3)
    first, second = view.models.values()
    works: list[Callable[[], object]] = [
        lambda: (attacks.options(view, first, second), attacks.counterattack_notes(view, first, second)),
        lambda: answers.best_fight(view, first.id) if melee else answers.best_shot(view, first.id, second.id),
        partial(odds.attack_odds, me, me.weapons[0], foe, attack_profile.AttackConditions(half_range=True)),
    ]
    return [milliseconds(work) for work in works]


def table() -> Iterator[str]:
    characters = [made(weapons) for weapons in CHARACTERS.values()]
    times = [timings(me, foe) for me in characters for foe in (me, *raid_data().nurgle.values())]
    labels = (
        "A target's whole attack menu",
        "The computer's choice of weapons",
        "One weapon's exact fractions",
    )
    yield heading("The slowest", "Target", "Measured")
    for label, column in zip(labels, zip(*times, strict=True), strict=True):
        yield row(label, "0.2 s", f"{max(column):.0f} ms")


def main() -> None:
    write = argument_parser(__doc__).parse_args().write
    publish("developing/performance.md", "odds", table(), write)


if __name__ == "__main__":
    main()
