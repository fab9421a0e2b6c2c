"""The script that the README starts with."""

import io
import shutil
import subprocess

import pytest

import run


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """A copy of the project whose installs and commands are recorded instead of run."""
    shutil.copy(run.ROOT / "pyproject.toml", tmp_path)
    installs, commands = [], []

    def install(folder, python, requirements):
        python.parent.mkdir(parents=True, exist_ok=True)
        python.touch()
        installs.append(requirements)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "install", install)
    monkeypatch.setattr(run, "hand_over", commands.append)
    return installs, commands


def test_playing_installs_no_tools_and_installs_once(clone):
    installs, commands = clone
    run.main([])
    run.main(["play", "mission-1"])
    assert installs == [[]]
    assert commands[1][-3:] == ["derelict", "play", "mission-1"]


def test_testing_needs_no_earlier_run(clone):
    installs, commands = clone
    run.main(["test", "-q"])
    assert "pytest" in installs[0]
    assert commands[0][-4:] == ["pytest", "-n", "auto", "-q"]


def test_a_changed_dependency_is_installed(clone, tmp_path):
    run.main([])
    project = tmp_path / "pyproject.toml"
    project.write_bytes(project.read_bytes().replace(b'"tqdm>=', b'"tqdm~='))
    run.main([])
    assert len(clone[0]) == 2


def test_a_failed_install_is_a_message_and_is_tried_again(clone, monkeypatch):
    install = run.install

    def fail(*arguments):
        install(*arguments)
        raise subprocess.CalledProcessError(1, "pip")

    monkeypatch.setattr(run, "install", fail)
    for _ in range(2):
        with pytest.raises(SystemExit, match="could not be installed"):
            run.main([])
    assert (len(clone[0]), clone[1]) == (2, [])


def test_an_old_python_is_told_so(clone, monkeypatch):
    monkeypatch.setattr(run, "OLDEST_PYTHON", (3, 99))
    with pytest.raises(SystemExit, match=r"needs Python 3\.99"):
        run.main([])


def test_a_damaged_download_of_pip_is_never_kept(tmp_path, monkeypatch):
    monkeypatch.setattr("urllib.request.urlopen", lambda url, timeout: io.BytesIO(b"<html>Log in</html>"))
    with pytest.raises(OSError, match="damaged"):
        run.fetch_pip(tmp_path)
    assert not list(tmp_path.iterdir())
