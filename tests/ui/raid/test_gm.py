import pygame

from derelict.content.maps import find_map, load_map
from derelict.content.raids import raid_setup, random_rivals
from derelict.raid import events as ev
from derelict.raid.commands import EndPhase, Wait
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
    player.button("Award", "+5 archeotech")
    assert player.me.archeotech == 5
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


def test_an_advance_carries_on_to_the_click_of_that_model_alone(player):
    horde = [("poxwalker", (12, 1)), ("poxwalker", (12, 5))]
    player.raid([("overlord", (8, 3))], horde, people=GM, dice=[2, 2])
    player.press("backspace")
    player.click((12, 1))
    player.click((19, 1))
    player.button("Advance")
    assert [model.square for model in player.view.nurgle] == [(19, 1), (12, 5)]
    player.click((12, 5))
    player.button("Advance")
    assert player.view.nurgle[1].square == (12, 5)


def test_the_gm_chooses_how_many_exits_rot(player):
    player.raid([("overlord", (8, 3))], people=GM)
    player.press("backspace")
    player.button("Rot", "3 exits a round")
    assert "round 1 of 2" in player.words().lower()
    player.button("End phase")
    assert (len(player.view.open_exits), player.view.last_round) == (1, True)


PACK = [("poxwalker", (13, 2)), ("poxwalker", (13, 4)), ("cultist", (14, 3))]


def test_a_group_moves_in_one_previewed_order_and_one_undo(player):
    player.raid([("overlord", (8, 3))], PACK, people=GM)
    player.press("backspace", "ctrl+a")
    before = [model.square for model in player.view.nurgle]
    player.hover((8, 3))
    assert "3 will move" in player.words()
    shown = {mark.square for mark in player.scene.hud.marks() if type(mark).__name__ == "Ghost"}
    player.click((8, 3))
    assert {model.square for model in player.view.nurgle} == shown != set(before)
    player.press("ctrl+z")
    assert [model.square for model in player.view.nurgle] == before


def test_a_model_that_moved_with_a_group_may_attack_but_not_move_again(player):
    player.raid([("overlord", (8, 3))], PACK, people=GM)
    player.press("backspace", "y")
    player.click((13, 4))
    player.click((8, 3))
    assert [model.square for model in player.view.nurgle][2] == (14, 3)
    mover = player.view.nurgle[0]
    assert (mover.awake, player.view.move_left(mover.id)) == (True, 0)
    assert not player.view.allows(Wait(mover.id))
    player.press("m", "return")
    assert player.view.engaged(player.me.id)


def test_shift_and_a_click_start_a_group(player, monkeypatch):
    player.raid([("overlord", (8, 3))], PACK, people=GM)
    player.press("backspace")
    monkeypatch.setattr(pygame.key, "get_mods", lambda: pygame.KMOD_SHIFT)
    player.click((14, 3))
    assert "2 of 3 picked" in player.words()


def test_the_computer_takes_over_in_mid_turn_and_carries_on_after_a_raider_is_asked(player):
    player.raid([("kelermorph", (8, 3))], PACK, people=GM, dice=(1,))
    player.press("backspace")
    player.click((12, 2))
    player.press("u")
    assert player.asked == "react"
    player.button("Not this round")
    assert (player.view.round, player.session.decision.seat) == (2, "raider1")


def test_each_gm_moves_only_its_own_models_and_the_computer_may_be_one(player):
    player.raid([("overlord", (8, 3))], PACK, people=(*GM, "enemy2"), gms=3, dice=(1,))
    first, second, third = player.view.nurgle
    assert not first.hostile_to(second)
    player.press("backspace")
    assert (player.session.decision.seat, player.view.awake) == ("enemy", (first.id,))
    assert not player.view.legal_for(second.id)
    player.press("u")
    assert (player.session.decision.seat, player.view.awake) == ("enemy2", (second.id,))
    assert player.view.models[second.id].square == second.square
    player.press("backspace")
    player.button("End phase")
    assert player.view.round == 2
    assert player.view.models[third.id].square != third.square


def test_garrisons_are_shared_out_and_can_be_given_away(player):
    setup = raid_setup(load_map(find_map("baccillum-dulcis")).layout, random_rivals(1, 1), True, 2)
    player.open(Session.start(setup, {"enemy": PERSON, "enemy2": PERSON}, seed=1))
    own = player.view.commanded[0]
    other = next(model for model in player.view.nurgle if model.seat == "enemy2")
    player.click(other.square, button=3)
    assert other.id in player.view.models
    player.click(own.square)
    player.button("Give", f"GM 2: this {own.name}")
    assert player.view.models[own.id].seat == "enemy2"
    player.scene.flow.order([EndPhase()])
    player.rest()
    free = next(square for square in sorted(player.view.board.floor) if player.view.free(square))
    player.click(free)
    assert player.view.at[free].seat == "enemy2"
