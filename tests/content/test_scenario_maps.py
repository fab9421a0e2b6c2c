"""Reading scenarios from Tiled maps."""

import re

import pytest

from derelict.board import scenario as s
from derelict.board.layout import Objective, SquadLimits
from derelict.content.checks.run import check_map
from derelict.content.folders import ASSETS
from derelict.content.tiled.palette import GIDS
from derelict.content.tiled.writer import tmx
from tests.content.forms import SAME
from tools.plan import map_spec

LINE = "aaaaabbbbcccdd"
GATED = ">>>>>C.L.rrT.E"
GATE, CONSOLE, HALL, TARGET, ENTRY = (7, 0), (5, 0), ((9, 0), (10, 0)), (11, 0), (13, 0)
LEGEND = {
    "L": ("door", {"name": "Gate", "locked": True}),
    "C": ("console", {"name": "panel", "opens": "Gate"}),
    "r": ("region", {"name": "hall"}),
    "E": ("entry", {"name": "vent"}),
    "T": ("target", {"name": "nest"}),
}


def trigger(**properties):
    return "trigger", properties


def objective(kind, **properties):
    return "objective", {"kind": kind, **properties}


def checked(folder, *unplaced, objects=GATED, sections=LINE, legend=(), edit=("", ""), **properties):
    spec = map_spec(sections, objects, LEGEND | dict(legend), unplaced, **properties)
    text = tmx(spec, str(ASSETS / "tiled" / "derelict.tsx"))
    assert edit[0] in text
    (folder / "plan.tmx").write_text(text.replace(*edit), encoding="utf-8")
    return check_map(folder / "plan.tmx")


def clean(report):
    assert not report.problems and not report.warnings, report.text()
    return report.layout


def test_the_simple_properties_are_read(tmp_path):
    legend = {"E": ("entry", {"from_turn": 3}), "O": ("reserve", {"from_turn": "2"})}
    properties = {"objective": " Burn,escape", "turn_limit": 12, "victory_text": "Yes", "defeat_text": "No"}
    layout = clean(checked(tmp_path, objects=">>>>>COL.X.T.E", legend=legend, **properties))
    assert (layout.objective, layout.later_objectives) == (Objective.BURN, (Objective.ESCAPE,))
    assert (layout.turn_limit, layout.victory_text, layout.defeat_text) == (12, "Yes", "No")
    assert layout.entry_spots == (s.EntrySpot(ENTRY, from_turn=3),)
    assert layout.deployments[0].reserve_from_turn == 2
    assert layout.doors[0].locked
    assert layout.consoles == (s.Console(CONSOLE, (GATE,), "panel"),)


@pytest.mark.parametrize("opens", ["Gate", " gate ", "#7", "7", "gate, Gate"])
def test_a_reference_is_an_object_or_a_name(tmp_path, opens):
    layout = clean(checked(tmp_path, legend={"C": ("console", {"opens": opens})}))
    assert layout.consoles[0].opens == (GATE,)


def test_every_action_is_read(tmp_path):
    doors = dict.fromkeys(("lock", "unlock", "open", "seal"), "Gate")
    everything = trigger(
        **{"name": "all", "when": "enter", "subject": "hall", "turn": 2, "if": "not alarm and kills >= 5"},
        **{"text": "Run.", "set": "alarm, fuses + 2", "open_entry": "vent", "close_entry": "vent", **doors},
        blips=2,
        spawn="2 Genestealers, sergeant named Kael",
        at="vent",
        blip_rate=0,
        burn="nest",
        ammo=3,
        hit="nest",
        hits=2,
        add_objective="last",
        end="win",
        repeat=True,
    )
    [read] = checked(tmp_path, everything, objective("kill", name="last", hidden=True)).layout.triggers
    assert (read.when, read.squares, read.turn, read.once) == (s.When.ENTER, HALL, 2, False)
    assert read.conditions == (s.Condition("alarm", s.Compare.EQUAL, 0), s.Condition("kills", value=5))
    models = (s.NamedModel("stealer"), s.NamedModel("stealer"), s.NamedModel("sergeant", "Kael", True))
    assert read.actions == (
        *(s.ShowText("Run."), s.SetFlag("alarm"), s.SetFlag("fuses", 2, True)),
        *(effect((GATE,)) for effect in (s.Unlock, s.Open, s.Lock, s.Seal)),
        *(s.Burn((TARGET,)), s.AddObjective("last"), s.Hit((TARGET,), 2)),
        *(s.OpenEntry((ENTRY,)), s.CloseEntry((ENTRY,))),
        *(s.SetBlipRate(0), s.GiveAmmo(3), s.AddBlips(2, (ENTRY,)), s.Spawn(models, (ENTRY,)), s.End(True)),
    )


