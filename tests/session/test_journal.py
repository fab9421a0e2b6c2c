"""Whatever a hosted game has told anybody is in its autosave or the journal beside it."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from derelict.core.errors import InputError
from derelict.session import journal, saves
from derelict.session.messages import Remember, Submit, Undo
from tests.session.games import both_modes, finished, new_session, played, random_commands
from tests.session.test_online_host import online
from tools.fuzz import SAMPLES


def play(host, count, seed=0):
    """Yield after each answer to a command, and to an undo of every third that allows one."""
    session = host.session
    peer, _ = host.join(session.people)
    for number, command in enumerate(random_commands(session, count, seed)):
        host.handle(peer, Submit(session.decision.seat, host.revision, command))
        yield
        if session.can_undo and number % 3 == 0:
            host.handle(peer, Undo(session.decision.seat, host.revision, session.moves - 1))
            yield
    host.leave(peer)


def journalled(count=6):
    host = online(new_session(), saved=True)
    positions = [host.session.snapshot() for _ in play(host, count)]
    return host, host.session.autosave.path, positions


def state(session):
    return session.snapshot(), session.timeline.steps, session.notes


@both_modes
def test_every_answer_is_on_the_disk_and_the_save_is_not_rewritten_for_it(mode):
    host = online(new_session(mode), saved=True)
    session, path = host.session, host.session.autosave.path
    written = path.read_bytes()
    peer, _ = host.join(("squad",) if "squad" in session.people else ("raider1",))
    host.handle(peer, Remember(peer.seats[0], "hold"))
    host.leave(peer)
    for _ in play(host, 12):
        assert state(saves.load(path)) == state(session)
    assert path.read_bytes() == written


def play_until_killed():
    host = online(new_session(), saved=True)
    print(host.session.autosave.path, flush=True)
    session = host.session
    peer, _ = host.join(session.people)
    for command in random_commands(session, 5000):
        host.handle(peer, Submit(session.decision.seat, host.revision, command))
        print(session.moves, session.snapshot().rolled, flush=True)
        host.update(0)
        if session.turn > 3:
            break
    sys.stdin.read()


def test_a_killed_host_loses_nothing_that_it_acknowledged():
    code = "from tests.session.test_journal import play_until_killed as play; play()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], cwd=SAMPLES.parents[1], text=True, **pipes) as child:
        path = Path(child.stdout.readline().strip())
        told = [child.stdout.readline() for _ in range(25)]
        child.kill()
        told += [line for line in child.stdout if line.endswith("\n")]
    moves, rolled = map(int, told[-1].split())
    session = saves.load(path)
    assert session.moves - moves in (0, 1)
    assert session.timeline.rolled(moves) == rolled
    again = online(session, saved=True)
    assert (again.session.autosave.path, state(saves.load(path))) == (path, state(session))


@pytest.mark.parametrize("lost", [2, 30])
def test_a_torn_last_entry_is_left_out_and_play_goes_on(lost):
    _, path, positions = journalled()
    journal.path_of(path).write_bytes(journal.path_of(path).read_bytes()[:-lost])
    host = online(saves.load(path), saved=True)
    assert host.session.snapshot() == positions[-2]
    list(play(host, 3))
    assert state(saves.load(path)) == state(host.session)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"kept"', b'"kep', "entry 1"),
        (b'"kept":0', b'"kept":9', "damaged"),
        (b'[["squad"', b'[["enemy"', "entry 1"),
        (b":1,", b":2,", "newer version"),
    ],
)
def test_a_damaged_or_newer_journal_is_refused(old, new, cause):
    _, path, _ = journalled()
    journal.path_of(path).write_bytes(journal.path_of(path).read_bytes().replace(old, new, 1))
    with pytest.raises(InputError, match=cause):
        saves.load(path)


def test_a_journal_that_its_save_has_overtaken_is_ignored():
    host, path, _ = journalled()
    stale = journal.path_of(path).read_bytes()
    saves.autosave(played(host.session, 5))
    journal.path_of(path).write_bytes(stale)
    assert state(saves.load(path)) == state(host.session)


def test_play_from_a_copy_of_the_save_does_not_write_over_the_journal(tmp_path):
    host, path, _ = journalled()
    copy = Path(shutil.copy(path, tmp_path))
    assert saves.autosave(played(saves.load(copy), 2, seed=5)) != path
    assert state(saves.load(path)) == state(host.session)


def test_a_journal_that_is_gone_is_made_good_by_a_whole_save():
    host, path, _ = journalled()
    journal.path_of(path).unlink()
    next(play(host, 1))
    assert state(saves.load(path)) == state(host.session)


def test_a_host_killed_at_the_last_move_leaves_a_replay_when_it_starts_again():
    host, path, _ = journalled()
    finished(host.session)
    host.autosaver.before_telling()
    online(saves.load(path), saved=True)
    assert [file.name.endswith("-replay.save.json") for file in saves.saves_folder().iterdir()] == [True]


def test_the_sample_journal_is_taken_in_and_plays_on():
    session = saves.load(SAMPLES / "journal-1" / "hosted.save.json")
    assert (session.moves, session.snapshot().rolled) == (16, 5)
    assert played(session, 10).moves == 26
