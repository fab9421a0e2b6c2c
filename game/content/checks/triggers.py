"""Reading the objects of the class `trigger`."""

from collections.abc import Iterator, Mapping

from ...board import scenario
from ...board.layout import Layout, Mode
from ...board.scenario import AnyEffect, Squares, Trigger, When
from ..problems import plain
from ..tiled import schema
from ..tiled.schema import AT, SUBJECT, WHEN, WHO
from .conditions import read_conditions, read_flags
from .goals import goal_name
from .header import classic_objectives
from .markers import Marker
from .models import known_id, spawned
from .references import DOORS, References

_MISSION_ONLY = (
    schema.BLIPS,
    schema.OPEN_ENTRY,
    schema.CLOSE_ENTRY,
    schema.BLIP_RATE,
    schema.AMMO,
    schema.HIT,
)
_RAID_ONLY = (When.SEARCH, When.SNEAK)
_ON_DOORS = (
    (schema.UNLOCK, scenario.Unlock),
    (schema.OPEN_DOORS, scenario.Open),
    (schema.LOCK, scenario.Lock),
    (schema.SEAL, scenario.Seal),
)


class TriggerReader:
    """`models` has each side, kind and name by which a trigger may mean a model."""

    def __init__(self, layout: Layout, references: References, models: Mapping[str, str]) -> None:
        self._layout, self._references, self._models = layout, references, models
        self._findings = references.findings

    def read(self, marker: Marker) -> Trigger | None:
        reader = marker.reader
        when, actions = When(reader.choice(WHEN)), tuple(self._actions(marker))
        if not any(map(reader.changes, schema.ACTION_FIELDS)):
            self._findings.warn(
                f"The {marker.title} has no action, and is ignored.",
                "In its Properties, fill in one, such as text or unlock.",
                [marker.centre],
            )
            return None
        if reader.states(AT) and not (reader.changes(schema.BLIPS) or reader.states(schema.SPAWN)):
            reader.warn(AT, "is ignored, as only blips and spawn use it", "remove it")
        if reader.changes(schema.HITS) and not reader.states(schema.HIT):
            reader.warn(schema.HITS, "is ignored, as only hit uses it", "remove it, or point hit at a place")
        squares, subjects = self._subject(marker, when)
        turn, once = reader.number(schema.TURN), not reader.flag(schema.REPEAT)
        name = marker.name or f"object {marker.id}"
        return Trigger(when, actions, squares, subjects, turn, read_conditions(reader), once, name)

    def _subject(self, marker: Marker, when: When) -> tuple[Squares, tuple[str, ...]]:
        reader, references = marker.reader, self._references
        if when in _RAID_ONLY and self._layout.mode is Mode.MISSION:
            reader.refuse(WHEN, f"is {when}, which happens only in raids", "choose another")
        if when in (When.WOUND, When.REVEAL) and self._layout.mode is Mode.RAID:
            reader.refuse(WHEN, f"is {when}, which happens only in missions", "choose another")
        if when in (When.ENTER, When.DEATH, When.REVEAL, When.WOUND, *_RAID_ONLY):
            return self._place_and_models(marker, when)
        for field in (WHO, SUBJECT) if when is When.TURN else (WHO,):
            if reader.states(field):
                reader.warn(field, f"is ignored, as when is {when}", "remove it or change when")
        if when is When.OBJECTIVE:
            return (), self._objectives(marker)
        if when is When.TURN:
            return (), ()
        return references.squares(marker, SUBJECT, DOORS if when is When.DOOR else ["console"]), ()

    def _place_and_models(self, marker: Marker, when: When) -> tuple[Squares, tuple[str, ...]]:
        reader, references = marker.reader, self._references
        subjects = [known_id(reader, WHO, word, self._models) for word in reader.items(WHO)]
        places = []
        for word in reader.items(SUBJECT):
            if plain(word) in self._models and not references.find(word):
                subjects.append(self._models[plain(word)])
            else:
                places += references.follow(marker, SUBJECT, word)
        if when is When.ENTER and not places and SUBJECT not in reader.faulty:
            if marker.squares:
                places = [marker]
            else:
                fault = "names no place to enter, and the object is not on the floor"
                reader.refuse(SUBJECT, fault, "point it at a region, or move the object over the floor")
        return references.covered(marker, SUBJECT, places), tuple(filter(None, subjects))

    def _objectives(self, marker: Marker) -> tuple[str, ...]:
        """A classic objective goes by its word, or by any of its markers."""
        classic, names = classic_objectives(self._layout), []
        kinds = ["objective", *(it.name for it in schema.KINDS.values() if set(classic) & set(it.objectives))]
        for word in marker.reader.items(SUBJECT):
            if plain(word) in classic:
                names.append(plain(word))
                continue
            for other in self._references.follow(marker, SUBJECT, word, kinds):
                uses = schema.KINDS[other.kind].objectives
                names += [each.value for each in uses if each in classic] or [goal_name(other)]
        return tuple(dict.fromkeys(names))

    def _actions(self, marker: Marker) -> Iterator[AnyEffect]:
        """The story comes first, and the end of the game last."""
        reader, references, mode = marker.reader, self._references, self._layout.mode
        if text := reader.text(schema.TEXT):
            yield scenario.ShowText(text)
        yield from read_flags(reader)
        for field, effect in _ON_DOORS:
            if doors := references.squares(marker, field, DOORS):
                yield effect(doors)
        if squares := references.squares(marker, schema.BURN):
            yield scenario.Burn(squares)
        for goal in references.markers(marker, schema.ADD_OBJECTIVE, ["objective"]):
            if not goal.reader.flag(schema.HIDDEN):
                fault = f"points at the {goal.title}, which is there from the start"
                reader.warn(schema.ADD_OBJECTIVE, fault, "remove it, or tick hidden on that objective")
            yield scenario.AddObjective(goal_name(goal))
        at = references.squares(marker, AT)
        if mode is Mode.MISSION:
            yield from self._mission_actions(marker, at)
        else:
            for field in filter(reader.changes, _MISSION_ONLY):
                reader.warn(field, "is ignored in a raid", "remove it")
            if reader.states(schema.SPAWN) and not reader.states(AT):
                reader.refuse(AT, "is empty, but spawn needs a place in a raid", "point it at a region")
        if models := spawned(reader, mode):
            yield scenario.Spawn(models, at)
        if (end := reader.choice(schema.END)) != schema.NONE:
            yield scenario.End(end == "win")

    def _mission_actions(self, marker: Marker, at: Squares) -> Iterator[AnyEffect]:
        reader, references = marker.reader, self._references
        if squares := references.squares(marker, schema.HIT):
            yield scenario.Hit(squares, reader.number(schema.HITS))
        if entries := references.squares(marker, schema.OPEN_ENTRY, ["entry"]):
            yield scenario.OpenEntry(entries)
        if entries := references.squares(marker, schema.CLOSE_ENTRY, ["entry"]):
            yield scenario.CloseEntry(entries)
        if (rate := reader.number(schema.BLIP_RATE)) >= 0:
            yield scenario.SetBlipRate(rate)
        if shots := reader.number(schema.AMMO):
            yield scenario.GiveAmmo(shots)
        if count := reader.number(schema.BLIPS):
            yield scenario.AddBlips(count, at)
