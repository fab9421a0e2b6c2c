"""The `league` command prints or exports the league table."""

from argparse import Namespace
from pathlib import Path

import msgspec

from ..core.errors import InputError
from ..session import league, league_csv
from ..session.leaderboard_file import leaderboard_path
from .output import print_json, printable


def _season(options: Namespace) -> tuple[int | None, str]:
    if options.all_seasons:
        return None, "All seasons"
    seasons = league.seasons()
    for number, name in reversed(seasons.items()):
        if options.season is None or league.name_key(options.season) == league.name_key(name):
            return number, name
    raise InputError(
        printable(f"No season is called {options.season}. There are: {', '.join(seasons.values())}.")
    )


def _write(path: Path, table: list[league.Standing]) -> None:
    try:
        if path.resolve() == leaderboard_path().resolve():
            raise InputError(f"{path} is the leaderboard itself. Name another file.")
        path.write_bytes(league_csv.encode(table))
    except OSError as error:
        raise InputError(f"{path} could not be written: {error.strerror}.") from error


def show_league(options: Namespace) -> None:
    season, title = _season(options)
    table = league.table(league.results(season, options.changed_numbers), options.rivals)
    if options.csv:
        _write(options.csv, table)
    if options.json:
        print_json(msgspec.to_builtins(table))
    elif options.csv:
        print(f"Wrote {options.csv}")
    elif not table:
        print(f"{printable(title)}: nobody has raided yet.")
    else:
        print(f"{printable(title)}\n  #  Archeotech  Raids  Extractions  Kills  Best haul  Name")
        for rank, it in enumerate(table, 1):
            name = printable(it.name) + " (computer)" * it.computer + " (own character)" * it.own_characters
            figures = f"{it.archeotech:12}{it.raids:7}{it.extractions:13}{it.kills:7}{it.best_haul:11}"
            print(f"{rank:3}{figures}  {name}")
