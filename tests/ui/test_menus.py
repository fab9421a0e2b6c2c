import shutil

import pygame
import pytest
from msgspec.structs import replace

from derelict.board.layout import Mode
from derelict.content.characters import EXAMPLE, characters_folder, load_character
from derelict.content.folders import SHIPPED_MAPS
from derelict.content.maps import load_map, maps_folder
from derelict.content.raid_data import raid_data
from derelict.content.squads import mission_data, mission_setup
from derelict.content.starter_map import write_starter
from derelict.raid.attack_profile import AttackConditions
from derelict.raid.odds import attack_odds
from derelict.session import leaderboard, saves
from derelict.session.session import PERSON, Session
from derelict.session.settings import GmSeat
from derelict.ui.menus.reference import chapters
from derelict.ui.text.raid_rules import match_ups
from derelict.ui.widgets.canvas import Canvas
from tests.session.games import finished
from tools import driver, screens


@pytest.fixture
def started(app, monkeypatch):
    """The sessions that the menus hand to the play screens."""
    sessions = []
    monkeypatch.setattr(app.navigator, "play", sessions.append)
    app.home()
    with screens.headless():
        yield sessions


@pytest.fixture
def read(app, monkeypatch):
    """A function that returns all the text on screen."""

    def reader():
        lines, real = [], Canvas.text
        app.lay_out()
        with monkeypatch.context() as patch:
            patch.setattr(
                Canvas, "text", lambda ui, words, *a, **k: lines.append(words) or real(ui, words, *a, **k)
            )
            app.draw()
        return " ".join(lines)

    return reader


def go(app, *labels):
    for label in labels:
        driver.settle(app)
        driver.click(app, label)
    driver.settle(app)


def drop(app, path):
    app.dispatch(pygame.Event(pygame.DROPFILE, file=str(path)))
    driver.settle(app)


def test_a_newcomer_is_offered_the_tutorial_and_is_three_clicks_from_mission_one(app, started, read):
    assert driver.labels(app)[0] == "Learn to play"
    assert "unofficial fan work" in read()
    go(app, "Missions", "Briefing", "Launch")
    assert (started[0].map_path.name, started[0].people) == ("mission-1.tmx", ("squad",))


def test_after_the_tutorial_the_first_step_is_the_campaign(app):
    app.change_settings(tutorials_done=("mission",))
    app.home()
    assert driver.labels(app)[0] == "Begin the campaign"
    driver.press(app, "return")
    assert type(app.scene).__name__ == "NewRunScene"


def test_the_keys_alone_start_a_mission(app, started):
    for chord in ("down", "down", "down", "return", "return", "return"):
        driver.press(app, chord)
        driver.settle(app)
    assert started[0].mode is Mode.MISSION


@pytest.mark.parametrize(
    ("choices", "seats", "clock"),
    [
        (("Opponent: Hard", "Squad clock"), {"squad": "person", "enemy": "hard"}, True),
        (("Squad clock", "Play as: Stealers", "Opponent: Easy"), {"squad": "easy", "enemy": "person"}, False),
        (("Play as: Hotseat",), {"squad": "person", "enemy": "person"}, False),
    ],
)
def test_the_briefing_seats_the_players(app, started, choices, seats, clock):
    screens.MENUS["briefing"](app, 0)
    go(app, *choices, "Launch")
    assert (dict(started[0].seats), started[0].clock) == (seats, clock)


def test_each_squad_is_built_apart_and_remembered(app, started):
    screens.MENUS["briefing-two-squads"](app, 0)
    go(app, "Build squad 1", "Eldar", "Pick 1: Striking Scorpion", "Warp Spider", "Done", "Launch")
    first, second = started[0].setup.forces
    assert [recruit.profile for recruit in first.recruits[3:]] == ["striking_scorpion", "warp_spider"]
    assert second.species == "orks"
    screens.MENUS["briefing"](app, 0)
    go(app, "Launch")
    assert started[1].setup.forces == (first,)


def test_the_builder_shows_exact_odds(app, started, read):
    screens.MENUS["briefing"](app, 0)
    go(app, "Build squad")
    assert f"Storm Bolter any {11 / 36:.0%}" in read()


def test_a_finished_mission_is_a_best_result_and_a_replay(app, started, read):
    session = screens.mission(1, "orks", moves=10_000)
    replay = saves.finish(session)
    go(app, "Missions")
    if app.scene.chosen != session.map_path:
        go(app, session.layout.title)
    assert f"on easy, turn {session.turn}" in read()
    go(app, "Back", "Load game")
    assert replay.name not in driver.labels(app)
    go(app, "Back", "Replays")
    assert replay.name in driver.labels(app)


