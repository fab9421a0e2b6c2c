"""Implements the `play` command."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from ..ai.players import DEFAULT_LEVEL, LEVELS, parse_level
from ..board.layout import Mode
from ..content.campaigns.library import load_campaign, named_campaign
from ..content.maps import LoadedMap, find_map, load_map
from ..content.packs.active import campaign_in_force
from ..content.packs.files import campaign_holding
from ..core.errors import InputError
from ..raid.setup import Profile, gm_seat, raider_seat
from ..session import runs, saves
from ..session.session import PERSON, Session, fresh_seed
from ..session.settings import load_settings
from ..sim.plan import DEFAULT_RAIDERS, ENEMY_SIDE, SIDES, SQUAD_SIDE
from .game_flags import campaign_species, given, plan_for
from .window import balance

HOTSEAT_RAIDERS = 2
NO_ARMY = "none"
_NEW_GAME_FLAGS = (
    "squad",
    "raiders",
    "character",
    "hotseat",
    "side",
    "gm",
    "army",
    "ai",
    "name",
    "clock",
    "classic",
    "seed",
)


def _mission(loaded: LoadedMap, options: Namespace, level: str, seed: int) -> Session:
    people = SIDES if options.hotseat else (options.side or SQUAD_SIDE,)
    seats = {side: PERSON if side in people else level for side in SIDES}
    return Session.start(plan_for(loaded.layout, options).setup(seed), seats, seed, loaded, options.clock)


def own_name(options: Namespace) -> str:
    if options.name is not None:
        # Bytes that are not text in the system's encoding could never be saved.
        return str(options.name).encode(errors="replace").decode().strip()
    try:
        return load_settings().player_name
    except InputError:
        # The window names a damaged settings file, and starts on the defaults.
        return ""


def gms_of(options: Namespace, level: str, mine: bool = False) -> list[str]:
    """Return who holds each GM's seat. With `mine`, this machine's player is a GM."""
    gms = [who.strip().casefold() for who in options.gm] or [PERSON if mine else level]
    for who in gms:
        if who not in (PERSON, *LEVELS):
            raise InputError(f"Unknown GM '{who}'. --gm takes {PERSON}, or one of {', '.join(LEVELS)}.")
    if mine and PERSON not in gms:
        raise InputError(f"--side {ENEMY_SIDE} makes you a GM, so one --gm must be {PERSON}.")
    return gms


def armies_of(options: Namespace) -> list[Sequence[Profile]]:
    from ..content.armies import find_army

    return [() if name.strip().casefold() == NO_ARMY else find_army(name).models for name in options.army]


def _raid(loaded: LoadedMap, options: Namespace, level: str, seed: int) -> Session:
    from ..content.raids import raid_setup

    gm = options.side == ENEMY_SIDE
    plan = plan_for(loaded.layout, options, HOTSEAT_RAIDERS if options.hotseat else DEFAULT_RAIDERS)
    entrants, gms = plan.entrants(seed), gms_of(options, level, gm)
    seats = {gm_seat(index): who for index, who in enumerate(gms)}
    for slot, (_, profile) in enumerate(entrants):
        person = options.hotseat or (slot == 0 and not gm)
        seats[raider_seat(slot)] = PERSON if person else level
        if person:
            entrants[slot] = (slot == 0 and own_name(options)) or f"Player {slot + 1}", profile
    setup = raid_setup(loaded.layout, entrants, PERSON in gms, len(gms), armies_of(options))
    return Session.start(setup, seats, seed, loaded)


def refuse_new_game_flags(options: Namespace) -> None:
    if flags := given(options, *_NEW_GAME_FLAGS):
        raise InputError(f"{flags[0]} is for a new game. A save goes on with its own seats and dice.")


def open_game(options: Namespace) -> Session:
    if saves.is_save(Path(options.map)):
        session = saves.load(Path(options.map))
        refuse_new_game_flags(options)
        return session
    level = parse_level(DEFAULT_LEVEL if options.ai is None else options.ai)
    loaded = load_map(find_map(options.map))
    start = _raid if loaded.layout.mode is Mode.RAID else _mission
    with campaign_in_force(campaign_holding(loaded.path)):
        return start(loaded, options, level, fresh_seed() if options.seed is None else options.seed)


def _play_campaign(path: Path, options: Namespace) -> None:
    species = campaign_species(load_campaign(path), options)
    level = "" if options.ai is None else parse_level(options.ai)
    if level == "random":
        raise InputError("--ai random is for a single map, not a campaign.")
    from ..ui.launch import open_campaign
    from ..ui.navigator import CampaignOffer

    open_campaign(CampaignOffer(path, species, level, options.seed), balance)


def _play_run(path: Path, options: Namespace) -> None:
    stored = runs.StoredRun.open(path)
    refuse_new_game_flags(options)
    from ..ui.launch import open_run

    open_run(stored, balance)


def play(options: Namespace) -> None:
    if path := named_campaign(options.map):
        _play_campaign(path, options)
    elif runs.is_run(Path(options.map)):
        _play_run(Path(options.map), options)
    else:
        _play_game(options)


def _play_game(options: Namespace) -> None:
    session = open_game(options)
    from ..ui.launch import open_session

    open_session(session, balance)
