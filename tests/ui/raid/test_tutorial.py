import pytest

from derelict.board.layout import Mode
from derelict.content.checks.run import check_map
from derelict.content.folders import TUTORIALS
from derelict.content.maps import load_map
from derelict.raid.components import Fate
from derelict.session import session
from derelict.ui.game_scenes import tutorial_scene
from derelict.ui.menus.lobby import LobbyScene
from derelict.ui.play.result import ResultScene

CONSOLE, CELL_DOOR = (6, 7), (4, 8)


def begin(player, monkeypatch, seed):
    monkeypatch.setattr(session, "fresh_seed", lambda: seed)
    return player.show(tutorial_scene(player.app, Mode.RAID))


def walk_towards(player, goals):
    _, path = player.view.route(player.me.square, goals)
    reach = player.view.reach(player.me.id).costs
    if steps := [square for square in path if square in reach]:
        player.click(steps[-1])


def test_the_tutorial_passes_check_without_a_warning():
    report = check_map(TUTORIALS / "raid.tmx")
    assert (report.problems, report.warnings) == ((), ())


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_first_lesson_is_on_screen_whoever_goes_first(player, monkeypatch, seed):
    scene = begin(player, monkeypatch, seed)
    assert [text[:15] for text in scene.display.story.texts] == ["Take archeotech"]
    assert "Go through the door" in player.words()


def test_a_recruit_who_fights_only_when_caught_can_open_the_cell_and_get_out(player, monkeypatch):
    scene = begin(player, monkeypatch, 1)
    player.app.change_settings(warn_idle=False)
    while player.app.scene is scene and player.me.aboard:
        if player.asked != "turn":
            player.press("return")
            continue
        if foes := player.view.engaged(player.me.id):
            player.click(foes[0].square)
            player.press("return")
            continue
        locked = CELL_DOOR in player.view.barred
        if locked and CONSOLE in player.view.contact(player.me.square):
            player.button("Console")
            assert "The cell is open" in scene.display.story.texts[-1]
            continue
        walk_towards(player, player.view.contact(CONSOLE) if locked else player.view.extraction_squares)
        player.press("backspace")
    assert player.view.progress.consoles == (CONSOLE,)
    assert player.me.gone.fate is Fate.EXTRACTED
    assert isinstance(player.app.scene, ResultScene)
    assert "raid" in player.app.settings.tutorials_done


def test_the_lobby_offers_no_character_for_a_seat_that_the_map_fixes(player):
    player.app.home(LobbyScene(player.app, load_map(TUTORIALS / "raid.tmx")))
    assert "This map chooses" in player.words()
