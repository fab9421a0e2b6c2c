"""The commands as processes: their streams and their workers."""

import errno
import subprocess
import sys
import time

import psutil
import pytest

from derelict.cli import maps
from derelict.cli.main import main

DERELICT = [sys.executable, "-m", "derelict"]
SIM = ["sim", "mission-1", "--squad-ai", "random", "--enemy-ai", "random"]


@pytest.mark.parametrize("arguments", [["list"], ["--help"]])
def test_a_closed_pipe_is_no_error(arguments, home):
    with subprocess.Popen([*DERELICT, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as command:
        command.stdout.close()
        assert (command.stderr.read(), command.wait()) == (b"", 0)
    assert not (home / "logs").exists()


@pytest.mark.parametrize(("file", "status"), [(None, 0), ("what?.tmx", 70)])
def test_windows_reports_a_closed_pipe_as_an_invalid_argument(monkeypatch, file, status):
    def fail(options):
        raise OSError(errno.EINVAL, "Invalid argument", file)

    monkeypatch.setattr(maps, "list_", fail)
    monkeypatch.setattr(sys, "platform", "win32")
    assert main(["list"]) == status


def test_commands_run_with_no_streams_as_under_pythonw(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert main([*SIM, "--games", "1", "--jobs", "1"]) == 0
    assert main(["check", "no-such-map"]) == 1


@pytest.mark.skipif(psutil.cpu_count() < 2, reason="One core runs a simulation with no workers.")
def test_a_killed_worker_is_a_plain_message_after_the_totals_so_far(tmp_path, home):
    command = [*DERELICT, *SIM, "--games", "100000", "--jobs", "2", "--save-dir", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as sim:
        try:
            while len(list(tmp_path.glob("*.json"))) < 2 and sim.poll() is None:
                time.sleep(0.02)
            children = psutil.Process(sim.pid).children(recursive=True)
            next(child for child in children if "--multiprocessing-fork" in child.cmdline()).kill()
            out, err = sim.communicate(timeout=60)
        finally:
            sim.kill()
    assert (sim.returncode, len(err.splitlines())) == (1, 1)
    assert "was killed" in err
    assert "The squad won" in out
    assert not (home / "logs").exists()
