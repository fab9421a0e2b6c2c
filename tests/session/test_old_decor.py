from derelict.content.maps import load_map
from derelict.session.map_source import decor_from_file
from tests.content.slips import STAINED, map_files, zipped


def test_a_save_keeps_its_decorations_when_only_the_markers_differ(tmp_path):
    """Saves from the first release hold the facings of turned arrows as they were read then."""
    before = load_map(zipped(tmp_path / "ship.zip", map_files()))
    north = STAINED.replace('type="deploy" x="64" y="128"', 'gid="13" x="64" y="192"')
    zipped(before.path, map_files(text=north))
    assert load_map(before.path).layout.deployments != before.layout.deployments
    assert decor_from_file(before.path, before.layout).above == before.decor.above != ()


def test_a_map_is_read_again_for_its_decorations_only_once_it_has_changed(tmp_path):
    loaded = load_map(zipped(tmp_path / "ship.zip", map_files()))
    first = decor_from_file(loaded.path, loaded.layout)
    assert decor_from_file(loaded.path, loaded.layout) is first
    loaded.path.unlink()
    assert decor_from_file(loaded.path, loaded.layout).above == () != first.above
