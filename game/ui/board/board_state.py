"""Describes what stands on the board, as plain values that either mode builds from a seat's view."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from ...board.geometry import Facing, Square
from ...board.layout import Layout, Mode
from ...board.objectives import targets_of
from ...content.data import rgb
from ...content.squads import mission_data
from ...mission.setup import Force
from ..widgets import theme
from ..widgets.theme import Colour
from .figure_effects import effects_of

# This is the figure of an unidentified contact.
BLIP = "blip"
# A vault is drawn as a crate of this colour.
VAULT = "vault"

ENEMY_HUE = theme.RED
SEAT_HUES: tuple[Colour, ...] = (
    (96, 220, 255),
    (255, 208, 84),
    (255, 140, 220),
    (240, 244, 250),
    (130, 150, 255),
    (255, 160, 70),
    (110, 245, 200),
    (196, 140, 255),
)
GORE: dict[str, Colour] = {"red": (150, 20, 22), "purple": (124, 40, 142), "green": (112, 128, 30)}


def hue_of(force: Force) -> Colour:
    species = mission_data().species.get(force.species)
    colour = force.colour or (species and species.colour)
    return rgb(colour) if colour else theme.TEXT


def gore_of(figure: str) -> str:
    return effects_of(figure).gore


EXIT_COLOURS = {"red": (255, 70, 84), "blue": (70, 140, 255)}


class Badge(NamedTuple):
    """A badge is a small disc on a piece. Its text, if any, replaces the icon. A `gem` counts archeotech."""

    icon: str
    colour: Colour = theme.AMBER
    text: str = ""
    gem: bool = False


@dataclass(frozen=True)
class Piece:
    square: Square
    figure: str
    # A piece with no facing has no arrow, and looks where it last walked or attacked.
    facing: Facing | None = None
    hue: Colour = theme.TEXT
    hostile: bool = False
    label: str = ""
    badges: tuple[Badge, ...] = ()
    # These are the wounds left and the wounds at full health.
    wounds: tuple[int, int] | None = None
    selected: bool = False
    spent: bool = False
    # A lurking piece waits off the board, where several share a square.
    lurking: bool = False
    scale: float = 1.0


class Door(NamedTuple):
    open: bool = False
    bulkhead: bool = False
    broken: bool = False
    locked: bool = False
    sealed: bool = False


class PropKind(Enum):
    ENTRY = auto()
    ENTRY_CLOSED = auto()
    CONSOLE = auto()
    CONSOLE_USED = auto()
    START = auto()
    EXIT = auto()
    EXIT_ROTTING = auto()
    EXIT_CLOSED = auto()
    TARGET = auto()
    TARGET_DONE = auto()
    DUCT = auto()
    DUCT_BROKEN = auto()
    BODY_SEARCHED = auto()
    BODY = auto()
    CRATE = auto()
    CRATE_OPEN = auto()
    CHARGE = auto()
    PROBE = auto()


class Prop(NamedTuple):
    kind: PropKind
    square: Square
    # Only a crate or a raid's exit has a colour.
    colour: str = ""
    # This is the way out of an entry or exit, or the way that a start faces.
    facing: Facing | None = None
    # Only a body has a figure.
    figure: str = ""
    # Only a shut vault and a raider's unsearched body show what they hold.
    value: int = 0


def crate_prop(square: Square, colour: str, vault: int, searched: bool = False) -> Prop:
    kind = PropKind.CRATE_OPEN if searched else PropKind.CRATE
    return Prop(kind, square, VAULT if vault else colour, value=0 if searched else vault)


class Stain(NamedTuple):
    """A stain is a lasting mark on the floor. Its `gore` is a key of `GORE`; anything else means soot."""

    square: Square
    gore: str


@dataclass
class BoardState:
    pieces: dict[int, Piece] = field(default_factory=dict)
    doors: dict[Square, Door] = field(default_factory=dict)
    props: list[Prop] = field(default_factory=list)
    flames: set[Square] = field(default_factory=set)
    rot: set[Square] = field(default_factory=set)

    def copy(self) -> "BoardState":
        return BoardState(
            dict(self.pieces), dict(self.doors), list(self.props), set(self.flames), set(self.rot)
        )


def exit_colour(layout: Layout, index: int) -> str:
    """Return the colour of an exit's mark. A raid's are red and blue in turn, unless the map says which."""
    if layout.mode is not Mode.RAID:
        return ""
    stated = layout.exits[index].colour
    return stated if stated in EXIT_COLOURS else list(EXIT_COLOURS)[index % len(EXIT_COLOURS)]


def fixtures(layout: Layout) -> list[Prop]:
    """Return a map's props as they are at the start."""
    closed = {spot.square for spot in layout.entry_spots if spot.closed or spot.from_turn > 1}
    return [
        *(Prop(PropKind.ENTRY_CLOSED if at in closed else PropKind.ENTRY, at) for at in layout.entries),
        *(Prop(PropKind.CONSOLE, console.square) for console in layout.consoles),
        *(
            Prop(PropKind.EXIT, square, exit_colour(layout, index))
            for index, way in enumerate(layout.exits)
            for square in way.squares
        ),
        *(Prop(PropKind.TARGET, square) for square in targets_of(layout)),
        *(Prop(PropKind.DUCT, square) for square in layout.ducts),
        *(crate_prop(crate.square, crate.colour, crate.vault) for crate in layout.crates),
        *([Prop(PropKind.PROBE, layout.probe)] if layout.probe else []),
    ]


def opening(layout: Layout) -> BoardState:
    """Return the state of a map before anyone has come aboard."""
    starts = [Prop(PropKind.START, at, facing=way) for each in layout.deployments for at, way in each.squares]
    doors = {door.square: Door(door.open, door.bulkhead, locked=door.locked) for door in layout.doors}
    return BoardState(doors=doors, props=starts + fixtures(layout))
