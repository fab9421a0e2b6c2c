"""Requests that decode, but are absurd, change nothing and raise nothing."""

import random
from itertools import islice
from typing import get_args

import msgspec
import pytest
from msgspec import inspect

from derelict.board.layout import Mode
from derelict.content.raids import raid_setup
from derelict.core.game import Refusal
from derelict.session.command_limits import LARGEST_NUMBER, LONGEST_LIST, within_limits
from derelict.session.messages import Delegate, Redo, Refused, Submit, Undo
from derelict.session.modes import ruleset
from derelict.session.session import PERSON, Session
from tests.session.games import both_modes, new_session, random_commands
from tests.session.test_online_host import online

NUMBERS = (-1, 0, 1, 2, 7, 999, LARGEST_NUMBER, -LARGEST_NUMBER, 2**63, -(10**400))
WORDS = ("", "nobody", "\0", "x" * 5000)


def absurd(kind, chance, sound):
    """Return a JSON value of that type. Parts of a `sound` one are kept, to get past the first checks."""
    if sound is not None and chance.random() < 0.5:
        return sound
    match kind:
        case inspect.StructType():
            tag = [kind.tag] if kind.tag else []
            parts = dict(enumerate((sound or ())[len(tag) :]))
            return tag + [absurd(field.type, chance, parts.get(n)) for n, field in enumerate(kind.fields)]
        case inspect.UnionType():
            return absurd(chance.choice(kind.types), chance, None)
        case inspect.TupleType():
            return [absurd(item, chance, sound and sound[n]) for n, item in enumerate(kind.item_types)]
        case inspect.VarTupleType():
            item = absurd(kind.item_type, chance, sound[0] if sound else None)
            return [item] * chance.choice((0, 1, 1, 2, LONGEST_LIST, LONGEST_LIST + 1))
        case inspect.EnumType():
            return chance.choice(list(kind.cls)).value
        case inspect.IntType():
            return chance.choice((chance.choice(NUMBERS), chance.randrange(40)))
        case inspect.StrType():
            return chance.choice(WORDS)
        case inspect.BoolType():
            return chance.random() < 0.5
    return None


def absurd_commands(session, chance, legal=()):
    """Yield commands of every kind, and the `legal` ones with some of their values spoilt."""
    commands = ruleset(session.mode).commands
    kinds = {kind: inspect.type_info(kind) for kind in get_args(commands)}
    while True:
        kind = chance.choice(
            [*kinds, *dict.fromkeys(map(type, legal))]
            if chance.random() < 0.5 or not legal
            else [*dict.fromkeys(map(type, legal))]
        )
        like = [command for command in legal if type(command) is kind]
        value = absurd(kinds[kind], chance, msgspec.to_builtins(chance.choice(like)) if like else None)
        yield msgspec.json.decode(msgspec.json.encode(value), type=commands)


def with_gm(mode, seed):
    session = new_session(mode, seed)
    if mode is Mode.MISSION:
        return session
    entrants = [(each.name, session.setup.profiles[each.profile]) for each in session.setup.entrants]
    setup = raid_setup(session.layout, entrants, True)
    return Session.start(setup, dict.fromkeys((*session.seats, *setup.gm_seats), PERSON), seed)


def fuzz(mode, seed, moves):
    session, chance, refused = with_gm(mode, seed), random.Random(seed), 0
    host = online(Session.start(session.setup, session.seats, f"key {seed}"))
    session = host.session
    peer, _ = host.join(session.people)
    for command in random_commands(session, moves, seed):
        seat, before = session.decision.seat, (session.snapshot(), session.moves, host.revision)
        for bad in islice(absurd_commands(session, chance, session.legal()), 20):
            if within_limits(bad) and not isinstance(session.check(bad), Refusal):
                # What the rules allow must also be carried out without an error.
                command = bad if chance.random() < 0.3 else command
                continue
            host.handle(peer, Submit(seat, host.revision, bad))
            assert isinstance(peer.outbox.pop(), Refused)
            refused += 1
        assert (session.snapshot(), session.moves, host.revision) == before
        host.handle(peer, Submit(seat, host.revision, command))
        assert peer.outbox.pop().answer
    return refused


@both_modes
def test_absurd_commands_are_refused_and_change_nothing(mode):
    assert sum(fuzz(mode, seed, 60) for seed in range(3)) > 1000


@both_modes
@pytest.mark.parametrize("number", NUMBERS[-4:])
def test_absurd_numbers_in_other_requests_change_nothing(mode, number):
    session = new_session(mode)
    host, seat, command = online(session), session.decision.seat, session.legal()[0]
    (peer, _), before = host.join((seat,)), session.snapshot()
    for request in (
        Submit(seat, number, command),
        Submit("nobody", host.revision, command),
        Undo(seat, host.revision, number),
        Redo(seat, host.revision, number),
    ):
        host.handle(peer, request)
        assert isinstance(peer.outbox.pop(), Refused)
    host.handle(peer, Delegate(seat, host.revision, WORDS, WORDS))
    host.update(0)
    assert session.snapshot() == before
