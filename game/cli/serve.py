"""Implements the `serve` command."""

import sys
import time
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from ..ai.players import DEFAULT_LEVEL, parse_level
from ..board.layout import Mode
from ..content.campaigns.library import named_campaign
from ..content.maps import LoadedMap, find_map, load_map
from ..content.packs.active import campaign_in_force
from ..content.packs.files import campaign_holding
from ..content.raids import raid_setup
from ..core.errors import InputError
from ..net.forces import Forces
from ..net.link import wait
from ..net.lobby import Lobby, Terms, seat_label
from ..net.online import HostedTable, was_hosted
from ..raid.setup import gm_seat, raider_seat
from ..session import runs, saves
from ..session.ai_worker import AiWorker
from ..session.savefile import FORMAT
from ..session.session import PERSON, Session, fresh_seed
from ..session.store import write_atomically
from .game_flags import plan_for
from .output import note, print_json, printable
from .play import armies_of, gms_of, refuse_new_game_flags
from .replay import result_of, summary
from .signals import stop_requests

_IDLE_SECONDS = 0.05
_NO_CAMPAIGN = "A campaign is played alone. Serve a map, or the save of a single game."


def _forces(loaded: LoadedMap, options: Namespace) -> Forces:
    level = parse_level(DEFAULT_LEVEL if options.ai is None else options.ai)
    plan = plan_for(loaded.layout, options)
    if loaded.layout.mode is Mode.MISSION:
        forces = Forces(loaded, Terms(level, options.clock, options.classic), options.seed)
        forces.set_squads(plan.squads)
        return forces
    entrants = plan.entrants(fresh_seed() if options.seed is None else options.seed)
    gms, armies = gms_of(options, level), armies_of(options)
    # A fault in the flags must show now, and not once the friends have come.
    raid_setup(loaded.layout, entrants, PERSON in gms, len(gms), armies)
    forces = Forces(loaded, Terms(level, raiders=len(entrants), gms=len(gms)), options.seed)
    forces.characters = {raider_seat(slot): profile for slot, (_, profile) in enumerate(entrants)}
    forces.computer = {gm_seat(index): who for index, who in enumerate(gms) if who != PERSON}
    forces.armies = {gm_seat(index): army for index, army in enumerate(armies)}
    return forces


def _invite(table: HostedTable, options: Namespace) -> None:
    listener = table.listener
    note(f"Listening on port {listener.port}, at {', '.join(listener.addresses())}.")
    if options.seed is not None:
        note("Anybody who knows or guesses the seed can foretell the dice.")
    if options.invite_file:
        write_atomically(options.invite_file, f"{table.invitation}\n".encode(), private=True)
        note(f"The invitation is in {options.invite_file}.")
    else:
        note("Send this invitation to your friends:")
        print(table.invitation, file=sys.stderr if options.json else sys.stdout, flush=True)


def _seats(lobby: Lobby) -> str:
    return "; ".join(
        f"{seat_label(lobby.mode, each.seat)}: "
        + (f"{each.name}{' (away)' * each.away}" if each.holder else "free" if each.open else "the computer")
        for each in lobby.seats
    )


def _print_game(session: Session | None, options: Namespace) -> None:
    if options.json:
        print_json(session and summary(session, FORMAT.version))
    elif session and session.outcome:
        print(f"{printable(session.layout.full_title)}: {result_of(session)}.")
    sys.stdout.flush()


def _run(table: HostedTable, options: Namespace, stops: list[int]) -> None:
    """The result is printed as soon as there is one, and the table then waits to hand out the replay."""
    last, seats, revision, printed = time.monotonic(), "", None, False
    while not stops:
        now = time.monotonic()
        table.update(now - last)
        last, session = now, table.host.session if table.host else None
        while table.warnings:
            note(table.warnings.pop(0))
        if session and revision is None and session.autosave:
            note(f"The game is autosaved as {session.autosave.path}")
        if table.over and not printed:
            _print_game(session, options)
            printed = True
        if table.finished:
            return
        if session and session.revision != revision:
            revision = session.revision
            continue
        if not printed and seats != (seats := _seats(table.lobby)):
            note(seats)
        wait(_IDLE_SECONDS)


def _host(game: Forces | Session, options: Namespace) -> None:
    with stop_requests() as stops:
        # No window needs frames here, and the links have a thread of their own, so one process does.
        table = HostedTable(game, AiWorker(background=False), options.bind, options.port, begins_itself=True)
        with closing(table):
            _invite(table, options)
            _run(table, options, stops)
        session = table.host.session if table.host else None
        if session and session.autosave and session.decision:
            note(f"To go on, serve {session.autosave.path}")
        if session and session.autosave is None and session.decision:
            raise InputError("The game could not be saved.")
    if not table.over:
        _print_game(session, options)


def serve(options: Namespace) -> None:
    path = Path(options.map)
    if named_campaign(options.map) or runs.is_run(path):
        raise InputError(_NO_CAMPAIGN)
    if not saves.is_save(path):
        loaded = load_map(find_map(options.map))
        with campaign_in_force(campaign_holding(loaded.path)):
            return _host(_forces(loaded, options), options)
    session = saves.load(path)
    refuse_new_game_flags(options)
    if session.terms.run:
        raise InputError(_NO_CAMPAIGN)
    if session.outcome and not was_hosted(session):
        return _print_game(session, options)
    with campaign_in_force(session.map_path and campaign_holding(session.map_path)):
        return _host(session, options)
