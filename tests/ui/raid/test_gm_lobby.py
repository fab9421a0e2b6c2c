from derelict.ui.raid.board_state import piece
from tools import driver, screens


def test_the_lobby_shares_the_ship_and_each_model_shows_its_gm(app):
    screens.MENUS["lobby"](app, 0)
    for label in (
        "GMs, armies",
        "Add a GM",
        "Add a GM",
        "GM 3: Hard AI",
        "Done",
        "3 GMs, no army",
        "Done",
        "Board",
    ):
        driver.click(app, label)
    session = driver.host_of(app.scene).session
    assert [session.seats[seat] for seat in session.setup.gm_seats] == ["normal", "person", "hard"]
    view = session.view(None)
    labels = {model.seat: piece(view, model).label for model in view.nurgle}
    assert (labels["enemy"], labels["enemy2"]) == ("1", "2")
