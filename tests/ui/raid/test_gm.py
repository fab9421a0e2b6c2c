from derelict.content.maps import find_map, load_map
from derelict.content.raids import raid_setup, random_rivals
from derelict.raid import events as ev
from derelict.session.session import PERSON, Session

GM = ("raider1", "enemy")
HORDE = [("cultist", (12, 3)), ("poxwalker", (8, 6)), ("poxwalker", (19, 0)), ("poxwalker", (19, 6))]


def test_the_garrison_is_posted_shifted_and_dismissed(player):
    layout = load_map(find_map("bilge-deck")).layout
    player.open(Session.start(raid_setup(layout, random_rivals(1, 1), gm=True), {"enemy": PERSON}, seed=1))
    count = len(player.view.models)
    first, second = [square for square in sorted(player.view.board.floor) if player.view.free(square)][:2]
    player.button("Lord of Contagion")
    player.click(first)
    assert player.view.at[first].profile.id == "lord_of_contagion"
    player.click(first)
    player.click(second)
    assert (first in player.view.at, second in player.view.at) == (False, True)
    player.click(second, button=3)
    assert len(player.view.models) == count
    player.button("Clear all")
    assert not player.view.models
    player.press("ctrl+z")
    assert len(player.view.models) == count
    player.press("backspace", "backspace")
    assert player.view.round == 0
    player.button("Begin")
    assert player.view.round == 1


def test_a_nurgle_phase_by_hand(player):
    player.raid([("overlord", (8, 3))], HORDE, people=GM)
    player.press("backspace")
    player.click((12, 3))
    player.click((14, 3))
    player.press("f", "return")
    assert player.events(ev.Attacked)[0].origin == (14, 3)
    player.button("Award", "Ada: +1 archeotech")
    assert player.me.archeotech == 1
    player.press("tab", "m", "return", "return")
    assert player.events(ev.Attacked)[-1].melee
    player.click((19, 0))
    player.button("Wander alone", "Wander")
    assert [len(event.drifts) for event in player.events(ev.Wandered)] == [1, 1]
    player.button("End phase")
    assert player.view.round == 2


def test_the_rest_of_a_phase_can_be_left_to_the_computer(player):
    player.raid([("overlord", (8, 3))], HORDE, people=GM)
    player.press("backspace", "u")
    assert player.events(ev.Attacked)
    assert (player.view.round, player.session.decision.seat) == (2, "raider1")


def test_a_click_on_a_raider_out_of_sight_hunts_it(player):
    player.raid([("overlord", (22, 3))], [("poxwalker", (17, 3))], people=GM)
    player.press("backspace")
    assert "Hears Ada" in player.words()
    player.click((22, 3))
    assert player.view.nurgle[0].square == (20, 3)
