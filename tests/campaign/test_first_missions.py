"""The first eight missions of Late Harvest do what their briefings say."""

import pytest
from msgspec.structs import replace

from derelict.board.scenario import Spawn
from derelict.content.folders import ASSETS
from derelict.content.maps import load_map
from derelict.content.squads import mission_setup, parse_squad
from derelict.mission import commands as cmd
from derelict.mission.game import MissionGame
from tests.ai.test_mission_scenarios import consoles_used, play
from tests.mission.positions import deployed
from tests.mission.scenarios import end_turns

FIRST = "breach", "green-deck", "cold-sleep", "spine", "mast", "locks", "ring", "magazine"


def loaded(name):
    return load_map(ASSETS / "campaigns" / "late-harvest" / "maps" / f"{name}.tmx")


def start(name, squad="marines", **fields):
    return MissionGame.start(mission_setup(replace(loaded(name).layout, **fields), [parse_squad(squad)]), 1)


def shut_doors(game):
    doors = game.view(None).doors
    return {each.name for each in game.setup.layout.doors if doors[each.square].state == "closed"}


@pytest.mark.parametrize("name", FIRST)
def test_each_has_no_warning_and_is_won_against_an_idle_enemy(name):
    assert not loaded(name).warnings
    # Shieldbacks that never leave their dead ends show only their plates, which takes blades.
    game = start(name, "eldar:striking_scorpion,howling_banshee" if name == "ring" else "marines")
    play(game, "hard")
    assert game.outcome.winner == "squad", game.outcome


def test_each_wheel_of_the_breach_closes_its_vent():
    game = start("breach")
    assert game.view(None).objectives[0].needed == 3
    play(game, "hard")
    assert game.view(None).closed_entries == set(game.setup.layout.entries)


def test_the_navigator_is_in_the_fourth_pod_to_be_opened():
    game = start("cold-sleep")
    pods = {each.square for each in game.setup.layout.consoles if each.opens}
    assert len(pods.intersection(consoles_used(play(game, "hard")))) == 4
    fired = [game.setup.layout.triggers[index] for index in game.view(None).trigger_log.fired]
    assert sum(isinstance(action, Spawn) for trigger in fired for action in trigger.actions) == 3


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_the_locks_are_passed_by_the_switch_alone(level):
    line = play(start("locks"), level)
    assert len(consoles_used(line)) == 3 and not any(isinstance(command, cmd.Bust) for command in line)


def test_the_locks_give_way_in_the_end_so_that_nobody_is_shut_in():
    game = deployed(start("locks", blips_start=0))
    end_turns(game, 11)
    assert not any("gate" in name for name in shut_doors(game))


@pytest.mark.parametrize(("name", "door"), [("locks", "crawlway"), ("ring", "service way")])
@pytest.mark.parametrize("charts", [0, 1])
def test_the_charts_open_a_short_cut(name, door, charts):
    game = deployed(start(name, inherits=(("alarm", 0), ("charts", charts))))
    assert (door in shut_doors(game)) != charts


def test_no_flames_are_left_in_the_magazine():
    assert not any(model.burns for model in deployed(start("magazine")).view("squad").troopers)
