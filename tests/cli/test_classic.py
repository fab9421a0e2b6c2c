import json
import shlex

import pytest
from msgspec.structs import replace

from derelict.cli.arguments import parser
from derelict.cli.main import main
from derelict.cli.play import open_game
from derelict.content.checks.run import check_map
from derelict.content.folders import SHIPPED_MAPS
from derelict.content.maps import load_map
from derelict.core.errors import InputError
from derelict.mission.setup import ENEMY, SQUAD
from derelict.session import best_results, savefile, saves
from derelict.session.seats import AiPlayers
from derelict.ui.text.objectives import briefing, goal

KEYS = "blips_start", "blips_per_turn", "kills", "turns"
FIRST_EDITION = {
    1: [2, 1, None, None],
    2: [0, 2, 30, None],
    3: [0, 3, None, None],
    4: [0, 2, None, None],
    5: [3, 2, None, None],
    6: [2, 2, None, 16],
}


@pytest.fixture
def printed(capsys):
    def run(line):
        assert main([*shlex.split(line), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def started(line):
    return open_game(parser().parse_args(["play", *shlex.split(line)]))


def edited(tmp_path, number, **properties):
    """Checks a copy of a shipped mission that states only these classic counts."""
    lines = (SHIPPED_MAPS / f"mission-{number}.tmx").read_text(encoding="utf-8").splitlines()
    stated = "".join(f'<property name="classic_{key}" value="{value}"/>' for key, value in properties.items())
    text = "\n".join(line for line in lines if "classic_" not in line)
    text = text.replace('source="', f'source="{SHIPPED_MAPS.as_posix()}/')
    path = tmp_path / "mine.tmx"
    path.write_text(text.replace("<properties>", f"<properties>{stated}", 1), encoding="utf-8")
    return check_map(path)


@pytest.mark.parametrize("number", FIRST_EDITION)
def test_check_gives_the_first_editions_counts(printed, number):
    summary = printed(f"check mission-{number} --classic")
    assert [summary.get(key) for key in KEYS] == FIRST_EDITION[number]
    assert summary["classic"]
    assert "warnings" not in summary


def test_without_the_flag_the_standard_counts_hold(printed):
    summary = printed("check mission-2")
    assert (summary["kills"], "classic" in summary) == (21, False)


def test_a_map_without_classic_counts_is_unchanged(printed, tmp_path):
    for name in edited(tmp_path, 2).path, "baccillum-dulcis":
        assert printed(f"check '{name}' --classic") == printed(f"check '{name}'")
        assert not started(f"'{name}' --classic").layout.classic


def test_a_count_that_is_left_out_is_the_standard_one(tmp_path):
    layout = edited(tmp_path, 6, blips_start=0, blips_per_turn=-1).layout.played_as(True)
    assert [getattr(layout, key) for key in KEYS] == [0, 2, 0, 12]


@pytest.mark.parametrize(
    ("number", "properties", "playable", "words"),
    [
        (2, {"kills": "many"}, False, "classic_kills of the map is 'many'"),
        (6, {"turns": 41}, False, "lost after turn 40"),
        (2, {"kills": 900}, True, "asks for 900 kills"),
        (1, {"kills": 30}, True, "only the objective exterminate"),
        (3, {"blips_per_turn": 0}, True, "no stealers"),
        (2, {"kils": 30}, True, "meant 'classic_kills'"),
    ],
)
def test_faulty_classic_counts_are_named(tmp_path, number, properties, playable, words):
    report = edited(tmp_path, number, **properties)
    assert report.ok is playable
    assert words in report.text()


@pytest.mark.parametrize(
    ("line", "count"),
    [("mission-2", 21), ("mission-2 --classic", 30), ("mission-6", 12), ("mission-6 --classic", 16)],
)
def test_briefings_and_objectives_tell_the_count_in_force(line, count):
    layout = started(line).layout
    for text in briefing(layout, ENEMY), goal(layout, ENEMY), goal(layout, SQUAD):
        assert str(count) in text


def test_sim_plays_and_saves_classic_games(printed, tmp_path):
    line = f"sim mission-1 --classic --games 1 --squad-ai easy --enemy-ai easy --save-dir '{tmp_path}/games'"
    assert printed(line)["classic"]
    (path,) = (tmp_path / "games").iterdir()
    assert printed(f"replay '{path}'")["classic"]
    assert saves.load(path).layout.blips_start == 2


def test_a_save_and_a_restart_stay_classic():
    path = saves.save(started("mission-2 --classic"))
    assert savefile.FORMAT.read(path).about.title == "Vermin Tally (classic)"
    session = started(f"'{path}'")
    for each in session, session.restart(), session.restart(load_map(session.map_path)):
        assert (each.layout.classic, each.layout.kills) == (True, 30)
    with pytest.raises(InputError, match="--classic is for a new game"):
        started(f"'{path}' --classic")


def test_a_classic_result_is_kept_apart():
    session = started("mission-1 --classic --ai easy --seed 1")
    players = AiPlayers(session.mode, 1)
    while decision := session.decision:
        session.apply(players[decision.seat, "easy"].choose(session.view(decision.seat)))
    best_results.record(session)
    bests, path = best_results.load_results(), session.map_path
    assert bests.get(path, "marines", session.layout).turns == session.turn
    assert bests.ever(path, "marines") is None


def test_adding_classic_counts_to_a_map_keeps_its_standard_results():
    layout = started("mission-2").layout
    assert best_results.layout_digest(layout) == best_results.layout_digest(
        replace(layout, classic_counts=None)
    )