@pytest.mark.parametrize(
    ("when", "stated", "squares", "subjects"),
    [
        ("console", {"subject": "panel"}, (CONSOLE,), ()),
        ("door", {"subject": "Gate"}, (GATE,), ()),
        ("death", {"subject": "Genestealer, hall"}, HALL, ("stealer",)),
        ("enter", {"subject": "hall", "who": "enemy"}, HALL, ("enemy",)),
        ("objective", {"subject": "burn"}, (), ("burn",)),
        ("objective", {"subject": "nest"}, (), ("burn",)),
    ],
)
def test_a_subject_narrows_a_trigger(tmp_path, when, stated, squares, subjects):
    [read] = clean(checked(tmp_path, trigger(when=when, text="Now.", **stated))).triggers
    assert (read.squares, read.subjects) == (squares, subjects)


def test_every_kind_of_objective_is_read(tmp_path):
    goals = [
        objective("reach", name="a", region="hall", count=2, text="Go on"),
        objective("destroy", name="b", region="nest", stage=2),
        objective("hold", name="c", region="hall", turns=3, stage=2),
        objective("kill", name="d", count=4, who="stealer", optional=True),
        objective("carry", name="e", region="hall", leave=True, stage=3),
        objective("survive", name="f", turns=5),
    ]
    layout = clean(checked(tmp_path, *goals, objective="none"))
    assert layout.objective is None
    assert layout.objectives == (
        s.Reach("a", "Go on", squares=HALL, count=2),
        s.Destroy("b", stage=2, targets=(TARGET,)),
        s.Hold("c", stage=2, turns=3, squares=HALL),
        s.Kill("d", optional=True, count=4, subject="stealer"),
        s.Carry("e", stage=3, squares=HALL, leave=True),
        s.Survive("f", turns=5),
    )


def test_a_map_limits_its_squad(tmp_path):
    layout = clean(checked(tmp_path, allowed_squads="Marines", fixed_squad="sergeant, 2 flamer marine"))
    assert layout.squad_limits == SquadLimits(("marines",), ("sergeant", "flamer_marine", "flamer_marine"))


def test_the_walk_through_as_tiled_saved_it():
    layout = clean(check_map(SAME.parent / "scenario" / "airlock.tmx"))
    assert (layout.objective, layout.later_objectives) == (Objective.BURN, (Objective.ESCAPE,))
    assert [door.square for door in layout.doors if door.locked] == [(21, 7), (23, 10)]
    assert layout.consoles == (s.Console((11, 10), ((21, 7),)),)
    wave, story = layout.triggers
    assert (wave.when, wave.turn, wave.actions[1:]) == (s.When.TURN, 3, (s.AddBlips(3),))
    assert (story.subjects, story.actions[1:]) == (("burn",), (s.Open(((23, 10),)),))


def test_an_unset_object_reference_is_no_reference(tmp_path):
    unset = '<property name="unlock" type="object" value="0" /><property name="text"'
    layout = clean(checked(tmp_path, trigger(text="Hi"), edit=('<property name="text"', unset)))
    assert layout.triggers[0].actions == (s.ShowText("Hi"),)


def test_a_written_scenario_needs_no_tile_that_an_older_kit_lacks():
    spec = map_spec(LINE, GATED, LEGEND, [trigger(text="Hi"), objective("kill")])
    assert max(map(int, re.findall(r' gid="(\d+)"', tmx(spec, "derelict.tsx")))) <= GIDS["crate_vault"]
