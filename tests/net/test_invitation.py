from dataclasses import replace

import ifaddr
import pytest

from derelict.core.errors import InputError
from derelict.net.addresses import home_addresses
from derelict.net.invitation import Invitation

INVITATION = Invitation("192.168.1.20", 4000, bytes(range(20)), bytes(range(100, 132)))
LINE = str(INVITATION)


def at(address):
    return LINE.replace("192.168.1.20:4000", address)


def test_an_invitation_is_one_line_with_a_plain_address_and_its_repr_keeps_the_secret():
    assert LINE.startswith("derelict://192.168.1.20:4000/") and LINE.split() == [LINE]
    assert "secret" not in repr(INVITATION)


@pytest.mark.parametrize(
    "pasted",
    [
        LINE,
        LINE.upper(),
        f"\ufeff  {LINE}\r\n",
        f'"{LINE}"',
        f"“{LINE}”.",
        f"<{LINE}>",
        f"```\n{LINE}\n```",
        f"**_{LINE}_**!",
        f"[12:30] Host: join me at {LINE} see you at 8/9",
        f"[{LINE}]({LINE})",
        f"> {LINE[:20]}\r\n> {LINE[20:70]}\r\n> {LINE[70:]}",
        f"{LINE[:50]}\u200b\u00ad\u00a0{LINE[50:]}/",
    ],
)
def test_it_survives_pasting(pasted):
    assert Invitation.parse(pasted) == INVITATION


@pytest.mark.parametrize(
    ("address", "host", "port"),
    [
        ("203.0.113.9 : 65535", "203.0.113.9", 65535),
        ("[2001:db8::1]:4000", "2001:db8::1", 4000),
        ("2001:db8::1:4000", "2001:db8::1", 4000),
        ("[fe80::1%eth0]:1", "fe80::1%eth0", 1),
        ("my-pc.example.org:4000", "my-pc.example.org", 4000),
        ("büro.example:4000", "xn--bro-hoa.example", 4000),
    ],
)
def test_the_address_can_be_mended(address, host, port):
    mended = Invitation.parse(at(address))
    assert mended == replace(INVITATION, host=host, port=port) == Invitation.parse(str(mended))


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        (" \n", "is empty"),
        ("x" * 5000, "too long"),
        ("192.168.1.20:4000", "should start with derelict://"),
        (LINE[:-5] + "…", "cut short.* 83 of 88"),
        (LINE[:20], "cut short"),
        (LINE[:-1] + "1", "wrong or missing character"),
        (f"{LINE[:50]}{LINE[51:]} thanks", "wrong or missing character"),
        (at("192.168.1.20"), "no port"),
        (at("[2001:db8::1]"), "no port"),
        (at("2001:db8::1"), "no port"),
        (at(":4000"), "no host"),
        (at("pc:70000"), "from 1 to 65535"),
        (at("pc:4o00"), "from 1 to 65535"),
        (at("192.168.1.300:4000"), "not an IP address"),
        (at("192.168.1:4000"), "not an IP address"),
        (at("me@pc:4000"), "not an IP address"),
        (at("a..b:4000"), "not an IP address"),
        (at("\ud800:4000"), "not an IP address"),
        (f"{LINE} {at('pc:1')}", "more than one"),
    ],
)
def test_a_damaged_one_names_the_cause(pasted, cause):
    with pytest.raises(InputError, match=cause):
        Invitation.parse(pasted)


def test_a_slip_anywhere_in_the_code_is_noticed():
    for index in range(len(LINE) - 88, len(LINE)):
        with pytest.raises(InputError, match="wrong or missing"):
            Invitation.parse(LINE[:index] + ("b" if LINE[index] == "a" else "a") + LINE[index + 1 :])


def test_home_addresses_come_first_and_loopback_only_when_alone(monkeypatch):
    cards = {
        "lo": ["127.0.0.1", ("::1", 0, 0)],
        "docker0": ["172.17.0.1"],
        "eth0": [("fe80::1", 0, 2), ("2001:db8::5", 0, 0), "169.254.3.3", "10.0.0.7"],
        "wlan0": ["192.168.1.20"],
    }
    adapters = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n) for ip in ips]) for n, ips in cards.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert home_addresses() == ["192.168.1.20", "10.0.0.7", "2001:db8::5", "172.17.0.1"]
    del adapters[1:]
    assert home_addresses() == ["127.0.0.1"]
