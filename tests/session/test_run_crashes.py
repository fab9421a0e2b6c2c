"""However a run is cut short, it comes to the same end as one that was not."""

import errno
import os
import subprocess
import sys
import time
from itertools import count
from pathlib import Path

import pytest

from derelict.core.errors import InputError
from derelict.session.runs import StoredRun
from tests.campaign.runs import new_run, play_to_the_end

ROOT = Path(__file__).resolve().parents[2]


class Killed(BaseException):
    pass


def kill_before(rename, source, target):
    raise Killed


def kill_after(rename, source, target):
    rename(source, target)
    raise Killed


def fill_the_disk(rename, source, target):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize("fault", [kill_before, kill_after, fill_the_disk])
def test_a_fault_at_any_write_neither_loses_a_result_nor_counts_it_twice(tmp_path, monkeypatch, fault):
    start = new_run(tmp_path, "fire", "lose")
    expected, rename = play_to_the_end(StoredRun.create(start).path), Path.replace
    assert [result.won for result in expected.results] == [True, False]
    monkeypatch.setattr(os, "fsync", lambda _: None)
    for faulty in count():
        path, writes = StoredRun.create(start).path, count()

        def replace(source, target, writes=writes, faulty=faulty):
            return fault(rename, source, target) if next(writes) == faulty else rename(source, target)

        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", replace)
            try:
                play_to_the_end(path)
            except (Killed, InputError):
                assert next(writes) == faulty + 1
            else:
                if next(writes) <= faulty:
                    break
        assert play_to_the_end(path) == expected
    assert faulty > 10


def test_a_process_that_is_killed_again_and_again_comes_to_the_same_end(tmp_path):
    start = new_run(tmp_path, "fire", "rescue", "lose", "fire", ironman=True)
    expected, path = play_to_the_end(StoredRun.create(start).path), StoredRun.create(start).path
    code = "import sys, pathlib, tests.campaign.runs as it; it.play_to_the_end(pathlib.Path(sys.argv[1]))"
    for writes in (4, 7):
        goal = StoredRun.open(path).claim.checksum + writes
        with subprocess.Popen([sys.executable, "-c", code, path], cwd=ROOT) as child:
            while child.poll() is None and StoredRun.open(path).claim.checksum < goal:
                time.sleep(0.01)
            child.kill()
        assert StoredRun.open(path).claim.checksum >= goal or StoredRun.open(path).run.ending
    assert play_to_the_end(path) == expected
