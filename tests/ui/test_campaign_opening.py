"""Campaigns, runs and a campaign's maps that come from outside the menus."""

import pygame
import pytest

from derelict.content.maps import load_map
from derelict.content.squads import mission_data
from derelict.session import runs
from derelict.ui.campaign.new_run import NewRunScene
from derelict.ui.menus.browser import prepare
from derelict.ui.navigator import CampaignOffer
from tests.content.campaign_files import starter, zipped


def drop(app, path):
    app.dispatch(pygame.Event(pygame.DROPFILE, file=str(path)))


@pytest.mark.parametrize("name", ["war", "war.zip", "war/campaign.toml"])
def test_a_dropped_campaign_is_offered_even_if_it_has_a_packs_files(app, tmp_path, name):
    (starter(tmp_path / "war") / "weapons.toml").write_text("[storm_bolter]\ndice = 3\n")
    zipped(tmp_path / "war", tmp_path)
    drop(app, tmp_path / name)
    assert isinstance(app.scene, NewRunScene) and app.scene.chosen.title == "The Tanker"


def test_an_offer_starts_a_run_with_its_choices_and_a_dropped_run_goes_on(app, tmp_path):
    app.navigator.offer_campaign(CampaignOffer(starter(tmp_path / "war"), "orks", "easy", 7))
    app.scene._begin()
    (entry,) = runs.list_runs()
    run = runs.StoredRun.open(entry.path).run
    assert (run.campaign.title, run.species, run.level, run.seed) == ("The Tanker", "orks", "easy", 7)
    app.home()
    drop(app, entry.path)
    assert app.scene.stored.run == run


def test_a_campaigns_map_is_briefed_with_its_data_until_the_title(app, tmp_path):
    (starter(tmp_path) / "weapons.toml").write_text("[storm_bolter]\ndice = 5\n")
    prepare(app, load_map(tmp_path / "maps/hold.tmx"))
    assert mission_data().weapons["storm_bolter"].dice == 5
    app.home()
    assert mission_data().weapons["storm_bolter"].dice == 2
