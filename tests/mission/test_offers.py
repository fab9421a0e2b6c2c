"""These tests cover what a rule case cannot state: offers, prices and weapons that lack a figure."""

import pytest
from msgspec.structs import replace

from derelict.mission.commands import Fire, Step
from derelict.mission.events import BlastRolled
from derelict.mission.game import MissionGame
from tests.mission.positions import position


@pytest.mark.parametrize(("facing", "offered"), [("east", True), ("west", False)])
def test_an_interrupts_turn_offers_a_free_shot_only_if_there_is_a_target(facing, offered):
    models = {"a": "sergeant north", "s": "stealer south"}
    board = ["##s", "#..", "#a."]
    play = position(
        board, models, case={"phase": "stealer", "cp": 3}, lines=["s step s", f"cp a turn {facing}"]
    )
    assert (play.game.decision.kind == "free_shot") is offered


@pytest.mark.parametrize(("steps", "forfeits"), [(3, True), (4, False)])
def test_switching_models_forfeits_only_a_model_with_ap_left(steps, forfeits):
    models = {"a": "space_marine east", "b": "space_marine east"}
    play = position(["ba....."], models, lines=["a step e"] * steps)
    cost = play.game.check(Step(play.names["b"], (1, 0)))
    assert cost.forfeits == (play.names["a"] if forfeits else None)


@pytest.mark.parametrize(("kill_allies", "ally_needs"), [(None, 2), (5, 5)])
def test_a_template_kills_allies_like_enemies_unless_it_has_a_score_for_them(kill_allies, ally_needs):
    models = {"a": "flamer_marine east", "b": "space_marine east", "s": "stealer west"}
    play = position(["a..sb"], models, case={"sections": ["11222"]})
    setup, names = play.game.setup, play.names
    flamer = replace(setup.weapons["heavy_flamer"], kill=2, kill_allies=kill_allies)
    game = MissionGame.resume(
        replace(setup, weapons=setup.weapons | {flamer.id: flamer}), play.game.snapshot()
    )
    events = game.apply(Fire(names["a"], (3, 0), flamer.id))
    needs = {event.victim: event.need for event in events if isinstance(event, BlastRolled)}
    assert needs == {names["s"]: 2, names["b"]: ally_needs}
