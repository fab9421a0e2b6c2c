"""Defines the commands and their flags. Scripts rely on them, so none is ever renamed."""

from argparse import Action, ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import NoReturn

from ..ai.players import DEFAULT_LEVEL, LEVELS
from ..board.layout import Objective
from ..content.hulk_request import Difficulty, Size

ANY = "any"
_MAP = "a map file, a campaign's folder or zip, or an id from `derelict list`"
_LEVEL = f"{', '.join(LEVELS)} (default: {DEFAULT_LEVEL})"


def _count(text: str) -> int:
    if not text.strip().isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"'{text}' is not a whole number from 1 up")
    return int(text)


def _port(text: str) -> int:
    if not text.strip().isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"'{text}' is not a port from 0 to 65535")
    return int(text)


class _Version(Action):
    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> NoReturn:
        from importlib.metadata import version  # This is slow to import, and nothing else needs it.

        print(f"derelict {version('derelict')}")
        parser.exit()


def _add_json(command: ArgumentParser) -> None:
    command.add_argument("--json", action="store_true", help="print one JSON value and nothing else")


def _add_classic(command: ArgumentParser) -> None:
    command.add_argument(
        "--classic", action="store_true", help="use a mission's classic blips, kills and turns"
    )


def _add_forces(command: ArgumentParser) -> None:
    command.add_argument(
        "--squad",
        action="append",
        default=[],
        help="a species with its choices, as in marines or eldar:howling_banshee,warp_spider;"
        " give it twice for two different squads",
    )
    command.add_argument("--raiders", type=int, metavar="N", help="how many raiders board, from 1 to 8")
    command.add_argument(
        "--character",
        action="append",
        default=[],
        metavar="ID-or-FILE",
        help="the first raider's character; give it again for the next (default: drawn at random)",
    )


def _add_gms(command: ArgumentParser) -> None:
    command.add_argument(
        "--gm",
        action="append",
        default=[],
        metavar="WHO",
        help="who runs a raid's ship: person, or a level; give it again for each GM who shares it",
    )
    command.add_argument(
        "--army",
        action="append",
        default=[],
        metavar="ARMY",
        help="a GM's own army, by name or file, or none; give it again for each GM in turn",
    )


def _play(command: ArgumentParser) -> None:
    command.add_argument("map", metavar="MAP-or-SAVE", help=f"{_MAP}, or a save")
    _add_forces(command)
    _add_classic(command)
    command.add_argument("--hotseat", action="store_true", help="people play both sides, or every raider")
    command.add_argument("--side", choices=("squad", "enemy"), help="your side; in a raid, enemy is the GM")
    _add_gms(command)
    command.add_argument("--ai", metavar="LEVEL", help=_LEVEL)
    command.add_argument("--name", help="your name in the raid league")
    command.add_argument("--clock", action="store_true", help="play a mission against the squad clock")
    command.add_argument("--seed", type=int, metavar="N", help="fixes the dice (default: random)")


def _serve(command: ArgumentParser) -> None:
    command.add_argument(
        "map", metavar="MAP-or-SAVE", help="a map file or an id from `derelict list`, or a save"
    )
    command.add_argument("--port", type=_port, metavar="N", help="the TCP port; with 0, the system picks one")
    command.add_argument(
        "--bind", metavar="ADDRESS", help="listen there alone (default: on every network of this machine)"
    )
    command.add_argument("--invite-file", type=Path, metavar="FILE", help="write the invitation there")
    _add_forces(command)
    _add_classic(command)
    _add_gms(command)
    command.add_argument("--ai", metavar="LEVEL", help=f"the computer's level: {_LEVEL}")
    command.add_argument("--clock", action="store_true", help="play a mission against the squad clock")
    command.add_argument("--seed", type=int, metavar="N", help="fixes the dice (default: random)")
    _add_json(command)


def _join(command: ArgumentParser) -> None:
    command.add_argument("invitation", metavar="INVITATION", help="the line that the host sent you")
    command.add_argument("--name", help="your name at the table")
    seat = command.add_mutually_exclusive_group()
    seat.add_argument("--side", choices=("squad", "enemy"), help="your side; in a raid, enemy is a GM")
    seat.add_argument("--watch", action="store_true", help="take no seat, and see what is public")
    command.add_argument(
        "--ai", metavar="LEVEL", help=f"the computer plays, with no window: {', '.join(LEVELS)}"
    )
    _add_json(command)


def _list(command: ArgumentParser) -> None:
    command.add_argument("--campaigns", action="store_true", help="list campaigns, not maps")
    _add_json(command)


