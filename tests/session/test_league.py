"""The league, its export and the upgrade of the released leaderboard."""

import csv
import datetime
import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import astuple

from derelict.cli.main import main
from derelict.core.errors import InputError
from derelict.session import leaderboard, league, league_csv
from derelict.session.leaderboard_file import leaderboard_path

SAMPLES = Path(__file__).parents[1] / "samples"
RELEASED = SAMPLES / "leaderboard-1.sqlite"


def enter(game, name, haul=None, kills=0, seat="raider1", **more):
    facts = name, "Farseer", "Bilge", haul or 0, kills, datetime.date(2026, 3, 1)
    leaderboard.enter(game, [(seat, leaderboard.Entry(*facts, extracted=haul is not None, **more))])


def table(season=None, rivals=False):
    return [astuple(each)[:6] for each in league.table(league.results(season), rivals)]


def extractions(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("SELECT * FROM extractions").fetchall()


def test_lost_raids_count_and_case_and_spacing_make_no_new_person():
    enter("a", "Mary Ann", 3, 1)
    enter("b", " mary  ANN", None, 2)
    enter("c", "MaryAnn", 4)
    enter("c", "Bo", 5, seat="raider2")
    enter("c", "Bo", 9, seat="raider3", level="hard")
    assert table() == [("Mary Ann", 3, 2, 7, 3, 4), ("Bo", 1, 1, 5, 0, 5)]
    assert table(rivals=True)[0] == ("Bo", 1, 1, 9, 0, 9)
    assert len(extractions(leaderboard_path())) == 4


def test_a_raid_played_again_counts_once_in_its_season_and_under_its_new_name():
    enter("a", "Ada")
    league.rename("ada", "Adah")
    league.start_season("Spring")
    for haul in 2, None, 1:
        enter("a", "Ada", haul)
    enter("b", "Bo", 1)
    assert (table(1), table(2)) == ([("Adah", 1, 1, 2, 0, 2)], [("Bo", 1, 1, 1, 0, 1)])
    with pytest.raises(InputError, match="already"):
        league.start_season("SPRING")
    league.remove_season(2)
    assert len(table(1)) == 2


def test_a_deleted_raid_does_not_come_back_from_its_save():
    enter("a", "Ada", 2)
    enter("a", "Bo", seat="raider2")
    league.delete_raid("a")
    enter("a", "Ada", 3)
    assert table() == extractions(leaderboard_path()) == []


def test_the_export_keeps_formulas_as_text_and_replaces_no_file():
    for number, name in enumerate(["=1+1", "\t@x", "-2", "+a", 'Zoë, "Z"']):
        enter(str(number), name, 9 - number)
    first, second = (league_csv.export(league.table(league.results())) for _ in range(2))
    assert first != second
    rows = list(csv.DictReader(first.read_text("utf-8-sig").splitlines()))
    assert [row["name"] for row in rows] == ["'=1+1", "'@x", "'-2", "'+a", 'Zoë, "Z"']
    assert rows[0]["archeotech"] == "9"


def test_the_command_prints_and_exports_the_table(tmp_path, capsys):
    enter("a", "=Ada", 3, 1)
    enter("a", "Rook", 9, seat="raider2", level="easy")
    assert main(["league", "--json", "--csv", str(tmp_path / "out.csv")]) == 0
    (row,) = json.loads(capsys.readouterr().out)
    assert [row[key] for key in ("name", "raids", "extractions", "archeotech", "kills")] == [
        "=Ada",
        1,
        1,
        3,
        1,
    ]
    assert '"\'=Ada",1,1,3,1' in (tmp_path / "out.csv").read_text("utf-8-sig")
    for flags in ["--season", "Autumn"], ["--csv", str(tmp_path)], ["--csv", str(leaderboard_path())]:
        assert main(["league", *flags]) == 1
    assert main(["league", "--season", "season1", "--rivals"]) == 0
    assert "Rook (computer)" in capsys.readouterr().out


def assert_upgraded_whole(home):
    assert table(rivals=True) == [("Zoë", 1, 1, 7, 4, 7), ("Rook", 1, 1, 2, 9, 2)]
    assert extractions(leaderboard_path()) == extractions(RELEASED)
    assert [copy.read_bytes() for copy in home.glob("leaderboard-format-*")] == [RELEASED.read_bytes()]


PAUSED_UPGRADE = """
import sqlite3, sys
from derelict.session import league

def connect(*arguments, real=sqlite3.connect, **options):
    database = real(*arguments, **options)
    database.execute("PRAGMA cache_size = 1")
    database.set_trace_callback(lambda sql: sql.startswith(sys.argv[1]) and input("paused\\n"))
    return database

sqlite3.connect = connect
league.results()
"""


@pytest.mark.parametrize("statement", ["CREATE TABLE losses", "INSERT INTO games", "COMMIT"])
def test_a_kill_during_the_upgrade_loses_nothing(home, statement):
    shutil.copyfile(RELEASED, leaderboard_path())
    command = [sys.executable, "-c", PAUSED_UPGRADE, statement]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:
        assert game.stdout.readline() == "paused\n"
        game.kill()
        game.wait()
    assert extractions(leaderboard_path()) == extractions(RELEASED)
    assert_upgraded_whole(home)


def test_the_upgrade_leaves_a_different_earlier_copy_alone(home):
    shutil.copyfile(RELEASED, leaderboard_path())
    (home / "leaderboard-format-1.sqlite").write_text("earlier")
    assert not any(each.entry.own for each in league.results())
    assert (home / "leaderboard-format-1.sqlite").read_text() == "earlier"
    assert (home / "leaderboard-format-1-2.sqlite").read_bytes() == RELEASED.read_bytes()


def test_the_sample_of_format_2_opens():
    shutil.copyfile(SAMPLES / "leaderboard-2.sqlite", leaderboard_path())
    assert league.seasons() == {1: "Season 1", 2: "Spring"}
    assert table() == [("Zoë", 2, 1, 7, 6, 7), ("=Ada", 1, 1, 5, 1, 5)]
    assert [each.own_characters for each in league.table(league.results())] == [False, True]
