"""Who gets a link, what passes over it, and what each failure says."""

import errno
import random
import socket
import subprocess
import sys
from dataclasses import replace

import msgspec
import pytest

from derelict.core.errors import InputError
from derelict.net.certificate import Identity
from derelict.net.limits import LIMITS
from derelict.net.listener import Listener
from derelict.net.sockets.greeting import release
from tests.net.links import IDENTITY, LOOPBACK, ending, heard, quiet_loopback, until, works

net = pytest.fixture(quiet_loopback)


def test_messages_arrive_whole_and_in_order_and_then_the_reason(net):
    host, guest = net.join(net.listen())
    messages = [b"", b"one", random.Random(1).randbytes(300_000), b"last"]
    for message in messages:
        host.send(message)
    host.close("You were\x1b removed." + "é" * 200)
    assert [until(guest.receive) for _ in messages] == messages
    assert ending(guest) == "You were removed." + "é" * 51
    assert guest.connected and not guest.final


def test_a_message_sent_while_dialling_arrives(net):
    listener = net.listen()
    net.dial(listener.invitation()).send(b"early")
    assert until(until(listener.accept).receive) == b"early"


def test_small_messages_are_not_held_back(net):
    ends = net.join(net.listen())
    assert works(*ends)
    for end in ends:
        bare = end._connection.transport.get_extra_info("socket")
        assert bare.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_a_wrong_certificate_is_told_nothing(net):
    port, invitation = net.bare_port()
    guest = net.dial(invitation)
    guest.send(b"hello")
    said = b""
    # The guest may hang up before this end has finished with TLS.
    try:
        said = heard(net.pick_up(port, Identity.create()))
    except OSError as error:
        assert not isinstance(error, TimeoutError)
    assert said == b""
    assert "certificate differs" in ending(guest) and guest.final


def test_a_wrong_secret_gets_no_link(net):
    listener = net.listen()
    guest = net.dial(replace(listener.invitation(), secret=bytes(20)))
    assert "did not accept this invitation's secret" in ending(guest) and guest.final
    assert listener.accept() is listener.notice() is None


def test_a_stranger_does_not_learn_the_release(net):
    stranger = net.stranger(net.listen(), secure=True)
    stranger.sendall(b"GET / HTTP/1.1\r\nAuthorization: \xff\r\nAuthorization: b\r\n\r\n")
    answer = heard(stranger)
    assert answer.startswith(b"HTTP/1.1 403") and b"Derelict" not in answer


def test_different_releases_say_so_on_both_sides(net, monkeypatch):
    listener = net.listen()
    monkeypatch.setattr("derelict.net.sockets.greeting.release", lambda: "99.0")
    guest = net.dial(listener.invitation())
    assert ending(guest).startswith(f"The host has Derelict {release()}, and you have 99.0.") and guest.final
    assert f"has Derelict 99.0, and you have {release()}." in listener.notice()
    assert listener.accept() is None


def test_a_guest_checks_the_release_too_and_shows_no_strange_one(net):
    guest, _ = net.bare_host(release="<b>" * 50)
    assert ending(guest).startswith("The host has Derelict (unknown)") and not guest.connected


def test_no_proxy_from_the_environment_is_used(net, monkeypatch):
    _, proxy = net.bare_port()
    for name in ("https_proxy", "wss_proxy", "all_proxy"):
        monkeypatch.setenv(name, f"http://{proxy.address}")
    monkeypatch.setenv("no_proxy", "")
    assert works(*net.join(net.listen()))


def test_a_redirect_is_not_followed(net):
    port, invitation = net.bare_port()
    guest = net.dial(invitation)
    host = net.pick_up(port)
    host.recv(65536)
    host.sendall(b"HTTP/1.1 302 Found\r\nLocation: /elsewhere\r\nContent-Length: 0\r\n\r\n")
    assert ending(guest) == "The host is not taking players now."


