"""Traits and gear: each rule, the secrets, saves and undo, and the computer's use of them."""

import random

import pytest
from msgspec.structs import replace

from derelict.ai.players import make_player
from derelict.board.geometry import Facing
from derelict.board.layout import Mode, Objective
from derelict.content.squads import mission_data
from derelict.mission import commands as cmd
from derelict.mission import events as ev
from derelict.mission.abilities import suits
from derelict.mission.ability_events import AbilityUsed, BlipHeard
from derelict.mission.components import Brood, DoorState
from derelict.mission.setup import ENEMY, SQUAD
from derelict.session import saves
from derelict.session.session import PERSON, Session
from tests.mission.positions import SQUADS, equipped, position, ring_game

MARINE, STEALER = "space_marine east", "stealer west"
# The squad's models are numbered from 1.
A, B = 1, 2


def game_of(board, models, traits=(), gear=(), dice=(), case=None, **layout):
    return equipped(position(board, models, case=case, **layout).game, traits, gear, "A", dice)


def use(ability, target=None, cp=False):
    return cmd.UseAbility(A, ability, target, cp)


def model(game, entity):
    return game.view(SQUAD).models[entity]


def at(game, square):
    return game.view(SQUAD).at.get(square)


def dead(events):
    return [event.square for event in events if isinstance(event, ev.Killed)]


def test_only_its_bearer_has_an_ability_and_only_a_gunner_may_fire_past():
    game = game_of(["AB."], {"A": MARINE, "B": MARINE}, ("guard",))
    assert "no such" in game.check(cmd.UseAbility(B, "guard")).reason
    assert "no such" in game.check(use("listen")).reason
    assert "no target" in game.check(use("guard", (2, 0))).reason
    data = mission_data()
    flamer, marine = data.profiles["flamer_marine"], data.profiles["space_marine"]
    assert [it for it in data.traits if not suits(data.traits[it], flamer, data.weapons)] == ["fire_past"]
    assert not suits(replace(data.traits["weld"], models=("sergeant",)), marine, data.weapons)


def test_a_swap_keeps_both_facings_and_the_friends_overwatch():
    game = game_of(["AB."], {"A": MARINE, "B": "space_marine west"}, ("swap",), case={"overwatch": ["B"]})
    assert "friend" in game.check(use("swap", (2, 0))).reason
    game.apply(use("swap", (1, 0)))
    first, second = model(game, A), model(game, B)
    assert (first.square, first.facing, first.ap) == ((1, 0), Facing.EAST, 3)
    assert (second.square, second.facing, second.ap, second.overwatch) == ((0, 0), Facing.WEST, 4, True)
    assert game.state.occupant == {(1, 0): A, (0, 0): B}
    squeezed = game_of(["A#", "#B"], {"A": MARINE, "B": MARINE}, ("swap",))
    assert "no room" in squeezed.check(use("swap", (1, 1))).reason


def test_a_dodge_goes_sideways_or_back_and_keeps_overwatch():
    game = game_of([".A.", "..."], {"A": MARINE}, ("dodge",), case={"overwatch": ["A"]})
    uses = {it.target for it in game.legal() if isinstance(it, cmd.UseAbility)}
    assert uses == {(0, 0), (0, 1), (1, 1)}
    game.apply(use("dodge", (1, 1)))
    assert (model(game, A).square, model(game, A).ap, model(game, A).overwatch) == ((1, 1), 3, True)


def test_firing_past_ignores_friends_but_not_stealers():
    models = {"A": MARINE, "B": MARINE, "S": STEALER, "T": STEALER}
    game = game_of(["AB.S.T"], models, ("fire_past",), dice=[5, 1, 5, 1])
    assert "blocked" in game.check(cmd.Fire(A, (3, 0), "storm_bolter")).reason
    assert "only friends" in game.check(use("fire_past", (5, 0))).reason
    # The second shot is sustained fire.
    assert [dead(game.apply(use("fire_past", (3, 0)))) for _ in range(2)] == [[], [(3, 0)]]


def test_a_shove_pushes_a_stealer_back_and_turns_it_away():
    game = game_of(["AS."], {"A": MARINE, "S": STEALER}, ("shove",))
    game.apply(use("shove", (1, 0)))
    assert at(game, (2, 0)).facing is Facing.EAST
    backed = game_of(["AST"], {"A": MARINE, "S": STEALER, "T": STEALER}, ("shove",))
    assert "not free" in backed.check(use("shove", (1, 0))).reason


