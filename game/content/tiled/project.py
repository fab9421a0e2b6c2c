"""The Tiled project of the kit: classes, drop-down lists and templates for all that the game understands."""

import json
from collections.abc import Iterable, Mapping
from xml.etree.ElementTree import Element

from .palette import GIDS, KIT_TILES, TILE_SIZE, TILESET
from .schema import DROP_DOWNS, GOAL_KIND, KINDS, MAP_CLASS, MAP_FIELDS, NONE, WHEN, Field, MarkerClass
from .writer import PROPERTY_TYPES, Value, add_properties, child, xml_text

PROJECT = "derelict.tiled-project"
# Tiled 1.8 keeps the classes of objects in a file of their own; later versions keep them in the project.
_OBJECT_TYPES = "objecttypes.xml"
# The size in squares of the templates that are rectangles to stretch.
_RECTANGLES = {"section": (3, 3), "deploy": (5, 1), "garrison": (2, 2), "region": (3, 3)}
# Each of these templates is a tile with the properties that make it one kind of objective or trigger.
_VARIANTS = {"objective": GOAL_KIND, "trigger": WHEN}


def _type_and_default(field: Field) -> tuple[str, Value]:
    if field.reference:
        return "object", 0
    return PROPERTY_TYPES.get(type(field.default), "string"), field.default


def _member(field: Field) -> dict[str, object]:
    choices = {"propertyType": DROP_DOWNS[field.name][0]} if field.choices else {}
    kind, default = _type_and_default(field)
    return {"name": field.name, "type": kind, "value": default, **choices}


def _class(name: str, colour: str, fields: Iterable[Field], *uses: str) -> dict[str, object]:
    return {"type": "class", "name": name, "color": colour, "members": [*map(_member, fields)], "useAs": uses}


def _project() -> str:
    types: list[dict[str, object]] = [
        {"type": "enum", "name": name, "storageType": "string", "values": choices, "valuesAsFlags": False}
        for name, choices in DROP_DOWNS.values()
    ]
    types.append(_class(MAP_CLASS, "#a0a0a4", MAP_FIELDS, "map"))
    types += [_class(kind.name, kind.colour, kind.fields, "object", "tile") for kind in KINDS.values()]
    numbered = [{"id": number, **each} for number, each in enumerate(types, 1)]
    project = {"folders": ["."], "objectTypesFile": _OBJECT_TYPES, "propertyTypes": numbered}
    return json.dumps(project, indent=1) + "\n"


def _object_types() -> str:
    root = Element("objecttypes")
    for kind in KINDS.values():
        node = child(root, "objecttype", name=kind.name, color=kind.colour)
        for field in kind.fields:
            typed, default = _type_and_default(field)
            member = child(node, "property", name=field.name, type=typed, default=str(default).lower())
            if field.choices:
                member.set("propertytype", DROP_DOWNS[field.name][0])
    return xml_text(root)


def _template(kind: MarkerClass, gid: int = 0, stated: Mapping[str, Value] | None = None) -> str:
    root = Element("template")
    if gid:
        child(root, "tileset", firstgid=1, source=f"../{TILESET}")
        node = child(root, "object", type=kind.name, gid=gid, width=TILE_SIZE, height=TILE_SIZE)
        add_properties(node, stated or KIT_TILES[gid - 1].properties)
    else:
        width, height = _RECTANGLES[kind.name]
        node = child(root, "object", type=kind.name, width=width * TILE_SIZE, height=height * TILE_SIZE)
        add_properties(node, {field.name: field.default for field in kind.fields})
    return xml_text(root)


def project_files() -> dict[str, str]:
    """Return the text of each file, by its path in the kit's folder."""
    templates = {
        tile.name: _template(KINDS[tile.kind], gid)
        for gid, tile in enumerate(KIT_TILES, 1)
        if tile.kind in KINDS and tile.kind not in _VARIANTS
    }
    templates |= {
        f"{kind}_{choice}": _template(KINDS[kind], GIDS[kind], {field.name: choice})
        for kind, field in _VARIANTS.items()
        for choice in field.choices
        if choice != NONE
    }
    templates |= {name: _template(KINDS[name]) for name in _RECTANGLES}
    files = {f"templates/{name}.tx": text for name, text in templates.items()}
    return {PROJECT: _project(), _OBJECT_TYPES: _object_types(), **files}
