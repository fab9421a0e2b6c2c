"""What `check` says of scenarios: locks, stages, references, flags and loops."""

import pygame
import pytest

from derelict.board.layout import RaiderStart
from derelict.ui.map_picture import TRIGGER, picture
from tests.content.test_scenario_maps import GATE, checked, clean, objective, trigger

NO_CONSOLE = {"objects": ">>>>>..L.rrT.E"}
STAGED = {"objects": ">>>>>X.L.rrT.E"}
SHIP = {"sections": "aaa.....ccc\naaabbbbbccc\naaa.....ccc\naaa.....ccc", "mode": "raid"}
PRISON = SHIP | {"objects": "R..........\n.......L..X\n..........X\nC.........."}
RAID_LEGEND = {"X": ("exit", {}), "S": ("raider_start", {"character": "Farseer"})}
FLAP = {"when": "door", "subject": "Gate", "open": "Gate", "repeat": True}


def said(notes):
    return " ".join(map(str, notes))


@pytest.mark.parametrize(
    ("unplaced", "stated", "words"),
    [
        (
            [],
            {"objects": ">>>>>..LCrrT.E"},
            "console 'panel' (object 7) at (8, 0) is behind the door that it opens",
        ),
        ([], NO_CONSOLE, "door 'Gate' (object 6) at (7, 0) is in the way, and nothing opens its lock"),
        ([trigger(when="enter", subject="hall", unlock="Gate")], NO_CONSOLE, "cannot be done first"),
        ([trigger(turn=9, unlock="Gate")], NO_CONSOLE | {"turn_limit": 8}, "cannot be done first"),
        (
            [trigger(when="objective", subject="escape", unlock="Gate")],
            STAGED | {"objective": "burn, escape"},
            "cannot reach the target",
        ),
        ([trigger(unlock="Gaet")], {}, "no object has that name (did you mean 'Gate'?)"),
        ([trigger(unlock="99")], {}, "points at object 99, which does not exist"),
        ([trigger(unlock="vent")], {}, "points at the entry 'vent'"),
        ([trigger(unlock="hall")], {}, "which holds no door or bulkhead"),
        ([trigger(when="enter", text="Hi")], {}, "names no place to enter"),
        ([trigger(when="search", text="Hi")], {}, "only in raids"),
        ([trigger(when="death", who="sargeant", text="Hi")], {}, "did you mean 'sergeant'"),
        ([trigger(spawn="999999 stealer")], {}, "more than 20 models"),
        (
            [trigger(set="alarm"), trigger(text="Hi", **{"if": "alram"})],
            {},
            "nothing sets (did you mean 'alarm'",
        ),
        ([trigger(text="Hi", **{"if": "kills >"})], {}, "write it like"),
        ([trigger(text="Hi", **{"if": "a or b"})], {}, "has an 'or'"),
        ([trigger(set="kills = 3")], {}, "keeps itself"),
        ([trigger(text="x" * 1001)], {}, "shorten it to 1000"),
        ([trigger(text="Hi")] * 201, {}, "past the limit of 200"),
        ([trigger(**FLAP, lock="Gate")], {}, "fires itself without end"),
        ([trigger(when="death", burn="hall", spawn="stealer", at="hall", repeat=True)], {}, "without end"),
        ([], {"objective": "none"}, "The squad cannot win"),
        ([], {"objective": "burn, burn"}, "twice"),
        ([], {"objective": "burn, escpae"}, "did you mean 'escape'"),
        ([], {"objective": "burn, escape"}, "no exit"),
        ([objective("reach", region="hall", count=3)], {}, "3 models to stand on 2 squares"),
        ([objective("reach", region="hall")], NO_CONSOLE, "cannot reach the place of the objective"),
        ([objective("destroy", region="hall", count=2)], {}, "needs 2 sections to burn, and has 1"),
        ([objective("hold", region="hall", turns=9)], {"turn_limit": 8}, "takes 9 turns"),
        ([objective("carry")], {}, "not on the floor"),
        ([objective("kill", count=500)], {}, "needs 500 kills"),
        ([objective("kill", who="Tom", count=2), trigger(spawn="stealer named Tom")], {}, "bring on 1"),
        ([objective("use", region="hall")], {}, "has no console in it"),
        ([objective("use", region="panel", count=2)], {}, "needs 2 consoles, and has 1"),
        ([objective("survive", count=99)], {}, "needs 99 models"),
        ([objective("survive", turns=5, stage=it) for it in (2, 3)], {"turn_limit": 8}, "take 10 turns"),
        ([objective("survive", name="burn")], {}, "already in use"),
        ([], PRISON | {"objects": "R..........\n.......L..X\n..........X"}, "nothing opens its lock"),
        ([objective("carry")], PRISON, "which a raid does not have"),
    ],
)
def test_a_fault_is_named(tmp_path, unplaced, stated, words):
    assert words in said(checked(tmp_path, *unplaced, **stated).problems)


