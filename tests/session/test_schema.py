"""Stored types may only grow, unless an upgrade step converts the older files."""

import dataclasses
import json
import shutil
from enum import IntEnum
from typing import Annotated, Literal, get_args

import msgspec
import pytest
from msgspec import Meta, Struct, defstruct

from derelict.core.errors import InputError
from derelict.mission.commands import AnyAction
from derelict.session import leaderboard, leaderboard_file, savefile, saves
from derelict.session.store import Format
from tools import schema
from tools.fuzz import SAMPLES


def test_the_stored_types_match_the_recorded_schema():
    recorded, today = json.loads(schema.RECORDED.read_bytes()), schema.current()
    assert schema.refusals(recorded, today) == [], (
        "Add an upgrade step: see docs/developing/stored-formats.md."
    )
    assert schema.refusals(today, recorded) == [], "Record the addition: python -m tools.schema"
    assert [each["version"] for each in recorded.values()] == [each["version"] for each in today.values()]


def record(*fields, tag="step", name="Step", array_like=True):
    return defstruct(name, fields, tag=tag, array_like=array_like)


def refusals(old, new, version=1):
    before, after = schema.describe(1, file=list[old]), schema.describe(version, file=list[new])
    return schema.refusals({"save": before}, {"save": after})


MODEL, CP, RUN = ("model", int), ("cp", bool, False), ("run", bool, False)
STEP = record(MODEL, CP)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (STEP, record(MODEL, CP, RUN)),
        (STEP, record(MODEL, CP, name="Renamed")),
        (STEP, STEP | record(MODEL, tag="leap")),
        (STEP, record(("model", int | None), CP)),
        (record(MODEL, CP, array_like=False), record(MODEL, RUN, CP, array_like=False)),
        (Literal["a"], Literal["b", "a"]),
        (Annotated[int, Meta(le=6)], Annotated[int, Meta(le=8)]),
    ],
)
def test_an_addition_needs_no_upgrade_step(old, new):
    assert refusals(old, new) == []


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (STEP, record(MODEL, RUN, CP), "no longer begins with model, cp"),
        (STEP, record(MODEL, ("cp", bool, True)), "no longer has the default False"),
        (STEP, record(MODEL, ("cp", bool)), "no longer has the default False"),
        (STEP, record(MODEL), "cp is gone"),
        (STEP, record(MODEL, CP, tag="walk"), "the tag 'step'"),
        (STEP, record(("model", str), CP), "the type int"),
        (STEP, record(MODEL, CP, array_like=False), "array and an object"),
        (record(MODEL), record(MODEL, ("to", int)), "new and has no default"),
        (Literal["a", "b"], Literal["a"], "the value 'b'"),
        (IntEnum("Stage", "MOVE FIGHT"), IntEnum("Stage", "MOVE SHOOT FIGHT"), "2 FIGHT"),
        (Annotated[int, Meta(le=6)], Annotated[int, Meta(le=5)], "tighter limits"),
        (tuple[int, int], tuple[int, int, int], "different length"),
    ],
)
def test_any_other_change_is_refused_until_the_version_rises(old, new, words):
    assert words in " ".join(refusals(old, new))
    assert refusals(old, new, version=2) == []


def test_the_tool_leaves_the_record_alone_when_it_refuses(tmp_path):
    text = schema.RECORDED.read_text().replace('"field": "cp"', '"field": "run"')
    (path := tmp_path / "schema.json").write_text(text)
    assert "Step.run is gone" in " ".join(schema.record(path))
    assert path.read_text() == text


@pytest.mark.parametrize("action", get_args(AnyAction))
def test_a_field_added_to_an_action_leaves_cp_in_its_place(action):
    fields = action.__struct_fields__
    assert "cp" in fields
    assert defstruct("Later", [("later", bool, False)], bases=(action,)).__struct_fields__ == (
        *fields,
        "later",
    )


class Gun(Struct):
    reach: int
    heavy: bool = True


def rename_range(document):
    document["reach"] = document.pop("range")


def keep_old_default(document):
    document.setdefault("heavy", False)


GUNS = Format("gun", Gun, upgrades=(rename_range, keep_old_default))


@pytest.mark.parametrize(
    ("version", "key", "heavy"), [(1, "range", False), (2, "reach", False), (3, "reach", True)]
)
def test_a_file_passes_through_the_steps_from_its_own_version_on(tmp_path, version, key, heavy):
    (path := tmp_path / "gun").write_text(json.dumps({"derelict": "gun", "format": version, key: 6}))
    assert (GUNS.read(path), GUNS.version_of(path)) == (Gun(6, heavy), version)


def test_a_file_that_a_step_cannot_convert_is_damaged(tmp_path):
    (path := tmp_path / "gun").write_text('{"derelict": "gun", "format": 1}')
    with pytest.raises(InputError, match="not those of format 1"):
        GUNS.read(path)


def test_a_saves_checksum_is_verified_before_its_upgrade(tmp_path, monkeypatch):
    def add_note(document):
        document["game"]["notes"]["upgraded"] = True

    later = dataclasses.replace(savefile.FORMAT, upgrades=(*savefile.FORMAT.upgrades, add_note))
    monkeypatch.setattr(savefile, "FORMAT", later)
    assert saves.load(SAMPLES / "mission-1.save.json").notes["upgraded"] is True
    document = msgspec.json.decode((SAMPLES / "mission-1.save.json").read_bytes())
    document["game"]["first_turn"] += 1
    (path := tmp_path / "edited.save.json").write_text(json.dumps(document))
    with pytest.raises(InputError, match="changed since it was saved"):
        saves.load(path)


def test_an_older_leaderboard_is_upgraded_when_it_is_opened(monkeypatch):
    shutil.copyfile(SAMPLES / "leaderboard-1.sqlite", leaderboard_file.leaderboard_path())
    before = [entry.kills for entry in leaderboard.top()]
    monkeypatch.setattr(
        leaderboard_file,
        "UPGRADES",
        (*leaderboard_file.UPGRADES, ["UPDATE extractions SET kills = kills + 1"]),
    )
    monkeypatch.setattr(leaderboard_file, "VERSION", leaderboard_file.VERSION + 1)
    for _ in range(2):
        assert [entry.kills - 1 for entry in leaderboard.top()] == before
