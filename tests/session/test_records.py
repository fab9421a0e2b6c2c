"""Settings, best results and the leaderboard."""

import datetime
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import pytest
from msgspec.structs import replace

from derelict.board.layout import Mode
from derelict.content.maps import load_map
from derelict.core.errors import InputError
from derelict.session import best_results, leaderboard, leaderboard_file, league, saves
from derelict.session.ai_worker import AiWorker
from derelict.session.leaderboard import Entry
from derelict.session.session import PERSON, Session
from derelict.session.settings import Settings, SettingsWriter, load_settings, settings_path
from tests.session.games import finished, new_session

DAY = datetime.date(2026, 3, 1)
ENTRY = Entry("Ann", "Farseer", "Bilge", 3, 1, DAY)


def test_settings_start_as_defaults_and_persist():
    assert load_settings() == Settings()
    mine = Settings(own_speed=3, keys={"undo": ("ctrl+u",)}, player_name="Зоя", interrupts="jam")
    SettingsWriter(Settings()).store(mine)
    assert load_settings() == mine


def test_settings_edited_in_notepad_load_and_unknown_ones_are_ignored():
    text = '{"derelict": "settings",\n "format": 1,\n "warn_idle": false, "hologram": 3}'
    settings_path().write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert load_settings() == Settings(warn_idle=False)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("{", "cut short"),
        ('{"derelict": "settings", "format": 1, "text_size": 40}', "text_size"),
        ('{"derelict": "settings", "format": 1, "interrupts": "maybe"}', "interrupts"),
        ('{"derelict": "settings", "format": 7}', "newer version"),
    ],
)
def test_damaged_settings_are_named_and_left_as_they_are(text, words):
    settings_path().write_text(text)
    with pytest.raises(InputError, match=words) as refusal:
        load_settings()
    assert "settings.json" in str(refusal.value)
    assert settings_path().read_text() == text


def test_a_win_beats_a_defeat_and_then_the_harder_opponent_counts():
    win = best_results.BestResult(won=True, level="easy", turns=9, survivors=2, kills=4, date=DAY)
    rising = [
        replace(win, won=False, level="hard"),
        replace(win, won=False, level="hard", kills=30),
        win,
        replace(win, turns=8),
        replace(win, survivors=3),
        replace(win, level="normal", survivors=1),
        replace(win, level="hard", survivors=5),
        replace(win, level="expert", survivors=1),
    ]
    assert all(lower.rank < higher.rank for lower, higher in pairwise(rising))


def test_the_best_result_is_kept_for_each_map_and_species():
    for level in "easy", "hard", "normal":
        session = finished(new_session(squad="orks", enemy=level))
        saves.finish(session)
    best = best_results.load_results().get(session.map_path, "orks", session.layout)
    assert (best.level, best.turns, best.won) == ("hard", session.turn, session.outcome.winner == "squad")
    assert best_results.load_results().ever(session.map_path, "eldar") is None


def test_the_stealers_rank_quick_wins_and_bloody_defeats_highest():
    win = best_results.BestResult(won=True, level="easy", turns=9, survivors=2, kills=4, date=DAY)
    lost = replace(win, won=False, level="hard")
    rising = [lost, replace(lost, survivors=1), replace(win, won=False, drawn=True), win]
    rising += [replace(win, kills=3), replace(win, turns=8, kills=20), replace(win, level="normal")]
    bests = best_results.BestResults()
    for result in rising:
        bests.add("map", "enemy", result)
        bests.add("map", "enemy", lost)
        assert bests.stealers["map"] == result


def test_a_game_as_the_stealers_is_recorded_and_listed_as_theirs():
    session = new_session()
    session = finished(
        Session.start(session.setup, {"squad": "easy", "enemy": PERSON}, source=load_map(session.map_path))
    )
    saves.finish(session)
    results, won = best_results.load_results(), session.outcome.winner == "enemy"
    best = results.get(session.map_path, "enemy", replace(session.layout, stealer_briefing="Reworded."))
    assert (best.won, best.level, results.missions) == (won, "easy", {})
    about = saves.list_saves()[0].about
    assert about.players == "Stealers against Eldar"
    assert about.result == ("Stealers won" if won else "Stealers lost")


def test_a_hotseat_game_sets_no_best():
    saves.finish(finished(new_session()))
    assert best_results.load_results() == best_results.BestResults()


def test_damaged_results_are_not_written_over_and_cost_no_replay():
    best_results.results_path().write_text("mine")
    with pytest.raises(InputError, match=r"results\.json"):
        saves.finish(finished(new_session(enemy="easy")))
    assert best_results.results_path().read_text() == "mine"
    assert len(saves.list_saves()) == 1


