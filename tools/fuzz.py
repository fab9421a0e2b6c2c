"""Mutated files of every kind, invitations and network messages must load or get a message, and soon.

python -m tools.fuzz [--rounds N] [--seed N] [--keep FOLDER] [KIND ...]
"""

import argparse
import faulthandler
import json
import os
import random
import re
import sys
import tempfile
import traceback
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from derelict.ai.campaign import prepare
from derelict.board.layout import Mode
from derelict.campaign.route import new_run, setup_of
from derelict.content.campaigns.check import check_campaign
from derelict.content.campaigns.starter import write_starter_campaign
from derelict.content.maps import load_map
from derelict.content.starter_map import write_starter
from derelict.core.errors import InputError
from derelict.session import best_results, places, savefile, saves, settings
from derelict.session.replay import Replay
from derelict.session.runs import StoredRun
from derelict.session.session import Session
from derelict.sim.plan import BatchPlan
from tools.fuzz_changes import Target, mutate_text, play_on
from tools.fuzz_files import file_targets
from tools.fuzz_net import net_targets

SAMPLES = Path(__file__).resolve().parent.parent / "tests" / "samples"
HANG_SECONDS = 60
ODD_VALUES = [None, True, 0, -1, 1, 7, 10**12, 0.5, "", "x", [], {}, [[]], [0, 0]]


def reseal(document: dict[str, Any]) -> bytes:
    """Return a save with a right checksum, so that a change gets past it to the checks behind."""
    document["checksum"] = savefile.checksum(json.dumps(document["game"]).encode())
    return json.dumps(document).encode()


def mutate_sealed(data: bytes, chance: random.Random) -> bytes:
    document = json.loads(data)
    parent = document["game"]
    while True:
        key = chance.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
        if not (parent[key] and isinstance(parent[key], dict | list)) or chance.random() < 0.1:
            break
        parent = parent[key]
    if chance.random() < 0.2:
        del parent[key]
    else:
        parent[key] = chance.choice(ODD_VALUES)
    return reseal(document)


def open_save(path: Path) -> Session:
    session = saves.load(path)
    replay = Replay(session)
    for position in 0, len(replay) // 2, len(replay):
        replay.view(position, None)
    return session


def use_map(path: Path) -> None:
    play_on(Session.start(BatchPlan(load_map(path).layout, raiders=2).setup(0), {}, 0))


def use_campaign(path: Path) -> None:
    report = check_campaign(path.parent)
    if report.problems:
        raise InputError(str(report.problems[0]))
    play_on(Session.start(setup_of(prepare(new_run(report.campaign, "", "easy", 0))), {}, 0))


def targets(folder: Path) -> dict[str, list[Target]]:
    """Make fresh copies of every kind of file, in `folder`."""
    from derelict.content.characters import EXAMPLE, load_character

    def copies(*paths: Path) -> Iterator[Path]:
        for path in paths:
            (folder / path.name).write_bytes(path.read_bytes())
            yield folder / path.name

    starters = {mode: write_starter(folder / mode, mode) for mode in Mode}
    raid = load_map(starters[Mode.RAID]).layout

    def use_character(path: Path) -> None:
        session = Session.start(
            BatchPlan(raid, raiders=2, characters=(load_character(path),)).setup(0), {}, 0
        )
        play_on(open_save(saves.save(session, folder / "raid.json")))

    write_starter_campaign(folder / "campaign")
    games = list(copies(*sorted(SAMPLES.glob(f"*{saves.SUFFIX}"))))
    tileset = next((folder / Mode.MISSION).rglob("derelict.tsx"))
    return {
        **net_targets(folder, [*map(load_map, starters.values())]),
        **file_targets(folder, load_map(starters[Mode.MISSION]).layout, raid),
        "saves": [(path, mutate_text, lambda path: play_on(open_save(path))) for path in games],
        "resealed": [(path, mutate_sealed, open_save) for path in games],
        "maps": [(path, mutate_text, use_map) for path in starters.values()],
        "tilesets": [(tileset, mutate_text, lambda _: use_map(starters[Mode.MISSION]))],
        "campaigns": [(folder / "campaign" / "campaign.toml", mutate_text, use_campaign)],
        "characters": [(path, mutate_text, use_character) for path in copies(EXAMPLE)],
        "settings": [
            (path, mutate_text, settings.FORMAT.read) for path in copies(*SAMPLES.glob("settings*"))
        ],
        "runs": [
            (path, mutate_text, lambda path: play_on(StoredRun.open(path).session()))
            for path in copies(*SAMPLES.glob("run-*"))
        ],
        "places": [(path, mutate_text, places.FORMAT.read) for path in copies(*SAMPLES.glob("places*"))],
        "results": [
            (path, mutate_text, best_results.FORMAT.read) for path in copies(*SAMPLES.glob("results*"))
        ],
    }


def fuzz(files: list[Target], seeds: range) -> Iterator[tuple[str, str, bytes]]:
    """Yield for each seed "loaded", "refused" or a traceback, then the mutated file's name and bytes."""
    for seed in seeds:
        chance = random.Random(seed)
        path, mutate, use = chance.choice(files)
        sound = path.read_bytes()
        path.write_bytes(spoilt := mutate(sound, chance))
        try:
            use(path)
            verdict = "loaded"
        except InputError:
            verdict = "refused"
        except Exception:
            verdict = traceback.format_exc()
        path.write_bytes(sound)
        yield verdict, f"{seed}-{path.name}", spoilt


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", metavar="KIND")
    parser.add_argument("--rounds", type=int, default=1000, help="for each kind")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, default=Path("build/fuzz"), help="where finds are written")
    options = parser.parse_args()
    finds: set[str] = set()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DERELICT_HOME"] = folder
        everything = targets(Path(folder))
        for kind in options.kinds or everything:
            counts: Counter[str] = Counter()
            for verdict, name, data in fuzz(
                everything[kind], range(options.seed, options.seed + options.rounds)
            ):
                faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
                counts[verdict if verdict in ("loaded", "refused") else "crashed"] += 1
                place = re.findall(r'File ".*', verdict)[-1:]
                if place and place[0] not in finds:
                    finds.add(place[0])
                    options.keep.mkdir(parents=True, exist_ok=True)
                    (options.keep / name).write_bytes(data)
                    print(options.keep / name, verdict, sep="\n")
            print(kind, dict(counts), flush=True)
    sys.exit(bool(finds))


if __name__ == "__main__":
    main()
