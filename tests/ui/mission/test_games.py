"""Whole games on screen: set-up, hints, the clock, saves, the result and the replay."""

import time

import pytest
from msgspec.structs import replace

from derelict.board.layout import Objective
from derelict.content.maps import find_map, load_map
from derelict.content.squads import mission_setup, parse_squad
from derelict.core.errors import InputError
from derelict.session import hint_search, saves
from derelict.session.session import PERSON, Session
from derelict.ui.play.privacy_screen import PrivacyScreen
from derelict.ui.play.replay import ReplayScene
from derelict.ui.play.result import ResultScene
from tests.mission.positions import ring_game
from tests.ui.mission.corridor import write_corridor
from tools import driver

ALONE = {"squad": PERSON, "enemy": "easy"}


def ring(objective=Objective.BURN, squad="marines", seats=ALONE, **options):
    setup = ring_game(objective, squad).setup
    return Session.start(replace(setup, rules=replace(setup.rules, turn_limit=3)), seats, seed=5, **options)


def play_by_hints(player):
    for _ in range(1000):
        if isinstance(player.app.scene, ResultScene):
            return
        if "Do it anyway" in driver.labels(player.app):
            player.button("Do it anyway")
            continue
        if not (isinstance(player.app.scene, PrivacyScreen) or player.scene.flow.handing_over):
            player.press("h")
            assert player.scene.hint.words.endswith(".")
        player.press("return")
    raise AssertionError("The hints never ended the game.")


@pytest.mark.parametrize(
    ("objective", "squad", "seats"),
    [
        (Objective.BURN, "eldar:striking_scorpion,warp_spider", ALONE),
        (Objective.EXTERMINATE, "marines", {"squad": "easy", "enemy": PERSON}),
        (Objective.ESCORT, "orks", {"squad": PERSON, "enemy": PERSON}),
    ],
)
def test_hints_alone_lead_to_a_recorded_result(player, monkeypatch, objective, squad, seats):
    # A search in each of so many turns would take too long.
    monkeypatch.setattr(hint_search, "LEVEL", "hard")
    player.open(ring(objective, squad, seats))
    play_by_hints(player)
    assert "EXPECTED" in player.words()
    assert "Command points" in player.words()
    assert [listed.about.kind for listed in saves.list_saves()] == ["replay"]


def test_orks_are_set_up_by_mouse_and_a_reserve_walks_on(player):
    scene = player.open(ring(Objective.ESCORT, "orks"))
    player.button("Snik", "Nub")
    for x in range(1, 6):
        player.click((x, 2))
    player.click((5, 2))
    assert (scene.flow.view.turn, scene.flow.view.probe.carrier) == (1, scene.flow.view.at[5, 2].id)
    player.button("Snik")
    player.click((0, 2))
    assert scene.flow.view.name(scene.flow.view.at[0, 2]) == "Snik"


def test_reserves_wait_off_the_floor_and_are_told_who_blocks_their_way_in(player):
    layout = load_map(find_map("mission-2")).layout
    scene = player.open(Session.start(mission_setup(layout, [parse_squad("orks")]), ALONE, seed=3))
    player.press("u")
    x, y = door = layout.deployments[0].reserve
    reserve, blocker = (
        next(model for model in scene.flow.view.troopers if model.reserve),
        scene.flow.view.at[door],
    )
    assert scene.board.state.pieces[reserve.id].square not in scene.flow.view.board.floor
    player.press(str(reserve.id))
    reason = f"{scene.flow.view.name(blocker)} blocks the way in"
    assert reason in [getattr(mark, "text", "") for mark in scene.hud.marks()]
    assert scene.controls.selection.order_at((x, y - 1)).refusal == f"{reason}."
    player.press(str(blocker.id))
    player.click((x - 1, y))
    player.click(scene.board.state.pieces[reserve.id].square)
    assert door in scene.controls.selection.planner.reach
    player.click(door)
    assert scene.flow.view.at[door].id == reserve.id


def test_enter_alone_gets_either_side_through_set_up(player):
    player.open(ring(Objective.ESCORT, "orks", {"squad": PERSON, "enemy": PERSON}))
    player.press(*["return"] * 12)
    assert player.session.turn == 1