def test_reading_an_empty_leaderboard_writes_nothing(home):
    assert (leaderboard.top(), leaderboard.maps()) == ([], [])
    assert list(home.iterdir()) == []


def test_the_leaderboard_ranks_by_archeotech_then_kills():
    ranked = [replace(ENTRY, archeotech=10, map="Other"), replace(ENTRY, kills=2), ENTRY]
    leaderboard.enter("game", zip("abc", reversed(ranked), strict=True))
    assert leaderboard.top() == ranked
    assert leaderboard.top(1, "Bilge") == [ranked[1]]
    assert leaderboard.maps() == ["Bilge", "Other"]


def test_a_game_played_out_twice_keeps_each_seats_best():
    for archeotech in 3, 5, 4:
        leaderboard.enter("game", [("raider1", replace(ENTRY, archeotech=archeotech))])
    assert [entry.archeotech for entry in leaderboard.top()] == [5]


@pytest.mark.parametrize("name", ["Robert'); DROP TABLE extractions;--", "007", "", "a\0b", "<b>Ζωή 💀</b>"])
def test_any_name_stays_text(name):
    leaderboard.enter("game", [("raider1", replace(ENTRY, name=name))])
    assert leaderboard.top() == [replace(ENTRY, name=name)]


def raid_with_a_survivor():
    ai_worker = AiWorker(background=False)
    for seed in range(20):
        session = new_session(Mode.RAID, seed, raider2="normal", enemy="easy")
        while session.decision:
            session.apply(ai_worker.poll(session, None if session.computer_to_move else "normal"))
        if any(result.fate == "extracted" for result in session.outcome.results):
            return session
    raise AssertionError("Nobody ever got out.")


def test_those_who_extract_are_entered_once():
    session = raid_with_a_survivor()
    saves.autosave(session)
    saves.finish(session)
    levels = {"raider1": "", "raider2": "normal"}
    out = [result for result in session.outcome.results if result.fate == "extracted"]
    assert sorted((it.name, it.archeotech, it.level, it.map) for it in leaderboard.top()) == sorted(
        (it.name, it.archeotech, levels[it.seat], session.layout.title) for it in out
    )
    table = league.table(league.results(), rivals=True)
    assert [(it.raids, it.own_characters) for it in table] == [(1, False)] * len(levels)
    for row in table:
        assert row.kills == sum(it.kills for it in session.outcome.results if it.name == row.name)


WRITER = """
import datetime, sys
from derelict.session.leaderboard import Entry, enter

sys.stdin.readline()
for number in range(15):
    enter(f"{sys.argv[1]} {number}", [("raider1", Entry("A", "B", "C", 1, 0, datetime.date.today()))])
"""


@pytest.mark.parametrize("released", [False, True])
def test_two_games_can_write_the_leaderboard_at_once(released):
    if released:
        sample = Path(__file__).parents[1] / "samples" / "leaderboard-1.sqlite"
        leaderboard_file.leaderboard_path().write_bytes(sample.read_bytes())
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, name], stdin=subprocess.PIPE) for name in "ab"]
    for writer in writers:
        writer.stdin.close()
    assert [writer.wait() for writer in writers] == [0, 0]
    assert len(leaderboard.top()) == 30 + 2 * released


CRASH = """
import os, sqlite3, sys

database = sqlite3.connect(sys.argv[1])
database.execute("PRAGMA cache_size = 1")
database.execute("UPDATE extractions SET name = ?", ["x" * 1_000_000])
os._exit(1)
"""


def test_the_leaderboard_survives_a_crash_in_the_middle_of_a_write():
    leaderboard.enter("game", [("raider1", ENTRY)])
    subprocess.run([sys.executable, "-c", CRASH, leaderboard_file.leaderboard_path()], check=False)
    assert leaderboard_file.leaderboard_path().stat().st_size > 500_000
    assert leaderboard.top() == [ENTRY]


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("PRAGMA user_version = 99", "newer version"),
        ("CREATE TABLE cats (name)", "not a Derelict"),
        ("", "database"),
    ],
)
def test_a_newer_foreign_or_damaged_leaderboard_is_left_alone(script, words):
    path = leaderboard_file.leaderboard_path()
    if script:
        with closing(sqlite3.connect(path)) as database:
            database.executescript(script)
    else:
        path.write_text("Not a leaderboard at all. " * 20)
    before = path.read_bytes()
    for use in leaderboard.top, lambda: leaderboard.enter("game", [("raider1", ENTRY)]):
        with pytest.raises(InputError, match=words):
            use()
    assert path.read_bytes() == before
