import pytest
from msgspec.structs import replace

from derelict.board.layout import Exit, Objective
from derelict.core.game import Refusal
from derelict.mission.commands import EndPhase, GiveProbe, Leave, PlantCharge, TakeProbe
from derelict.mission.components import GAME, Charges, Clock, Ending, Outcome, Phase
from derelict.mission.game import MissionGame
from derelict.mission.setup import ENEMY, SQUAD
from derelict.mission.systems import probe
from tests.mission.positions import deployed, position, ring_game

FLAMER = {"a": "flamer_marine east"}


def burn(lines, targets=((3, 0),), models=FLAMER, board="a....", **case):
    case["sections"] = ["12233"]
    return position([board], models, lines=lines, case=case, objective=Objective.BURN, targets=targets).game


def test_flames_on_any_square_of_a_target_destroy_it():
    assert burn(["a fire 3,0"], targets=((4, 0),), board="a...+").outcome == Outcome(SQUAD, Ending.BURNT)


def test_both_targets_must_burn():
    targets = ((1, 0), (3, 0))
    assert burn(["a fire 3,0"], targets).outcome is None
    assert burn(["a fire 3,0", "a fire 1,0"], targets).outcome.winner == SQUAD


def test_a_burn_is_lost_with_the_last_fuel():
    assert burn(["a fire 1,0"], weapons={"heavy_flamer": {"ammo": 1}}).outcome == Outcome(
        ENEMY, Ending.NO_MEANS
    )


def test_the_last_model_wins_by_self_destructing_in_the_target():
    assert burn(["a detonate"], board="...a.").outcome.winner == SQUAD


@pytest.mark.parametrize(
    ("squad", "charges"),
    [("marines:cannon_marine", [2, 2]), ("eldar:dark_reaper", [2, 2]), ("marines", []), ("orks", [])],
)
def test_only_a_force_without_flames_gets_two_carriers_with_a_charge_for_each_target(squad, charges):
    game = deployed(ring_game(squad=squad, targets=((11, 2), (6, 6))))
    assert [model.charges for model in game.view(SQUAD).troopers if model.charges] == charges


def test_a_charge_works_from_inside_for_two_ap_and_harms_nobody():
    play = position(
        [".a.."],
        {"a": "sergeant east"},
        case={"sections": ["1122"]},
        objective=Objective.BURN,
        targets=((3, 0),),
    )
    play.game.world.put(1, Charges(1))
    assert isinstance(play.game.check(PlantCharge(1)), Refusal)
    play.line("a step e")
    play.game.apply(PlantCharge(1))
    view = play.game.view(SQUAD)
    assert (view.outcome.winner, view.models[1].ap, view.flames) == (SQUAD, 1, frozenset())


def carrier_before(board, facing="east", **rules):
    """The last two squares are the target."""
    case, models = {"sections": ["1" * (len(board) - 2) + "22"]}, {"a": f"sergeant {facing}"}
    models |= {"s": "stealer west"} if "s" in board else {}
    game = position([board], models, case=case, objective=Objective.BURN, targets=((len(board) - 1, 0),)).game
    game.world.put(1, Charges(1))
    return MissionGame.resume(replace(game.setup, rules=replace(game.setup.rules, **rules)), game.snapshot())


def test_a_charge_is_thrown_six_squares_for_two_ap_and_harms_nobody():
    game = carrier_before("a......s")
    assert PlantCharge(1, target=(6, 0)) in game.legal()
    game.apply(PlantCharge(1, target=(6, 0)))
    view = game.view(SQUAD)
    assert (view.outcome.winner, view.models[1].ap, len(view.stealers), view.flames) == (SQUAD, 2, 1, set())


@pytest.mark.parametrize(
    ("board", "facing", "x", "why"),
    [
        ("a.......", "east", 7, "Out of range"),
        ("a.......", "east", 5, "into a target"),
        ("a.......", "east", 9, "into a target"),
        ("a.......", "west", 6, "no line of fire"),
        ("a..s....", "east", 6, "no line of fire"),
        ("a.....+.", "east", 6, "door is closed"),
    ],
)
def test_a_throw_needs_a_clear_line_into_a_target_in_range(board, facing, x, why):
    assert why in carrier_before(board, facing).check(PlantCharge(1, target=(x, 0))).reason


def test_a_game_saved_without_a_throwing_range_keeps_its_own_rule():
    assert "from inside" in carrier_before("a..", charge_range=0).check(PlantCharge(1, target=(1, 0))).reason


def test_a_killed_blip_scores_its_value_towards_the_quota():
    case = {"sections": ["1122", "###2"], "dice": [2]}
    play = position(
        ["a...", "###b"], FLAMER | {"b": "blip 3"}, case=case, objective=Objective.EXTERMINATE, kills=3
    )
    play.line("a fire 2,0")
    assert play.game.outcome == Outcome(SQUAD, Ending.KILLS)