def test_two_triggers_that_fire_each_other_are_both_named(tmp_path):
    pair = [
        trigger(**FLAP | {"name": a, "subject": a, "open": b, "lock": a})
        for a, b in (("one", "two"), ("two", "one"))
    ]
    for _, stated in pair:
        stated["name"] += " opens"
    legend = {"1": ("door", {"name": "one"}), "2": ("door", {"name": "two"})}
    [problem] = checked(tmp_path, *pair, objects=">>>>>.1.2..T.E", legend=legend).problems
    assert all(words in problem.message for words in ("'one opens'", "'two opens'", "fire each other"))


@pytest.mark.parametrize(
    ("unplaced", "stated", "words"),
    [
        ([trigger(**FLAP, lock="Gate", **{"if": "kills < 3"})], {}, "may fire itself"),
        ([trigger(turn=9, text="Late")], {"turn_limit": 8}, "never fires"),
        ([trigger(set="alarm")], {}, "no if asks for"),
        ([trigger()], {}, "no action"),
        ([objective("kill", hidden=True)], {}, "no trigger adds it"),
        ([objective("kill", count=500, optional=True)], {}, "needs 500 kills"),
        ([], {"legend": {"E": ("entry", {"starts_closed": True})}}, "nothing opens it"),
        ([], {"objects": ">>>>>..rrT.E.L"}, "Nothing opens the locked door"),
        (
            [trigger(when="objective", subject="burn", seal="Gate")],
            {"objects": ">>>>>XCL.rrT.E", "objective": "burn, escape"},
            "may shut the squad off from the objective 'escape'",
        ),
    ],
)
def test_an_oddity_is_a_warning(tmp_path, unplaced, stated, words):
    report = checked(tmp_path, *unplaced, **stated)
    assert report.ok, report.text()
    assert words in said(report.warnings)


@pytest.mark.parametrize(
    ("unplaced", "stated"),
    [
        ([trigger(turn=3, unlock="Gate")], NO_CONSOLE),
        (
            [trigger(when="death", set="n + 1", repeat=True), trigger(open="Gate", **{"if": "n > 2"})],
            NO_CONSOLE,
        ),
        (
            [trigger(when="objective", subject="escape", unlock="Gate")],
            STAGED | {"objective": "escape, burn"},
        ),
        ([trigger(**FLAP)], {}),
        ([trigger(**FLAP | {"repeat": False}, lock="Gate")], {}),
        ([], {"objects": ">>>>>C.=.rrT.E", "legend": {"=": ("bulkhead", {"name": "Gate"})}}),
        (
            [],
            {
                "objects": ">>>>>CLc2..T.E",
                "legend": {
                    "c": ("console", {"opens": "two"}),
                    "2": ("door", {"name": "two", "locked": True}),
                },
            },
        ),
        ([trigger(turn=5, end="win")], {"objective": "none", "objects": ">>>>>........E"}),
    ],
)
def test_a_sound_scenario_passes_without_remark(tmp_path, unplaced, stated):
    clean(checked(tmp_path, *unplaced, **stated))


def test_a_raid_has_locks_objectives_and_starts(tmp_path):
    unplaced = trigger(when="search", spawn="2 poxwalker", at="panel"), objective("reach", leave=True)
    objects = "R.S........\n.......L..X\n...........\nC.........X"
    layout = clean(checked(tmp_path, *unplaced, **PRISON | {"objects": objects}, legend=RAID_LEGEND))
    assert layout.starts == (RaiderStart((2, 0), "farseer"),)
    assert [len(layout.consoles), len(layout.triggers), len(layout.objectives)] == [1, 1, 1]


def test_an_older_map_may_use_the_new_words_for_notes(tmp_path):
    notes = [("trigger", {}), ("objective", {}), ("console", {}), ("region", {})]
    assert (
        checked(tmp_path, *notes, objects=">>>>>......T.E").layout
        == checked(tmp_path, objects=">>>>>......T.E").layout
    )


def test_the_summary_keeps_the_first_objective_and_gains_the_rest(tmp_path):
    report = checked(
        tmp_path, trigger(name="wave", blips=2), objects=">>>>>CXL...T.E", objective="burn, escape"
    )
    summary = report.summary()
    assert summary["objective"] == "burn"
    assert [(it["name"], it["stage"]) for it in summary["objectives"]] == [("burn", 1), ("escape", 2)]
    assert summary["consoles"] == [{"square": [5, 0], "opens": summary["locked"]}]
    assert summary["locked"] == [list(GATE)]
    assert summary["triggers"] == [{"name": "wave", "when": "turn", "actions": ["blips"]}]


def test_the_picture_shows_a_trigger(tmp_path):
    def pink(*unplaced):
        return pygame.mask.from_threshold(picture(checked(tmp_path, *unplaced)), TRIGGER, (9, 9, 9)).count()

    assert pink(trigger(when="enter", subject="hall", lock="Gate")) > 100 > pink()
