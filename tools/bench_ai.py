"""How fast the mission players run, in CPU time on one core: python -m tools.bench_ai

With --against, it times a turn here and in a checkout of another release, made by `git worktree add`
and installed by `uv sync`.
"""

import os
import shutil
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from time import process_time, sleep

import psutil
from msgspec import Struct, json
from msgspec.structs import replace

from derelict.ai.mission import player
from derelict.board.layout import Layout, Mode
from derelict.content.maps import find_map, list_maps, load_map
from derelict.content.squads import mission_data, mission_setup, parse_squad
from derelict.mission.game import MissionGame
from derelict.mission.setup import Setup
from tools.doc_blocks import argument_parser, heading, publish, row

TOOLS = Path(__file__).parent


class TurnCost(Struct):
    seconds: float
    memory: int = 0


def play(setup: Setup, level: str, seed: int) -> list[float]:
    """Return the seconds of each side's turns in one game, with the rules' work included."""
    game = MissionGame.start(setup, seed)
    players = {seat: player(seat, level, seed) for seat in game.seats}
    turns: defaultdict[tuple[str, int], float] = defaultdict(float)
    while decision := game.decision:
        whose, began = (decision.seat, game.turn), process_time()
        game.apply(players[decision.seat].choose(game.view(decision.seat)))
        turns[whose] += process_time() - began
    return list(turns.values())


def game_rate(setup: Setup, level: str, games: int) -> float:
    began = process_time()
    for seed in range(games):
        play(setup, level, seed)
    return games / (process_time() - began)


def turn_times(layout: Layout, level: str, games: int) -> list[float]:
    setups = [mission_setup(layout, [parse_squad(species)]) for species in mission_data().species]
    return [took for setup in setups for seed in range(games) for took in play(setup, level, seed)]


def enlarged(layout: Layout, times: int) -> Layout:
    """Return the map with empty copies of its floor to the south, each joined to the last by a corridor."""
    floor = [square for section in layout.sections for square in section]
    (x, top), bottom = min(floor, key=lambda at: at[1]), max(y for _, y in floor)
    foot = max(y for across, y in floor if across == x)
    pitch, sections = bottom - top + 3, list(layout.sections)
    for copy in range(1, times):
        down = copy * pitch
        sections += [tuple((across, y + down) for across, y in section) for section in layout.sections]
        sections.append(tuple((x, y) for y in range(foot + down - pitch + 1, top + down)))
    return replace(layout, sections=tuple(sections))


def turn_cost(python: str, level: str, games: int, maps: list[str]) -> TurnCost:
    command = [python, str(TOOLS / "turn_cost.py"), level, str(games), *maps]
    memory = 0
    with psutil.Popen(command, stdout=subprocess.PIPE) as child:
        while child.poll() is None:
            memory = max(memory, child.memory_info().rss)
            sleep(0.05)
        if child.returncode:
            sys.exit(f"{python} could not play the games.")
        return replace(json.decode(child.stdout.read(), type=TurnCost), memory=memory)


def comparison(other: str, games: int, repeats: int) -> Iterator[str]:
    """The checkouts take turns, so that a busy spell slows both, and the quickest run of each counts."""
    yield heading("A side's turn", "Other release", "This one", "Ratio", "Target")
    missions = [f"mission-{number}" for number in range(1, 7)]
    for title, level, count, maps, target in (
        (f"`normal`, missions 1 to 6, {6 * games} games", "normal", games, missions, 0.5),
        ("`hard`, an open deck of 80 × 80, one game", "hard", 1, [str(TOOLS / "maps" / "open-80.tmx")], 0.25),
    ):
        runs = [
            [turn_cost(each, level, count, maps) for each in (other, sys.executable)] for _ in range(repeats)
        ]
        old, new = (min(costs, key=lambda cost: cost.seconds) for costs in zip(*runs, strict=True))
        cells = (f"{cost.seconds * 1000:.1f} ms, {cost.memory / 1e6:.0f} MB" for cost in (old, new))
        yield row(title, *cells, f"{new.seconds / old.seconds:.2f}", target)


def table(games: int) -> Iterator[str]:
    names = [entry.id for entry in list_maps() if entry.shipped and entry.mode is Mode.MISSION]
    layouts = [load_map(find_map(name)).layout for name in names]
    yield heading("", "Target", "Measured")
    for level, count, target in (("easy", 50, 10), ("normal", 20, 2)):
        rate = game_rate(mission_setup(layouts[0]), level, count)
        yield row(f"`{level}` against `{level}` on mission 1", f"{target} games a second", f"{rate:.0f}")
    played = games * len(layouts) * len(mission_data().species)
    for level, limit in (("normal", "0.25 s"), ("hard", "2 s")):
        slowest = max(max(turn_times(layout, level, games)) for layout in layouts)
        yield row(f"The slowest side's turn in {played} games at `{level}`", limit, f"{slowest:.2f} s")
    large = enlarged(layouts[0], 10)
    ratio = mean(turn_times(large, "normal", 2 * games)) / mean(turn_times(layouts[0], "normal", 2 * games))
    yield row("A turn on a map with ten times the floor", "10 times the cost", f"{ratio:.1f}")
    play(mission_setup(large), "hard", 0)
    memory = psutil.Process().memory_info().rss / 1e6
    yield row("The process, after a `hard` game there", "500 MB", f"{memory:.0f} MB")


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--games", type=int, default=2, help="for each mission, species and level")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="time a turn beside that release's")
    parser.add_argument("--repeats", type=int, default=3, help="runs of each release, with --against")
    options = parser.parse_args()
    if options.against is None:
        publish("developing/performance.md", "ai", table(options.games), options.write)
    elif python := shutil.which(
        "python", path=options.against / ".venv" / ("Scripts" if os.name == "nt" else "bin")
    ):
        lines = comparison(python, options.games, options.repeats)
        publish("developing/performance.md", "ai-releases", lines, options.write)
    else:
        parser.error(f"{options.against} has no .venv: run `uv sync` there")


if __name__ == "__main__":
    main()
