"""How fast the mission players run, in CPU time on one core: python -m tools.bench_ai"""

import argparse
from collections import defaultdict
from statistics import mean
from time import process_time

import psutil
from msgspec.structs import replace

from derelict.ai.mission import player
from derelict.board.layout import Layout, Mode
from derelict.content.maps import find_map, list_maps, load_map
from derelict.content.squads import mission_data, mission_setup, parse_squad
from derelict.mission.game import MissionGame
from derelict.mission.setup import Setup


def play(setup: Setup, level: str, seed: int) -> list[float]:
    """The seconds of each side's turns in one game, with the rules' work included."""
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
    """The map with empty copies of its floor to the south, each joined to the last by a corridor."""
    floor = [square for section in layout.sections for square in section]
    (x, top), bottom = min(floor, key=lambda at: at[1]), max(y for _, y in floor)
    foot = max(y for across, y in floor if across == x)
    pitch, sections = bottom - top + 3, list(layout.sections)
    for copy in range(1, times):
        down = copy * pitch
        sections += [tuple((across, y + down) for across, y in section) for section in layout.sections]
        sections.append(tuple((x, y) for y in range(foot + down - pitch + 1, top + down)))
    return replace(layout, sections=tuple(sections))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2, help="for each mission, species and level")
    games = parser.parse_args().games
    names = [entry.id for entry in list_maps() if entry.shipped and entry.mode is Mode.MISSION]
    layouts = [load_map(find_map(name)).layout for name in names]
    first = mission_setup(layouts[0])
    for level, count in (("easy", 50), ("normal", 20)):
        print(f"{level} against {level} on {names[0]}: {game_rate(first, level, count):.1f} games a second")
    for level in ("normal", "hard"):
        slowest = [max(turn_times(layout, level, games)) for layout in layouts]
        print(f"Slowest turn at {level}, by mission: {', '.join(f'{took:.2f}' for took in slowest)} s")
    large = enlarged(layouts[0], 10)
    ratio = mean(turn_times(large, "normal", 2 * games)) / mean(turn_times(layouts[0], "normal", 2 * games))
    print(f"A normal turn with ten times the floor of {names[0]}: {ratio:.1f} times the cost")
    play(mission_setup(large), "hard", 0)
    print(f"The process, after a hard game there too: {psutil.Process().memory_info().rss / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
