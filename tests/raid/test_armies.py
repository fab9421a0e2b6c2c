import tomllib
from collections import Counter
from pathlib import Path

import pytest

from derelict.ai.players import make_player
from derelict.board.layout import Mode
from derelict.cli.arguments import parser
from derelict.cli.play import open_game
from derelict.content.armies import find_army, load_army, read_army, read_model
from derelict.content.maps import find_map, load_map
from derelict.content.raid_data import raid_data, read_raid_file
from derelict.content.raids import raid_setup, random_rivals
from derelict.core.errors import InputError
from derelict.core.game import Refusal
from derelict.raid.commands import Dismiss, EndPhase, Post
from derelict.raid.events import Attacked
from derelict.raid.game import RaidGame
from derelict.session import saves
from derelict.session.army_files import add_army, change_army

SAMPLE = Path(__file__).parents[1] / "samples" / "army-1.toml"
FIELDS = tomllib.loads(SAMPLE.read_text())


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("DERELICT_HOME", str(tmp_path))


def raid(armies, gm=False, raiders=2):
    layout = load_map(find_map("bilge-deck")).layout
    return RaidGame.start(raid_setup(layout, random_rivals(raiders, 1), gm, len(armies), armies), 1)


def test_a_model_is_looted_and_drawn_as_the_shipped_one_of_its_kind():
    for key, table in read_raid_file("nurgle").items():
        profile, _ = read_model({name: value for name, value in table.items() if name != "loot_on"})
        assert (profile.loot_on, profile.figure) == (raid_data().nurgle[key].loot_on, key)
    assert [(kind.loot_on, kind.figure, count) for kind, count in load_army(SAMPLE).kinds][1] == (
        4,
        "lord_of_contagion",
        1,
    )


def test_an_army_guards_the_loot_in_place_of_the_garrisons():
    state = raid([load_army(SAMPLE).models]).state
    assert Counter(model.name for model in state.nurgle) == {"Bilge Cultist": 8, "Choirmaster": 1}
    assert all(model.post == model.square for model in state.nurgle)
    rooms = state.board.section_of
    vaults = {rooms[crate.square] for crate in state.setup.layout.crates if crate.vault}
    assert rooms[next(model.square for model in state.nurgle if model.name == "Choirmaster")] in vaults


def test_the_computer_runs_an_army():
    # On a crowded ship, the raiders cannot all keep out of earshot.
    game = raid([load_army(SAMPLE).models * 4], raiders=8)
    players = {seat: make_player(Mode.RAID, seat, "easy", 1) for seat in game.seats}
    army, attackers = {model.id for model in game.state.nurgle}, set()
    while not attackers & army and (decision := game.decision):
        events = game.apply(players[decision.seat].choose(game.view(decision.seat)))
        attackers |= {event.model for event in events if isinstance(event, Attacked)}
    assert attackers & army


def test_the_largest_armies_leave_room_for_the_raiders():
    horde = load_army(SAMPLE).models[:1] * 200
    state = raid([horde, horde], raiders=8).state
    assert 100 < len(state.nurgle) <= 200
    assert len(state.raiders) == 8
    assert {model.seat for model in state.nurgle} == {"enemy", "enemy2"}


def test_each_gm_posts_only_its_own_army_up_to_its_counts():
    game = raid([load_army(SAMPLE).models, ()], gm=True)
    leader = next(model for model in game.state.nurgle if model.name == "Choirmaster")
    free = next(at for at in sorted(game.state.board.floor) if game.state.free(at))
    assert "already aboard" in game.check(Post(leader.profile.id, free)).reason
    assert "not in your army" in game.check(Post("poxwalker", free)).reason
    game.apply(Dismiss(leader.id))
    assert not isinstance(game.check(Post(leader.profile.id, free)), Refusal)
    game.apply(EndPhase())
    assert "not in your army" in game.check(Post(leader.profile.id, free)).reason
    assert not isinstance(game.check(Post("poxwalker", free)), Refusal)


def test_a_save_holds_the_army():
    path = add_army(FIELDS)
    session = open_game(parser().parse_args(["play", "bilge-deck", "--army", "the bilge choir"]))
    save = saves.save(session)
    path.unlink()
    assert saves.load(save).setup == session.setup
    assert len(session.setup.armies[0]) == 9


def test_an_army_is_never_saved_over_another_and_keeps_its_comments():
    first, second = add_army(FIELDS), add_army(FIELDS)
    assert first != second
    assert load_army(first) == find_army(second.stem) == load_army(SAMPLE)
    first.write_text(SAMPLE.read_text())
    fields = {**FIELDS, "models": [FIELDS["models"][0], {**FIELDS["models"][1], "count": 2}]}
    assert change_army(first, fields, SAMPLE.read_text()) == first
    assert len(load_army(first).models) == 10
    assert "singing" in first.read_text()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2, "banner": 1}, "newer version"),
        ({"models": []}, "1 to 100 tables"),
        ({"models": [3]}, "Model 1: Expected a table"),
        ({"models": [{**FIELDS["models"][0], "T": "x"}]}, "Model 1, 'Bilge Cultist': The field T"),
        ({"models": [{**FIELDS["models"][0], "count": 150}] * 2}, "300 models"),
    ],
)
def test_a_faulty_army_says_why(change, message):
    with pytest.raises(InputError, match=message):
        read_army(FIELDS | change)
