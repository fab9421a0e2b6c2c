"""The tool that measures `expert`, with made-up results in place of games."""

import sys
from collections import Counter

import pytest

from tools import doc_blocks, expert_wins
from tools.expert_wins import FIRST_TEST_HULK, Games, Match, figures, gain_row, schedule


@pytest.fixture
def played(monkeypatch):
    """An expert always wins. Otherwise the squad wins even seeds, but never on every third hulk."""
    matches = []

    def play(match):
        matches.append(match)
        if "expert" in (match.squad, match.stealers):
            return "squad" if match.squad == "expert" else "enemy"
        lopsided = isinstance(match.place, int) and match.place % 3 == FIRST_TEST_HULK % 3
        return "enemy" if lopsided or match.seed % 2 else "squad"

    monkeypatch.setattr(expert_wins, "play", play)
    return matches


def test_a_gain_comes_with_its_interval():
    pairs = [[False, True], [False, True], [True, True], [False, False]]
    assert gain_row(figures(4)[0], pairs) == "| Squad | `hard` | Test hulks | 4 | 1 | 3 | +50 ± 57 | +20 |"


def test_the_figures_grow_in_proportion():
    wanted = figures(400)
    assert [figure.size for figure in wanted] == [400, 100, 100] * 2 + [30] * 6
    steps = schedule(wanted)
    counts = Counter(figure for figure, _ in steps[: len(steps) // 2])
    assert [counts[figure] for figure in wanted] == [200, 50, 50] * 2 + [15] * 6


def test_only_balanced_hulks_are_test_hulks(played):
    games = Games(None)
    assert [games.test_hulk(number) - FIRST_TEST_HULK for number in range(4)] == [1, 2, 4, 5]


def test_every_mission_meets_every_species(played):
    games, six = Games(None), figures(400)[1]
    for number in range(18):
        games.wins(six, number)
    assert len({(match.place, match.seed % 3) for match in played}) == 18


def test_a_run_goes_on_from_its_file_and_publishes_true_counts_and_no_path(played, tmp_path, monkeypatch):
    doc, file = tmp_path / "developing/mission-opponent.md", tmp_path / "games.jsonl"
    doc.parent.mkdir()
    doc.write_text(f"<!-- generated: expert -->{doc_blocks.END}", "utf-8")
    monkeypatch.setattr(doc_blocks, "DOCS", tmp_path)

    def run(*options):
        monkeypatch.setattr(sys, "argv", ["expert_wins.py", "--file", str(file), "--write", *options])
        expert_wins.main()
        return doc.read_text("utf-8")

    assert "| Test hulks | 0 | 0 | 0 | – |" in run("--minutes", "0")
    run("--pairs", "8", "--part", "2", "2")
    run("--pairs", "8", "--part", "1", "2")
    assert len(played) == len(set(played))
    assert any(match.classic for match in played)
    played.clear()
    text = run("--minutes", "0")
    assert not played
    assert "| Stealers | `hard` | Test hulks | 8 | 4 | 8 | +50 ± 37 | +15 |" in text
    assert "| mission-6 | 1 | 100% (21–100) | 20–80% |" in text
    assert "`python -m tools.expert_wins --pairs 400 --write`" in text


def test_a_real_game_has_a_winner():
    assert expert_wins.play(Match("mission-1", 0, "easy", "easy", classic=True)) in ("squad", "enemy")
