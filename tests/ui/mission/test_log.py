"""The log and the recap say what happened, once, and from the reader's side."""

import pytest

from derelict.mission import commands as cmd
from derelict.ui.mission.event_log import MissionEventLog
from derelict.ui.widgets import theme
from tests.ui.mission.input_driver import BOTH
from tools.cases.position import build

PAIR = {"a": "space_marine east", "s": "stealer west", "t": "stealer west"}


def rolls(player):
    return [entry for entry in player.scene.display.event_log.entries if entry.dice]


def recap(player):
    return dict(player.scene.display.event_log.recap())


def test_an_interrupt_has_no_recap_and_ones_own_actions_are_never_in_one(player):
    player.app.change_settings(interrupts="always")
    walk = lambda ids: [cmd.Step(ids["t"], (4, 0))]  # noqa: E731
    player.sketch(["a+.s.t"], PAIR, script=walk, cp=3, dice=[6, 6, 6, 6])
    player.click((1, 0))
    player.click((3, 0))
    player.press("backspace")
    assert (player.asked, player.model("s")) == ("interrupt", None)
    assert "WHILE YOU WAITED" not in player.words()
    player.click((4, 0))
    assert (player.session.turn, player.model("t"), recap(player)) == (2, None, {})


def test_an_overwatch_kill_is_recapped(player):
    player.app.change_settings(interrupts="never")
    walk = lambda ids: [cmd.Step(ids["s"], (2, 0))]  # noqa: E731
    player.sketch(["a..s.t"], PAIR, script=walk, phase="stealer", overwatch="a", dice=[6, 1])
    assert "1 enemy killed" in player.words()


def test_a_shared_screen_recaps_for_the_side_that_takes_over(player):
    player.sketch(["a..s.t"], PAIR, BOTH, phase="stealer", dice=[2, 6, 1])
    player.button("Ready", "End turn", "Ready")
    player.click((3, 0))
    player.press("backspace")
    assert recap(player) == {"1 of the brood killed": theme.RED}


@pytest.mark.parametrize(
    ("seat", "squad_gains", "squad_loses"),
    [("squad", theme.GREEN, theme.RED), ("enemy", theme.RED, theme.GREEN)],
)
def test_green_is_good_for_the_reader(seat, squad_gains, squad_loses):
    dice = [6, 1, 3, 3, 6, 6, 6, 1]
    game, ids = build({"board": ["a.st"], "models": PAIR, "phase": "stealer", "overwatch": "a", "dice": dice})
    log = MissionEventLog(game.setup, seat)
    steps = cmd.Step(ids["s"], (1, 0)), cmd.Step(ids["t"], (2, 0)), cmd.Step(ids["t"], (1, 0))
    for command in (*steps, cmd.Assault(ids["t"])):
        log.read(game.apply(command))
        while game.decision and game.decision.kind == "interrupt":
            log.read(game.apply(cmd.Pass()))
    rolled = [(entry.verdict, entry.colour) for entry in log.entries if entry.dice]
    assert rolled == [("kill", squad_gains), ("jam", squad_loses), ("loses", squad_loses)]


def test_a_reroll_is_part_of_the_one_fight(player):
    player.sketch(["as"], {"a": "howling_banshee east", "s": "stealer west"}, dice=[3, 6, 1, 1, 2])
    player.button("Assault")
    (fight,) = rolls(player)
    assert (fight.verdict, fight.against) == ("wins", (2, 1, 1))
    assert fight.sentence.endswith("4 to 2 (re-roll)")


@pytest.mark.parametrize(
    ("dice", "verdicts"),
    [([6], ["kill", "survives"]), ([1, 6], ["kill", "survives"]), ([1, 1, 6], ["miss", "dies", "survives"])],
)
def test_a_rocket_is_one_shot_and_its_dead_target_does_not_survive_the_burst(dice, verdicts):
    models = {**PAIR, "a": "dark_reaper east"}
    case = {"board": ["a..st"], "sections": ["aaabb"], "models": models, "dice": [*dice, 1, 1]}
    game, ids = build(case)
    log = MissionEventLog(game.setup, "squad")
    log.read(game.apply(cmd.Fire(ids["a"], (3, 0), game.setup.profiles["dark_reaper"].weapons[0])))
    assert [entry.verdict for entry in log.entries if entry.dice] == verdicts
    assert log.entries[-2].sentence.startswith("Another stealer" if "kill" in verdicts else "A stealer")
