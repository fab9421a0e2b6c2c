from derelict.board.layout import Mode
from derelict.ui.menus.page import backdrop


def test_a_menu_painting_is_kept_until_a_game_begins(app):
    app.home()
    painting = backdrop((64, 36))
    assert backdrop((64, 36)) is painting
    app.navigator.play_tutorial(Mode.MISSION)
    assert backdrop((64, 36)) is not painting
