"""Kinds of stealer: each trait, the secret of what a blip hides, and whole games with them."""

import pytest
from msgspec.structs import replace

from derelict.ai.players import make_player
from derelict.board.layout import Mode, Objective
from derelict.mission import commands as cmd
from derelict.mission import events as ev
from derelict.mission.components import Brood, Stealer
from derelict.mission.game import MissionGame
from derelict.mission.setup import ENEMY, SQUAD, Profile
from derelict.session.mission_answers import standing_answer
from derelict.session.standing_order import StandingOrder
from derelict.ui.mission.event_log import MissionEventLog
from derelict.ui.mission.hit_odds import overwatch_kills, volley_kills
from tests.mission.positions import deployed, position, ring_game

TRAITS = {
    "brute": {"wounds": 2, "assault_bonus": 1},
    "shell": {"front_save": 4},
    "ember": {"fireproof": True},
    "bloat": {"burst": 4},
    "dart": {"evasive": True},
}
KINDS = {key: Profile(key, key.title(), "stealer", assault_dice=2, **it) for key, it in TRAITS.items()}


def facing(kind, board, models, dice, **case):
    """A position whose stealers and blips are all of one kind."""
    game = position(board, models, case={"dice": dice, **case}).game
    game.setup.kinds.update(KINDS)
    for model in game.world.having(Stealer):
        game.world.put(model, Stealer(kind))
    for blip in game.world.having(Brood):
        game.world.put(blip, Brood(1, kind))
    return game


def of_type(events, kind):
    return [event for event in events if isinstance(event, kind)]


def shoot(game, square):
    return game.apply(cmd.Fire(1, square, "storm_bolter"))


def test_each_hit_takes_one_wound_and_the_log_names_the_kind():
    game = facing("brute", ["a..s"], {"a": "space_marine east", "s": "stealer west"}, [6, 1, 6, 1])
    [stealer] = game.world.having(Stealer)
    log = MissionEventLog(game.setup, SQUAD)
    log.read([ev.StealerArrived(stealer, (3, 0), "brute"), *shoot(game, (3, 0))])
    assert log.entries[-1][0] == "Brute is wounded, and has 1 wound left"
    assert of_type(shoot(game, (3, 0)), ev.Killed)


@pytest.mark.parametrize(("kind", "answer"), [("brute", cmd.Reroll()), ("shell", cmd.Pass())])
def test_a_standing_order_counts_the_kinds_bonus_before_it_keeps_the_dice(kind, answer, monkeypatch):
    game = facing(kind, ["as"], {"a": "space_marine east", "s": "stealer west"}, [3, 3, 1])
    profiles = game.setup.profiles
    monkeypatch.setitem(profiles, "space_marine", replace(profiles["space_marine"], reroll=True))
    game.reindex()
    game.apply(cmd.Assault(1))
    view = game.view(SQUAD)
    assert standing_answer(view, StandingOrder(), False) == answer
    assert make_player(Mode.MISSION, SQUAD, "normal", 1).choose(view) == answer


def test_an_assault_uses_the_kinds_dice_and_bonus():
    game = facing("brute", ["as"], {"a": "space_marine east", "s": "stealer west"}, [4, 4, 1])
    events = game.apply(cmd.Assault(1))
    assert of_type(events, ev.Assaulted)[0].defence == (4, 1)
    assert of_type(events, ev.Killed)[0].model == 1


@pytest.mark.parametrize(("way", "die", "dies"), [("west", 4, False), ("west", 3, True), ("north", 6, True)])
def test_a_front_save_counts_only_from_the_front(way, die, dies):
    game = facing("shell", ["a..s"], {"a": "space_marine east", "s": f"stealer {way}"}, [6, 1, die])
    assert bool(of_type(shoot(game, (3, 0)), ev.Killed)) == dies


