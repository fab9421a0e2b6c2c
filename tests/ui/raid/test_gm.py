from derelict.content.maps import find_map, load_map
from derelict.content.raids import draft, raid_setup
from derelict.raid import events as ev
from derelict.session.session import PERSON, Session

GM = ("raider1", "enemy")
HORDE = [("cultist", (12, 3)), ("poxwalker", (8, 6)), ("poxwalker", (19, 0)), ("poxwalker", (19, 6))]


def test_the_garrison_is_posted_shifted_and_dismissed(hands):
    layout = load_map(find_map("bilge-deck")).layout
    hands.open(Session.start(raid_setup(layout, draft(1, 1), gm=True), {"enemy": PERSON}, seed=1))
    count = len(hands.view.models)
    first, second = [square for square in sorted(hands.view.board.floor) if hands.view.free(square)][:2]
    hands.button("Lord of Contagion")
    hands.click(first)
    assert hands.view.at[first].profile.id == "lord_of_contagion"
    hands.click(first)
    hands.click(second)
    assert (first in hands.view.at, second in hands.view.at) == (False, True)
    hands.click(second, button=3)
    assert len(hands.view.models) == count
    hands.button("Clear all")
    assert not hands.view.models
    hands.press("ctrl+z")
    assert len(hands.view.models) == count
    hands.press("backspace", "backspace")
    assert hands.view.round == 0
    hands.button("Begin")
    assert hands.view.round == 1


def test_a_nurgle_phase_by_hand(hands):
    hands.raid([("overlord", (8, 3))], HORDE, people=GM)
    hands.press("backspace")
    hands.click((12, 3))
    hands.click((14, 3))
    hands.press("f", "return")
    assert hands.events(ev.Attacked)[0].origin == (14, 3)
    hands.button("Award", "Ada: +1 archeotech")
    assert hands.me.archeotech == 1
    hands.press("tab", "m", "return", "return")
    assert hands.events(ev.Attacked)[-1].melee
    hands.click((19, 0))
    hands.button("Wander alone", "Wander")
    assert [len(event.drifts) for event in hands.events(ev.Wandered)] == [1, 1]
    hands.button("End phase")
    assert hands.view.round == 2


def test_the_rest_of_a_phase_can_be_left_to_the_computer(hands):
    hands.raid([("overlord", (8, 3))], HORDE, people=GM)
    hands.press("backspace", "u")
    assert hands.events(ev.Attacked)
    assert (hands.view.round, hands.session.decision.seat) == (2, "raider1")


def test_a_click_on_a_raider_out_of_sight_hunts_it(hands):
    hands.raid([("overlord", (22, 3))], [("poxwalker", (17, 3))], people=GM)
    hands.press("backspace")
    assert "Hears Ada" in hands.words()
    hands.click((22, 3))
    assert hands.view.nurgle[0].square == (20, 3)
