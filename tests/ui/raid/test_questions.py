from derelict.raid import events as ev
from derelict.raid.commands import Pass
from derelict.raid.components import Fate
from derelict.session import leaderboard
from derelict.ui.menus.league import LeagueScene
from derelict.ui.play.result import ResultScene

TWO = ("raider1", "raider2")


def test_loot_extraction_standings_and_the_leaderboard(player):
    player.raid([("lieutenant", (3, 6))], crates=[(5, 4), (6, 4)])
    player.click((2, 7))
    player.press("q")
    assert player.asked == "extract"
    assert "Leave for good with 2 archeotech" in player.words()
    player.press("return")
    assert isinstance(player.app.scene, ResultScene)
    assert "You got out with 2 archeotech" in player.words()
    assert [(entry.name, entry.archeotech) for entry in leaderboard.top()] == [("Ada", 2)]
    player.button("League")
    assert isinstance(player.app.scene, LeagueScene)


def test_a_search_can_be_declined_by_a_player_who_wants_to_be_asked(player):
    player.raid([("lieutenant", (12, 3))], crates=[(13, 3)])
    player.press("k", "backspace")
    player.button("Leave it")
    assert (player.view.round, player.me.archeotech) == (2, 0)


def test_death_a_return_as_prisoner_and_new_gear(player):
    crates = [(19, 6)]
    player.raid([("commissar", (12, 3)), ("warboss", (13, 3))], dice=[3], crates=crates, people=TWO)
    player.press("backspace", "m", "return")
    assert "YOU ARE DEAD" in player.words()
    player.button("Return")
    assert player.me.profile.figure == "prisoner"
    while player.asked != "gear" and player.view.round < 4:
        if player.asked == "turn" and player.session.decision.seat == "raider1":
            player.click((18, 3))
        player.press("backspace" if player.asked == "turn" else "n")
    player.button("Take gear")
    assert player.me.profile.figure == "commissar"


def test_the_last_round_is_announced_and_ending_it_short_of_the_exit_is_queried(player):
    player.app.change_settings(warn_idle=True)
    player.raid([("lieutenant", (5, 3))], exits=1)
    assert "LAST ROUND: get out or be lost" in player.words()
    assert "0 carried" in player.words()
    player.press("backspace")
    assert "could still reach one" in player.words()
    player.button("End the turn")
    assert player.me.gone.fate is Fate.LOST


def test_a_failed_charge_is_rolled_again_unasked_or_by_choice(player):
    position = [("captain_terminator", (8, 3))], [("poxwalker", (16, 3))]
    player.raid(*position, dice=[1, 1, 6])
    player.press("m", "return")
    assert [roll.made for roll in player.events(ev.ChargeRolled)] == [False, True]
    player.app.change_settings(auto_reroll=False)
    player.raid(*position, dice=[1, 1, 6])
    player.press("m", "return")
    player.button("Keep it")
    assert len(player.events(ev.ChargeRolled)) == 1


def test_an_advance_is_rolled_again_by_choice(player):
    player.raid([("big_mek", (8, 3))], dice=[2, 5])
    player.press("r", "return")
    assert player.view.active_turn.allowance == 11


def test_the_once_a_game_save_is_offered_against_a_possible_kill(player):
    player.raid([("warboss", (12, 3)), ("canoness", (13, 3))], people=TWO)
    player.press("m", "return")
    assert "2+ invulnerable save" in player.words()
    player.button("Use it")
    assert player.view.character("raider2").wounds == 4


def test_a_reaction_shot_and_its_dodge(player):
    player.raid([("warboss", (2, 3)), ("kelermorph", (14, 3))], dice=[1, 1, 1, 1, 1, 1, 3], people=TWO)
    player.click((8, 3))
    player.press("backspace")
    assert player.asked == "react"
    player.press("f", "return")
    player.click((17, 3))
    assert player.view.character("raider2").square == (17, 3)


def test_a_player_who_is_out_can_go_straight_to_the_standings(player):
    player.raid([("lieutenant", (2, 7)), ("overlord", (19, 0))], crates=[(10, 0)])
    player.press("backspace")
    player.press("return", wait=False)
    for _ in range(50):
        if "YOUR RAID IS OVER" in player.words():
            break
        player.app.step(0.1)
    player.button("Standings")
    assert isinstance(player.app.scene, ResultScene)


def test_a_reaction_can_be_waived_for_the_round(player):
    raiders = [("warboss", (2, 2)), ("kahl", (2, 5)), ("kelermorph", (12, 3))]
    player.raid(raiders, people=(*TWO, "raider3"))
    player.click((7, 2))
    player.press("backspace")
    player.button("Not this round")
    player.click((7, 5))
    player.press("backspace")
    assert (player.asked, player.session.decision.seat) == ("turn", "raider3")
    assert isinstance(player.session.timeline.steps[-1].command, Pass)


def test_people_in_hotseat_are_told_whose_turn_it_is(player):
    player.raid([("warboss", (2, 2)), ("kahl", (17, 5))], people=TWO)
    player.press("backspace")
    assert "BO TO PLAY" in player.words()


def test_an_attack_that_would_strand_a_raider_in_the_last_round_says_so(player):
    player.raid([("lieutenant", (5, 3))], [("poxwalker", (12, 3))], exits=1)
    player.click((12, 3))
    assert "short of the exit" in player.words()
