"""Each limit, broken by a guest and by a host. Most are scaled down, to be quick."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from websockets.frames import Frame, Opcode

from derelict.net.limits import LIMITS
from tests.net.links import ending, heard, quiet_loopback, until, works

net = pytest.fixture(quiet_loopback)
# The library gives up on a faulty host at its next ping.
BRISK = replace(LIMITS, ping_seconds=0.1, close_seconds=0.1)


def traffic(**changes):
    return replace(
        BRISK,
        from_guest=replace(LIMITS.from_guest, **changes),
        from_host=replace(LIMITS.from_host, **changes),
    )


@pytest.fixture(params=["The player", "The host"])
def offender(request, net):
    """Gives a link whose other end sends some frames and reads nothing. A friend must outlast it."""
    friends = []

    def connect(limits, *frames):
        listener = net.listen(limits)
        if limits.silence_seconds == LIMITS.silence_seconds:
            friends.append(net.join(listener))
        is_guest = request.param == "The player"
        if is_guest:
            bare = net.bare_guest(listener)
            link = until(listener.accept)
        else:
            link, bare = net.bare_host(limits)
            until(lambda: link.connected)
        with suppress(OSError):
            bare.sendall(b"".join(f if isinstance(f, bytes) else f.serialize(mask=is_guest) for f in frames))
        return link

    connect.name = request.param
    yield connect
    assert all(works(*ends) for ends in friends)


def binary(size):
    return Frame(Opcode.BINARY, bytes(size))


def test_the_largest_message_passes_each_way_and_a_larger_one_is_not_sent(net):
    listener = net.listen()
    for step, size in ((1, LIMITS.from_host.message_size), (-1, LIMITS.from_guest.message_size)):
        sender, receiver = net.join(listener)[::step]
        sender.send(bytes(size))
        assert len(until(receiver.receive)) == size
        sender.send(bytes(size + 1))
        assert "too large to send" in sender.closed and ending(receiver) == sender.closed


@pytest.mark.parametrize(
    "frames",
    [[binary(1001)], [Frame(Opcode.BINARY, bytes(600), fin=False), Frame(Opcode.CONT, bytes(600))]],
)
def test_a_message_over_the_limit_is_dropped(offender, frames):
    link = offender(traffic(message_size=1000), *frames)
    assert ending(link).startswith(f"{offender.name} sent a message of over 0.001 MB")


@pytest.mark.parametrize(
    "rubbish", [b"\xff" * 100, Frame(Opcode.TEXT, b"hello"), Frame(Opcode.TEXT, b"\xff")]
)
def test_rubbish_is_dropped(offender, rubbish):
    assert ending(offender(BRISK, rubbish)).startswith(f"{offender.name} sent something that is not part")


@pytest.mark.parametrize(
    ("limits", "frame"),
    [
        (traffic(messages_per_second=25), binary(0)),
        (traffic(messages_per_second=25), Frame(Opcode.PING, b"")),
        (traffic(bytes_per_second=1000), binary(100)),
    ],
)
def test_a_flood_is_dropped(offender, limits, frame):
    assert ending(offender(limits, *[frame] * 1000)).startswith(f"{offender.name} sent too much too fast")


def test_a_whole_burst_passes(net):
    host, guest = net.join(net.listen())
    burst = [b"%d" % n for n in range(int(LIMITS.from_guest.messages_per_second * LIMITS.burst_seconds))]
    for message in burst:
        guest.send(message)
    assert [until(host.receive) for _ in burst] == burst


def test_unread_messages_are_bounded(offender):
    link = offender(traffic(backlog=5000), *[binary(0)] * 100)
    assert "too much too fast" in until(lambda: link.closed)


def test_an_end_that_never_reads_is_dropped_at_the_backlog(offender):
    link = offender(traffic(backlog=2_000_000))
    assert "fell too far behind" in until(lambda: link.send(bytes(500_000)) or link.closed)


@pytest.mark.parametrize("megabytes", [0, 30])
def test_a_silent_cut_is_noticed_even_behind_a_full_buffer(offender, megabytes):
    link = offender(replace(traffic(backlog=64_000_000), ping_seconds=0.3, silence_seconds=0.2))
    for _ in range(megabytes):
        link.send(bytes(1_000_000))
    assert ending(link).startswith(f"{offender.name} stopped answering")


def test_a_full_game_says_so_until_somebody_leaves(net):
    listener = net.listen(replace(LIMITS, connections=2))
    first, second = net.join(listener), net.join(listener)
    late = net.dial(listener.invitation())
    assert "is full" in ending(late) and not late.final
    assert "limit is 2 connections" in listener.notice()
    first[1].close()
    ending(first[0])
    assert works(*net.join(listener)) and works(*second)


def test_strangers_who_do_not_greet_are_dropped_and_a_friend_is_not(net):
    listener = net.listen(replace(LIMITS, greet_seconds=1.5))
    friend = net.join(listener)
    strangers = net.stranger(listener), net.stranger(listener, secure=True)
    assert [heard(stranger) for stranger in strangers] == [b"", b""]
    assert works(*friend)


@pytest.mark.parametrize("secure", [False, True])
def test_a_stranger_who_sends_rubbish_is_dropped_at_once(net, secure):
    listener = net.listen(replace(LIMITS, greet_seconds=600))
    stranger = net.stranger(listener, secure)
    stranger.sendall(b"\x00\xffrubbish\r\n\r\n")
    heard(stranger)
    assert listener.accept() is None and works(*net.join(listener))


def test_idle_strangers_make_way_for_a_friend(net):
    listener = net.listen(replace(LIMITS, greet_seconds=600))
    strangers = [net.stranger(listener) for _ in range(LIMITS.ungreeted + 5)]
    assert works(*net.join(listener))
    assert [heard(stranger) for stranger in strangers[:6]] == [b""] * 6


def test_the_manual_states_the_limits():
    manual = (Path(__file__).parents[2] / "docs/playing/online.md").read_text(encoding="utf-8")
    guest, host = LIMITS.from_guest, LIMITS.from_host
    cut = LIMITS.ping_seconds + LIMITS.silence_seconds + LIMITS.close_seconds
    for row in (
        *(
            f"| {getattr(guest, size) / 1e6:g} MB | {getattr(host, size) / 1e6:g} MB |"
            for size in ("message_size", "backlog", "bytes_per_second")
        ),
        f"| {guest.messages_per_second:,} | {host.messages_per_second:,} |",
        f"{LIMITS.burst_seconds} seconds' worth",
        f"| Connections | {LIMITS.connections},",
        f"| Callers who have not yet shown the secret | {LIMITS.ungreeted}.",
        f"| Time to show the secret | {LIMITS.greet_seconds} seconds",
        f"| Time for a host to answer | {LIMITS.dial_seconds} seconds",
        f"| Time to notice a silent cut | {cut} seconds",
    ):
        assert row in manual
