"""The `expert` raider's simplified model of a raid agrees with the rules."""

import numpy as np
import pytest
from msgspec import json
from threadpoolctl import threadpool_info, threadpool_limits

from derelict.ai.raid import player
from derelict.ai.raid.estimates import melee
from derelict.ai.raid.forbidden import NOTHING, Act, Forbidden
from derelict.ai.raid.playouts.batch import Batch
from derelict.ai.raid.playouts.damage import Attack, damage_between
from derelict.ai.raid.playouts.luck import D6, RANKS, rolls
from derelict.ai.raid.playouts.nurgle import nurgle_phase
from derelict.ai.raid.playouts.policy import PLAYOUT_WEIGHTS, SCALE, Policy, PolicyWeights, shipped_policy
from derelict.ai.raid.playouts.preferences import Preference
from derelict.ai.raid.playouts.scene import Scene
from derelict.ai.raid.playouts.ship import MOST_SQUARES, ship_of
from derelict.ai.raid.playouts.trials import mean_hauls
from derelict.ai.raid.value.appraisal import LIFE
from derelict.ai.raid.value.endings import Ending, Search
from derelict.ai.raid.value.turns import Plan
from derelict.raid.commands import Move
from tests.raid.random_games import small_raid
from tests.raid.test_players import position
from tools.raid_ladder import TEST_SEEDS
from tools.train import raid_playouts, raid_raiders


def scene_of(board, forbidden=NOTHING, **case):
    game, names = position(board, **case)
    view = game.view(None)
    return Scene(view, view.models[names["a"]], forbidden)


def hauls(scene, square, level=1, search=Search.CRATES, policy=None):
    """Return each raider's mean haul with each preference, after a move to that square."""
    plan = Plan(Move(scene.models[0].id, square), [(1, Ending(square, level, search))])
    return mean_hauls(scene, [plan], policy or shipped_policy(), 24, 8)[:, 0]


def test_the_table_of_walks_is_the_distance_maps():
    ship = ship_of(small_raid(0).view(None))
    for number, square in enumerate(ship.grid.squares):
        walks = ship.grid.maps.far(square)
        assert ship.walk(number, ship.grid.numbers(walks)).tolist() == list(walks.values())


@pytest.mark.parametrize("board", ["a.........1", "a..+......1", "a.+.+.....1", "a.....+...1"])
def test_a_move_pays_for_doors_as_the_rules_do(board):
    scene = scene_of([board], models={"a": "commissar"})
    batch, grid = Batch(scene, 1, 1), scene.ship.grid
    end = scene.ship.towards(batch.at[0], grid.numbers([(10, 0)]), scene.walk, batch.closed)
    assert grid.squares[end[0]] == max(scene.view.reach(scene.models[0].id).costs)


def test_every_face_of_a_die_comes_up_equally_often():
    assert (np.sort(D6[rolls(0, 1, 24)]) == np.repeat(range(1, 7), 4)).all()


def test_the_table_of_damage_has_the_rules_odds():
    me, foe = scene_of(["a..p.1"], models={"a": "warboss", "p": "poxbringer"}).models
    lost = damage_between((me.profile, foe.profile)).lost[0, 1, foe.wounds, Attack.MELEE]
    assert (lost.mean(), (lost == foe.wounds).mean()) == pytest.approx(melee(me, foe), abs=3 / RANKS)


@pytest.mark.parametrize(("sound", "caught"), [(1, False), (2, True)])
def test_a_guard_hunts_only_what_it_hears(sound, caught):
    models = {"a": "captain_terminator", "p": "poxwalker"}
    scene = scene_of(["a......p.1"], models=models, guard=True, sound={"a": sound})
    batch = Batch(scene, 1, RANKS)
    nurgle_phase(batch, np.arange(RANKS))
    assert ((scene.ship.walk(*batch.at) == 1) == caught).all()


