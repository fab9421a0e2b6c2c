"""How long `expert` thinks on the shipped maps, and how much memory its worker takes.

Every seat is `expert`, and the games are played in a worker like the window's. Times are processor time, and
a side's turn includes its answers during the other side's.
"""

import os
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import wait
from contextlib import closing
from statistics import median
from time import process_time

import psutil

from derelict.board.layout import Mode
from derelict.content.maps import find_map, list_maps, load_map
from derelict.content.squads import mission_data, parse_squad
from derelict.core.game import Seat
from derelict.mission.setup import SQUAD
from derelict.raid.setup import is_gm
from derelict.session.modes import ruleset
from derelict.session.seats import AiPlayers
from derelict.session.workers import Workers
from derelict.sim.plan import BatchPlan
from tools.doc_blocks import argument_parser, heading, publish, row

SIDES = {Mode.MISSION: ("Squad", "Stealers"), Mode.RAID: ("A raider", "Nurgle")}
SAMPLE_SECONDS = 0.02


def _side(mode: Mode, seat: Seat) -> str:
    return SIDES[mode][is_gm(seat) if mode is Mode.RAID else seat != SQUAD]


def turn_times(name: str, seed: int, level: str = "expert") -> list[tuple[str, float]]:
    """Play one game, and return the side and the seconds of each turn."""
    layout, species = load_map(find_map(name)).layout, list(mission_data().species)
    squads = (parse_squad(species[seed % len(species)]),) if layout.mode is Mode.MISSION else ()
    plan = BatchPlan(layout, squads=squads, raiders=layout.raiders)
    game, players = ruleset(layout.mode).game.start(plan.setup(seed), seed), AiPlayers(layout.mode, seed)
    seconds: defaultdict[tuple[Seat, int], float] = defaultdict(float)
    while decision := game.decision:
        whose, began = (decision.seat, game.turn), process_time()
        game.apply(players.command(game, decision.seat, level))
        seconds[whose] += process_time() - began
    return [(_side(layout.mode, seat), took) for (seat, turn), took in seconds.items() if turn]


def measure(name: str, seed: int) -> tuple[list[tuple[str, float]], int]:
    """Return a game's turns, and the most memory that its worker held."""
    with closing(Workers(1)) as workers:
        worker = psutil.Process(workers.submit(os.getpid).result())
        work, memory = workers.submit(turn_times, name, seed), 0
        while wait([work], SAMPLE_SECONDS).not_done:
            memory = max(memory, worker.memory_info().rss)
        return work.result(), max(memory, worker.memory_info().rss)


def table(names: list[str], games: int) -> Iterator[str]:
    times: defaultdict[str, list[float]] = defaultdict(list)
    memory: defaultdict[str, int] = defaultdict(int)
    for number, name in enumerate(names):
        for seed in range(number, number + games):
            turns, held = measure(name, seed)
            for side, took in turns:
                times[side].append(took)
                memory[side] = max(memory[side], held)
    yield heading("`expert` as", "Turns", "Median (target 1 s)", "Worst (3 s)", "The worker's peak (300 MB)")
    for side in (side for pair in SIDES.values() for side in pair if side in times):
        took = times[side]
        yield row(
            side, len(took), f"{median(took):.2f} s", f"{max(took):.2f} s", f"{memory[side] / 1e6:.0f} MB"
        )


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("maps", nargs="*", help="ids of maps (default: all that are shipped)")
    parser.add_argument("--games", type=int, default=1, help="on each map; three meet every species")
    options = parser.parse_args()
    names = options.maps or [entry.id for entry in list_maps() if entry.shipped]
    publish("developing/performance.md", "expert", table(names, options.games), options.write)


if __name__ == "__main__":
    main()