def test_a_guard_meets_an_assault_from_behind_with_another_die_until_the_turn_ends():
    game = game_of(["SA."], {"A": MARINE, "S": "stealer east"}, ("guard",), dice=[1, 2, 3, 1, 4, 1])
    game.apply(use("guard"))
    assert model(game, A).profile.assault_dice == 2
    game.apply(cmd.EndPhase())
    assert dead(game.apply(cmd.Assault(at(game, (0, 0)).id))) == [(0, 0)]
    assert model(game, A).facing is Facing.WEST
    game.apply(cmd.EndPhase())
    assert not model(game, A).guarding


def test_a_welded_door_stops_stealers_until_they_break_it_but_the_squad_can_open_it():
    game = game_of(["A+S"], {"A": MARINE, "S": STEALER}, ("weld",), dice=[6, 5, 5, 6, 6, 1])
    game.apply(use("weld", (1, 0)))
    opened = equipped(game)
    opened.apply(cmd.UseDoor(A, (1, 0)))
    assert (opened.state.door((1, 0)).state, opened.state.door((1, 0)).armoured) == (DoorState.OPEN, False)
    game.apply(cmd.EndPhase())
    stealer = at(game, (2, 0)).id
    assert "welded" in game.check(cmd.UseDoor(stealer, (1, 0))).reason
    game.apply(cmd.Assault(stealer))
    assert (1, 0) in game.state.closed
    game.apply(cmd.Assault(stealer))
    assert game.state.door((1, 0)).state is DoorState.DESTROYED
    assert "bulkhead" in game_of(["A%."], {"A": MARINE}, ("weld",)).check(use("weld", (1, 0))).reason


def test_urging_gives_ap_once_to_a_friend_who_has_yet_to_act():
    game = game_of(["A.B....C"], {"A": MARINE, "B": MARINE, "C": MARINE}, ("urge",))
    assert "within 6" in game.check(use("urge", (7, 0))).reason
    game.apply(use("urge", (2, 0)))
    assert (model(game, A).ap, model(game, B).ap) == (2, 6)
    assert "already" in game.check(use("urge", (2, 0))).reason


def test_listening_tells_of_near_blips_only_and_the_made_up_games_agree():
    def heard(far):
        models = {"A": MARINE, "N": "blip 3", "F": f"blip {far}"}
        game = game_of(["A#N.........F"], models, ("listen",))
        return game, game.apply(use("listen"))

    (game, events), (twin, twin_events) = heard(1), heard(2)
    near = at(game, (2, 0))
    assert events[1:] == [BlipHeard(near.id, 3, "")]
    assert events[1].revealing
    assert (near.value, at(game, (12, 0)).value) == (3, None)
    assert (events, game.view(SQUAD).entities) == (twin_events, twin.view(SQUAD).entities)
    assert {game.view(SQUAD).determinize(seed).world.get(near.id, Brood).value for seed in range(9)} == {3}
    assert "No unknown blip" in game.check(use("listen")).reason


def test_a_grenade_rolls_for_all_round_its_square_and_is_used_up():
    models = {"A": MARINE, "B": MARINE, "S": STEALER, "T": STEALER, "U": STEALER}
    game = game_of(["A..STU", "##B###"], models, gear=("grenade", "grenade"), dice=[3, 2, 6, 1, 1])
    assert dead(game.apply(use("grenade", (3, 0)))) == [(3, 0), (2, 1)]
    game.apply(use("grenade", (4, 0)))
    assert model(game, A).abilities == ()
    assert "no such" in game.check(use("grenade", (4, 0))).reason


def test_a_mine_spares_the_squad_and_goes_off_once_under_an_enemy():
    game = game_of(["A..ST"], {"A": MARINE, "S": STEALER, "T": STEALER}, gear=("mine",), dice=[2])
    game.apply(use("mine", (2, 0)))
    game.apply(cmd.Step(A, (1, 0)))
    walked = equipped(game)
    walked.apply(cmd.Step(A, (2, 0)))
    assert list(walked.view(ENEMY).scenery.mines) == [(2, 0)]
    game.apply(cmd.EndPhase())
    assert dead(game.apply(cmd.Step(at(game, (3, 0)).id, (2, 0)))) == [(2, 0)]
    assert not game.view(ENEMY).scenery.mines


def test_a_firebomb_burns_one_square_but_never_a_target():
    game = game_of(["A..S."], {"A": MARINE, "S": STEALER}, gear=("firebomb",), dice=[2])
    assert dead(game.apply(use("firebomb", (3, 0)))) == [(3, 0)]
    assert game.state.flames == {(3, 0)}
    room = game_of(["A..."], {"A": MARINE}, gear=("firebomb",), objective=Objective.BURN, targets=((3, 0),))
    assert "target" in room.check(use("firebomb", (2, 0))).reason


