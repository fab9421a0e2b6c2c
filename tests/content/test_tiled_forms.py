"""Every way that Tiled saves a map gives the same mission."""

import json
import random
import shutil

import pytest

from derelict.content.checks.run import check_map
from derelict.content.maps import load_map
from tests.content.forms import EXPECTED, SAME, Mix
from tools.fuzz_maps import damaged_reports

PLAIN = (SAME / "plain.tmx").read_text(encoding="utf-8")
DOOR = '<object id="7" type="door" x="288" y="128" width="32" height="32" />'


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SAME, tmp_path / "same")


@pytest.mark.parametrize("path", sorted(SAME.glob("*.tm[xj]")), ids=lambda path: path.name)
def test_each_form_gives_the_same_mission(path):
    assert check_map(path).summary() == EXPECTED
    assert load_map(path).layout.deployments == load_map(SAME / "plain.tmx").layout.deployments


def summary_of(path):
    """The mixes hide layers at random, which is warned of and changes nothing else."""
    summary = check_map(path).summary()
    assert all("is hidden in Tiled" in warning for warning in summary.pop("warnings", ()))
    return summary


def test_any_mix_of_forms_gives_the_same_mission(tmp_path):
    for seed in range(60):
        mix = Mix(tmp_path / str(seed), random.Random(seed))
        assert summary_of(mix.path) == mix.expected, seed


def test_an_infinite_json_map_with_a_json_tileset_and_templates():
    """Tiled 1.8.2 exported the map and the tileset from one of the mixes."""
    folder = SAME.parent / "exported"
    assert summary_of(folder / "map.tmj") == json.loads((folder / "expected.json").read_bytes())


@pytest.mark.parametrize(
    ("figure", "size"),
    [("", 25), ("<ellipse/>", 21), ("<capsule/>", 21), ('<polygon points="0,0 161,0 0,161"/>', 15)],
)
def test_a_shape_covers_the_squares_whose_centres_are_inside(tmp_path, figure, size):
    (tmp_path / "map.tmx").write_text(
        '<map tilewidth="32" tileheight="32" width="5" height="5"><layer name="floor" width="5" height="5">'
        f'<data encoding="csv">{",".join("1" * 25)}</data></layer><objectgroup>'
        f'<object type="deploy" x="0" y="0" width="160" height="160">{figure}</object></objectgroup></map>'
    )
    assert len(check_map(tmp_path / "map.tmx").partial.markers["deploy"]) == size


def test_an_object_overrides_its_template_which_overrides_its_tile(folder):
    def opened(value):
        return f'<properties><property name="open" type="bool" value="{value}"/></properties>'

    def first_door(own, template):
        (folder / "door.tx").write_text(
            '<template><tileset firstgid="1" source="plain.tsx"/>'
            f'<object gid="2" width="32" height="32">{template}</object></template>'
        )
        instance = f'<object id="7" template="door.tx" x="288" y="160">{own}</object>'
        (folder / "map.tmx").write_text(PLAIN.replace(DOOR, instance))
        return load_map(folder / "map.tmx").layout.doors[0]

    tileset = folder / "plain.tsx"
    tileset.write_text(tileset.read_text().replace('type="door" />', f'type="door">{opened("true")}</tile>'))
    assert first_door("", "").open
    assert not first_door("", opened("false")).open
    assert first_door(opened("true"), opened("false")).open


def test_a_missing_image_is_only_a_warning(folder):
    (folder / "plain.png").unlink()
    loaded = load_map(folder / "plain.tmx")
    assert "plain.png" in loaded.warnings[0].message
    assert loaded.decor.deck


def test_a_damaged_file_loads_or_is_refused_with_a_message(tmp_path):
    reports = list(damaged_reports(tmp_path, 150, seed=1))
    assert all(report.layout or report.problems[0].remedy for report in reports)
    assert {report.ok for report in reports} == {True, False}
