"""Golden playthroughs: seeded games of every shipped map at each level, as digests of their commands.

The tests fail when a digest changes. After a change that is meant to alter play, run this to record new ones.
"""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from time import process_time

from msgspec.structs import fields

from derelict.ai.players import LEVELS
from derelict.board.layout import Mode
from derelict.content.folders import SHIPPED_MAPS
from derelict.content.maps import load_map
from derelict.content.squads import parse_squad
from derelict.core.game import Command
from derelict.session.modes import ruleset
from derelict.session.seats import AiPlayers
from derelict.sim.plan import BatchPlan

GOLDEN = Path(__file__).parent.parent / "tests" / "golden" / "playthroughs.json"
SQUADS = ("marines", "eldar", "orks")
RAIDERS = 3
# Random players take thousands of commands to end a game, and `expert` thinks for long.
MOST_COMMANDS = {"random": 120, "expert": 100}
QUICK_LEVELS = tuple(level for level in LEVELS if level != "expert")
EXPERT_GAMES = ["mission-1 expert", "bilge-deck expert"]


def names() -> list[str]:
    maps = sorted(SHIPPED_MAPS.glob("*.tmx"))
    return [f"{path.stem} {level}" for path in maps for level in QUICK_LEVELS] + EXPERT_GAMES


def _commands(name: str) -> Iterator[Command]:
    stem, level = name.split()
    layout, seed = load_map(SHIPPED_MAPS / f"{stem}.tmx").layout, sum(name.encode())
    squads = (parse_squad(SQUADS[seed % len(SQUADS)]),) if layout.mode is Mode.MISSION else ()
    game = ruleset(layout.mode).game.start(
        BatchPlan(layout, squads=squads, raiders=RAIDERS).setup(seed), seed
    )
    players, count = AiPlayers(layout.mode, seed), 0
    while (decision := game.decision) and count != MOST_COMMANDS.get(level):
        command = players[decision.seat, level].choose(game.view(decision.seat))
        game.apply(command)
        count += 1
        yield command


def _describe(command: Command) -> list[object]:
    """Fields go by name and defaults are left out, so that a new field changes no digest."""
    values = {field.name: (getattr(command, field.name), field.default) for field in fields(command)}
    given = {name: value for name, (value, default) in values.items() if value != default}
    return [command.__struct_config__.tag, given]


def digest(name: str) -> str:
    commands = list(_commands(name))
    text = json.dumps(commands, sort_keys=True, default=_describe)
    return f"{len(commands)} commands, {hashlib.sha256(text.encode()).hexdigest()[:16]}"


def main() -> None:
    began = process_time()
    digests = {name: digest(name) for name in names()}
    GOLDEN.write_text(json.dumps(digests, indent=1) + "\n", encoding="utf-8")
    print(f"Recorded {len(digests)} games in {process_time() - began:.1f} s of processor time.")


if __name__ == "__main__":
    main()