def test_a_stimulant_gives_ap_to_a_model_that_is_not_done():
    game = game_of(["A.", "B."], {"A": MARINE, "B": MARINE}, gear=("stimulant",))
    late = equipped(game, gear=("stimulant",))
    game.apply(use("stimulant"))
    assert model(game, A).ap == 7
    late.apply(cmd.Step(A, (1, 0)))
    late.apply(cmd.Step(B, (1, 1)))
    assert "done" in late.check(use("stimulant", cp=True)).reason


def full_kit(seed):
    data = mission_data()
    game = ring_game(list(Objective)[seed % 5], SQUADS[seed % 5], seed)
    return equipped(game, tuple(data.traits), tuple(data.gear))


def test_a_use_is_undone_and_saved():
    session = Session.start(full_kit(0).setup, {SQUAD: PERSON, ENEMY: PERSON}, 1)
    while session.decision.kind != "act":
        session.apply(session.legal()[0])
    before = session.snapshot()
    session.apply(use("stimulant"))
    session.apply(use("guard"))
    assert saves.load(saves.save(session)).snapshot() == session.snapshot()
    session.undo()
    session.undo()
    assert session.snapshot() == before


@pytest.mark.parametrize(("seed", "level"), [(0, "easy"), (1, "normal"), (2, "hard")])
def test_the_computers_stealers_are_never_refused_whatever_the_squad_uses(seed, level):
    game, rng, used = full_kit(seed), random.Random(seed), set()
    swarm = make_player(Mode.MISSION, ENEMY, level, seed)
    while game.decision and game.turn < 5:
        if game.decision.seat == ENEMY:
            command = swarm.choose(game.view(ENEMY))
        else:
            legal = [it for it in game.legal() if not isinstance(it, cmd.Detonate)]
            kinds = [getattr(it, "ability", type(it).__name__) for it in legal]
            command = legal[kinds.index(rng.choice(sorted(set(kinds))))]
        used |= {event.ability for event in game.apply(command) if isinstance(event, AbilityUsed)}
    assert len(used) > 4


def uses_by(level, game):
    player, used = make_player(Mode.MISSION, SQUAD, level, 0), []
    while (command := player.choose(game.view(SQUAD))) != cmd.EndPhase():
        used += [event.ability for event in game.apply(command) if isinstance(event, AbilityUsed)]
    return used


@pytest.mark.parametrize(
    ("board", "level", "expected"),
    [(["A...ST"], "normal", ["grenade"]), (["A...S.T"], "normal", []), (["A...ST"], "easy", [])],
)
def test_the_computer_throws_a_grenade_only_at_a_crowd(board, level, expected):
    models = {"A": MARINE, "S": STEALER, "T": STEALER}
    game = game_of(board, models, gear=("grenade",), dice=[1] * 20, objective=Objective.EXTERMINATE, kills=9)
    assert uses_by(level, game) == expected


def test_the_computers_squad_uses_its_gear_and_most_traits_in_whole_games():
    used = set()
    for seed in range(5):
        game = full_kit(seed)
        players = {seat: make_player(Mode.MISSION, seat, "hard", seed) for seat in (SQUAD, ENEMY)}
        while decision := game.decision:
            events = game.apply(players[decision.seat].choose(game.view(decision.seat)))
            used |= {event.ability for event in events if isinstance(event, AbilityUsed)}
    assert used >= {*mission_data().gear, "fire_past", "guard", "urge"}


@pytest.mark.parametrize(("ability", "target"), [("shove", (2, 0)), ("dodge", (0, 0))])
def test_the_computer_gets_clear_of_a_stealer_on_its_last_ap(ability, target):
    models, case = {"A": MARINE, "S": STEALER}, {"phase": "stealer", "cp": 1}
    game = game_of([".A.....S"], models, (ability,), case=case)
    stealer = at(game, (7, 0)).id
    for x in range(6, 1, -1):
        if game.decision.seat == SQUAD:
            game.apply(cmd.Pass())
        game.apply(cmd.Step(stealer, (x, 0)))
    assert make_player(Mode.MISSION, SQUAD, "normal", 0).choose(game.view(SQUAD)) == use(
        ability, target, True
    )


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_the_computers_stealers_batter_a_welded_door_that_is_the_only_way(level):
    game = game_of(
        ["A+.N........"],
        {"A": MARINE, "N": "blip 3"},
        ("weld",),
        objective=Objective.EXTERMINATE,
        kills=9,
        entries=((11, 0),),
    )
    game.apply(use("weld", (1, 0)))
    swarm, events = make_player(Mode.MISSION, ENEMY, level, 0), []
    while game.turn < 8 and not any(isinstance(event, ev.Assaulted) for event in events):
        events = game.apply(
            swarm.choose(game.view(ENEMY)) if game.decision.seat == ENEMY else game.legal()[-1]
        )
    assert [event.square for event in events if isinstance(event, ev.Assaulted)] == [(1, 0)]
