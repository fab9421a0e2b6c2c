"""A trigger's hits, and triggers that wait for a wound."""

from msgspec.structs import replace

from derelict.board import scenario as sc
from derelict.mission import commands as cmd
from derelict.mission import events as ev
from derelict.mission.components import Stealer
from derelict.mission.setup import Profile
from tests.mission.positions import position

LEVER = cmd.UseConsole(1, (0, 0))
TRAP = sc.Hit(((3, 0), (4, 0), (5, 0)), 2)
BOSS = Profile("boss", "Boss", "stealer", wounds=3, front_save=2, fireproof=True)


def trapped(*triggers, first="space_marine", **case):
    models = {"a": f"{first} east", "c": "space_marine east", "s": "stealer west", "t": "stealer west"}
    triggers = (sc.Trigger(sc.When.CONSOLE, (TRAP,)), *triggers)
    game = position(["a..cst"], models, case=case, consoles=(sc.Console((0, 0)),), triggers=triggers).game
    game.setup.kinds["boss"] = BOSS
    game.world.put(game.view(None).at[4, 0].id, Stealer("boss"))
    return game


def test_a_trap_hits_both_sides_through_armour_and_is_then_spent():
    game = trapped()
    assert game.view("squad").traps == [((0, 0), TRAP)]
    events = game.apply(LEVER)
    assert [event.square for event in events if isinstance(event, ev.Killed)] == [(3, 0), (5, 0)]
    view = game.view("squad")
    assert (view.wounds_left(view.at[4, 0]), view.traps) == (1, [])


def test_each_wound_that_does_not_kill_fires_a_trigger():
    count = sc.Trigger(sc.When.WOUND, (sc.SetFlag("hurt", add=True),), subjects=("boss",), once=False)
    other = replace(count, actions=(sc.SetFlag("other"),), subjects=("stealer",))
    game = trapped(count, other)
    game.apply(LEVER)
    assert game.view(None).trigger_log.flags == (("hurt", 2),)


def test_a_self_destruct_only_wounds_a_fireproof_stealer():
    game = trapped(first="flamer_marine", sections=["111111"])
    game.apply(cmd.Detonate(1))
    view = game.view(None)
    assert [view.wounds_left(model) for model in view.at.values()] == [2]
