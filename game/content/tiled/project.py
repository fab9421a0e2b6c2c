"""The Tiled project of the kit: classes, drop-down lists and templates for all that the game understands."""

import json
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from .palette import KIT_TILES, TILE_SIZE, TILESET
from .schema import KINDS, MAP_CLASS, MAP_FIELDS, Field, MarkerClass
from .writer import PROPERTY_TYPES, add_properties, child, xml_text

PROJECT = "derelict.tiled-project"
# Tiled 1.8 keeps the classes of objects in a file of their own; later versions keep them in the project.
_OBJECT_TYPES = "objecttypes.xml"
# The size in squares of the templates that are rectangles to stretch.
_RECTANGLES = {"section": (3, 3), "deploy": (5, 1), "garrison": (2, 2)}


def _member(field: Field) -> dict[str, object]:
    choices = {"propertyType": field.name} if field.choices else {}
    kind = PROPERTY_TYPES.get(type(field.default), "string")
    return {"name": field.name, "type": kind, "value": field.default, **choices}


def _class(name: str, colour: str, fields: Iterable[Field], *uses: str) -> dict[str, object]:
    return {"type": "class", "name": name, "color": colour, "members": [*map(_member, fields)], "useAs": uses}


def _project() -> str:
    fields = [*MAP_FIELDS, *(field for kind in KINDS.values() for field in kind.fields)]
    types: list[dict[str, object]] = [
        {"type": "enum", "name": name, "storageType": "string", "values": choices, "valuesAsFlags": False}
        for name, choices in {field.name: field.choices for field in fields if field.choices}.items()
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
            typed = PROPERTY_TYPES.get(type(field.default), "string")
            member = child(node, "property", name=field.name, type=typed, default=str(field.default).lower())
            if field.choices:
                member.set("propertytype", field.name)
    return xml_text(root)


def _template(kind: MarkerClass, gid: int = 0) -> str:
    root = Element("template")
    if gid:
        child(root, "tileset", firstgid=1, source=f"../{TILESET}")
        node = child(root, "object", type=kind.name, gid=gid, width=TILE_SIZE, height=TILE_SIZE)
        add_properties(node, KIT_TILES[gid - 1].properties)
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
        if tile.kind in KINDS
    }
    templates |= {name: _template(KINDS[name]) for name in _RECTANGLES}
    files = {f"templates/{name}.tx": text for name, text in templates.items()}
    return {PROJECT: _project(), _OBJECT_TYPES: _object_types(), **files}
