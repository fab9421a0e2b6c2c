"""Measures each level of raider and of Nurgle against the one below: python -m tools.raid_ladder

Raids take turns between a shipped ship and a generated one. A raid is added to --file as it ends. The same
command then goes on from there, and --raids 0 only reports. Use a new file after a change to the game.
"""

import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import pairwise
from pathlib import Path
from statistics import median
from time import process_time

from msgspec import Struct, json
from tqdm import tqdm

from derelict.board.layout import Layout, Mode
from derelict.content.maps import list_maps
from derelict.content.raids import raid_setup, random_rivals
from derelict.core.dice import derive_seed
from derelict.raid.components import Fate, Result
from derelict.raid.setup import ENEMY, raider_seat
from derelict.session.seats import AiPlayers
from tools.doc_blocks import argument_parser, heading, publish, row
from tools.raid_dice import paired_game
from tools.raid_figures import estimate, ratio
from tools.raid_records import haul, layout_of
from tools.random_ships import random_ship

LEVELS = "easy", "normal", "hard", "expert"
GENERATED = "generated"
# Nothing is tuned on the seeds from here up.
TEST_SEEDS = 1_000_000
# The side that is not being measured plays at this level.
_OTHER_SIDE = "normal"


class Table(Struct, frozen=True):
    """The seats take the `raiders` levels in turn."""

    ship: str
    seed: int
    raiders: tuple[str, ...]
    nurgle: str = _OTHER_SIDE

    def layout(self) -> Layout:
        return random_ship(self.seed) if self.ship == GENERATED else layout_of(self.ship)

    def seats(self) -> dict[str, str]:
        slots = range(self.layout().raiders)
        return {raider_seat(slot): self.raiders[slot % len(self.raiders)] for slot in slots}


class Played(Struct):
    """`turns` has the processor seconds of each level's turns, with Nurgle's phases under its seat."""

    table: Table
    results: tuple[Result, ...]
    turns: dict[str, list[float]]

    def haul(self, level: str) -> int:
        return sum(haul(self.results, seat) for seat, one in self.table.seats().items() if one == level)

    def escaped(self) -> int:
        return sum(one.fate is Fate.EXTRACTED and not one.prisoner for one in self.results)


Raids = dict[Table, Played]


def play(table: Table) -> Played:
    layout, levels = table.layout(), table.seats() | {ENEMY: table.nurgle}
    seed = derive_seed(table.seed, table.ship)
    game = paired_game(raid_setup(layout, random_rivals(layout.raiders, seed)), seed)
    players, seconds = AiPlayers(Mode.RAID, seed), dict[str, dict[tuple[str, int], float]]()
    while decision := game.decision:
        seat, began = decision.seat, process_time()
        command = players[seat, levels[seat]].choose(game.view(seat))
        turns = seconds.setdefault(seat if seat == ENEMY else levels[seat], {})
        turns[seat, game.turn] = turns.get((seat, game.turn), 0) + process_time() - began
        game.apply(command)
    assert game.outcome
    rounded = {who: [round(one, 3) for one in turns.values()] for who, turns in seconds.items()}
    return Played(table, game.outcome.results, rounded)


@cache
def _shipped() -> list[str]:
    return [entry.id for entry in list_maps() if entry.shipped and not entry.objective]