def test_a_blip_is_placed_and_brought_on_by_mouse(player):
    scene = player.open(ring(Objective.DEFEND, seats={"squad": "easy", "enemy": PERSON}))
    assert "for a blip of" in player.words()
    player.click((0, 6))
    player.click((0, 6))
    while player.asked != "act":
        player.press("return")
    player.click((-1, 6))
    player.click((0, 6))
    assert scene.flow.view.at[0, 6].value


def test_the_clock_ends_the_phase_and_is_kept_in_a_save(player):
    player.open(ring(clock=True))
    player.button("Auto-deploy")
    player.app.step(100)
    player.press("f5")
    player.open(saves.load(next(each.path for each in saves.list_saves() if each.about.kind == "manual")))
    assert "0:50" in player.words()
    player.app.step(50)
    assert player.session.view(None).phase != "squad"


def test_each_turn_is_autosaved_and_recapped(player):
    player.open(ring())
    player.press("u", "backspace")
    while player.session.turn == 1:
        player.press("return" if player.asked == "place" else "backspace")
    assert saves.latest_unfinished().about.turn == 2
    assert "2 new blips" in player.words()


def test_a_full_disk_is_told_and_play_goes_on(player, monkeypatch):
    def refuse(session):
        raise InputError("The disk is full.")

    monkeypatch.setattr(saves, "autosave", refuse)
    scene = player.open(ring())
    player.press("u")
    assert scene.flow.listening
    player.press("escape")
    player.button("Main menu")
    assert "The disk is full." in player.words()
    player.button("Stay", "Resume")
    assert player.app.scene is scene


def test_a_game_is_saved_by_name_from_the_pause_menu(player):
    player.open(ring())
    player.button("Auto-deploy", "Menu", "Save", "OK")
    assert "Turn 1" in [listed.about.name for listed in saves.list_saves()]


def test_saving_the_open_map_offers_a_restart_on_it(player, tmp_path):
    loaded = load_map(path := write_corridor(tmp_path, "Before"))
    scene = player.open(Session.start(mission_setup(loaded.layout), ALONE, 1, loaded))
    for attempt in range(2000):
        # Until the watcher has read the first version, a save tells it nothing new.
        if attempt % 50 == 10:
            write_corridor(path.parent, f"After {attempt}")
        player.app.step(0.6)
        time.sleep(0.005)
        if player.app.scene is not scene:
            break
    driver.click(player.app, "Restart")
    assert driver.host_of(player.app.scene).session.layout.title.startswith("After")


def test_a_replay_plays_steps_scrubs_and_changes_side(player):
    player.open(ring(seats={"squad": "easy", "enemy": "easy"}))
    app, session = player.app, player.session
    driver.click(app, "Replay")
    scene = app.scene
    assert isinstance(scene, ReplayScene)
    player.press("rightbracket", "rightbracket", wait=False)
    while scene.playing or scene.board.busy:
        app.step(0.5)
    assert scene.display.shown.entities == session.view(None).entities
    driver.click(app, "Position")
    middle = scene.replay.position
    assert abs(middle - session.moves / 2) <= 1
    player.press("period", "comma", "v", wait=False)
    assert scene.replay.position >= middle
    assert scene.display.shown.entities == session.view_at(scene.replay.position, "squad").entities
    player.press("pageup", wait=False)
    assert scene.replay.position in scene.replay.turn_starts


@pytest.mark.parametrize(
    ("size", "text_size"), [((1280, 720), 1.25), ((1920, 1080), 1), ((1000, 1000), 1.25)]
)
def test_no_control_leaves_the_window_or_lies_on_another(player, size, text_size):
    player.app.change_settings(text_size=text_size)
    scene = player.open(ring(Objective.ESCORT, "orks", {"squad": PERSON, "enemy": PERSON}))
    driver.resize(player.app, size)
    player.press("return", "u", "return", "u", "return", "7", "h")
    places = [control.rect for control in driver.controls(player.app) if not control.pane]
    assert "Bust" in driver.labels(player.app)
    assert all(scene.ui.rect.contains(place) and len(place.collidelistall(places)) == 1 for place in places)
