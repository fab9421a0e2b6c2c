"""Implements the `join` command."""

import sys
import time
from argparse import Namespace
from contextlib import closing

from ..ai.players import parse_level
from ..core.errors import InputError
from ..net import online
from ..net.computer_seat import ComputerSeat
from ..net.guest import Guest
from ..net.invitation import Invitation
from ..net.link import wait
from ..net.lobby import Side
from ..net.tickets import has_token
from .output import note, print_json
from .play import own_name
from .replay import outcome_of, result_of
from .signals import stop_requests
from .window import balance

# A host has this long to answer a first call, to answer a player who comes back, and to return once met.
FIRST_SECONDS, REJOIN_SECONDS, RETURN_SECONDS = 5.0, 60.0, 600.0
_IDLE_SECONDS = 0.05


def _play(guest: Guest, level: str | None, patience: float, stops: list[int]) -> None:
    player, troubled = ComputerSeat(guest, level), False
    last = linked = time.monotonic()
    while not stops:
        now = time.monotonic()
        guest.update(now - last)
        last, linked = now, now if guest.connected else linked
        while guest.notices:
            note(guest.notices.popleft())
        if guest.replay:
            return
        if guest.ended or (guest.trouble and now - linked > (RETURN_SECONDS if guest.lobby else patience)):
            raise InputError(guest.ended or guest.trouble)
        if (guest.lobby or patience > FIRST_SECONDS) and troubled != (troubled := bool(guest.trouble)):
            note(f"{guest.trouble} Dialling again." if troubled else "The link is back.")
        wait(player.update() or _IDLE_SECONDS)


def _print_result(guest: Guest, options: Namespace) -> None:
    if options.json:
        print_json(
            {"seat": next(iter(guest.seats), None), "outcome": guest.replay and outcome_of(guest.replay)}
        )
    elif guest.replay:
        print(f"{result_of(guest.replay)}.")
    if guest.replay_path:
        note(f"The replay is {guest.replay_path}")
    sys.stdout.flush()


def join(options: Namespace) -> None:
    invitation = Invitation.parse(options.invitation)
    side: Side | None = None if options.watch else options.side or "any"
    if options.ai is None and not options.json:
        from ..ui.launch import open_invitation

        open_invitation(invitation, own_name(options), side, balance)
        return
    if options.ai is None and not options.watch:
        raise InputError("--json opens no window, so it needs --ai LEVEL or --watch.")
    level = None if options.ai is None or options.watch else parse_level(options.ai)
    name = (options.name is not None and own_name(options)) or ("Spectator" if options.watch else "Bot")
    patience = REJOIN_SECONDS if has_token(invitation.fingerprint.hex()) else FIRST_SECONDS
    with stop_requests() as stops, closing(online.join(invitation, name, side, patient=True)) as guest:
        _play(guest, level, patience, stops)
        if guest.replay:
            _print_result(guest, options)
    if not guest.replay:
        _print_result(guest, options)
