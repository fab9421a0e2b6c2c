"""A tool rewrites its own block of a doc, and nothing else."""

import sys

import pytest

from derelict.sim import batch
from tools import balance, doc_blocks

OLD = "<!-- generated: {} -->\nold\n<!-- end generated -->\n"


@pytest.fixture
def doc(tmp_path, monkeypatch):
    monkeypatch.setattr(doc_blocks, "DOCS", tmp_path)
    path = tmp_path / "developing/mission-opponent.md"
    path.parent.mkdir()
    path.write_text(f"Before ±\n{OLD.format('levels')}{OLD.format('species')}After\n", "utf-8")
    return path


@pytest.mark.parametrize("write", [False, True])
def test_a_tool_writes_its_table_and_command_only_when_asked(doc, monkeypatch, capsys, write):
    before, flags = doc.read_text("utf-8"), "levels --maps mission-1 --match easy easy --games 1"
    monkeypatch.setattr(sys, "argv", ["balance.py", *flags.split(), *["--write"] * write])
    balance.main()
    table = capsys.readouterr().out
    assert "| easy | easy | 3 |" in table
    written = before.replace("old", f"From `python -m tools.balance {flags} --write`:\n\n{table}", 1)
    assert doc.read_text("utf-8") == (written if write else before)


@pytest.mark.parametrize("text", ["", "<!-- generated: levels -->\nProse\n"], ids=["missing", "unclosed"])
def test_a_doc_without_the_whole_block_is_left_alone(doc, text):
    text += OLD.format("species")
    doc.write_text(text, "utf-8")
    with pytest.raises(SystemExit, match="no block"):
        doc_blocks.replace_block(doc, "levels", "new")
    assert doc.read_text("utf-8") == text


def test_the_models_table_pools_each_pick_and_goes_on_from_its_file(tmp_path, monkeypatch):
    def one_game(plan, games, jobs):
        won = "striking_scorpion" in plan.squads[0].choices
        return [
            batch.GameResult(1, {"games": games, "squad_wins": games * won}, {"squad": 0, "enemy": 0}, b"")
        ]

    experiment = balance.Experiment(["mission-1"], 6, 1, 1, tmp_path / "results.jsonl")
    monkeypatch.setattr(batch, "games", one_game)
    table = "\n".join(balance.models(experiment))
    assert "| Eldar 1 | Striking Scorpion | **100% " in table
    assert "| Eldar 2 | Dark Reaper | 33% " in table
    assert table.count("| `") == 3 + 15 + 1
    monkeypatch.delattr(batch, "games")
    assert "\n".join(balance.models(experiment)) == table
