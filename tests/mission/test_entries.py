from collections import Counter

from msgspec.structs import replace

from derelict.board.layout import Objective
from derelict.core.game import Refusal
from derelict.mission.commands import Assault, Choose, EndPhase, Fire, PlaceBlip, Reveal, Step
from derelict.mission.components import GAME, Actions, Bag, Brood, Discards, Lurking, Stealer
from derelict.mission.events import BlipLost, StealersLost
from derelict.mission.setup import ENEMY, SQUAD
from tests.mission.positions import deployed, position, ring_game


def with_new_blip(row, facing="west", dice=(), value=1):
    """The stealer phase, with one new blip behind the corridor's east end."""
    entry = (len(row) - 1, 0)
    play = position(
        [row], {"a": f"sergeant {facing}"}, case={"dice": dice}, entries=(entry,), blips_per_turn=1
    )
    play.game.apply(EndPhase())
    blip = play.game.decision.subject
    play.game.apply(PlaceBlip(entry))
    play.game.world.put(blip, Brood(value))
    return play.game, blip, entry


def test_coming_on_is_a_one_ap_step():
    game, blip, entry = with_new_blip("a.......")
    game.apply(Step(blip, entry))
    model = game.view(ENEMY).models[blip]
    assert (model.square, model.entry, model.ap) == (entry, None, 5)


def test_a_new_blip_waits_a_turn_when_the_squad_is_within_six_steps_doors_ignored():
    game, blip, entry = with_new_blip("a..+...", dice=[1])
    assert "wait" in game.check(Step(blip, entry)).reason
    for command in (EndPhase(), EndPhase(), PlaceBlip(entry), Step(blip, entry)):
        game.apply(command)
    assert game.view(ENEMY).models[blip].square == entry


def test_revealing_a_waiting_blip_does_not_let_its_stealers_on():
    game, blip, entry = with_new_blip("a..+...", value=2)
    game.apply(Reveal(blip))
    assert [type(game.check(Step(each.id, entry))) for each in game.view(ENEMY).stealers] == [Refusal] * 2


def test_a_blip_cannot_come_on_in_sight_but_its_stealers_can_and_face_inward():
    game, blip, entry = with_new_blip("a.......", facing="east", value=3)
    assert isinstance(game.check(Step(blip, entry)), Refusal)
    game.apply(Reveal(blip))
    game.apply(Step(blip, entry))
    view = game.view(SQUAD)
    assert (len(view.stealers), view.models[blip].facing) == (3, "west")


def test_an_area_holds_three_blips_and_stealers_take_no_room():
    game = position(
        ["a......."], {"a": "sergeant west"}, case={"dice": [1]}, entries=((7, 0),), blips_per_turn=4
    ).game
    game.apply(EndPhase())
    events = [event for _ in range(3) for event in game.apply(PlaceBlip((7, 0)))]
    assert sum(isinstance(event, BlipLost) for event in events) == 1
    game.apply(Reveal(game.view(ENEMY).blips[0].id))
    for command in (EndPhase(), EndPhase(), PlaceBlip((7, 0))):
        game.apply(command)
    assert (game.decision.kind, len(game.view(ENEMY).blips)) == ("act", 3)


def test_a_lurking_stealer_assaults_the_entry_square_from_its_edge():
    for facing, survives in (("east", False), ("west", True)):
        case = {"phase": "stealer", "dice": [1, 1, 1, 6]}
        game = position(["..a"], {"a": f"sergeant {facing}"}, case=case, entries=((2, 0),)).game
        stealer = game.state.spawn(Stealer(), Actions(6), Lurking((2, 0)))
        game.apply(Assault(stealer))
        assert (stealer in game.world) is survives


def test_stealers_beyond_twenty_are_lost_and_score_nothing():
    game, blip, entry = with_new_blip("a.......", value=3)
    for _ in range(19):
        game.state.spawn(Stealer(), Actions(6), Lurking(entry))
    assert StealersLost(blip, 2) in game.apply(Reveal(blip))
    assert (len(game.view(ENEMY).stealers), game.view(ENEMY).progress.kills) == (20, 0)


def test_the_bag_holds_twenty_one_blips_and_used_ones_refill_it():
    game = deployed(ring_game(blips_start=6))
    values = [blip.value for blip in game.view(ENEMY).blips]
    assert Counter([*values, *game.world.get(GAME, Bag).left]) == {1: 8, 2: 4, 3: 9}
    assert {blip.value for blip in game.view(SQUAD).blips} == {None}
    game.world.put(GAME, Bag((), (2, 2, 2)))
    game.apply(EndPhase())
    assert game.world.get(GAME, Bag) == Bag((2,))


def test_two_orks_of_the_players_choice_come_on_as_a_forward_step():
    game = ring_game(squad="orks")
    game.apply(Choose(7))
    game.apply(Choose(1))
    deployed(game)
    assert [model.id for model in game.view(SQUAD).troopers if model.reserve] == [1, 7]
    assert isinstance(game.check(Fire(7, (6, 2), "flamer")), Refusal)
    game.apply(Step(7, (0, 2)))
    view = game.view(SQUAD)
    assert (view.models[7].square, view.models[7].ap, view.free_shot) == ((0, 2), 3, 7)
    assert isinstance(game.check(Step(1, (0, 2))), Refusal)


def test_in_an_extermination_the_stealer_side_fills_two_starting_squares():
    game, seats = ring_game(Objective.EXTERMINATE), []
    while game.decision.kind == "deploy":
        seats.append(game.decision.seat)
        game.apply(game.legal()[0])
    assert seats == [SQUAD] * 3 + [ENEMY] * 2


def test_the_clock_gives_two_minutes_and_thirty_seconds_for_each_living_leader():
    for squad, leader in (("marines", 5), ("eldar", 1), ("orks", 7)):
        game = deployed(ring_game(squad=squad))
        assert game.view(SQUAD).clock_seconds == 150
        game.state.remove(leader)
        assert game.view(SQUAD).clock_seconds == 120


def test_a_weapon_made_only_of_data_works():
    game = position(["a..s"], {"a": "sergeant east", "s": "stealer west"}, case={"dice": [1, 1, 1, 2]}).game
    game.setup.weapons["storm_bolter"] = replace(game.setup.weapons["storm_bolter"], dice=4, kill=2)
    game.apply(Fire(1, (3, 0), "storm_bolter"))
    assert not game.view(SQUAD).stealers


def test_a_determinized_game_deals_only_the_values_that_have_not_been_revealed():
    game = deployed(ring_game(blips_start=6))
    game.world.put(GAME, Discards((3,) * 9 + (2,) * 3, unseen=2))
    dealt = set()
    for seed in range(20):
        guess = game.view(SQUAD).determinize(seed)
        values, bag = [blip.value for blip in guess.view(ENEMY).blips], guess.world.get(GAME, Bag)
        assert Counter([*values, *bag.left, *bag.used]) == {1: 8, 2: 4, 3: 9}
        assert len(bag.left) == 1
        dealt.add(tuple(sorted(values)))
    assert dealt == {(1,) * 6, (1,) * 5 + (2,)}


def test_a_revealed_value_is_public_until_the_bag_is_refilled():
    game, blip, _ = with_new_blip("a.......", dice=(1,) * 4, value=2)
    game.apply(Reveal(blip))
    assert Discards((2,)) in game.view(SQUAD).entities[GAME]
    game.world.put(GAME, Bag((), (2,)))
    game.apply(EndPhase())
    game.apply(EndPhase())
    assert Discards() in game.view(SQUAD).entities[GAME]