@pytest.mark.parametrize(("far_entry", "won"), [(12, True), (13, False)])
def test_the_blockade_is_checked_at_end_and_needs_every_entry(far_entry, won):
    fields = {"objective": Objective.EXTERMINATE, "kills": 30, "entries": ((0, 0), (far_entry, 0))}
    play = position(["......a......."], FLAMER, lines=["end"], case={"dice": [1]}, **fields)
    assert play.game.outcome is None
    play.line("end")
    assert (play.game.outcome == Outcome(SQUAD, Ending.BLOCKADE)) is won


def escort(board, models, loose=None, **case):
    play = position(
        [board], models, case=case, objective=Objective.ESCORT, probe=loose, exits=(Exit(((0, 0),)),)
    )
    if loose is None:
        probe.hand_to(play.game.state, 1)
    return play


def test_the_probe_is_handed_on_and_carried_out():
    game = escort("ba", {"a": "sergeant west", "b": "sergeant west"}).game
    assert isinstance(game.check(Leave(1)), Refusal)
    game.apply(GiveProbe(1, 2))
    game.apply(Leave(2))
    assert game.outcome == Outcome(SQUAD, Ending.PROBE_OUT)


def test_the_probe_drops_blocks_steps_and_takes_two_assaults():
    models = {"a": "sergeant east", "b": "sergeant west", "s": "stealer west"}
    play = escort("b.as", models, phase="stealer", dice=[6, 6, 6, 1])
    for line in ("s assault", "!s step w", "s assault"):
        play.line(line)
    assert (play.game.view(SQUAD).probe.damaged, play.game.outcome) == (True, None)
    play.line("s assault")
    assert play.game.outcome == Outcome(ENEMY, Ending.PROBE_DESTROYED)


def test_a_damaged_probe_stays_put_and_is_a_draw():
    play = escort("a.s", {"a": "sergeant east", "s": "stealer west"}, (1, 0), phase="stealer", dice=[1])
    play.line("s assault")
    play.line("end")
    play.game.apply(TakeProbe(1))
    play.game.apply(Leave(1))
    assert play.game.outcome == Outcome(None, Ending.PROBE_DAMAGED)


def test_a_loose_probe_wanders_d3_steps_at_end():
    play = escort("a#....", FLAMER, (2, 0), phase="stealer", dice=[2, 1])
    play.line("end")
    assert play.game.view(SQUAD).probe.square == (3, 0)


def test_flames_destroy_a_loose_probe_which_does_not_block_sight():
    play = escort("a...", FLAMER, (2, 0), sections=["1122"])
    play.line("a fire 3,0")
    assert play.game.outcome.ending is Ending.PROBE_DESTROYED


def escape(**case):
    models = {"a": "sergeant west", "b": "sergeant west", "c": "flamer_marine west"}
    return position(["abc"], models, case=case, objective=Objective.ESCAPE, exits=(Exit(((0, 0),)),))


def test_half_the_force_rounded_up_must_escape():
    play = escape()
    play.game.apply(Leave(1))
    assert play.game.outcome is None
    play.line("b step w")
    play.game.apply(Leave(2))
    assert play.game.outcome == Outcome(SQUAD, Ending.ESCAPED)


def test_an_escape_is_lost_when_too_few_are_left():
    play = escape(sections=["122"])
    play.line("c detonate")
    assert play.game.outcome == Outcome(ENEMY, Ending.TOO_FEW)


def defend(lines, **case):
    fields = {"objective": Objective.DEFEND, "ducts": ((3, 0),), "turns": 2}
    case["sections"] = ["11222"]
    return position(["a...s"], FLAMER | {"s": "stealer west"}, lines=lines, case=case, **fields).game


def test_a_duct_blocks_steps_and_is_assaulted_as_a_door_is():
    game = defend(["!s step w", "s assault", "s assault"], phase="stealer", dice=[5, 5, 5, 1, 6, 1])
    assert game.outcome == Outcome(ENEMY, Ending.DUCT_LOST)


def test_flames_in_its_section_destroy_a_duct():
    assert defend(["a fire s"], dice=[6]).outcome == Outcome(ENEMY, Ending.DUCT_LOST)


def test_ducts_kept_to_the_last_turns_end_win_with_at_most_four_template_shots():
    game = defend(["end"] * 3, dice=[1])
    assert (game.outcome, game.view(SQUAD).models[1].ammo) == (None, (4,))
    game.apply(EndPhase())
    assert game.outcome == Outcome(SQUAD, Ending.HELD)


def test_the_squad_loses_after_turn_forty():
    game = burn([])
    game.world.put(GAME, Clock(40, Phase.STEALER))
    game.apply(EndPhase())
    assert (game.outcome, game.decision, game.legal()) == (Outcome(ENEMY, Ending.TURN_LIMIT), None, [])
