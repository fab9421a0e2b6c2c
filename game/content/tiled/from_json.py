"""Tiled's JSON maps, tilesets and templates, turned into the XML that says the same."""

from typing import Any
from xml.etree.ElementTree import Element, SubElement

from .limits import OBJECTS
from .values import damaged

Json = dict[str, Any]
_LAYER_TAGS = {
    "tilelayer": "layer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
_FIGURES = ("ellipse", "capsule", "point")


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, bool) else value)


def _element(tag: str, source: object) -> Element:
    """Return an element with the source's single values as attributes, and its custom properties."""
    if not isinstance(source, dict):
        raise damaged(f"a {tag} is not a JSON object")
    single = {key: _text(value) for key, value in source.items() if isinstance(value, str | int | float)}
    node = Element(tag, single)
    if "properties" in source:
        SubElement(node, "properties").extend([_property(entry) for entry in _each(source, "properties")])
    return node


def _each(source: Json, key: str) -> list[Json]:
    entries = source.get(key) or []
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise damaged(f"'{key}' is not a list of JSON objects")
    return entries


def _property(source: Json) -> Element:
    node = _element("property", source)
    if isinstance(source.get("value"), bool):
        node.set("value", str(source["value"]).lower())
    elif isinstance(source.get("value"), list):
        node.extend([_element("item", item) for item in _each(source, "value")])
    return node


def _with_image(tag: str, source: Json) -> Element:
    node = _element(tag, source)
    if image := node.get("image"):
        SubElement(node, "image", source=image, trans=node.get("transparentcolor", ""))
    return node


def _tileset(source: Json) -> Element:
    node = _with_image("tileset", source)
    if "tileoffset" in source:
        node.append(_element("tileoffset", source["tileoffset"]))
    for entry in _each(source, "tiles"):
        tile = _with_image("tile", entry)
        SubElement(tile, "animation").extend([_element("frame", each) for each in _each(entry, "animation")])
        node.append(tile)
    return node


def _object(source: Json) -> Element:
    node = _element("object", source)
    node.extend([Element(figure) for figure in _FIGURES if source.get(figure)])
    if isinstance(source.get("text"), dict):
        text = _element("text", source["text"])
        text.text = text.attrib.pop("text", "")
        node.append(text)
    for figure in ("polygon", "polyline"):
        if figure in source:
            points = " ".join(f"{point.get('x')},{point.get('y')}" for point in _each(source, figure))
            SubElement(node, figure, points=points)
    return node


def _cells(source: Json) -> str:
    cells = source.get("data", "")
    # A list prints as its numbers with commas between, which is Tiled's CSV.
    return str(cells).strip("[]")


def _layer(source: Json) -> Element:
    tag = _LAYER_TAGS.get(str(source.get("type")))
    if tag is None:
        raise damaged("a layer is of no type that Tiled knows")
    node = _with_image(tag, source)
    # One object past the limit is enough to have the map refused.
    objects = _each(source, "objects")[: OBJECTS + 1]
    node.extend([*map(_layer, _each(source, "layers")), *map(_object, objects)])
    if tag == "layer":
        node.attrib.pop("data", None)
        packing = {"encoding": node.get("encoding", "csv"), "compression": node.get("compression", "")}
        data = SubElement(node, "data", packing)
        data.text = _cells(source)
        for chunk in _each(source, "chunks"):
            data.append(_element("chunk", chunk))
            data[-1].text = _cells(chunk)
    return node


def to_xml(source: object) -> Element:
    """The root's tag is `map`, `tileset` or `template`, or `json` for any other JSON."""
    if not isinstance(source, dict):
        return Element("json")
    if "layers" in source:
        root = _element("map", source)
        root.extend([*map(_tileset, _each(source, "tilesets")), *map(_layer, _each(source, "layers"))])
        return root
    if "object" in source:
        root = Element("template")
        if "tileset" in source:
            root.append(_element("tileset", source["tileset"]))
        root.append(_object(source["object"]))
        return root
    return _tileset(source) if "tilewidth" in source else Element("json")
