import json
import os
import shlex
import signal
import subprocess
import sys
import time
from fractions import Fraction
from pathlib import Path

import pytest

from derelict.cli.main import main
from derelict.session import saves
from derelict.session.session import PERSON
from derelict.ui import launch
from tools.screens import quick_tuning

DERELICT = [sys.executable, "-m", "derelict"]
QUICK = "--squad-ai easy --enemy-ai easy"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs a command line in an empty folder. Gives standard output, or standard error on failure."""
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        try:
            ended = main(shlex.split(line))
        except SystemExit as exit_:
            ended = exit_.code
        out, err = capsys.readouterr()
        assert ended == status, err
        return json.loads(out) if "--json" in line and out else err if status else out

    return run


@pytest.fixture
def opened(run, monkeypatch):
    """Runs a command line, and gives what it would have shown in the window."""
    shown = []
    for name in "open_session", "open_replay":
        monkeypatch.setattr(launch, name, lambda game, balance: shown.append(game))
    return lambda line: run(line) or shown.pop()


def test_list_has_shipped_missions_first_and_own_maps_last(run, home):
    run(f"new '{home}/maps/mine'")
    maps = run("list --json")
    assert [entry["id"] for entry in maps[:6]] == [f"mission-{number}" for number in range(1, 7)]
    assert all(set(entry) == {"id", "title", "mode", "objective", "path"} for entry in maps)
    assert (maps[0]["mode"], maps[0]["objective"], maps[6]["mode"]) == ("mission", "burn", "raid")
    assert Path(maps[-1]["path"]).is_relative_to(home)
    assert maps[0]["title"] in run("list")


@pytest.mark.parametrize("flags", ["", "--raid", "--random --seed 4"])
def test_a_new_map_passes_its_check_and_is_never_written_over(run, flags):
    with quick_tuning():
        run(f"new hülk {flags}")
    report = run("check hülk --json")
    assert (report["ok"], report["mode"]) == (True, "raid" if "raid" in flags else "mission")
    assert "hülk" in run(f"new hülk {flags}", status=1)


def test_a_new_hulk_is_what_was_asked_for_and_is_tuned_by_default(run):
    with quick_tuning(2):
        asked = run("new a --random --seed 4 --size Small --objective defend --difficulty hard --json")
        plain, again = (run(f"new {folder} --random --seed 4 --json") for folder in "bc")
    assert Path(asked["path"]) == Path("a/random-mission-4-small-defend-hard.tmx")
    assert [asked[key] for key in ("seed", "size", "objective", "difficulty")] == [
        4,
        "small",
        "defend",
        "hard",
    ]
    assert run("check a --json")["objective"] == "defend"
    assert (Path(plain["path"]).name, plain["difficulty"], plain["games"]) == (
        "random-mission-4.tmx",
        "fair",
        2,
    )
    assert Path(plain["path"]).read_bytes() == Path(again["path"]).read_bytes()


@pytest.mark.parametrize("flags", ["", "--pack", "--raid --random"])
def test_new_tells_a_script_what_it_wrote(run, flags):
    assert Path(run(f"new folder {flags} --json")["path"]).exists()


def test_check_fails_on_a_faulty_map_and_still_draws_it(run):
    run("new hulk")
    path = next(Path("hulk").glob("*.tmx"))
    path.write_bytes(path.read_bytes().replace(b'"objective"', b'"aim"').replace(b'"burn"', b'"x"'))
    path.write_bytes(path.read_bytes().replace(b'name="floor"', b'name="rug"'))
    assert "floor" in run("check hulk --picture out.png", status=1)
    assert Path("out.png").read_bytes().startswith(b"\x89PNG")
    report = run("check hulk --json", status=1)
    assert report["ok"] is False
    assert report["problems"]


def test_a_simulated_mission_reports_its_totals_and_leaves_replays(run):
    result = run(f"sim mission-1 --squad orks {QUICK} --games 3 --save-dir out --json")
    assert (
        sum(result[key] for key in ("squad_wins", "enemy_wins", "draws", "unfinished"))
        == result["games"]
        == 3
    )
    assert set(result["slowest_turn_ms"]) == {"squad", "enemy"}
    assert result["seconds"] > 0
    replays = [run(f"replay '{path}' --json") for path in Path("out").iterdir()]
    assert {(replay["format"], replay["map"]) for replay in replays} == {(2, "mission-1")}
    assert sum(replay["commands"] for replay in replays) == result["commands"]
    assert sum(replay["turns"] for replay in replays) == result["turns"]
    assert sum(replay["outcome"]["winner"] == "squad" for replay in replays) == result["squad_wins"]


def test_a_simulated_raid_accounts_for_every_character(run):
    result = run(f"sim bilge-deck --raiders 2 {QUICK} --games 2 --json")
    assert result["extracted"] + result["deaths"] + result["lost"] == result["raiders"] >= 4
    assert result["rounds"] >= 2
    assert result["archeotech"] >= 0


def test_a_second_simulation_does_not_write_over_the_first(run):
    for _ in range(2):
        assert "95% interval" in run(f"sim mission-1 {QUICK} --games 1 --save-dir out")
    assert len(list(Path("out").iterdir())) == 2


def test_odds_are_exact_fractions(run):
    result = run("odds captain_terminator 'Storm bolter' poxwalker --half-range --json")
    assert (Fraction(result["mean_damage"]), Fraction(result["kill"])) == (
        Fraction(8, 9),
        Fraction(4160, 6561),
    )
    assert "55/12" in run("odds lord_of_contagion Manreaper captain_terminator --mode strike")


@pytest.mark.parametrize(
    ("line", "seats"),
    [
        ("mission-1", [PERSON, "normal"]),
        ("mission-1 --side enemy --ai Hard", ["hard", PERSON]),
        ("mission-1 --hotseat", [PERSON, PERSON]),
        ("bilge-deck --ai easy --raiders 3", [PERSON, "easy", "easy", "easy"]),
        ("bilge-deck --hotseat", [PERSON, PERSON, "normal"]),
        ("bilge-deck --side enemy --raiders 1", ["normal", PERSON]),
    ],
)
def test_play_fills_the_seats(opened, line, seats):
    session = opened(f"play {line}")
    assert [session.seats[seat] for seat in sorted(session.seats, key=lambda seat: seat == "enemy")] == seats


def test_play_takes_squads_a_seed_and_the_clock(opened):
    line = "play mission-4 --squad orks --squad eldar:warp_spider --seed 5 --clock"
    session = opened(line)
    assert [force.species for force in session.setup.forces] == ["orks", "eldar"]
    assert session.clock
    assert session.snapshot() == opened(line).snapshot()


def test_play_takes_a_character_and_a_name(opened):
    entrant = opened("play bilge-deck --character farseer --name Zoë").setup.entrants[0]
    assert (entrant.name, entrant.profile) == ("Zoë", "farseer")


def test_a_save_is_played_or_replayed_whatever_its_name(opened, run):
    session = opened("play mission-1")
    session.apply(session.legal()[0])
    saves.save(session, Path("mine"))
    assert opened("play mine").snapshot() == session.snapshot()
    assert len(opened("replay mine")) == 1
    assert run("replay mine --json")["outcome"] is None
    assert "--seed" in run("play mine --seed 0", status=1)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("play nowhere", "'nowhere'"),
        ("play gone.save.json", "gone.save.json"),
        ("play mission-1 --squad tau", "'tau'"),
        ("play mission-1 --squad orks:nob", "their squad is fixed"),
        ("play mission-1 --ai brutal", "'brutal'"),
        ("play bilge-deck --squad orks", "--squad is for missions"),
        ("play bilge-deck --character poxwalker", "Nurgle"),
        ("sim mission-1 --squad orks --squad eldar --jobs 2", "one squad"),
        ("sim mission-1 --enemy-ai ''", "Unknown level"),
        ("sim mission-1 --raiders 2", "--raiders is for raids"),
        ("sim bilge-deck --raiders 0", "8"),
        ("sim bilge-deck --raiders -1", "8"),
        ("sim bilge-deck --raiders 99", "8"),
        (f"sim mission-1 {QUICK} --save-dir file/out", "could not be written"),
        ("check file", "file"),
        ("check mission-1 --picture file/out.png", "out.png"),
        ("replay file", "not a Derelict save"),
        ("new file", "file"),
        ("new hulk --seed 3", "--random"),
        ("new hulk --size small", "--random"),
        ("new hulk --random --raid --difficulty easy", "--raid"),
        ("odds nobody sword poxwalker", "'nobody'"),
        ("odds farseer spoon poxwalker", "'spoon'"),
    ],
)
def test_bad_input_is_named(run, line, words):
    Path("file").write_text("hello")
    assert words in run(line, status=1)


@pytest.mark.parametrize(
    "line",
    ["fly", "sim", "sim mission-1 --games 0", "sim mission-1 --jobs two", "play mission-1 --side both"],
)
def test_bad_usage_has_its_own_status(run, line):
    assert "usage:" in run(line, status=2)


def test_an_error_of_the_games_own_goes_to_a_log(run, monkeypatch, home):
    monkeypatch.setattr("derelict.cli.maps.list_maps", lambda: 1 / 0)
    message = run("list", status=70)
    (log,) = (home / "logs").iterdir()
    assert str(log) in message
    assert "Traceback" not in message
    assert "ZeroDivisionError" in log.read_text(encoding="utf-8")


def test_json_is_all_that_a_real_process_prints():
    plain = {name: value for name, value in os.environ.items() if not name.startswith("PYGAME")}
    done = subprocess.run(
        [*DERELICT, "check", "mission-1", "--json"], capture_output=True, env=plain, check=True
    )
    assert json.loads(done.stdout)["ok"]
    assert done.stderr == b""


@pytest.mark.skipif(os.name == "nt", reason="Windows has no way to send Ctrl-C to one group of processes.")
def test_ctrl_c_stops_a_simulation_and_its_workers(tmp_path):
    command = [*DERELICT, *shlex.split(f"sim mission-1 {QUICK} --games 100000 --jobs 2 --save-dir"), tmp_path]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A shell's background jobs inherit a deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as sim:
        while len(list(tmp_path.glob("*.json"))) < 2 and sim.poll() is None:
            time.sleep(0.02)
        os.killpg(sim.pid, signal.SIGINT)
        # The workers share the pipes, which end only when all have gone.
        out, err = sim.communicate(timeout=60)
    assert (sim.returncode, err) == (130, b"Stopped.\n")
    assert b"The squad won" in out
    assert all(saves.load(path).outcome for path in tmp_path.iterdir())
