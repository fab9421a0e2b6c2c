"""End turn warns of what may be lost, and a click on an enemy takes the best attack."""

import pytest

from derelict.board.layout import Objective
from derelict.mission import commands as cmd
from derelict.ui.board.marks import Path
from derelict.ui.mission.threats import threats
from tests.ui.mission.input_driver import STEALERS
from tools.cases.position import build

FLAMER, MARINE, STEALER = "flamer_marine east", "space_marine east", "stealer west"
BURN = {"objective": Objective.BURN, "targets": ((0, 0),)}


@pytest.mark.parametrize(
    ("board", "models", "layout", "victims"),
    [
        ("s.....a", {"a": MARINE, "s": "stealer east"}, {}, "a"),
        ("s......a", {"a": MARINE, "s": "stealer east"}, {}, ""),
        ("s.....a", {"a": MARINE, "s": STEALER}, {}, ""),
        ("s.+..a", {"a": MARINE, "s": "stealer east"}, {}, "a"),
        ("s.+...a", {"a": MARINE, "s": "stealer east"}, {}, ""),
        ("s++a", {"a": MARINE, "s": "stealer east"}, {}, "a"),
        (".a..s", {"a": MARINE, "s": STEALER}, {}, ""),
        (".a..s", {"a": FLAMER, "s": STEALER}, BURN, "a"),
        (".ab.s", {"a": FLAMER, "b": MARINE, "s": STEALER}, BURN, ""),
        (".ab.s", {"a": FLAMER, "b": FLAMER, "s": STEALER}, BURN, "b"),
        ("s......a", {"a": MARINE, "s": "blip 1"}, {}, "a"),
        ("s......a", {"a": MARINE, "s": "blip 3"}, {}, "a"),
        ("s.......a", {"a": MARINE, "s": "blip 3"}, {}, ""),
    ],
)
def test_a_threat_is_an_assault_that_the_rules_allow(board, models, layout, victims):
    game, ids = build({"board": [board], "models": models}, **layout)
    assert [threat.victim.id for threat in threats(game.view("squad"))] == [ids[each] for each in victims]


def test_end_turn_warns_once_and_go_back_selects_the_model(player):
    player.app.change_settings(warn_idle=True, warn_threats=True)
    player.sketch(["s..ab."], {"a": MARINE, "b": MARINE, "s": "stealer east"})
    player.click((4, 0))
    player.press("backspace")
    assert "A stealer can reach a from behind. Yet to act: a, b." in player.words()
    paths = [mark.squares for mark in player.scene.hud.marks() if isinstance(mark, Path)]
    assert ((0, 0), (1, 0), (2, 0), (3, 0)) in paths
    player.button("Go back")
    assert (player.session.turn, player.scene.controls.selection.selected) == (1, player.ids["a"])
    player.press("backspace")
    assert player.session.turn == 2
    player.press("backspace")
    assert "Yet to act" in player.words()
    assert "can reach" not in player.words()


def defending(*ducts):
    return {"objective": Objective.DEFEND, "ducts": ducts, "turns": 5}


@pytest.mark.parametrize(("board", "reached"), [("a......s", True), ("a.......s", False), ("..a..s", False)])
def test_a_duct_is_threatened_only_within_a_stealers_reach(board, reached):
    game, _ = build({"board": [board], "models": {"a": MARINE, "s": STEALER}}, **defending((1, 0)))
    assert [threat.target for threat in threats(game.view("squad"))] == [(1, 0)] * reached


def test_end_turn_warns_of_a_duct_and_go_back_selects_the_nearest_model(player):
    player.app.change_settings(warn_idle=True, warn_threats=True)
    player.sketch(["ab...s"], {"a": MARINE, "b": MARINE, "s": STEALER}, layout=defending((2, 0)))
    player.press("backspace")
    assert "A stealer can reach a duct, on which the mission depends." in player.words()
    player.button("Go back")
    assert (player.session.turn, player.scene.controls.selection.selected) == (1, player.ids["b"])


def test_the_stealer_player_hears_of_a_chance_left_unused(player):
    player.app.change_settings(warn_idle=True, warn_threats=True)
    player.sketch(["s..a."], {"a": MARINE, "s": "stealer east"}, STEALERS, phase="stealer")
    player.press("backspace")
    assert "Your stealer can still reach a from behind." in player.words()


def last_attack(player):
    commands = [move.command for move in player.session.history(None, 0)]
    return type([each for each in commands if isinstance(each, cmd.Fire | cmd.Assault)][-1])


@pytest.mark.parametrize(
    ("model", "keys", "attack"),
    [
        ("howling_banshee", (), cmd.Assault),
        ("howling_banshee", ("z",), cmd.Fire),
        ("space_marine", (), cmd.Fire),
    ],
)
def test_a_click_takes_the_best_attack_and_a_key_picks_another(player, model, keys, attack):
    player.sketch(["a.s."], {"a": f"{model} east", "s": STEALER})
    player.hover((2, 0))
    assert "Assault after a move" in player.words()
    player.press(*keys)
    player.click((2, 0))
    assert last_attack(player) is attack


def test_a_stealer_goes_round_to_where_it_cannot_be_struck_back(player):
    player.sketch(["a.s", "..."], {"a": MARINE, "s": STEALER}, STEALERS, phase="stealer")
    player.hover((0, 0))
    assert "Click: Assault its side or back" in player.words()


def test_the_warning_names_every_model_that_the_mission_depends_on(player):
    player.app.change_settings(warn_idle=True, warn_threats=True)
    player.sketch([".ab", "..s"], {"a": FLAMER, "b": FLAMER, "s": STEALER}, layout=BURN)
    player.press("backspace")
    assert "A stealer can reach b or a, on whom the mission depends." in player.words()


def test_never_ask_about_idle_models_keeps_the_threat_warning(player):
    player.app.change_settings(warn_idle=True, warn_threats=True)
    player.sketch(["a..."], {"a": MARINE})
    player.press("backspace")
    player.button("Never ask")
    player.sketch(["s..a."], {"a": MARINE, "s": "stealer east"})
    player.press("backspace")
    assert "A stealer can reach a from behind." in player.words()