def _ship(seed: int) -> str:
    return GENERATED if seed % 2 else _shipped()[seed // 2 % len(_shipped())]


def mirrored(ship: str, seed: int, lower: str, upper: str) -> list[Table]:
    """Return two raids with the seats swapped, so that each level plays each character from each start."""
    return [Table(ship, seed, (upper, lower)), Table(ship, seed, (lower, upper))]


def defended(ship: str, seed: int) -> list[Table]:
    return [Table(ship, seed, (_OTHER_SIDE,), level) for level in LEVELS]


def read(path: Path) -> Raids:
    lines = json.Decoder(Played).decode_lines(path.read_bytes()) if path.exists() else []
    return {one.table: one for one in lines}


def run(tables: Sequence[Table], path: Path) -> None:
    """Play the tables that the file lacks, and add each to it."""
    done = read(path)
    with path.open("ab", buffering=0) as file:
        for table in tqdm([one for one in tables if one not in done], leave=False, disable=None):
            file.write(json.encode(play(table)) + b"\n")


def _complete(raids: Raids, groups: Sequence[list[Table]]) -> list[list[Played]]:
    return [[raids[table] for table in group] for group in groups if all(table in raids for table in group)]


def _turn_seconds(raids: Sequence[Played], who: str) -> str:
    turns = [turn for raid in raids if raid.table.ship != GENERATED for turn in raid.turns.get(who, ())]
    return f"{median(turns):.2f}, {max(turns):.2f}" if turns else "-"


def _raider_rows(raids: Raids, seeds: Sequence[tuple[str, int]]) -> Iterator[str]:
    gains = "The upper's gain", "On generated ships", "Its turn in seconds: median, worst"
    yield heading("Raiders", "Raids", "A seat's haul", *gains)
    for lower, upper in pairwise(LEVELS):
        if not (pairs := _complete(raids, [mirrored(*one, lower, upper) for one in seeds])):
            continue
        hauls = [(a.haul(upper) + b.haul(upper), a.haul(lower) + b.haul(lower)) for a, b in pairs]
        seats = sum(len(pair[0].table.seats()) for pair in pairs)
        means = " against ".join(f"{sum(column) / seats:.2f}" for column in zip(*hauls, strict=True))
        gain = [(high - low, low) for high, low in hauls]
        unseen = [one for one, pair in zip(gain, pairs, strict=True) if pair[0].table.ship == GENERATED]
        seconds = _turn_seconds([raid for pair in pairs for raid in pair], upper)
        name = f"`{upper}` against `{lower}`"
        yield row(name, 2 * len(pairs), means, ratio(gain, "+.0%"), ratio(unseen, "+.0%"), seconds)


def _nurgle_rows(raids: Raids, seeds: Sequence[tuple[str, int]]) -> Iterator[str]:
    groups = _complete(raids, [defended(*one) for one in seeds])
    changes = "Points from the level below", "Archeotech out, a raid", "Its phase in seconds: median, worst"
    yield heading("Nurgle", "Raids", "Raiders out", *changes)
    for index, level in enumerate(LEVELS if groups else ()):
        played = [group[index] for group in groups]
        out = [(raid.escaped(), len(raid.table.seats())) for raid in played]
        change = [
            (100 * (count - group[index - 1].escaped()), seats)
            for (count, seats), group in zip(out, groups, strict=True)
        ]
        loot = estimate(
            [raid.haul(_OTHER_SIDE) for raid in played], lambda some: sum(some) / len(some), ".1f"
        )
        step = ratio(change, "+.1f") if index else ""
        yield row(f"`{level}`", len(played), ratio(out), step, loot, _turn_seconds(played, ENEMY))


def report(raids: Raids) -> Iterator[str]:
    seeds = sorted({(table.ship, table.seed) for table in raids})
    yield from _raider_rows(raids, seeds)
    yield ""
    yield from _nurgle_rows(raids, seeds)


def schedule(parts: Sequence[str], raids: int, first_seed: int) -> Iterator[Table]:
    """Yield the tables in an order that keeps the parts level wherever it is cut off."""
    for seed in range(first_seed, first_seed + raids):
        if "nurgle" in parts:
            yield from defended(_ship(seed), seed)
        for lower, upper in pairwise(LEVELS):
            if upper in parts and 2 * (seed - first_seed) < raids:
                yield from mirrored(_ship(seed), seed, lower, upper)


def main() -> None:
    parser, parts = argument_parser(__doc__), [*LEVELS[1:], "nurgle"]
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts, help="upper raiders, or nurgle")
    parser.add_argument("--raids", type=int, default=100, help="for each row")
    parser.add_argument("--seed", type=int, default=TEST_SEEDS, help="the first; tune on lower ones")
    parser.add_argument("--file", type=Path, help="by default, a new temporary file")
    options = parser.parse_args()
    path = options.file or Path(tempfile.mkdtemp()) / "ladder.jsonl"
    print(f"The raids are kept in {path}.", file=sys.stderr)
    with suppress(KeyboardInterrupt):
        run(list(schedule(options.parts, options.raids, options.seed)), path)
    if not (raids := read(path)):
        sys.exit(f"{path} has no raid.")
    publish("developing/raid-opponent.md", "ladder", report(raids), options.write)


if __name__ == "__main__":
    main()
