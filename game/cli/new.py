"""Implements the `new` command."""

from argparse import Namespace
from typing import Any

from msgspec.structs import asdict
from tqdm import tqdm

from ..board.layout import Mode, Objective
from ..content.hulk_request import Difficulty, HulkRequest, Size, any_seed
from ..content.starter_map import check_free, hulk_path, untuned_hulk, write_hulk, write_starter
from ..core.errors import InputError
from ..session.hulk_tuning import Tuning, next_trial
from . import campaigns, packs
from .arguments import ANY
from .output import print_json

_CHOICES = {"size": Size, "objective": Objective, "difficulty": Difficulty}


def _request(options: Namespace, seed: int) -> HulkRequest:
    given = {name: text for name in _CHOICES if (text := getattr(options, name))}
    choices: dict[str, Any] = {
        name: None if text == ANY else _CHOICES[name](text) for name, text in given.items()
    }
    return HulkRequest(seed, **choices)


def _tune(request: HulkRequest) -> Tuning:
    tuning = Tuning(request)
    with tqdm(desc="Tuning", total=tuning.games_left, unit="game", leave=False, disable=None) as progress:
        while tuning.games_left:
            tuning = next_trial(tuning)
            progress.total = len(tuning.trials) + tuning.games_left
            progress.update()
    return tuning


def _tuning_json(tuning: Tuning) -> dict[str, object]:
    estimate = tuning.estimate
    return asdict(tuning.request.choices()) | {
        "games": len(tuning.trials),
        "rate": round(estimate.rate, 2),
        "in_band": tuning.in_band(estimate),
    }


def _check_flags(options: Namespace) -> None:
    for name in _CHOICES:
        if getattr(options, name) and (options.raid or options.pack or not options.random):
            raise InputError(f"--{name} is for a generated mission: give --random, and no --raid or --pack.")
    if options.seed is not None and not (options.random or options.pack or options.campaign):
        raise InputError("--seed picks a generated hulk, so it needs --random.")


def new(options: Namespace) -> None:
    _check_flags(options)
    if options.campaign:
        campaigns.new(options)
        return
    if options.pack:
        packs.new(options)
        return
    mode = Mode.RAID if options.raid else Mode.MISSION
    seed = any_seed() if options.seed is None else options.seed
    facts: dict[str, object] = {"seed": seed} if options.random else {}
    notes = []
    if not options.random:
        path = write_starter(options.folder, mode)
    elif options.raid:
        path = write_hulk(options.folder, untuned_hulk(mode, seed))
    else:
        request = _request(options, seed)
        check_free(hulk_path(options.folder, request.name))
        tuning, choices = _tune(request), request.choices()
        path, facts = write_hulk(options.folder, tuning.hulk), _tuning_json(tuning)
        notes = [f"Size: {choices.size}. Objective: {choices.objective}. Difficulty: {choices.difficulty}."]
        notes.append(tuning.summary())
    if options.json:
        print_json({"path": str(path), "mode": mode, **facts})
        return
    print(f"Wrote {path}, from seed {seed}." if options.random else f"Wrote {path}.", *notes, sep="\n")
    print("To edit it, open the .tiled-project file beside it in Tiled. To play it:")
    print(f'  derelict play "{path}"')
