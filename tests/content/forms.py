"""Ways of saving or typing the map tiled/same/plain.tmx that must not change what it means."""

import base64
import gzip
import json
import shutil
import struct
import zlib
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import zstandard

SAME = Path(__file__).parent / "tiled" / "same"
EXPECTED = json.loads((SAME / "expected.json").read_bytes())
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}
ANCHORS = {"topleft": (0, 0), "top": (0.5, 0), "center": (0.5, 0.5), "right": (1, 0.5), "unspecified": (0, 1)}


def add(parent, tag, /, **attributes):
    return SubElement(parent, tag, {name: str(value) for name, value in attributes.items()})


def turned(x, y, quarters):
    for _ in range(quarters):
        x, y = -y, x
    return x, y


class Mix:
    """The map written afresh, with every choice that Tiled or its user has made at random."""

    def __init__(self, folder, rng):
        self.rng, self.folder = rng, folder / rng.choice(["plain", "Größe 地図", "карта"])
        self.parts = self.folder / "pièces"
        self.parts.mkdir(parents=True)
        self.plain = ElementTree.parse(SAME / "plain.tmx").getroot()
        self.width, self.height = rng.choice([(32, 32), (16, 24), (70, 70), (5, 3)])
        self.infinite, self.alignment = rng.random() < 0.4, rng.choice(list(ANCHORS))
        self.moved = (rng.randint(-40, 9), rng.randint(-40, 9)) if self.infinite else (0, 0)
        self.class_key, self.first = rng.choice(["type", "class"]), rng.choice([1, 1, 40])
        sizes = {"width": 20, "height": 10, "tilewidth": self.width, "tileheight": self.height}
        self.root = add(Element(""), "map", orientation="orthogonal", infinite=int(self.infinite), **sizes)
        self._properties(self.root, self.plain)
        self._tileset()
        for step in rng.sample([self._floor, self._objects], 2):
            step()
        self.path = self.folder / "map.tmx"
        ElementTree.ElementTree(self.root).write(self.path, rng.choice(["utf-8", "utf-16"]), True)

    @property
    def expected(self):
        dx, dy = self.moved
        squares = {kind: [[x + dx, y + dy] for x, y in at] for kind, at in EXPECTED["squares"].items()}
        return {**EXPECTED, "squares": squares}

    def _typed(self, word):
        return self.rng.choice([word, word, word.upper(), f" {word.title()} ", word.replace("_", " ")])

    def _properties(self, node, source):
        listed = add(node, "properties")
        for each in source.iterfind("properties/property"):
            name, value = each.get("name"), each.get("value")
            kind = self.rng.choice(["int", "float", "string"]) if value.isdigit() else "string"
            value = value if name == "title" else self._typed(value)
            add(listed, "property", name=self._typed(name), type=kind, value=value)
        others = [("name", "file", "a.png"), ("type", "color", "#ff102030"), ("width", "object", "3")]
        others += [("closed", "bool", "true"), ("points", "float", "0.5"), ("version", "string", "two")]
        for name, kind, value in self.rng.sample(others, self.rng.randint(0, 3)):
            add(listed, "property", name=name, type=kind, value=value)

    def _tileset(self):
        """Tile 0 is floor and tile 1 a door, with a collision shape that must not become an object."""
        shutil.copy(SAME / "plain.png", self.parts)
        node = add(self.root, "tileset", firstgid=self.first)
        self.external, collection = self.rng.random() < 0.6, self.rng.random() < 0.5
        image = "plain.png" if self.external else "pièces/plain.png"
        tileset = Element("tileset") if self.external else node
        tileset.attrib.update(name="t", tilewidth="32", tileheight="32", objectalignment=self.alignment)
        if not collection:
            add(tileset, "image", source=image)
        for number, kind in enumerate(["", "door"]):
            tile = add(tileset, "tile", id=number, **{self.class_key: kind})
            add(add(tile, "objectgroup"), "object", id=1, type="entry", x=0, y=0, width=32, height=32)
            if collection:
                add(tile, "image", source=image)
        if self.external:
            node.set("source", "pièces/tiles.tsx")
            ElementTree.ElementTree(tileset).write(self.parts / "tiles.tsx", "utf-8", True)

    def _layer(self, tag, name, whole_squares):
        """Return a layer inside some groups, and the sum of all their offsets."""
        node, x, y = self.root, 0, 0
        for each in ["group"] * self.rng.randint(0, 2) + [tag]:
            dx, dy = (self.rng.randint(-3, 3) * whole_squares for _ in range(2))
            offsets = {"offsetx": dx * self.width, "offsety": dy * self.height}
            node = add(node, each, name=name, visible=self.rng.choice("110"), **offsets)
            x, y = x + dx, y + dy
        return node, x - self.moved[0], y - self.moved[1]

    def _floor(self):
        layer, dx, dy = self._layer("layer", self._typed("floor"), self.infinite)
        layer.attrib.update(width="20", height="10")
        cells = map(int, self.plain.find("layer/data").text.split(","))
        floor = {(i % 20 - dx, i // 20 - dy) for i, gid in enumerate(cells) if gid}
        encoding, data = self.rng.choice(["xml", "csv", *PACKERS]), add(layer, "data")
        if encoding != "xml":
            data.attrib = {"encoding": "csv" if encoding == "csv" else "base64"}
            data.attrib |= {"compression": encoding} if encoding not in ("csv", "") else {}
        corners = sorted({(x // 16 * 16, y // 16 * 16) for x, y in floor}) if self.infinite else [(0, 0)]
        for left, top in corners:
            width, height = (16, 16) if self.infinite else (20, 10)
            block = add(data, "chunk", x=left, y=top, width=16, height=16) if self.infinite else data
            squares = [(left + x, top + y) for y in range(height) for x in range(width)]
            gids = [(self.first | self.rng.getrandbits(3) << 29) * (at in floor) for at in squares]
            if encoding == "xml":
                block.extend([Element("tile", {"gid": str(gid)} if gid else {}) for gid in gids])
            elif encoding == "csv":
                block.text = ",".join(map(str, gids))
            else:
                block.text = base64.b64encode(
                    PACKERS[encoding](struct.pack(f"<{len(gids)}L", *gids))
                ).decode()

    def _objects(self):
        for source in self.rng.sample(self.plain.findall("objectgroup/object"), 12):
            layer, dx, dy = self._layer("objectgroup", "things", True)
            x, y, across, down = (int(source.get(name)) // 32 for name in ("x", "y", "width", "height"))
            node = add(layer, "object", id=source.get("id"))
            self._properties(node, source)
            middle = (x - dx + across / 2) * self.width, (y - dy + down / 2) * self.height
            self._shape(node, source.get("type"), middle, across, down)
            if self.rng.random() < 0.3 and (self.external or "gid" not in node.attrib):
                self._make_template(node)

    def _shape(self, node, kind, middle, across, down):
        figures = ["rectangle", "polygon", "tile"] + ["ellipse", "point"] * (across == down == 1)
        figure, quarters, anchor = self.rng.choice(figures), self.rng.randrange(4), (0, 0)
        width, height = map(abs, turned(across * self.width, down * self.height, quarters))
        if figure == "tile":
            anchor = ANCHORS[self.alignment]
            node.set("gid", str(self.first + (kind == "door") | self.rng.getrandbits(2) << 30))
        elif figure == "polygon":
            add(node, figure, points=f"0,0 {width},0 {width},{height} 0,{height}")
        elif figure != "rectangle":
            add(node, figure)
        if figure == "point":
            width = height = 0
        if figure != "polygon":
            node.attrib.update(width=str(width), height=str(height))
        if not (figure == "tile" and kind == "door"):
            node.set(self.rng.choice([self.class_key, "name"]), self._typed(kind))
        x, y = turned((anchor[0] - 0.5) * width, (anchor[1] - 0.5) * height, quarters)
        x += middle[0] + self.rng.uniform(-0.3, 0.3) * self.width
        y += middle[1] + self.rng.uniform(-0.3, 0.3) * self.height
        node.attrib.update(x=str(x), y=str(y), rotation=str(90 * quarters))

    def _make_template(self, node):
        template, own = Element("template"), {name: node.attrib.pop(name) for name in ("id", "x", "y")}
        if "gid" in node.attrib:
            add(template, "tileset", firstgid=1, source="tiles.tsx")
            node.set("gid", str(int(node.get("gid")) - self.first + 1))
        add(template, "object", **node.attrib).extend(list(node))
        ElementTree.ElementTree(template).write(self.parts / f"{own['id']}.tx", "utf-8", True)
        node.clear()
        node.attrib.update(own, template=f"pièces/{own['id']}.tx")