def test_a_best_result_on_an_edited_map_is_marked(app, started, read):
    path = write_starter(maps_folder() / "mine")
    for source, page in (
        (load_map(SHIPPED_MAPS / "mission-1.tmx"), "Missions"),
        (load_map(path), "Custom maps"),
    ):
        for layout in replace(source.layout, blips_per_turn=9), source.layout:
            saves.finish(finished(Session.start(mission_setup(layout), {"squad": PERSON}, 1, source)))
            go(app, page)
            assert "Lost on normal" in read()
            assert ("an earlier version" in read()) == (layout != source.layout)
            go(app, "Back")


def test_continue_opens_the_newest_unfinished_game(app, started):
    session = screens.mission(2, "eldar", moves=20)
    saves.autosave(session)
    app.home()
    go(app, "Continue")
    assert started[0].snapshot() == session.snapshot()


def test_a_damaged_save_is_listed_with_its_fault_and_deleted_only_when_confirmed(app, started, read):
    path = saves.save(screens.mission(1, "marines"))
    path.write_bytes(path.read_bytes()[:200])
    go(app, "Load game", "Load", "Delete", "Cancel")
    assert "cut short" in read()
    go(app, "Delete")
    driver.press(app, "return")
    assert (started, path.exists()) == ([], True)
    go(app, "Delete", "Delete")
    assert not path.exists()


def test_the_lobby_seats_people_rivals_and_a_gm(app, started):
    screens.MENUS["lobby-full"](app, 0)
    assert "Add a raider" not in driver.labels(app)
    go(app, "Played by: Person", "Name")
    driver.type_text(app, "Ελένη {0}")
    go(app, "Raider 2", "Remove", "Played by: Hard AI", "Nurgle: Human GM", "Board")
    session = started[0]
    assert (session.people, session.seats["raider2"]) == (("raider1", "raider7", "enemy"), "hard")
    assert (session.setup.entrants[-1].name, session.setup.gm) == ("Ελένη {0}", True)


def test_the_lobby_seats_experts_after_a_mission_against_one(app, started):
    app.change_settings(ai_level="expert")
    screens.MENUS["lobby"](app, 0)
    go(app, "Add a raider", "Board")
    assert list(started[0].seats.values()).count("expert") >= 2
    assert started[0].seats["enemy"] == "expert"


def test_a_raid_needs_a_raider_with_a_name(app, started):
    screens.MENUS["lobby"](app, 0)
    go(app, *["Remove"] * 4, "Name")
    driver.press(app, "backspace")
    go(app, "Board")
    assert (len(app.scene.raiders), started) == (1, [])


def test_own_characters_appear_in_the_open_lobby_with_their_problems(app, started, read):
    screens.MENUS["lobby"](app, 0)
    characters_folder().mkdir(parents=True)
    shutil.copy(EXAMPLE, characters_folder())
    (characters_folder() / "bad.toml").write_text("name = ", encoding="utf-8")
    app.step(3)
    go(app, "bad.toml")
    assert "bad.toml" in app.scene.text
    name = load_character(EXAMPLE).name
    go(app, "OK", name, "Board")
    setup = started[0].setup
    assert setup.profiles[setup.entrants[0].profile].name == name


def test_the_leaderboard_draws_names_as_they_were_typed(app, started, read):
    entry = leaderboard.Entry("<b>{0}%s", "Assassin", "A ship", 7, 2, screens.datetime.date(2026, 1, 2))
    leaderboard.enter("game", [("raider1", entry)])
    go(app, "League", "Best hauls")
    assert "<b>{0}%s Assassin 7 A ship 2 2 Jan 2026" in read()


@pytest.mark.parametrize(("mode", "launch"), [("Mission", "Launch"), ("Raid", "Board")])
def test_a_new_map_can_be_played_at_once(app, started, mode, launch):
    go(app, "Custom maps", "New map", mode, "Play", launch)
    assert started[0].mode == mode.lower()
    assert started[0].map_path.is_relative_to(maps_folder())


def test_a_faulty_map_shows_its_problems_until_it_is_mended(app, started, read):
    go(app, "Custom maps", "New map", "Mission")
    path = app.scene.chosen
    sound = path.read_bytes()
    path.write_bytes(sound.replace(b'"burn"', b'"burnt toast"'))
    go(app, "Play")
    assert "burnt toast" in read()
    path.write_bytes(sound)
    go(app, "Play", "Launch")
    assert started[0].map_path == path


