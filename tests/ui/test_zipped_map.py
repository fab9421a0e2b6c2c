"""A zipped map on screen and in a save."""

import pygame

from derelict.content.maps import load_map
from derelict.content.squads import parse_squad
from derelict.session import saves
from derelict.session.session import PERSON, Session
from derelict.sim.plan import BatchPlan
from derelict.ui.board.scenery import Scenery
from derelict.ui.menus.custom import CustomMapsScene
from tests.content.slips import map_files, zipped


def test_a_dropped_zip_opens(app, tmp_path):
    path = zipped(tmp_path / "ship.zip", map_files())
    app.dispatch(pygame.Event(pygame.DROPFILE, file=str(path)))
    assert isinstance(app.scene, CustomMapsScene)
    assert app.scene.chosen == path


def test_a_save_draws_its_decorations_from_the_zip(tmp_path):
    loaded = load_map(zipped(tmp_path / "ship.zip", map_files()))
    setup = BatchPlan(loaded.layout, squads=(parse_squad("marines"),)).setup(1)
    session = Session.start(setup, {"squad": PERSON, "enemy": PERSON}, 1, loaded)
    decor = saves.load(saves.save(session)).decor
    assert decor == loaded.decor
    scenery, surface = Scenery(decor), pygame.Surface((64, 64))
    scenery.draw(scenery.above, surface, pygame.Rect(7, 2, 1, 1), 64)
    assert surface.get_at((32, 32))[:3] != (0, 0, 0)
