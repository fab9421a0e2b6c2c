import pytest

from derelict.board.layout import Mode
from derelict.content.folders import TUTORIALS
from derelict.content.maps import list_maps
from derelict.mission.commands import EndPhase
from derelict.session import session
from derelict.ui.game_scenes import tutorial_scene
from derelict.ui.play.result import ResultScene
from tools import driver

FIRST_MARK = (5, 7)


@pytest.fixture
def scene(player, monkeypatch):
    monkeypatch.setattr(session, "fresh_seed", lambda: 1)
    scene = player.show(tutorial_scene(player.app, Mode.MISSION))
    player.button("Auto-deploy")
    return scene


def test_the_tutorial_is_not_among_the_missions():
    assert all(TUTORIALS not in entry.path.parents for entry in list_maps())


def test_a_lesson_names_the_players_keys_and_gives_way_to_the_next(player, scene):
    assert "Ctrl+Z" in player.words()
    player.click((3, 7))
    player.click(FIRST_MARK)
    assert "Click the door" in player.words()
    assert "Ctrl+Z takes" not in player.words()


def test_every_key_in_a_lesson_is_a_real_action(player, scene):
    actions = (action for trigger in scene.client.layout.triggers for action in trigger.actions)
    texts = [player.app.keys.fill_in(action.text) for action in actions if hasattr(action, "text")]
    assert len(texts) > 5
    assert not any("{" in text for text in texts)


def test_a_player_who_only_ends_turns_still_comes_to_an_end_and_may_play_again(player, scene):
    for _ in range(scene.client.setup.last_turn):
        scene.flow.order([EndPhase()])
        player.rest()
    assert isinstance(player.app.scene, ResultScene)
    assert "Play again" in driver.labels(player.app)
    assert "mission" in player.app.settings.tutorials_done