def test_dropped_files_open_by_their_kind(app, started, tmp_path):
    drop(app, SHIPPED_MAPS / "mission-3.tmx")
    go(app, "Play", "Launch")
    drop(app, saves.save(started[0], tmp_path / "elsewhere.json"))
    assert [session.map_path.name for session in started] == ["mission-3.tmx"] * 2
    drop(app, shutil.copy(EXAMPLE, tmp_path / "hero.toml"))
    go(app, "Add")
    assert (characters_folder() / "hero.toml").exists()
    drop(app, tmp_path / "gone.tmx")
    assert "gone.tmx" in app.scene.text


def test_a_drop_asks_before_it_ends_a_game(app):
    with screens.headless():
        screens.GAMES["deployment"](app, 1)
        game = app.scene
        drop(app, SHIPPED_MAPS / "mission-3.tmx")
        driver.click(app, "Cancel")
    assert app.scene is game


def test_taking_a_key_frees_it_from_its_old_action_and_defaults_come_back(app, started):
    app.change_settings(player_name="Zoë")
    go(app, "Settings", "Keys", "Fire")
    driver.press(app, "e")
    assert (app.keys.label("fire"), app.keys.label("door")) == ("E", "")
    go(app, "Restore defaults", "Restore")
    assert (app.keys.label("fire"), app.keys.label("door"), app.settings.player_name) == ("F", "E", "Zoë")


def test_restoring_defaults_keeps_the_gms_and_where_a_host_listens(app, started):
    gms = (GmSeat("hard", "garden.toml"),)
    app.change_settings(gms=gms, host_here_only=True, host_port=4000, own_speed=3)
    go(app, "Settings", "Restore defaults", "Restore")
    settings = app.settings
    assert (settings.gms, settings.host_here_only, settings.host_port) == (gms, True, 4000)
    assert settings.own_speed != 3


def test_restoring_defaults_keeps_the_briefings_level_and_classic_switch(app, started):
    app.change_settings(ai_level="expert", classic=True)
    go(app, "Settings", "Restore defaults", "Restore")
    assert (app.settings.ai_level, app.settings.classic) == ("expert", True)


def test_every_chapter_of_the_rules_is_filled_from_the_data(app, started, read):
    go(app, "Rules")
    pages = {}
    for mode, tab in ((Mode.MISSION, "Rules: Missions"), (Mode.RAID, "Rules: Raid")):
        for chapter in chapters(mode):
            go(app, tab, chapter.title)
            pages[chapter.title] = read()
    assert not any("{" in page for page in pages.values())
    assert f"within {mission_data().rules.overwatch_range} squares" in pages["Overwatch"]
    assert all(weapon.name in pages["Weapons"] for weapon in mission_data().weapons.values())


def test_a_save_is_shown_by_one_click_and_opened_by_a_second(app, started, read):
    path = saves.save(screens.mission(1, "marines", moves=10))
    go(app, "Load game", path.name)
    assert "Squad: person · Stealers: easy AI" in read()
    assert started == []
    go(app, path.name)
    assert len(started) == 1


def test_a_save_whose_contents_were_changed_says_so_before_it_is_loaded(app, started, read):
    path = saves.save(screens.mission(1, "marines"))
    path.write_bytes(path.read_bytes().replace(b'"rolled":', b'"rolled":1'))
    go(app, "Load game")
    assert path.name in read()
    assert driver.locate(app, "Load").refusal


def test_a_character_s_card_gives_exact_odds_against_the_garrison():
    raider = load_character(EXAMPLE)
    foe = raid_data().nurgle["poxwalker"]
    blows = [
        attack_odds(raider, weapon, foe, AttackConditions()).kill for weapon in raider.weapons if weapon.melee
    ]
    ((name, _, melee, _),) = match_ups(raider, (foe,)).rows
    assert (name, melee) == (foe.name, f"{float(max(blows)):.0%}")


def test_a_ship_lists_its_best_hauls(app, started, read):
    go(app, "Raid")
    ship = app.scene.report.layout.title
    for game, name, title in (("a", "Ελένη", ship), ("b", "Elsewhere", "Another ship")):
        entry = leaderboard.Entry(name, "Assassin", title, 7, 2, screens.datetime.date(2026, 1, 2))
        leaderboard.enter(game, [("raider1", entry)])
    go(app, "Back", "Raid")
    assert "7 Ελένη Assassin" in read()
    assert "Elsewhere" not in read()
