"""Time the turns of the installed game: python tools/turn_cost.py LEVEL GAMES MAP...

tools.bench_ai runs this with each checkout's own Python, so it uses only what every release has.
"""

import json
import sys
from time import process_time

from derelict.ai.mission import player
from derelict.content.maps import find_map, load_map
from derelict.content.squads import mission_setup
from derelict.mission.game import MissionGame


def measure(level: str, games: int, maps: list[str]) -> dict[str, float]:
    """Return the mean seconds of a side's turn."""
    setups = [mission_setup(load_map(find_map(name)).layout) for name in maps]
    turns = 0
    began = process_time()
    for setup in setups:
        for seed in range(games):
            game = MissionGame.start(setup, seed)
            players = {seat: player(seat, level, seed) for seat in game.seats}
            seen = set()
            while decision := game.decision:
                seen.add((decision.seat, game.turn))
                game.apply(players[decision.seat].choose(game.view(decision.seat)))
            turns += len(seen)
    return {"seconds": (process_time() - began) / turns}


if __name__ == "__main__":
    level, games, *maps = sys.argv[1:]
    print(json.dumps(measure(level, int(games), maps)))
