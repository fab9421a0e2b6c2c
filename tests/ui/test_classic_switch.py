from derelict.ui.menus.missions import MissionsScene
from tools import driver


def open_missions(app):
    app.home(MissionsScene(app))
    while app.scene.refusal:
        app.step(0.05)


def test_the_briefings_switch_starts_a_classic_game(app):
    open_missions(app)
    driver.click(app, "Briefing")
    for start in 2, 1, 2:
        driver.click(app, "Classic counts")
        assert f"{start} at the start" in app.scene.subtitle
    driver.click(app, "Launch")
    layout = driver.host_of(app.scene).session.layout
    assert (layout.full_title, layout.blips_start) == ("Cold Nursery (classic)", 2)


def test_the_list_of_missions_shares_the_switch(app):
    open_missions(app)
    driver.click(app, "Classic counts")
    assert app.scene.report.layout.classic
    driver.click(app, "Briefing")
    assert app.scene.title == "Cold Nursery (classic)"
