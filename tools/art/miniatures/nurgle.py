"""The looks of the plague ship's crew."""

from dataclasses import replace

from ..sculpt import Material
from . import beasts, bodies, gear, heads
from . import weapons as arms
from .appearance import BRASS, IRON, Look, cloth, flesh, light, paint


def _rotten(colour: str) -> Material:
    return Material(colour, gloss=0.4, wear=0.8, rough=0.7)


# A dozen kinds crowd one board at a few pixels each, so every one has a colour of its own.
PALLID, BILE, BRUISE, VERDIGRIS = map(_rotten, ("#e0bcaa", "#78b440", "#a86a8c", "#4c9e8c"))
IVORY, PITCH, COPPER = paint("#e9e4c6", 0.7), paint("#3a403c", 0.6), paint("#c4742e", 0.7)
OLIVE = paint("#86923e", 0.8)

PLAGUE = Look(
    bodies.POWER_ARMOUR,
    heads.CRACKED_HELMET,
    OLIVE,
    OLIVE,
    OLIVE,
    BRASS,
    eyes=light("#ffb030"),
    diseased=True,
    backdrop="#5a3450",
)
DAEMON = replace(
    PLAGUE,
    build=bodies.BLOATED,
    head=heads.CYCLOPS,
    skin=flesh("#a9b04c"),
    robe=flesh("#7e8a3a"),
    bare_arms=True,
)
CULTIST = replace(
    PLAGUE,
    build=bodies.COAT,
    head=heads.HOOD,
    armour=_rotten("#f8cc28"),
    pads=_rotten("#f8cc28"),
    helm=_rotten("#ffe448"),
    robe=_rotten("#e8b820"),
    size=1.28,
)

NURGLE = {
    "poxwalker": replace(
        DAEMON,
        head=heads.ROTTEN,
        skin=PALLID,
        helm=PALLID,
        robe=cloth("#9a7c58"),
        left=arms.talons,
        right=arms.club,
        size=1.3,
    ),
    "cultist": replace(CULTIST, right=arms.rifle, two_handed=True),
    "chaos_cultist": replace(
        CULTIST,
        armour=cloth("#b03228"),
        pads=IRON,
        helm=cloth("#dc4432"),
        robe=cloth("#842420"),
        left=arms.axe,
        right=arms.pistol,
    ),
    "plaguebearer": replace(
        DAEMON, skin=BILE, helm=BILE, robe=BILE.toned(0.7), crown=gear.horn, right=arms.sword, size=1.4
    ),
    "nurglings": replace(DAEMON, build=beasts.SWARM, head=None, skin=_rotten("#c6d050"), size=1.1),
    "beast_of_nurgle": replace(DAEMON, build=beasts.SLUG, head=None, skin=BRUISE, robe=PALLID, size=1.02),
    "poxbringer": replace(
        DAEMON,
        skin=VERDIGRIS,
        helm=VERDIGRIS,
        crown=gear.antlers,
        left=arms.talons,
        right=arms.sword,
        robe=VERDIGRIS.toned(0.7),
        size=1.45,
    ),
    "plague_marine": replace(PLAGUE, crown=gear.horn, left=arms.knife, right=arms.rifle, size=1.2),
    "blightlord_terminator": replace(
        PLAGUE,
        build=bodies.TERMINATOR,
        armour=IVORY,
        pads=IVORY,
        helm=IVORY,
        trim=OLIVE,
        crown=gear.horn,
        left=arms.axe,
        right=arms.storm_bolter,
        size=1.08,
    ),
    "deathshroud_terminator": replace(
        PLAGUE,
        build=bodies.TERMINATOR,
        head=heads.HOOD,
        armour=PITCH,
        pads=PITCH,
        helm=cloth("#ded6ac"),
        trim=OLIVE,
        right=arms.scythe,
        robe=cloth("#33382f"),
        back=(gear.CLOAK,),
        size=1.08,
    ),
    "lord_of_contagion": replace(
        PLAGUE,
        build=bodies.TERMINATOR,
        armour=COPPER,
        pads=COPPER,
        trim=VERDIGRIS,
        crown=gear.antlers,
        left=arms.fist,
        right=arms.great_axe,
        robe=cloth("#7c2c52"),
        eyes=light("#c4ff3a"),
        back=(gear.CLOAK, gear.CHIMNEYS),
        size=1.14,
    ),
    "malignant_plaguecaster": replace(
        PLAGUE,
        head=heads.ROTTEN,
        armour=paint("#7c60b4", 0.9),
        pads=paint("#7c60b4", 0.9),
        skin=flesh("#c9b8a8"),
        helm=flesh("#c9b8a8"),
        eyes=light("#c4ff3a"),
        left=arms.spell,
        right=arms.staff,
        robe=cloth("#6a48a8"),
        back=(gear.CLOAK, gear.CHIMNEYS),
        size=1.16,
    ),
}
