from derelict.raid import events as ev
from derelict.raid.commands import Pass
from derelict.raid.components import Fate
from derelict.session import leaderboard
from derelict.ui.menus.leaderboard import LeaderboardScene
from derelict.ui.play.result import ResultScene

TWO = ("raider1", "raider2")


def test_loot_extraction_standings_and_the_leaderboard(hands):
    hands.raid([("lieutenant", (3, 6))], crates=[(5, 4), (6, 4)])
    hands.click((2, 7))
    hands.press("q")
    assert hands.asked == "extract"
    assert "Leave for good with 2 archeotech" in hands.words()
    hands.press("return")
    assert isinstance(hands.app.scene, ResultScene)
    assert "You got out with 2 archeotech" in hands.words()
    assert [(entry.name, entry.archeotech) for entry in leaderboard.top()] == [("Ada", 2)]
    hands.button("Leaderboard")
    assert isinstance(hands.app.scene, LeaderboardScene)


def test_a_search_can_be_declined_by_a_player_who_wants_to_be_asked(hands):
    hands.raid([("lieutenant", (12, 3))], crates=[(13, 3)])
    hands.press("k", "backspace")
    hands.button("Leave it")
    assert (hands.view.round, hands.me.archeotech) == (2, 0)


def test_death_a_return_as_prisoner_and_new_gear(hands):
    crates = [(0, 0), (3, 5), (18, 2)]
    hands.raid([("commissar", (12, 3)), ("warboss", (13, 3))], dice=[3], crates=crates, people=TWO)
    hands.press("backspace", "m", "return")
    assert "YOU ARE DEAD" in hands.words()
    hands.button("Return")
    assert hands.me.profile.figure == "prisoner"
    while hands.asked != "gear" and hands.view.round < 4:
        if hands.asked == "turn" and hands.session.decision.seat == "raider1":
            hands.click((2, 2))
        hands.press("backspace" if hands.asked == "turn" else "n")
    hands.button("Take gear")
    assert hands.me.profile.figure == "commissar"


def test_the_last_round_is_announced_and_ending_it_short_of_the_exit_is_queried(hands):
    hands.app.change_settings(warn_idle=True)
    hands.raid([("lieutenant", (5, 3))], exits=1)
    assert "LAST ROUND" in hands.words()
    hands.press("backspace")
    assert "could still reach one" in hands.words()
    hands.button("End the turn")
    assert hands.me.gone.fate is Fate.LOST


def test_a_failed_charge_is_rolled_again_unasked_or_by_choice(hands):
    position = [("captain_terminator", (8, 3))], [("poxwalker", (16, 3))]
    hands.raid(*position, dice=[1, 1, 6])
    hands.press("m", "return")
    assert [roll.made for roll in hands.events(ev.ChargeRolled)] == [False, True]
    hands.app.change_settings(auto_reroll=False)
    hands.raid(*position, dice=[1, 1, 6])
    hands.press("m", "return")
    hands.button("Keep it")
    assert len(hands.events(ev.ChargeRolled)) == 1


def test_an_advance_is_rolled_again_by_choice(hands):
    hands.raid([("big_mek", (8, 3))], dice=[2, 5])
    hands.press("r", "return")
    assert hands.view.turn.allowance == 11


def test_the_once_a_game_save_is_offered_against_a_possible_kill(hands):
    hands.raid([("warboss", (12, 3)), ("canoness", (13, 3))], people=TWO)
    hands.press("m", "return")
    assert "2+ invulnerable save" in hands.words()
    hands.button("Use it")
    assert hands.view.character("raider2").wounds == 4


def test_a_reaction_shot_and_its_dodge(hands):
    hands.raid([("warboss", (2, 3)), ("kelermorph", (14, 3))], dice=[1, 1, 1, 1, 1, 1, 3], people=TWO)
    hands.click((8, 3))
    hands.press("backspace")
    assert hands.asked == "react"
    hands.press("f", "return")
    hands.click((17, 3))
    assert hands.view.character("raider2").square == (17, 3)


def test_a_player_who_is_out_can_go_straight_to_the_standings(hands):
    hands.raid([("lieutenant", (2, 7)), ("overlord", (19, 0))], crates=[(10, 0)])
    hands.press("backspace")
    hands.press("return", wait=False)
    for _ in range(50):
        if "YOUR RAID IS OVER" in hands.words():
            break
        hands.app.step(0.1)
    hands.button("Standings")
    assert isinstance(hands.app.scene, ResultScene)


def test_a_reaction_can_be_waived_for_the_round(hands):
    raiders = [("warboss", (2, 2)), ("kahl", (2, 5)), ("kelermorph", (12, 3))]
    hands.raid(raiders, people=(*TWO, "raider3"))
    hands.click((7, 2))
    hands.press("backspace")
    hands.button("Not this round")
    hands.click((7, 5))
    hands.press("backspace")
    assert (hands.asked, hands.session.decision.seat) == ("turn", "raider3")
    assert isinstance(hands.session.timeline.steps[-1].command, Pass)


def test_people_in_hotseat_are_told_whose_turn_it_is(hands):
    hands.raid([("warboss", (2, 2)), ("kahl", (17, 5))], people=TWO)
    hands.press("backspace")
    assert "BO TO PLAY" in hands.words()


def test_an_attack_that_would_strand_a_raider_in_the_last_round_says_so(hands):
    hands.raid([("lieutenant", (5, 3))], [("poxwalker", (12, 3))], exits=1)
    hands.click((12, 3))
    assert "short of the exit" in hands.words()
