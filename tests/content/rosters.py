"""Builds small rosters, as New Recruit's JSON and as BattleScribe's XML."""

import json
import zipfile
from xml.etree.ElementTree import Element, SubElement, tostring

GAME = "Warhammer 40,000 10th Edition"


def profile(kind, name, **values):
    items = [{"name": key, "$text": value} for key, value in values.items()]
    return {"name": name, "typeName": kind, "characteristics": items}


def figures(name="Pilot", **changes):
    return profile("Unit", name, **{"M": '6"', "T": "4", "SV": "3+", "W": "4", **changes})


def ability(name, text):
    return profile("Abilities", name, Description=text)


def selection(name, *parts, kind="upgrade", number=1, categories=(), rules=(), **more):
    return {
        "name": name,
        "type": kind,
        "number": number,
        "categories": [{"name": word} for word in categories],
        "rules": [{"name": word} for word in rules],
        "profiles": [part for part in parts if "typeName" in part],
        "selections": [part for part in parts if "typeName" not in part],
        **more,
    }


def gun(name="Rivet gun", number=1, **changes):
    values = {"Range": '18"', "A": "2", "BS": "3+", "S": "4", "AP": "-1", "D": "1", "Keywords": "-"}
    return selection(name, profile("Ranged Weapons", name, **values | changes), number=number)


def hero(*parts, name="Pilot", stats=None, categories=(), **more):
    words = ("Character", "Infantry", "Faction: Dockers", *categories)
    return selection(name, stats or figures(), gun(), *parts, kind="model", categories=words, **more)


def _element(element, node):
    for key, value in node.items():
        if key == "$text":
            element.text = value
        elif isinstance(value, list):
            group = SubElement(element, key)
            for item in value:
                _element(SubElement(group, key.removesuffix("s")), item)
        else:
            element.set(key, str(value))
    return element


def write_roster(path, *units, game=GAME):
    """The file's ending picks its form. The units stand in a nested force, as a Crusade's do."""
    roster = {
        "name": "Night shift",
        "gameSystemName": game,
        "forces": [{"forces": [{"selections": [*units]}]}],
    }
    if path.suffix == ".json":
        text = json.dumps({"roster": {**roster, "id": 12, "generatedBy": "https://newrecruit.eu"}})
        path.write_text(text, encoding="utf-8-sig")
        return path
    data = tostring(_element(Element("roster"), roster), encoding="utf-8")
    if path.suffix == ".rosz":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("list.ros", data)
    else:
        path.write_bytes(data)
    return path
