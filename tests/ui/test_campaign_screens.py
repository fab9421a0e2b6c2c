"""A run, played through its screens."""

import shutil

import pytest
from msgspec.structs import replace

from derelict.campaign import route
from derelict.campaign.state import Stage
from derelict.content.campaigns.library import campaigns_folder, load_campaign
from derelict.content.folders import ASSETS
from derelict.session import runs, saves
from derelict.session.ai_worker import AiWorker
from derelict.session.messages import Cause
from derelict.session.runs import StoredRun
from derelict.ui.campaign import words
from derelict.ui.campaign.backdrop import painting_of
from derelict.ui.campaign.hulk_chart import Standing, standing_of
from tools import driver, screens


@pytest.fixture
def tanker(app):
    """The starter campaign, among the player's own."""
    folder = campaigns_folder() / "tanker"
    shutil.copytree(ASSETS / "starter-campaign", folder)
    shutil.copytree(ASSETS / "tiled", folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.tmx"))
    with screens.headless():
        app.home()
        yield folder


def start(app, ironman=False, **changes):
    run = route.new_run(load_campaign("tanker"), "marines", "easy", 1, ironman)
    app.navigator.show_run(StoredRun.create(replace(run, **changes)))


def kept():
    return StoredRun.open(runs.list_runs()[0].path).run


def scene(app):
    return type(app.scene).__name__


def click(app, *labels):
    for label in labels:
        driver.settle(app)
        driver.click(app, label)
    app.draw()


def give_up(app):
    click(app, "Menu", "Give up", "Give up")


def test_a_new_run_has_the_chosen_terms_and_opens_with_its_story(app, tanker):
    click(app, "Campaign", "The Tanker", "Orks", "Opponent: Hard", "Ironman", "Begin")
    assert app.scene.story.startswith("The tanker has not answered")
    run = kept()
    assert (run.campaign.title, run.species, run.level, run.ironman) == ("The Tanker", "orks", "hard", True)
    click(app, "Continue")
    assert [mission.id for mission in app.scene.offers] == ["pump-room", "stores"]


def test_a_mission_is_played_to_its_debrief_and_counted_once(app, tanker):
    start(app)
    click(app, "Briefing", "Launch")
    host, worker = driver.host_of(app.scene), AiWorker(background=False)
    while command := worker.poll(host.session, "easy"):
        host._apply(command)
        host._broadcast(Cause.MOVE)
    for _ in range(50):
        if scene(app) != "ResultScene":
            app.scene.flow.skip()
            app.step(0.25)
    assert "Play again" not in driver.labels(app)
    click(app, "Debrief")
    assert scene(app) == "DebriefScene"
    app.home()
    click(app, "Continue")
    assert scene(app) == "DebriefScene"
    assert [result.mission for result in kept().results] == ["pump-room"]


def test_the_keys_alone_choose_the_second_mission_and_launch_it(app, tanker):
    start(app)
    for key in ("tab", "tab", "tab", "return", "return", "return"):
        driver.press(app, key)
    assert (scene(app), kept().mission) == ("PlayScene", "stores")


def test_continue_goes_to_the_map_the_briefing_or_the_mission(app, tanker):
    start(app)
    for label, expected in (
        ("Briefing", "HulkMapScene"),
        ("Launch", "RunBriefingScene"),
        ("Menu", "PlayScene"),
    ):
        app.home()
        click(app, "Continue")
        assert scene(app) == expected
        click(app, label)


def test_a_mission_goes_on_where_it_was_left_with_the_soldiers_own_names_and_faces(app, tanker):
    start(app)
    click(app, "Briefing", "Launch", "Auto-deploy")
    driver.settle(app)
    before = driver.host_of(app.scene).session.snapshot()
    click(app, "Menu", "Main menu", "Continue")
    assert driver.host_of(app.scene).session.snapshot() == before
    driver.settle(app)
    faces = [(card.name, card.portrait_seed) for card in app.scene.hud.cards()]
    assert faces == [(soldier.name, soldier.portrait) for soldier in kept().going]


def test_giving_up_costs_ground_and_leads_to_the_ending(app, tanker):
    start(app)
    click(app, "Briefing", "Launch")
    give_up(app)
    run = kept()
    assert (run.ground, run.stage, run.results[0].won) == (1, Stage.DEBRIEF, False)
    assert not any(soldier.missions or soldier.offered for soldier in run.soldiers)
    standings = [standing_of(run, mission, ()) for mission in run.campaign.missions.values()]
    assert standings == [Standing.LOST, Standing.PASSED_BY, Standing.AHEAD]
    click(app, "Continue", "Briefing", "Launch")
    give_up(app)
    click(app, "Continue")
    assert app.scene.heading == "Still drifting"
    click(app, "The fallen", "Back", "Finish")
    assert "Continue" not in driver.labels(app)


def test_an_ordinary_run_may_restart_or_try_again(app, tanker):
    start(app)
    click(app, "Briefing", "Launch", "Auto-deploy", "Menu", "Restart", "Restart")
    assert (scene(app), kept().retries) == ("RunBriefingScene", 1)
    click(app, "Launch")
    give_up(app)
    click(app, "Try again", "Try again")
    assert (scene(app), kept().ground, kept().results) == ("RunBriefingScene", 2, ())


def test_ironman_offers_no_way_back(app, tanker):
    start(app, ironman=True)
    click(app, "Briefing", "Launch", "Menu")
    assert not {"Save", "Load", "Restart"} & set(driver.labels(app))
    click(app, "Give up", "Give up")
    assert scene(app) == "DebriefScene"
    assert "Try again" not in driver.labels(app)


def test_a_soldier_is_renamed_but_not_after_another(app, tanker):
    start(app)
    first, second = kept().going[:2]
    click(app, "Squad", "Rename")
    for name in (second.name, "<b>{0}%s Ελένη"):
        assert kept().soldier(first.id).name == first.name
        driver.press(app, "ctrl+a")
        driver.type_text(app, name)
        driver.press(app, "return")
    assert kept().soldier(first.id).name == "<b>{0}%s Ελένη"


def test_gear_is_bought_and_handed_out_while_the_salvage_lasts(app, tanker):
    start(app, salvage=1)
    click(app, "Shop", "Buy Grenade", "Buy")
    assert driver.locate(app, "Buy Mine").refusal
    click(app, "Done", "Squad", "Take Grenade")
    assert (kept().salvage, kept().going[0].gear) == (0, ("grenade",))
    click(app, "Put back Grenade")
    assert kept().stores == ("grenade",)


def test_a_squad_that_is_short_cannot_launch(app, tanker):
    start(app)
    benched = kept().bench[0]
    click(app, "Briefing", "Squad", "To the bench", "Done")
    assert driver.locate(app, "Launch").refusal
    click(app, "Squad", benched.name, "To the squad", "Done", "Launch")
    assert benched.id in kept().squad


def test_a_double_click_chooses_one_trait(app, tanker):
    start(app)
    click(app, "Briefing", "Launch")
    give_up(app)
    stored = app.scene.stored
    promoted = tuple(replace(each, offered=("swap", "weld")) for each in stored.run.soldiers)
    stored.update(replace(stored.run, soldiers=promoted))
    place = driver.locate(app, "Learn Weld").rect.center
    driver.click_at(app, place)
    driver.click_at(app, place, hasty=True)
    assert [each.traits for each in kept().soldiers if each.traits] == [("weld",)]


def test_the_briefing_tells_what_an_earlier_mission_changed(tanker):
    layout = route.read_layouts(load_campaign("tanker"))["hold"]
    assert words.consequences(layout) == []
    (line,) = words.consequences(layout.inheriting({"valve_shut": 1}))
    assert "valve" in line


def test_a_damaged_run_is_named_and_deleted_only_when_asked(app, tanker):
    start(app)
    damaged = saves.runs_folder() / "cut.run.json"
    damaged.write_bytes(b'{"derelict": "run", "form')
    app.home()
    click(app, "Campaign", damaged.name)
    assert damaged.name in app.scene.shown
    assert driver.locate(app, "Continue").refusal
    click(app, "Delete")
    driver.press(app, "return")
    assert damaged.exists()
    click(app, "Delete", "Delete", "Continue")
    assert not damaged.exists()
    assert scene(app) == "HulkMapScene"


def test_a_run_goes_on_without_its_campaigns_files(app, tanker):
    start(app)
    shutil.rmtree(tanker)
    app.home()
    for label in ("Continue", "Briefing", "Launch"):
        click(app, label)
    assert scene(app) == "PlayScene"


def test_a_picture_that_cannot_be_shown_gives_the_plain_hulk(tanker):
    (tanker / "hulk.png").write_bytes(b"not a picture")
    assert painting_of(replace(load_campaign("tanker"), picture="hulk.png")) is painting_of(None)


def test_the_swarm_has_no_squad_or_shop(app, tanker):
    start(app, campaign=replace(load_campaign("tanker"), side="enemy"), soldiers=(), squad=())
    for label in ("Briefing", "Launch"):
        assert not {"Squad", "Shop", "The fallen", "Salvage left"} & set(driver.labels(app))
        click(app, label)
    assert driver.host_of(app.scene).session.people == ("enemy",)
    give_up(app)
    assert kept().ground == 1


def test_a_run_whose_file_is_gone_says_so_and_lets_the_player_leave(app, tanker):
    start(app)
    click(app, "Briefing")
    runs.list_runs()[0].path.unlink()
    click(app, "Launch")
    assert "deleted or moved" in app.scene.text
    click(app, "OK", "Back", "OK", "Main menu")
    assert scene(app) == "TitleScene"


def test_no_species_is_offered_where_the_maps_choose_the_prey(app, tanker):
    click(app, "Campaign", "The Brood")
    assert "Orks" not in driver.labels(app)
    click(app, "Late Harvest")
    assert "Orks" in driver.labels(app)
