from contextlib import closing

import pytest

from derelict.board.layout import Mode
from derelict.content.raids import find_character
from derelict.sim import batch
from derelict.sim.balance import balance
from derelict.sim.plan import BatchPlan
from derelict.sim.report import interval
from tests.session.games import both_modes, loaded


def plan(mode, seed=1):
    return BatchPlan(loaded(mode).layout, raiders=2, squad_ai="easy", enemy_ai="easy", seed=seed)


def by_number(played):
    return {game.number: game.counts for game in played}


@both_modes
def test_results_depend_on_the_seed_and_not_on_jobs_or_saving(mode):
    alone = by_number(batch.games(plan(mode), 2))
    assert by_number(batch.games(plan(mode), 2, jobs=2, keep=True)) == alone
    assert batch.play(plan(mode), 2).counts == alone[2]
    assert batch.play(plan(mode, seed=2), 2).counts != alone[2]


def test_a_chosen_character_is_not_drawn_again_for_a_rival():
    farseer = find_character("farseer")
    party = BatchPlan(loaded(Mode.RAID).layout, raiders=8, characters=(farseer,))
    for seed in range(10):
        profiles = [profile for _, profile in party.entrants(seed)]
        assert (profiles[0], profiles.count(farseer), len(profiles)) == (farseer, 1, 8)


def test_a_huge_batch_starts_and_stops_at_once():
    with closing(batch.games(plan(Mode.MISSION), 10**12, jobs=2)) as endless:
        assert next(endless).counts["games"] == 1


def test_totals_add_counts_and_keep_the_slowest_turns():
    one = batch.GameResult(1, {"games": 1, "draws": 0}, {"squad": 0.1, "enemy": 0.4}, b"")
    two = batch.GameResult(2, {"games": 1, "draws": 0}, {"squad": 0.3, "enemy": 0.2}, b"")
    totals = batch.total([one, two])
    assert (dict(totals.counts), totals.slowest) == ({"games": 2, "draws": 0}, {"squad": 0.3, "enemy": 0.4})


# The ends are those of SciPy's binomtest(wins, games).proportion_ci(method="wilson").
@pytest.mark.parametrize(
    ("wins", "games", "ends"), [(0, 30, (0.0, 0.1135)), (7, 20, (0.1812, 0.5671)), (200, 200, (0.9812, 1.0))]
)
def test_the_interval_is_wilsons(wins, games, ends):
    assert interval(wins, games) == pytest.approx(ends, abs=1e-4)


def test_a_balance_test_shares_a_missions_games_among_the_species():
    text = balance(loaded(Mode.MISSION).layout, 3)
    assert "of 3: " in text
    assert text.count(" of 1.") == 3
    assert "computer against itself" in text


def test_a_balance_test_of_a_raid_counts_extractions():
    assert "extracted" in balance(loaded(Mode.RAID).layout, 1)
