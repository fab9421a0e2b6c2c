"""The counters of `sim`, forbidden acts, and the tool that measures what an act pays."""

from itertools import islice

import pytest
from msgspec.structs import replace

from derelict.ai.raid import planning_raider
from derelict.ai.raid.forbidden import NOTHING, Act, Forbidden
from derelict.board.layout import Mode
from derelict.raid import commands as cmd
from derelict.raid import events as ev
from derelict.raid.components import Fate, Result
from derelict.session.modes import ruleset
from tests.raid.test_players import finish, position
from tools import raid_balance, raid_figures
from tools.raid_records import BASELINE, Job, RaidRecord, WatchedRaid


def test_two_weapons_are_one_attack_and_a_silent_sneak_is_none():
    game, names = position(["a.b.p....1"], models={"a": "overlord", "b": "overlord", "p": "poxwalker"})
    a, b, p = (names[name] for name in "abp")
    finish(game, "easy")

    def shot(model, target):
        return ev.Attacked(model, target, (0, 0), (0, 0), "", "", False, False, 1, (), 0, 0)

    sneak = ev.Declared(a, cmd.Gait.SNEAK, False)
    steps = [[shot(a, p), shot(a, b)], [shot(a, p)], [shot(p, a)], [sneak], [sneak, ev.SoundChanged(a, 2, 1)]]
    counts = ruleset(Mode.RAID).tally(game.view(None), steps)
    assert [counts[key] for key in ("attacks", "rival_attacks", "sneaks", "rival_kills")] == [2, 1, 1, 0]


@pytest.mark.parametrize("level", ["normal", "hard", "expert"])
@pytest.mark.parametrize(
    ("act", "carried", "attacks"), [(None, 9, True), (Act.ATTACK, 9, False), (Act.ROB, 9, False)]
)
def test_a_banned_raider_spares_a_rich_rival(level, act, carried, attacks):
    models = {"a": "captain_terminator", "b": "overlord"}
    game, _ = position(["ab......123456"], models=models, archeotech={"b": carried}, wounds={"b": 1})
    seat, events = game.decision.seat, []
    player = planning_raider(level, 0, Forbidden({act}) if act else NOTHING)
    while game.decision.seat == seat and game.turn == 1:
        events += game.apply(player.choose(game.view(seat)))
    assert any(isinstance(event, ev.Attacked) for event in events) == attacks


def test_a_robbery_is_noted_and_its_kill_is_counted():
    models = {"a": "captain_terminator", "b": "overlord"}
    game, _ = position(["ab......123456"], models=models, archeotech={"b": 9}, wounds={"b": 1})
    seat, raid = game.decision.seat, WatchedRaid(game, "normal", 0, {})
    raid.play()
    assert next(iter(raid.robbers)) == seat
    assert ruleset(Mode.RAID).tally(game.view(None), raid.steps)["rival_kills"] >= 1


def test_a_ban_costs_what_the_banned_seats_lose_on_the_same_seed():
    def record(variant, banned, *hauls):
        results = [Result(str(i), "", "x", False, Fate.EXTRACTED, one, 0, 4) for i, one in enumerate(hauls)]
        return RaidRecord(Job("ship", "hard", 1, variant), banned, tuple(results), 0, {}, {}, 0)

    records = [record(BASELINE, [], 4, 1), record("attack", ["0"], 3, 9)]
    records.append(replace(records[1], job=Job("ship", "hard", 2, "attack")))
    assert raid_figures.ban_cost(records, Act.ATTACK) == "25% (25% to 25%)"
    assert raid_figures.ban_cost(records, Act.SNEAK) == "-"


def test_a_run_goes_on_from_its_file(tmp_path):
    path = tmp_path / "raids.jsonl"
    jobs = list(islice(raid_balance.schedule(["bilge-deck"], "normal", raid_balance.PARTS, 1), 3))
    raid_balance.run(jobs[:1], path, robberies=True)
    raid_balance.run(jobs, path, robberies=True)
    records = raid_balance.read(path)
    assert [record.job for record in records] == jobs
    assert [bool(record.banned) for record in records] == [False, True, True]
    assert any(line.startswith("| All | 3 |") for line in raid_figures.report(records))
