import sys
from importlib import metadata
from pathlib import Path

import msgspec
import numpy
import pygame
import pytest

from tools.build import entry, licences, manual


@pytest.mark.parametrize("before", [{}, {"LD_LIBRARY_PATH": "/opt/lib"}])
def test_other_programs_get_the_environment_that_the_game_was_started_with(monkeypatch, before):
    monkeypatch.setattr(sys, "platform", "linux")
    environment = {"HOME": "/home/a", "_PYI_ARCHIVE_FILE": "derelict", "LD_LIBRARY_PATH": "_internal"}
    environment |= {f"{name}_ORIG": value for name, value in before.items()}
    entry.restore_environment(environment)
    assert environment == {"HOME": "/home/a", **before}


def test_each_bundled_file_brings_the_licences_of_its_package(tmp_path):
    natives = [Path(file.locate()) for file in metadata.files("pygame-ce") if "SDL2" in file.name]
    sources = [*(Path(module.__file__) for module in (msgspec, numpy, pygame)), *natives]
    licences.write_licences(tmp_path, sources, "2.0.0")
    names = {path.name for path in tmp_path.iterdir()}
    assert names == {"README.txt", "Derelict", "Fonts", "Icons", "msgspec", "numpy", "pygame-ce"}
    assert "Sam Lantinga" in (tmp_path / "pygame-ce/libraries/sdl2.txt").read_text("utf-8")
    assert f"numpy {numpy.__version__}\n" in (tmp_path / "README.txt").read_text("utf-8")


def test_a_file_from_no_package_stops_the_build(tmp_path):
    with pytest.raises(licences.LicenceError, match="libstray"):
        licences.packages_of([tmp_path / "libstray.so.1"])


def test_a_new_native_library_in_pygame_stops_the_build():
    with pytest.raises(licences.LicenceError, match=r"for libnew-1\.dll\.$"):
        licences.pygame_texts(["SDL2.dll", "libnew-1.dll", "libogg-15db22d2.so.0.8.6"])


def test_the_manual_links_only_to_what_it_holds(tmp_path):
    root, out = tmp_path.resolve() / "repository", tmp_path / "manual"
    (root / "docs").mkdir(parents=True)
    (root / "README.md").write_text(
        "# A\n[b](docs/b.md#the-keys) [c](game/c.py) [d](https://example.org/d.md)"
    )
    (root / "CHANGELOG.md").write_text("# Changes")
    (root / "docs/b.md").write_text("# B\n## The `keys`\n| Key |\n|---|\n| ×2 |", "utf-8")
    manual.write_manual(root, out)
    links = '<a href="docs/b.html#the-keys">b</a> <a>c</a> <a href="https://example.org/d.md">d</a>'
    assert links in (out / "README.html").read_text("utf-8")
    page = (out / "docs/b.html").read_text("utf-8")
    assert 'id="the-keys"' in page
    assert "<td>×2</td>" in page