def test_a_restarted_host_takes_its_old_port_and_invitation_at_once(net):
    first = net.listen()
    _, guest = net.join(first)
    first.close()
    stored = msgspec.json.decode(msgspec.json.encode(IDENTITY), type=Identity)
    second = Listener(LOOPBACK, first.port, stored)
    net.callback(second.close)
    assert ending(guest) == "The host closed the game."
    assert second.invitation() == first.invitation() and works(*net.join(second))


def test_what_stops_hosting_is_named(net):
    with pytest.raises(InputError, match="is in use"):
        net.listen(port=net.listen().port)
    with pytest.raises(InputError, match="from 0 to 65535"):
        net.listen(port=70000)
    with pytest.raises(InputError, match="not an IP address"):
        Listener("127.0.0.1:80", 0, IDENTITY)
    for field in ("key", "certificate", "secret"):
        with pytest.raises(InputError, match="stored key is damaged"):
            Listener(LOOPBACK, 0, msgspec.structs.replace(IDENTITY, **{field: b"cut"}))


def failing(error):
    def fail(*_, **__):
        raise error

    return fail


def test_an_address_of_another_machine_cannot_be_listened_on(net, monkeypatch):
    monkeypatch.setattr(socket, "create_server", failing(OSError(errno.EADDRNOTAVAIL, "")))
    with pytest.raises(InputError, match="not one of this machine's addresses"):
        net.listen()


def test_an_unknown_name_is_named(net, monkeypatch):
    invitation = replace(net.listen().invitation(), host="localhost")
    monkeypatch.setattr(socket, "getaddrinfo", failing(socket.gaierror()))
    assert ending(net.dial(invitation)).startswith("No machine called localhost was found.")


def test_a_refused_call_may_be_tried_again(net):
    unheard = net.enter_context(socket.socket())
    unheard.bind((LOOPBACK, 0))
    guest = net.dial(replace(net.listen().invitation(), port=unheard.getsockname()[1]))
    # macOS lets a call to a port that is bound, but not listening, time out.
    assert ("did not answer" if sys.platform == "darwin" else "Nobody is hosting") in ending(guest)
    assert not guest.final


def test_a_host_that_says_nothing_times_out(net):
    _, invitation = net.bare_port()
    assert "did not answer in time" in ending(net.dial(invitation, replace(LIMITS, dial_seconds=0.1)))


@pytest.mark.parametrize("secure", [False, True])
def test_a_port_of_some_other_program_is_named(net, secure):
    port, invitation = net.bare_port()
    guest = net.dial(invitation)
    other = net.pick_up(port) if secure else net.enter_context(port.accept()[0])
    other.recv(65536)
    other.sendall(b"220 Some other program is ready\r\n")
    other.close()
    assert "did not answer as a Derelict game" in ending(guest)


def test_closing_stops_a_call(net):
    port, invitation = net.bare_port()
    guest = net.dial(invitation, replace(LIMITS, dial_seconds=600))
    host = net.pick_up(port)
    guest.close("Cancelled.")
    heard(host)
    assert guest.closed == "Cancelled."


def test_libraries_load_only_to_dial_and_the_last_words_leave_before_exit(net):
    program = """
import importlib, pkgutil, sys, threading
import derelict.cli.main, derelict.net, derelict.ui.launch, derelict.ui.navigation
from derelict.net import dialler, invitation, link
for module in pkgutil.iter_modules(derelict.net.__path__, "derelict.net."):
    importlib.import_module(module.name)
assert not {"websockets", "cryptography", "ifaddr"} & set(sys.modules)
assert threading.active_count() == 1
guest = dialler.dial(invitation.Invitation.parse(sys.argv[1]))
while not (guest.connected or guest.closed):
    link.wait(1)
guest.send(bytes(900_000))
guest.close("Goodbye.")
"""
    listener = net.listen()
    subprocess.run([sys.executable, "-c", program, str(listener.invitation())], check=True, timeout=60)
    host = until(listener.accept)
    assert (len(until(host.receive)), ending(host)) == (900_000, "Goodbye.")