@pytest.mark.parametrize(("search", "haul"), [(Search.NOTHING, 0), (Search.CRATES, 1), (Search.VAULTS, 6)])
def test_a_search_in_the_last_round_finds_what_the_move_allows(search, haul):
    scene = scene_of(["$.a.1", "*...."], models={"a": "commissar"}, vault=5)
    assert hauls(scene, (3, 0), search=search)[0] == pytest.approx(haul + LIFE)


def test_a_raider_who_may_not_sneak_counts_on_no_vault():
    def best(forbidden):
        scene = scene_of(["$.......a.123456"], forbidden, models={"a": "commissar"}, vault=5)
        return hauls(scene, (7, 0))[0].max()

    assert best(NOTHING) > 4
    assert best(Forbidden({Act.SNEAK})) < 1


def test_a_preference_for_loot_or_for_the_exit_changes_what_the_raider_brings_out():
    scene = scene_of(["*" + "." * 13 + "a.123456"], models={"a": "commissar"}, archeotech={"a": 3})
    found = dict(zip(Preference, hauls(scene, (13, 0))[0], strict=True))
    assert found[Preference.BEST_LOOT] > found[Preference.EXIT] + 0.3


def test_loot_that_the_raider_takes_first_is_lost_to_its_rival():
    models = {"a": "commissar", "b": "commissar"}
    scene = scene_of(["1234..a.......$.......b..5678"], models=models, vault=5)
    first, late = (hauls(scene, (8, 0), search=search) for search in (Search.VAULTS, Search.CRATES))
    assert (first[0] > late[0] + 2).all()
    assert (first[1] < late[1] - 2).all()


def test_a_rival_who_reacts_shoots_a_raider_that_moves_into_its_hearing():
    models = {"a": "commissar", "b": "kelermorph"}
    scene = scene_of(["...a......b", "......1...."], models=models, archeotech={"a": 6})
    assert hauls(scene, (5, 1))[0].max() < hauls(scene, (3, 1))[0].min() - 1


def test_expert_does_without_playouts_on_a_huge_ship(monkeypatch):
    monkeypatch.delattr("derelict.ai.raid.expert_raider.Scene")
    game, _ = position(["a.*" + "." * 27 + "123", *["." * 33] * (MOST_SQUARES // 33)], models={"a": "kahl"})
    view = game.view(game.decision.seat)
    assert view.allows(player(view.seat, "expert", 0).choose(view))


def test_expert_multiplies_on_one_thread_and_leaves_the_setting_as_it_was(monkeypatch):
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    def playouts(*args):
        seen.append(threads())
        return mean_hauls(*args)

    seen = []
    monkeypatch.setattr("derelict.ai.raid.expert_raider.mean_hauls", playouts)
    game, _ = position(["*" + "." * 13 + "a.123456"], models={"a": "commissar"}, archeotech={"a": 1})
    view = game.view(game.decision.seat)
    with threadpool_limits(2, "blas"):
        before = threads()
        player(view.seat, "expert", 0).choose(view)
        assert threads() == before
    assert seen
    assert all(counts <= {1} for counts in seen)


def test_the_shipped_networks_sums_are_exact_in_32_bits():
    members = json.decode(PLAYOUT_WEIGHTS.read_bytes(), type=list[PolicyWeights])
    for layers in [layers for member in members for layers in (member.choice, member.value)]:
        assert SCALE * np.abs(list(layers.inputs.values())).sum(0).max() < 1 << 24


def test_training_gives_a_policy_that_playouts_can_use(monkeypatch):
    monkeypatch.setattr(raid_playouts, "MEMBERS", 1)
    policy = Policy(raid_playouts.fitted_policy(2, raid_raiders.PLAYOUT_SEED))
    assert hauls(scene_of(["*.a.12"], models={"a": "commissar"}), (3, 0), policy=policy).max() > 0


def test_training_stays_off_the_seeds_that_are_reported_on():
    raids = raid_playouts.STRIDE * (raid_playouts.KEPT + raid_raiders.PLAYOUT_STEPS)
    assert raids < raid_playouts.SEEDS_A_MEMBER
    assert raid_raiders.PLAYOUT_SEED + raid_playouts.MEMBERS * raid_playouts.SEEDS_A_MEMBER < TEST_SEEDS