def _new(command: ArgumentParser) -> None:
    command.add_argument("folder", type=Path, metavar="FOLDER")
    command.add_argument("--raid", action="store_true", help="a raid, not a mission")
    command.add_argument("--pack", action="store_true", help="a pack with a new species, not a map")
    command.add_argument("--campaign", action="store_true", help="a campaign of three missions, not a map")
    command.add_argument("--random", action="store_true", help="a generated hulk, not the starter")
    command.add_argument("--seed", type=int, metavar="N", help="which generated hulk (default: any)")
    for flag, values, purpose in (
        ("--size", Size, f"a generated mission's size (default: {ANY})"),
        ("--objective", Objective, f"its objective (default: {ANY})"),
        ("--difficulty", Difficulty, f"how hard it is for the squad (default: {Difficulty.FAIR})"),
    ):
        command.add_argument(flag, type=str.casefold, choices=[*map(str, values), ANY], help=purpose)
    _add_json(command)


def _check(command: ArgumentParser) -> None:
    command.add_argument("map", metavar="MAP", help=_MAP)
    _add_classic(command)
    command.add_argument("--picture", type=Path, metavar="OUT.png", help="draw it, with problems circled")
    _add_json(command)


def _sim(command: ArgumentParser) -> None:
    command.add_argument("map", metavar="MAP", help=_MAP)
    _add_forces(command)
    _add_classic(command)
    command.add_argument("--squad-ai", metavar="LEVEL", default=DEFAULT_LEVEL, help=f"or raiders': {_LEVEL}")
    command.add_argument("--enemy-ai", metavar="LEVEL", default=DEFAULT_LEVEL, help=_LEVEL)
    command.add_argument("--games", type=_count, default=100, metavar="N", help="default: %(default)s")
    command.add_argument("--seed", type=int, default=1, metavar="N", help="default: %(default)s")
    command.add_argument("--jobs", type=_count, default=1, metavar="N", help="processes (default: 1)")
    command.add_argument("--save-dir", type=Path, metavar="DIR", help="write each game's replay there")
    _add_json(command)


def _replay(command: ArgumentParser) -> None:
    command.add_argument("save", type=Path, metavar="SAVE")
    _add_json(command)


def _odds(command: ArgumentParser) -> None:
    command.add_argument("attacker", metavar="ATTACKER", help="a profile's id, or a character file")
    command.add_argument("weapon", metavar="WEAPON", help="the name of one of the attacker's weapons")
    command.add_argument("defender", metavar="DEFENDER")
    command.add_argument("--mode", metavar="M", help="which of the weapon's modes")
    command.add_argument("--melee", action="store_true", help="of two weapons of one name, the melee one")
    command.add_argument("--half-range", action="store_true", help="the defender is within half range")
    command.add_argument("--cover", action="store_true", help="the defender has cover")
    command.add_argument("--stationary", action="store_true", help="the attacker has not moved")
    _add_json(command)


def _import(command: ArgumentParser) -> None:
    command.add_argument("roster", type=Path, metavar="ROSTER", help="a .rosz, .ros or New Recruit .json")
    command.add_argument("--save", action="store_true", help="add those that may raid to your characters")
    _add_json(command)


def _league(command: ArgumentParser) -> None:
    seasons = command.add_mutually_exclusive_group()
    seasons.add_argument("--season", metavar="NAME", help="default: the current one")
    seasons.add_argument("--all-seasons", action="store_true", help="every season together")
    command.add_argument("--changed-numbers", action="store_true", help="only raids that packs had changed")
    command.add_argument("--rivals", action="store_true", help="list computer rivals too")
    command.add_argument("--csv", type=Path, metavar="FILE", help="write the table there, for a spreadsheet")
    _add_json(command)


_COMMANDS = {
    "play": ("start a game on a map, or go on with a saved one", _play),
    "serve": ("host a game for friends, with no window", _serve),
    "join": ("take a seat in a friend's game", _join),
    "list": ("list the shipped maps and your own, or the campaigns", _list),
    "new": ("write a playable map with its Tiled project, a pack or a campaign", _new),
    "check": ("report every problem with a map, a pack or a campaign", _check),
    "sim": ("play the computer against itself, with no window", _sim),
    "replay": ("watch a saved game", _replay),
    "odds": ("work out one raid attack exactly", _odds),
    "league": ("print or export the raid league's table", _league),
    "import": ("list the Characters of a BattleScribe or New Recruit roster", _import),
}


def parser() -> ArgumentParser:
    # An abbreviated flag in a script would break as soon as a like one was added.
    top = ArgumentParser(
        prog="derelict",
        description="Turn-based boarding actions on a derelict starship. With no command, opens the menu.",
        allow_abbrev=False,
    )
    top.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = top.add_subparsers(dest="command", metavar="COMMAND")
    for name, (purpose, add_arguments) in _COMMANDS.items():
        described = f"{purpose[0].upper()}{purpose[1:]}."
        add_arguments(commands.add_parser(name, help=purpose, description=described, allow_abbrev=False))
    return top
