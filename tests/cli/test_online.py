"""`derelict serve` and `derelict join`, as real processes on loopback."""

import json
import os
import signal
import stat

import pytest

from derelict.cli import join
from derelict.cli.main import main
from derelict.net.invitation import Invitation
from derelict.session import saves
from tools.bench_net.games import Match, play

LOOPBACK = ["--bind", "127.0.0.1"]
posix = pytest.mark.skipif(os.name != "posix", reason="It needs signals and file modes.")


def stop(match, machine, number):
    os.kill(machine.process.pid, number)
    match.wait_for(lambda: not machine.running)
    return machine.process.exitcode


def test_every_seat_agrees_after_kills_and_cuts():
    game = play(["mission-1"], 2, seed=1, blows=3)
    assert (game["fault"], game["commands"] > 0) == ("", True)


@posix
def test_a_stopped_host_goes_on_from_its_save_and_prints_what_replay_does(capsys):
    with Match(["the-kennel", "--raiders", 1, "--gm", "person", "--character", "farseer"]) as match:
        file = match.folder / "invitation.txt"
        line = file.read_text()
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
        # The delay keeps the game from ending before the host is stopped.
        match.proxy.delay = 0.2
        match.add_guest("--side", "enemy")
        match.add_guest("--side", "squad")
        match.wait_for(lambda: match.save)
        assert stop(match, match.host, signal.SIGTERM) == 0
        assert match.host.printed["outcome"] is None
        assert saves.load(match.save).setup.entrants[0].profile == "farseer"
        file.unlink()
        match.proxy.delay = 0
        match.start(match.host)
        match.wait_for(lambda: not any(machine.running for machine in match.machines))
        assert file.read_text() == line
        assert [machine.process.exitcode for machine in match.machines] == [0, 0, 0]
        assert main(["replay", str(match.save), "--json"]) == 0
        told = json.loads(capsys.readouterr().out)
        assert match.host.printed == told
        assert [guest.printed for guest in match.guests] == [
            {"seat": seat, "outcome": told["outcome"]} for seat in ("enemy", "raider1")
        ]
        assert line.strip() not in match.host.errors


@posix
def test_a_taken_side_a_closed_port_and_ctrl_c(capsys, monkeypatch):
    monkeypatch.setattr(join, "REJOIN_SECONDS", 0)
    with Match(["mission-1", "--classic"]) as match:
        match.add_guest("--side", "squad")
        match.wait_for(lambda: "Squad: guest-1" in match.host.errors)
        arguments = ["join", str(match.invitation), "--ai", "easy", "--side", "squad", "--json"]
        assert main(arguments) == 1
        assert capsys.readouterr() == ("", "No seat is free on that side.\n")
        assert stop(match, match.host, signal.SIGINT) == 130
        match.wait_for(lambda: not match.guests[0].running)
        assert "closed the table" in match.guests[0].errors
        # The proxy still holds the port, and now hangs up on every caller.
        assert main(arguments) == 1
        assert not capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["serve", "late-harvest", *LOOPBACK], "played alone"),
        (["serve", "mission-1", "--raiders", "2", *LOOPBACK], "is for raids"),
        (["serve", "the-kennel", "--raiders", "9", *LOOPBACK], "1 to 8"),
        (["serve", "the-kennel", *["--gm", "easy"] * 5, *LOOPBACK], "1 to 4"),
        (
            ["serve", "mission-1", "--invite-file", f"{__file__}/invitation", *LOOPBACK],
            "could not be written",
        ),
        (["join", "hello", "--ai", "easy"], "not a whole invitation"),
        (["join", str(Invitation("127.0.0.1", 1, bytes(20), bytes(32))), "--json"], "needs --ai"),
    ],
)
def test_bad_input_is_named(arguments, message, capsys):
    assert main(arguments) == 1
    out, errors = capsys.readouterr()
    assert not out
    assert message in errors