@pytest.mark.parametrize(("kind", "shots"), [("dart", 0), ("bloat", 1)])
def test_overwatch_does_not_fire_at_an_evasive_stealer(kind, shots):
    game = facing(kind, ["a...s"], {"a": "space_marine east", "s": "stealer west"}, [1, 2], cp=0)
    [stealer] = game.world.having(Stealer)
    game.apply(cmd.SetOverwatch(1))
    game.apply(cmd.EndPhase())
    assert len(of_type(game.apply(cmd.Step(stealer, (3, 0))), ev.Shot)) == shots


def test_a_fireproof_stealer_survives_flames_and_walks_into_them():
    models = {"a": "flamer_marine east", "s": "stealer west", "t": "stealer west"}
    game = facing("ember", ["a.s.t"], models, [], sections=["11223"])
    assert not of_type(game.apply(cmd.Fire(1, (2, 0), "heavy_flamer")), ev.BlastRolled)
    game.apply(cmd.EndPhase())
    assert cmd.Step(game.state.occupant[4, 0], (3, 0)) in game.legal()


@pytest.mark.parametrize("kind", ["ember", "brute"])
def test_flames_reveal_a_blip_whose_kind_would_survive_them(kind):
    models = {"a": "flamer_marine east", "z": "blip 1"}
    game = facing(kind, ["a...", "###z"], models, [6], sections=["1122", "###2"])
    events = game.apply(cmd.Fire(1, (2, 0), "heavy_flamer"))
    assert of_type(events, ev.BlipRevealed)[0].kind == kind
    assert not of_type(events, ev.Killed)


def test_a_burst_hits_neighbours_and_sets_off_the_next():
    models = {"a": "space_marine east", "s": "stealer west", "t": "stealer west"}
    game = facing("bloat", ["ast"], models, [6, 1, 3, 4])
    events = shoot(game, (1, 0))
    assert [burst.square for burst in of_type(events, ev.StealerBurst)] == [(1, 0), (2, 0)]
    assert list(game.state.positions) == [1]


def mixed_game(seed, objective=Objective.EXTERMINATE, squad="marines"):
    setup = ring_game(objective, squad, blip_kinds=("", *KINDS)).setup
    return MissionGame.start(replace(setup, kinds=KINDS), seed)


def test_only_the_stealers_know_what_a_blip_hides():
    game = deployed(mixed_game(1))
    before = game.view(SQUAD).entities
    for blip in game.world.having(Brood):
        game.world.put(blip, Brood(1, "bloat"))
    assert game.view(SQUAD).entities == before
    assert {blip.hides for blip in game.view(SQUAD).blips} == {None}
    assert {blip.hides for blip in game.view(ENEMY).blips} == {"bloat"}


@pytest.mark.parametrize(("seed", "squad"), list(enumerate(["marines", "orks", "eldar:dark_reaper"])))
def test_the_computer_plays_mixed_kinds_to_an_end(seed, squad):
    game, seen = mixed_game(seed, squad=squad), set()
    players = {seat: make_player(Mode.MISSION, seat, "hard", seed) for seat in game.seats}
    log = MissionEventLog(game.setup, None)
    while decision := game.decision:
        events = game.apply(players[decision.seat].choose(game.view(decision.seat)))
        seen.update(event.kind for event in of_type(events, ev.BlipRevealed))
        log.read(events)
    assert len(seen) > 1


def test_the_odds_of_several_shots_allow_for_wounds_saves_and_jams():
    gun = ring_game().setup.weapons["storm_bolter"]
    hit = 11 / 36
    assert volley_kills(gun, 2, 0, False, 2, None) == pytest.approx(hit * hit)
    assert volley_kills(gun, 1, 0, False, 1, 4) == pytest.approx(hit / 2)
    # A double six hits, but jams the gun before its second shot.
    assert overwatch_kills([(gun, [None, None])], 2) == pytest.approx(10 / 36 * hit)
    assert overwatch_kills([(gun, [None]), (gun, [4])], 2) == pytest.approx(hit * hit / 2)
    assert overwatch_kills([(gun, [None])], 2, [0.9, 0.9]) == pytest.approx(0.81 + 0.18 * hit)
